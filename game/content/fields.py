"""The base class of every definition, and the field types with their bounds. The bounds also reject NaN.

A pattern's `description` appears in error messages. `refers_to` marks a field that names something else.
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

SlotId = Annotated[Id, Meta(extra={"refers_to": "slot"})]
SocketId = Annotated[Id, Meta(extra={"refers_to": "socket"})]
ItemId = Annotated[Id, Meta(extra={"refers_to": "item"})]
AbilityId = Annotated[Id, Meta(extra={"refers_to": "ability"})]
EnemyId = Annotated[Id, Meta(extra={"refers_to": "enemy"})]
Filter = Annotated[Id, Meta(extra={"refers_to": "provider tag"})]
BindingText = Annotated[str, Meta(max_length=200, extra={"refers_to": "binding"})]
Art = Annotated[str, Meta(min_length=1, max_length=200, extra={"refers_to": "picture"})]
OptionalArt = Annotated[str, Meta(max_length=200, extra={"refers_to": "picture"})]
FramePrefix = Annotated[str, Meta(min_length=1, max_length=200, extra={"refers_to": "frames"})]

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
SmallCount = Annotated[int, Meta(ge=1, le=16)]

ShortList = Annotated[tuple[T, ...], Meta(max_length=16)]
LongList = Annotated[tuple[T, ...], Meta(max_length=500)]


class ContentStruct(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """The base of every struct that is decoded from a TOML table.

    Give a float field a float default, so that omitting it and writing it give the same fingerprint.
    """
