"""A game's record as the bytes of a save, and back."""

import msgspec

from game.sim.records import GameRecord


class Damaged(Exception):
    """Bytes that are not a save."""


class TooNew(Exception):
    """A save in a later format."""


def encode(record: GameRecord) -> bytes:
    """A save."""
    return msgspec.json.encode(record)


def decode(data: bytes) -> GameRecord:
    """What a save holds."""
    try:
        return msgspec.json.decode(data, type=GameRecord)
    except msgspec.DecodeError as error:
        raise Damaged(str(error)) from error
