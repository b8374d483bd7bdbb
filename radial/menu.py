"""The wheel itself: open, build, aim, poll, turn, confirm (W1-W9), and the switch into edit mode (D1)."""

import math

from radial.editing import Editor
from radial.geometry import holds, slice_at
from radial.layout import Page
from radial.outcomes import Refusal, Result
from radial.providers import Providers
from radial.slices import Kind, Slice
from radial.store import Store
from radial.view import PageView, requery


class Menu:
    """A wheel over a store's pages. The host gives it input and real time, and draws `slices`.

    Hold-to-open (W8) is `open` on the press and `confirm` on the release.
    """

    def __init__(
        self, store: Store, providers: Providers, *, dead_zone: float = 0.3, hysteresis_deg: float = 5
    ) -> None:
        if not store.pages:
            raise ValueError("a menu needs at least one page")
        self.store = store
        self.providers = providers
        self.dead_zone = dead_zone
        self.hysteresis_deg = hysteresis_deg
        self.editor = Editor(self)
        self._view = PageView(providers)
        self._open = False
        self._editing = False
        self._building = False
        self._page_index = 0
        self._aim: tuple[float, float] | None = None
        self._highlight: int | None = None  # An index into `slices`, which `hide` makes differ from slots.
        self._grace_left_ms: int | None = None
        self._unsubscribe = store.subscribe(self._on_store_changed)

    # Reads

    @property
    def is_open(self) -> bool:
        """Whether the wheel is showing."""
        return self._open

    @property
    def editing(self) -> bool:
        """Whether it is in edit mode."""
        return self._editing

    @property
    def page_index(self) -> int:
        """The page that is showing, or that the next `open` will show."""
        return self._page_index

    @property
    def page(self) -> Page:
        """That page's definition."""
        return self.store.pages[self._page_index]

    @property
    def slices(self) -> list[Slice]:
        """What to draw, clockwise from twelve o'clock; nothing while closed."""
        return self._view.slices if self._open else []

    @property
    def highlight(self) -> Slice | None:
        """The highlighted slice."""
        return None if self._highlight is None else self._view.slices[self._highlight]

    @property
    def last_aim(self) -> tuple[float, float] | None:
        """The last aim since the wheel opened."""
        return self._aim

    @property
    def age_ms(self) -> int:
        """Time since the slices were polled, for `Slice.cooldown_left_ms`."""
        return self._view.age_ms

    # Calls

    def open(self) -> None:
        """Show the page last shown, with no aim and no highlight (W7)."""
        if not self._open:
            self._open = True
            self._build()

    def tick(self, ms: int) -> None:
        """Let real time pass. Slow motion must not scale it."""
        if self._open:
            self._view.tick(ms)
            self._spend_grace(ms)

    def aim(self, x: float, y: float, grace_ms: int = 0) -> Refusal | None:
        """Point, in wheel radii with y down. Give a stick some `grace_ms` to spring back in (W5, W6)."""
        if not self._open:
            return Refusal.CLOSED
        if math.isnan(x) or math.isnan(y):
            raise ValueError(f"an aim must be two numbers, not ({x}, {y})")
        self._aim = (x, y)
        if math.hypot(x, y) < self.dead_zone:
            if self._grace_left_ms is None or grace_ms < self._grace_left_ms:
                self._grace_left_ms = grace_ms
            self._spend_grace(0)
            return None
        self._grace_left_ms = None
        if self._highlight is None or not holds(self._highlight, len(self.slices), x, y, self.hysteresis_deg):
            self._highlight_afresh()
        return None

    def turn_page(self, by: int = 1) -> Refusal | None:
        """Show the next (+1) or the previous (-1) page, wrapping (W9)."""
        if not self._open:
            return Refusal.CLOSED
        if len(self.store.pages) > 1:
            self._page_index = (self._page_index + by) % len(self.store.pages)
            self.editor.put_back()  # D5
            self._build()
        return None

    def confirm(self) -> Result | Refusal:
        """Close, and execute the highlighted slice if one last query finds it ready (W9)."""
        if not self._open:
            return Refusal.CLOSED
        if self._editing:
            return Refusal.EDITING
        chosen = self.highlight
        self.cancel()  # First, so that the action finds the menu closed and may open it again.
        if chosen is None or chosen.kind is Kind.EMPTY:
            return Result.NOTHING
        chosen = requery(chosen)
        if chosen.action is None or not chosen.ready:
            return Result.UNAVAILABLE
        chosen.action.execute(chosen)
        return Result.EXECUTED

    def cancel(self) -> Refusal | None:
        """Close, and execute nothing."""
        if not self._open:
            return Refusal.CLOSED
        self._open = self._editing = False
        self._aim = self._highlight = self._grace_left_ms = None
        self.editor.put_back()  # D6
        return None

    def edit(self, on: bool) -> Refusal | None:
        """Enter or leave edit mode, which pins the wheel open and enables `editor` (D1)."""
        if not self._open:
            return Refusal.CLOSED
        if on != self._editing:
            self._editing = on
            self.editor.put_back()  # D6
            self._build()
        return None

    def detach(self) -> None:
        """Close, and stop listening to the store. Call it once, on a menu that its store will outlive."""
        self.cancel()
        self._unsubscribe()

    def _on_store_changed(self) -> None:
        if self._open and not self._building:
            self._build()

    def _build(self) -> None:
        """W1: resolve, poll, then clear. The clears are the menu's: resolving never writes (P7)."""
        layout = self.page.layout
        self._building = True
        try:
            self._view.resolve(self.page, self.store.bindings(layout), show_hidden=self._editing)
            self._view.poll()
            self._highlight_afresh()  # W7
            for index, binding in self._view.to_clear:
                self.store.clear(layout, index, only_if=binding)  # P8
        finally:
            self._building = False
        carry = self.editor.carry
        if carry and carry.source is not None and self.store.bindings(layout)[carry.source] != carry.binding:
            self.editor.put_back()  # D6

    def _highlight_afresh(self) -> None:
        if self._aim is None or not self.slices or math.hypot(*self._aim) < self.dead_zone:
            self._highlight = None
        else:
            self._highlight = slice_at(*self._aim, len(self.slices))

    def _spend_grace(self, ms: int) -> None:
        if self._grace_left_ms is not None:
            self._grace_left_ms -= ms
            if self._grace_left_ms <= 0:
                self._highlight = None
