"""The loadout screen: the equipment library's widget, with the game's hero, buttons and sounds."""

import math
from collections.abc import Iterable, Mapping
from functools import partial

import pygame

from equipment import MAX_SET_NAME, Request, SaveSet
from equipment.pygame_ui import Figure, LoadoutControls, LoadoutScreen, LoadoutWords
from game.motion.sockets import Stance
from game.ui.context import Context
from game.ui.input.actions import ACCEPT, BACK, DIRECTIONS, DISCARD, IN_MENUS, MOVES, PAUSE, Action, Bindings
from game.ui.render.painter import UiPainter
from game.ui.render.sprites import SpriteCache, icon_loader
from game.ui.render.style import MUTED, THEME
from game.ui.screens.dialogs import MARGIN, button_row, centred_panel
from game.ui.screens.forms import Form
from game.ui.screens.screen import STICK_PUSH, Screen, Widget
from game.ui.screens.text_field import TextField
from game.ui.world.canvas import blit
from game.ui.world.heroes import HeroRenderer
from radial.pygame_ui import Button, Cue, Icons

ZOOM, FEET = 2.3, 258
"""The hero's size, and how far his feet are below the top of his stage, in design units."""
EDGE_GAP = 6
SOUNDS = {Cue.TAKE: "take", Cue.REFUSE: "refuse", Cue.TICK: "wheel_tick"}
TURN_LEFT = (Button("scancode", pygame.KSCAN_Q), *LoadoutControls.turn_left[1:])
TURN_RIGHT = (Button("scancode", pygame.KSCAN_E), *LoadoutControls.turn_right[1:])


class HeroFigure:
    """Draws the player's hero on a figure panel, with the arena's own renderer."""

    def __init__(self, context: Context, icons: Icons) -> None:
        self._context, self._icons = context, icons
        self._renderer: tuple[float, HeroRenderer] | None = None

    def __call__(self, figure: Figure) -> Mapping[int, tuple[int, int]]:
        content, zoom = self._context.content, ZOOM * figure.scale
        if self._renderer is None or self._renderer[0] != zoom:
            self._renderer = zoom, HeroRenderer(content, SpriteCache(content.art, self._icons, zoom))
        feet = figure.rect.centerx, figure.rect.top + round(FEET * figure.scale)
        stance = Stance(math.remainder(figure.facing, math.tau))
        drawn = self._renderer[1].figure(figure.gear.actors(), stance, feet, self._context.client.me)
        first, *rest = (surface.get_bounding_rect().move(corner) for surface, corner in drawn.layers)
        bounds = first.unionall(rest)
        # He steps aside if a long weapon would be cut off.
        step = bounds.clamp(figure.rect.inflate(-2 * EDGE_GAP * figure.scale, 0)).x - bounds.x
        blit(figure.surface, [(surface, (x + step, y)) for surface, (x, y) in drawn.layers])
        return {entry: (x + step, y) for entry, (x, y) in drawn.entries.items()}


def loadout_widget(context: Context) -> LoadoutScreen:
    """Return the session's widget, which keeps its sprites between visits. The merchant shares its figure."""
    if context.loadout_widget is None:
        icons = icon_loader(context.content.art)
        context.loadout_widget = LoadoutScreen(
            context.validator.loadout,
            partial(_send, context),
            icons,
            HeroFigure(context, icons),
            theme=THEME,
            words=LoadoutWords(
                new_set_text="Remember this outfit, to wear it from here, the wheel or the bar."
            ),
            on_cue=lambda cue: context.sounds.play(SOUNDS[cue]) if cue in SOUNDS else None,
        )
    context.loadout_widget.view = context.validator.loadout
    return context.loadout_widget


def _send(context: Context, request: Request) -> None:
    if isinstance(request, SaveSet) and request.name not in context.validator.loadout.sets:
        context.screens.append(SetNameForm(context, request.name))
    else:
        context.client.request(request)


