"""The game's main loop, one frame at a time: handle events, run ticks, draw."""

from typing import Protocol

import pygame

from game.client.clock import GameClock
from game.client.wheel_views import WheelViews
from game.protocol.snapshots import Phase
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.gameplay import Gameplay
from game.ui.hud import action_bar
from game.ui.screens.coop import Disconnected
from game.ui.screens.forms import Form
from game.ui.screens.pause import Pause
from game.ui.settings import Settings, SettingsFile
from game.ui.shell import Shell
from game.ui.toasts import Toasts
from game.ui.world.camera import Camera
from game.ui.world.feedback import Feedback
from radial.pygame_ui import Button

EDITING_TINT = (140, 140, 140)
RIM = 16
"""A screen's panel hides the world, but for its rounded corners, which lie within this much of its size."""


class LocalServer(Protocol):
    """A server that runs in this process, and is ticked by the main loop."""

    def exchange(self, tick: bool) -> None:
        """Run the commands that have arrived, run one tick if `tick`, and send the replies."""

    def take_notice(self) -> str | None:
        """Remove and return the next message about the player's save, if there is one."""


class Overlay(Protocol):
    """A layer over the game, such as the X-ray. It sees events first, and is drawn last."""

    @property
    def inset(self) -> tuple[int, int]:
        """The space that it takes at the window's right and bottom, in design units."""

    def handle(self, event: pygame.Event, pressed: Button | None) -> bool:
        """Handle an event. Returns True to keep it from the game."""

    def update(self, ms: int) -> None:
        """Advance by `ms` of real time, at the start of a frame."""

    def draw(self, canvas: Canvas, play: Gameplay) -> None:
        """Draw over the frame."""


