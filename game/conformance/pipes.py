"""Lines to and from a running program, whatever it does: every wait has a deadline and every buffer a limit.

Each pipe has a thread, because Windows cannot poll pipes. A thread closes its own pipe.
"""

import contextlib
import queue
import subprocess
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from game.conformance.process_tree import ProcessTree

MAX_LINE_BYTES = 16 << 20
CHUNK_BYTES = 1 << 16
CHUNKS_AHEAD = 16
STDERR_TAIL_BYTES = 8192
POLL_SECONDS = 0.05
DRAIN_SECONDS = 0.5


class LineTooLongError(Exception):
    """A line ran past MAX_LINE_BYTES."""


class Pipes:
    """A running program. Call `end` once when done with it."""

    def __init__(self, command: Sequence[str], folder: Path | None) -> None:
        self._tree = ProcessTree(command, folder)
        self._outgoing: queue.Queue[bytes] = queue.Queue()
        self._incoming: queue.Queue[bytes] = queue.Queue(CHUNKS_AHEAD)
        self._ended = threading.Event()
        self._unread = bytearray()
        self._stderr_tail = b""
        root = self._tree.root
        self._threads = [
            threading.Thread(target=self._feed, args=[root.stdin], daemon=True),
            threading.Thread(target=self._read_stdout, args=[root.stdout], daemon=True),
            threading.Thread(target=self._read_stderr, args=[root.stderr], daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    @property
    def unfinished_line(self) -> str:
        """What has arrived since the last line feed."""
        return _text(self._unread)

    @property
    def stderr_tail(self) -> str:
        return _text(self._stderr_tail)

    def send(self, line: str) -> None:
        """Queue a line. It returns at once, even if the program never reads."""
        self._outgoing.put(line.encode() + b"\n")

    def read_line(self, deadline: float) -> str:
        """The next line of output. Raises TimeoutError, EOFError or LineTooLongError."""
        searched = 0
        while (end := self._unread.find(b"\n", searched)) < 0:
            searched = len(self._unread)
            if searched > MAX_LINE_BYTES:
                raise LineTooLongError
            self._unread += self._next_chunk(deadline)
        line = self._unread[:end]
        del self._unread[: end + 1]
        return _text(line)

    def end(self, grace_seconds: float) -> int | None:
        """End its input, wait, then kill what is left. Returns its status, if it exited by itself."""
        self._outgoing.put(b"")
        self._ended.set()
        try:
            return self._tree.root.wait(grace_seconds)
        except subprocess.TimeoutExpired:
            return None
        finally:
            self._tree.kill()
            with contextlib.suppress(queue.Empty):
                self._incoming.get_nowait()  # Frees a reader that is waiting for room.
            for thread in self._threads:
                thread.join(DRAIN_SECONDS)

    def _next_chunk(self, deadline: float) -> bytes:
        while time.monotonic() < deadline:
            try:
                chunk = self._incoming.get(timeout=POLL_SECONDS)
            except queue.Empty:
                # A child may hold a crashed program's pipe open. A launcher's child may be the adapter.
                if self._tree.root.poll() not in (None, 0):
                    raise EOFError from None
                continue
            if not chunk:
                raise EOFError
            return chunk
        raise TimeoutError

    def _feed(self, pipe: IO[bytes]) -> None:
        # A broken pipe needs no report of its own: the answer that then fails to come makes one.
        with contextlib.suppress(OSError), pipe:
            while data := self._outgoing.get():
                while data:
                    data = data[pipe.write(data) :]

    def _read_stdout(self, pipe: IO[bytes]) -> None:
        with pipe:
            while True:
                chunk = pipe.read(CHUNK_BYTES)
                if not self._ended.is_set():
                    self._incoming.put(chunk)
                if not chunk:
                    return

    def _read_stderr(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := pipe.read(CHUNK_BYTES):
                self._stderr_tail = (self._stderr_tail + chunk)[-STDERR_TAIL_BYTES:]


def _text(data: bytes | bytearray) -> str:
    return data.decode("utf-8-sig", errors="replace")
