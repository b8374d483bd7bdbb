"""The card (tooltip) that describes an item or an ability: its name, text and stats."""

from collections.abc import Sequence

from pygame import FRect

from game.content.gear import AbilityDef, ItemDef
from game.rules.loadout import GameRules
from game.ui.render.painter import UiPainter
from game.ui.render.style import GOLD, ICE, MUTED, WELL, Colour

CARD = FRect(38, 506, 984, 96)


def draw_card(
    painter: UiPainter,
    rules: GameRules,
    spec: ItemDef | AbilityDef | None,
    note: str = "",
    colour: Colour = MUTED,
    warnings: Sequence[str] = (),
) -> None:
    """Draw the card at the bottom of a screen. `note` says what choosing it would do, or why that is refused.

    `warnings` say what wearing it would displace or disable.
    """
    painter.box(CARD, WELL, None, opacity=1)
    x, width = CARD.x + 96, CARD.w - 112
    taken = painter.text(note, CARD.right - 16, CARD.y + 23, 17, colour, align="right", width=560, bold=True)
    if spec is None:
        return
    kind = "Ability"
    if isinstance(spec, ItemDef):
        kind = rules.slot_title(spec.slot) if spec.slot else "Consumable"
    painter.icon(spec.icon, CARD.x + 48, CARD.centery, 68)
    named = painter.text(spec.name, x, CARD.y + 22, 22, GOLD, width=width - taken - 120, bold=True)
    painter.text(kind.upper(), x + named + 12, CARD.y + 25, 12, MUTED, width=100, bold=True)
    warned = painter.text(
        " · ".join(warnings), CARD.right - 16, CARD.y + 50, 15, GOLD, align="right", width=400, bold=True
    )
    painter.text(spec.text, x, CARD.y + 50, 17, width=width - warned - 12)
    painter.text(rules.facts(spec), x, CARD.y + 75, 15, ICE, width=width)
