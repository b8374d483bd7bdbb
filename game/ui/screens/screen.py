"""The base class of menu screens, with focus navigation by mouse, keyboard and gamepad."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable

import pygame
from msgspec import Struct
from pygame import FRect

from game.ui.context import Context
from game.ui.input.actions import (
    ACCEPT,
    BACK,
    DIRECTIONS,
    IN_MENUS,
    MOVES,
    PAUSE,
    SCROLL_DOWN,
    SCROLL_UP,
    Action,
)
from game.ui.render.painter import Point, UiPainter
from game.ui.render.style import GOLD, MUTED, PANEL, RIM, Colour
from radial.pygame_ui import CLICK, Button

SIZE = (1060, 660)
"""Every screen is laid out in a box of this many design units, which always fits the window."""
REPEAT_DELAY_MS, REPEAT_MS = 340, 90
STICK_PUSH = 0.55
OFF_AXIS_COST = 2.5
INPUT_LOCK_MS, MAX_INPUT_LOCK_MS = 600, 1800
SETTLE_MS = 500
"""How long pointer motion moves no focus after a resize, which reports motion that the player did not make."""


class Widget(Struct, frozen=True):
    """A focusable part of a screen. `paint` is told whether it has the focus; `adjust` takes -1 (left) or 1."""

    key: object
    rect: FRect
    paint: Callable[[UiPainter, FRect, bool], object]
    press: Callable[[], object] | None = None
    adjust: Callable[[int], object] | None = None
    slide: Callable[[float], object] | None = None
    """Called with the pointer's x while the mouse button is held on the widget."""


