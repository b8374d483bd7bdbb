"""The effect system: what weapons, tools, consumables and abilities do when used. All go through `perform`."""

import math
from collections.abc import Iterable
from typing import assert_never

from msgspec import Struct, field

from equipment import Use, item_cooldown_key
from game.content import effects as fx
from game.content.catalogue import Content
from game.content.gear import AMMO, TOOL, WEAPON, AbilityDef, ItemDef, Swing
from game.motion import Point, arena, ticks
from game.motion.movement import start_dash, turn
from game.motion.swings import WHIRL_START, WHIRL_SWEEP, swing_ticks
from game.protocol.enemies import EnemyFlag
from game.protocol.snapshots import ChargeState, GameEventKind
from game.rules.gear import gear_of
from game.rules.validation import ability_key
from game.sim.damage import damage_enemy
from game.sim.loot import Loot
from game.sim.pawn import TimedGesture
from game.sim.player import Player
from game.sim.projectiles import Projectiles
from game.sim.records import EffectRecord
from game.sim.state import WorldState

AURA_EVERY = ticks(0.5)
WHIRL_MARGIN = 12
TRAP_LIFE = ticks(90)
MAX_ACTIVE, MAX_WHIRLS = 128, 4
"""Of one kind, for one player. Content can start long effects on every tick, so past this the oldest is cancelled."""

TimedEffect = fx.Strike | fx.Whirl | fx.Blast
"""The effects that take time, and so become an `ActiveEffect`."""


class ActiveEffect(Struct):
    """An effect in progress, such as a swing or a thrown bomb. `source` is its item's or ability's cooldown key."""

    id: int
    player: Player
    source: str
    effect: TimedEffect
    start: int
    due: int
    origin: Point
    target: Point
    already_hit: set[int] = field(default_factory=set)


def effects_of(content: Content, key: str) -> tuple[fx.Effect, ...]:
    """The effects of the item or ability with a cooldown key. Empty if the content lacks it."""
    name = key.partition(":")[2]
    spec = content.items.get(name) if key == item_cooldown_key(name) else content.abilities.get(name)
    return spec.effects if spec else ()


