"""Projectiles, such as arrows and bolts: how they are fired, how they fly and what they hit.

Each tick, a projectile sweeps its path through the physics space and hits the nearest shapes first.
"""

import math
from collections.abc import Iterable

import pymunk
from msgspec import Struct, field

from game.content.effects import DamageEffect, Shoot, Trait
from game.content.enemies import AttackDef
from game.content.gear import SHIELD, MissileDef
from game.motion import STEP, Point
from game.motion.movement import turn
from game.protocol.snapshots import GameEventKind, ProjectileState
from game.sim import physics
from game.sim.damage import damage_enemy, damage_pawn
from game.sim.player import Player
from game.sim.records import ProjectileRecord
from game.sim.state import WorldState

RADIUS, FORGIVING_RADIUS = 3, 11
"""A projectile's hit radius. It is wider against enemies, which forgives the player's aim."""
HOSTILE_RANGE = 900
REFLECTED_DAMAGE = 3
COVERED_ARC = math.radians(120)
MAX_PER_PLAYER, MAX_HOSTILE = 256, 600
"""In flight at once. Content can fire slow ones on every tick, so past this the oldest vanish."""


class Projectile(Struct):
    """One projectile in flight. `owner` is None if an enemy fired it.

    `range` is the distance that it has left, and `hits` is how many more targets it can hit.
    """

    id: int
    art: str
    at: pymunk.Vec2d
    velocity: pymunk.Vec2d
    range: float
    payload: DamageEffect
    owner: Player | None
    hits: int = 1
    already_hit: list[pymunk.Shape] = field(default_factory=list)

    def record(self) -> ProjectileRecord:
        """Save it as a record."""
        hit = self.payload.damage, self.payload.knockback, self.payload.traits
        at, velocity = (self.at.x, self.at.y), (self.velocity.x, self.velocity.y)
        return ProjectileRecord(self.art, at, velocity, self.range, self.hits, *hit)

    def state(self) -> ProjectileState:
        """How it looks, for a snapshot. A grapple is tethered to its owner."""
        tether = self.owner.id if self.owner and Trait.PULL in self.payload.traits else 0
        x, y, angle = round(self.at.x), round(self.at.y), round(self.velocity.angle_degrees)
        return ProjectileState(self.id, self.art, x, y, angle, tether)


