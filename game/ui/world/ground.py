"""The arena's floor and walls: one large picture, rendered on a worker thread for each zoom.

Keep its imports light: at the start, the ground is painted while the rest of the game loads.
"""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, NamedTuple

import pygame

from game.content.files import Picture
from game.ui.render.rasterize import rasterize
from game.ui.render.style import NIGHT

if TYPE_CHECKING:
    from game.ui.render.packed import PackedPicture
    from game.ui.world.camera import Camera

MAX_UNPACKED_PIXELS = 16_000_000
"""A larger ground, as in a window above 2560x1440, is kept compressed. At 3840x2160 it would take 133 MB."""


class _Rendering(NamedTuple):
    """The ground at one zoom. `area` is in pixels from the world's origin."""

    picture: "pygame.Surface | PackedPicture"
    area: pygame.Rect

    def draw(self, surface: pygame.Surface, corner: tuple[int, int]) -> None:
        if isinstance(self.picture, pygame.Surface):
            surface.blit(self.picture, corner)
        else:
            self.picture.draw(surface, corner)


class Ground:
    """Draws the arena's background. While it renders for a new zoom, the old picture is stretched to fit."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="ground")
        self._job: tuple[float, Future[_Rendering]] | None = None
        self._ready: _Rendering | None = None
        self._zoom = 0.0

    @property
    def rendering(self) -> bool:
        """Whether a sharper picture is on its way."""
        return self._job is not None

    def replaced_by(self, picture: Picture) -> "Ground":
        """Return the ground for another picture. It shows this one's until its own is rendered."""
        ground = Ground(picture)
        if self._ready:
            ground._ready, ground._zoom = self._ready, self._zoom
            ground._job = self._zoom, ground._worker.submit(_render, picture, self._zoom)
        return ground

    def prepare(self, zoom: float) -> None:
        """Start rendering for a zoom, unless it is done already or the worker is busy."""
        if zoom != self._zoom and self._job is None:
            self._job = zoom, self._worker.submit(_render, self.picture, zoom)

    def draw(self, surface: pygame.Surface, camera: "Camera", wait: bool = False) -> None:
        """Fill the surface with the background. If `wait`, block until it is rendered for the camera's zoom."""
        self.prepare(camera.zoom)
        while self._job and (wait or self._ready is None or self._job[1].done()):
            (self._zoom, job), self._job = self._job, None
            self._ready = job.result()
            self.prepare(camera.zoom)
        assert self._ready is not None
        scale = camera.zoom / self._zoom
        area = pygame.Rect([each * scale for each in self._ready.area]).move(camera.offset)
        if not area.contains(surface.get_rect()):
            surface.fill(NIGHT)
        if scale == 1:
            self._ready.draw(surface, area.topleft)
        elif seen := area.clip(surface.get_rect()):
            part = pygame.Rect([each / scale for each in seen.move(-area.x, -area.y)])
            part = part.clip((0, 0), self._ready.area.size)
            unscaled = pygame.Surface(part.size, 0, surface)
            self._ready.draw(unscaled, (-part.x, -part.y))
            surface.blit(pygame.transform.scale(unscaled, seen.size), seen)


def _render(picture: Picture, zoom: float) -> _Rendering:
    surface, x, y, _ = rasterize(picture, zoom)
    area = surface.get_rect(topleft=(x, y))
    if area.width * area.height <= MAX_UNPACKED_PIXELS:
        return _Rendering(_opaque(surface), area)
    from game.ui.render.packed import PackedPicture  # It needs NumPy, and painting starts before that loads.

    return _Rendering(PackedPicture(surface), area)


def _opaque(picture: pygame.Surface) -> pygame.Surface:
    """Return a copy without alpha, whose rows are an odd number of pixels apart in memory.

    SDL copies evenly spaced rows past the processor's cache, and all that is drawn over them next is twice as slow.
    """
    copy = pygame.Surface((picture.width | 1, picture.height), 0, 32).subsurface(picture.get_rect())
    picture.set_alpha(None)
    copy.blit(picture)
    return copy