def _controls(bindings: Bindings) -> LoadoutControls:
    """Return the fixed menu buttons, with the player's own for moving, for the loadout and for the next weapon."""

    def own(action: Action) -> tuple[Button, ...]:
        return tuple(each for each in bindings[action] if each not in IN_MENUS)

    def free(buttons: Iterable[Button]) -> tuple[Button, ...]:
        taken = [each for action in (*MOVES, Action.LOADOUT, Action.NEXT_WEAPON) for each in own(action)]
        return tuple(each for each in buttons if each not in taken)

    up, down, left, right = (
        (*(each for each, step in DIRECTIONS.items() if step == MOVES[action]), *own(action))
        for action in (Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT)
    )
    return LoadoutControls(
        open=own(Action.LOADOUT),
        cancel=(*BACK, *PAUSE),
        accept=ACCEPT,
        transfer=DISCARD,
        activate=own(Action.NEXT_WEAPON),
        turn_left=free(TURN_LEFT),
        turn_right=free(TURN_RIGHT),
        up=up,
        down=down,
        left=left,
        right=right,
    )


class Loadout(Screen):
    """Puts the widget on the stack of screens. Nothing changes until the server says so."""

    shows_figure = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._open(None)

    def content_changed(self) -> None:
        self._open(self._opened.focus)  # The context has a new widget.

    def _open(self, focus: object) -> None:
        self._opened = widget = self.widget
        widget.controls = _controls(self.context.input_state.bindings)
        widget.open(self.context.input_state.device)
        keys = [cell.key for cell in widget.cells()]
        # A player with a mouse may use the keys too.
        widget.focus = next((key for key in keys if key == focus), keys[0])

    @property
    def widget(self) -> LoadoutScreen:
        """The library's screen, showing the latest state."""
        return loadout_widget(self.context)

    def widgets(self) -> list[Widget]:
        """Return the visible cells, for the bot to point at. The widget paints them and takes their input."""
        return [Widget(c.key, c.rect.move(self.panel.topleft), lambda *_: None) for c in self.widget.cells()]

    def handle(self, event: pygame.Event, pressed: Button | None, painter: UiPainter) -> None:
        if event.type == pygame.CONTROLLERAXISMOTION and self._is_walking():
            return
        widget = self._fitted(painter)
        widget.handle(event)
        if not widget.is_open:
            self.close()

    def update(self, ms: int) -> None:
        self._is_walking()
        self.widget.update(ms)

    def draw(self, painter: UiPainter) -> None:
        self._fitted(painter).draw(painter.surface)

    def _is_walking(self) -> bool:
        """Whether the stick that brought the player here has yet to rest."""
        self._walking &= max(map(abs, self.context.input_state.move())) > STICK_PUSH
        return self._walking

    def _fitted(self, painter: UiPainter) -> LoadoutScreen:
        widget = self.widget
        widget.max_scale, widget.dim = painter.unit, False
        widget.fit(painter.surface)
        return widget


class SetNameForm(Form):
    """Asks what to call a new gear set. The suggested name is selected, so one press accepts it."""

    panel = centred_panel(270)
    title = "Save a gear set"

    def __init__(self, context: Context, suggestion: str) -> None:
        super().__init__(context)
        self.name = TextField(context, "Name", MAX_SET_NAME, suggestion)
        if context.input_state.device == "pad":
            self.focus = "Save"
        else:
            self.edit(self.name)

    def widgets(self) -> list[Widget]:
        row = self.field_row(self.name, self.panel.x + MARGIN, self.panel.y + 76, self.panel.w - 2 * MARGIN)
        return [*row, *button_row({"Save": self.submit, "Back": self.close}, self.panel)]

    def decorate(self, painter: UiPainter) -> None:
        words = "Edit the wheel or the bar to bind it: it is listed under Gear sets."
        painter.text(words, self.panel.x + MARGIN, self.panel.y + 148, 16, MUTED)

    def submit(self) -> None:
        loadout, request = self.context.validator.loadout, SaveSet(self.name.text.strip())
        if request.name in loadout.sets:
            self.context.refuse("You have a set with that name")
        elif denial := loadout.check(request):
            self.context.refuse(denial.text)
        else:
            self.context.client.request(request)
            self.close()
