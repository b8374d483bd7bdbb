"""Merges the definitions of all layers, and remembers the file and line that each came from.

An invalid definition keeps its id, so that references to it are not reported as further problems.
"""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from game.content.enemies import EnemyDef, WaveDef
from game.content.fields import ContentStruct
from game.content.gear import AbilityDef, ItemDef, SlotDef, SocketDef
from game.content.limits import MAX_BY_KIND, MAX_DEFINITIONS
from game.content.problems import Location, ProblemReport, quote
from game.content.source_lines import SourceLines
from game.content.sprites import SpriteDef
from game.content.start import StartDef
from game.content.suggestions import NameSet, difference, fold
from game.content.toml_files import TomlFile, mentioned_ids
from game.content.type_checks import report_type_errors
from game.content.wheel import EmoteDef, PageDef

START, PATCH = "start", "patch"
ESSENTIAL_FIELDS = ("slot", "effects")
"""A replacement that leaves one of these out was probably meant to be a patch."""
KINDS: dict[str, type[ContentStruct]] = {
    "slot": SlotDef,
    "socket": SocketDef,
    "item": ItemDef,
    "ability": AbilityDef,
    "emote": EmoteDef,
    "page": PageDef,
    "enemy": EnemyDef,
    "wave": WaveDef,
    "sprite": SpriteDef,
    START: StartDef,
}


class Definition(Struct, frozen=True):
    """One definition: its raw TOML `table`, and the decoded `spec`, which is None if it is invalid.

    `key` is its id. Each field of [start] is a definition of its own, with the field's name as its key.
    The `table` of a patch includes the fields that it inherits, and `inherited` says where those were written.
    """

    key: str
    table: dict[str, Any]
    spec: Any
    location: Location
    layer: int
    inherited: dict[str, Location]
    partial_spec: Any
    """`spec`, or if that is None, what decodes once the invalid fields are left out; or else None."""
    written: dict[str, Any]
    """The table as its file has it: with any `patch`, and without what it inherits."""

    def location_of(self, field: str) -> Location:
        """The definition or patch in which a field, such as "actors[0].art", was written."""
        return self.inherited.get(top_field(field), self.location)


def top_field(path: str) -> str:
    """The first name in a field's path: "actors" for "actors[0].art"."""
    return re.split(r"[.\[]", path, maxsplit=1)[0]


