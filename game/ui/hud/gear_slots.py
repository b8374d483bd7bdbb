"""The HUD's bottom left corner: the equipped gear that no other part of the HUD shows."""

from pygame import FRect

from equipment import Entry
from equipment.wheel import position_data
from game.content.gear import AMMO, SHIELD, TOOL, WEAPON
from game.content.wheel import BAR, ITEM, POSITION
from game.rules.gear import gear_of
from game.rules.validation import CommandValidator
from game.ui.context import Context
from game.ui.hud.status import MARGIN
from game.ui.input.actions import Action
from game.ui.render.painter import UiPainter
from game.ui.render.style import GOLD, INK, PANEL, RAISED, RIM
from radial import Binding

CELL, GAP, LOCK = 46, 6, 17
ICON_PART = 0.78
MIDDLE = 470
"""The width left free for the action bar."""
SIDE_SLOTS = ((SHIELD, Action.BLOCK), (AMMO, None), (TOOL, Action.TOOL))
CAPPED = (Action.BLOCK, Action.TOOL, Action.NEXT_TOOL, Action.NEXT_WEAPON)
"""The actions whose key caps are drawn."""


def draw_position(
    painter: UiPainter, rect: FRect, validator: CommandValidator, tag: str, entry: Entry | None
) -> None:
    """Draw one equipment position. The drawn weapon has a gold rim and a notch, and a disabled slot a lock."""
    active = tag == WEAPON and entry is not None and validator.gear.is_active(entry)
    disabled = validator.gear.is_disabled(tag)
    fill = RAISED if entry and not disabled else PANEL
    painter.box(rect, fill, GOLD if active else RIM, radius=7, line=2 if active else 1.2)
    if entry is None:
        painter.icon(validator.content.slots[tag].icon, *rect.center, rect.w * 0.55, grey=True)
    else:
        painter.icon(gear_of(entry).spec.icon, *rect.center, rect.w * ICON_PART, grey=disabled)
        if (charges := validator.combat_state.charges.get(entry.id)) is not None:
            painter.text(str(charges), rect.right - 3, rect.bottom - 9, 13, align="right", outlined=True)
    if active:
        painter.box(FRect(rect.centerx - 8, rect.bottom - 3, 16, 6), GOLD, INK, opacity=1, radius=3)
    if disabled:
        painter.icon("icons/lock", rect.right - 9, rect.y + 9, LOCK)


def draw_gear(painter: UiPainter, context: Context) -> None:
    """Draw the selected shield, ammo and tool, and above them any weapons that the action bar does not show."""
    charges, input_state = context.validator.combat_state.charges, context.input_state
    labels = [input_state.label(action) for action in CAPPED]
    painter.draw_cached((context.views.bar.rebuilds, charges, labels), _gear, context)


def _gear(painter: UiPainter, context: Context) -> None:
    validator, input_state = context.validator, context.input_state
    gear, bottom = validator.gear, painter.area.bottom - MARGIN
    room = (painter.area.w - MIDDLE) / 2 - MARGIN - 30
    # A lone quiver's count is on the bow.
    slots = [(tag, action) for tag, action in SIDE_SLOTS if len(gear.entries(tag)) > (tag == AMMO)]
    pitch = min(CELL + GAP, room / max(1, len(slots)))
    for index, (tag, action) in enumerate(slots):
        rect = FRect(MARGIN + index * pitch, bottom - pitch + GAP, pitch - GAP, pitch - GAP)
        draw_position(painter, rect, validator, tag, gear.selected(tag))
        if action:
            painter.prompt(input_state.cap(action), rect.centerx, rect.y - 11, 12, align="centre")
        if tag == TOOL and len(gear.entries(TOOL)) > 1:
            painter.prompt(input_state.cap(Action.NEXT_TOOL), rect.right + GAP + 2, rect.centery, 14)

    on_bar = context.client.bar.bindings(BAR)
    weapons = [
        entry
        for entry in gear.entries(WEAPON)
        if Binding(POSITION, position_data(entry.position)) not in on_bar
        and Binding(ITEM, gear_of(entry).spec.id) not in on_bar
    ]
    bottom -= (pitch + 24) * bool(slots)
    pitch = min(CELL + GAP, room / max(1, len(weapons)))
    for index, entry in enumerate(weapons):
        rect = FRect(MARGIN + index * pitch, bottom - pitch + GAP, pitch - GAP, pitch - GAP)
        draw_position(painter, rect, validator, WEAPON, entry)
        if entry is weapons[-1]:
            painter.prompt(input_state.cap(Action.NEXT_WEAPON), rect.right + GAP + 2, rect.centery, 14)
