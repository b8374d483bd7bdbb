"""What a controller knows about its wheel, kept in step with the menu, and the cues that follow (C2, C9, C11)."""

from __future__ import annotations

from collections.abc import Callable
from weakref import WeakSet

from radial.controller.cues import Cue
from radial.controller.devices import Devices
from radial.controller.edit_mode import EditMode
from radial.controller.inputs import Device, Press
from radial.controller.placement import Placement, Vector, place
from radial.controller.scrolling import ScrollGesture
from radial.controller.settings import Mode, Settings
from radial.controller.sub_wheels import EntryGestures
from radial.menu import Menu
from radial.outcomes import Refusal, Result
from radial.slices import Slice

CONFIRM_CUES: dict[Result | Refusal, Cue] = {Result.EXECUTED: Cue.CONFIRM, Result.UNAVAILABLE: Cue.REFUSE}


class WheelGroup:
    """Wheels of which only one is open at a time (C9). Pass the same group to each of them."""

    def __init__(self) -> None:
        self.members: WeakSet[WheelState] = WeakSet()


class WheelState:
    """The inside of a `Controller`, which the functions in `buttons` and `motion` work on."""

    def __init__(
        self,
        menu: Menu,
        settings: Settings,
        group: WheelGroup,
        on_cue: Callable[[Cue], object],
        on_recentre: Callable[[tuple[int, int]], object],
    ) -> None:
        self.menu = menu
        self.settings = settings
        self.devices = Devices(menu)
        self.entry = EntryGestures()
        self.scroll = ScrollGesture()
        self.edit_mode: EditMode | None = None
        self.chosen: Slice | None = None
        self.held: Press | None = None
        """The open or page button that is down."""
        self.released = False
        """Whether a confirm is waiting for the rest of the frame's input (C5)."""
        self.just_entered = False
        """Whether nothing has been highlighted since a sub-wheel opened (S8)."""
        self.open_ms = 0
        self._group = group
        self._on_cue = on_cue
        self._on_recentre = on_recentre
        self._opened_at: Vector | None = None
        self._placed_from: object = None
        self._placement = place(settings, False, None)
        self._seen_open = False
        self._seen_path: tuple[str, ...] = ()
        self._seen_slot: int | None = None
        self._seen_focus: tuple[str, int] | None = None
        group.members.add(self)

    @property
    def placement(self) -> Placement:
        """Where the wheel is; while it is closed, where it would open."""
        pointer = self._opened_at if self._seen_open else self.devices.position
        placed_from = self.settings, self.menu.editing, pointer
        if placed_from != self._placed_from:
            self._placed_from, self._placement = placed_from, place(*placed_from)
        return self._placement

    @property
    def pointer(self) -> Vector:
        """The wheel's pointer in viewport pixels: its aim, or in edit mode the host's own."""
        if self.menu.is_open and not self.menu.editing:
            return self.placement.at(*self.devices.pointer.offset)
        return self.devices.position or self.placement.centre

    @property
    def holder(self) -> Press | None:
        """The press whose release will confirm."""
        return None if self.settings.mode is Mode.TOGGLE else self.held

    @property
    def typing(self) -> bool:
        """Whether the picker's filter takes text."""
        return self.edit_mode is not None and self.edit_mode.typing

    def others(self) -> list[WheelState]:
        """Return the other wheels of the group."""
        return [member for member in self._group.members if member is not self]

    def choose(self) -> None:
        """Open the highlighted slice's sub-wheel, or else confirm (C6)."""
        if not self.enter():
            self.confirm()

    def enter(self) -> bool:
        """Open the highlighted slice's sub-wheel. Returns False if there is none to open."""
        if self.menu.enter() is not Result.OK:
            return False
        if self._path() == self._seen_path:  # It opens itself.
            self._restart_aim()
        self.sync()
        self.just_entered = True
        return True

    def confirm(self) -> None:
        """Confirm the menu, and give the cue for its result."""
        self.chosen = self.menu.highlight
        self._closed()  # First, so that an action which opens the menu again is seen to.
        self._on_cue(CONFIRM_CUES.get(self.menu.confirm(), Cue.CLOSE))

    def sync(self) -> None:
        """Catch up with the menu, whoever changed it."""
        menu = self.menu
        if menu.is_open and not self._seen_open:
            self._opened()
        elif self._seen_open and not menu.is_open:
            self._closed()
            self._on_cue(Cue.CLOSE)
        if menu.is_open and self._seen_open:
            self._sync_edit_mode()
            self._sync_path()
            self.sync_highlight()

    def sync_highlight(self) -> None:
        """Catch up with the highlight and the picker's cursor."""
        slot = self.menu.highlight.slot if self.menu.highlight else None
        if slot != self._seen_slot:
            self._seen_slot = slot
            self.entry.reset()
        self.just_entered &= slot is None
        focus = None if slot is None else ("slot", slot)
        if self.edit_mode and self.edit_mode.browsing:
            focus = ("row", self.edit_mode.picker.cursor)
        if focus != self._seen_focus:
            self._seen_focus = focus
            if focus:
                self._on_cue(Cue.TICK)

    def _sync_edit_mode(self) -> None:
        menu = self.menu
        if menu.editing != (self.edit_mode is not None):
            self.edit_mode = EditMode(menu, self._on_cue) if menu.editing else None
            self.released = False
            if not menu.editing:
                menu.clear_aim()
                self._restart_aim()
        if self.edit_mode:
            self.edit_mode.sync()

    def _sync_path(self) -> None:
        before, path = self._seen_path, self._path()
        if path == before:
            return
        self._seen_path = path
        self.entry.reset()
        if len(before) > 1 or len(path) > 1:
            self.just_entered = len(path) > len(before)
            self._restart_aim()
        if self.edit_mode:
            self.edit_mode.page_turned()
        self._on_cue(Cue.PAGE)

    def _path(self) -> tuple[str, ...]:
        return tuple([page.layout for page in self.menu.path])

    def _restart_aim(self, opening: bool = False) -> None:
        self.devices.restart(opening)
        self.entry.reset()
        if self.devices.in_hand is not Device.PAD and not self.menu.editing:
            self._on_recentre(self.placement.centre)

    def _opened(self) -> None:
        self._seen_open, self._seen_path, self.open_ms = True, self._path(), 0
        for other in self.others():
            other.menu.cancel()
            other.sync()
        self._opened_at = None if self.devices.in_hand is Device.PAD else self.devices.position
        self._restart_aim(opening=True)
        self._on_cue(Cue.OPEN)

    def _closed(self) -> None:
        self.devices.let_go()
        self._seen_open = self.released = self.just_entered = False
        self.held = self.edit_mode = self._seen_slot = self._seen_focus = None
