"""A picture that is too large to keep whole in memory, stored as compressed tiles."""

import math
import zlib
from itertools import product

import numpy as np
import pygame
from numpy.typing import NDArray

TILE = 128
SLACK = 32
"""A tile stays unpacked this many pixels out of view, so that screen shake does not unpack it again and again."""


class PackedPicture:
    """An opaque picture, of which only the tiles in view are unpacked. Nothing is lost by packing it.

    Unpacked pixels are in a ring buffer a little larger than the view, pixel (x, y) at `y % rows * pitch + x`.
    So scrolling moves nothing and unpacks only the new tiles, and each row of the view is one run of memory.
    """

    def __init__(self, picture: pygame.Surface) -> None:
        """Pack a picture, ignoring its alpha. It is safe to do on a worker thread."""
        self._bounds = picture.get_rect()
        self._packed = {
            corner: zlib.compress(pygame.image.tobytes(picture.subsurface(self._tile(corner)), "RGBA"), 1)
            for corner in _corners(self._bounds)
        }
        self._unpacked: set[tuple[int, int]] = set()
        self._pitch = self._rows = 0
        self._ring = np.empty(0, np.uint32)

    def draw(self, surface: pygame.Surface, corner: tuple[int, int]) -> None:
        """Draw the picture on a 32-bit surface, with its top left at `corner`."""
        seen = surface.get_clip().move(-corner[0], -corner[1]).clip(self._bounds)
        if not seen:
            return
        pitch, rows = (math.ceil((side + 2 * SLACK) / TILE + 1) * TILE for side in surface.size)
        if (pitch, rows) != (self._pitch, self._rows):
            self._pitch, self._rows, self._unpacked = pitch, rows, set()
            self._ring = np.empty(rows * pitch + self._bounds.width, np.uint32)
        self._unpacked &= _corners(seen.inflate(2 * SLACK, 2 * SLACK))
        for each in _corners(seen) - self._unpacked:
            tile = self._tile(each)
            picture = pygame.image.frombuffer(zlib.decompress(self._packed[each]), tile.size, "RGBX")
            self._in_ring(tile)[...] = pygame.surfarray.pixels2d(picture.convert(surface)).T
            self._unpacked.add(each)
        above = min(seen.height, rows - seen.y % rows)
        for top, height in ((seen.y, above), (seen.y + above, seen.height - above)):
            part = pygame.Rect(seen.x, top, seen.width, height)
            to = part.move(corner)
            pygame.surfarray.pixels2d(surface).T[to.top : to.bottom, to.left : to.right] = self._in_ring(part)

    def _tile(self, corner: tuple[int, int]) -> pygame.Rect:
        return self._bounds.clip(corner, (TILE, TILE))

    def _in_ring(self, area: pygame.Rect) -> NDArray[np.uint32]:
        """A view of the ring's rows for an area, which must not reach past the ring's last row."""
        start = area.y % self._rows * self._pitch + area.x
        return self._ring[start : start + area.h * self._pitch].reshape(area.h, self._pitch)[:, : area.w]


def _corners(area: pygame.Rect) -> set[tuple[int, int]]:
    """The top left corner of each tile that an area touches."""
    xs = range(area.left - area.left % TILE, area.right, TILE)
    return set(product(xs, range(area.top - area.top % TILE, area.bottom, TILE)))
