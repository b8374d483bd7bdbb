"""What the player has chosen on the settings screen, and its file."""

import itertools
from collections.abc import Callable
from pathlib import Path
from textwrap import shorten
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from game.ui.actions import DEFAULTS, Action, Bindings, check_bindings
from radial.pygame_ui import Button, Mode

FILE = "settings.json"
VERSION = 1
MOST_BYTES = 100_000
LONGEST_FAULT = 160
DEAD_ZONES, UI_SCALES = (0.1, 0.7), (0.8, 1.3)


class _Header(Struct):
    """All that a file of any version has."""

    version: int = VERSION


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """`controls` holds only the actions that were rebound. `lessons` are those learned or skipped."""

    version: Annotated[int, Meta(ge=1)] = VERSION
    wheel_mode: Mode = Mode.HOLD
    dead_zone: Annotated[float, Meta(ge=DEAD_ZONES[0], le=DEAD_ZONES[1])] = 0.3
    ui_scale: Annotated[float, Meta(ge=UI_SCALES[0], le=UI_SCALES[1])] = 1.0
    volume: Annotated[float, Meta(ge=0, le=1)] = 0.7
    full_screen: bool = False
    reduced_motion: bool = False
    controls: dict[Action, tuple[Button, ...]] = {}
    lessons: tuple[str, ...] = ()

    @property
    def bindings(self) -> Bindings:
        """Every action's buttons."""
        return {**DEFAULTS, **self.controls}


class SettingsFile:
    """Holds the settings of `now`, and writes each change. Without a folder they last until the game ends."""

    def __init__(self, folder: Path | None, tell: Callable[[str], object]) -> None:
        self.now = Settings()
        self._path = folder / FILE if folder else None
        self._tell = tell
        try:
            if self._path and self._path.exists():
                self._read(self._path)
        except OSError as error:
            self._give_up(f"cannot be read ({error.strerror})")

    def change(self, **fields: Any) -> None:
        """Replace some fields, and save."""
        before, self.now = self.now, msgspec.structs.replace(self.now, **fields)
        if self._path is None or self.now == before:
            return
        draft = self._path.with_name(f"{FILE}.new")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(msgspec.json.format(msgspec.json.encode(self.now)))
            draft.replace(self._path)
        except OSError as error:
            self._give_up(f"cannot be saved ({error.strerror})")

    def _read(self, path: Path) -> None:
        try:
            if path.stat().st_size > MOST_BYTES:
                raise ValueError(f"it is over {MOST_BYTES} bytes")
            text = path.read_text("utf-8-sig")
            if msgspec.json.decode(text, type=_Header, strict=False).version > VERSION:
                self._give_up("is from a newer Baldric, so it is left untouched")
                return
            settings = msgspec.json.decode(text, type=Settings, strict=False)
            if fault := check_bindings(settings.bindings):
                raise ValueError(fault)
            self.now = settings
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            self._set_aside(path, f"cannot be used ({shorten(str(error), LONGEST_FAULT)})")

    def _set_aside(self, path: Path, trouble: str) -> None:
        names = (path.with_name(f"settings.damaged-{number}.json") for number in itertools.count(1))
        try:
            kept = path.rename(next(name for name in names if not name.exists()))
        except OSError:
            self._give_up(trouble)
        else:
            self._tell(f"{FILE} {trouble}. It is now {kept.name}, and the defaults are back.")

    def _give_up(self, trouble: str) -> None:
        self._path = None
        self._tell(f"{FILE} {trouble}. Changes to settings last until you quit.")
