"""What the menus and the launcher tell each other.

The interface cannot start a server or open a save. A screen sets `Context.request`, and the launcher that runs the
window closes this session and opens the next. `SessionInfo` is what the launcher tells the screens in return.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from game.net.address import DEFAULT_PORT


class PlaySolo(Struct, frozen=True):
    """Go back to the player's own game."""


class PlaySandbox(Struct, frozen=True):
    """Enter the sandbox."""


class StartAfresh(Struct, frozen=True):
    """Set the solo save aside, and begin a new game."""


@dataclass(frozen=True)
class Host:
    """Start a server and join it. It listens beyond this machine only if `public`."""

    name: str = "Host"
    password: str = field(default="", repr=False)
    port: int = DEFAULT_PORT
    public: bool = False


@dataclass(frozen=True)
class Join:
    """Join a server. `trust` is a fingerprint that the player has accepted in place of the remembered one."""

    address: str
    name: str = ""
    password: str = field(default="", repr=False)
    trust: str = ""


class Watch(Struct, frozen=True):
    """Watch a replay."""

    path: Path


Request = PlaySolo | PlaySandbox | StartAfresh | Host | Join | Watch


class Hosting(Struct, frozen=True):
    """A server that this window has started. `addresses` are those to give to others, likeliest first."""

    request: Host
    addresses: tuple[str, ...]
    fingerprint: str


class ReplayEntry(Struct, frozen=True):
    """A file in the replay list. `recent` is True for a run that the game recorded, and will one day delete."""

    path: Path
    time: datetime
    recent: bool
    recording: bool = False
    """Whether it is of the present session."""


class SessionInfo(Struct, frozen=True):
    """What the menus show about this session, and about others that could be opened.

    `reconnect` is the request that opened a co-op session, and `fingerprint` is of its server's key. The three
    callables read files, so call them once for each screen.
    """

    old_games_folder: Path
    replay_folder: Path
    recent_servers: Callable[[], Sequence[Join]]
    last_hosted: Callable[[], Host]
    replays: Callable[[], Sequence[ReplayEntry]]
    reconnect: Host | Join | None = None
    hosting: Hosting | None = None
    fingerprint: str = ""