class Registry:
    """The definitions read so far, with later layers replacing earlier ones.

    `by_kind` holds those in force, by folded id. `rejected` holds those with no id or a duplicate one.
    """

    def __init__(self, report: ProblemReport) -> None:
        self.by_kind: dict[str, dict[str, Definition]] = {kind: {} for kind in KINDS}
        self.rejected: list[Definition] = []
        self.all_valid = True
        """False once any file or definition is broken."""
        self._uncertain_ids: set[str] = set()
        self._has_garbled_ids = False
        self._report = report

    def all(self, kind: str) -> list[Definition]:
        """The definitions of a kind, in order."""
        return list(self.by_kind[kind].values())

    def everything(self) -> list[Definition]:
        """The definitions of every kind, including the rejected ones."""
        return [*(each for kind in KINDS for each in self.all(kind)), *self.rejected]

    def find(self, kind: str, key: str) -> Definition | None:
        """The valid definition with exactly this id. None if there is none, or if a broken file may replace it."""
        found = self.by_kind[kind].get(fold(key))
        return found if found and found.key == key and found.spec and not self.is_uncertain(key) else None

    def is_uncertain(self, key: str) -> bool:
        """Whether a broken file may have been meant to define an id."""
        return key in self._uncertain_ids or (self._has_garbled_ids and not key.isascii())

    def specs(self, kind: str) -> dict[str, Any]:
        """The decoded definitions of a kind, by id."""
        return {each.key: each.spec for each in self.all(kind) if each.spec}

    def add(self, document: TomlFile, layer: int) -> None:
        """Add the definitions of one file, and report those that are invalid."""
        source, understood = SourceLines(document.text), document.complete
        for kind, value in document.tables.items():
            tables = value if isinstance(value, list) else [value]  # `[item]` can only mean one `[[item]]`.
            if not self._check_header(kind, tables, Location(document.path, path=kind, source=source)):
                understood = False
                continue
            for index, table in enumerate(tables):
                key = table["id"] if kind != START and isinstance(table.get("id"), str) else ""
                path = f"{kind}[{index}]" if isinstance(value, list) else kind
                location = Location(document.path, None, kind, key[:200] or None, path, source)
                patch = table.pop(PATCH, None)
                if not isinstance(patch, bool | None):
                    self._report.add(location, PATCH, "expected true or false, without quotes")
                    understood = False
                elif kind == START:
                    for field, setting in table.items():
                        self._define(kind, field, {field: setting}, location, layer, None)
                else:
                    self._define(kind, key, table, location, layer, patch)
                    understood &= bool(key)
        if not understood:
            self.add_broken(document.path)

    def add_broken(self, path: Path) -> None:
        """Record a file that could not be read in full, so that ids it may define are not reported as missing."""
        ids = mentioned_ids(path)
        self.all_valid = False
        self._uncertain_ids |= ids
        self._has_garbled_ids |= any("\ufffd" in each or not each.isprintable() for each in ids)

    def _check_header(self, kind: str, tables: list[Any], location: Location) -> bool:
        limit = MAX_BY_KIND.get(kind, MAX_DEFINITIONS)
        if not all(isinstance(table, dict) for table in tables):
            self._report.add(location, kind[:80], "expected a header such as [[item]] above this field")
        elif kind not in KINDS:
            message = f"there is no kind of table called {quote(kind)} (the kinds are {', '.join(KINDS)})"
            self._report.add(location, "", message, kind, NameSet(KINDS))
        elif len(tables) > limit or self._count_after_adding(kind, tables) > limit:
            self._report.add(
                location, kind, f"this goes over the limit of {limit:,} definitions of this kind"
            )
        else:
            return True
        return False

    def _count_after_adding(self, kind: str, tables: list[dict[str, Any]]) -> int:
        ids = {fold(table["id"]) for table in tables if isinstance(table.get("id"), str)}
        return len(self.by_kind[kind]) + sum(each not in self.by_kind[kind] for each in ids)

    def _define(
        self, kind: str, key: str, given: dict[str, Any], location: Location, layer: int, patch: bool | None
    ) -> None:
        earlier = self.by_kind[kind].get(fold(key))
        table, inherited = given, {}
        if patch and earlier:
            table = _merge(earlier.table, given)
            inherited = {field: earlier.location_of(field) for field in earlier.table if field not in given}
        elif patch and key and not self.is_uncertain(key):
            message = f"there is no {kind} {quote(key)} in an earlier layer to patch"
            self._report.add(location, "id", message, key, NameSet(each.key for each in self.all(kind)))

        spec = partial_spec = _decode(table, KINDS[kind])
        if spec is None:
            self.all_valid = False
            invalid = report_type_errors(given, KINDS[kind], location, self._report, partial=bool(patch))
            if invalid and not (patch and not earlier):
                dropped = set(map(top_field, invalid))
                partial_spec = _decode({k: v for k, v in table.items() if k not in dropped}, KINDS[kind])
            elif not invalid and not patch:
                self._report.add(location, "", f"this is not a valid {kind}")
        elif patch is None and earlier and earlier.layer < layer and (lost := _lost(earlier, key, table)):
            message = (
                f"missing, so this {kind} would lose the {lost} that it has at {earlier.location}; add"
                " patch = true to change only the fields given here, or patch = false if you mean it"
            )
            self._report.add(location, lost, message)
            spec = partial_spec = None
            self.all_valid = False

        written = given if patch is None else {"id": key, PATCH: patch} | given
        definition = Definition(key, table, spec, location, layer, inherited, partial_spec, written)
        if key and (earlier is None or (earlier.key == key and earlier.layer < layer)):
            self.by_kind[kind][fold(key)] = definition
            return
        self.rejected.append(definition)
        if earlier and earlier.key == key:
            self._report.add(
                location, key if kind == START else "id", f"already defined at {earlier.location}"
            )
        elif earlier and spec and earlier.spec:
            self._uncertain_ids.add(key)
            clash = f"differs only in {difference(key, earlier.key)} from {quote(earlier.key)} at {earlier.location}"
            self._report.add(
                location, "id", f"{clash}; write the same id to replace it, or another to add one"
            )


def _decode(table: dict[str, Any], struct: type[ContentStruct]) -> ContentStruct | None:
    with suppress(msgspec.ValidationError):
        return msgspec.convert(table, struct)
    return None


def _merge(table: dict[str, Any], patch: dict[str, Any]) -> dict[str, Any]:
    """Apply a patch. A table in it is merged field by field, and any other value replaces the old one."""
    merged = table | patch
    for field, value in patch.items():
        if isinstance(value, dict) and isinstance(table.get(field), dict):
            merged[field] = _merge(table[field], value)
    return merged


def _lost(earlier: Definition, key: str, table: dict[str, Any]) -> str | None:
    """The field that gives a definition its use, if its replacement leaves that field out."""
    lost = (field for field in ESSENTIAL_FIELDS if earlier.table.get(field) and field not in table)
    return next(lost, None) if earlier.key == key and earlier.spec else None
