"""Messages to MessagePack and back."""

from typing import TypeVar

import msgspec

from game.protocol.commands import Hello, Packet
from game.protocol.snapshots import Farewell, Snapshot, Welcome

T = TypeVar("T")
Up = Hello | Packet
Down = Welcome | Snapshot | Farewell

MAX_UP_BYTES = 32 * 1024

_encoder = msgspec.msgpack.Encoder()
_up: msgspec.msgpack.Decoder[Up] = msgspec.msgpack.Decoder(Up)
_down: msgspec.msgpack.Decoder[Down] = msgspec.msgpack.Decoder(Down)


class ProtocolError(Exception):
    """Bytes that are not a message."""


def encode(message: Up | Down) -> bytes:
    """One message as bytes."""
    return _encoder.encode(message)


def decode_up(data: bytes) -> Up:
    """A client's message."""
    if len(data) > MAX_UP_BYTES:
        raise ProtocolError(f"a message of {len(data)} bytes is over the limit of {MAX_UP_BYTES}")
    return _decode(_up, data)


def decode_down(data: bytes) -> Down:
    """The server's message."""
    return _decode(_down, data)


def _decode(decoder: msgspec.msgpack.Decoder[T], data: bytes) -> T:
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ProtocolError(str(error)) from error
