"""The base of every definition, and field types with bounds. The bounds also keep NaN out.

A pattern's `description` is what a designer is told was expected. `names` says what a field refers to.
"""

from typing import Annotated, TypeVar

from msgspec import Meta, Struct

T = TypeVar("T")

# `\w` would refuse the vowel signs of many scripts, so this lists what an id may not hold.
Id = Annotated[
    str,
    Meta(
        pattern=r"\A[^\s\x00-,/:-@\[-^`{-\x9f]+\Z",
        max_length=64,
        description="an id of letters, digits, '_', '.' and '-'",
    ),
]
Name = Annotated[
    str, Meta(pattern=r"\A(?=.*\S)[^\x00-\x1f]+\Z", max_length=80, description="a name on one line")
]
Text = Annotated[
    str,
    Meta(
        pattern=r"\A[^\x00-\x09\x0b-\x1f]*\Z", max_length=400, description="text without control characters"
    ),
]

SlotId = Annotated[Id, Meta(extra={"names": "slot"})]
SocketId = Annotated[Id, Meta(extra={"names": "socket"})]
ItemId = Annotated[Id, Meta(extra={"names": "item"})]
AbilityId = Annotated[Id, Meta(extra={"names": "ability"})]
EnemyId = Annotated[Id, Meta(extra={"names": "enemy"})]
Filter = Annotated[Id, Meta(extra={"names": "provider tag"})]
BindingWords = Annotated[str, Meta(max_length=200, extra={"names": "binding"})]
Art = Annotated[str, Meta(min_length=1, max_length=200, extra={"names": "picture"})]
OptionalArt = Annotated[str, Meta(max_length=200, extra={"names": "picture"})]
Frames = Annotated[str, Meta(min_length=1, max_length=200, extra={"names": "frames"})]

Amount = Annotated[float, Meta(ge=0, le=100_000)]
Distance = Annotated[float, Meta(ge=0, le=2000)]
Speed = Annotated[float, Meta(ge=10, le=2000)]
Size = Annotated[float, Meta(ge=1, le=200)]
Offset = Annotated[float, Meta(ge=-200, le=200)]
Degrees = Annotated[float, Meta(ge=-360, le=360)]
Arc = Annotated[float, Meta(ge=0, le=360)]
Seconds = Annotated[float, Meta(ge=0, le=600)]
Fraction = Annotated[float, Meta(ge=0, le=1)]
Bonus = Annotated[float, Meta(ge=-1, le=10)]
Gold = Annotated[int, Meta(ge=0, le=1_000_000)]
Count = Annotated[int, Meta(ge=1, le=999)]
Few = Annotated[int, Meta(ge=1, le=16)]

Several = Annotated[tuple[T, ...], Meta(max_length=16)]
Many = Annotated[tuple[T, ...], Meta(max_length=500)]


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """One TOML table. A float's default is a float, so that leaving a field out equals writing it."""
