"""What is on screen. Slices are built from bindings on every open, and are never saved (P3)."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum

from radial.binding import EMPTY, Binding


@dataclass(frozen=True)
class Display:
    """How something looks: the part that is worked out once for each build.

    `icon` is a key that only the drawing code understands. `action` replaces the menu's own (P4).
    """

    name: str = ""
    icon: str = ""
    detail: str = ""
    action: Action | None = None


@dataclass(frozen=True)
class Live:
    """What a query answers, ten times a second.

    `cooldown_rate` is how many cooldown milliseconds pass in a real one: 0 in a paused world.
    `reason` says why it is unavailable, and `lit` marks something that is switched on or in hand.
    """

    available: bool = True
    count: int | None = None
    cooldown_ms: int = 0
    cooldown_total_ms: int = 0
    cooldown_rate: float = 1.0
    reason: str = ""
    lit: bool = False


class Action(ABC):
    """What a slice does. It holds no state: whatever it needs is in the slice (P4)."""

    def query(self, slice_: Slice) -> Live:
        """Count, cooldown and availability. It runs at 10 Hz, so keep it cheap."""
        return Live()

    @abstractmethod
    def execute(self, slice_: Slice) -> None:
        """Do it."""


class Authored(Action):
    """A designer's own slice, with no binding behind it."""

    @abstractmethod
    def display(self) -> Display:
        """How it looks."""


class Kind(StrEnum):
    """How resolving went."""

    EMPTY = "empty"
    LIVE = "live"
    """Resolved or authored: the only kind that is polled or executed."""
    STALE = "stale"
    FAILED = "failed"
    """The provider raised or cannot tell yet. It is grey, but never stale (P8)."""


@dataclass(frozen=True)
class Slice:
    """One slot as it is shown. `binding` is the payload by which the menu's action finds its provider."""

    slot: int
    kind: Kind
    display: Display
    live: Live
    binding: Binding = EMPTY
    action: Action | None = None

    @property
    def ready(self) -> bool:
        """Whether confirming would execute it (W3)."""
        return self.kind is Kind.LIVE and self.live.available and self.live.cooldown_ms <= 0

    def cooldown_left_ms(self, age_ms: int) -> float:
        """The cooldown `age_ms` after it was queried, so that a sweep moves smoothly between polls."""
        return max(0.0, self.live.cooldown_ms - age_ms * self.live.cooldown_rate)

    def cooldown_fraction(self, age_ms: int) -> float:
        """The same as a part of the whole cooldown, from 1 down to 0."""
        return self.cooldown_left_ms(age_ms) / max(self.live.cooldown_total_ms, self.live.cooldown_ms, 1)


def present(
    slot: int, display: Display, live: Live, binding: Binding = EMPTY, action: Action | None = None
) -> Slice:
    """Map a display and a live state onto a slice: the same for bound and authored, in any view (P9).

    An action that the display brings is kept in place of `action` (P4).
    """
    return Slice(
        slot, Kind.LIVE, display, live, binding, action if display.action is None else display.action
    )
