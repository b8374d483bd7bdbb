"""Sets up a game session: a window and its client, with a local server or a remote one."""

import secrets
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from baldric.launcher.recent_replays import RecentReplays
from baldric.launcher.tracing import open_trace
from baldric.trace import Trace
from baldric.trace.client import TracedViews
from baldric.trace.server import trace_server
from baldric.xray.log import EventLog
from baldric.xray.overlay import XRay
from game.client.clock import GameClock
from game.client.wheel_views import WheelViews
from game.content.catalogue import Content
from game.content.loading import load_content
from game.errors import UserError
from game.net import Link
from game.net.local import LaggedLink
from game.output_file import OutputFile
from game.protocol.commands import MAX_NAME, MAX_WORD
from game.server.inspection import inspect
from game.server.saves import Saves
from game.server.server import Server
from game.server.solo import Solo
from game.sim.records import GameRecord
from game.ui.app import App, LocalServer
from game.ui.render.window import SIZE
from game.ui.requests import Join
from game.ui.shell import Shell

if TYPE_CHECKING:
    from baldric.launcher.dialling import Dialled
    from game.replay.recording import Recorder

MAX_LAG_MS = 1000


class Session(Struct, frozen=True):
    """A running game. `server` is None in co-op and in a replay. `files` are its trace and its recording."""

    app: App
    trace: Trace
    server: Server | None
    xray: XRay
    files: tuple[OutputFile, ...]
    fingerprint: str = ""
    """Of a remote server's key."""
    change_content: Callable[[Content], None] | None = None
    """Goes on with the same game under other content. Only solo play has it. Call it between frames."""

    @property
    def failures(self) -> list[str]:
        """What went wrong in writing the `files` and the settings."""
        failures = [*(file.failure for file in self.files), self.app.context.settings.failure]
        return [failure for failure in failures if failure]

    @property
    def exit_status(self) -> int:
        """1 if the save or another file could not be written, and otherwise 0. Read it after the session ends."""
        return 1 if self.failures or (self.server and not self.server.saving) else 0


@contextmanager
def solo_session(
    options: Namespace,
    folder: Path | None,
    size: tuple[int, int] = SIZE,
    *,
    content: Content | None = None,
    shell: Shell | None = None,
    recent: RecentReplays | None = None,
    unsaved: GameRecord | None = None,
) -> Iterator[Session]:
    """A game against a server in this process. Without a `folder`, it reads and writes no save.

    Without a `shell`, it opens a window of this `size`. The game is recorded in `recent`, unless `--record` names
    a file. `unsaved` is progress that could not be written, to play in place of the folder's save.
    """
    _check_lag(options.lag)
    content, game_clock = content or load_content(options.content), GameClock()
    seed = secrets.randbelow(2**31) if options.seed is None else options.seed
    with ExitStack() as stack:
        recording = _open_recording(stack, options.record)
        trace = stack.enter_context(open_trace(options.trace, game_clock, options.record))
        files = (trace.file, recording)
        saves = Saves(folder) if folder and not options.sandbox else None
        record = saves.load() if saves else None
        record = unsaved or record
        server = Server(content, seed, record, sandbox=options.sandbox)
        trace_server(server, trace)
        if saves:
            stack.callback(_close, saves, server)
            if recent and not recording:  # The save's lock keeps other games out of this folder too.
                recording = stack.enter_context(recent.recording(lambda: server.world.tick))
        solo = Solo(server, saves)
        link, recorder = _lagged(options, solo.link, game_clock), None
        local: LocalServer = solo
        if recording:
            from game.replay.recording import Recorder, solo_header

            header = solo_header(server.world, seed, record, options.content)
            recorder = stack.enter_context(Recorder(recording.write, header, content))
            link, local = recorder.tap(link), recorder.journalled(solo)
        views = TracedViews(trace, content, link)
        log = _event_log(trace)
        app = App(views, game_clock, local, shell or Shell(content, folder, size))
        stack.callback(app.context.settings.close)
        _record_view(stack, app, recorder)

        def change_content(content: Content) -> None:
            """Leave and rejoin within one frame, so that the game is restored as it is from a save."""
            if recorder:
                recorder.end_journal()
            app.context.client.flush()
            app.context.client.link.close()  # This delivers whatever `--lag` is holding back.
            solo.change_content(content)
            log.clear()  # Its entry ids were the old world's.
            link = recorder.tap(solo.link) if recorder else solo.link
            views = TracedViews(trace, content, link)
            solo.exchange(tick=False)
            views.client.pump()
            lagged = _lagged(options, solo.link, game_clock)  # Only now, so that joining takes no time.
            views.client.link = recorder.tap(lagged) if recorder else lagged
            app.resume_with(views)

        yield replace(_session(app, trace, log, server, files), change_content=change_content)


