"""The pawn, a player's character for one life: movement, health, stance, and stats from gear and buffs."""

import math

import pymunk
from msgspec import Struct

from game.content.catalogue import Content
from game.content.effects import Stats
from game.content.gear import TOOL, WEAPON, Swing
from game.motion import STEP, Point
from game.motion.movement import BASE_SPEED, PAWN_RADIUS, Motion, walk
from game.motion.sockets import Gesture, Stance
from game.motion.swings import MAX_SWING_TICKS
from game.protocol.commands import AXIS, Input
from game.protocol.snapshots import MAX_HEALTH
from game.sim import physics
from game.sim.equipment_host import PawnEquipmentHost

GUARD_TICKS = 5
GUARD_SPEED = 0.6
MIN_SPEED_SCALE, MAX_SPEED_SCALE = 0.2, 3.0
INPUT_BUFFER_TICKS = MAX_SWING_TICKS + 1
"""How long an early button press is buffered, waiting for its item to be ready."""


class TimedGesture(Struct, frozen=True):
    """A swing animation, and the ticks at which it starts and ends."""

    swing: Swing = Swing.NONE
    start: int = 0
    end: int = 0

    def at(self, tick: int) -> Gesture:
        """The animation and its progress at a tick."""
        if tick >= self.end:
            return Gesture()
        return Gesture(self.swing, (tick - self.start) / (self.end - self.start))


class Pawn:
    """A player's character in the arena.

    Its body is kinematic: `game.motion` moves it, so that a client can predict it, and it pushes enemies aside.
    """

    def __init__(self, content: Content, space: pymunk.Space, at: Point) -> None:
        self.motion = Motion(*at)
        self.input = Input(aim=math.pi / 4)
        self.health: float = MAX_HEALTH
        self.guard = 0.0
        self.weapon = self.tool = TimedGesture()
        self.busy_until = 0
        """No weapon can be used before this tick, so switching does not cut a swing short."""
        self.buffered_presses: dict[str, int] = {}
        """The input buffer: by slot, the ticks for which a press of its button will still wait."""
        self.safe_until = 0
        self.dash_until = 0
        """A dash makes it invulnerable until this tick. `motion.slide` cannot serve: it stops when inputs do."""
        self.gear_stats: dict[str, float] = {}
        """The loadout's stats, which its player keeps up to date."""
        self.buffs: dict[str, tuple[int, Stats]] = {}
        """Each buff's end tick and modifiers, by the cooldown key of its source."""
        self.auras: set[str] = set()
        self.emote = ("", 0)
        self.body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        self.body.position = at
        self.shape = pymunk.Circle(self.body, PAWN_RADIUS)
        self.shape.filter = physics.PAWNS
        self.equipment_host = PawnEquipmentHost(content, space, self.body)
        self.equipment_host.pose(*at, self.stance(0))
        self._space = space
        space.add(self.body, self.shape)

    @property
    def alive(self) -> bool:
        """Whether it has health left."""
        return self.health > 0

    @property
    def at(self) -> Point:
        """Its position."""
        return self.motion.x, self.motion.y

    def owns(self, shape: pymunk.Shape) -> bool:
        """Whether a pymunk shape belongs to it or to one of its actors."""
        return any(shape is part.shape for part in (self, *self.equipment_host.actors.values()))

    def parries(self, shape: pymunk.Shape, tick: int) -> bool:
        """Whether a pymunk shape is its weapon's, in mid-swing. A bow's recoil does not count as a swing."""
        swinging = self.weapon.at(tick).swing not in (Swing.NONE, Swing.RECOIL)
        return swinging and self.equipment_host.in_hand(shape)

    def stat(self, name: str) -> float:
        """A stat's total from gear and buffs."""
        buffs = (getattr(stats, name) for _, stats in self.buffs.values())
        return math.fsum([self.gear_stats.get(name, 0), *buffs])

    def stats(self) -> Stats:
        """All stat totals, clamped to the ranges that a snapshot allows."""
        bonuses = (max(-1.0, min(10.0, self.stat(name))) for name in ("damage", "speed", "armour"))
        damage, speed, armour = bonuses
        regen, leech, light = (self.stat(name) for name in ("regen", "leech", "light"))
        return Stats(damage, speed, armour, min(regen, MAX_HEALTH), min(leech, 1), min(light, 2000))

    def speed(self) -> float:
        """Its current walking speed."""
        scale = max(MIN_SPEED_SCALE, min(MAX_SPEED_SCALE, 1 + self.stat("speed")))
        scale *= GUARD_SPEED if self.guard else 1
        return BASE_SPEED * scale if self.alive else 0

    def stance(self, tick: int) -> Stance:
        """Its aim, animations and guard at a tick."""
        return Stance(self.input.aim, self.weapon.at(tick), self.tool.at(tick), self.guard)

    def steer(self, controls: Input, camp: bool) -> None:
        """Apply one tick's input. A pawn moves only on input, so a client that replays its inputs agrees."""
        if controls.attack and not self.input.attack:
            self.buffered_presses[WEAPON] = INPUT_BUFFER_TICKS
        if controls.tool and not self.input.tool:
            self.buffered_presses[TOOL] = INPUT_BUFFER_TICKS
        self.input = controls
        self.motion = walk(self.motion, controls.move_x / AXIS, controls.move_y / AXIS, self.speed(), camp)

    def heal(self, amount: float) -> None:
        """Restore health, if it is alive."""
        if self.alive:
            self.health = min(MAX_HEALTH, self.health + amount)

    def update(self, tick: int, has_shield: bool) -> None:
        """Advance timers, regeneration and guard by one tick, and move the body and actors to the pawn's position."""
        self.buffs = {key: buff for key, buff in self.buffs.items() if buff[0] > tick}
        self.buffered_presses = {tag: left - 1 for tag, left in self.buffered_presses.items() if left}
        self.heal(self.stat("regen") * STEP)
        raising = self.input.block and has_shield and self.alive
        guard_ticks = round(self.guard * GUARD_TICKS) + (1 if raising else -1)
        self.guard = max(0, min(GUARD_TICKS, guard_ticks)) / GUARD_TICKS
        physics.carry(self.body, *self.at)
        self.equipment_host.pose(*self.at, self.stance(tick))

    def dismantle(self) -> None:
        """Remove its body and all its actors from the physics space."""
        self.equipment_host.dismantle()
        self._space.remove(self.body, self.shape)
