"""What the arena's painters share: the surface, the camera, the pictures, and shapes in world units."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import pygame

from game.ui.pictures import Pictures
from game.ui.style import Colour
from game.ui.world.camera import Camera
from radial.pygame_ui.art import Layer, Sprite

Point = tuple[float, float]
Upright = tuple[float, list[Layer]]
"""Something that stands in the arena: the y by which it is sorted, and its sprites from back to front."""

ARC_STEP = math.radians(9)


def along(at: Point, angle: float, distance: float) -> Point:
    """The point some way off along an angle."""
    return at[0] + math.cos(angle) * distance, at[1] + math.sin(angle) * distance


def arc(at: Point, radius: float, start: float, end: float) -> list[Point]:
    """Points on a circle, from one angle to another."""
    steps = max(1, math.ceil(abs(end - start) / ARC_STEP))
    return [along(at, start + (end - start) * step / steps, radius) for step in range(steps + 1)]


def blit(surface: pygame.Surface, layers: Sequence[Layer]) -> None:
    """Draw sprites, the first at the back."""
    surface.fblits(layers, pygame.BLEND_PREMULTIPLIED)


@dataclass(frozen=True)
class Easel:
    """It lasts until the window changes size."""

    surface: pygame.Surface
    camera: Camera
    pictures: Pictures

    def layer(self, sprite: Sprite, x: float, y: float, height: float = 0) -> Layer:
        """A sprite at a point, for `blit`."""
        return sprite.at(*self.camera.to_window(x, y, height))

    def blit(self, layers: Sequence[Layer]) -> None:
        """Draw sprites on the surface."""
        blit(self.surface, layers)

    def veil(self, *shapes: tuple[Sequence[Point], Colour, float]) -> None:
        """See-through polygons, each with its opacity. The later ones lie inside the first, and replace it."""
        outlines = [[self.camera.to_window(*point) for point in points] for points, _, _ in shapes]
        xs, ys = zip(*outlines[0], strict=True)
        area = pygame.Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
        if area := area.clip(self.surface.get_rect()):
            sheet = pygame.Surface(area.size, pygame.SRCALPHA)
            for outline, (_, colour, opacity) in zip(outlines, shapes, strict=True):
                premultiplied = [round(each * opacity) for each in (*colour, 255)]
                pygame.draw.polygon(sheet, premultiplied, [(x - area.x, y - area.y) for x, y in outline])
            self.surface.blit(sheet, area, special_flags=pygame.BLEND_PREMULTIPLIED)

    def outline(self, points: Sequence[Point], colour: Colour) -> None:
        """A thin, closed line."""
        pygame.draw.aalines(self.surface, colour, True, [self.camera.to_window(*point) for point in points])

    def line(self, start: Point, end: Point, colour: Colour, width: float) -> None:
        """A solid line."""
        ends = self.camera.to_window(*start), self.camera.to_window(*end)
        pygame.draw.line(self.surface, colour, *ends, max(1, round(width * self.camera.zoom)))

    def ring(self, at: Point, radius: float, colour: Colour, width: float) -> None:
        """A solid circle's edge."""
        zoom = self.camera.zoom
        centre = self.camera.to_window(*at)
        pygame.draw.aacircle(self.surface, colour, centre, radius * zoom, max(1, round(width * zoom)))
