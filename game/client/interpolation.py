"""Snapshot interpolation: smooths other players, enemies, projectiles and loot between server snapshots."""

from collections import deque
from typing import TypeVar

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from game.motion.movement import turn
from game.motion.sockets import Gesture, Stance
from game.protocol.enemies import POSITION_SCALE, EnemyRows, unpack
from game.protocol.snapshots import (
    ChargeState,
    LootState,
    PawnState,
    ProjectileState,
    RunState,
    WorldSnapshot,
)

MAX_BUFFERED = 32
CATCH_UP = 0.02
"""The part of its drift that the playhead makes up in a tick."""
MAX_DRIFT = 20
TELEPORT_DISTANCE = 200

Moving = TypeVar("Moving", ProjectileState, LootState)


class RenderState(Struct, frozen=True):
    """The interpolated world for one frame. `tick` has a fraction; `enemy_xy` has positions in world units."""

    tick: float
    run: RunState
    pawns: list[PawnState]
    enemies: EnemyRows
    enemy_xy: NDArray[np.float64]
    missiles: list[ProjectileState]
    charges: tuple[ChargeState, ...]
    loot: list[LootState]


class SnapshotInterpolator:
    """Buffers snapshots, and interpolates between the two on either side of a playhead.

    The playhead trails the newest snapshot by `delay` ticks, so there is nearly always one ahead of it.
    """

    def __init__(self, delay: int) -> None:
        self._delay = delay
        self._snapshots: deque[WorldSnapshot] = deque(maxlen=MAX_BUFFERED)
        self._playhead = 0.0

    def add(self, snapshot: WorldSnapshot) -> None:
        """Buffer a snapshot. It replaces one of the same tick, which a paused server sends repeatedly."""
        if self._snapshots and self._snapshots[-1].tick == snapshot.tick:
            self._snapshots.pop()
        self._snapshots.append(snapshot)
        if not self._delay or abs(snapshot.tick - self._delay - self._playhead) > MAX_DRIFT:
            self._playhead = snapshot.tick - self._delay

    def advance(self) -> None:
        """Move the playhead on by one client tick, correcting a little of its drift."""
        if self._snapshots and self._delay:
            self._playhead += 1 + (self._snapshots[-1].tick - self._delay - self._playhead) * CATCH_UP

    def render_state(self, alpha: float) -> RenderState:
        """The world `alpha` of the way through the latest tick."""
        now = self._playhead - 1 + alpha
        before = after = self._snapshots[-1]
        for snapshot in reversed(self._snapshots):
            before, after = snapshot, before
            if snapshot.tick <= now:
                break
        span = after.tick - before.tick
        t = max(0.0, min(1.0, (now - before.tick) / span)) if span else 1.0

        enemies, earlier = unpack(after.enemies), unpack(before.enemies)
        xy = _positions(enemies)
        if len(earlier):
            rows = np.minimum(earlier["id"].searchsorted(enemies["id"]), len(earlier) - 1)
            known = (earlier["id"][rows] == enemies["id"])[:, None]
            xy += (_positions(earlier)[rows] - xy) * (known * (1 - t))
        old_pawns = {pawn.player: pawn for pawn in before.pawns}
        return RenderState(
            now,
            after.run,
            [_interpolate_pawn(old_pawns.get(pawn.player, pawn), pawn, t) for pawn in after.pawns],
            enemies,
            xy,
            _interpolate_positions(before.missiles, after.missiles, t),
            after.charges,
            _interpolate_positions(before.loot, after.loot, t),
        )


def mix(a: float, b: float, t: float) -> float:
    """Interpolate linearly from `a` at 0 to `b` at 1."""
    return a + (b - a) * t


def _positions(enemies: EnemyRows) -> NDArray[np.float64]:
    xy = np.empty((len(enemies), 2))
    xy[:, 0], xy[:, 1] = enemies["x"], enemies["y"]
    return xy / POSITION_SCALE


def _interpolate_positions(before: tuple[Moving, ...], after: tuple[Moving, ...], t: float) -> list[Moving]:
    old = {each.id: each for each in before}
    pairs = ((old.get(each.id, each), each) for each in after)
    return [
        b if a == b else replace(b, x=round(mix(a.x, b.x, t)), y=round(mix(a.y, b.y, t))) for a, b in pairs
    ]


def _interpolate_gesture(a: Gesture, b: Gesture, t: float) -> Gesture:
    if a.swing is b.swing and a.progress <= b.progress:
        return Gesture(b.swing, mix(a.progress, b.progress, t))
    return b


def _interpolate_pawn(a: PawnState, b: PawnState, t: float) -> PawnState:
    if abs(a.motion.x - b.motion.x) + abs(a.motion.y - b.motion.y) > TELEPORT_DISTANCE:
        return b
    stance = Stance(
        a.stance.facing + turn(a.stance.facing, b.stance.facing) * t,
        _interpolate_gesture(a.stance.weapon, b.stance.weapon, t),
        _interpolate_gesture(a.stance.tool, b.stance.tool, t),
        mix(a.stance.guard, b.stance.guard, t),
    )
    old = {(chain.entry, chain.kind): chain.points for chain in a.chains}
    chains = []
    for chain in b.chains:
        pairs = zip(old.get((chain.entry, chain.kind), chain.points), chain.points, strict=True)
        points = tuple((round(mix(p[0], q[0], t)), round(mix(p[1], q[1], t))) for p, q in pairs)
        chains.append(replace(chain, points=points))
    motion = b.motion._replace(x=mix(a.motion.x, b.motion.x, t), y=mix(a.motion.y, b.motion.y, t))
    return replace(b, motion=motion, stance=stance, chains=tuple(chains))
