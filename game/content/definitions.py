"""Lays the definitions of each layer over those before it, and remembers where each came from.

A broken definition keeps its id, so that what refers to it is not reported as well.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from game.content.documents import Document, mentioned_ids
from game.content.fields import Table
from game.content.gear import AbilityDef, ItemDef, SlotDef, SocketDef
from game.content.limits import MOST_DEFINITIONS, MOST_OF_KIND
from game.content.names import Names, difference, fold
from game.content.problems import Place, Report, quote
from game.content.run import EnemyDef, StartDef, WaveDef
from game.content.shapes import explain
from game.content.wheel import EmoteDef, PageDef

START = "start"
KINDS: dict[str, type[Table]] = {
    "slot": SlotDef,
    "socket": SocketDef,
    "item": ItemDef,
    "ability": AbilityDef,
    "emote": EmoteDef,
    "page": PageDef,
    "enemy": EnemyDef,
    "wave": WaveDef,
    START: StartDef,
}


@dataclass(frozen=True)
class Written:
    """A definition as it was written. `spec` is None if it does not decode. Each field of [start] is one."""

    key: str
    table: dict[str, Any]
    spec: Any
    place: Place
    layer: int


class Definitions:
    """`by_kind` has what is in force, by folded id. `rejected` has what lacks an id, or has another's."""

    def __init__(self, report: Report) -> None:
        self.by_kind: dict[str, dict[str, Written]] = {kind: {} for kind in KINDS}
        self.rejected: list[Written] = []
        self.sound = True
        """False once any file or definition is broken."""
        self._doubtful: set[str] = set()
        self._garbled = False
        self._report = report

    def all(self, kind: str) -> list[Written]:
        """The definitions of a kind, in order."""
        return list(self.by_kind[kind].values())

    def find(self, kind: str, key: str) -> Written | None:
        """The definition in force with exactly this id, if it is sound and no broken file may replace it."""
        found = self.by_kind[kind].get(fold(key))
        return found if found and found.key == key and found.spec and not self.in_doubt(key) else None

    def in_doubt(self, key: str) -> bool:
        """Whether a broken file may have been meant to define an id."""
        return key in self._doubtful or (self._garbled and not key.isascii())

    def specs(self, kind: str) -> dict[str, Any]:
        """The decoded definitions of a kind, by id."""
        return {each.key: each.spec for each in self.all(kind) if each.spec}

    def add(self, document: Document, layer: int) -> None:
        """Take in one file."""
        lines, understood = document.header_lines(), True
        for kind, value in document.tables.items():
            tables = value if isinstance(value, list) else [value]  # `[item]` can only mean one `[[item]]`.
            numbers = lines.get(kind, [])
            first = Place(document.path, numbers[0] if numbers else None)
            if not self._check_header(kind, tables, first):
                understood = False
                continue
            for index, table in enumerate(tables):
                line = numbers[index] if len(numbers) == len(tables) else None
                if kind == START:
                    for field, setting in table.items():
                        self._define(kind, field, {field: setting}, Place(document.path, line, kind), layer)
                else:
                    key = table["id"] if isinstance(table.get("id"), str) else ""
                    self._define(kind, key, table, Place(document.path, line, kind, key[:200] or None), layer)
                    understood &= bool(key)
        if not understood:
            self.add_broken(document.path)

    def add_broken(self, path: Path) -> None:
        """Take note of a file whose definitions are not all known."""
        ids = mentioned_ids(path)
        self.sound = False
        self._doubtful |= ids
        self._garbled |= any("\ufffd" in each or not each.isprintable() for each in ids)

    def _check_header(self, kind: str, tables: list[Any], place: Place) -> bool:
        most = MOST_OF_KIND.get(kind, MOST_DEFINITIONS)
        if not all(isinstance(table, dict) for table in tables):
            self._report.add(place, kind[:80], "expected a header such as [[item]] above this field")
        elif kind not in KINDS:
            self._report.add(
                place,
                "",
                f"there is no kind of table called {quote(kind)} (the kinds are {', '.join(KINDS)})",
                kind,
                Names(KINDS),
            )
        elif len(tables) > most or self._count_with(kind, tables) > most:
            self._report.add(place, kind, f"this goes over the limit of {most:,} definitions of this kind")
        else:
            return True
        return False

    def _count_with(self, kind: str, tables: list[dict[str, Any]]) -> int:
        ids = {fold(table["id"]) for table in tables if isinstance(table.get("id"), str)}
        return len(self.by_kind[kind]) + sum(each not in self.by_kind[kind] for each in ids)

    def _define(self, kind: str, key: str, table: dict[str, Any], place: Place, layer: int) -> None:
        try:
            spec = msgspec.convert(table, KINDS[kind])
        except msgspec.ValidationError as error:
            spec, self.sound = None, False
            if not explain(table, KINDS[kind], place, self._report):
                self._report.add(place, "", str(error))
        written, earlier = Written(key, table, spec, place, layer), self.by_kind[kind].get(fold(key))
        if key and (earlier is None or (earlier.key == key and earlier.layer < layer)):
            self.by_kind[kind][fold(key)] = written
            return
        self.rejected.append(written)
        if earlier and earlier.key == key:
            self._report.add(place, key if kind == START else "id", f"already defined at {earlier.place}")
        elif earlier and spec and earlier.spec:
            self._doubtful.add(key)
            clash = (
                f"differs only in {difference(key, earlier.key)} from {quote(earlier.key)} at {earlier.place}"
            )
            self._report.add(place, "id", f"{clash}; write the same id to replace it, or another to add one")
