"""The game mode: camp and waves alternate until the last wave is cleared or every player is dead."""

import math

from game.content.enemies import DUMMY, EnemyDef, GroupDef
from game.motion import arena, ticks
from game.protocol.snapshots import RETURN_GRACE_SECONDS, GameEventKind, Phase, RunState
from game.sim import physics
from game.sim.effects import Effects
from game.sim.loot import Loot
from game.sim.projectiles import Projectiles
from game.sim.records import EnemyRecord, FightRecord, ProjectileRecord, RunRecord
from game.sim.state import WorldState

GATE_SCATTER = 30
MORE_PER_PLAYER = 0.5
QUIET_TICKS = ticks(1.2)
"""The pause between the last kill and what comes next."""
AUTOSAVE_TICKS = ticks(1)
"""How often a fight is marked for saving, which limits what a crash can lose."""
RETURN_GRACE = ticks(RETURN_GRACE_SECONDS)
"""How long dead players wait for one who left alive to return, before the wave is lost."""


class Run:
    """Tracks the game's phase and spawns the waves. `wave` counts from 1.

    A wave is suspended while no living player is present: its enemies are kept as records, and come back with
    the first living player. A saved wave is loaded in that state.
    """

    def __init__(
        self, world: WorldState, projectiles: Projectiles, loot: Loot, effects: Effects, record: RunRecord
    ) -> None:
        self.phase = Phase.WAVE
        self.rests = record.rests
        """How often everyone has been healed and refilled. It tells a returning player what they missed."""
        self.cleared = record.cleared
        """How many waves have been won, in all runs. It tells a returning player that a reward is due."""
        self.kills = record.kills
        self.fight_ticks = record.fight_ticks
        self._world, self._projectiles, self._loot, self._effects = world, projectiles, loot, effects
        self._waves = list(world.content.waves.values())
        self.wave = max(1, min(record.wave, len(self._waves)))
        self._missing_waves = max(0, record.wave - self.wave)
        """How much further the save had come, in waves that this content lacks."""
        self._groups: list[GroupDef] = []
        """The groups of the wave that is being fought, in the order in which they come in."""
        self._party_sizes: list[int] = []
        """For each group that has come in during this wave, how many players were there."""
        self._players_at_last_kill = 0
        """How many players were there at the latest kill."""
        self._wave_ticks = 0
        self._quiet_ticks = 0
        self._suspended: tuple[tuple[EnemyRecord, ...], tuple[ProjectileRecord, ...]] | None = None
        self._waited_ticks = 0
        self._camp = physics.obstacle_shapes(world.space, arena.CAMP_OBSTACLES)
        fight = record.fight
        if fight and not self._missing_waves:
            self._groups = self._schedule()
            self._party_sizes, self._players_at_last_kill = list(fight.party_sizes), fight.finishers
            self._wave_ticks, self._quiet_ticks = fight.ticks, fight.quiet_ticks
            self._suspended = fight.enemies, fight.missiles
        else:
            self._enter(Phase.CAMP)
            self.rests = record.rests + bool(fight)  # Loading is no rest, unless it has ended a fight.

    def start_wave(self) -> None:
        """Remove the camp and start the next wave."""
        self._enter(Phase.WAVE)
        self._groups, self._party_sizes = self._schedule(), []
        self._wave_ticks = self._quiet_ticks = 0
        self.update_rewards()

    def update_rewards(self) -> None:
        """Deal the offers that are due, and enter everyone for the wave being fought. Call it when a player joins."""
        world = self._world
        for player in world.players.values():
            if player.rewards.is_due(self.cleared):
                player.rewards.deal(self.wave, player.known_items)
            if self.phase is Phase.WAVE:
                player.rewards.enter_wave(self.cleared, f"{world.seed} {player.id} {self.cleared}")

    def suspend_or_resume(self) -> None:
        """Suspend or resume the wave, after a player has left or joined."""
        world = self._world
        if self._suspended and world.living_players():
            (enemies, projectiles), self._suspended = self._suspended, None
            world.enemy_pool.restore(enemies, world.tick)
            self._projectiles.restore(projectiles, None)
        elif self.phase is Phase.WAVE and not self._suspended and not world.living_players():
            self._suspended, self._waited_ticks = self._record_enemies(), 0
            world.enemy_pool.clear()
            self._projectiles.remove(None)

    def remove_dead_enemies(self) -> None:
        """Count this tick's kills, drop their loot and take them out of the arena."""
        world, enemy_pool = self._world, self._world.enemy_pool
        dead = enemy_pool.rows["health"] <= 0
        for row in dead.nonzero()[0].tolist():
            spec, at = enemy_pool.spec(row), enemy_pool.position(row)
            world.emit(GameEventKind.KILL, at, word=spec.id)
            self._loot.drop_gold(at, spec.gold)
            self.kills += 1
            self._players_at_last_kill = len(world.players)
        if dead.any():
            enemy_pool.remove(dead)

    def restart(self, same_wave: bool) -> None:
        """Return to camp after a win or a loss. Players keep what they have."""
        if not same_wave or self.phase is Phase.WON:
            self.wave, self.kills, self.fight_ticks, self._missing_waves = 1, 0, 0, 0
        self._enter(Phase.CAMP)

    def send_in(self, spec: EnemyDef, count: int) -> None:
        """Spawn enemies at the gates, starting from a random one."""
        random, first = self._world.random, self._world.random.randrange(len(arena.GATES))
        gates = [arena.GATES[(first + index // 3) % len(arena.GATES)] for index in range(count)]
        places = [
            (x + random.uniform(-1, 1) * GATE_SCATTER, y + random.uniform(-1, 1) * GATE_SCATTER)
            for x, y in gates
        ]
        places = [arena.confine(*at, spec.radius, False) for at in places]
        self._world.enemy_pool.spawn(spec, places, self._world.tick)

    def update(self) -> None:
        """Spawn the groups that are due, and end the wave if it is cleared or lost."""
        world = self._world
        if self._suspended:
            self._waited_ticks = self._waited_ticks + 1 if world.players else 0
            if self._waited_ticks <= RETURN_GRACE:
                return
        if self.phase in (Phase.CAMP, Phase.WAVE) and world.players and not world.living_players():
            self._enter(Phase.LOST)
        if self.phase is not Phase.WAVE:
            return
        self.fight_ticks += 1
        world.changes += self.fight_ticks % AUTOSAVE_TICKS == 0
        self._wave_ticks += 1
        self._quiet_ticks = 0 if len(world.enemy_pool) else self._quiet_ticks + 1
        rested, waiting = self._quiet_ticks > QUIET_TICKS, self._waiting()
        if waiting and (rested or self._wave_ticks >= ticks(waiting[0].at)):
            group = waiting[0]
            self._wave_ticks = max(self._wave_ticks, ticks(group.at))
            self._players_at_last_kill = len(world.players)
            self._party_sizes.append(len(world.players))
            self.send_in(world.content.enemies[group.enemy], self._size(group))
        elif rested:
            self._clear_wave()

    def state(self) -> RunState:
        """The run's progress, for a snapshot."""
        arrived = len(self._suspended[0] if self._suspended else self._world.enemy_pool)
        left = 0 if self._world.in_camp else arrived + sum(map(self._size, self._waiting()))
        darkness = self._waves[self.wave - 1].darkness if self.phase is Phase.WAVE else 0
        ore = tuple(map(self._loot.ore_left, range(len(arena.ORES))))
        return RunState(self.phase, self.wave, left, self.kills, self.fight_ticks, darkness, ore)

    def record(self) -> RunRecord:
        """Save the run. One that is over is saved as `restart(same_wave=True)` would leave it."""
        loot, fight = self._loot, None
        if self.phase is Phase.WAVE:
            party = tuple(self._party_sizes), self._players_at_last_kill
            fight = FightRecord(self._wave_ticks, self._quiet_ticks, *party, *self._record_enemies())
        progress = self.wave + self._missing_waves, self.kills, self.fight_ticks
        return RunRecord(
            *((1, 0, 0) if self.phase is Phase.WON else progress),
            loot=tuple(loot.items()),
            hearts=loot.hearts(),
            mined=dict(loot.mined),
            rests=self.rests + (self.phase in (Phase.WON, Phase.LOST)),
            fight=fight,
            cleared=self.cleared,
        )

    def _record_enemies(self) -> tuple[tuple[EnemyRecord, ...], tuple[ProjectileRecord, ...]]:
        world = self._world
        return self._suspended or (world.enemy_pool.record(world.tick), self._projectiles.record(None))

    def _schedule(self) -> list[GroupDef]:
        return sorted(self._waves[self.wave - 1].groups, key=lambda group: group.at)

    def _waiting(self) -> list[GroupDef]:
        """The wave's groups that have not come in yet."""
        return self._groups[len(self._party_sizes) :]

    def _loot_shares(self) -> int:
        """Copies of the wave's loot: one per player at the last kill, up to the party the wave was sized for."""
        sent = list(zip(self._groups, self._party_sizes, strict=False))
        average = sum(size * group.count for group, size in sent) / sum(group.count for group, _ in sent)
        return max(1, min(self._players_at_last_kill, math.floor(average + 0.5)))

    def _size(self, group: GroupDef) -> int:
        if self._world.content.enemies[group.enemy].boss:
            return group.count
        return round(group.count * (1 + MORE_PER_PLAYER * max(0, len(self._world.players) - 1)))

    def _clear_wave(self) -> None:
        self._loot.mined.clear()
        self._loot.lay_out(list(self._waves[self.wave - 1].loot) * self._loot_shares())
        if self.wave == len(self._waves):
            self._enter(Phase.WON)
        else:
            self.wave += 1
            self._enter(Phase.CAMP)
        self.cleared += 1
        self.update_rewards()

    def _enter(self, phase: Phase) -> None:
        world = self._world
        if world.in_camp:
            world.space.remove(*self._camp)
        self.phase, self._suspended = phase, None
        world.in_camp = phase is Phase.CAMP
        world.changes += 1
        if phase is not Phase.LOST:
            world.enemy_pool.clear()
            self._projectiles.flying.clear()
        if phase is Phase.CAMP:
            world.space.add(*self._camp)
            self._effects.active.clear()
            self._groups = []
            if DUMMY in world.content.enemies:
                world.enemy_pool.spawn(world.content.enemies[DUMMY], [arena.DUMMY_SPOT], world.tick)
        if phase in (Phase.CAMP, Phase.WAVE):
            self.rests += 1
            for player in world.players.values():
                player.rest()
