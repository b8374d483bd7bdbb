"""Draws enemies. Each is one cached sprite, with its shadow and status icons, chosen for all at once with numpy."""

from collections.abc import Iterator

import numpy as np
import pygame
from numpy.typing import NDArray

from game.client.interpolation import RenderState
from game.content.catalogue import Content
from game.content.enemies import ENEMY_FRAMES, Defence, EnemyDef
from game.protocol.enemies import EnemyAction, EnemyFlag
from game.ui.render.painter import icon
from game.ui.render.sprites import flipped, tinted
from game.ui.render.style import EMBER, ICE, INK, RED, WHITE, Colour
from game.ui.world.canvas import WorldCanvas
from radial.pygame_ui.drawing import Layer, Sprite, SpriteRenderer, faded, stack, svg_paint, trimmed

STEP_TICKS = 10
FLIGHT = 30
GUARD_AT = (18, -26)
BAR_WIDTH, BAR_STEPS = 32, 16
BAR_TOP, BAR_BOTTOM = 8, 14
HERO_HALF_WIDTH, HERO_ABOVE, HERO_BELOW = 24, 78, 18
"""How far a hero and his own health bar reach from his feet."""
MARGIN = 200
"""An enemy this many world units outside the window may still reach into it."""

# A look is a sprite's cache key. From the lowest bit: the enemy's flags, these bits, the frame, the kind.
LEFT, STUNNED, ARRIVING, FRAME_SHIFT, KIND_SHIFT = 1 << 7, 1 << 8, 1 << 9, 10, 12
_POSES = {
    EnemyAction.WINDUP: 2 << FRAME_SHIFT,
    EnemyAction.STRIKE: 3 << FRAME_SHIFT,
    EnemyAction.STUNNED: STUNNED,
    EnemyAction.ARRIVING: ARRIVING,
}
FACING_BITS = np.array([LEFT * (64 < facing < 192) for facing in range(256)])
TINTS = ((EnemyFlag.HIT, WHITE, 0.8), (EnemyFlag.CHILLED, ICE, 0.45), (EnemyFlag.BURNING, EMBER, 0.3))


