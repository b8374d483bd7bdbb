"""Turns the input state into each tick's `Input`, with aim assist for sticks and keys."""

import math

import numpy as np

from game.client.interpolation import RenderState
from game.motion.movement import turn
from game.protocol.commands import AXIS, MAX_REACH, Input
from game.ui.input.actions import Action
from game.ui.input.state import InputState
from game.ui.world.camera import CHEST, Camera

ASSIST_CONES = {"pad": math.radians(14), "key": math.radians(26)}
ASSIST_RANGE = 520
HELD = (Action.ATTACK, Action.BLOCK, Action.TOOL)
THROW = 240
"""The throw distance when aiming with a stick or keys, and no enemy is targeted."""
IDLE_AIM_MS = 600
"""After this long without aiming, the pawn faces the way that it walks."""


class PlayerController:
    """Tracks where the player aims, and samples their input. `aim` is in radians, `reach` in world units."""

    def __init__(self, input_state: InputState) -> None:
        self.aim = self._heading = math.pi / 3
        self.reach: float = THROW
        self._input = input_state
        self._idle_ms = 0

    def update_aim(self, ms: int, camera: Camera, at: tuple[float, float], state: RenderState) -> None:
        """Update the aim from the active device, for a pawn that stands at `at`."""
        if self._input.device == "mouse" and self._input.pointer:
            x, y = camera.to_world(self._input.pointer)
            dx, dy = x - at[0], y + CHEST - at[1]
            self.aim = self._heading = math.atan2(dy, dx)
            self.reach = math.hypot(dx, dy)
            return
        direction, (x, y) = self._input.direction(), self._input.move()
        busy = any(map(self._input.holds, HELD))
        self._idle_ms = 0 if direction is not None or busy else self._idle_ms + ms
        if direction is not None:
            self._heading = direction
        elif self._idle_ms > IDLE_AIM_MS and (x or y):
            self._heading = math.atan2(y, x)
        self.aim, self.reach = _assist(self._heading, ASSIST_CONES.get(self._input.device, 0), at, state)

    def sample(self, *, walking: bool, fighting: bool) -> Input:
        """Return one tick's input. `walking` allows movement; `fighting` allows attack, block and tool."""
        x, y = self._input.move() if walking else (0, 0)
        reach = min(MAX_REACH, round(self.reach))
        attack, block, tool = (fighting and self._input.holds(each) for each in HELD)
        self._input.end_tick()
        return Input(0, round(x * AXIS), round(y * AXIS), turn(0, self.aim), reach, attack, block, tool)


def _assist(heading: float, cone: float, at: tuple[float, float], state: RenderState) -> tuple[float, float]:
    """Return the angle and distance of the nearest enemy in a cone, or else `heading` and the default distance."""
    if not cone:
        return heading, THROW
    dx, dy = (state.enemy_xy - at).T
    ahead, distances = dx * math.cos(heading) + dy * math.sin(heading), np.sqrt(dx * dx + dy * dy)
    inside = np.flatnonzero((ahead > distances * math.cos(cone)) & (distances < ASSIST_RANGE))
    if not len(inside):
        return heading, THROW
    nearest = inside[distances[inside].argmin()]
    return math.atan2(dy[nearest], dx[nearest]), float(distances[nearest])
