"""What outlives a session, as plain data. `game.server` puts it on disk."""

from msgspec import Struct

from equipment import Saved, SavedEntry
from game.protocol.snapshots import Thing
from radial import Binding


class PlayerRecord(Struct, frozen=True, forbid_unknown_fields=True):
    """One player. Each equipment entry's `state` holds its thing's uid and charges."""

    name: str
    gold: int
    bag: tuple[Thing, ...]
    next_uid: int
    equipment: Saved
    known_items: tuple[str, ...]
    known_abilities: tuple[str, ...]
    learned: tuple[str, ...]
    wheel: dict[str, list[Binding]]
    bar: dict[str, list[Binding]]
    waiting: tuple[SavedEntry, ...] = ()
    """What was worn when its content went missing. Its position may have been taken since."""


class RunRecord(Struct, frozen=True, forbid_unknown_fields=True):
    """How far the party is. It resumes in camp before `wave`, with `loot` still lying there."""

    wave: int = 1
    kills: int = 0
    fight_ticks: int = 0
    loot: tuple[str, ...] = ()


class GameRecord(Struct, frozen=True, forbid_unknown_fields=True):
    """A whole game. Players are keyed by the hash of their token, whether or not they are here now."""

    run: RunRecord = RunRecord()
    players: dict[str, PlayerRecord] = {}
