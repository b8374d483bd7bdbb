"""The dimmed world behind a screen, which is kept for as long as the world stands still."""

from collections.abc import Callable, Iterator

import pygame

from game.ui.render.style import Colour
from radial.pygame_ui.drawing import Layer, around

BAND = 16
"""The copy is kept in bands of this many rows, which fit into memory that sprites have freed."""
MAX_KEPT_PIXELS = 6_000_000
"""If more of the world is in view, as in edit mode at 3840x2160, it is drawn in each frame instead."""


class Backdrop:
    """Draws the world, multiplied by a tint. While the world is unchanged, it draws a copy instead."""

    def __init__(self, surface: pygame.Surface) -> None:
        self._surface = surface
        self._shown: object = None
        self._kept: list[Layer] = []
        self._reserved: dict[int, pygame.Surface] = {}  # Whole bands, by their top row.

    def reserve(self) -> Iterator[None]:
        """Set memory aside for the copy, a band for each step. Copying to new memory takes ten times as long."""
        surface = self._surface
        if surface.width * surface.height <= MAX_KEPT_PIXELS:
            for top in range(0, surface.height, BAND):
                self._reserved[top] = pygame.Surface((surface.width, BAND), 0, surface)
                yield

    def draw(
        self, draw_world: Callable[[], object], state: object, tint: Colour, hidden: pygame.Rect
    ) -> None:
        """Draw it. `state` must differ whenever `draw_world` would; `hidden` is about to be drawn over."""
        surface, shown = self._surface, (state, tint, hidden)
        unchanged, self._shown = shown == self._shown, shown
        if unchanged and self._kept:
            surface.fblits(self._kept)
            return
        self._kept = []
        draw_world()
        parts = around(hidden, surface.get_rect())
        # A world that goes on, as in co-op, pays for no copies.
        keep = unchanged and sum(part.w * part.h for part in parts) <= MAX_KEPT_PIXELS
        for part in parts:
            surface.fill(tint, part, pygame.BLEND_RGB_MULT)
            if keep:
                self._kept += self._copy(part)

    def clear(self) -> None:
        """Forget the copy."""
        self._shown, self._kept = None, []

    def _copy(self, part: pygame.Rect) -> Iterator[Layer]:
        for top in range(part.top - part.top % BAND, part.bottom, BAND):
            band = part.clip(part.x, top, part.w, BAND)
            if top in self._reserved:
                copy = self._reserved[top].subsurface(band.move(0, -top))
                copy.blit(self._surface, area=band)
            else:
                copy = self._surface.subsurface(band).copy()
            yield copy, band.topleft
