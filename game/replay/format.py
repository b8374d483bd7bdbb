"""The replay file: a header line, then compressed chunks. docs/replays.md describes the format.

Reading checks the limits and every checksum, but unpacks a chunk only when it is needed.
"""

import codecs
import re
import struct
import zlib
from enum import Enum
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.errors import UserError
from game.output_file import FileKind

FORMAT = 2
MB = 2**20
MAX_HOURS = 2
MAX_MS = MAX_HOURS * 3_600_000
MAX_BYTES = 256 * MB
MAX_CHUNKS = 50_000
MAX_HEADER_BYTES = 16 * MB
"""A format 1 header holds a whole save."""
MAX_ERROR_LENGTH = 160

_OPENING = re.compile(rb'\s*\{\s*"baldric_replay"\s*:\s*(\d{1,9})')
REPLAY_FILE = FileKind("replay", re.compile(rb'\{"baldric_replay":2,'), " in format 2")
PLAY_WITH_RELEASE = (
    "Release 0.1.0 plays it: in a clone of Baldric, run `git worktree add ../baldric-0.1.0 cddbed4`, "
    "and install that folder with pip in a new virtual environment"
)
_CHUNK_HEAD = struct.Struct("<4sIII")
_CHECKSUM = struct.Struct("<I")
_Text = Annotated[str, Meta(max_length=255)]


class ReplayError(UserError):
    """A replay that cannot be read or played."""


class Kind(Enum):
    """The kinds of chunk. A reader skips any that it does not know."""

    SCHEMA = b"SCHM"
    CONTENT = b"CONT"
    BLOCK = b"BLOK"
    JOURNAL = b"JRNL"
    END = b"END "


MAX_UNPACKED = {Kind.SCHEMA: MB, Kind.CONTENT: 64 * MB, Kind.BLOCK: 4 * MB, Kind.JOURNAL: MB, Kind.END: 0}
MAX_JOURNAL_BYTES = 64 * MB


class Header(Struct, frozen=True, omit_defaults=True):
    """The first line. `start` is the save that a solo game started from; a co-op client has none."""

    baldric_replay: int
    version: _Text
    content: _Text
    rules: _Text = ""
    folders: Annotated[tuple[_Text, ...], Meta(max_length=255)] = ()
    seed: int = 0
    sandbox: bool = False
    start: msgspec.Raw = msgspec.Raw()


class Chunk(Struct, frozen=True):
    """One chunk, still compressed. `ms` is the replay's time at its end, and `size` its length unpacked."""

    kind: Kind
    ms: int
    size: int
    packed: bytes | memoryview

    @classmethod
    def of(cls, kind: Kind, ms: int, data: bytes) -> "Chunk":
        """Compress some data."""
        return cls(kind, ms, len(data), zlib.compress(data))

    def encode(self) -> bytes:
        """Serialize it for the file."""
        data = _CHUNK_HEAD.pack(self.kind.value, self.ms, self.size, len(self.packed)) + self.packed
        return data + _CHECKSUM.pack(zlib.crc32(data))

    def unpack(self) -> bytes:
        """Decompress it, never to more than its stated size. Raises `ValueError`."""
        try:
            data = zlib.decompressobj().decompress(self.packed, self.size + 1)
        except zlib.error as error:
            raise ValueError(error) from error
        if len(data) != self.size:
            raise ValueError("a chunk does not have the size that it states")
        return data


class Replay(Struct, frozen=True):
    """A replay file in memory. Format 1 has no chunks: all that follows its header is `text`, its journal."""

    name: str
    header: Header
    chunks: list[Chunk]
    text: bytes = b""

    def all(self, kind: Kind) -> list[Chunk]:
        """The chunks of one kind, in order."""
        return [chunk for chunk in self.chunks if chunk.kind is kind]

    @property
    def cut_off(self) -> bool:
        """Whether the game stopped before it could end the file."""
        if self.header.baldric_replay == 1:
            return not re.search(rb'\[\s*"end"[^\]]*\]\s*\Z', self.text[-1000:])
        return self.chunks[-1].kind is not Kind.END

    def damaged(self, cause: object) -> ReplayError:
        """The error to raise for a fault that was found inside the file."""
        return ReplayError(f"{self.name} is damaged: {plain(str(cause))}")