class Screen(ABC):
    """A menu drawn over the game. Its widgets are rebuilt whenever they are needed, so none can be stale.

    A screen that is made from the context alone is also made and drawn unseen, to paint its sprites ahead of time.
    So neither `__init__` nor `draw` may act on the game.
    """

    panel = FRect(10, 10, SIZE[0] - 20, SIZE[1] - 20)
    title = ""
    tint: Colour = (115, 115, 115)
    """What the world behind it is multiplied by."""
    closable = True
    opener: Action | None = None
    """The action that opens this screen, and so also closes it."""
    shows_figure = False
    """Whether it draws with the context's loadout widget, which serves one screen at a time."""
    abrupt = False
    """Whether it can appear in mid-fight. If so, it briefly ignores gameplay buttons, longer if they are mashed."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.focus: object = None
        self.pointer: Point = (0, 0)
        self._sliding = False
        self._held: Button | None = None
        self._pushed = (0, 0)
        self._repeat_ms = 0
        self._walking = True  # The stick that brought the player here moves no focus until it has rested.
        self._locked_until = INPUT_LOCK_MS if self.abrupt else 0
        self._age_ms = 0
        self._painter: UiPainter | None = None
        self._settle_ms = 0

    @property
    def _input_locked(self) -> bool:
        return self._age_ms < self._locked_until

    @abstractmethod
    def widgets(self) -> list[Widget]:
        """Return the current widgets. The first has the focus at the start."""

    def decorate(self, painter: UiPainter) -> None:  # noqa: B027 (optional)
        """Draw whatever lies under the widgets."""

    def scroll(self, by: int) -> None:  # noqa: B027 (optional)
        """Handle a notch of the mouse wheel, or a whole swipe: 1 is down, and -1 up."""

    def content_changed(self) -> None:  # noqa: B027 (optional)
        """Read again whatever was kept from the content or the client, which a hot reload has replaced."""

    def hints(self) -> str:
        """Return the button hints for the bottom of the screen."""
        input_state = self.context.input_state
        return f"{input_state.cap(BACK)} Close" if self.closable else ""

    def close(self) -> None:
        """Close this screen, showing the one under it or the game."""
        self.context.screens.remove(self)

    def focused(self) -> Widget | None:
        """Return the widget that has the focus."""
        return self._focused_among(self.widgets())

    def _focused_among(self, widgets: list[Widget]) -> Widget | None:
        return next((each for each in widgets if each.key == self.focus), widgets[0] if widgets else None)

    def hovered(self) -> Widget | None:
        """Return the widget under the pointer, if any."""
        return next((each for each in self.widgets() if each.rect.collidepoint(self.pointer)), None)

    def stands_for(self, button: Button, action: Action | None) -> bool:
        """Whether a button triggers an action on this screen. The fixed menu buttons never do."""
        bindings = self.context.input_state.bindings
        return action is not None and button in bindings[action] and button not in IN_MENUS

    def handle(self, event: pygame.Event, pressed: Button | None, painter: UiPainter) -> None:
        """Handle an event. `pressed` is the button that it presses, if any."""
        if painter is not self._painter:
            self._painter, self._settle_ms = painter, SETTLE_MS if self._painter else 0
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pointer = painter.local(event.pos)
            if self._sliding or not (self._settle_ms and event.type == pygame.MOUSEMOTION):
                self.point()
        bindings = self.context.input_state.bindings
        if event.type == pygame.MOUSEBUTTONUP and event.button == CLICK.code:
            self._sliding = False
        elif pressed and self._input_locked and any(pressed in buttons for buttons in bindings.values()):
            if pressed in bindings[Action.ATTACK] or pressed in bindings[Action.DASH]:
                self._locked_until = min(self._age_ms + INPUT_LOCK_MS, MAX_INPUT_LOCK_MS)
        elif pressed:
            self.press(pressed)

    def update(self, ms: int) -> None:
        """Move the focus while a direction is held, on buttons or on the left stick."""
        input_state = self.context.input_state
        x, y = input_state.move() if input_state.device == "pad" else (0, 0)
        tilted, pushed = max(abs(x), abs(y)) > STICK_PUSH, (0, 0)
        self._walking &= tilted
        self._age_ms += ms
        self._settle_ms = max(0, self._settle_ms - ms)
        if self._held and input_state.is_down(self._held):
            pushed = self._direction(self._held) or pushed
        elif tilted and not self._walking:
            pushed = (1 if x > 0 else -1, 0) if abs(x) > abs(y) else (0, 1 if y > 0 else -1)
        self._repeat_ms -= ms
        if any(pushed) and (pushed != self._pushed or self._repeat_ms <= 0):
            self._repeat_ms = REPEAT_MS if pushed == self._pushed else REPEAT_DELAY_MS
            self.navigate(*pushed)
        self._pushed = pushed

    def draw_panel(self, painter: UiPainter) -> None:
        """Draw the empty panel, which must be opaque, with its title."""
        painter.box(self.panel, PANEL, RIM, opacity=1, radius=16, line=2)
        painter.text(
            self.title, self.panel.x + 28, self.panel.y + 36, 28, GOLD, width=self.panel.w - 56, bold=True
        )

    def draw(self, painter: UiPainter) -> None:
        """Draw the screen over the game."""
        self.draw_panel(painter)
        self.decorate(painter)
        widgets = self.widgets()
        focused = None if self._input_locked else self._focused_among(widgets)
        for widget in widgets:
            widget.paint(painter, widget.rect, focused is not None and widget.key == focused.key)
        painter.prompt(self.hints(), self.panel.centerx, self.panel.bottom - 24, 15, MUTED, "centre")

    # For subclasses to extend

    def point(self) -> None:
        """Handle pointer motion: drag a slider, or focus the hovered widget."""
        focused, hovered = self.focused(), self.hovered()
        if self._sliding and focused and focused.slide:
            focused.slide(self.pointer[0])
        elif hovered:
            self.focus = hovered.key

    def press(self, button: Button) -> None:
        """Handle a button press."""
        if button in (SCROLL_UP, SCROLL_DOWN):
            self.scroll(1 if button == SCROLL_DOWN else -1)
        elif direction := self._direction(button):
            self._held, self._pushed, self._repeat_ms = button, direction, REPEAT_DELAY_MS
            self.navigate(*direction)
        elif self.closable and (button in BACK or button in PAUSE or self.stands_for(button, self.opener)):
            self.close()
        elif widget := self.hovered() if button == CLICK else self.focused() if button in ACCEPT else None:
            if button == CLICK and widget.slide:
                self._sliding = True
                widget.slide(self.pointer[0])
            elif widget.press:
                self.context.sounds.play("click")
                widget.press()

    def navigate(self, x: int, y: int) -> None:
        """Adjust the focused widget, or focus the nearest one in a direction."""
        here = self.focused()
        if here is None:
            return
        self.context.sounds.play("wheel_tick", 0.6)
        if x and here.adjust:
            here.adjust(x)
            return
        costs = {}
        for widget in self.widgets():
            dx, dy = widget.rect.centerx - here.rect.centerx, widget.rect.centery - here.rect.centery
            ahead, aside = dx * x + dy * y, abs(dx * y + dy * x)
            if ahead > (here.rect.w if x else here.rect.h) / 2:
                costs[widget.key] = ahead + OFF_AXIS_COST * aside
        self.focus = min(costs, key=costs.__getitem__, default=here.key)

    def _direction(self, button: Button) -> tuple[int, int] | None:
        moves = (step for action, step in MOVES.items() if self.stands_for(button, action))
        return DIRECTIONS.get(button) or next(moves, None)
