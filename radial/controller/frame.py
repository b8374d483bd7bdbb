"""The draw data: everything that a painter needs for one frame, as plain values (C33-C40).

`dataclasses.asdict` turns a `Frame` into something that JSON can hold. It has no colours, fonts or animation, and
nothing belongs in the middle of the ring: a painter puts the caption outside it.
"""

import math
from dataclasses import dataclass
from enum import StrEnum

from radial.controller.inputs import Device
from radial.controller.placement import Placement, Vector
from radial.layout import Slot
from radial.slices import Kind, Slice

BRIEF_MS = 1000
TENTHS_BELOW_MS = 2900
MAX_SECONDS = 999


@dataclass(frozen=True)
class Label:
    """Text to show. `word` names a field of `Words`, whose `{}` is `text`. With no `word`, it is `text` itself."""

    word: str = ""
    text: str = ""


class Tone(StrEnum):
    """A slice's background. The four `CHOSEN` tones are for the highlighted slice."""

    PLAIN = "plain"
    DIM = "dim"
    LEGAL = "legal"
    CHOSEN = "chosen"
    CHOSEN_GREY = "chosen_grey"
    CHOSEN_LEGAL = "chosen_legal"
    CHOSEN_ILLEGAL = "chosen_illegal"


@dataclass(frozen=True)
class Look:
    """A slice's icon and marks, on the wheel or on a tile (P9).

    `rule` is "locked", "filtered" or "". `status` is "pending", "stale", "grey", "lit", "sub_wheel", "legal",
    "illegal" or "".
    """

    name: str
    icon: str
    empty: bool
    grey: bool
    lit: bool
    count: int | None
    rule: str
    status: str


@dataclass(frozen=True)
class Cooldown:
    """A cooldown that is running: the part of it that is left, from 1 down to 0, and the seconds to show, or ""."""

    fraction: float
    seconds: str


@dataclass(frozen=True)
class SliceFrame:
    """One slice. It is centred on `angle`, in degrees clockwise from the top, and is `span` degrees wide."""

    slot: int
    angle: float
    span: float
    highlighted: bool
    tone: Tone
    look: Look
    cooldown: Cooldown | None


@dataclass(frozen=True)
class Caption:
    """The name of what is in focus, and a detail. `warning` marks a detail that says why it cannot be done."""

    name: Label
    detail: Label
    warning: bool = False


@dataclass(frozen=True)
class Hint:
    """A control, and the field of `Words` that says what it does.

    `control` is an `InputAction`, with its `index`, which the host shows as its button for that action on the
    frame's device. Or it is a field of `Words`: "click", "drag", "let_go", "scroll", "arrows", "stick" or "dpad".
    """

    control: str
    does: str
    index: int = 0


@dataclass(frozen=True)
class PickerRow:
    """A row of the picker: an offer, or a provider's heading."""

    name: str
    icon: str
    heading: bool
    selected: bool


@dataclass(frozen=True)
class PickerFrame:
    """The picker's rows in view. They start at row `top` of `total`, for a scrollbar."""

    rows: tuple[PickerRow, ...]
    top: int
    total: int
    filter: str
    typing: bool


@dataclass(frozen=True)
class CarryFrame:
    """What is in hand, and where to draw it in viewport pixels. Only one `from_slot` can go in the bin."""

    name: str
    icon: str
    position: Vector
    from_slot: bool
    over_bin: bool


@dataclass(slots=True)  # Not frozen: each is made afresh, and freezing would be a tenth of that time.
class Frame:
    """One frame of a wheel. A closed one has no slices."""

    open: bool
    placement: Placement
    device: Device
    trail: tuple[Label, ...]
    """The titles of the page and of each sub-wheel that was entered. The last one is showing."""
    page: int
    """Which of the `pages` dots is lit."""
    pages: int
    slices: tuple[SliceFrame, ...]
    needle: float | None
    """The angle of the aim, if there is one to show."""
    pointer: Vector | None
    """Where the wheel's pointer is in viewport pixels, while the mouse is in hand."""
    caption: Caption
    hints: tuple[Hint, ...]
    notice: str
    """The field of `Words` that explains a recent refusal, to show in place of the hints, or ""."""
    picker: PickerFrame | None
    """Set in edit mode, which also shows the bin."""
    carry: CarryFrame | None


def look_of(slice_: Slice, rule: str = "", status: str = "") -> Look:
    """Return how a slice looks. A given `status` goes before the slice's own."""
    live, display, empty = slice_.live, slice_.display, slice_.kind is Kind.EMPTY
    grey = not (empty or live.available)
    if not status:
        status = "stale" if slice_.kind is Kind.STALE else "grey" if grey else "lit" if live.lit else ""
    status = status or ("sub_wheel" if display.opens else "")
    return Look(display.name, display.icon, empty, grey, live.lit, live.count, rule, status)


def rule_of(slot: Slot) -> str:
    """Return the mark for what a slot allows."""
    return "locked" if not slot.writable else "filtered" if slot.filter else ""


def cooldown_of(slice_: Slice, age_ms: int) -> Cooldown | None:
    """Return a slice's cooldown `age_ms` after its last query, or None if none is left."""
    left_ms = slice_.cooldown_left_ms(age_ms)
    if left_ms <= 0:
        return None
    brief = 0 < slice_.live.cooldown_total_ms < BRIEF_MS  # Its number would only flicker.
    unnumbered = brief or left_ms == math.inf
    return Cooldown(slice_.cooldown_fraction(age_ms), "" if unnumbered else seconds(left_ms))


def seconds(ms: float) -> str:
    """Return a time in seconds, rounded up: in tenths near the end."""
    if ms <= TENTHS_BELOW_MS:
        tenths = math.ceil(ms / 100)
        return f"{tenths // 10}.{tenths % 10}"
    return str(math.ceil(ms / 1000)) if ms <= MAX_SECONDS * 1000 else f"{MAX_SECONDS}+"
