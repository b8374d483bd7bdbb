"""Files that a command writes at the user's request: replays, traces, reports and screenshots.

They all behave alike. Only an older file of the same kind is replaced, and a failed write never stops the command.
"""

import re
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from msgspec import Struct

from game.errors import UserError

SIGNATURE_BYTES = 256


class OutputError(UserError):
    """A path cannot be written to, or holds something that must not be replaced."""


class FileKind(Struct, frozen=True):
    """A kind of file: its name in messages, and a pattern that matches its first bytes.

    `version` follows the name in a refusal, if the pattern matches only some files of the kind.
    """

    name: str
    signature: re.Pattern[bytes]
    version: str = ""


class OutputFile:
    """An unbuffered file, opened early so that a bad path is reported before any work is done.

    What the path holds stays until the first `write`. Use it as a context manager: on leaving, a failure is printed
    to standard error, and a new file that received nothing is removed.
    """

    def __init__(self, path: Path, kind: FileKind) -> None:
        """Open the path, making any missing folders. Raises `OutputError`."""
        self.path = path
        self.failure: str | None = None
        """A sentence for the user, once a write has failed. Later writes are then ignored."""
        self._kind = kind
        self._listeners: list[Callable[[str], object]] = []
        self._size: int | None = None  # None until the first write.
        try:
            self._created = not path.exists()
            self._is_stream = not self._created and _is_stream(path)
            if not (self._created or self._is_stream or _is_replaceable(path, kind)):
                raise OutputError(
                    f"{path} exists and is not a {kind.name}{kind.version}, so it will not be replaced"
                )
            if not path.parent.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("ab", buffering=0)
        except OSError as error:
            raise OutputError(f"cannot write the {kind.name} {path}: {error.strerror}") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._file.close()
        except OSError as error:  # A network drive may report a full disk only now.
            self._fail(error)
        if self._created and (self._size is None or (self.failure and not self._size)):
            with suppress(OSError):
                self.path.resolve().unlink()
        if self.failure:
            print(f"baldric: {self.failure}", file=sys.stderr)

    def on_failure(self, listener: Callable[[str], object]) -> None:
        """Call `listener` with `failure` when a write fails, or at once if one already has."""
        self._listeners.append(listener)
        if self.failure:
            listener(self.failure)

    def write(self, data: bytes) -> None:
        """Append all of `data` or, on failure, none of it. The first write replaces what the file held."""
        if self.failure:
            return
        try:
            if self._size is None:
                self._size = 0
                self._truncate()
            rest = memoryview(data)
            while rest:
                rest = rest[self._file.write(rest) :]
            self._size += len(data)
        except OSError as error:
            with suppress(OSError):
                self._truncate()
            self._fail(error)

    def _truncate(self) -> None:
        """Cut the file back to the end of the last whole write."""
        if not self._is_stream:
            self._file.truncate(self._size)

    def _fail(self, error: OSError) -> None:
        if self.failure is None:
            self.failure = f"Writing the {self._kind.name} {self.path} stopped: {error.strerror}."
            for listener in self._listeners:
                listener(self.failure)


def _is_stream(path: Path) -> bool:
    """Whether it is a pipe, a terminal or the like, where writing replaces nothing."""
    mode = path.stat().st_mode
    return stat.S_ISFIFO(mode) or stat.S_ISCHR(mode)


def _is_replaceable(path: Path, kind: FileKind) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        opening = file.read(SIGNATURE_BYTES)
    return not opening or kind.signature.match(opening) is not None
