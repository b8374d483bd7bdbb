"""A particle system. Each position is computed from the particle's age, so there is no update step."""

import math
from random import Random

import numpy as np

from game.ui.render.style import Colour
from game.ui.world.canvas import Point, WorldCanvas
from radial.pygame_ui.drawing import Sprite, SpriteRenderer, svg_paint

MAX_PARTICLES = 600
DRAG = 5.0
SIZES = 4


class Particles:
    """A ring buffer of the newest `MAX_PARTICLES` particles. Times are in world seconds."""

    def __init__(self) -> None:
        self._at, self._velocity = np.zeros((2, MAX_PARTICLES, 2))
        self._born, self._life, self._rise = np.zeros((3, MAX_PARTICLES))
        self._colour = np.zeros(MAX_PARTICLES, np.intp)
        self._colours: dict[Colour, int] = {}
        self._next = 0
        self._random = Random(1)

    def burst(
        self,
        now: float,
        at: Point,
        colour: Colour,
        count: int,
        speed: float,
        *,
        angle: float = 0,
        spread: float = math.tau,
        rise: float = -40,
    ) -> None:
        """Emit particles from a point. They drift up at `rise` units a second, or down if it is negative."""
        rows = np.arange(self._next, self._next + count) % MAX_PARTICLES
        self._next = (self._next + count) % MAX_PARTICLES
        turn, boost, life = np.reshape([self._random.random() for _ in range(3 * count)], (3, count))
        angles = angle + (turn - 0.5) * spread
        self._at[rows], self._born[rows], self._rise[rows] = at, now, rise
        directions = np.column_stack([np.cos(angles), np.sin(angles)])
        self._velocity[rows] = directions * (speed * (0.3 + boost))[:, None]
        self._life[rows] = 0.25 + 0.35 * life
        self._colour[rows] = self._colours.setdefault(colour, len(self._colours))

    def draw(self, canvas: WorldCanvas, now: float) -> None:
        """Draw the live particles, which shrink as they age."""
        ages = np.maximum(0, now - self._born)
        rows = np.flatnonzero(ages < self._life)
        if not len(rows):
            return
        age, camera, colours = ages[rows], canvas.camera, list(self._colours)
        at = self._at[rows] + self._velocity[rows] * ((1 - np.exp(-DRAG * age)) / DRAG)[:, None]
        at[:, 1] -= self._rise[rows] * age
        pixels = (at * camera.zoom).astype(np.intp) + camera.offset
        looks = (self._colour[rows] * SIZES + (age / self._life[rows] * SIZES).astype(np.intp)).tolist()
        dots = {
            look: canvas.sprites.renderer.get(_dot, colours[look // SIZES], look % SIZES)
            for look in set(looks)
        }
        canvas.blit([dots[look].at(x, y) for look, (x, y) in zip(looks, pixels.tolist(), strict=True)])


def _dot(renderer: SpriteRenderer, colour: Colour, age: int) -> Sprite:
    radius = 3.6 - 0.8 * age
    return renderer.svg(
        f'<circle r="{radius}"{svg_paint("fill", colour)}/>', -radius, -radius, radius, radius
    )
