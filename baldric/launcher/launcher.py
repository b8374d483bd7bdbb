"""The launcher: it answers the menus' requests by closing one session and opening the next in the same window.

A request that takes time is a generator, advanced once a frame while the old session goes on behind a dialog.
Closing that dialog closes the generator, whose `with` blocks undo what it had begun.
"""

import gc
import importlib
import sys
import threading
from argparse import Namespace
from collections.abc import Generator
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, assert_never

from baldric.launcher.coop_history import CoopHistory
from baldric.launcher.recent_replays import RecentReplays
from baldric.launcher.sessions import (
    Session,
    joined_session,
    remote_game,
    remote_session,
    solo_session,
)
from baldric.trace import Trace
from game.client.clock import GameClock
from game.content.catalogue import Content
from game.errors import UserError
from game.net.address import parse_address
from game.net.known_servers import KeyChanged
from game.server.auth import NEEDS_PASSWORD
from game.server.save_disk import OLD_GAMES, SaveError, SaveFolder
from game.sim.records import GameRecord
from game.ui.context import Context
from game.ui.requests import Host, Join, PlaySandbox, PlaySolo, Request, SessionInfo, StartAfresh, Watch
from game.ui.screens.coop import HostingDetails, key_warning
from game.ui.screens.dialogs import Dialog
from game.ui.shell import Shell

if TYPE_CHECKING:
    from baldric.launcher.hosting import HostedServer
    from baldric.launcher.hot_reload import HotReload

Steps = Generator[None, None, None]
FIRST_VISIT = "This server's key is now remembered. The menu shows its fingerprint."
WELCOME_MS = 15_000
"""How long a server that has answered may take to admit the player."""


