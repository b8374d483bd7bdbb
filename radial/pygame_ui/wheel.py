"""The wheel that a host holds: events and time go in, and a picture comes out.

It works from events alone, and `update` is its only clock. It never consumes a release.
"""

from collections.abc import Callable, Collection

import pygame

from radial.binding import Binding
from radial.editing import Offer
from radial.geometry import slice_centre
from radial.menu import Menu
from radial.outcomes import Result
from radial.pygame_ui.aiming import STICK_AXES, Arrows, Pointer, Stick, aim_at_slice
from radial.pygame_ui.art import Icons
from radial.pygame_ui.controls import ARROWS, CLICK, DIGITS, DPAD, Button, Buttons, Controls, Mode
from radial.pygame_ui.cues import Cue
from radial.pygame_ui.painter import Painter
from radial.pygame_ui.placement import BIN_X, BIN_Y, RADIUS, RING_MIDDLE, Placement, Point, place, polar
from radial.pygame_ui.rebinding import Rebinding
from radial.pygame_ui.scene import Scene
from radial.pygame_ui.theme import Theme

TAP_MS = 250
GRACE_MS = 150
GRACE_TOGGLED_MS = 600  # Long enough for the thumb to go from the stick to the accept button.
DEFAULT_SIZE = (1280, 720)
INTERRUPTIONS = (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED, pygame.CONTROLLERDEVICEREMOVED)