class Effects:
    """Runs effects. Instant ones happen in `perform`, and timed ones stay in `active` until they end."""

    def __init__(self, world: WorldState, projectiles: Projectiles, loot: Loot) -> None:
        self.active: list[ActiveEffect] = []
        self._world, self._projectiles, self._loot = world, projectiles, loot

    def perform(self, player: Player, spec: ItemDef | AbilityDef) -> None:
        """Use an item or ability: start its cooldown, animation and effects. The caller has validated the use."""
        if not spec.effects:
            return
        pawn, tick, length = player.pawn, self._world.tick, ticks(spec.cooldown)
        slot = spec.slot if isinstance(spec, ItemDef) else None
        key = item_cooldown_key(spec.id) if isinstance(spec, ItemDef) else ability_key(spec.id)
        if isinstance(spec, AbilityDef):  # The loadout starts an item's.
            player.cooldowns.start(key, length)
        gesture = TimedGesture(spec.swing, tick, tick + swing_ticks(spec.cooldown))
        if slot == TOOL:
            pawn.tool = gesture
        elif spec.swing is not Swing.NONE:
            pawn.weapon = gesture
        if slot == WEAPON:
            pawn.busy_until = gesture.end
        pawn.buffered_presses.pop(slot or "", None)
        for effect in spec.effects:
            self._start(player, effect, spec.id, key)

    def update(self) -> None:
        """Advance buffered presses, active effects and auras by one tick."""
        world = self._world
        for player in world.living_players():
            self._use_buffered_presses(player)
        self.active = [each for each in self.active if each.player.pawn.alive and not self._advance(each)]
        if world.tick % AURA_EVERY == 0:
            for player in world.living_players():
                for aura in self.auras(player):
                    self._hit_around(player, aura, player.pawn.at, aura.radius)

    def auras(self, player: Player) -> list[fx.Aura]:
        """The auras that a player has switched on."""
        specs = (self._world.content.abilities[ability] for ability in sorted(player.pawn.auras))
        return [effect for spec in specs for effect in spec.effects if isinstance(effect, fx.Aura)]

    def charges(self) -> tuple[ChargeState, ...]:
        """The thrown bombs and traps, for a snapshot."""
        states = []
        for each in self.active:
            if isinstance(blast := each.effect, fx.Blast) and blast.art:
                flight = min(100, 100 * (self._world.tick - each.start) // max(1, each.due - each.start))
                numbers = map(round, (*each.origin, *each.target, blast.radius, flight))
                states.append(ChargeState(each.id, blast.art, *numbers))
        return tuple(states)

    def record(self, player: Player) -> tuple[EffectRecord, ...]:
        """Save a player's active effects as records, for `restore`."""
        world = self._world
        return tuple(
            EffectRecord(
                source=each.source,
                index=effects_of(world.content, each.source).index(each.effect),
                elapsed=world.tick - each.start,
                duration=each.due - each.start,
                origin=each.origin,
                target=each.target,
            )
            for each in self.active
            if each.player is player
        )

    def remove(self, player: Player) -> None:
        """Cancel a player's active effects."""
        self.active = [each for each in self.active if each.player is not player]

    def restore(self, records: Iterable[EffectRecord], player: Player) -> None:
        """Resume saved effects from where they were. Those that the content lacks are skipped."""
        world = self._world
        for each in records:
            effects = effects_of(world.content, each.source)
            effect = effects[each.index] if each.index < len(effects) else None
            if isinstance(effect, TimedEffect):
                start = world.tick - each.elapsed
                when, where = (start, start + each.duration), (each.origin, each.target)
                self.active.append(ActiveEffect(world.new_id(), player, each.source, effect, *when, *where))

    def _use_buffered_presses(self, player: Player) -> None:
        """Use the items whose buttons were pressed shortly before they were ready."""
        pawn, tick = player.pawn, self._world.tick
        for tag in list(pawn.buffered_presses):
            waiting = tag == WEAPON and (tick < pawn.busy_until or pawn.guard)
            if not waiting and not player.loadout.check(Use(tag)):
                del pawn.buffered_presses[tag]
                player.loadout.apply(Use(tag))

    def _start(self, player: Player, effect: fx.Effect, source: str, key: str) -> None:
        world, pawn = self._world, player.pawn
        match effect:
            case fx.Strike():
                self._schedule(player, key, effect, effect.delay, 0)
            case fx.Whirl():
                world.emit(GameEventKind.SWING, pawn.at, player.id, 0, "360", pawn.input.aim)
                self._schedule(player, key, effect, effect.seconds, 0)
            case fx.Blast():
                self._schedule(player, key, effect, effect.delay, min(effect.range, pawn.input.reach))
            case fx.Shoot():
                quiver = player.gear.active(AMMO) if effect.ammo else None
                if quiver:
                    gear_of(quiver).charges = max(0, gear_of(quiver).charges - 1)
                self._projectiles.fire(player, effect, gear_of(quiver).spec.missile if quiver else None)
            case fx.Chain():
                self._chain(player, effect)
            case fx.Aura():
                if key == ability_key(source):
                    pawn.auras ^= {source}
            case fx.Heal():
                pawn.heal(effect.amount)
                world.emit(GameEventKind.HEAL, pawn.at, player.id, effect.amount)
            case fx.Buff():
                pawn.buffs[key] = (world.tick + ticks(effect.seconds), effect.modifiers)
                world.emit(GameEventKind.BUFF, pawn.at, player.id)
            case fx.Dash():
                steering = pawn.input.move_x, pawn.input.move_y, pawn.input.aim
                pawn.motion = start_dash(pawn.motion, *steering, effect.speed, ticks(effect.seconds))
                angle = math.atan2(pawn.motion.vy, pawn.motion.vx)
                pawn.dash_until = world.tick + pawn.motion.slide + 1
                world.emit(GameEventKind.DASH, pawn.at, player.id, angle=angle)
            case fx.Unbind():
                for entry in player.gear.entries():
                    if not entry.item.can_unequip():
                        player.gear.unequip(entry.id, force=True)
                world.emit(GameEventKind.BUFF, pawn.at, player.id)
            case _:
                assert_never(effect)

    def _schedule(self, player: Player, key: str, effect: TimedEffect, seconds: float, reach: float) -> None:
        world, (x, y), aim = self._world, player.pawn.at, player.pawn.input.aim
        target = arena.confine(x + math.cos(aim) * reach, y + math.sin(aim) * reach, 1, camp=False)
        due = world.tick + ticks(seconds)
        alike = [each for each in self.active if each.player is player and type(each.effect) is type(effect)]
        if len(alike) >= (MAX_WHIRLS if isinstance(effect, fx.Whirl) else MAX_ACTIVE):
            self.active.remove(alike[0])
        self.active.append(ActiveEffect(world.new_id(), player, key, effect, world.tick, due, (x, y), target))

    def _advance(self, active: ActiveEffect) -> bool:
        """Advance an effect by one tick, and return whether it has ended."""
        due = self._world.tick >= active.due
        match effect := active.effect:
            case fx.Whirl():
                self._whirl(active, effect)
            case fx.Strike():
                if due:
                    self._strike(active.player, effect)
            case fx.Blast():
                return due and self._detonate(active, effect)
            case _:
                assert_never(effect)
        return due

    def _detonate(self, active: ActiveEffect, blast: fx.Blast) -> bool:
        """Explode a blast, unless it is a trap that no enemy has stepped on. Returns whether it has ended."""
        if blast.trap and not self._stepped_on(active.target, blast.radius / 3):
            return self._world.tick > active.due + TRAP_LIFE
        fiery = blast.art and not blast.trap
        look = "frost" if fx.Trait.FROST in blast.traits else "fire" if fiery else "earth"
        self._world.emit(GameEventKind.BLAST, active.target, active.player.id, blast.radius, look)
        self._hit_around(active.player, blast, active.target, blast.radius)
        return True

    def _stepped_on(self, centre: Point, radius: float) -> bool:
        enemy_pool, tick = self._world.enemy_pool, self._world.tick
        rows = enemy_pool.near(*centre, radius)
        return any(not enemy_pool.flags(tick, row)[0] & EnemyFlag.FLYING for row in rows)

    def _hit_around(self, player: Player, hit: fx.DamageEffect, centre: Point, radius: float) -> None:
        for row in self._world.enemy_pool.near(*centre, radius):
            damage_enemy(self._world, row, hit, player, centre)

    def _strike(self, player: Player, strike: fx.Strike) -> None:
        """Hit every enemy in a melee arc, and any ore rock if the strike can mine."""
        world, (x, y), aim = self._world, player.pawn.at, player.pawn.input.aim

        def in_arc(at: Point, radius: float) -> bool:
            distance = math.dist(at, (x, y))
            slack = math.atan2(radius, distance)
            off_aim = abs(turn(aim, math.atan2(at[1] - y, at[0] - x)))
            return distance - radius <= strike.reach and off_aim <= math.radians(strike.arc) / 2 + slack

        world.emit(GameEventKind.SWING, (x, y), player.id, strike.reach, str(round(strike.arc)), aim)
        for row in world.enemy_pool.near(x, y, strike.reach):
            if in_arc(world.enemy_pool.position(row), world.enemy_pool.spec(row).radius):
                damage_enemy(world, row, strike, player, (x, y))
        if fx.Trait.MINING in strike.traits:
            for index, ore in enumerate(arena.ORES):
                if in_arc((ore.x, ore.y), ore.radius):
                    self._loot.mine(index)

    def _whirl(self, active: ActiveEffect, whirl: fx.Whirl) -> None:
        """Swing a flail's head round the pawn. It hits each enemy near the head or the handle's tip once."""
        world, player = self._world, active.player
        weapon = player.gear.active(WEAPON)
        progress = (world.tick + 1 - active.start) / max(1, active.due - active.start)
        for entry_id, chain in player.pawn.equipment_host.chains():
            if weapon is None or entry_id != weapon.id:
                continue
            if progress <= 1:
                chain.throw(player.pawn.input.aim + WHIRL_START - WHIRL_SWEEP * progress)
            for point in (chain.handle.tip(), chain.body.position):
                for row in world.enemy_pool.near(point.x, point.y, chain.spec.radius + WHIRL_MARGIN):
                    if (enemy_id := int(world.enemy_pool.rows["id"][row])) not in active.already_hit:
                        active.already_hit.add(enemy_id)
                        damage_enemy(world, row, whirl, player, player.pawn.at)

    def _chain(self, player: Player, chain: fx.Chain) -> None:
        """Cast chain lightning: each hit jumps to the nearest enemy that has not been hit yet."""
        world, (x, y) = self._world, player.pawn.at
        already_hit: list[int] = []
        while len(already_hit) < chain.hits:
            in_range = world.enemy_pool.near(x, y, chain.range)
            row = next((row for row in in_range if row not in already_hit), None)
            if row is None:
                break
            to_x, to_y = world.enemy_pool.position(row)
            length, angle = math.hypot(to_x - x, to_y - y), math.atan2(to_y - y, to_x - x)
            world.emit(GameEventKind.ZAP, (x, y), player.id, length, angle=angle)
            damage_enemy(world, row, chain, player, (x, y))
            already_hit.append(row)
            x, y = to_x, to_y
