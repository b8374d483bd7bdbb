"""Three things kept apart: a definition is shared, an item is one copy, an entry is a copy being worn."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from equipment.slots import Position

if TYPE_CHECKING:
    from equipment.manager import Equipment


@dataclass(frozen=True)
class Actor:
    """Something that an item puts in the world, and where it sits in use and stowed."""

    kind: str
    active_socket: str
    inactive_socket: str


@dataclass(frozen=True)
class Definition:
    """What all copies of an item share. Grants and modifiers are names that only the host understands."""

    name: str
    slot: str
    grants: tuple[str, ...] = ()
    modifiers: tuple[str, ...] = ()
    actors: tuple[Actor, ...] = ()
    modifiers_when_inactive: bool = False

    def __post_init__(self) -> None:
        if isinstance(self.grants, str) or isinstance(self.modifiers, str):
            raise TypeError(f"the grants and modifiers of {self.name} must be tuples of names, not a string")


@dataclass(frozen=True)
class Entry:
    """One equipped item at one position. A swap or a move makes a new `Entry` with the same id."""

    id: int
    item: Item
    position: Position


class Item:
    """One copy of a definition. Subclass it for state, checks, sockets and hooks.

    Questions must be pure reads: a replica asks them too, to preview a call or to place actors.
    Hooks run on the server alone, and a call that they make on `gear` is queued (E26).
    """

    def __init__(self, definition: Definition) -> None:
        self.definition = definition

    # Questions

    def can_equip(self, target: Position, occupant: Entry | None) -> bool:
        """The can-equip check, asked of the incoming item (E6)."""
        return True

    def can_be_displaced(self, incoming: Definition) -> bool:
        """The can-equip check, asked of the occupant. It is the only way for an item to stay on (E13)."""
        return True

    def can_unequip(self) -> bool:
        """The can-unequip check. Displacement and forced unequips never ask (E13)."""
        return True

    def socket(self, actor: Actor, active: bool) -> str:
        """Where one of this item's actors sits (E9)."""
        return actor.active_socket if active else actor.inactive_socket

    def modifiers_when_inactive(self) -> bool:
        """Whether the modifiers also apply while the item is inactive (E8). Asked once, on equip."""
        return self.definition.modifiers_when_inactive

    def save_state(self) -> Any:
        """Plain data that `Equipment.restore` gives back to its `make_item` (E31)."""
        return None

    # Hooks

    def on_equipped(self, gear: Equipment, entry: Entry) -> None:
        """Grants, actors and modifiers are in place (E10)."""

    def on_unequipped(self, gear: Equipment, entry: Entry) -> None:
        """Grants, actors and modifiers are about to go (E10)."""

    def on_activated(self, gear: Equipment, entry: Entry) -> None:
        """The item became active. The one that it replaces is not deactivated yet (E15)."""

    def on_deactivated(self, gear: Equipment, entry: Entry) -> None:
        """The item stops being active. Its replacement, if any, is active already (E15)."""

    def on_used(self, gear: Equipment, entry: Entry) -> None:
        """`Equipment.use` named this item's slot (E19)."""

    def before_swap_unequip(self, gear: Equipment, incoming: Entry, outgoing: Entry) -> None:
        """Called on the incoming item of a displacement, while both are fully equipped (E12)."""