class Wheel:
    """Each frame: `handle` every event, then `update`, then `draw`. The host may also call the menu itself."""

    def __init__(
        self,
        menu: Menu,
        icons: Icons,
        *,
        theme: Theme = Theme(),  # noqa: B008 (frozen)
        controls: Controls = Controls(),  # noqa: B008 (frozen)
        mode: Mode = Mode.HOLD,
        on_cue: Callable[[Cue], object] | None = None,
        warp: Callable[[Point], object] = pygame.mouse.set_pos,
    ) -> None:
        self.menu = menu
        self.theme = theme
        self.controls = controls
        self.mode = mode
        self.scale = 1.0
        self.reduced_motion = False
        self.pending: Collection[int] = ()
        self.margin_bottom = 0.0
        self._on_cue = on_cue
        self._painter = Painter(icons)
        window = pygame.display.get_surface()
        self._size = window.get_size() if window else DEFAULT_SIZE
        self._buttons = Buttons()
        self._pointer = Pointer(warp)
        self._stick = Stick()
        self._arrows = Arrows(menu)
        self._rebinding: Rebinding | None = None
        self._device = "mouse"
        self._holder: Button | None = None  # The open button whose release will confirm.
        self._released = False
        self._open_ms = 0
        self._seen_open = False
        self._seen_page = menu.page_index
        self._seen_focus: tuple[str, int] | None = None

    # Geometry, in window pixels

    @property
    def centre(self) -> Point:
        """The middle of the ring."""
        return self._placement().centre

    @property
    def pointer(self) -> Point:
        """Where the mouse was last seen; the centre until it has been."""
        return self._pointer.position or self.centre

    @property
    def bin_position(self) -> Point:
        """The middle of edit mode's bin."""
        return self._placement().at(BIN_X, BIN_Y)

    def slot_position(self, slot: int) -> Point:
        """The middle of a slot's slice on the current page. Raises `ValueError` if it has none."""
        slots = (
            [each.slot for each in self.menu.slices]
            if self.menu.is_open
            else range(len(self.menu.page.slots))
        )
        if slot not in slots:
            raise ValueError(f"the page {self.menu.page.layout} shows no slot {slot}")
        return self._placement().at(*polar(slice_centre(slots.index(slot), len(slots)), RING_MIDDLE))

    def offer_position(self, binding: Binding) -> Point | None:
        """The middle of a binding's row in the picker, or None if that is not in view."""
        self._follow_menu()
        for line, row in enumerate(self._rebinding.picker.visible if self._rebinding else ()):
            if isinstance(row, Offer) and row.binding == binding:
                return self._placement().line_centre(line)
        return None

    # Calls

    def handle(self, event: pygame.Event) -> bool:
        """Take in an event. True if it was the wheel's, and the host should not act on it."""
        self._follow_menu()
        consumed = self._route(event)
        self._follow_menu()
        return consumed

    def update(self, ms: int) -> None:
        """Let real time pass, after the frame's events. A release of the open button confirms here."""
        self._follow_menu()
        self._settle()
        self._open_ms += ms
        self._pointer.end_frame()
        self._stick.update(ms)
        self._arrows.update(ms)
        self.menu.tick(ms)
        if self._rebinding:
            self._rebinding.update(ms)
        self._follow_menu()
        self._painter.update(ms)

    def resize(self, size: Point) -> None:
        """Tell it the window's size. Drawing does so too."""
        self._size = size

    def draw(self, surface: pygame.Surface) -> None:
        """Draw over a frame. Call it while closed too: the chosen slice lingers for a moment."""
        self._size = surface.get_size()
        self._follow_menu()
        if not self.menu.is_open:
            self._painter.draw_afterglow(surface)
            return
        scene = Scene(
            self.menu,
            self.theme,
            self.controls,
            self._placement(),
            self._rebinding,
            self._device,
            self._holder,
            self.pointer,
            self.pending,
        )
        self._painter.draw(surface, scene, self.reduced_motion)

    def cancel(self) -> None:
        """Close, and execute nothing."""
        self.menu.cancel()
        self._follow_menu()

    # Events

    def _route(self, event: pygame.Event) -> bool:
        if event.type in INTERRUPTIONS:
            if event.type != pygame.CONTROLLERDEVICEREMOVED:
                self._pointer.forget_home()  # The mouse is another window's now.
            self._buttons, self._stick = Buttons(), Stick()
            self.cancel()
            return False
        if event.type == pygame.MOUSEMOTION:
            self._move_pointer(event)
            return self.menu.is_open
        if event.type == pygame.MOUSEWHEEL:
            return self._scroll(event.y)
        if event.type == pygame.CONTROLLERAXISMOTION and event.axis in STICK_AXES:
            return self._stick.move(event, self.menu.is_open)
        edge = self._buttons.read(event)
        if edge is None:
            return False
        button, down = edge
        if button.device == "mouse" and hasattr(event, "pos"):
            self._move_pointer(event)
        if not down:
            self._buttons.down.discard(button)
            self._release(button)
            return False
        if self._buttons.repeats(button):
            return True
        self._settle()
        consumed = self._press(button) if self.menu.is_open else self._open(button)
        if consumed:
            self._buttons.down.add(button)
        return consumed

    def _open(self, button: Button) -> bool:
        if button not in self.controls.open:
            return False
        self._device = "pad" if button.on_pad else "mouse"
        self._holder = None if self.mode == Mode.TOGGLE else button
        self.menu.open()
        return True

    def _press(self, button: Button) -> bool:
        controls, rebinding = self.controls, self._rebinding
        if button in controls.open:
            if rebinding:
                self._holder = None if self.mode == Mode.TOGGLE else button
            elif self._holder is None:
                self._confirm()
        elif button in controls.cancel:
            if not (rebinding and rebinding.put_back()):
                self.cancel()
        elif button in controls.edit:
            self._toggle_editing()
        elif button in controls.next_page or button in controls.previous_page:
            self.menu.turn_page(1 if button in controls.next_page else -1)
        elif button in controls.accept:
            self._accept()
        elif rebinding and button in controls.discard:
            rebinding.discard()
        elif rebinding and button in controls.browse:
            self._device = "key"
            rebinding.browse(not rebinding.browsing)
        elif not self._press_fixed(button):
            return False
        if button.on_pad or self._device == "pad":
            self._device = "pad" if button.on_pad else button.device
        return True

    def _press_fixed(self, button: Button) -> bool:
        """The buttons that `Controls` does not name."""
        rebinding = self._rebinding
        if button.device == "mouse":
            if button == CLICK and rebinding:
                self._device = "mouse"
                self._pointer.aim(self.menu, self._placement())
                rebinding.mouse_down(self.pointer, self._placement())
            elif button == CLICK:
                self._confirm()
        elif rebinding and (button in DPAD or (button in ARROWS and rebinding.browsing)):
            self._device = button.device
            rebinding.navigate(button)
        elif button in ARROWS:
            self._device = "key"
            self._arrows.press(button)
        elif button in DIGITS:
            if DIGITS[button] < len(self.menu.slices):
                self._device = "key"
                aim_at_slice(self.menu, DIGITS[button])
                if rebinding:
                    rebinding.browse(False)
                self._accept()
        else:
            return False
        return True

    def _release(self, button: Button) -> None:
        self._arrows.release(button)
        if self._rebinding:
            self._rebinding.release(button)
            if button == CLICK:
                self._rebinding.mouse_up(self.pointer, self._placement())
        if button == self._holder:
            self._holder = None
            self._aim_stick(GRACE_MS)
            tapped = self.mode == Mode.HYBRID and self._open_ms < TAP_MS and self.menu.highlight is None
            # SDL releases every button just *before* it reports a lost focus or an unplugged pad, so the
            # confirm waits for the rest of the frame's events.
            self._released = not (tapped or self.menu.editing)

    def _move_pointer(self, event: pygame.Event) -> None:
        if self._pointer.move(event) and self.menu.is_open and not self._released:
            self._device = "mouse"
            if self._rebinding:
                self._rebinding.mouse_moved(self.pointer, self._placement())
            self._pointer.aim(self.menu, self._placement())

    def _scroll(self, notches: int) -> bool:
        self._settle()
        if self._rebinding and self._placement().on_picker(self.pointer):
            self._rebinding.scroll(notches, self.pointer, self._placement())
        elif notches:
            self.menu.turn_page(-1 if notches > 0 else 1)
        return self.menu.is_open

    # Actions

    def _settle(self) -> None:
        """Act on what was waiting for further events."""
        if self._released:
            self._confirm()
        else:
            self._aim_stick(GRACE_MS if self._holder else GRACE_TOGGLED_MS)

    def _aim_stick(self, grace_ms: int) -> None:
        aim = self._stick.take_aim()
        if aim and self._stick.tilt >= self.menu.dead_zone:
            self._device = "pad"
            self.menu.aim(*aim)
            if self._rebinding:
                self._rebinding.browse(False)
        elif aim and self._device == "pad" and not self.menu.editing:  # Editing frees the thumb for buttons.
            self.menu.aim(*aim, grace_ms)

    def _accept(self) -> None:
        if self._rebinding:
            self._rebinding.accept()
        else:
            self._confirm()

    def _confirm(self) -> None:
        chosen = self.menu.highlight
        self._closed()  # First, so that an action which opens the menu again is seen to.
        result = self.menu.confirm()
        if chosen and result is Result.EXECUTED and not self.reduced_motion:
            self._painter.linger(chosen.slot)
        self._cue(
            Cue.CONFIRM
            if result is Result.EXECUTED
            else Cue.REFUSE
            if result is Result.UNAVAILABLE
            else Cue.CLOSE
        )

    def _toggle_editing(self) -> None:
        if self.menu.editing and self._buttons.down.isdisjoint(self.controls.open):
            self.cancel()
            return
        self.menu.edit(not self.menu.editing)
        if self._device == "mouse":
            self._pointer.aim(self.menu, self._placement())

    def _follow_menu(self) -> None:
        """Catch up with the menu, whoever changed it, and give the cues."""
        menu = self.menu
        if menu.is_open and not self._seen_open:
            self._opened()
        elif self._seen_open and not menu.is_open:
            self._closed()
            self._cue(Cue.CLOSE)
        if menu.editing != (self._rebinding is not None):
            self._rebinding = Rebinding(menu, self._cue) if menu.editing else None
            self._released = False
        if menu.page_index != self._seen_page:
            self._seen_page = menu.page_index
            self._painter.turn()
            if self._rebinding:
                self._rebinding.page_turned()
            self._cue(Cue.PAGE)
        focus = ("slot", menu.highlight.slot) if menu.highlight else None
        if self._rebinding and self._rebinding.browsing:
            focus = ("row", self._rebinding.picker.cursor)
        if focus != self._seen_focus:
            self._seen_focus = focus
            if focus:
                self._cue(Cue.TICK)

    def _opened(self) -> None:
        self._seen_open, self._seen_page, self._open_ms = True, self.menu.page_index, 0
        if self._device != "pad":  # A warp would make the host think that the mouse was picked up.
            self._pointer.borrow(self.centre)
        self._painter.open()
        self._cue(Cue.OPEN)

    def _closed(self) -> None:
        self._seen_open = self._released = False
        self._holder = self._rebinding = self._seen_focus = None
        self._arrows = Arrows(self.menu)
        self._stick.let_go()
        self._pointer.give_back()

    def _cue(self, cue: Cue) -> None:
        if self._on_cue:
            self._on_cue(cue)

    def _placement(self) -> Placement:
        unit = self.scale * self.theme.diameter / (2 * RADIUS)
        return place(self._size, unit, self.menu.editing, self.margin_bottom * self.scale)
