"""One visit to edit mode: drags, clicks and buttons become calls on `menu.editor`.

The editor owns the carry, and a host may take one or put it back at any time; nothing here assumes otherwise.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

from radial.editing import Carry, Offer
from radial.menu import Menu
from radial.outcomes import Refusal, Result
from radial.pygame_ui.aiming import aim_at_slice
from radial.pygame_ui.controls import ARROWS, DPAD, Button
from radial.pygame_ui.cues import Cue
from radial.pygame_ui.picker import Picker
from radial.pygame_ui.placement import ROWS, Placement, Point
from radial.slices import Kind

DRAG_PX = 15
ROWS_PER_NOTCH = 2
NOTICE_MS = 2200
REPEAT_DELAY_MS = 350
REPEAT_MS = 60


@dataclass(frozen=True)
class Grip:
    """A mouse press that is not yet a drag or a click: on an offer, or on the slice with this index."""

    start: Point
    what: Offer | int


class Rebinding:
    """`browsing` is whether the picker's cursor is active; `refusal` is the last one, while it is news."""

    def __init__(self, menu: Menu, cue: Callable[[Cue], None]) -> None:
        offers = menu.editor.picker()
        self.picker = Picker([] if isinstance(offers, Refusal) else offers, menu.providers)
        self.browsing = False
        self.refusal: Refusal | None = None
        self._menu = menu
        self._cue = cue
        self._grip: Grip | None = None
        self._scrolling = False
        self._kept: Carry | None = None  # Picked up by a click or a button, so it outlasts a mouse release.
        self._notice_ms = 0
        self._repeating: Button | None = None
        self._repeat_ms = 0

    @property
    def dragging(self) -> bool:
        """Whether releasing the mouse button would drop a carry."""
        carry = self._menu.editor.carry
        return carry is not None and carry is not self._kept

    def update(self, ms: int) -> None:
        """Age the refusal, and move on through the list while a direction is held."""
        self._notice_ms -= ms
        if self._notice_ms <= 0:
            self.refusal = None
        self._repeat_ms -= ms
        if self._repeating and self.browsing and self._repeat_ms <= 0:
            self.navigate(self._repeating, REPEAT_MS)

    def page_turned(self) -> None:
        """D5, for a press that has not become a carry yet."""
        self._grip = None

    # The mouse

    def mouse_down(self, point: Point, placement: Placement) -> None:
        """Grip what is there, or drop what a click picked up."""
        carry, highlight = self._menu.editor.carry, self._menu.highlight
        if carry is not None:
            if not self.dragging:
                self._drop_at(point, placement)
        elif placement.on_scrollbar(point) and self.picker.last_top:
            self._scrolling = True
            self.mouse_moved(point, placement)
        elif offer := self.picker.offer(self._row_at(point, placement)):
            self._grip = Grip(point, offer)
        elif highlight and placement.on_ring(point):
            self._grip = Grip(point, self._menu.slices.index(highlight))

    def mouse_moved(self, point: Point, placement: Placement) -> None:
        """Hover, drag the scrollbar, or turn a grip into a drag. The caller aims afterwards."""
        if self._scrolling:
            self.picker.scroll_to(
                round(placement.lines_down(point) / ROWS * len(self.picker.rows) - ROWS / 2)
            )
        elif self._grip and math.dist(point, self._grip.start) >= DRAG_PX:
            self._take_grip(self._grip)
        row = self._row_at(point, placement)
        self.browsing = self._menu.editor.carry is None and self.picker.offer(row) is not None
        if self.browsing:
            self.picker.cursor = row

    def mouse_up(self, point: Point, placement: Placement) -> None:
        """End a click by picking up, or a drag (ours or the host's) by dropping."""
        self._scrolling = False
        if self._grip:
            self._take_grip(self._grip)
            self._kept = self._menu.editor.carry
        elif self.dragging:
            self._drop_at(point, placement)

    def scroll(self, notches: int, point: Point, placement: Placement) -> None:
        """Scroll the picker under the pointer."""
        self.picker.scroll_to(self.picker.top - notches * ROWS_PER_NOTCH)
        self.mouse_moved(point, placement)

    # Keys and pad buttons

    def browse(self, on: bool) -> None:
        """Move to the picker, with empty hands, or back to the ring."""
        if on:
            self.put_back()
        self.browsing = on and bool(self.picker.rows)

    def navigate(self, button: Button, repeat_ms: int = REPEAT_DELAY_MS) -> None:
        """Up and down move by offer, left and right by group. The first press only enters the picker."""
        across, down = ARROWS.get(button) or DPAD[button]
        self._repeating, self._repeat_ms = (button if down else None), repeat_ms
        if not self.browsing:
            self.browse(True)
        elif down:
            self.picker.step(down)
        else:
            self.picker.step_group(across)

    def release(self, button: Button) -> None:
        """Stop moving through the list."""
        if button == self._repeating:
            self._repeating = None

    def accept(self) -> None:
        """Drop, or pick up. An empty slot leads to the picker."""
        editor, highlight = self._menu.editor, self._menu.highlight
        if editor.carry and highlight is None:
            self._refuse(Refusal.NO_HIGHLIGHT)
        elif editor.carry:
            self._dropped(editor.drop())
        elif self.browsing:
            self._take(self.picker.offer(self.picker.cursor))
        elif highlight is None or (
            highlight.kind is Kind.EMPTY and self._menu.page.slots[highlight.slot].writable
        ):
            self.browse(True)
        else:
            self._take(None)
        self._kept = editor.carry

    def discard(self) -> None:
        """Bin the carry, or with empty hands the highlighted slot's binding."""
        editor = self._menu.editor
        refusal = None if editor.carry else editor.take()
        self._dropped(refusal or editor.discard())

    def put_back(self) -> bool:
        """Let go of whatever is in hand. False if nothing was."""
        self._grip = None
        if self._menu.editor.put_back() is None:
            return False
        self._cue(Cue.DROP)
        return True

    def _row_at(self, point: Point, placement: Placement) -> int:
        line = placement.lines_down(point)
        return self.picker.top + int(line) if placement.on_picker(point) and 0 <= line < ROWS else -1

    def _take_grip(self, grip: Grip) -> None:
        self._grip = None
        if isinstance(grip.what, Offer):
            self._take(grip.what)
        else:
            aim_at_slice(self._menu, grip.what)  # The pointer may have crossed into a neighbour since.
            self._take(None)

    def _take(self, offer: Offer | None) -> None:
        if refusal := self._menu.editor.take(offer):
            self._refuse(refusal)
        else:
            self.browsing, self.refusal = False, None
            self._cue(Cue.TAKE)

    def _drop_at(self, point: Point, placement: Placement) -> None:
        if placement.on_bin(point):
            self._dropped(self._menu.editor.discard())
        elif placement.on_ring(point):
            self._dropped(self._menu.editor.drop())
        else:
            self.put_back()

    def _dropped(self, outcome: Result | Refusal) -> None:
        if isinstance(outcome, Refusal):
            self._refuse(outcome)
        else:
            self.refusal = None
            self._cue(Cue.DROP)

    def _refuse(self, refusal: Refusal) -> None:
        self.refusal, self._notice_ms = refusal, NOTICE_MS
        self._cue(Cue.REFUSE)
