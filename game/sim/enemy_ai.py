"""Enemy AI: walk to the nearest pawn, wind up, strike, recover.

Steering is computed for all enemies at once. Only an enemy whose action changes this tick is handled on its own.
"""

import math
from typing import assert_never

import numpy as np

from game.content.enemies import AttackDef
from game.motion import ticks
from game.motion.movement import PAWN_RADIUS, turn
from game.protocol.enemies import BLOW_ARC, EnemyAction
from game.protocol.snapshots import GameEventKind
from game.sim.damage import damage_pawn
from game.sim.player import Player
from game.sim.projectiles import Projectiles
from game.sim.state import WorldState

CHILLED_SPEED = 0.45
FLANK = 0.45
"""How far, in radians, an enemy may veer from the straight line, so that a group surrounds its target."""
STRIKE_TICKS = 10
LIT_TICKS = 20


def update_enemies(world: WorldState, projectiles: Projectiles) -> None:
    """Steer every enemy for one tick, then start and resolve their attacks."""
    enemy_pool, tick = world.enemy_pool, world.tick
    if not len(enemy_pool):
        return
    enemy_pool.read_bodies()
    rows, targets = enemy_pool.rows, world.living_players()
    if not targets:
        enemy_pool.apply_velocities(np.zeros((len(enemy_pool), 2)))
        return

    offsets = np.array([player.pawn.at for player in targets])[:, None] - rows["at"]
    distances = np.hypot(offsets[..., 0], offsets[..., 1])
    for player, from_player in zip(targets, distances, strict=True):
        if light := player.pawn.stat("light"):
            rows["lit"][from_player < light + rows["radius"]] = tick + LIT_TICKS
    nearest = distances.argmin(axis=0)
    chosen = nearest * len(rows) + np.arange(len(rows))
    offset, distance = offsets.reshape(-1, 2).take(chosen, axis=0), distances.take(chosen)

    # A command may have killed one since the last tick.
    alive = rows["health"] > 0
    walking = alive & (rows["doing"] == EnemyAction.WALK.value)
    bearing = np.arctan2(offset[:, 1], offset[:, 0])
    rows["facing"] = np.where(walking, bearing, rows["facing"])
    course = bearing + FLANK * np.sin(rows["id"] * 2.4 + tick * 0.012)
    speed = rows["speed"] * walking * np.where(rows["chilled"] > tick, CHILLED_SPEED, 1)
    lunging = alive & (rows["doing"] == EnemyAction.STRIKE.value)
    wanted = rows["heading"] * lunging[:, None]
    wanted[:, 0] += np.cos(course) * speed
    wanted[:, 1] += np.sin(course) * speed
    enemy_pool.apply_velocities(wanted)

    for row in np.flatnonzero(walking & (distance < rows["range"])).tolist():
        attack = _attack(world, row)
        enemy_pool.begin(row, EnemyAction.WINDUP, tick, ticks(attack.windup))
        world.emit(GameEventKind.WINDUP, enemy_pool.position(row), word=attack.kind)
    for row in np.flatnonzero(lunging & (distance < rows["radius"] + PAWN_RADIUS + 4)).tolist():
        if (attack := _attack(world, row)).kind == "lunge":
            damage_pawn(world, targets[nearest[row]], attack.damage, enemy_pool.position(row), row)
    for row in np.flatnonzero(alive & ~walking & (rows["until"] <= tick)).tolist():
        _next_action(world, projectiles, row, targets)


def _attack(world: WorldState, row: int) -> AttackDef:
    return world.enemy_pool.spec(row).attacks[int(world.enemy_pool.rows["attack"][row])]


def _next_action(world: WorldState, projectiles: Projectiles, row: int, targets: list[Player]) -> None:
    """Move an enemy whose action has ended on to the next one."""
    enemy_pool, enemy = world.enemy_pool, world.enemy_pool.rows[row]
    match action := EnemyAction(enemy["doing"]):
        case EnemyAction.WINDUP:
            _strike(world, projectiles, row, targets)
        case EnemyAction.STRIKE:
            attacks = enemy_pool.spec(row).attacks
            enemy_pool.begin(row, EnemyAction.RECOVER, world.tick, ticks(_attack(world, row).recover))
            enemy["attack"] = (enemy["attack"] + 1) % len(attacks)
            enemy["range"] = _attack(world, row).range
        case EnemyAction.WALK | EnemyAction.RECOVER | EnemyAction.STUNNED | EnemyAction.ARRIVING:
            enemy_pool.begin(row, EnemyAction.WALK, world.tick, 0)
        case _:
            assert_never(action)


def _strike(world: WorldState, projectiles: Projectiles, row: int, targets: list[Player]) -> None:
    """Carry out an enemy's attack. It goes where the wind-up pointed, so a sidestep always dodges it."""
    enemy_pool, enemy, attack = world.enemy_pool, world.enemy_pool.rows[row], _attack(world, row)
    at, facing = enemy_pool.position(row), float(enemy["facing"])
    enemy_pool.begin(row, EnemyAction.STRIKE, world.tick, STRIKE_TICKS)
    enemy["heading"] = 0
    match attack.kind:
        case "shot":
            projectiles.fire_hostile(at, facing, attack)
        case "lunge":
            velocity = math.cos(facing) * attack.speed, math.sin(facing) * attack.speed
            enemy["heading"] = enemy["push"] = velocity
            enemy_pool.begin(row, EnemyAction.STRIKE, world.tick, ticks(attack.reach / max(attack.speed, 1)))
        case "blow" | "slam":
            slam = attack.kind == "slam"
            if slam:
                world.emit(GameEventKind.SLAM, at, amount=attack.reach)
            for player in targets:
                x, y = player.pawn.at
                ahead = abs(turn(facing, math.atan2(y - at[1], x - at[0]))) <= BLOW_ARC / 2
                if math.dist(at, (x, y)) <= attack.reach and (slam or ahead):
                    damage_pawn(world, player, attack.damage, at, row, blockable=not slam)
        case _:
            assert_never(attack.kind)