class Launcher:
    """Runs sessions in one window until the player quits. Use it in a `with` block, which saves and stops all.

    Call `start_solo` or `start_joined`, and then `run`. `--record` and `--trace` cover the first session only.
    """

    session: Session
    _shell: Shell

    def __init__(self, options: Namespace, folder: Path, content: Content) -> None:
        self.exit_status = 0
        """1 if progress was lost or a file could not be written. Read it after the `with` block."""
        self.server: HostedServer | None = None
        """The server that this window hosts."""
        folder = folder.absolute()  # The screens say where files are.
        self._first_options = options
        self._options = Namespace(**vars(options) | {"record": None, "trace": None, "sandbox": False})
        self._folder, self._content = folder, content
        self._history, self._replays = CoopHistory(folder), RecentReplays(folder)
        self._open: ExitStack | None = None
        self._saved_game = False
        self._unsaved: tuple[bytes | None, GameRecord] | None = None
        self._pending: tuple[Request, Steps, Dialog] | None = None
        self._stopping: list[HostedServer] = []
        self._warnings = self._replays.warnings
        self.hot_reload: HotReload | None = None
        """Follows the `--content` folders, if there are any."""

    def __enter__(self) -> Self:
        if self._options.content:
            from baldric.launcher.hot_reload import HotReload

            self.hot_reload = HotReload(self._options.content, self._content)
        return self

    def __exit__(self, *error: Any) -> None:
        try:
            if self._pending:
                self._pending[1].close()
            if self._open:  # A recorder must know if an error left a tick half done.
                self._open.__exit__(*error)
                self.exit_status |= self.session.exit_status
        finally:
            if self.hot_reload:
                self.hot_reload.close()
            self._stop_hosting()
            for server in self._stopping:
                server.close()
            self._reap_servers()
        self.exit_status |= self._unsaved is not None

    def start_solo(self, shell: Shell) -> None:
        """Open the first session: the player's own game, or the sandbox if the options say so."""
        self._shell = shell
        self._open_solo(self._first_options)

    def start_joined(self, request: Join) -> None:
        """Open the first session, and its window, on a server. Raises `UserError` if nothing answers."""
        request = replace(request, address=str(parse_address(request.address)))
        self._enter(
            joined_session(self._first_options, request.address, self._folder, None, self._content), request
        )
        self._shell = self.session.app.shell

    def run(self) -> None:
        """Play until the player quits."""
        self._shell.window.run(self.frame)

    def frame(self, ms: int) -> bool:
        """Run one frame, and a step of any request. Returns False once the player has quit."""
        session, context = self.session, self._context
        if self.hot_reload:
            self._content = self.hot_reload.update(session)
        ready = context.client.ready
        if not session.app.frame(ms):
            return False
        if not ready and context.session and isinstance(context.session.reconnect, Join):
            # Only `baldric join` opens a session before it is admitted.
            if context.client.ready:
                self._history.remember(context.session.reconnect)
            elif context.client.ended:
                return False
        request, context.request = context.request, None
        if request and not self._pending:
            self._begin(request)
        self._advance()
        self._reap_servers()
        while self._warnings:
            self._context.toasts.warn(self._warnings.pop(0))
        if self.session is not session:
            del session, context
            gc.collect()  # The old session's sprite caches are large, and are in cycles.
            self.session.app.draw()
        return self._context.running

    @property
    def _context(self) -> Context:
        return self.session.app.context

    # Requests

    def _begin(self, request: Request) -> None:
        match request:
            case PlaySolo():
                self._stop_hosting()
                self._open_solo(self._options)
            case PlaySandbox():
                self._open_solo(Namespace(**vars(self._options) | {"sandbox": True}))
            case StartAfresh():
                self._start_afresh()
            case Watch(path):
                self._watch(path)
            case Host():
                self._wait_for(request, self._host(request), "Hosting", "Starting the server…")
            case Join():
                steps = self._connect(request, replace(request, trust=""))
                self._wait_for(request, steps, "Joining", f"Connecting to {request.address}…")
            case _:
                assert_never(request)

    def _wait_for(self, request: Request, steps: Steps, title: str, text: str) -> None:
        dialog = Dialog(self._context, title, text, "Cancel")
        self._context.screens.append(dialog)
        self._pending = request, steps, dialog

    def _advance(self) -> None:
        """Take the pending request one step on, or cancel it if its dialog has been closed."""
        if self._pending is None:
            return
        (request, steps, dialog), self._pending = self._pending, None
        if dialog not in self._context.screens:
            steps.close()
            return
        try:
            next(steps)
        except StopIteration:
            return
        except UserError as error:
            dialog.close()
            if isinstance(error, KeyChanged) and isinstance(request, Join):
                self._context.screens.append(key_warning(self._context, request, error))
            else:
                self._tell("Cannot host" if isinstance(request, Host) else "Cannot join", str(error))
        else:
            self._pending = request, steps, dialog

    def _start_afresh(self) -> None:
        self._close()
        saves = SaveFolder(self._folder)
        try:
            if self._unsaved:
                raise SaveError("Its latest progress cannot be saved.")
            saves.lock()
            kept = saves.retire()
        except (OSError, SaveError) as error:
            title, text = "Cannot start afresh", f"Your game could not be set aside, so it goes on.\n{error}"
        else:
            title, text = "A new game", "There was no save to keep."
            if kept:
                text = f"Your old game is kept in\n{kept}\n\nTo play it again, give that folder to baldric --save-dir."
        finally:
            saves.unlock()
        self._open_solo(self._options)
        self._tell(title, text)

    def _watch(self, path: Path) -> None:
        from baldric.launcher.replay_session import replay_session
        from game.replay.format import read
        from game.replay.playback import Playback

        self._close()  # First, because the replay may be of this very session.
        try:
            playback, game_clock = Playback(read(path), self._content), GameClock()
            self._enter(replay_session(playback, game_clock, Trace(game_clock), shell=self._shell))
        except UserError as error:
            self._open_solo(self._options)
            self._tell("Cannot play this replay", str(error))

    def _host(self, request: Host) -> Steps:
        yield from _preload("baldric.launcher.hosting")
        from baldric.launcher.hosting import LOOPBACK, HostedServer

        with ExitStack() as undo:
            if self.server is None or not self.server.running:  # Otherwise the host is only reconnecting.
                self._stop_hosting()
                while self._stopping:  # It still has the port and the save.
                    yield
                self.server = HostedServer(request, self._folder / "server", self._options.content)
                undo.callback(self._stop_hosting)
            ready = yield from self.server.starting()
            own = Join(f"{LOOPBACK}:{ready.port}", request.name, request.password)
            yield from self._connect(own, request, ready.fingerprint)
            undo.pop_all()
        self._context.screens.append(HostingDetails(self._context, self.server.details()))
        if ready.warnings:
            self._tell("About the co-op save", "\n".join(ready.warnings))
            ready.warnings.clear()

    def _connect(self, join: Join, reconnect: Host | Join, own_key: str = "") -> Steps:
        """Join a server, and leave the present session only once the first snapshot is in."""
        yield from _preload("baldric.launcher.dialling")
        from baldric.launcher.dialling import dial_in_background

        dialled = yield from dial_in_background(join, self._folder, own_key)
        with ExitStack() as stack:
            game = stack.enter_context(remote_game(self._options, self._content, dialled))
            client, clock = game.views.client, self._context.game_clock
            began = clock.ms
            while not client.ready:
                if client.ended or game.game_clock.ms > WELCOME_MS:
                    reason = client.ended or "The server did not let you in, and gave no reason."
                    raise UserError("This server needs a password." if reason == NEEDS_PASSWORD else reason)
                yield
                game.game_clock.ms = clock.ms - began
                client.pump()
            self._close()
            self._enter(remote_session(game, self._shell), reconnect, stack.pop_all())
        self._history.remember(reconnect)
        if dialled.news:
            self._context.toasts.tell(FIRST_VISIT, "icons/baldric_logo")

    # Sessions

    def _open_solo(self, options: Namespace) -> None:
        """Open the player's own game or the sandbox. If the save cannot be used, the game is one that is not saved."""
        self._close()
        open_game = partial(solo_session, options, content=self._content, shell=self._shell)
        if options.sandbox:
            self._enter(open_game(None))
            return
        unsaved = self._unsaved[1] if self._unsaved and self._unsaved[0] == self._save_bytes() else None
        try:
            self._enter(open_game(self._folder, recent=self._replays, unsaved=unsaved))
        except SaveError as error:
            print(f"baldric: {error}", file=sys.stderr)
            self._enter(open_game(None))
            assert self.session.server
            self.session.server.saving = False
            self._tell(
                "Your save cannot be opened",
                f"{error}\n\nYou can play a new game meanwhile, but it will not be saved. Co-op works as usual.",
            )
        else:
            self._saved_game, self._unsaved = True, None

    def _enter(
        self,
        opening: AbstractContextManager[Session],
        reconnect: Host | Join | None = None,
        stack: ExitStack | None = None,
    ) -> None:
        """Make a session the current one. Closing it also closes `stack`."""
        with stack or ExitStack() as opened:
            self.session = opened.enter_context(opening)
            self._open = opened.pop_all()
        self._context.session = SessionInfo(
            self._folder / OLD_GAMES,
            self._replays.folder,
            self._history.recent_servers,
            self._history.last_hosted,
            self._replays.entries,
            reconnect,
            self.server.details() if self.server else None,
            self.session.fingerprint,
        )

    def _close(self) -> None:
        """Close the current session, if it is open. Progress that cannot be saved is kept for the player's return."""
        if self._open is None:
            return
        stack, self._open = self._open, None
        stack.close()
        self.exit_status |= any(file.failure for file in self.session.files)
        server = self.session.server
        if self._saved_game and server and not server.saving:
            self._unsaved = self._save_bytes(), server.record()
            self._warnings.append("Your solo game could not be saved. It lasts only until you quit.")
        self._saved_game = False

    def _save_bytes(self) -> bytes | None:
        """The save as it is on the disk, to tell whether another game has played it since."""
        saves = SaveFolder(self._folder)
        with suppress(OSError, SaveError):
            return saves.read(saves.latest)
        return None

    def _stop_hosting(self) -> None:
        if self.server:
            self.server.stop()
            self._stopping.append(self.server)
            self.server = None

    def _reap_servers(self) -> None:
        for server in [each for each in self._stopping if not each.running]:
            self._stopping.remove(server)
            if server.failed:
                warning = f"The co-op server ended without a last save in {server.folder}."
                print(f"baldric: {warning}", file=sys.stderr)
                self._warnings.append(warning)
                self.exit_status = 1

    def _tell(self, title: str, text: str) -> None:
        self._context.screens.append(Dialog(self._context, title, text))


def _preload(module: str) -> Steps:
    """Import a module on a thread. The network's libraries are slow to load, so start-up leaves them until now."""
    thread = threading.Thread(target=importlib.import_module, args=[module], name="import")
    thread.start()
    while thread.is_alive():
        yield
