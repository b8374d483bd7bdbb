"""All the content of one game, by id."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec

from game.content.gear import AbilityDef, ItemDef, SlotDef, SocketDef
from game.content.run import EnemyDef, StartDef, WaveDef
from game.content.wheel import EmoteDef, PageDef


@dataclass(frozen=True)
class Content:
    """Each dict is in the order of the files. `art` maps a name such as "icons/sword" to its SVG file."""

    slots: dict[str, SlotDef]
    sockets: dict[str, SocketDef]
    items: dict[str, ItemDef]
    abilities: dict[str, AbilityDef]
    emotes: dict[str, EmoteDef]
    pages: dict[str, PageDef]
    enemies: dict[str, EnemyDef]
    waves: dict[str, WaveDef]
    start: StartDef
    art: dict[str, Path]

    @cached_property
    def enemy_kinds(self) -> tuple[EnemyDef, ...]:
        """Enemies by the number that snapshots call their kind."""
        return tuple(self.enemies.values())

    @cached_property
    def fingerprint(self) -> str:
        """Equal on two machines exactly when their definitions are. Pictures and file layout don't count."""
        tables = [self.slots, self.sockets, self.items, self.abilities, self.emotes, self.pages, self.enemies]
        return hashlib.sha256(msgspec.json.encode([*tables, self.waves, self.start])).hexdigest()[:16]
