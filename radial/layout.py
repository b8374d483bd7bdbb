"""What a designer authors: pages and their slots. Server and client each build their own."""

from dataclasses import dataclass
from enum import StrEnum

from radial.binding import EMPTY, Binding
from radial.slices import Authored


class StalePolicy(StrEnum):
    """What a page does with a binding that no longer exists (P5)."""

    KEEP_DISABLED = "keep_disabled"
    CLEAR = "clear"
    HIDE = "hide"


@dataclass(frozen=True)
class Slot:
    """`filter` lists the provider tags that may be bound here; an empty one passes everything (B4)."""

    locked: bool = False
    filter: tuple[str, ...] = ()
    default: Binding = EMPTY
    authored: Authored | None = None

    def __post_init__(self) -> None:
        if isinstance(self.filter, str):
            raise TypeError(f"a filter is a tuple of provider tags, not the string {self.filter!r}")

    @property
    def writable(self) -> bool:
        """Whether a player may change the slot. An authored slot counts as locked."""
        return not self.locked and self.authored is None

    def passes(self, provider: str) -> bool:
        """Whether the filter lets a provider in: `A.B` passes `A.B` and `A.B.C`, but not `A.BC` (B4)."""
        return not self.filter or any(
            provider == tag or provider.startswith(tag + ".") for tag in self.filter
        )


@dataclass(frozen=True)
class Page:
    """One ring of slots, stored under the tag `layout`. `title` is only for drawing."""

    layout: str
    slots: tuple[Slot, ...]
    stale: StalePolicy = StalePolicy.KEEP_DISABLED
    title: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "stale", StalePolicy(self.stale))  # "clear" means StalePolicy.CLEAR.
