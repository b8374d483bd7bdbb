"""A game, wired together: a window's client, and either a server in this process or a link to one."""

import secrets
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.cli.options import add_content
from game.client.pace import Pace
from game.client.views import Views
from game.content.loading import load_content
from game.errors import UserError
from game.links import Link
from game.links.local import LaggedLink
from game.protocol.commands import MAX_NAME, MAX_WORD
from game.server.saves import Saves
from game.server.server import Server
from game.server.solo import Solo
from game.tools.trace import Trace
from game.ui.app import App
from game.ui.window import SIZE

MOST_LAG_MS = 1000


@dataclass(frozen=True)
class Session:
    """`server` is None when it is on another machine."""

    app: App
    trace: Trace
    server: Server | None


def add_client_flags(parser: ArgumentParser) -> None:
    """The flags of any command that has a client."""
    add_content(parser)
    parser.add_argument("--save-dir", metavar="DIR", type=Path, help="keep saves and settings here")
    parser.add_argument("--trace", metavar="FILE", type=Path, help="write every library event as a JSON line")
    parser.add_argument("--lag", metavar="MS", type=int, default=0, help="add this round trip to the link")


def add_solo_flags(parser: ArgumentParser) -> None:
    """The flags of any command that plays alone."""
    add_client_flags(parser)
    parser.add_argument("--seed", metavar="N", type=int, help="the same seed and play give the same run")
    parser.add_argument(
        "--sandbox", action="store_true", help="every item and an enemy spawner; saves no game"
    )


def add_join_flags(parser: ArgumentParser) -> None:
    """The flags of any command that joins a server."""
    parser.add_argument(
        "--name", metavar="N", default="", help="shown to the others; each name has its own gear"
    )
    parser.add_argument("--password", metavar="W", default="", help="the server's, if it has one")


@contextmanager
def solo_session(options: Namespace, folder: Path | None, size: tuple[int, int] = SIZE) -> Iterator[Session]:
    """A game against a server in this process. Without a `folder`, it reads and writes no save."""
    content, pace = load_content(options.content), Pace()
    seed = secrets.randbelow(2**31) if options.seed is None else options.seed
    with ExitStack() as stack:
        trace = _trace(options, pace, stack)
        saves = Saves(folder) if folder and not options.sandbox else None
        record = saves.load() if saves else None
        server = Server(content, seed, record, sandbox=options.sandbox, say=partial(trace, "server"))
        if saves:
            stack.callback(_close, saves, server)
        solo = Solo(server, saves)
        views = Views(content, _lagged(options, solo.link, pace), trace)
        yield Session(App(views, pace, solo, folder, size=size), trace, server)


@contextmanager
def joined_session(options: Namespace, address: str, folder: Path | None, token: str) -> Iterator[Session]:
    """A game on the server at an address. `options` also has a name and a password."""
    from game.links.websocket import connect  # Solo play starts sooner without it.

    for flag, text, most in (("--name", options.name, MAX_NAME), ("--password", options.password, MAX_WORD)):
        if len(text) > most or not text.isprintable():
            raise UserError(f"{flag} takes up to {most} printable characters")
    content, pace = load_content(options.content), Pace(shared=True)
    with ExitStack() as stack:
        trace = _trace(options, pace, stack)
        link = _lagged(options, connect(address), pace)
        stack.callback(link.close)
        views = Views(content, link, trace, name=options.name, token=token, password=options.password)
        yield Session(App(views, pace, None, folder), trace, None)


def _trace(options: Namespace, pace: Pace, stack: ExitStack) -> Trace:
    trace = Trace(pace)
    if options.trace:
        try:
            trace.write_to(stack.enter_context(options.trace.open("w", encoding="utf-8")))
        except OSError as error:
            raise UserError(f"cannot write the trace to {options.trace}: {error.strerror}") from error
    return trace


def _lagged(options: Namespace, link: Link, pace: Pace) -> Link:
    if not 0 <= options.lag <= MOST_LAG_MS:
        raise UserError(f"--lag is from 0 to {MOST_LAG_MS} milliseconds, not {options.lag}")
    return LaggedLink(link, options.lag, lambda: pace.ms) if options.lag else link


def _close(saves: Saves, server: Server) -> None:
    saves.close(server)
    for notice in saves.notices:
        print(f"baldric: {notice}", file=sys.stderr)
