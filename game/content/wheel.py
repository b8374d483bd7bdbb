"""Wheel pages, emotes, and the words in which bindings are written."""

from typing import Annotated, Literal

from msgspec import Meta

from game.content.fields import (
    Art,
    BindingWords,
    Filter,
    Id,
    Name,
    Several,
    Table,
)
from radial import StalePolicy

# Provider tags. A filter of "Action" passes the first three.
ABILITY = "Action.Ability"
ITEM = "Action.Item"
POSITION = "Action.Position"
EMOTE = "Emote"
PROVIDERS = (ABILITY, ITEM, POSITION, EMOTE)

BAR = "Bar"
"""The layout tag of the action bar."""
BAR_SLOTS = 8
BAR_FILTER = ("Action",)

AuthoredName = Literal["loadout", "next_weapon", "sheathe"]


class WheelSlotDef(Table, frozen=True):
    """`default` is a provider tag and its data: "Action.Item potion", "Action.Position Slot.Weapon:0"."""

    default: BindingWords = ""
    locked: bool = False
    filter: Several[Filter] = ()
    authored: AuthoredName | None = None


class PageDef(Table, frozen=True):
    """A page of the wheel. Its id is its layout tag."""

    id: Id
    name: Name
    slots: Annotated[tuple[WheelSlotDef, ...], Meta(min_length=1, max_length=16)]
    stale: StalePolicy = StalePolicy.KEEP_DISABLED


class EmoteDef(Table, frozen=True):
    """A picture that the pawn shows over its head. Its id is the tag that is bound."""

    id: Id
    name: Name
    icon: Art
