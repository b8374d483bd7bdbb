"""The world renderer, which sets the order in which the arena is drawn."""

import math
from collections.abc import Iterable
from itertools import chain, islice, pairwise

import numpy as np

from game.client.client import Client
from game.client.interpolation import RenderState
from game.motion import arena
from game.protocol.snapshots import MAX_HEALTH, PawnState, Phase
from game.ui.render.painter import icon
from game.ui.render.style import DUST, GOLD, INK, LEAF, RED, TEXT, Colour
from game.ui.world.camera import CHEST
from game.ui.world.canvas import WorldCanvas, along
from game.ui.world.enemies import EnemyRenderer, health_bar
from game.ui.world.feedback import Feedback
from game.ui.world.heroes import HeroRenderer
from game.ui.world.lighting import Lighting
from game.ui.world.props import props
from game.ui.world.telegraphs import draw_telegraphs
from radial.pygame_ui.drawing import Layer, Sprite, SpriteRenderer, faded, stack, svg_paint

MAX_POINTERS = 12
POINTER_INSET = 16
COVER = (90, 130)
"""How far to the side of a pawn, and how far in front, something tall can stand and still hide it."""
GHOST_OPACITY = 0.5


class WorldRenderer:
    """Draws the arena at one window size: telegraphs, depth-sorted sprites, lighting, then labels and effects.

    `hud_height` is how many pixels the HUD takes at the top and at the bottom.
    """

    def __init__(self, client: Client, canvas: WorldCanvas, feedback: Feedback, hud_height: float) -> None:
        self.canvas = canvas
        self.enemies = EnemyRenderer(client.content, canvas)
        self._client = client
        self._feedback = feedback
        self._hud_height = hud_height
        self._heroes = HeroRenderer(client.content, canvas.sprites)
        self._lighting = Lighting(canvas)

    def draw(self, state: RenderState, ms: int, darkness: float) -> None:
        """Draw one frame over the ground. `ms` is real time, and `darkness` is from 0 to 1."""
        canvas, client = self.canvas, self._client
        pawns = [pawn for pawn in state.pawns if pawn.player in client.gear]
        draw_telegraphs(canvas, client.content, state)
        self._ropes(state)
        uprights = list(props(canvas, client.content, state))
        self._heroes.keep_only(set(client.gear))
        ghost: list[Layer] = []
        for pawn in pawns:
            pixel, flash = canvas.camera.to_window(*pawn.motion[:2]), self._feedback.flashing(pawn.player)
            figure = self._heroes.layers(pawn, client.actors[pawn.player], pixel, ms, flash)
            uprights.append((pawn.motion.y, figure))
            if pawn.player == client.me and _may_be_hidden(pawn, state):
                whole = stack(Sprite(surface, *corner) for surface, corner in figure[1:])  # Less its shadow.
                ghost = [(faded(whole.surface, GHOST_OPACITY), (whole.x, whole.y))]
        uprights.sort(key=lambda upright: upright[0])
        depths, enemies, bars = self.enemies.layers(state)
        behind = depths.searchsorted([y for y, _ in uprights]).tolist()
        runs: list[Iterable[Layer]] = []
        for (drawn, due), (_, sprites) in zip(pairwise([0, *behind]), uprights, strict=True):
            runs += islice(enemies, due - drawn), sprites
        canvas.blit(chain(*runs, enemies, ghost))
        self._lighting.draw(state, darkness)
        canvas.blit([*bars, *(layer for pawn in pawns for layer in self._decorations(pawn, state.tick))])
        canvas.reset_fill_budget()
        self._feedback.draw(canvas)
        canvas.blit(self._pointers(state))

    def _ropes(self, state: RenderState) -> None:
        for projectile in state.missiles:
            for pawn in state.pawns:
                if projectile.tether == pawn.player:
                    ends = (pawn.motion.x, pawn.motion.y - CHEST), (projectile.x, projectile.y - CHEST)
                    self.canvas.line(*ends, INK, 5)
                    self.canvas.line(*ends, DUST, 2.5)

    def _decorations(self, pawn: PawnState, tick: float) -> list[Layer]:
        """Return the sprites around a pawn: buff stars, an emote, its health bar and another player's name."""
        canvas, client, at = self.canvas, self._client, pawn.motion[:2]
        renderer, layers = canvas.sprites.renderer, []
        for star in range(3 * pawn.buffed):
            x, y = along((0, 0), tick * 0.1 + star * math.tau / 3, 26)
            layers.append(canvas.layer(renderer.get(_star), at[0] + x, at[1] + y * 0.4, 30))
        if pawn.player != client.me:
            layers.append(canvas.layer(renderer.get(_name, client.names[pawn.player], pawn.health), *at, 88))
        elif 0 < pawn.health < MAX_HEALTH:
            layers.append(canvas.layer(renderer.get(_health, pawn.health), *at, -3))
        if pawn.emote:
            bubble = renderer.get(_bubble, client.content.emotes[pawn.emote].icon)
            height = 112 + 18 * (pawn.player != client.me) + math.sin(tick * 0.15) * 2
            layers.append(canvas.layer(bubble, *at, height))
        return layers

    def _pointers(self, state: RenderState) -> list[Layer]:
        """Return arrows towards the nearest off-screen enemies, or loot if none are left.

        They lie on an ellipse that passes inside the HUD's bars and corners, which would hide them.
        """
        colour, places = RED, state.enemy_xy
        if not state.run.enemies_left:
            items = self._client.content.items
            colour, places = GOLD, np.array([(each.x, each.y) for each in state.loot if each.item in items])
        if not len(places):
            return []
        camera, renderer = self.canvas.camera, self.canvas.sprites.renderer
        half = np.array(camera.size) / 2
        away = (places - (0, CHEST)) * camera.zoom + camera.offset - half
        beyond = (abs(away) / half).max(axis=1)
        radii = np.maximum(half - (0, self._hud_height) - POINTER_INSET * camera.zoom, half / 4)
        layers = []
        for row in sorted(np.flatnonzero(beyond > 1.04).tolist(), key=beyond.__getitem__)[:MAX_POINTERS]:
            x, y = (half + away[row] / np.hypot(*away[row] / radii)).tolist()
            degrees = round(math.degrees(math.atan2(away[row, 1], away[row, 0])) / 15) * 15
            layers.append(renderer.get(_pointer, degrees, colour).at(round(x), round(y)))
        return layers


