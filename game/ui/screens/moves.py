"""What putting gear somewhere would do. The loadout's preview and its drop both ask here, and so the server's check."""

from dataclasses import dataclass

from equipment import Entry, Position
from game.content.gear import ItemDef
from game.outfit.checks import Means
from game.outfit.gear import gear_of
from game.protocol import commands as c
from game.protocol.snapshots import Thing

Piece = Thing | Entry
"""Something in the bag, or something equipped."""


@dataclass(frozen=True)
class Move:
    """`words` say what `command` will do; without a command, why there is none."""

    words: str
    command: c.Command | None = None


def spec_of(means: Means, piece: Piece) -> ItemDef:
    """A piece's definition."""
    return means.content.items[piece.item] if isinstance(piece, Thing) else gear_of(piece).spec


def current(means: Means, piece: Piece) -> Piece | None:
    """A piece as it is now, or None if it has left the bag or the slots."""
    return means.thing(piece.uid) if isinstance(piece, Thing) else means.gear.entry(piece.id)


def to_position(means: Means, piece: Piece, to: Position) -> Move:
    """Equip, displace, move or swap."""
    occupant = means.gear.at(to)
    other = gear_of(occupant).spec.name if occupant else ""
    if reason := means.check_fit(spec_of(means, piece), to):
        return Move(reason)
    if isinstance(piece, Thing):
        words = f"Equip it, and send {other} to the bag" if occupant else "Equip it"
        return _checked(means, words, c.Equip(piece.uid, to.index))
    if occupant is None:
        return _checked(means, "Move it here", c.MoveEntry(piece.id, to.tag, to.index))
    return (
        Move("")
        if occupant.id == piece.id
        else _checked(means, f"Swap with {other}", c.SwapEntries(piece.id, occupant.id))
    )


def across(means: Means, piece: Piece) -> Move:
    """From a slot to the bag, or from the bag to the slot that fits. A consumable is used."""
    if isinstance(piece, Entry):
        return _checked(means, "Put it in the bag", c.Unequip(piece.id))
    spec = spec_of(means, piece)
    if spec.slot is None:
        reason = means.check_item(spec.id)
        return Move(reason) if reason else Move("Use one", c.UseItem(spec.id))
    index = means.to_hand(piece).index
    return to_position(
        means, piece, means.gear.target(spec.slot) if index is None else Position(spec.slot, index)
    )


def activation(means: Means, entry: Entry) -> Move:
    """Make an entry its slot's active one."""
    return _checked(means, "Make it active", c.Activate(entry.position.tag, entry.position.index))


def state_of(means: Means, position: Position) -> str:
    """Why a position is grey, or that it is empty; nothing for an ordinary one."""
    if means.gear.is_disabled(position.tag):
        return means.check_gear(c.Activate(position.tag, None)) or ""
    return "" if means.gear.at(position) else f"An empty {means.content.slots[position.tag].name} position"


def _checked(means: Means, words: str, command: c.GearCommand) -> Move:
    reason = means.check_gear(command)
    return Move(reason) if reason else Move(words, command)