class App:
    """Runs one session in the shell's window, one frame at a time.

    The caller supplies the elapsed time, so a bot can run faster than real time.
    `play` is None until the first snapshot arrives. A `spectator` sees the pawn but does not control it.
    """

    def __init__(
        self,
        views: WheelViews,
        game_clock: GameClock,
        local: LocalServer | None,
        shell: Shell,
        *,
        spectator: bool = False,
    ) -> None:
        content, toasts = views.client.content, Toasts(game_clock)
        settings, sounds = shell.settings, shell.sounds
        shell.on_warning(toasts.warn)
        shell.use_pictures(content)
        if spectator:  # A viewer has the player's settings, and cannot change their file.
            settings = SettingsFile(None, toasts.warn)
            settings.now = shell.settings.now
        self.shell, self.window = shell, shell.window
        self.context = Context(views, game_clock, settings, toasts, shell.input_state, sounds)
        self.camera = Camera()
        self.overlays: list[Overlay] = []
        self.play: Gameplay | None = None
        self._local = local
        self._spectator = spectator
        self._feedback = Feedback(content, self.camera, sounds)
        self._settings: Settings | None = None
        self._top_screen: object = None
        self.canvas = self._new_canvas()
        self.update(0)

    def frame(self, ms: int) -> bool:
        """Update and draw one frame, and paint ahead for later ones. Returns False once the player has quit."""
        self.update(ms)
        self.draw()
        if self.play:
            self.play.warm_up(self.canvas, with_screens=not self._spectator)
        return self.context.running

    def update(self, ms: int) -> None:
        """Handle the pending events, and advance the game by `ms` of real time."""
        context, client = self.context, self.context.client
        context.game_clock.ms += ms
        context.settings.update(ms)
        context.input_state.update(ms)
        for overlay in self.overlays:
            overlay.update(ms)
        for event in pygame.event.get():
            self._handle(event)
        if context.screens:
            context.screens[-1].update(ms)
        if self.play:
            self.play.before_ticks(ms)
        context.game_clock.slow("screen", 0 if context.screens else 1)
        client.time_scale = context.game_clock.scale
        ticks = context.game_clock.ticks_due(ms)
        for _ in range(ticks):
            self._exchange(tick=True)
        if not ticks:
            self._exchange(tick=False)
        if client.ready and self.play is None:
            self.play = Gameplay(context, self.window, self.shell.icons, self.camera, self._feedback)
            self._settings = None
            if self.play.render_state.run.phase is Phase.WAVE and not context.game_clock.shared:
                context.screens.append(Pause(context))  # A saved fight waits until the player is ready.
        self._configure()
        if self.play:
            self.play.after_ticks(ms, controlled=not self._spectator)
        if self._spectator:
            context.screens.clear()  # A run's summary would wait for an answer that is already recorded.
        if self._local and (notice := self._local.take_notice()):
            context.toasts.warn(notice)
        if client.ended and not any(isinstance(screen, Disconnected) for screen in context.screens):
            context.screens[:] = [Disconnected(context)]
        top = context.screens[-1] if context.screens else None
        self.window.set_typing(isinstance(top, Form) and top.editing is not None)
        if context.loadout_widget and top is not self._top_screen:
            context.loadout_widget.free_large_pictures()
        self._top_screen = top

    def draw(self) -> None:
        """Draw the frame on the window's surface."""
        context, canvas = self.context, self.canvas
        self.shell.frames_drawn += 1
        if self.shell.frames_drawn == 1 and self.window.visible and self.play:
            # Fill the sprite caches while the worker is still rendering the ground.
            self.play.draw_world(canvas)
            self.play.draw_hud(canvas)
        if self.shell.frames_drawn == 2 and self.window.visible:
            context.sounds.start()  # After the first frame, because a device can be slow to open.
        self._draw_backdrop()
        if self.play and not context.screens:
            self.play.draw_hud(canvas)
        elif not context.screens:
            canvas.hud.text("Joining…", *canvas.hud.area.center, 28, align="centre", outlined=True)
        if context.screens:
            context.screens[-1].draw(canvas.screen_painter)
            context.toasts.draw_over_screen(canvas.screen_painter)
        elif not context.views.menu.is_open:
            tooltip = self.play.bar.tooltip if self.play else None
            bottom = tooltip.top - 6 if tooltip else canvas.hud.area.bottom - action_bar.HEIGHT + 20
            context.toasts.draw(canvas.hud, bottom)
        if canvas.surface is not self.window.surface:
            self.window.surface.blit(canvas.surface)
        for overlay in self.overlays:
            if self.play:
                overlay.draw(canvas, self.play)
        on_bar = self.play is not None and self.play.bar.hovered(canvas.hud) is not None
        self.window.set_cursor(aiming=not (context.screens or context.views.menu.is_open or on_bar))

    def resume_with(self, views: WheelViews) -> None:
        """Go on with a new client of the same game, under other content. It must have its first snapshot.

        The aim, the camera, the banner, the wheel's page and the open screens stay as they were.
        """
        context, old = self.context, self.play
        assert old is not None
        editing, page = old.wheel.menu.editing, old.wheel.menu.page.layout
        old.wheel.cancel()
        self._use_views(views)
        self.play = play = old.successor(self.window, self.shell.icons, self._feedback)
        play.configure(context.settings.now, self.canvas)
        layouts = [each.layout for each in views.client.wheel.pages]
        views.menu.open(layouts.index(page) if page in layouts else None)
        if editing:
            views.menu.edit(True)
        else:
            views.menu.cancel()
        for screen in list(context.screens):
            screen.content_changed()

    def _use_views(self, views: WheelViews) -> None:
        """Change to another client, and drop all that was made from the old one's content."""
        context = self.context
        context.views, context.loadout_widget, self.play = views, None, None
        self.shell.use_pictures(context.content)
        self._feedback = Feedback(context.content, self.camera, context.sounds)
        self.canvas = self._new_canvas()

    def _draw_backdrop(self) -> None:
        """Draw the world, dimmed if a screen or edit mode is over it."""
        screens, canvas, ground = self.context.screens, self.canvas, self.shell.ground
        if screens:
            tint, hidden = (
                screens[-1].tint,
                canvas.screen_painter.pixels(screens[-1].panel.inflate(-RIM, -RIM)),
            )
        elif self.context.views.menu.editing:
            tint, hidden = EDITING_TINT, pygame.Rect()
        else:
            canvas.backdrop.clear()
            self._draw_world()
            return
        look = object() if ground.rendering else self.play and self.play.world_look()
        canvas.backdrop.draw(self._draw_world, look, tint, hidden)

    def _draw_world(self) -> None:
        self.shell.ground.draw(self.canvas.surface, self.camera, wait=not self.window.visible)
        if self.play:
            self.play.draw_world(self.canvas)

    def _handle(self, event: pygame.Event) -> None:
        context = self.context
        pressed = context.input_state.watch(event)
        if event.type == pygame.QUIT:
            context.running = False
        elif any(overlay.handle(event, pressed) for overlay in self.overlays):
            return
        elif context.screens:
            if self.play:
                self.play.handle_behind_screen(event)
            context.screens[-1].handle(event, pressed, self.canvas.screen_painter)
        elif self.play:
            self.play.handle(event, pressed, self.canvas)

    def _exchange(self, tick: bool) -> None:
        client = self.context.client
        if tick and self.play and not self._spectator:
            client.send_input(self.play.sample_input())
        client.flush()
        if self._local:
            self._local.exchange(tick)
        client.pump()

    def _configure(self) -> None:
        """Apply any change in the settings or the window's size."""
        context, settings, canvas = self.context, self.context.settings.now, self.canvas
        self.window.set_full_screen(settings.full_screen)
        surface = self.window.surface
        if (surface, surface.size, settings.ui_scale, self._inset()) != canvas.made_for:
            self.canvas = self._new_canvas()
        if settings is not self._settings or canvas is not self.canvas:
            self._settings = settings
            context.input_state.bind(settings.bindings)
            context.sounds.volume = settings.volume
            if self.play:
                self.play.configure(settings, self.canvas)

    def _inset(self) -> tuple[int, int]:
        return max((overlay.inset for overlay in self.overlays), default=(0, 0))

    def _new_canvas(self) -> Canvas:
        surface, inset = self.window.surface, self._inset()
        return Canvas(surface, self.shell.icons, self.context, self.camera, self._feedback, inset)
