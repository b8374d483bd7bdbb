"""The base of every definition, and field types with bounds. The bounds also keep NaN out."""

from typing import Annotated

from msgspec import Meta, Struct

Id = Annotated[str, Meta(pattern=r"^[\w.-]+\Z", max_length=64)]
Art = Annotated[str, Meta(max_length=200)]
Name = Annotated[str, Meta(min_length=1, max_length=80)]
Text = Annotated[str, Meta(max_length=400)]
Amount = Annotated[float, Meta(ge=0, le=100_000)]
Distance = Annotated[float, Meta(ge=0, le=2000)]
Size = Annotated[float, Meta(ge=1, le=200)]
Offset = Annotated[float, Meta(ge=-200, le=200)]
Degrees = Annotated[float, Meta(ge=-360, le=360)]
Seconds = Annotated[float, Meta(ge=0, le=600)]
Fraction = Annotated[float, Meta(ge=0, le=1)]
Bonus = Annotated[float, Meta(ge=-1, le=10)]
Gold = Annotated[int, Meta(ge=0, le=1_000_000)]
Count = Annotated[int, Meta(ge=1, le=999)]
Few = Annotated[int, Meta(ge=1, le=16)]


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """One TOML table."""
