"""Autosave and loading: when a game is saved, which save is loaded, and what the player is told.

A save that cannot be written never stops play, and one that cannot be read is never overwritten.
"""

import math
import time
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from threading import Event

import platformdirs

from game.server.player_files import PlayerFiles
from game.server.save_disk import SaveError, SaveFolder
from game.server.save_format import Damaged, TooNew, decode, encode
from game.server.server import Server
from game.sim.records import GameRecord, PlayerRecord

__all__ = ["SaveError", "Saves", "default_folder"]

PAUSE_SECONDS = 0.008
"""A write waits this long, so that it does not take Python's lock from the busy frame that made the change."""
REST_SECONDS = 0.25
"""After a write, changes gather for this long."""
RETRY_SECONDS = 3.0
MAX_ARCHIVED_PER_SAVE = 16
"""So that a long queue of players to archive does not hold up the next save."""


def default_folder() -> Path:
    """Where this user's saves and settings live."""
    return platformdirs.user_data_path("baldric", appauthor=False)


class Saves:
    """Loads a game from a save folder, and autosaves it on a background thread.

    Callers pop `notices` and show them to the player.
    """

    def __init__(self, folder: Path) -> None:
        """Lock the folder. Raises `SaveError` if another game has it."""
        self.notices: deque[str] = deque()
        self._folder = SaveFolder(folder)
        self.archive = PlayerFiles(self._folder)
        """For a server that admits any number of players over time."""
        self._archive_failure = ""
        self._save_again_at = math.inf
        self._found: bytes | None = None
        self._damaged: list[Path] = []
        self._failure = ""
        self._changes = 0
        self._writer = ThreadPoolExecutor(1, "saves")
        self._writing: Future[dict[str, PlayerRecord]] | None = None
        self._closing = Event()
        try:
            self._folder.lock()
        except OSError as error:
            self._report_failure(error)

    def load(self) -> GameRecord:
        """The newest save that is whole, or a blank record. A `SaveError` leaves the folder as it was, unlocked."""
        try:
            record = self._choose()
        except SaveError:
            self._folder.unlock()
            raise
        if self._folder.locked:
            self._folder.sweep()
            try:
                self._set_unused_files_aside()
            except OSError as error:
                self._report_failure(error)
        return record

    def follow(self, server: Server) -> None:
        """Start an autosave if the game has changed and no write is in progress. Call it every frame."""
        server.saving = not self._failure
        if self._writing is not None:
            if not self._writing.done():
                return
            server.roster.forget(self._writing.result())  # This also raises any bug in the writer.
            self._writing = None
        if server.world.changes != self._changes or self._failure or time.monotonic() >= self._save_again_at:
            self._changes, self._save_again_at = server.world.changes, math.inf
            overflow = dict(islice(server.roster.overflow().items(), MAX_ARCHIVED_PER_SAVE))
            self._writing = self._writer.submit(self._write_and_rest, server.record(), overflow)

    def close(self, server: Server) -> None:
        """Save, wait until that is done, and let go of the folder. There may be a last notice."""
        if self._closing.is_set():
            return
        self._closing.set()
        try:
            self.archive.close()
            self._writer.shutdown()
            self._write(server.record())
            server.saving = not self._failure
        finally:
            self._folder.unlock()

    # Loading

    def _choose(self) -> GameRecord:
        folder, record = self._folder, None
        faults: dict[Path, str] = {}
        for path in (folder.latest, folder.previous):
            try:
                data = folder.read(path)
                if path == folder.latest:
                    self._found = data
                if data is not None:
                    record, folder.good = decode(data), data
                    break
            except OSError as error:
                raise SaveError(f"{path} cannot be read: {error.strerror}.") from error
            except TooNew as error:
                raise SaveError(f"{path} is from a newer Baldric: {error}. It was left untouched.") from error
            except Damaged as error:
                faults[path] = str(error)
        self._damaged = list(faults)
        self.archive.orphaned = record is None
        self.notices.extend(f"{path.name} is damaged: {fault}." for path, fault in faults.items())
        if record is None and faults:
            self.notices.append("There is no earlier save to go back to, so this is a new game.")
        elif record is not None and path == folder.previous:
            self.notices.append(
                f"{'' if faults else f'{folder.latest.name} is missing. '}The previous save was loaded."
            )
        return record or GameRecord()

    def _set_unused_files_aside(self) -> None:
        while self._damaged:
            if self._damaged[0].exists():
                self.notices.append(
                    f"The damaged save is kept as {self._folder.set_aside(self._damaged[0])}."
                )
            del self._damaged[0]
        if kept := self.archive.set_aside_orphans():
            self.notices.append(f"This is a new game. The earlier game's absent players are kept in {kept}.")

    # Writing, on the writer's thread until `close`

    def _write_and_rest(
        self, record: GameRecord, overflow: dict[str, PlayerRecord]
    ) -> dict[str, PlayerRecord]:
        """Save, then archive `overflow`, and return those who were archived.

        In this order a player's file is never ahead of the save, where it could hold loot that still lies in camp.
        """
        self._closing.wait(PAUSE_SECONDS)
        self._write(record)
        archived = overflow if overflow and not self._failure and self._archive(overflow) else {}
        self._closing.wait(RETRY_SECONDS if self._failure else REST_SECONDS)
        return archived

    def _archive(self, players: dict[str, PlayerRecord]) -> bool:
        """Write players' files, and schedule the save that leaves them out, or else another try."""
        try:
            self.archive.store(players)
        except (OSError, Damaged) as error:
            if (cause := _cause(error)) != self._archive_failure:
                self.notices.append(
                    f"Absent players cannot be moved to {self.archive.path}: {cause}. They stay in save.json."
                )
            self._archive_failure, self._save_again_at = cause, time.monotonic() + RETRY_SECONDS
            return False
        self._archive_failure, self._save_again_at = "", time.monotonic()
        return True

    def _write(self, record: GameRecord) -> None:
        try:
            if not self._folder.locked:
                self._lock_late()
            self._set_unused_files_aside()
            data = encode(record)
            if kept := self._folder.set_aside_replacement():
                self.notices.append(
                    f"save.json was replaced during play. The replacement was not loaded, and is "
                    f"kept as {kept}. To play it, quit and rename it to save.json."
                )
            self._folder.write(data)
        except (OSError, SaveError, Damaged) as error:
            self._report_failure(error)
        else:
            if self._failure:
                self.notices.append("Saving works again. Your progress is saved.")
            self._failure = ""

    def _lock_late(self) -> None:
        """Lock a folder that could not be locked at the start, unless another game has saved in it since."""
        self._folder.lock()
        try:
            if self._folder.read(self._folder.latest) != self._found:
                raise SaveError("Another game has saved there since this one began.")
        except (OSError, SaveError):
            self._folder.unlock()
            raise

    def _report_failure(self, error: Exception) -> None:
        """Add a notice that saving failed: once for each cause, and again on closing."""
        cause = _cause(error)
        if cause != self._failure or self._closing.is_set():
            self.notices.append(
                f"Your progress cannot be saved in {self._folder.path}: {cause}. Any earlier save is safe."
            )
        self._failure = cause


def _cause(error: Exception) -> str:
    return str(error.strerror if isinstance(error, OSError) and error.strerror else error).rstrip(".")
