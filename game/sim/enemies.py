"""Enemy storage: each enemy is one row of a NumPy array and one pymunk body. Rows are sorted by enemy id.

A row's index is valid for a whole tick, because dead enemies are removed only at its end.
"""

import math
from collections.abc import Iterable

import numpy as np
import pymunk
from numpy.typing import NDArray
from pymunk.batch import BodyFields, Buffer, get_space_bodies, set_space_bodies

from game.content.catalogue import Content
from game.content.enemies import Defence, EnemyDef
from game.motion import STEP, arena, ticks
from game.protocol.enemies import ENEMY, POSITION_SCALE, EnemyAction, EnemyFlag
from game.sim import physics
from game.sim.records import EnemyRecord

Floats = NDArray[np.float64]

SPAWN_TICKS = ticks(0.7)
GRIP = 0.14
"""The fraction of the gap to the wanted velocity that one tick closes."""
HIT_FLASH_TICKS = 5

_READ_FIELDS = BodyFields.BODY_ID | BodyFields.POSITION | BodyFields.VELOCITY
_INTEGERS = "id kind body doing since until attack defences phase burning chilled hit lit"
_FLOATS = "health max_health radius speed range facing"
_VECTORS = "at push heading"
ROW = np.dtype(
    [(name, "i8") for name in _INTEGERS.split()]
    + [(name, "f8") for name in _FLOATS.split()]
    + [(name, "f8", (2,)) for name in _VECTORS.split()]
)
"""One enemy's fields.

The action `doing` lasts from tick `since` to tick `until`. `burning`, `chilled`, `hit` and `lit` are end ticks.
`range` is that of its next attack, `push` is knock-back not yet applied, and `heading` is a lunge's velocity.
"""


def defence_flags(defences: tuple[Defence, ...]) -> int:
    """Convert defences to `EnemyFlag` bits."""
    return sum(EnemyFlag[defence.name] for defence in set(defences))


