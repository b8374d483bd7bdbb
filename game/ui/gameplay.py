"""The in-game state: routes input to the wheel, the action bar and the pawn, and draws the world and the HUD."""

import math

import pygame

from game.client.interpolation import RenderState
from game.content.gear import SHIELD, TOOL, WEAPON
from game.motion import STEP
from game.protocol.commands import Cast, Cycle, Input, Use
from game.protocol.snapshots import GameEventKind, Phase
from game.rules.validation import COOLING
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.hud import action_bar, boss_bar, gear_slots, status, wheel_ring
from game.ui.hud.interaction import draw_interaction, interaction
from game.ui.hud.notifications import Notifications
from game.ui.hud.tutorial import Tutorial
from game.ui.input.actions import PAUSE, Action, wheel_controls
from game.ui.input.player_controller import PlayerController
from game.ui.render.painter import UiPainter
from game.ui.render.style import THEME
from game.ui.render.window import Window
from game.ui.screens.loadout import Loadout
from game.ui.screens.pause import Pause
from game.ui.settings import Settings
from game.ui.warmup import WarmUp
from game.ui.world.camera import Camera
from game.ui.world.feedback import Feedback
from game.ui.world.hero_animation import SWITCH_MS
from radial.controller.placement import HALF_HEIGHT, HALF_WIDTH
from radial.pygame_ui import Button, ButtonTracker, Controls, Cue, Icons, Wheel

WHEEL_TIME_SCALE = 0.2
MAX_WHEEL_SCALE = 1.2
"""The largest interface scale that the wheel follows. Any larger, and it would cover the tutorial card."""
ROOMY_HEIGHT = 650
"""In a HUD lower than this, the parts that the open wheel would overlap are hidden."""
DARKNESS_FADE_MS = 600
WHEEL_SOUNDS = {
    Cue.OPEN: "wheel_open",
    Cue.CLOSE: "wheel_close",
    Cue.TICK: "wheel_tick",
    Cue.PAGE: "wheel_page",
    Cue.CONFIRM: "wheel_confirm",
    Cue.TAKE: "take",
    Cue.DROP: "drop",
    Cue.REFUSE: "refuse",
}
WHEEL_TUTORIAL_STEPS = {Cue.CONFIRM: "wheel", Cue.PAGE: "pages"}
USES = {Action.ATTACK: WEAPON, Action.BLOCK: SHIELD, Action.TOOL: TOOL}
"""The slot that each held button uses. The server never refuses these, so the client explains a useless press."""