class Projectiles:
    """All projectiles in flight, in the order in which they were fired."""

    def __init__(self, world: WorldState) -> None:
        self.flying: list[Projectile] = []
        self._world = world

    def fire(self, player: Player, shot: Shoot, ammo: MissileDef | None) -> None:
        """Fire a player's shot along their aim, with the damage and traits that its ammo adds."""
        ammo = ammo or MissileDef()
        traits = (*shot.traits, *ammo.traits, Trait.RANGED)
        payload = DamageEffect(shot.damage + ammo.damage, shot.knockback, traits)
        pawn, art = player.pawn, ammo.art or shot.art
        self._fire_spread(pawn.at, pawn.input.aim, shot, art, shot.range, payload, player, shot.hits)

    def fire_hostile(self, at: Point, facing: float, attack: AttackDef) -> None:
        """Fire an enemy's shot."""
        self._fire_spread(at, facing, attack, attack.art, HOSTILE_RANGE, DamageEffect(attack.damage), None, 1)

    def update(self) -> None:
        """Move every projectile by one tick, and apply its hits."""
        for projectile in self.flying:
            for shape in self._sweep(projectile):
                if self._on_hit(projectile, shape):
                    break
            projectile.at += projectile.velocity * STEP
            projectile.range -= projectile.velocity.length * STEP or math.inf
        self.flying = [projectile for projectile in self.flying if projectile.hits and projectile.range > 0]

    def record(self, owner: Player | None) -> tuple[ProjectileRecord, ...]:
        """Save a player's projectiles (the enemies', with None) as records, for `restore`."""
        return tuple(projectile.record() for projectile in self.flying if projectile.owner is owner)

    def remove(self, owner: Player | None) -> None:
        """Remove a player's projectiles (the enemies', with None)."""
        self.flying = [projectile for projectile in self.flying if projectile.owner is not owner]

    def restore(self, records: Iterable[ProjectileRecord], owner: Player | None) -> None:
        """Put saved projectiles back in flight. Those whose art the content lacks are skipped."""
        world = self._world
        for each in records:
            if each.art in world.content.art:
                at, velocity = pymunk.Vec2d(*each.at), pymunk.Vec2d(*each.velocity)
                payload = DamageEffect(each.damage, each.knockback, each.traits)
                self.flying.append(
                    Projectile(world.new_id(), each.art, at, velocity, each.range, payload, owner, each.hits)
                )

    def states(self) -> tuple[ProjectileState, ...]:
        """The projectiles, for a snapshot."""
        return tuple(projectile.state() for projectile in self.flying)

    def _fire_spread(
        self,
        at: Point,
        aim: float,
        shot: Shoot | AttackDef,
        art: str,
        reach: float,
        payload: DamageEffect,
        owner: Player | None,
        hits: int,
    ) -> None:
        self._world.emit(GameEventKind.SHOOT, at, owner.id if owner else 0, word=art, angle=aim)
        for index in range(shot.count):
            off = math.radians(shot.spread) * (index / (shot.count - 1) - 0.5) if shot.count > 1 else 0
            velocity = pymunk.Vec2d(shot.speed, 0).rotated(aim + off)
            start, new_id = pymunk.Vec2d(*at), self._world.new_id()
            self.flying.append(Projectile(new_id, art, start, velocity, reach, payload, owner, hits))
        theirs = [each for each in self.flying if each.owner is owner]
        if excess := {each.id for each in theirs[: -(MAX_PER_PLAYER if owner else MAX_HOSTILE)]}:
            self.flying = [each for each in self.flying if each.id not in excess]

    def _sweep(self, projectile: Projectile) -> list[pymunk.Shape]:
        """The shapes in a projectile's path this tick, nearest first.

        It queries a box first, because the space's own segment query ignores the radius when it culls.
        """
        start, travel = projectile.at, projectile.velocity * STEP
        box = pymunk.BB.newForCircle(start, travel.length + FORGIVING_RADIUS)
        shape_filter = physics.FRIENDLY_SHOT if projectile.owner else physics.HOSTILE_SHOT
        found = []
        for shape in self._world.space.bb_query(box, shape_filter):
            is_enemy = shape.filter.categories & (physics.WALKER | physics.FLIER)
            if contact := shape.segment_query(
                start, start + travel, FORGIVING_RADIUS if is_enemy else RADIUS
            ):
                found.append(((contact.alpha, shape.filter.categories, shape.bb), shape))
        return [shape for _, shape in sorted(found, key=lambda pair: pair[0])]

    def _on_hit(self, projectile: Projectile, shape: pymunk.Shape) -> bool:
        """Handle an arrow or other projectile hitting a wall, enemy, pawn, shield or weapon.

        Returns whether the projectile's sweep stops here.
        """
        world, category = self._world, shape.filter.categories
        behind = projectile.at - projectile.velocity.normalized() * 100
        if category in (physics.WALL, physics.OBSTACLE):
            projectile.hits = 0
        elif projectile.owner:
            row = world.enemy_pool.row_of(shape)
            if row is not None and shape not in projectile.already_hit:
                projectile.already_hit.append(shape)
                projectile.hits -= 1
                damage_enemy(world, row, projectile.payload, projectile.owner, behind)
        elif player := next((each for each in world.living_players() if each.pawn.owns(shape)), None):
            if category == physics.PAWN and _is_covered(player, projectile):
                category = physics.SHIELD
            if category == physics.PAWN and world.tick >= player.pawn.dash_until:
                projectile.hits = 0
                damage_pawn(world, player, projectile.payload.damage, behind, blockable=False)
            elif category == physics.SHIELD or player.pawn.parries(shape, world.tick):
                self._block(projectile, player, category == physics.SHIELD)
                return True
        return not projectile.hits

    def _block(self, projectile: Projectile, player: Player, by_shield: bool) -> None:
        """Stop a projectile that hit a shield or a swinging weapon, or send it back if the shield reflects."""
        angle = projectile.velocity.angle + math.pi
        self._world.emit(GameEventKind.BLOCK, projectile.at, player.id, angle=angle)
        shield = player.active_spec(SHIELD)
        if by_shield and shield and shield.reflects:
            projectile.owner, projectile.range = player, HOSTILE_RANGE
            projectile.velocity *= -1.5
            damage = projectile.payload.damage * REFLECTED_DAMAGE
            projectile.payload = DamageEffect(damage, traits=(Trait.RANGED,))
        else:
            projectile.hits = 0


def _is_covered(player: Player, projectile: Projectile) -> bool:
    """Whether a projectile comes at the face of a fully raised shield.

    Seen from behind, the shield is held beside the head, so its body alone would cover less in that direction.
    """
    off_aim = turn(player.pawn.input.aim, projectile.velocity.angle + math.pi)
    return player.pawn.guard == 1 and abs(off_aim) <= COVERED_ARC / 2
