"""Translates pygame's events into a controller's inputs."""

from collections import defaultdict
from collections.abc import Iterator

import pygame

from radial.controller import (
    Controller,
    Device,
    FocusLost,
    InputAction,
    PadRemoved,
    Press,
    Release,
    StickMove,
    TextInput,
    Tick,
)
from radial.controller.aiming import STICK_REST
from radial.controller.placement import RADIUS
from radial.pygame_ui.buttons import AXIS_MAX, Button, ButtonTracker
from radial.pygame_ui.controls import BACKSPACE, CLICK, STICKS, Controls
from radial.pygame_ui.mouse import Mouse, Viewport
from radial.pygame_ui.panels import tool_at
from radial.pygame_ui.scrolling import ScrollReader

SPACE = Button("key", pygame.K_SPACE)


class EventTranslator:
    """Feeds a controller from pygame's events alone: it never polls a device."""

    def __init__(self, controller: Controller, controls: Controls, mouse: Mouse, viewport: Viewport) -> None:
        self.controls = controls
        self._controller = controller
        self._mouse = mouse
        self._viewport = viewport
        self._buttons: defaultdict[int | None, ButtonTracker] = defaultdict(ButtonTracker)  # By pad.
        self._host_triggers: set[tuple[int | None, Button]] = set()  # Whose latest pull was not the wheel's.
        self._axes: dict[tuple[int, int], float] = {}  # By pad and axis.
        self._scrolls = ScrollReader()
        self._key_was_used = False  # Then the text that follows it is not the host's either.

    def handle(self, event: pygame.Event) -> bool:
        """Pass an event on. Returns True if the wheel used it."""
        if event.type == pygame.MOUSEMOTION:
            return self._move_mouse(event)
        controller, pad = self._controller, getattr(event, "instance_id", 0)
        match event.type:
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWMINIMIZED:
                self._mouse.forget_home()  # The mouse is another window's now.
                self._buttons.clear()
                self._axes.clear()
                return controller.handle(FocusLost())
            case pygame.CONTROLLERDEVICEREMOVED:
                self._buttons.pop(pad, None)
                return controller.handle(PadRemoved(pad))
            case pygame.WINDOWLEAVE:
                self._mouse.left_window()
                return False
            case pygame.WINDOWMOVED | pygame.WINDOWSIZECHANGED:
                self._mouse.window_moved()
                return False
            case pygame.MOUSEWHEEL:
                return controller.handle(self._scrolls.read(event))
            case pygame.TEXTINPUT:
                return controller.handle(TextInput(event.text)) or self._key_was_used
            case pygame.CONTROLLERAXISMOTION if event.axis in STICKS[self.controls.stick]:
                value = self._axes[pad, event.axis] = event.value / AXIS_MAX
                x, y = (self._axes.get((pad, axis), 0) for axis in STICKS[self.controls.stick])
                # An axis that comes to rest is a release, which the host must see.
                return controller.handle(StickMove(x, y, pad)) and abs(value) >= STICK_REST
        return self._handle_button(event, getattr(event, "instance_id", None))

    def tick(self, ms: int) -> None:
        """End the frame's events, and let time pass."""
        self._mouse.end_frame()
        self._key_was_used = False
        self._controller.handle(Tick(ms))
        self._scrolls.tick(ms)

    def _move_mouse(self, event: pygame.Event) -> bool:
        position = round(event.pos[0]), round(event.pos[1])
        reach = RADIUS * self._controller.placement.unit * self._viewport.zoom[0]
        move = self._mouse.move(position, getattr(event, "rel", (0, 0)), reach)
        return self._controller.handle(self._viewport.to_surface(move))

    def _handle_button(self, event: pygame.Event, pad: int | None) -> bool:
        buttons = self._buttons[pad]
        edge = buttons.read_all(event)
        if edge is None:
            return False
        counts_as, down = edge
        button = counts_as[0]
        if button.device == "mouse" and hasattr(event, "pos"):
            self._move_mouse(event)
        device = (
            Device.PAD if button.on_pad else Device.MOUSE if button.device == "mouse" else Device.KEYBOARD
        )
        if not down:
            buttons.down.discard(button)
            for action, index in self.controls.actions(*counts_as):
                self._controller.handle(Release(action, device, pad or 0, index))
            return False
        if buttons.repeats(button) and not (self._controller.typing and button == BACKSPACE):
            return (pad, button) not in self._host_triggers
        used = any(
            self._controller.handle(Press(action, device, pad or 0, index))
            for action, index in self._meanings(counts_as)
        )
        used |= device is Device.MOUSE and self._controller.menu.is_open
        self._key_was_used = used and button.on_keyboard
        if used:
            buttons.down.add(button)
            self._host_triggers.discard((pad, button))
        elif button.device == "trigger":  # Or its next tremble, with the wheel open, would be a new pull.
            buttons.down.add(button)
            self._host_triggers.add((pad, button))
        return used

    def _meanings(self, buttons: tuple[Button, ...]) -> Iterator[tuple[InputAction, int]]:
        controller = self._controller
        clicks_freely = CLICK in buttons and controller.menu.editing and not controller.menu.editor.carry
        if clicks_freely and (tool := tool_at(controller.placement, controller.pointer)):
            yield tool, 0
        if not (controller.typing and SPACE in buttons):
            yield from self.controls.actions(*buttons)
        yield InputAction.OTHER, 0
