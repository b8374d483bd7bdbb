"""Paints sprites ahead, in a slice of each frame, so that their first use causes no hitch."""

import inspect
import pkgutil
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from itertools import chain

from msgspec.structs import replace

from game.client.clock import GameClock
from game.content.enemies import ENEMY_FRAMES
from game.content.gear import SHIELD
from game.protocol.snapshots import Phase
from game.rules.validation import COOLING
from game.ui import screens
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.hud import action_bar, gear_slots, status
from game.ui.hud.banner import FADE_MS, Banner
from game.ui.hud.wheel_ring import draw_ring
from game.ui.render.painter import icon
from game.ui.screens.screen import Screen
from game.ui.toasts import ICON as TOAST_ICON
from game.ui.toasts import Toasts
from game.ui.world.heroes import prepare_actor, prepare_body
from radial import Display
from radial.pygame_ui import Wheel
from radial.pygame_ui.drawing import paint_until

SLICE_MS = 3
MAX_DRAWS = 200
"""A screen whose sprites do not fit in the cache would never be finished."""
MAX_ITEMS = MAX_KINDS = 32
MAX_PAGES = 4
"""Warming more would only evict the first ones from the caches."""
_NEXT_FRAME = object()


class WarmUp:
    """Paints what a fight will need, and then each screen, for one canvas. Nothing that it paints is shown.

    It goes over the screens again when a wave has ended, as the reward, the stock and the summary are new.
    The next wave cuts such a repeat short.
    """

    def __init__(self, context: Context, canvas: Canvas, wheel: Wheel, with_screens: bool) -> None:
        self.canvas = canvas
        self.done = False
        self._context, self._with_screens = context, with_screens
        self._deadline = 0.0
        self._fight_steps = chain(
            _fight_sprites(context, canvas, wheel), self._hud(), canvas.backdrop.reserve()
        )
        self._screen_steps: Iterator[object] = iter(())
        self._occasion: object = None
        self._repeating = False

    def run(self) -> None:
        """Take steps for about `SLICE_MS`, and at least one."""
        snapshot, offer = self._context.client.snapshot, self._context.validator.inventory.offer
        assert snapshot is not None
        occasion, before = (snapshot.run.phase, offer), self._occasion
        self._occasion = occasion
        if self._with_screens and occasion != before and not (before and snapshot.run.phase is Phase.WAVE):
            self._screen_steps, self._repeating = self._screens(), before is not None
        elif self._repeating and snapshot.run.phase is Phase.WAVE:
            self._screen_steps = iter(())
        self._deadline, self.done = time.perf_counter() + SLICE_MS / 1000, False
        for step in chain(self._fight_steps, self._screen_steps):
            if step is _NEXT_FRAME or time.perf_counter() >= self._deadline:
                return
        self.done = True
        if self._context.loadout_widget and not self._figure_in_use():
            self._context.loadout_widget.free_large_pictures()

    def _hud(self) -> Iterator[object]:
        """Draw the parts of the HUD that camp does not show: the ring's other pages, a wave's words and a toast."""
        context, painter, clock = self._context, self.canvas.hud, GameClock()
        assert context.client.snapshot is not None
        run, banner, toasts = context.client.snapshot.run, Banner(clock), Toasts(clock)
        banner.show(context.content.wave(run.wave).name, context.content.wave(run.wave).hint)
        toasts.tell(COOLING, "icons/warning")
        clock.ms = FADE_MS
        draws: list[Callable[[], object]] = [
            partial(banner.draw, painter),
            partial(toasts.draw, painter, 0),
            partial(status.draw_run, painter, context, replace(run, phase=Phase.WAVE)),
        ]
        for page in context.client.wheel.pages[:MAX_PAGES]:
            draws.append(partial(draw_ring, painter, self.canvas.ring, context, context.views.preview(page)))
            yield None
        for draw in draws:
            for _ in range(MAX_DRAWS):
                finished = self._draw_unseen(draw)
                yield None if finished else _NEXT_FRAME
                if finished:
                    break

    def _screens(self) -> Iterator[object]:
        """Draw each screen again and again, until it has no more sprites to paint."""
        for kind in sorted(screen_classes(), key=lambda kind: not kind.abrupt):
            screen = None
            for _ in range(MAX_DRAWS):
                while self._must_wait(kind):
                    screen = None
                    yield _NEXT_FRAME
                screen = screen or kind(self._context)
                finished = self._draw_unseen(partial(screen.draw, self.canvas.screen_painter))
                yield _NEXT_FRAME
                if finished:
                    break

    def _must_wait(self, kind: type[Screen]) -> bool:
        """A repeat waits for every open screen, or its pictures would take memory beside that one's backdrop."""
        return bool(self._context.screens) if self._repeating else kind.shows_figure and self._figure_in_use()

    def _figure_in_use(self) -> bool:
        return any(screen.shows_figure for screen in self._context.screens)

    def _draw_unseen(self, draw: Callable[[], object]) -> bool:
        """Draw with every pixel clipped. Returns False if this frame's time ran out first."""
        self.canvas.surface.set_clip((0, 0, 0, 0))
        finished = paint_until(self._deadline, draw)
        self.canvas.surface.set_clip(None)
        return finished


def screen_classes() -> Iterator[type[Screen]]:
    """Yield each class in `game.ui.screens` that can be made from the context alone."""
    for found in pkgutil.iter_modules(screens.__path__, f"{screens.__name__}."):
        for _, kind in inspect.getmembers(import_module(found.name), inspect.isclass):
            if kind.__module__ != found.name or not issubclass(kind, Screen):
                continue
            if len(inspect.signature(kind).parameters) == 1 and not inspect.isabstract(kind):
                yield kind


def _fight_sprites(context: Context, canvas: Canvas, wheel: Wheel) -> Iterator[object]:
    """Pre-render the wheel's pages, the player's gear and the enemies. Each step renders a sprite or two."""
    client, content, sprites = context.client, context.content, canvas.world.canvas.sprites
    for index, page in enumerate(client.wheel.pages[:MAX_PAGES]):
        yield from wheel.prepare(index, context.views.preview(page))
    yield from wheel.prepare_picker(context.views.preview_picker())
    yield canvas.hud.renderer.get(icon, "icons/lock", gear_slots.LOCK, False)
    yield from prepare_body(sprites, client.me)
    known = [content.items[item] for item in sorted(context.validator.inventory.known_items)]
    for spec in known[:MAX_ITEMS]:
        yield canvas.hud.renderer.get(icon, spec.icon, TOAST_ICON, False)
        for grey in (False, True) if spec.slot == SHIELD else (False,):  # A two-hander disables a shield.
            yield canvas.hud.renderer.get(icon, spec.icon, gear_slots.CELL * gear_slots.ICON_PART, grey)
        yield canvas.tiles.prepare(Display(spec.name, spec.icon), round(action_bar.TILE * canvas.hud.unit))
        for actor in spec.actors:
            yield from prepare_actor(sprites, actor)
    for kind in content.enemy_kinds[:MAX_KINDS]:
        for frame in ENEMY_FRAMES:
            yield sprites.still(kind.art + frame)