class EnemyPool:
    """The enemies that are in the arena."""

    def __init__(self, content: Content, space: pymunk.Space) -> None:
        self.rows = np.zeros(0, ROW)
        self._content = content
        self._space = space
        self._shapes: dict[int, pymunk.Shape] = {}
        self._ids: dict[pymunk.Shape, int] = {}
        self._next_id = 1
        self._read, self._written = Buffer(), Buffer()  # Reused, because pymunk never frees one.
        self._body_indices: NDArray[np.intp] = np.zeros(0, np.intp)
        """Each row's index among the space's bodies, as of the last `read_bodies`."""
        self._indexed: object = None
        self._velocities: Floats = np.zeros((0, 2))

    def __len__(self) -> int:
        return len(self.rows)

    def spec(self, row: int) -> EnemyDef:
        """The definition of the enemy in a row."""
        return self._content.enemy_kinds[int(self.rows["kind"][row])]

    def position(self, row: int) -> tuple[float, float]:
        """The position of the enemy in a row."""
        x, y = self.rows["at"][row].tolist()
        return x, y

    def row_of(self, shape: pymunk.Shape) -> int | None:
        """The row of the enemy that owns a pymunk shape, or None."""
        return int(self.rows["id"].searchsorted(self._ids[shape])) if shape in self._ids else None

    def near(self, x: float, y: float, radius: float) -> list[int]:
        """The rows of living enemies that touch a circle, nearest first."""
        gaps = np.hypot(*(self.rows["at"] - (x, y)).T) - self.rows["radius"]
        found = np.flatnonzero((gaps <= radius) & (self.rows["health"] > 0))
        return [int(row) for row in found[np.argsort(gaps[found], kind="stable")]]

    def spawn(self, spec: EnemyDef, places: list[tuple[float, float]], tick: int) -> None:
        """Add one enemy at each place."""
        new = np.zeros(len(places), ROW)
        for index, place in enumerate(places):
            # An enemy with no speed gets a static body, which nothing can push.
            body = (
                pymunk.Body(spec.mass, math.inf) if spec.speed else pymunk.Body(body_type=pymunk.Body.STATIC)
            )
            body.position = place
            shape = pymunk.Circle(body, spec.radius)
            shape.filter = physics.FLIERS if Defence.FLYING in spec.defences else physics.WALKERS
            self._space.add(body, shape)
            self._shapes[self._next_id], self._ids[shape] = shape, self._next_id
            new["id"][index], new["body"][index], new["at"][index] = self._next_id, body.id, place
            self._next_id += 1
        new["kind"] = list(self._content.enemies).index(spec.id)
        new["health"] = new["max_health"] = spec.health
        new["radius"], new["speed"], new["defences"] = spec.radius, spec.speed, defence_flags(spec.defences)
        new["range"] = spec.attacks[0].range if spec.attacks else -1
        new["doing"], new["since"], new["until"] = EnemyAction.ARRIVING, tick, tick + SPAWN_TICKS
        self.rows = np.concatenate([self.rows, new])

    def remove(self, mask: NDArray[np.bool_]) -> None:
        """Remove the enemies whose rows are true in `mask`."""
        for enemy_id in self.rows["id"][mask].tolist():
            shape = self._shapes.pop(enemy_id)
            del self._ids[shape]
            assert shape.body is not None
            self._space.remove(shape.body, shape)
        self.rows = self.rows[~mask]

    def clear(self) -> None:
        """Remove every enemy."""
        self.remove(np.ones(len(self), np.bool_))

    def record(self, tick: int) -> tuple[EnemyRecord, ...]:
        """Save every enemy as a record, for `restore`."""
        return tuple(
            EnemyRecord(
                kind=self.spec(row).id,
                at=self.position(row),
                facing=float(enemy["facing"]),
                heading=tuple(enemy["heading"].tolist()),
                health=max(0.0, float(enemy["health"])),
                defences=int(enemy["defences"]),
                phase=int(enemy["phase"]),
                attack=int(enemy["attack"]),
                doing=EnemyAction(enemy["doing"]),
                elapsed=int(tick - enemy["since"]),
                duration=int(enemy["until"] - enemy["since"]),
                burning=max(0, int(enemy["burning"] - tick)),
                chilled=max(0, int(enemy["chilled"] - tick)),
            )
            for row, enemy in enumerate(self.rows)
        )

    def restore(self, records: Iterable[EnemyRecord], tick: int) -> None:
        """Spawn saved enemies as they were, as far as the content allows. Kinds that it lacks are skipped."""
        for record in records:
            spec = self._content.enemies.get(record.kind)
            if spec is None:
                continue
            self.spawn(spec, [arena.inside_walls(*record.at, 0)], tick)
            enemy = self.rows[-1]
            enemy["facing"], enemy["heading"] = record.facing, record.heading
            enemy["health"] = min(record.health, spec.health)
            enemy["defences"], enemy["phase"] = record.defences, record.phase
            enemy["burning"], enemy["chilled"] = tick + record.burning, tick + record.chilled
            has_attack = record.attack < len(spec.attacks)
            if has_attack:
                enemy["attack"], enemy["range"] = record.attack, spec.attacks[record.attack].range
            if has_attack or record.doing not in (EnemyAction.WINDUP, EnemyAction.STRIKE):
                self.begin(len(self) - 1, record.doing, tick - record.elapsed, record.duration)

    def begin(self, row: int, doing: EnemyAction, tick: int, length: int) -> None:
        """Start an enemy's action, which lasts `length` ticks from `tick`."""
        enemy = self.rows[row]
        enemy["doing"], enemy["since"], enemy["until"] = doing, tick, tick + max(1, length)

    def read_bodies(self) -> None:
        """Read all positions and velocities from the physics space, in one batch."""
        self._read.clear()
        get_space_bodies(self._space, _READ_FIELDS, self._read)
        bodies = np.frombuffer(self._read.int_buf(), np.intp)
        if (ids := (bodies.tobytes(), self.rows["body"].tobytes())) != self._indexed:
            order, self._indexed = bodies.argsort(), ids
            self._body_indices = order[bodies.searchsorted(self.rows["body"], sorter=order)]
        values = np.frombuffer(self._read.float_buf(), np.float64).reshape(-1, 4)
        self.rows["at"] = values.take(self._body_indices, axis=0)[:, :2]
        self._velocities = values[:, 2:].copy()

    def apply_velocities(self, wanted: Floats) -> None:
        """Ease each body towards its wanted velocity and apply knock-back, in one batch.

        No body may have been added or removed since `read_bodies`.
        """
        velocity = self._velocities.take(self._body_indices, axis=0)
        velocity += (wanted - velocity) * GRIP + self.rows["push"]
        # pymunk moves a body before it looks for contacts, so a hard push would carry one through a wall.
        room = np.array([arena.HALF_WIDTH, arena.HALF_HEIGHT]) - self.rows["radius"][:, None]
        at = self.rows["at"].copy()  # NumPy is faster on a contiguous copy.
        low, high = np.minimum(0, -room - at), np.maximum(0, room - at)
        self._velocities[self._body_indices] = np.minimum(np.maximum(velocity, low / STEP), high / STEP)
        self.rows["push"] = 0
        self._written.set_float_buf(self._velocities)
        set_space_bodies(self._space, BodyFields.VELOCITY, self._written)

    def flags(self, tick: int, row: int | None = None) -> NDArray[np.int64]:
        """The `EnemyFlag` bits of every enemy, or of one row: its status effects and the defences that hold now.

        Light or fire counters shadow, and a flier that is stunned or diving is within reach.
        """
        rows = self.rows if row is None else self.rows[row : row + 1]
        low = (rows["doing"] == EnemyAction.STUNNED.value) | (rows["doing"] == EnemyAction.STRIKE.value)
        burning = rows["burning"] > tick
        countered = low * EnemyFlag.FLYING.value | (burning | (rows["lit"] > tick)) * EnemyFlag.SHADOW.value
        flags: NDArray[np.int64] = (
            rows["defences"] & ~countered
            | burning * EnemyFlag.BURNING.value
            | (rows["chilled"] > tick) * EnemyFlag.CHILLED.value
            | (rows["hit"] > tick) * EnemyFlag.HIT.value
        )
        return flags

    def pack(self, tick: int) -> bytes:
        """Encode all enemies for a snapshot."""
        rows = self.rows
        packed = np.empty(len(rows), ENEMY)
        for name in ("id", "kind", "doing", "attack"):
            packed[name] = rows[name]
        packed["x"], packed["y"] = (rows["at"] * POSITION_SCALE).T
        packed["facing"] = (rows["facing"] * (256 / math.tau)).astype(np.int64) & 255
        packed["progress"] = np.minimum(255, (tick - rows["since"]) * 255 // (rows["until"] - rows["since"]))
        packed["health"] = np.ceil(rows["health"] / rows["max_health"] * 255).clip(1, 255)
        packed["marks"] = self.flags(tick)
        return packed.tobytes()