def _may_be_hidden(pawn: PawnState, state: RenderState) -> bool:
    """Whether something stands just in front of a pawn, which is then drawn again, faintly, on top."""
    x, y = pawn.motion[:2]
    across, down = COVER
    obstacles = arena.obstacles(state.run.phase is Phase.CAMP)
    if any(abs(each.x - x) < across and 0 < each.y - y < down for each in obstacles):
        return True
    xs, ys = state.enemy_xy.T
    return bool(((abs(xs - x) < across) & (abs(ys - (y + down / 2)) < down / 2)).any())


def _star(renderer: SpriteRenderer) -> Sprite:
    return renderer.svg(
        f'<path d="M0-6Q1-1 6 0 1 1 0 6-1 1-6 0-1-1 0-6Z"{svg_paint("fill", GOLD)}/>', -6, -6, 6, 6
    )


def _health(renderer: SpriteRenderer, health: int) -> Sprite:
    return health_bar(renderer, health / MAX_HEALTH, 40, 9, LEAF)


def _name(renderer: SpriteRenderer, name: str, health: int) -> Sprite:
    label = renderer.outlined_text(renderer.ellipsize(name, 13, 170, True), 13, TEXT)
    return stack([label, renderer.get(_health, health)])


def _bubble(renderer: SpriteRenderer, name: str) -> Sprite:
    outline = "M-14-24H14Q24-24 24-14V14Q24 24 14 24H7L0 33-7 24H-14Q-24 24-24 14V-14Q-24-24-14-24Z"
    svg = f'<path d="{outline}"{svg_paint("fill", TEXT)}{svg_paint("stroke", INK, 1, 2)}/>'
    return stack([renderer.svg(svg, -26, -26, 26, 35), icon(renderer, name, 38)])


def _pointer(renderer: SpriteRenderer, degrees: int, colour: Colour) -> Sprite:
    style = svg_paint("fill", colour) + svg_paint("stroke", INK, 1, 2)
    return renderer.svg(
        f'<path transform="rotate({degrees})" d="M9 0-6-8-3 0-6 8Z"{style}/>', -12, -12, 12, 12
    )
