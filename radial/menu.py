"""The menu: opening, aiming, turning pages and confirming (W1-W9), and the switch into edit mode (D1)."""

import math
from numbers import Integral

from radial.binding import Binding
from radial.editing import Editor
from radial.geometry import slice_at, within_hysteresis
from radial.layout import Page
from radial.outcomes import Refusal, Result
from radial.providers import Providers
from radial.slices import Kind, Slice
from radial.store import Store
from radial.validation import check_non_negative, check_type, is_index
from radial.view import MAX_BUILDS, PageView, requery


class Menu:
    """A wheel over a store's pages, without a picture. The host gives it input and real time, and draws
    `slices`.

    Hold-to-open (W8) is `open` on the press and `confirm` on the release. Raises `ValueError` for a store with
    no pages, or a dead zone or hysteresis that is negative or not finite. A call that builds a page also raises
    what a store listener raises during the `clear` policy's writes.
    """

    def __init__(
        self, store: Store, providers: Providers, *, dead_zone: float = 0.3, hysteresis_deg: float = 5
    ) -> None:
        self.top_pages = tuple(index for index, page in enumerate(store.pages) if not page.sub_wheel)
        """The indices of the pages that are turned through: all but the sub-wheels (S1)."""
        if not self.top_pages:
            raise ValueError("a menu needs at least one page that is not a sub-wheel")
        check_type("a menu's providers", providers, Providers)
        check_non_negative("the dead zone", dead_zone)
        check_non_negative("the hysteresis", hysteresis_deg)
        self.store = store
        self.providers = providers
        self.dead_zone = dead_zone
        self.hysteresis_deg = hysteresis_deg
        self.editor = Editor(self)
        self._view = PageView(providers)
        self._open = False
        self._editing = False
        self._busy = False  # Inside a build or a poll.
        self._build_due = False
        self._path: tuple[int, ...] = (self.top_pages[0],)  # Indices into the store's pages.
        self._return_to: int | None = None  # The page to go back to on closing (C8).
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
        """The index of the page that is showing, or that the next `open` will show. A sub-wheel does not change
        it.
        """
        return self._path[0]

    @property
    def page(self) -> Page:
        """The page or sub-wheel that is showing, or that the next `open` will show."""
        return self.store.pages[self._path[-1]]

    @property
    def path(self) -> tuple[Page, ...]:
        """The page at `page_index`, then each sub-wheel that was entered from it (S3)."""
        return tuple(map(self.store.pages.__getitem__, self._path))

    @property
    def slices(self) -> list[Slice]:
        """The slices to draw, clockwise from twelve o'clock. There are none while it is closed."""
        return self._view.slices if self._open else []

    @property
    def highlight(self) -> Slice | None:
        """The highlighted slice, or None."""
        return None if self._highlight is None else self._view.slices[self._highlight]

    @property
    def last_aim(self) -> tuple[float, float] | None:
        """The last aim since the wheel opened, or None."""
        return self._aim

    @property
    def age_ms(self) -> int:
        """Time since the slices were polled, for `Slice.cooldown_left_ms`."""
        return self._view.age_ms

    # Calls

    def open(self, page_index: int | None = None) -> Refusal | None:
        """Show the page last shown, or the one given, with no aim and no highlight (W7, S3).

        A given page is only visited: closing goes back to the page from before. On an open menu it does
        nothing. Returns None, or refuses with `bad_index`.
        """
        if page_index is not None and not is_index(page_index, len(self.store.pages)):
            return Refusal.BAD_INDEX
        if not self._open:
            self._open = True
            self._return_to = None if page_index is None else self.page_index
            self._show(self._path if page_index is None else self._path_to(page_index))
        return None

    def tick(self, ms: int) -> None:
        """Let real time pass; slow motion must not scale it. Raises `ValueError` if `ms` is negative or not
        finite.
        """
        check_non_negative("a tick's time", ms)
        if not self._open or self._busy:
            return
        self._busy = True
        try:
            self._view.tick(ms)
        finally:
            self._busy = False
        if self._view.age_ms == 0:  # It polled.
            self._catch_up()
        self._spend_grace(ms)

    def aim(self, x: float, y: float, grace_ms: int = 0) -> Refusal | None:
        """Point, in wheel radii with y down. Give a stick some `grace_ms` to spring back in (W5, W6).

        Returns None, or refuses with `closed`. Raises `ValueError` for a NaN, or a negative or infinite grace
        time.
        """
        if not self._open:
            return Refusal.CLOSED
        if math.isnan(x) or math.isnan(y):
            raise ValueError(f"an aim must be two numbers, not ({x}, {y})")
        check_non_negative("the grace time", grace_ms)
        self._aim = (x, y)
        if math.hypot(x, y) < self.dead_zone:
            if self._grace_left_ms is None or grace_ms < self._grace_left_ms:
                self._grace_left_ms = grace_ms
            self._spend_grace(0)
            return None
        self._grace_left_ms = None
        if self._highlight is None or not within_hysteresis(
            self._highlight, len(self.slices), x, y, self.hysteresis_deg
        ):
            self._highlight_afresh()
        return None

    def clear_aim(self) -> None:
        """Forget the aim, and clear the highlight at once."""
        self._aim = self._highlight = self._grace_left_ms = None

    def turn_page(self, by: int = 1) -> Refusal | None:
        """Show the next (+1) or the previous (-1) page, wrapping (W9).

        Returns None, or refuses with `closed`. Raises `TypeError` if `by` is not an integer.
        """
        if not self._open:
            return Refusal.CLOSED
        check_type("the number of pages to turn", by, Integral)
        if len(self.top_pages) > 1:
            self._show((self.top_pages[(self.top_pages.index(self.page_index) + by) % len(self.top_pages)],))
        return None

    def show_page(self, index: int) -> Refusal | None:
        """Show the page or sub-wheel with this index in the store's pages, unless it is showing (S3).

        Returns None, or refuses with `closed` or `bad_index`.
        """
        if not self._open:
            return Refusal.CLOSED
        if not is_index(index, len(self.store.pages)):
            return Refusal.BAD_INDEX
        if index != self._path[-1]:
            self._show(self._path_to(index))
        return None

    def enter(self) -> Result | Refusal:
        """Open the highlighted slice's sub-wheel (S2).

        Returns `ok`; `nothing` if no slice that opens one is highlighted; or `unavailable` if the slice is not
        ready, or names an unknown layout. Refuses with `closed`.
        """
        if not self._open:
            return Refusal.CLOSED
        chosen = self.highlight
        if chosen is None or not chosen.display.opens:
            return Result.NOTHING
        index = self.store.index_of(chosen.display.opens)
        if index is None or not (chosen.ready or self._editing):
            return Result.UNAVAILABLE
        self.clear_aim()
        self._show(self._path[: self._path.index(index) + 1] if index in self._path else (*self._path, index))
        return Result.OK

    def back(self) -> Result | Refusal:
        """Leave a sub-wheel for the page that it was entered from (S3).

        Returns `ok`, or `nothing` outside a sub-wheel. Refuses with `closed`.
        """
        if not self._open:
            return Refusal.CLOSED
        if len(self._path) == 1:
            return Result.NOTHING
        self._show(self._path[:-1])
        return Result.OK

    def confirm(self) -> Result | Refusal:
        """Close, and execute the highlighted slice if one last query finds it ready and still bound (W9).

        Returns `executed`, `unavailable` or `nothing`, or refuses with `closed` or `editing`. Raises what the
        action raises; the menu is closed by then.
        """
        if not self._open:
            return Refusal.CLOSED
        if self._editing:
            return Refusal.EDITING
        chosen, page = self.highlight, self.page
        self.cancel()  # First, so that the action finds the menu closed and may open it again.
        if chosen is None or chosen.kind is Kind.EMPTY:
            return Result.NOTHING
        chosen = requery(chosen)
        if chosen.action is None or not chosen.ready or self._rebound(page, chosen):
            return Result.UNAVAILABLE
        if chosen.display.opens:  # S2
            return Result.NOTHING
        chosen.action.execute(chosen)
        return Result.EXECUTED

    def cancel(self) -> Refusal | None:
        """Close, and execute nothing. Returns None, or refuses with `closed`."""
        if not self._open:
            return Refusal.CLOSED
        self._open = self._editing = False
        self._path = (self.page_index if self._return_to is None else self._return_to,)
        self.clear_aim()
        self.editor._leave()  # D6, D8
        return None

    def edit(self, on: bool) -> Refusal | None:
        """Enter or leave edit mode, which pins the wheel open and enables `editor` (D1).

        Returns None, or refuses with `closed`.
        """
        if not self._open:
            return Refusal.CLOSED
        if on != self._editing:
            self._editing = on
            self.editor._leave()  # D6, D8
            self._build()
        return None

    def detach(self) -> None:
        """Close, and stop listening to the store. Call it once, on a menu that its store will outlive."""
        self.cancel()
        self._unsubscribe()

    def _on_store_changed(self) -> None:
        if self._open and not self._busy:  # While busy, `_catch_up` looks at the store afterwards.
            self._build()

    def _path_to(self, index: int) -> tuple[int, ...]:
        if index in self._path:
            return self._path[: self._path.index(index) + 1]
        return (self.page_index, index) if self.store.pages[index].sub_wheel else (index,)

    def _show(self, path: tuple[int, ...]) -> None:
        if len(path) > 1 or len(self._path) > 1:  # S3
            self.clear_aim()
        self._path = path
        self.editor.put_back()  # D5
        self._build()

    def _build(self) -> None:
        self._build_due = True
        self._catch_up()

    def _catch_up(self) -> None:
        """Build until the slices match the store, which providers and listeners may change meanwhile (W1)."""
        if self._busy:
            return
        self._busy = True
        try:
            for _ in range(MAX_BUILDS):
                if not (self._open and (self._build_due or self._view.outdated(self.page, self._bindings()))):
                    break
                self._build_once()
        finally:
            self._busy = False
            if self._view.outdated(self.page, self._bindings()):
                self._view.disable_outdated(self.page, self._bindings())
                self._highlight_afresh()
            carry = self.editor.carry
            if carry and carry.source is not None and self._bindings()[carry.source] != carry.binding:
                self.editor.put_back()  # D6

    def _build_once(self) -> None:
        """Resolve, poll, then clear (W1). The clears are the menu's: resolving never writes (P7)."""
        page, self._build_due = self.page, False
        self._view.resolve(page, self._bindings(), show_hidden=self._editing)
        self._highlight_afresh()  # W7
        if self._open:  # A provider may have closed it.
            self._view.poll()
        for index, binding in self._view.to_clear:
            self.store.clear(page.layout, index, only_if=binding)  # P8

    def _rebound(self, page: Page, slice_: Slice) -> bool:
        """Whether the store no longer holds the binding that a slice was made from (W9)."""
        if slice_.binding.empty:  # Authored.
            return False
        return self.store.bindings(page.layout)[slice_.slot : slice_.slot + 1] != (slice_.binding,)

    def _bindings(self) -> tuple[Binding, ...]:
        return self.store.bindings(self.page.layout)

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
