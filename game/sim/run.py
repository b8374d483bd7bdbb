"""The run: camp, wave, camp, and so on until the last wave is cleared or everyone has fallen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.content.run import DUMMY, EnemyDef, GroupDef
from game.motion import arena, ticks
from game.protocol.snapshots import CueKind, Phase, RunState
from game.sim import physics
from game.sim.records import RunRecord

if TYPE_CHECKING:
    from game.sim.world import World

ORE_STRIKES, ORE_GOLD = 3, 4
FULL_ORE = (ORE_STRIKES * ORE_GOLD,) * len(arena.ORES)
"""The rocks fill up when a wave is cleared, and not when one is lost: dying must not pay."""
GATE_SCATTER = 30
MORE_PER_PLAYER = 0.5
BREATHER = ticks(1.2)
"""The pause between the last kill and what comes next."""


class Run:
    """`wave` counts from 1."""

    def __init__(self, world: World, record: RunRecord) -> None:
        self.phase = Phase.WAVE
        self.kills = record.kills
        self.fight_ticks = record.fight_ticks
        self._world = world
        self._waves = list(world.content.waves.values())
        self.wave = max(1, min(record.wave, len(self._waves)))
        self._missing_waves = max(0, record.wave - self.wave)
        """How much further the save had come, in waves that this content lacks."""
        self._waiting: list[GroupDef] = []
        self._wave_ticks = 0
        self._quiet_ticks = 0
        self._ore = list(FULL_ORE)
        self._camp = physics.obstacle_shapes(world.space, arena.CAMP_OBSTACLES)
        self._enter(Phase.CAMP)

    @property
    def in_camp(self) -> bool:
        """Whether the camp is pitched."""
        return self.phase is Phase.CAMP

    def start_wave(self) -> None:
        """Strike camp, and call the next wave in."""
        self._enter(Phase.WAVE)
        self._waiting = sorted(self._waves[self.wave - 1].groups, key=lambda group: group.at)
        self._wave_ticks = self._quiet_ticks = 0

    def restart(self, same_wave: bool) -> None:
        """Back to camp after the run's end. Players keep what they have."""
        if not same_wave or self.phase is Phase.WON:
            self.wave, self.kills, self.fight_ticks, self._missing_waves = 1, 0, 0, 0
        self._enter(Phase.CAMP)

    def send_in(self, spec: EnemyDef, count: int) -> None:
        """Bring enemies through the gates, starting from a random one."""
        random, first = self._world.random, self._world.random.randrange(len(arena.GATES))
        gates = [arena.GATES[(first + index // 3) % len(arena.GATES)] for index in range(count)]
        places = [
            (x + random.uniform(-1, 1) * GATE_SCATTER, y + random.uniform(-1, 1) * GATE_SCATTER)
            for x, y in gates
        ]
        self._world.crowd.spawn(
            spec, [arena.confine(*at, spec.radius, False) for at in places], self._world.tick
        )

    def mine(self, index: int) -> None:
        """A pick strikes one of the ore rocks."""
        ore = arena.ORES[index]
        self._world.cue(CueKind.MINE, (ore.x, ore.y))
        if self._ore[index]:
            self._ore[index] -= ORE_GOLD
            self._world.loot.drop_spoils((ore.x, ore.y), ORE_GOLD)

    def update(self) -> None:
        """Send in the groups that are due, and notice the end of a wave or of the party."""
        world = self._world
        if self.phase in (Phase.CAMP, Phase.WAVE) and world.players and not world.standing():
            self._enter(Phase.LOST)
        if self.phase is not Phase.WAVE:
            return
        if not world.players:
            self._enter(Phase.CAMP)
            return
        self.fight_ticks += 1
        self._wave_ticks += 1
        self._quiet_ticks = 0 if len(world.crowd) else self._quiet_ticks + 1
        rested = self._quiet_ticks > BREATHER
        if self._waiting and (rested or self._wave_ticks >= ticks(self._waiting[0].at)):
            group = self._waiting.pop(0)
            self._wave_ticks = max(self._wave_ticks, ticks(group.at))
            self.send_in(world.content.enemies[group.enemy], self._size(group))
        elif rested:
            self._clear_wave()

    def state(self) -> RunState:
        """For a snapshot."""
        left = 0 if self.in_camp else len(self._world.crowd) + sum(map(self._size, self._waiting))
        darkness = self._waves[self.wave - 1].darkness if self.phase is Phase.WAVE else 0
        return RunState(self.phase, self.wave, left, self.kills, self.fight_ticks, darkness, tuple(self._ore))

    def record(self) -> RunRecord:
        """What is saved. A run that was won starts again."""
        loot = tuple(self._world.loot.items())
        if self.phase is Phase.WON:
            return RunRecord(loot=loot)
        return RunRecord(self.wave + self._missing_waves, self.kills, self.fight_ticks, loot)

    def _size(self, group: GroupDef) -> int:
        if self._world.content.enemies[group.enemy].boss:
            return group.count
        return round(group.count * (1 + MORE_PER_PLAYER * max(0, len(self._world.players) - 1)))

    def _clear_wave(self) -> None:
        self._ore = list(FULL_ORE)
        self._world.loot.lay_out(list(self._waves[self.wave - 1].loot) * len(self._world.players))
        if self.wave == len(self._waves):
            self._enter(Phase.WON)
        else:
            self.wave += 1
            self._enter(Phase.CAMP)

    def _enter(self, phase: Phase) -> None:
        world = self._world
        if self.in_camp:
            world.space.remove(*self._camp)
        self.phase = phase
        world.changes += 1
        if phase is not Phase.LOST:
            world.crowd.clear()
            world.missiles.flying.clear()
        if phase is Phase.CAMP:
            world.space.add(*self._camp)
            world.effects.pending.clear()
            self._waiting = []
            if DUMMY in world.content.enemies:
                world.crowd.spawn(world.content.enemies[DUMMY], [arena.DUMMY_SPOT], world.tick)
        if phase in (Phase.CAMP, Phase.WAVE):
            for player in world.players.values():
                player.rest()
