"""The wheel that a pygame host holds: events and time go in, and a picture comes out."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace

import pygame
from pygame.typing import RectLike

from radial.binding import Binding
from radial.controller import (
    Anchor,
    Controller,
    Cue,
    Frame,
    Mode,
    Placement,
    PointerMove,
    Settings,
    WheelGroup,
    describe,
)
from radial.controller.placement import BIN_X, BIN_Y, RADIUS, place
from radial.controller.presenter import edit_hints, title_of
from radial.editing import Offer
from radial.geometry import polar, slice_centre
from radial.menu import Menu
from radial.providers import Choice
from radial.pygame_ui.controls import Controls
from radial.pygame_ui.drawing import IconSource, SpriteRenderer
from radial.pygame_ui.events import EventTranslator
from radial.pygame_ui.keyboard import TextInputSwitch
from radial.pygame_ui.mouse import CursorSwitch, Mouse, Point, Viewport
from radial.pygame_ui.painter import Options, Painter, common_sprites, page_sprites, picker_sprites
from radial.pygame_ui.recorded import moved_to
from radial.pygame_ui.ring import RING_MIDDLE
from radial.pygame_ui.theme import Theme
from radial.slices import Slice
from radial.validation import check_non_negative

DEFAULT_SIZE = (1280, 720)
CLOSING_CUES = (Cue.CLOSE, Cue.CONFIRM, Cue.REFUSE)


class Wheel:
    """A menu, drawn with pygame and driven by its events. The host may call the menu too.

    Each frame: `handle` every event, then `update`, then `draw`. An exception from a slice's action or from
    `on_cue` reaches the caller of `handle` or `update`. Raises `ValueError` for an unknown `mode` or `anchor`.
    """

    def __init__(
        self,
        menu: Menu,
        icons: IconSource,
        *,
        theme: Theme = Theme(),  # noqa: B008 (frozen)
        controls: Controls = Controls(),  # noqa: B008 (frozen)
        mode: Mode = Mode.HOLD,
        anchor: Anchor = Anchor.CENTRE,
        group: WheelGroup | None = None,
        on_cue: Callable[[Cue], object] | None = None,
        warp: Callable[[Point], object] = pygame.mouse.set_pos,
    ) -> None:
        self.menu = menu
        self.theme = theme
        self.scale = 1.0
        """Pixels to the design unit, where the window has room."""
        self.reduced_motion = False
        self.pending: Collection[int] = ()
        """The current page's slots that are waiting for the server."""
        self.margin_bottom = 0.0
        """Design units that edit mode keeps free for the host."""
        self.mode = Mode(mode)
        """How the open button works."""
        self.anchor = Anchor(anchor)
        """Where in the window it opens."""
        self.show_pointer = True
        """Whether the wheel draws a pointer of its own. Turn it off if the game draws one at `pointer`."""
        window = pygame.display.get_surface()
        self._viewport = Viewport(window.get_size() if window else DEFAULT_SIZE)
        self.on_cue = on_cue
        self._playing_back = False
        self._recorded: Frame | None = None
        self._painter = Painter(icons)
        self._text_input = TextInputSwitch()
        self._cursor = CursorSwitch()
        self._mouse = Mouse(warp)
        self._controller = Controller(menu, group=group, on_cue=self._cue, on_recentre=self._recentre)
        self._events = EventTranslator(self._controller, controls, self._mouse, self._viewport)
        self._settings_from: object = None
        self._spare_ms = 0.0  # The fraction of a millisecond that the controller has not had yet.
        self._prepared_for: SpriteRenderer | None = None
        self._to_prepare: Iterator[object] = iter(())

    @property
    def controls(self) -> Controls:
        """Which buttons do what."""
        return self._events.controls

    @controls.setter
    def controls(self, controls: Controls) -> None:
        self._events.controls = controls

    @property
    def window_rect(self) -> pygame.Rect | None:
        """Where the window shows the surface that the wheel is drawn on, for a game that scales that itself.

        The mouse is mapped through it. Leave it None to draw on the window, with `pygame.SCALED` or without.
        """
        return self._viewport.rect

    @window_rect.setter
    def window_rect(self, rect: RectLike | None) -> None:
        self._viewport.rect = None if rect is None else pygame.Rect(rect)

    @property
    def controller(self) -> Controller:
        """The engine-free controller behind it, with this wheel's settings."""
        self._apply_settings()
        return self._controller

    @property
    def chosen(self) -> Slice | None:
        """What was highlighted at the last confirm, so that a host can say why it was refused."""
        return self._controller.chosen

    # Geometry, in the pixels of the surface that it is drawn on

    @property
    def centre(self) -> Point:
        """The middle of the ring."""
        return self._placement().centre

    @property
    def pointer(self) -> Point:
        """Where the wheel's pointer is: while it is closed or editing, where the mouse was last seen."""
        recorded = self._recorded
        x, y = (recorded.pointer or recorded.placement.centre) if recorded else self.controller.pointer
        return round(x), round(y)

    @property
    def bin_position(self) -> Point:
        """The middle of edit mode's bin."""
        return self._placement().at(BIN_X, BIN_Y)

    def on_bin(self, point: Point) -> bool:
        """Return whether a point is over edit mode's bin."""
        return self._placement().on_bin(point)

    def slot_position(self, slot: int) -> Point:
        """Return the middle of a slot's slice on the current page. Raises `ValueError` if it has none."""
        menu = self.menu
        slots = [each.slot for each in menu.slices] if menu.is_open else range(len(menu.page.slots))
        if slot not in slots:
            raise ValueError(f"the page {self.menu.page.layout} shows no slot {slot}")
        return self._placement().at(*polar(slice_centre(slots.index(slot), len(slots)), RING_MIDDLE))

    def offer_position(self, binding: Binding) -> Point | None:
        """Return the middle of a binding's row in the picker, or None if that is not in view."""
        self.controller.sync()
        editing = self._controller.edit_mode
        for line, row in enumerate(editing.picker.visible if editing else ()):
            if isinstance(row, Offer) and row.binding == binding:
                return self._placement().line_centre(line)
        return None

    # Calls

    def handle(self, event: pygame.Event) -> bool:
        """Take in an event. Returns True if the wheel used it, and the host should not act on it.

        Raises what a slice's action, a store listener or `on_cue` raises.
        """
        if self._playing_back:
            return False
        self._apply_settings()
        if event.type == pygame.MOUSEMOTION:  # It takes or gives back the devices only through a cue.
            return self._events.handle(event)
        self._controller.sync()  # A button is read in the light of the menu's state.
        if event.type == pygame.KEYMAPCHANGED:
            self._painter.forget_labels()
        used = self._events.handle(event)
        self._borrow_devices()
        return used

    def update(self, ms: float) -> None:
        """Let real time pass, after the frame's events. A release of the open button confirms here.

        Raises `ValueError` if `ms` is negative or not finite.
        """
        check_non_negative("a frame's time", ms)
        whole_ms, self._spare_ms = divmod(self._spare_ms + ms, 1)
        if self._playing_back:
            self._painter.update(int(whole_ms))
            return
        self._apply_settings()
        self._events.tick(int(whole_ms))
        self._painter.update(int(whole_ms))
        self._borrow_devices()

    def resize(self, size: Point) -> None:
        """Tell it the size of the surface that it will be drawn on. Drawing does so too."""
        self._viewport.size = (size[0], size[1])

    def draw(self, surface: pygame.Surface) -> None:
        """Draw over a frame. Call it while closed too, to fade the chosen slice and prepare the ring."""
        self._viewport.size = surface.get_size()
        if self._recorded:
            options = self._options()._replace(with_pointer=self.show_pointer)
            self._painter.draw(surface, self._recorded, options)
            return
        controller = self.controller
        if self.menu.is_open:
            frame = describe(controller, self.pending)
            self._painter.draw(surface, frame, self._options())
            return
        controller.sync()
        self._painter.draw_closed(surface)
        renderer = self._painter.renderer(self.theme, controller.placement.unit)
        if renderer is not self._prepared_for:
            self._prepared_for = renderer
            self._to_prepare = common_sprites(
                renderer, describe(controller), self._options(), len(self.menu.page.slots)
            )
        next(self._to_prepare, None)

    def prepare(self, page_index: int, slices: Sequence[Slice]) -> Iterator[object]:
        """Return an iterator that paints a page ahead of time, a sprite for each step. It queries no provider.

        `slices` come from a `PageView` of the host's. Raises `IndexError` if the store has no such page.
        """
        menu, frame = self.menu, describe(self.controller)
        page = menu.store.pages[page_index]
        if not page.sub_wheel:
            frame = replace(frame, trail=(title_of(menu, page),), page=menu.top_pages.index(page_index))
        return page_sprites(
            self._painter.renderer(self.theme, frame.placement.unit), frame, self._options(), page, slices
        )

    def prepare_picker(self, rows: Iterable[str | Choice]) -> Iterator[object]:
        """Return an iterator that paints edit mode ahead of time, a sprite for each step. It queries no provider.

        `rows` are each provider's title, followed by what it gathers. Only those that fit in view are read.
        """
        controller = self.controller
        placement = place(controller.settings, True, None)
        frame = replace(describe(controller), placement=placement, hints=edit_hints(controller))
        return picker_sprites(
            self._painter.renderer(self.theme, placement.unit), frame, self._options(), rows
        )

    def play_back(self, frame: Frame | None, cues: Sequence[Cue] = ()) -> None:
        """Show a recorded frame in place of the menu, for a replay or a spectator. None is a closed wheel.

        The frame is fitted to this wheel's surface, and the `cues` animate it and go to `on_cue`. From the first
        call on, the wheel ignores events and never calls its menu.
        """
        before, self._playing_back = self._recorded, True
        settings = self.controller.settings
        self._recorded = frame and moved_to(frame, place(settings, frame.picker is not None, None))
        chosen = next((each.slot for each in before.slices if each.highlighted), None) if before else None
        for cue in cues:
            self._animate(cue, chosen)
            if self.on_cue:
                self.on_cue(cue)

    def cancel(self) -> None:
        """Close, execute nothing, and give back the cursor and text input. It does nothing to a closed wheel."""
        self.menu.cancel()
        self.controller.sync()

    def _apply_settings(self) -> None:
        size, diameter = self._viewport.size, self.theme.diameter
        settings = self.mode, self.anchor, size, self.scale, diameter, self.margin_bottom
        if settings != self._settings_from:
            unit, margin = self.scale * diameter / (2 * RADIUS), self.margin_bottom * self.scale
            self._controller.settings = Settings(self.mode, self.anchor, *size, unit, margin)
            self._settings_from = settings

    def _options(self) -> Options:
        menu = self.menu
        has_cursor = menu.editing and pygame.display.get_init() and pygame.mouse.get_visible()
        return Options(
            self.theme,
            self.controls,
            self._viewport.size[0],
            self.reduced_motion,
            menu.editor.can_undo,
            self.show_pointer and not has_cursor,
        )

    def _recentre(self, centre: Point) -> None:
        self._borrow_devices()  # First: Wayland warps only a hidden pointer.
        self._mouse.recentre(self._viewport.to_window(centre))

    def _borrow_devices(self) -> None:
        """Take or give back the cursor and text input, to suit the menu's state."""
        self._cursor.hide(self.menu.is_open and not self.menu.editing)
        self._text_input.set(self._controller.typing if self.menu.is_open else None)

    def _cue(self, cue: Cue) -> None:
        if cue is not Cue.TICK:
            closed = cue in CLOSING_CUES and not self._controller.edit_mode
            if closed and (home := self._mouse.give_back()) and not self.menu.is_open:
                self._controller.handle(self._viewport.to_surface(PointerMove(*home)))
            self._borrow_devices()
            self._animate(cue, self._controller.chosen.slot if self._controller.chosen else None)
        if self.on_cue:
            self.on_cue(cue)

    def _animate(self, cue: Cue, chosen_slot: int | None) -> None:
        if cue is Cue.OPEN:
            self._painter.open()
        elif cue is Cue.PAGE:
            self._painter.turn()
        elif cue is Cue.CONFIRM and chosen_slot is not None and not self.reduced_motion:
            self._painter.linger(chosen_slot)

    def _placement(self) -> Placement:
        return self.controller.placement
