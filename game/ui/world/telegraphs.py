"""Ground markers: auras, where a bomb will land, and attack telegraphs that fill up during an enemy's wind-up."""

import math
from functools import lru_cache
from typing import assert_never

import numpy as np

from game.client.interpolation import RenderState
from game.content.catalogue import Content
from game.content.enemies import AttackDef
from game.protocol.enemies import BLOW_ARC, EnemyAction
from game.ui.render.style import EMBER, GOLD, RED, ROSE, TEXT
from game.ui.world.canvas import ORIGIN, Point, WorldCanvas, along, arc
from radial.pygame_ui.drawing import Sprite, SpriteRenderer, svg_paint

SIGHT_LINE, SIGHT_WIDTH = 230, 3
EMBERS = 9
MAX_CACHED_AURA = 300
"""A larger aura's sprite would crowd the cache, so only the part in the window is drawn, on every frame."""
MAX_TELEGRAPHS = 64
"""Shapes in one frame. The attackers nearest to the middle of the window come first."""


def draw_telegraphs(canvas: WorldCanvas, content: Content, state: RenderState) -> None:
    """Draw every aura, bomb marker and attack telegraph."""
    canvas.reset_fill_budget()
    for pawn in state.pawns:
        if pawn.aura:
            _aura(canvas, pawn.motion[:2], pawn.aura, state.tick)
    for charge in state.charges[-MAX_TELEGRAPHS:]:
        canvas.ring((charge.x, charge.y), charge.radius, GOLD if charge.flight < 100 else TEXT, 1)
    rows = np.flatnonzero(state.enemies["doing"] == EnemyAction.WINDUP.value)
    if len(rows) > 1:
        middle = canvas.camera.to_world(canvas.surface.get_rect().center)
        rows = rows[np.hypot(*(state.enemy_xy[rows] - middle).T).argsort(kind="stable")[:MAX_TELEGRAPHS]]
    drawn = 0
    windups = state.enemies.take(rows)
    fields = zip(*(windups[name].tolist() for name in ("kind", "attack", "facing", "progress")), strict=True)
    for (kind, index, facing, progress), at in zip(fields, state.enemy_xy[rows].tolist(), strict=True):
        spec = content.enemy_kinds[kind]
        attack = spec.attacks[index]
        for angle in _angles(attack, facing / 256 * math.tau):
            whole, part = _area(attack, angle, spec.radius), progress / 255
            if attack.kind in ("slam", "blow"):
                filled = [(x * part, y * part) for x, y in whole]
            else:
                filled = _arrow(attack, angle, spec.radius, part)
            canvas.fill_polygons((whole, RED, 0.2), (filled, RED, 0.5), edge=ROSE, origin=at)
            if (drawn := drawn + 1) == MAX_TELEGRAPHS:
                return


def _angles(attack: AttackDef, facing: float) -> list[float]:
    if attack.kind != "shot" or attack.count == 1:
        return [facing]
    return [
        facing + math.radians(attack.spread) * (n / (attack.count - 1) - 0.5) for n in range(attack.count)
    ]


@lru_cache(maxsize=2 * MAX_TELEGRAPHS)
def _area(attack: AttackDef, angle: float, radius: float) -> list[Point]:
    """The outline of what an attack will hit, from the attacker's place. It stays the same for a whole wind-up."""
    match attack.kind:
        case "slam":
            return arc(ORIGIN, attack.reach, 0, math.tau)
        case "blow":
            return [ORIGIN, *arc(ORIGIN, attack.reach, angle - BLOW_ARC / 2, angle + BLOW_ARC / 2)]
        case "lunge" | "shot":
            return _arrow(attack, angle, radius, 1)
        case _:
            assert_never(attack.kind)


def _arrow(attack: AttackDef, angle: float, radius: float, part: float) -> list[Point]:
    length, half = (attack.reach, radius) if attack.kind == "lunge" else (SIGHT_LINE, SIGHT_WIDTH)
    end, across = along(ORIGIN, angle, length * part), angle + math.pi / 2
    left, right = ([along(point, across, side) for point in (ORIGIN, end)] for side in (half, -half))
    return [*left, along(end, angle, half), *reversed(right)]


def _aura(canvas: WorldCanvas, at: Point, radius: int, tick: float) -> None:
    flame = canvas.sprites.still("props/flame")
    embers = (along(at, tick * 0.025 + n * math.tau / EMBERS, radius) for n in range(EMBERS))
    if radius <= MAX_CACHED_AURA:
        canvas.blit([canvas.layer(canvas.sprites.renderer.get(_glow, radius), *at)])
    else:
        canvas.fill_polygons((arc(at, radius, 0, math.tau), EMBER, 0.14))
        canvas.ring(at, radius, EMBER, 2)
    canvas.blit(canvas.layer(flame, *ember, -6) for ember in embers)


def _glow(renderer: SpriteRenderer, radius: int) -> Sprite:
    svg = f'<circle r="{radius}"{svg_paint("fill", EMBER, 0.14)}{svg_paint("stroke", EMBER, 0.6, 2.5)}/>'
    return renderer.svg(svg, -radius - 2, -radius - 2, radius + 2, radius + 2)
