"""The bottom corners: the gear in hand on the left, and the strip that mirrors the wheel's page on the right."""

import math

from pygame import FRect

from equipment import Entry, Position
from game.content.gear import AMMO, SHIELD, TOOL, WEAPON
from game.outfit.checks import Means
from game.outfit.gear import gear_of, slot_count
from game.ui.actions import Action
from game.ui.context import Context
from game.ui.hud.vitals import MARGIN
from game.ui.pen import Pen
from game.ui.style import GOLD, INK, MUTED, PANEL, RAISED, RIM, TEXT
from radial.pygame_ui import Tiles

CELL, GAP = 42, 4
ICON_PART = 0.78
STRIP_CELL = 34
MIDDLE = 470
"""The width that is left to the action bar."""
SIDE_SLOTS = ((SHIELD, Action.BLOCK), (AMMO, None), (TOOL, Action.TOOL))


def draw_position(pen: Pen, rect: FRect, means: Means, tag: str, entry: Entry | None) -> None:
    """One equipment position. The active one has a notch, and a disabled one a lock."""
    active, disabled = entry is not None and means.gear.is_active(entry), means.gear.is_disabled(tag)
    fill = RAISED if entry and not disabled else PANEL
    pen.box(rect, fill, GOLD if active else RIM, radius=7, line=2 if active else 1.2)
    if entry is None:
        pen.icon(means.content.slots[tag].icon, *rect.center, rect.w * 0.55, grey=True)
    else:
        pen.icon(gear_of(entry).spec.icon, *rect.center, rect.w * ICON_PART, grey=disabled)
        if (charges := means.condition.charges.get(entry.id)) is not None:
            pen.text(str(charges), rect.right - 3, rect.bottom - 9, 13, align="right", outlined=True)
    if active:
        pen.box(FRect(rect.centerx - 8, rect.bottom - 3, 16, 6), GOLD, INK, opacity=1, radius=3)
    if disabled:
        pen.icon("icons/lock", rect.right - 9, rect.y + 9, 17)


def draw_gear(pen: Pen, context: Context) -> None:
    """Every weapon position, and above them what is selected in the other slots that the controls work."""
    charges, hands = context.means.condition.charges, context.hands
    pen.keep((context.client.gear_changes, charges, hands.device, hands.bindings), _gear, context)


def _gear(pen: Pen, context: Context) -> None:
    means, hands = context.means, context.hands
    gear, bottom = means.gear, pen.area.bottom - MARGIN
    count = slot_count(gear, WEAPON)
    pitch = min(CELL + GAP, ((pen.area.w - MIDDLE) / 2 - MARGIN - 30) / max(1, count))
    for index in range(count):
        rect = FRect(MARGIN + index * pitch, bottom - pitch + GAP, pitch - GAP, pitch - GAP)
        draw_position(pen, rect, means, WEAPON, gear.at(Position(WEAPON, index)))
    pen.prompt(hands.cap(Action.NEXT_WEAPON), MARGIN + count * pitch + 2, bottom - (pitch - GAP) / 2, 14)
    for index, (tag, action) in enumerate(each for each in SIDE_SLOTS if gear.knows(each[0])):
        rect = FRect(MARGIN + index * (CELL + GAP), bottom - pitch - CELL - 3, CELL, CELL)
        draw_position(pen, rect, means, tag, gear.selected(tag))
        if action:
            pen.prompt(hands.cap(action), rect.centerx, rect.y - 11, 12, align="centre")
        if tag == TOOL and len(gear.entries(TOOL)) > 1:
            pen.prompt(hands.cap(Action.NEXT_TOOL), rect.right + GAP + 2, rect.centery, 14)


def draw_strip(pen: Pen, tiles: Tiles, context: Context) -> None:
    """The wheel's current page, clockwise from twelve o'clock, in as few rows as fit."""
    strip, menu = context.views.strip, context.views.menu
    pitch, count = STRIP_CELL + 2, max(1, len(strip.slices))
    rows = math.ceil(count / max(1, int(((pen.area.w - MIDDLE) / 2 - MARGIN) / pitch)))
    columns = math.ceil(count / rows)
    right, top = pen.area.right - MARGIN, pen.area.bottom - MARGIN - rows * pitch + 2
    for index, slice_ in enumerate(strip.slices):
        x, y = right - (columns - index % columns) * pitch + 2, top + index // columns * pitch
        tiles.draw(pen.surface, pen.pixels(FRect(x, y, STRIP_CELL, STRIP_CELL)), slice_, strip.age_ms)
    right -= pen.text(
        f"{menu.page_index + 1}/{len(menu.store.pages)}",
        right,
        top - 13,
        13,
        MUTED,
        align="right",
        outlined=True,
    )
    right -= pen.text(menu.page.title, right - 6, top - 13, 15, TEXT, align="right", width=140, outlined=True)
    pen.prompt(context.hands.cap(Action.WHEEL), right - 12, top - 13, 14, align="right")
