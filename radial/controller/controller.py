"""The controller: drives a menu from plain input.

It has no clock and reads no device, so the same inputs always give the same result.
"""

from collections.abc import Callable
from typing import assert_never

from radial.controller import buttons, motion
from radial.controller.cues import Cue
from radial.controller.edit_mode import EditMode
from radial.controller.frame import SliceFrame
from radial.controller.inputs import (
    Device,
    FocusLost,
    Input,
    PadRemoved,
    PointerMove,
    Press,
    Release,
    Scroll,
    StickMove,
    TextInput,
    Tick,
)
from radial.controller.placement import Placement, Vector
from radial.controller.settings import Settings
from radial.controller.state import WheelGroup, WheelState
from radial.menu import Menu
from radial.slices import Slice


class Controller:
    """Turns a host's input into calls on a menu. `describe(controller)` then says what to draw.

    Each frame, `handle` every input and then a `Tick`. The host may call the menu too (C2). `on_cue` hears of
    moments that may want a sound. `on_recentre` gets the ring's centre whenever the pointer's aim starts again from
    there; the host may warp its pointer to it, but nothing depends on that (C13).
    """

    def __init__(
        self,
        menu: Menu,
        settings: Settings = Settings(),  # noqa: B008 (frozen)
        *,
        group: WheelGroup | None = None,
        on_cue: Callable[[Cue], object] = lambda cue: None,
        on_recentre: Callable[[tuple[int, int]], object] = lambda centre: None,
    ) -> None:
        self.menu = menu
        self._wheel = WheelState(menu, settings, group or WheelGroup(), on_cue, on_recentre)
        self.described: dict[tuple[int, int, bool, bool, bool], tuple[Slice, SliceFrame]] = {}
        """`describe`'s own cache."""

    @property
    def settings(self) -> Settings:
        """The mode, the anchor and the viewport. The host may replace them at any time."""
        return self._wheel.settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self._wheel.settings = settings

    @property
    def device(self) -> Device:
        """The kind of device in hand, for hints (C10)."""
        return self._wheel.devices.in_hand

    @property
    def edit_mode(self) -> EditMode | None:
        """The state of edit mode, or None outside it."""
        return self._wheel.edit_mode

    @property
    def chosen(self) -> Slice | None:
        """What was highlighted at the last confirm."""
        return self._wheel.chosen

    @property
    def placement(self) -> Placement:
        """Where the wheel is; while it is closed, where it would open."""
        return self._wheel.placement

    @property
    def pointer(self) -> Vector:
        """Where the wheel's pointer is, in viewport pixels: its aim, or in edit mode the host's own (C33)."""
        return self._wheel.pointer

    @property
    def holder(self) -> Press | None:
        """The press whose release will confirm, or None if the wheel is toggled open or closed."""
        return self._wheel.holder

    @property
    def typing(self) -> bool:
        """Whether the picker's filter takes text. The host's text input is needed only then."""
        return self._wheel.typing

    def handle(self, event: Input) -> bool:
        """Take in an input. Returns True if the wheel used it, and the host should not act on it (C1).

        Raises what a slice's action, a store listener or one of the callbacks raises.
        """
        wheel, used = self._wheel, False
        wheel.sync()
        match event:
            case Tick():
                motion.tick(wheel, event.ms)
            case PointerMove():
                used = motion.move_pointer(wheel, event)
            case Press():
                used = buttons.press(wheel, event)
            case Release():
                buttons.release(wheel, event)
            case StickMove():
                used = motion.move_stick(wheel, event)
            case Scroll():
                used = motion.scroll(wheel, event)
            case TextInput():
                used = wheel.typing
                if wheel.edit_mode and used:
                    wheel.edit_mode.type_text(event.text)
            case FocusLost():
                wheel.devices.sticks.clear()
                self.menu.cancel()
            case PadRemoved():
                wheel.devices.sticks.pop(event.pad, None)
                if event.pad == wheel.devices.pad:
                    self.menu.cancel()
            case _:
                assert_never(event)
        wheel.sync()
        return used

    def sync(self) -> None:
        """Catch up with the menu, whoever changed it, and give the cues (C2, C11). `handle` does this itself."""
        self._wheel.sync()
