"""The HUD's bottom right corner: the wheel's current page as a small ring, which teaches its directions."""

from collections.abc import Sequence

from pygame import FRect

from game.ui.context import Context
from game.ui.hud.gear_slots import MIDDLE
from game.ui.hud.status import MARGIN
from game.ui.input.actions import Action
from game.ui.render.painter import UiPainter
from game.ui.render.style import MUTED
from radial import Slice
from radial.pygame_ui import MiniRing

SIDE = 132


def draw_ring(painter: UiPainter, ring: MiniRing, context: Context, slices: Sequence[Slice]) -> None:
    """Draw the ring with the wheel's button in its middle, and the page's name and number above it."""
    strip, menu, area = context.views.strip, context.views.menu, painter.area
    side = min(SIDE, (area.w - MIDDLE) / 2 - MARGIN)
    rect = FRect(area.right - MARGIN - side, area.bottom - MARGIN - side, side, side)
    label = context.input_state.label(Action.WHEEL)
    ring.draw(painter.surface, painter.pixels(rect), slices, strip.age_ms, label=label)
    number = f"{menu.top_pages.index(menu.page_index) + 1}/{len(menu.top_pages)}"
    right = rect.right - painter.text(number, rect.right, rect.y - 9, 13, MUTED, align="right", outlined=True)
    painter.text(menu.page.title, right - 6, rect.y - 9, 15, align="right", width=side - 30, outlined=True)
