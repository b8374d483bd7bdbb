"""The loaded content: every definition, by id."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import msgspec

from game.content.enemies import EnemyDef, WaveDef
from game.content.files import Picture
from game.content.gear import AbilityDef, ItemDef, SlotDef, SocketDef
from game.content.problems import Location
from game.content.start import StartDef
from game.content.wheel import EmoteDef, PageDef


class Source(NamedTuple):
    """Where a definition is written, and its TOML table as it is written there."""

    location: Location
    table: dict[str, Any]


@dataclass(frozen=True)
class Content:
    """Every definition of one game, validated and ready to use.

    Each dict is in load order. `art` maps a picture's name, such as "icons/sword", to its file and placement.
    """

    slots: dict[str, SlotDef]
    sockets: dict[str, SocketDef]
    items: dict[str, ItemDef]
    abilities: dict[str, AbilityDef]
    emotes: dict[str, EmoteDef]
    pages: dict[str, PageDef]
    enemies: dict[str, EnemyDef]
    waves: dict[str, WaveDef]
    start: StartDef
    art: dict[str, Picture]
    sources: dict[tuple[str, str], Source] = field(default_factory=dict, compare=False)
    """The last overlay's own definitions, by kind and id, for tools that write TOML for that folder."""

    def wave(self, number: int) -> WaveDef:
        """The wave with this number, counting from 1."""
        return list(self.waves.values())[number - 1]

    @cached_property
    def enemy_kinds(self) -> tuple[EnemyDef, ...]:
        """The enemy definitions in order. A snapshot gives an enemy's kind as an index into this."""
        return tuple(self.enemies.values())

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the definitions, which a server and a client compare. Pictures and file layout don't count."""
        tables = [self.slots, self.sockets, self.items, self.abilities, self.emotes, self.pages, self.enemies]
        return hashlib.sha256(msgspec.json.encode([*tables, self.waves, self.start])).hexdigest()[:16]