class RemoteGame(Struct, frozen=True):
    """A client that has greeted a server, and has no window yet."""

    views: WheelViews
    game_clock: GameClock
    trace: Trace
    log: EventLog
    recording: OutputFile | None
    recorder: "Recorder | None"
    fingerprint: str


@contextmanager
def remote_game(options: Namespace, content: Content, dialled: "Dialled") -> Iterator[RemoteGame]:
    """Greet a server over an open link, and close the link at the end."""
    game_clock = GameClock(shared=True)
    link = _lagged(options, dialled.link, game_clock)
    with closing(link), ExitStack() as stack:
        recording, recorder = _open_recording(stack, options.record), None
        trace = stack.enter_context(open_trace(options.trace, game_clock, options.record))
        if recording:
            from game.replay.recording import Recorder, client_header

            header = client_header(content, options.content)
            recorder = stack.enter_context(Recorder(recording.write, header, content))
            link = recorder.tap(link)
        login = {"name": dialled.name, "guest": dialled.guest, **dialled.credentials._asdict()}
        views = TracedViews(trace, content, link, **login)
        yield RemoteGame(
            views, game_clock, trace, _event_log(trace), recording, recorder, dialled.fingerprint
        )


@contextmanager
def remote_session(game: RemoteGame, shell: Shell) -> Iterator[Session]:
    """Show a remote game in a window."""
    app = App(game.views, game.game_clock, None, shell)
    with closing(app.context.settings), ExitStack() as stack:
        _record_view(stack, app, game.recorder)
        session = _session(app, game.trace, game.log, None, (game.trace.file, game.recording))
        yield replace(session, fingerprint=game.fingerprint)


@contextmanager
def joined_session(
    options: Namespace,
    address: str,
    folder: Path | None,
    size: tuple[int, int] | None = SIZE,
    content: Content | None = None,
) -> Iterator[Session]:
    """A game on the server at an address, in a new window. `options` also has a name and a password.

    It waits for the connection. Without a `folder` the player could never return, so they join as a guest.
    """
    from baldric.launcher.dialling import dial  # Solo play starts sooner without it.

    for flag, text, most in (("--name", options.name, MAX_NAME), ("--password", options.password, MAX_WORD)):
        if len(text) > most or not text.isprintable():
            raise UserError(f"{flag} takes up to {most} printable characters")
    _check_lag(options.lag)
    content = content or load_content(options.content)
    dialled = dial(Join(address, options.name, options.password), folder)
    for news in dialled.news:
        print(f"baldric: {news}", file=sys.stderr)
    with (
        remote_game(options, content, dialled) as game,
        remote_session(game, Shell(content, folder, size)) as session,
    ):
        yield session


def _open_recording(stack: ExitStack, path: Path | None) -> OutputFile | None:
    if path is None:
        return None
    from game.replay.format import REPLAY_FILE  # Only a game that is recorded pays for these imports.

    return stack.enter_context(OutputFile(path, REPLAY_FILE))


def _record_view(stack: ExitStack, app: App, recorder: "Recorder | None") -> None:
    if recorder:
        from game.replay.view_recorder import ViewRecorder

        app.overlays.append(overlay := ViewRecorder(app, recorder))
        stack.callback(overlay.update, 0)  # The last frame has no next one to record it.


def _event_log(trace: Trace) -> EventLog:
    """The X-ray's log. Make it before the app, because the player may join as the app opens."""
    log = EventLog()
    trace.listeners.append(log)
    return log


def _session(
    app: App,
    trace: Trace,
    log: EventLog,
    server: Server | None,
    outputs: tuple[OutputFile | None, ...],
) -> Session:
    xray = XRay(app.context, log, (lambda player: inspect(server.world, player)) if server else None)
    app.overlays.append(xray)
    files = tuple(file for file in outputs if file)
    for file in files:
        file.on_failure(app.context.toasts.warn)
    return Session(app, trace, server, xray, files)


def _check_lag(lag: int) -> None:
    if not 0 <= lag <= MAX_LAG_MS:
        raise UserError(f"--lag is from 0 to {MAX_LAG_MS} milliseconds, not {lag}")


def _lagged(options: Namespace, link: Link, game_clock: GameClock) -> Link:
    return LaggedLink(link, options.lag, lambda: game_clock.ms) if options.lag else link


def _close(saves: Saves, server: Server) -> None:
    saves.close(server)
    for notice in saves.notices:
        print(f"baldric: {notice}", file=sys.stderr)