class EnemyRenderer:
    """Chooses, renders and places the enemies' sprites at one zoom."""

    def __init__(self, content: Content, canvas: WorldCanvas) -> None:
        self._kinds = content.enemy_kinds
        self._canvas = canvas
        self._bosses = np.array([kind.boss for kind in self._kinds], np.bool_)
        # What an enemy's kind and action give to its look. These tables are indexed by both.
        self._poses = np.array(
            [
                [number << KIND_SHIFT | _POSES.get(doing, 0) for doing in EnemyAction]
                for number in range(len(self._kinds))
            ]
        )
        self._steps = np.array(
            [[_steps(kind, doing) << FRAME_SHIFT for doing in EnemyAction] for kind in self._kinds]
        )
        self._rocks = np.array([0 if kind.speed else EnemyFlag.HIT.value for kind in self._kinds])

    def sprite(self, look: int) -> Sprite:
        """Return the sprite for a look, which packs an enemy's kind, frame and flags into one number."""
        sprites, boss = self._canvas.sprites, self._kinds[look >> KIND_SHIFT].boss
        return (sprites.large if boss else sprites.renderer).get(self._paint, look)

    def layers(self, state: RenderState) -> tuple[NDArray[np.float64], Iterator[Layer], list[Layer]]:
        """Return the y values, sprites and health bars of the enemies in view, from back to front."""
        camera = self._canvas.camera
        pixels = (state.enemy_xy * camera.zoom).round().astype(np.intp) + camera.offset
        margin = MARGIN * camera.zoom
        inside = (pixels > -margin) & (pixels < np.add(camera.size, margin))
        seen = np.flatnonzero(inside[:, 0] & inside[:, 1])
        order = seen[state.enemy_xy[seen, 1].argsort(kind="stable")]
        rows, pixels = state.enemies.take(order), pixels.take(order, axis=0)

        kinds, doing, marks, ids = (rows[name].astype(np.intp) for name in ("kind", "doing", "marks", "id"))
        action = kinds * len(EnemyAction) + doing
        step = (int(state.tick) + ids * 7) // STEP_TICKS << FRAME_SHIFT & self._steps.take(action)
        # An enemy that cannot walk, such as the dummy, rocks when it is hit.
        step |= np.minimum(1, marks & self._rocks.take(kinds)) << FRAME_SHIFT
        looks = self._poses.take(action) | step | FACING_BITS.take(rows["facing"]) | marks

        distinct = sorted(set(looks.tolist()))
        sprites, which = [self.sprite(look) for look in distinct], np.searchsorted(distinct, looks)
        anchors = np.array([(sprite.x, sprite.y) for sprite in sprites], np.intp).reshape(-1, 2)
        surfaces = map([sprite.surface for sprite in sprites].__getitem__, which.tolist())
        xs, ys = (pixels + anchors.take(which, axis=0)).T.tolist()
        # A list of so many tuples would set the garbage collector off on every frame.
        layers = zip(surfaces, zip(xs, ys, strict=True), strict=True)

        renderer, hurt = self._canvas.sprites.renderer, (rows["health"] < 255) & ~self._bosses[kinds]
        if not hurt.any():
            return state.enemy_xy[order, 1], layers, []
        # A bar is under its enemy's feet. If a hero is there it goes over its head, and failing that it is hidden.
        places, overhead = state.enemy_xy[order[hurt]], anchors[which[hurt], 1] / camera.zoom - BAR_BOTTOM
        rise = overhead * _on_a_hero(places[:, 0], places[:, 1], state)
        clear = ~_on_a_hero(places[:, 0], places[:, 1] + rise, state)
        pixels = pixels[hurt]
        pixels[:, 1] += (rise * camera.zoom).round().astype(np.intp)
        steps = (rows["health"][hurt][clear].astype(np.intp) * BAR_STEPS // 256 + 1).tolist()
        bars = [
            renderer.get(_bar, n).at(x, y) for n, (x, y) in zip(steps, pixels[clear].tolist(), strict=True)
        ]
        return state.enemy_xy[order, 1], layers, bars

    def _paint(self, renderer: SpriteRenderer, look: int) -> Sprite:
        sprites, kind = self._canvas.sprites, self._kinds[look >> KIND_SHIFT]
        marks = EnemyFlag(look & LEFT - 1)
        frame, left = look >> FRAME_SHIFT & 3, bool(look & LEFT)
        body = sprites.still(kind.art + ENEMY_FRAMES[frame])
        body = flipped(body) if left else body  # Not cached, as the whole look is.
        top = sprites.still(kind.art + ENEMY_FRAMES[0]).y / renderer.unit
        if EnemyFlag.PLATED in marks:
            body = body._replace(surface=pygame.transform.grayscale(body.surface))
        if EnemyFlag.GUARDED in marks:
            x, y = (each * max(1, kind.radius / 24) for each in GUARD_AT)
            body = stack([body, renderer.moved(sprites.still("enemies/guard", left), -x if left else x, y)])
        for mark, colour, part in TINTS:
            if mark in marks:
                body = tinted(body, colour, part)
                break
        if EnemyFlag.SHADOW in marks or (look & ARRIVING and kind.speed):
            body = body._replace(surface=faded(body.surface, 0.45))
        lift = FLIGHT + 3 * (frame == 1) if EnemyFlag.FLYING in marks else 0
        states = (
            ("icons/pick", EnemyFlag.PLATED in marks),
            ("icons/torch", EnemyFlag.SHADOW in marks),
            ("icons/status_burn", EnemyFlag.BURNING in marks),
            ("icons/status_chill", EnemyFlag.CHILLED in marks),
            ("icons/status_stun", look & STUNNED),
        )
        names = [name for name, holds in states if holds]
        badges = [
            renderer.moved(renderer.get(icon, name, 20), (index - (len(names) - 1) / 2) * 19, top - lift - 9)
            for index, name in enumerate(names)
        ]
        return trimmed(stack([sprites.shadow(kind.radius * 1.15), renderer.moved(body, 0, -lift), *badges]))


def _steps(kind: EnemyDef, doing: EnemyAction) -> bool:
    """Whether an enemy's first two frames take turns."""
    if doing is EnemyAction.RECOVER:
        return Defence.FLYING in kind.defences
    return doing is EnemyAction.WALK and kind.speed > 0


def _on_a_hero(xs: NDArray[np.float64], ys: NDArray[np.float64], state: RenderState) -> NDArray[np.bool_]:
    """Whether the health bar of an enemy at each point would overlap a hero."""
    found = np.zeros(len(xs), np.bool_)
    for pawn in state.pawns:
        x, y = pawn.motion[:2]
        beside = abs(xs - x) < HERO_HALF_WIDTH + BAR_WIDTH / 2 + 1
        found |= beside & (ys + BAR_BOTTOM > y - HERO_ABOVE) & (ys + BAR_TOP < y + HERO_BELOW)
    return found


def health_bar(renderer: SpriteRenderer, part: float, width: int, top: int, colour: Colour) -> Sprite:
    """Paint a bar that is `part` (0 to 1) full, `top` units below its anchor."""
    left = -width / 2
    svg = (
        f'<rect x="{left - 1}" y="{top}" width="{width + 2}" height="6" rx="2"{svg_paint("fill", INK)}/>'
        f'<rect x="{left}" y="{top + 1}" width="{width * part}" height="4" rx="1"{svg_paint("fill", colour)}/>'
    )
    return renderer.svg(svg, left - 1, top, 1 - left, top + 6)


def _bar(renderer: SpriteRenderer, steps: int) -> Sprite:
    return health_bar(renderer, steps / BAR_STEPS, BAR_WIDTH, 8, RED)
