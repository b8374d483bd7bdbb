"""Serializes a game's record to a save, and back. docs/saves.md describes the format.

An older save is checked against the schema of its own format, and then migrated a format at a time. Whatever
`decode` returns can be played, and whatever `encode` returns can be decoded.
"""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import asdict, replace

from equipment import validate_loadout
from equipment.saves import SAVE_VERSION
from game.content.gear import SHIELD
from game.server import save_schema as schema
from game.server.save_schema import LARGEST
from game.sim.records import GameRecord, PawnRecord, PlayerRecord, RewardRecord, RunRecord
from radial import Binding

FORMAT = 2
MAX_ERROR_LENGTH = 200

_T = TypeVar("_T")


class Damaged(Exception):
    """The data is not a valid save. The message is short, and safe to draw."""

    def __init__(self, fault: object) -> None:
        super().__init__(_printable(str(fault)[:MAX_ERROR_LENGTH]))


class TooNew(Exception):
    """The save is in a later format than this version reads."""


def encode(record: GameRecord) -> bytes:
    """Serialize a game. Raises `Damaged` if the result would not load."""
    names = ("kills", "fight_ticks", "rests", "cleared")
    tallies = {name: min(getattr(record.run, name), LARGEST) for name in names}
    run = _recast(replace(record.run, **tallies), schema.Run)
    players = {key: _write_player(player) for key, player in record.players.items()}
    data = _dump(schema.Save(FORMAT, run, players))
    decode(data)
    return data


def decode(data: bytes) -> GameRecord:
    """Parse, migrate and validate a save. Raises `Damaged` or `TooNew`."""
    with _as_damage():
        written_in, document = _parse(data)
        if written_in == 1:
            save = schema.migrate_1_to_2(msgspec.convert(document, schema.Save1, strict=False))
        else:
            save = msgspec.convert(document, schema.Save, strict=False)
        run = _recast(save.run, RunRecord)
        return GameRecord(run, {key: _read_player(player) for key, player in save.players.items()})


def encode_player(record: PlayerRecord) -> bytes:
    """Serialize one player, for a file of their own. Raises `Damaged` if the result would not load."""
    data = _dump(schema.PlayerFile(FORMAT, _write_player(record)))
    decode_player(data)
    return data


def decode_player(data: bytes) -> PlayerRecord:
    """The player in a file that `encode_player` wrote. Raises `Damaged` or `TooNew`."""
    with _as_damage():
        return _read_player(msgspec.convert(_parse(data)[1], schema.PlayerFile, strict=False).player)


def _dump(struct: Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(struct), indent=2) + b"\n"


def _parse(data: bytes) -> tuple[int, Any]:
    """The format's number and the JSON document, if it is in a format that this game reads."""
    document = json.loads(data, object_pairs_hook=_object)
    written_in = msgspec.convert(document, schema.Header, strict=False).format
    if written_in > FORMAT:
        raise TooNew(f"it is in save format {written_in}, and this game reads up to {FORMAT}")
    msgspec.json.encode(document)  # Refuses half of a surrogate pair, which could never be written again.
    return written_in, document


def _recast(value: Struct, kind: type[_T]) -> _T:
    """Convert between a record and the schema struct with the same fields. An unmatched field is an error."""
    with _as_damage():
        return msgspec.convert(msgspec.to_builtins(value), kind)


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise Damaged("it is nested deeper than any save") from None
    except (ValueError, msgspec.ValidationError) as error:
        raise Damaged(error) from error


def _write_player(player: PlayerRecord) -> schema.Player:
    loadout = player.loadout
    return schema.Player(
        name=player.name,
        gold=min(player.gold, LARGEST),
        bag=[
            schema.Carried(s["uid"], s["item"], min(s["count"], LARGEST), s["state"])
            for s in loadout["inventory"]
        ],
        worn=[schema.Worn(**each) for each in loadout["worn"]],
        waiting=[schema.Worn(**each) for each in loadout["waiting"]],
        disabled_slots=tuple(loadout["disabled"]),
        met_slots=tuple(loadout["met"]),
        next_uid=loadout["next_uid"],
        next_entry=loadout["next_id"],
        sets={name: [schema.SetPiece(**each) for each in pieces] for name, pieces in loadout["sets"].items()},
        cooldowns={key: schema.Cooldown(**timer) for key, timer in loadout["cooldowns"].items()},
        known_items=player.known_items,
        known_abilities=player.known_abilities,
        learned=player.learned,
        wheel=_write_pages(player.wheel),
        bar=_write_pages(player.bar),
        pawn=_recast(replace(player.pawn, rests=min(player.pawn.rests, LARGEST)), schema.Pawn)
        if player.pawn
        else None,
        rewards=_recast(replace(player.rewards, due=min(player.rewards.due, LARGEST)), schema.Rewards),
    )


def _read_player(player: schema.Player) -> PlayerRecord:
    loadout = {
        "version": SAVE_VERSION,
        "worn": _read_entries(player.worn),
        "waiting": _read_entries(player.waiting),
        "disabled": list(player.disabled_slots),
        "blocked": [SHIELD] if SHIELD in player.disabled_slots else [],  # The one slot that gear disables.
        "met": list(player.met_slots),
        "next_id": player.next_entry,
        "inventory": list(map(asdict, player.bag)),
        "next_uid": player.next_uid,
        "sets": {name: list(map(asdict, pieces)) for name, pieces in player.sets.items()},
        "cooldowns": {key: asdict(timer) for key, timer in player.cooldowns.items()},
    }
    return PlayerRecord(
        name=player.name,
        gold=player.gold,
        loadout=validate_loadout(loadout),
        known_items=player.known_items,
        known_abilities=player.known_abilities,
        learned=player.learned,
        wheel=_read_pages(player.wheel),
        bar=_read_pages(player.bar),
        pawn=_recast(player.pawn, PawnRecord) if player.pawn else UNSET,
        rewards=_recast(player.rewards, RewardRecord),
    )


def _read_entries(worn: list[schema.Worn]) -> list[dict[str, Any]]:
    return [asdict(each) for each in sorted(worn, key=lambda each: each.id)]


def _write_pages(pages: dict[str, list[Binding]]) -> schema.Pages:
    return {
        page: [None if each.empty else schema.Bound(each.provider, each.data) for each in bindings]
        for page, bindings in pages.items()
    }


def _read_pages(pages: schema.Pages) -> dict[str, list[Binding]]:
    return {page: list(map(_read_binding, bindings)) for page, bindings in pages.items()}


def _read_binding(bound: schema.Bound | None) -> Binding:
    """Read a binding, making its text printable, because a binding to missing content is drawn as that text."""
    if bound is None or not bound.provider:
        return Binding()
    return Binding(_printable(bound.provider), bound.data and _printable(bound.data))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a JSON object, refusing a duplicate key, whose first value would otherwise be lost."""
    if len(value := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key!r} is listed twice")
    return value


def _printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else "\N{REPLACEMENT CHARACTER}" for each in text)
