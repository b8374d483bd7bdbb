"""Slots, sockets, items and abilities."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from equipment import Spawn
from game.content.effects import Effect, Stats, Trait
from game.content.fields import (
    AbilityId,
    Amount,
    Art,
    Degrees,
    Few,
    Gold,
    Id,
    Name,
    Offset,
    OptionalArt,
    Seconds,
    Several,
    Size,
    SlotId,
    SocketId,
    Table,
    Text,
)

# The slots that the controls work. Content may add any others.
WEAPON = "Slot.Weapon"
SHIELD = "Slot.Shield"
TOOL = "Slot.Tool"
AMMO = "Slot.Ammo"


class Swing(StrEnum):
    """How using something moves the socket that it is on."""

    NONE = "none"
    SLASH = "slash"
    THRUST = "thrust"
    SPIN = "spin"
    RECOIL = "recoil"


class SlotDef(Table, frozen=True):
    """An equipment slot. Its id is its tag."""

    id: Id
    name: Name
    icon: Art = "icons/unknown"
    count: Few = 1
    spawn: Spawn = Spawn.ACTIVE
    disabled: bool = False


class SocketDef(Table, frozen=True):
    """A place on the pawn. `side` is towards its right hand; `fan` parts the actors that share it."""

    id: Id
    follows: Literal["body", "weapon", "guard", "tool"] = "body"
    forward: Offset = 0.0
    side: Offset = 0.0
    height: Offset = 24.0
    angle: Degrees = 0.0
    fan: Degrees = 0.0


class ActorDef(Table, frozen=True):
    """One body of an item. A `chain` hangs by real joints from the tip of the actor before it."""

    kind: Id
    art: Art
    active_socket: SocketId
    inactive_socket: SocketId
    body: Literal["rod", "shield", "chain", "worn"] = "rod"
    length: Size = 30.0
    radius: Size = 4.0
    link_art: OptionalArt = ""


class MissileDef(Table, frozen=True):
    """What ammunition adds to a shot."""

    art: OptionalArt = ""
    damage: Amount = 0.0
    traits: Several[Trait] = ()


class ExtraPositions(Table, frozen=True):
    """Positions that an item adds to a slot while it is worn."""

    slot: SlotId
    count: Few = 1


class ItemDef(Table, frozen=True):
    """Equipment if it has a slot, otherwise a consumable. The merchant stocks whatever has a price."""

    id: Id
    name: Name
    icon: Art
    text: Text = ""
    slot: SlotId | None = None
    price: Gold = 0
    grants: Several[AbilityId] = ()
    modifiers: Stats = Stats()
    modifiers_when_inactive: bool = False
    actors: Several[ActorDef] = ()
    effects: Several[Effect] = ()
    cooldown: Seconds = 0.5
    swing: Swing = Swing.NONE
    two_handed: bool = False
    cursed: bool = False
    bound: bool = False
    charges: Annotated[int, Meta(ge=0, le=999)] = 0
    missile: MissileDef | None = None
    reflects: bool = False
    thorns: Amount = 0.0
    extra_positions: Several[ExtraPositions] = ()


class AbilityDef(Table, frozen=True):
    """Granted by equipment, or taught by the trainer if it has a price."""

    id: Id
    name: Name
    icon: Art
    text: Text = ""
    price: Gold = 0
    effects: Several[Effect] = ()
    cooldown: Seconds = 5.0
    swing: Swing = Swing.NONE
