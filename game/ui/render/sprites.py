"""Loads the content's pictures as icons and sprites, and caches them at each size and angle."""

import io
import math
from collections.abc import Mapping
from functools import lru_cache

import pygame

from game.content.files import Picture
from game.ui.render.rasterize import CLOTHS, load_png, rasterize
from game.ui.render.style import INK, THEME, Colour
from radial.pygame_ui import Icons
from radial.pygame_ui.drawing import Sprite, SpriteRenderer, svg_paint, transformed

TURN_STEP = 3
"""Degrees between the cached rotations of a sprite."""
STILL_PIXELS, TURNED_PIXELS, LARGE_PIXELS = 2_400_000, 1_000_000, 220_000


def icon_loader(pictures: Mapping[str, Picture]) -> Icons:
    """Return a cached function that loads an icon by name and size in pixels. An oblong one is centred."""

    @lru_cache(maxsize=12)
    def load(name: str, size: int) -> pygame.Surface | None:
        if name not in pictures:
            return None
        data, box = pictures[name].read(), pictures[name].box
        if box:
            picture = load_png(data, size / max(box[2:]) * box[2], size / max(box[2:]) * box[3])
        else:
            picture = pygame.image.load_sized_svg(io.BytesIO(data), (size, size))
        square = pygame.Surface((size, size), pygame.SRCALPHA)
        square.blit(picture, picture.get_rect(center=square.get_rect().center))
        return square

    return load


def flipped(sprite: Sprite) -> Sprite:
    """Return a copy of a sprite that faces the other way."""
    return Sprite(
        pygame.transform.flip(sprite.surface, True, False), -sprite.x - sprite.surface.width, sprite.y
    )


def tinted(sprite: Sprite, colour: Colour, part: float) -> Sprite:
    """Return a copy of a sprite that is blended `part` (0 to 1) of the way to a solid colour."""
    silhouette = sprite.surface.copy()
    silhouette.fill(colour, special_flags=pygame.BLEND_RGB_MAX)
    silhouette.fill((*colour, 255), special_flags=pygame.BLEND_RGBA_MIN)
    silhouette = silhouette.premul_alpha()
    silhouette.fill([round(255 * part)] * 3, special_flags=pygame.BLEND_RGB_MULT)
    surface = sprite.surface.copy()
    surface.fill([round(255 * (1 - part))] * 3, special_flags=pygame.BLEND_RGB_MULT)
    surface.blit(silhouette, special_flags=pygame.BLEND_RGB_ADD)
    return Sprite(surface, sprite.x, sprite.y)


class SpriteCache:
    """Renders and caches the world's sprites at one zoom.

    `renderer` is the general cache. `large` holds a boss's many sprites, which would otherwise evict small ones
    whose memory they cannot reuse.
    """

    def __init__(self, pictures: Mapping[str, Picture], icons: Icons, zoom: float) -> None:
        self.renderer = SpriteRenderer(THEME, icons, zoom, STILL_PIXELS)
        self.large = SpriteRenderer(THEME, icons, zoom, LARGE_PIXELS)
        self._turned = SpriteRenderer(THEME, icons, zoom, TURNED_PIXELS)
        self._pictures = pictures

    def still(self, name: str, mirrored: bool = False, cloth: int = 0, scale: float = 1) -> Sprite:
        """Return a picture's sprite, unrotated. If `mirrored`, it faces left."""
        return self.renderer.get(_still, self._pictures[name], scale, mirrored, cloth % len(CLOTHS))

    def turned(self, name: str, angle: float, mirrored: bool = False, scale: float = 1) -> Sprite:
        """Return a sprite whose +x points along an angle in radians. `mirrored` keeps it upright facing left."""
        step = round(math.degrees(angle) / TURN_STEP) % (360 // TURN_STEP)
        return self._turned.get(
            _turned, self.renderer, self._pictures[name], step * TURN_STEP, mirrored, scale
        )

    def shadow(self, radius: float) -> Sprite:
        """Return the drop shadow for something of this radius."""
        return self.renderer.get(_shadow, round(radius))


def _still(renderer: SpriteRenderer, picture: Picture, scale: float, mirrored: bool, cloth: int) -> Sprite:
    if mirrored:
        return flipped(renderer.get(_still, picture, scale, False, cloth))
    surface, x, y, _ = rasterize(picture, renderer.unit * scale, cloth)
    return Sprite(surface.convert_alpha().premul_alpha(), x, y)


def _turned(
    _: SpriteRenderer, source: SpriteRenderer, picture: Picture, degrees: int, mirrored: bool, scale: float
) -> Sprite:
    """Render a rotated sprite. It rotates a copy of twice the size, which keeps the outlines crisp."""
    return transformed(source.get(_still, picture, 2 * scale, False, 0), degrees, 0.5, mirrored)


def _shadow(renderer: SpriteRenderer, radius: int) -> Sprite:
    ellipse = f'<ellipse rx="{radius}" ry="{radius * 0.42}"{svg_paint("fill", INK, 0.35)}/>'
    return renderer.svg(ellipse, -radius, -radius * 0.42, radius, radius * 0.42)
