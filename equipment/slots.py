"""Positions and the layout: which slots a pawn has. Nothing here knows what is equipped."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

ANY_INDEX = -1
"""Asks `Equipment.equip` to choose the index (E1, E2)."""


class Spawn(StrEnum):
    """Which of a slot's items have actors in the world (E9)."""

    ACTIVE = "active"
    ALL = "all"


@dataclass(frozen=True, order=True)
class Position:
    """One place for one item."""

    tag: str
    index: int


@dataclass(frozen=True)
class Slot:
    """`count` positions under one tag. `disabled` is only how the slot starts (E25)."""

    tag: str
    count: int = 1
    spawn: Spawn = Spawn.ACTIVE
    disabled: bool = False

    def __post_init__(self) -> None:
        if self.count < 1:
            raise ValueError(f"slot {self.tag} has count {self.count}; it must be 1 or more")
        object.__setattr__(self, "spawn", Spawn(self.spawn))  # "all" means Spawn.ALL.


class Layout:
    """The slots of a pawn. It is never sent: each machine builds its own (E27)."""

    def __init__(self, slots: Iterable[Slot]) -> None:
        self.slots = tuple(slots)
        self._by_tag: dict[str, Slot] = {}
        for slot in self.slots:
            if slot.tag in self._by_tag:
                raise ValueError(f"the layout lists slot {slot.tag} twice")
            self._by_tag[slot.tag] = slot

    def lists(self, tag: str) -> bool:
        """Whether the tag is among `slots`, whatever `find` says."""
        return tag in self._by_tag

    def find(self, tag: str) -> Slot | None:
        """The slot with exactly this tag. Every look-up comes here, so a subclass can override it (E24)."""
        return self._by_tag.get(tag)
