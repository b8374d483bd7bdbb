"""The camera, which converts between world units and window pixels."""

import math

from game.motion import arena
from game.motion.sockets import PLANE_HEIGHT
from game.ui.render.window import ZOOM

CHEST = PLANE_HEIGHT
"""The height at which projectiles fly, and so at which the pointer aims."""
LEFT, TOP = -arena.HALF_WIDTH - 110, -arena.HALF_HEIGHT - 160
RIGHT, BOTTOM = arena.HALF_WIDTH + 110, arena.HALF_HEIGHT + 150
FOLLOW_MS = 110
SHAKE_MS = 90
MAX_SHAKE = 9


class Camera:
    """Follows a point smoothly, with screen shake. It stays within the arena's picture if the window allows."""

    def __init__(self) -> None:
        self.zoom = ZOOM
        self.size = (1280, 720)
        self.offset = (0, 0)
        """Where the world's origin is in the window."""
        self._at: tuple[float, float] | None = None
        self._shake = 0.0
        self._ms = 0

    def resize(self, size: tuple[int, int], unit: float) -> None:
        """Set the view's size in pixels, and its pixels per design unit."""
        self.size, self.zoom = size, ZOOM * unit

    def shake(self, strength: float) -> None:
        """Start a screen shake of about this many world units."""
        self._shake = min(MAX_SHAKE, max(self._shake, strength))

    def follow(self, x: float, y: float, ms: int, steady: bool) -> None:
        """Move towards a point over `ms` of real time. If `steady`, there is no screen shake."""
        width, height = self.size
        x = _within(x, LEFT, RIGHT, width / 2 / self.zoom)
        y = _within(y - CHEST, TOP, BOTTOM, height / 2 / self.zoom)
        if self._at:
            left = math.exp(-ms / FOLLOW_MS)
            x, y = x + (self._at[0] - x) * left, y + (self._at[1] - y) * left
        self._at = (x, y)
        self._ms += ms
        self._shake *= 0 if steady else math.exp(-ms / SHAKE_MS)
        x += self._shake * math.sin(self._ms * 0.083)
        y += self._shake * math.cos(self._ms * 0.107)
        self.offset = (round(width / 2 - x * self.zoom), round(height / 2 - y * self.zoom))

    def to_window(self, x: float, y: float, height: float = 0) -> tuple[int, int]:
        """Return the pixel of a world point that is `height` above the ground."""
        return round(x * self.zoom) + self.offset[0], round((y - height) * self.zoom) + self.offset[1]

    def to_world(self, pixel: tuple[int, int]) -> tuple[float, float]:
        """Return the world point on the ground under a pixel."""
        return (pixel[0] - self.offset[0]) / self.zoom, (pixel[1] - self.offset[1]) / self.zoom


def _within(centre: float, low: float, high: float, half_view: float) -> float:
    if high - low <= 2 * half_view:
        return (low + high) / 2
    return max(low + half_view, min(high - half_view, centre))
