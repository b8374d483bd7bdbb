"""Drawing in world units: sprites, lines, rings and translucent polygons."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import pygame

from game.ui.render.sprites import SpriteCache
from game.ui.render.style import Colour
from game.ui.world.camera import Camera
from radial.pygame_ui.drawing import Layer, Sprite

Point = tuple[float, float]
Upright = tuple[float, list[Layer]]
"""Something that stands in the arena: its y, for depth sorting, and its sprites from back to front."""

ORIGIN = (0.0, 0.0)
MAX_OVERDRAW = 1.5
"""Content may ask for hundreds of shapes that each cover the window, and filling one takes milliseconds."""
SAG = 0.35
"""How far, in world units, an arc's straight segments may fall inside the true circle."""


def along(at: Point, angle: float, distance: float) -> Point:
    """Return the point at a distance from `at`, along an angle in radians."""
    return at[0] + math.cos(angle) * distance, at[1] + math.sin(angle) * distance


def arc(at: Point, radius: float, start: float, end: float) -> list[Point]:
    """Return points on a circle, from one angle to another. There are always at least three."""
    steps = max(2, math.ceil(abs(end - start) * math.sqrt(radius / 8 / SAG)))
    angles = [start + (end - start) * step / steps for step in range(steps + 1)]
    return [(at[0] + math.cos(angle) * radius, at[1] + math.sin(angle) * radius) for angle in angles]


def blit(surface: pygame.Surface, layers: Iterable[Layer]) -> None:
    """Draw sprites, the first at the back."""
    surface.fblits(layers, pygame.BLEND_PREMULTIPLIED)


@dataclass
class WorldCanvas:
    """A surface with its camera and sprite cache, for drawing in world units. It is valid for one window size."""

    surface: pygame.Surface
    camera: Camera
    sprites: SpriteCache
    _filled: int = field(default=0, init=False)

    def reset_fill_budget(self) -> None:
        """Allow another `MAX_OVERDRAW` windows of translucent fill. Past that, shapes get only their outlines."""
        self._filled = 0

    def layer(self, sprite: Sprite, x: float, y: float, height: float = 0) -> Layer:
        """Place a sprite at a world point, ready for `blit`."""
        return sprite.at(*self.camera.to_window(x, y, height))

    def blit(self, layers: Iterable[Layer]) -> None:
        """Draw sprites on the surface."""
        blit(self.surface, layers)

    def fill_polygons(
        self,
        *polygons: tuple[Sequence[Point], Colour, float],
        edge: Colour | None = None,
        origin: Point = ORIGIN,
    ) -> None:
        """Draw translucent polygons, each as (points, colour, opacity). The points are from `origin`.

        Later ones must lie inside the first, and replace its pixels. `edge` outlines the first.
        """
        zoom, (xs, ys) = self.camera.zoom, zip(*polygons[0][0], strict=True)
        left, top = self.camera.to_window(origin[0] + min(xs), origin[1] + min(ys))
        size = (max(xs) - min(xs)) * zoom + 4, (max(ys) - min(ys)) * zoom + 4
        if not (area := pygame.Rect((left - 2, top - 2), size).clip(self.surface.get_rect())):
            return
        if self._filled > MAX_OVERDRAW * self.surface.width * self.surface.height:
            corners = [self.camera.to_window(origin[0] + x, origin[1] + y) for x, y in polygons[0][0]]
            pygame.draw.lines(self.surface, edge or polygons[0][1], True, corners)
            return
        self._filled += area.width * area.height
        sheet = pygame.Surface(area.size, pygame.SRCALPHA)
        dx = origin[0] * zoom + self.camera.offset[0] - area.x
        dy = origin[1] * zoom + self.camera.offset[1] - area.y
        outlines = [[(x * zoom + dx, y * zoom + dy) for x, y in points] for points, _, _ in polygons]
        for outline, (_, (red, green, blue), part) in zip(outlines, polygons, strict=True):
            pygame.draw.polygon(
                sheet, (int(red * part), int(green * part), int(blue * part), int(255 * part)), outline
            )
        self.surface.blit(sheet, area, special_flags=pygame.BLEND_PREMULTIPLIED)
        if edge:
            pygame.draw.aalines(self.surface, edge, True, [(x + area.x, y + area.y) for x, y in outlines[0]])

    def line(self, start: Point, end: Point, colour: Colour, width: float) -> None:
        """Draw a solid line."""
        ends = self.camera.to_window(*start), self.camera.to_window(*end)
        pygame.draw.line(self.surface, colour, *ends, max(1, round(width * self.camera.zoom)))

    def ring(self, at: Point, radius: float, colour: Colour, width: float) -> None:
        """Draw a circle's outline."""
        zoom = self.camera.zoom
        centre = self.camera.to_window(*at)
        corner = [max(pixel, side - pixel) for pixel, side in zip(centre, self.surface.size, strict=True)]
        if (radius - width) * zoom > math.hypot(*corner):  # The whole window is inside it.
            return
        pygame.draw.aacircle(self.surface, colour, centre, radius * zoom, max(1, round(width * zoom)))