class Gameplay:
    """Runs the player's side of the game. Create it after the first snapshot.

    Each frame, call `handle` for each event, `before_ticks`, `sample_input` for each tick, `after_ticks` and
    `draw`. `render_state` is the interpolated world that `draw` shows.
    """

    def __init__(
        self, context: Context, window: Window, icons: Icons, camera: Camera, feedback: Feedback
    ) -> None:
        self.context = context
        self.wheel = Wheel(context.views.menu, icons, theme=THEME, on_cue=self._on_wheel, warp=window.warp)
        self.bar = action_bar.ActionBar(context, self.wheel)
        self.controller = PlayerController(context.input_state)
        self.tutorial = Tutorial(context, camera)
        self.notifications = Notifications(context)
        self.render_state: RenderState = context.client.render_state(1)
        self.recorded_state: RenderState | None = None
        """A replay sets this, to be shown in place of the client's own interpolation."""
        self._camera = camera
        self._feedback = feedback
        self._controls = {True: Controls(), False: Controls()}  # By whether the wheel is open.
        self._darkness = 0.0
        self._gear_changes, self._switch_ms = context.client.gear_changes, 0
        self._warm_up: WarmUp | None = None
        context.views.open_loadout = lambda: context.screens.append(Loadout(context))

    def successor(self, window: Window, icons: Icons, feedback: Feedback) -> "Gameplay":
        """Return the gameplay for the context's new client, with this one's aim, lighting and banner."""
        play = Gameplay(self.context, window, icons, self._camera, feedback)
        play.controller, play._darkness = self.controller, self._darkness
        play.notifications.take_over(self.notifications)
        return play

    def configure(self, settings: Settings, canvas: Canvas) -> None:
        """Apply the settings and the window's size to the wheel."""
        wheel = self.wheel
        self._read_controls()
        wheel.mode, wheel.anchor = settings.wheel_mode, settings.wheel_anchor
        wheel.scale = canvas.unit * min(settings.ui_scale, MAX_WHEEL_SCALE)
        wheel.margin_bottom = action_bar.HEIGHT * canvas.hud.unit / wheel.scale
        wheel.reduced_motion, wheel.menu.dead_zone = settings.reduced_motion, settings.dead_zone
        wheel.resize(canvas.size)

    def handle(self, event: pygame.Event, pressed: Button | None, canvas: Canvas) -> None:
        """Offer an event to the action bar, then the wheel, then the pawn. Call it when no screen is open."""
        context = self.context
        if self.bar.handle(event, pressed, canvas.hud) or self._wheel_handles(event):
            return
        interrupted = event.type == pygame.WINDOWFOCUSLOST or (
            event.type == pygame.CONTROLLERDEVICEREMOVED and event.instance_id == context.input_state.last_pad
        )
        if pressed in PAUSE or (
            interrupted and self.render_state.run.phase is Phase.WAVE and not context.game_clock.shared
        ):
            context.screens.append(Pause(context))
        for action in context.input_state.claim(event, pressed):
            if action is Action.LOADOUT:
                context.views.open_loadout()
            elif action is Action.SKIP:
                self.tutorial.skip()
            elif not self.wheel.menu.is_open:
                self._act(action)

    def handle_behind_screen(self, event: pygame.Event) -> None:
        """Track pointer motion and button releases while a screen is open, so that nothing sticks."""
        edge = ButtonTracker().read_all(event)
        if event.type != pygame.MOUSEWHEEL and not (edge and edge[1]) and not self._wheel_handles(event):
            self.context.input_state.claim(event, None)

    def before_ticks(self, ms: int) -> None:
        """Update the wheel and the aim, and slow the game while the wheel is open."""
        context, menu = self.context, self.wheel.menu
        if context.screens:
            self.wheel.cancel()
        self.wheel.update(ms)
        context.game_clock.slow("wheel", 0 if menu.editing else WHEEL_TIME_SCALE if menu.is_open else 1)
        if menu.is_open and self.wheel.controls.stick == "left":
            context.input_state.lend_left_stick()
        if menu.is_open or context.screens:
            context.input_state.discard_pending()
        else:
            self.controller.update_aim(
                ms, self._camera, context.client.prediction.motion[:2], self.render_state
            )

    def sample_input(self) -> Input:
        """Return the player's input for one tick."""
        menu, free = self.wheel.menu, not self.context.screens
        return self.controller.sample(walking=free and not menu.editing, fighting=free and not menu.is_open)

    def after_ticks(self, ms: int, controlled: bool) -> None:
        """Interpolate the world, play the server's events and move the camera.

        If `controlled`, the pawn faces the local aim. Otherwise it is shown as the server has it.
        """
        context, client = self.context, self.context.client
        context.views.update(ms)
        self.render_state = state = self.recorded_state or client.render_state(
            context.game_clock.alpha, self.controller.aim if controlled else None
        )
        self._feedback.now = state.tick * STEP
        while client.events:
            event = client.events.popleft()
            self._feedback.on_event(event, client.me)
            self.notifications.on_event(event)
            if event.kind is GameEventKind.HIT and event.player == client.me:
                self.tutorial.complete("strike")
        self.notifications.update()
        self.tutorial.update()
        self._darkness += (state.run.darkness - self._darkness) * (1 - math.exp(-ms / DARKNESS_FADE_MS))
        self._switch_ms = (
            SWITCH_MS if client.gear_changes != self._gear_changes else max(0, self._switch_ms - ms)
        )
        self._gear_changes = client.gear_changes
        # A fallen player watches whoever is still standing.
        followed = max(state.pawns, key=lambda pawn: (pawn.health > 0, pawn.player == client.me))
        self._camera.follow(*followed.motion[:2], ms, context.settings.now.reduced_motion)

    def world_look(self) -> object:
        """Return a value that changes whenever the paused world would be drawn differently."""
        state = self.render_state
        things = state.tick, state.run, state.pawns, state.loot, state.enemies.tobytes()
        return things, self._camera.offset, round(self._darkness, 2), self._gear_changes, self._switch_ms

    def draw_world(self, canvas: Canvas) -> None:
        """Draw the world. The ground must be drawn already."""
        canvas.world.draw(self.render_state, self.context.game_clock.ms, self._darkness)

    def draw_hud(self, canvas: Canvas) -> None:
        """Draw the HUD and the wheel."""
        context, painter, menu = self.context, canvas.hud, self.wheel.menu
        if not menu.is_open:
            draw_interaction(painter, self._camera, context, self.render_state)
            self.notifications.banner.draw(painter)
        # The parts of the HUD on the side that the open wheel has moved to make way for it.
        middle = pygame.Vector2(canvas.size) / 2
        x, y = self.wheel.centre - middle if menu.is_open and not menu.editing else (0, 0)
        left, right, low = x < -1, x > 1, y > 1
        roomy = not menu.is_open or painter.area.h >= ROOMY_HEIGHT
        covered = self._wheel_rect(painter)
        # Health is never hidden: it takes the wave counter's corner if the wheel needs its own.
        vitals_on_right = left and covered.colliderect(status.VITALS)
        status.draw_vitals(painter, context, vitals_on_right)
        if not left:
            gear_slots.draw_gear(painter, context)
        corner_taken = vitals_on_right or (right and covered.colliderect(status.run_rect(painter)))
        if (roomy or not menu.editing) and not corner_taken:
            status.draw_run(painter, context, self.render_state.run)
        if not menu.is_open:
            wheel_ring.draw_ring(painter, canvas.ring, context, context.views.strip.slices)
        if (roomy or menu.editing) and not low:
            self.bar.draw(painter, canvas.tiles)
        if roomy and not (menu.editing or covered.colliderect(boss_bar.boss_rect(painter))):
            boss_bar.draw_boss(painter, context, self.render_state)
        if not left and (menu.is_open or not self.notifications.banner.showing):
            self.tutorial.draw(painter)
        self.wheel.pending = context.client.pending_slots(menu.page.layout)
        self.wheel.draw(canvas.surface)

    def warm_up(self, canvas: Canvas, with_screens: bool) -> None:
        """Paint ahead for a moment. A new canvas waits a frame, as it has enough to draw and may be mid-resize."""
        if self._warm_up is None or self._warm_up.canvas is not canvas:
            self._warm_up = WarmUp(self.context, canvas, self.wheel, with_screens)
        elif not self.wheel.menu.is_open:
            self._warm_up.run()

    def _wheel_rect(self, painter: UiPainter) -> pygame.FRect:
        """Return the box of the wheel and its captions, in the painter's units. It is empty while closed."""
        if not self.wheel.menu.is_open:
            return pygame.FRect()
        scale = 2 * self.wheel.scale / painter.unit
        box = pygame.FRect(0, 0, HALF_WIDTH * scale, HALF_HEIGHT * scale)
        return box.move_to(center=painter.local(self.wheel.centre))

    def _read_controls(self) -> None:
        bindings, stick = self.context.input_state.bindings, self.context.settings.now.wheel_stick
        for is_open in self._controls:
            self._controls[is_open] = wheel_controls(bindings, self.wheel.menu.top_pages, stick, is_open)
        self.wheel.controls = self._controls[self.wheel.menu.is_open]

    def _wheel_handles(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYMAPCHANGED:
            self._read_controls()
        self.wheel.controls = self._controls[self.wheel.menu.is_open]
        return self.wheel.handle(event)

    def _act(self, action: Action) -> None:
        context = self.context
        if action in (Action.NEXT_WEAPON, Action.NEXT_TOOL):
            context.client.send(Cycle(WEAPON if action is Action.NEXT_WEAPON else TOOL))
        elif action is Action.DASH:
            self._dash()
        elif action is Action.INTERACT:
            if offer := interaction(context, self.render_state):
                offer.run()
        elif action in USES:
            reason = context.validator.check_gear(Use(USES[action]))
            if reason not in (None, COOLING) and context.client.pawn.health:
                context.refuse(str(reason))
        else:
            self.bar.act(action)

    def _dash(self) -> None:
        """Cast the first ability with a dash that the player has. While that cools down, nothing happens."""
        context = self.context
        for spec in context.content.abilities.values():
            if spec.dash and (reason := context.validator.check_cast(spec.id)) in (None, COOLING):
                if reason is None and context.client.pawn.health:
                    context.client.send(Cast(spec.id))
                return
        context.refuse("You know no dash")

    def _on_wheel(self, cue: Cue) -> None:
        input_state = self.context.input_state
        if not self.wheel.menu.is_open and input_state.pointer:
            input_state.pointer = self.wheel.pointer  # Where it was, or where a failed warp has left it.
        self.context.sounds.play(WHEEL_SOUNDS[cue])
        if cue is Cue.REFUSE and not self.wheel.menu.is_open and (chosen := self.wheel.chosen):
            # After a quick flick, the player had no time to read the reason on the wheel.
            self.context.toasts.tell(
                f"{chosen.display.name}: {chosen.live.reason or COOLING}", "icons/warning"
            )
        if cue in WHEEL_TUTORIAL_STEPS:
            self.tutorial.complete(WHEEL_TUTORIAL_STEPS[cue])
