"""Enemies, waves, and what a new player starts with."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from game.content.fields import (
    AbilityId,
    Amount,
    Arc,
    Art,
    BindingWords,
    Count,
    Distance,
    EnemyId,
    Few,
    Fraction,
    Frames,
    Gold,
    Id,
    ItemId,
    Many,
    Name,
    Seconds,
    Several,
    Size,
    Speed,
    Table,
    Text,
)
from game.content.wheel import BAR_SLOTS

DUMMY = "dummy"
"""The enemy that stands in camp."""
FRAMES = ("_a", "_b", "_windup", "_strike")


class Defence(StrEnum):
    """What blunts most damage until the right gear answers it."""

    GUARDED = "guarded"
    FLYING = "flying"
    SHADOW = "shadow"
    PLATED = "plated"


class AttackDef(Table, frozen=True):
    """Starts within `range` of a pawn, and lands after `windup`. `reach` is how far a blow or a lunge goes."""

    kind: Literal["blow", "slam", "lunge", "shot"]
    damage: Amount
    range: Distance = 60.0
    reach: Distance = 70.0
    windup: Seconds = 0.5
    recover: Seconds = 0.7
    count: Few = 1
    spread: Arc = 0.0
    speed: Speed = 380.0
    art: Art = "gear/enemy_arrow"


class PhaseDef(Table, frozen=True):
    """New defences, from the moment that health falls below a part of the whole."""

    below: Fraction
    defences: Several[Defence] = ()


class EnemyDef(Table, frozen=True):
    """`art` is a prefix for its four `FRAMES`. Attacks are used in turn."""

    id: Id
    name: Name
    art: Frames
    health: Annotated[float, Meta(ge=1, le=100_000)]
    speed: Distance = 0.0
    radius: Size = 16.0
    mass: Size = 1.0
    gold: Gold = 0
    boss: bool = False
    defences: Several[Defence] = ()
    attacks: Several[AttackDef] = ()
    phases: Several[PhaseDef] = ()


class GroupDef(Table, frozen=True):
    """Enemies that arrive together, `at` seconds into the wave or as soon as the arena is clear."""

    enemy: EnemyId
    count: Count = 1
    at: Seconds = 0.0


class WaveDef(Table, frozen=True):
    """Waves are fought in the order in which they are listed. `loot` drops when one is cleared."""

    id: Id
    name: Name
    groups: Annotated[tuple[GroupDef, ...], Meta(min_length=1, max_length=500)]
    hint: Text = ""
    darkness: Fraction = 0.0
    loot: Many[ItemId] = ()


class StartDef(Table, frozen=True):
    """A new player. `worn` is equipped in order; list a consumable in `bag` once for each."""

    gold: Gold = 0
    worn: Many[ItemId] = ()
    bag: Many[ItemId] = ()
    abilities: Many[AbilityId] = ()
    bar: Annotated[tuple[BindingWords, ...], Meta(max_length=BAR_SLOTS)] = ()