def game_version() -> str:
    """This build's version."""
    from importlib.metadata import version  # It is slow to import, so a recorder asks on its worker thread.

    return version("baldric")


def read(path: Path) -> Replay:
    """Read a replay file. Raises `ReplayError`, with the cause."""
    try:
        if path.exists() and not path.is_file():
            raise ReplayError(f"{path} is not a file")
        if path.stat().st_size > MAX_BYTES:
            raise ReplayError(f"{path} is over the limit of {MAX_BYTES // MB} MB for a replay")
        return decode(str(path), path.read_bytes())
    except OSError as error:
        raise ReplayError(f"cannot read {path}: {error.strerror}") from error


def decode(name: str, data: bytes) -> Replay:
    """Parse a replay's bytes. `name` is for messages. Raises `ReplayError`."""
    data = data.removeprefix(codecs.BOM_UTF8)
    opening = _OPENING.match(data)
    if opening is None:
        raise ReplayError(f"{name} is not a replay; `baldric --record FILE` makes one")
    if not 1 <= (stated := int(opening[1])) <= FORMAT:
        raise ReplayError(
            f"{name} is in replay format {stated}, and this version reads formats 1 to {FORMAT}"
        )
    body = data.find(b"\n", opening.end(), MAX_HEADER_BYTES) + 1
    try:
        header = msgspec.json.decode(data[:body], type=Header)
        if header.baldric_replay == 1:
            return Replay(name, header, [], data[body:])
        replay = Replay(name, header, _split(data, body))
    except (ValueError, RecursionError) as error:
        raise ReplayError(f"{name} is damaged: {plain(str(error))}") from error
    if not replay.all(Kind.BLOCK):
        raise ReplayError(f"{name} is cut off before its first second")
    if [chunk.kind for chunk in replay.chunks[:2]] != [Kind.SCHEMA, Kind.CONTENT]:
        raise replay.damaged("it does not start with its schema and its content")
    if sum(chunk.size for chunk in replay.all(Kind.JOURNAL)) > MAX_JOURNAL_BYTES:
        raise replay.damaged(f"its journal is over the limit of {MAX_JOURNAL_BYTES // MB} MB")
    return replay


def _split(data: bytes, start: int) -> list[Chunk]:
    """The chunks from `start` on. Half a chunk at the end is a cut, and so are the zeros that a power cut leaves."""
    chunks: list[Chunk] = []
    view, kinds, ms_before = memoryview(data), {kind.value: kind for kind in Kind}, 0
    for _ in range(MAX_CHUNKS + 1):
        if start + _CHUNK_HEAD.size > len(data):
            return chunks
        code, ms, size, length = _CHUNK_HEAD.unpack_from(data, start)
        end = start + _CHUNK_HEAD.size + length
        if data[end : end + _CHECKSUM.size] != _CHECKSUM.pack(zlib.crc32(view[start:end])):
            if len(data.rstrip(b"\0")) < end + _CHECKSUM.size:
                return chunks
            raise ValueError(f"the chunk at byte {start:,} has the wrong checksum")
        if not ms_before <= ms <= MAX_MS:
            raise ValueError(f"the chunk at byte {start:,} is out of order, or past {MAX_HOURS} hours")
        if kind := kinds.get(code):
            if size > MAX_UNPACKED[kind]:
                raise ValueError(f"a chunk is over the limit of {MAX_UNPACKED[kind] // MB} MB for its kind")
            chunks.append(Chunk(kind, ms, size, view[end - length : end]))
        start, ms_before = end + _CHECKSUM.size, ms
    raise ValueError(f"it is over the limit of {MAX_CHUNKS:,} chunks")


def plain(text: str) -> str:
    """Make text from a file short and safe to print."""
    return "".join(filter(str.isprintable, text[:MAX_ERROR_LENGTH]))
