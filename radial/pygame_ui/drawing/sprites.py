"""Sprites: surfaces with premultiplied alpha and an anchor, and the ways to combine them."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import pygame

LANES = 8  # pygame blends this many pixels at once, and a row's remainder slowly.


class Sprite(NamedTuple):
    """A surface, and its top left corner in pixels from its anchor: the point that it is drawn at."""

    surface: pygame.Surface
    x: int
    y: int
    strips: "tuple[Sprite, ...]" = ()
    """The parts to draw in place of `surface`, if `with_strips` or `sliced_box` made the sprite."""

    def at(self, x: int, y: int) -> tuple[pygame.Surface, tuple[int, int]]:
        """Return the surface and where to blit it, so that the anchor lands on a pixel. It suits `Surface.fblits`."""
        return self.surface, (x + self.x, y + self.y)

    def layers(self, x: int, y: int) -> "list[Layer]":
        """Return what `at` does for each of the strips, or for the sprite itself if it has none."""
        return [(surface, (x + left, y + top)) for surface, left, top, _ in self.strips or (self,)]


Layer = tuple[pygame.Surface, tuple[int, int]]


def stack(sprites: Iterable[Sprite]) -> Sprite:
    """Merge sprites into a new one, with their anchors together and the first at the bottom."""
    layers = [sprite.at(0, 0) for sprite in sprites]
    rects = [surface.get_rect(topleft=corner) for surface, corner in layers] or [pygame.Rect()]
    bounds = rects[0].unionall(rects)
    merged = pygame.Surface(bounds.size, pygame.SRCALPHA)
    merged.fblits(
        [(each, (x - bounds.x, y - bounds.y)) for each, (x, y) in layers], pygame.BLEND_PREMULTIPLIED
    )
    return Sprite(merged, bounds.x, bounds.y)


def side_by_side(sprites: Iterable[Sprite], gap: int) -> Sprite:
    """Merge sprites into a centred row, `gap` pixels apart."""
    x, placed = 0, []
    for sprite in sprites:
        placed.append(Sprite(sprite.surface, x, sprite.y))
        x += sprite.surface.width + gap
    row = stack(placed)
    return row._replace(x=-(row.surface.width // 2))


def trimmed(sprite: Sprite) -> Sprite:
    """Return a copy without its transparent margins, which is faster to blit. Its width is a multiple of 8."""
    used = sprite.surface.get_bounding_rect()
    surface = pygame.Surface((math.ceil(used.width / LANES) * LANES, used.height), pygame.SRCALPHA)
    surface.blit(sprite.surface, (0, 0), used, pygame.BLEND_PREMULTIPLIED)
    return Sprite(surface, sprite.x + used.x, sprite.y + used.y)


def transformed(sprite: Sprite, angle: float, scale: float = 1, flipped: bool = False) -> Sprite:
    """Return a sprite flipped top to bottom, scaled, and turned clockwise by degrees about its anchor."""
    surface, x, y, _ = sprite
    if flipped:
        surface, y = pygame.transform.flip(surface, False, True), -y - surface.height
    middle = (pygame.Vector2(surface.size) / 2 + (x, y)).rotate(angle) * scale
    if scale == 1 and angle % 90 == 0:
        surface = pygame.transform.rotate(surface, -angle)  # Exact, so pixel art stays sharp.
    else:
        # rotozoom smooths only between pixels, so an edge needs clear ones beyond it.
        margin = math.ceil(2 / min(1, max(scale, 0.05)))
        padded = pygame.Surface((surface.width + 2 * margin, surface.height + 2 * margin), pygame.SRCALPHA)
        padded.blit(surface, (margin, margin), special_flags=pygame.BLEND_PREMULTIPLIED)
        surface = pygame.transform.rotozoom(padded, -angle, scale)
    corner = middle - pygame.Vector2(surface.size) / 2
    return trimmed(Sprite(surface, round(corner.x), round(corner.y)))


def with_strips(sprite: Sprite, count: int) -> Sprite:
    """Return a sprite whose `strips` are `count` trimmed bands of this one. A slanted picture blits faster so."""
    surface, strips = sprite.surface, []
    height = math.ceil(surface.height / count)
    for top in range(0, surface.height, height):
        band = surface.subsurface(0, top, surface.width, min(height, surface.height - top))
        strips.append(trimmed(Sprite(band, sprite.x, sprite.y + top)))
    return stack([])._replace(strips=tuple(strips))


def faded(surface: pygame.Surface, opacity: float) -> pygame.Surface:
    """Return a copy of a premultiplied surface at an opacity from 0 to 1."""
    copy = pygame.Surface(surface.get_size(), pygame.SRCALPHA)
    copy.fill([round(255 * opacity)] * 4)
    copy.blit(surface, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def around(inner: pygame.Rect, outer: pygame.Rect) -> list[pygame.Rect]:
    """Return up to four rectangles that cover the part of `outer` that is outside `inner`."""
    inner = inner.clip(outer)
    if not inner:
        return [outer]
    parts = (
        pygame.Rect(outer.left, outer.top, outer.w, inner.top - outer.top),
        pygame.Rect(outer.left, inner.bottom, outer.w, outer.bottom - inner.bottom),
        pygame.Rect(outer.left, inner.top, inner.left - outer.left, inner.h),
        pygame.Rect(inner.right, inner.top, outer.right - inner.right, inner.h),
    )
    return [part for part in parts if part]


def centred(picture: pygame.Surface) -> Sprite:
    """Turn a surface with straight alpha, a colour key or neither into a centred sprite that blits fast."""
    if picture.get_colorkey() is not None or picture.get_alpha() not in (None, 255):
        keyed, picture = picture, pygame.Surface(picture.get_size(), pygame.SRCALPHA)
        picture.blit(keyed)
    surface = pygame.image.frombuffer(pygame.image.tobytes(picture, "BGRA"), picture.get_size(), "BGRA")
    return Sprite(surface.premul_alpha(), -(surface.width // 2), -(surface.height // 2))
