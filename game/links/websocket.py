"""A link over a WebSocket: one binary message for each of ours.

An asyncio loop carries the bytes. The link's own calls only touch two bounded queues, from any thread.
"""

import asyncio
import atexit
import contextlib
import logging
import socket
import threading
from collections import deque
from concurrent.futures import Future

from websockets.asyncio import client
from websockets.asyncio.connection import Connection
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from game.errors import UserError
from game.links import Link
from game.links.address import Address, parse_address

OPEN_SECONDS = 8
PING_SECONDS = 1
SILENCE_SECONDS = 7
"""A peer that leaves a ping unanswered for this long is lost."""
CLOSE_SECONDS = 1
MOST_QUEUED = 2048
"""Messages that may wait in each direction. One more ends the link."""
MAX_DOWN_BYTES = 4 * 1024 * 1024

QUIET = logging.Logger("websockets", logging.CRITICAL)
"""For the library, which would print a traceback for a peer's fault. `closed` tells of those."""


class SocketLink:
    """Made inside the loop that runs `carry`. `peer` names the other end in `closed`: "server" or "client"."""

    def __init__(self, connection: Connection, peer: str) -> None:
        self._connection = connection
        self._peer = peer
        self._loop = asyncio.get_running_loop()
        self._inbox: deque[bytes] = deque()
        self._outbox: deque[bytes] = deque()
        self._work = asyncio.Event()
        self._ended: str | None = None

    @property
    def closed(self) -> str | None:
        """None until the last message has been read, since that one may give a better reason."""
        ended = self._ended
        return None if self._inbox else ended

    def send(self, data: bytes) -> None:
        if len(self._outbox) >= MOST_QUEUED:
            self._end(f"The {self._peer} has stopped reading.")
        elif not self._ended:
            self._outbox.append(data)
            self._soon_write()

    def receive(self) -> list[bytes]:
        return [self._inbox.popleft() for _ in range(len(self._inbox))]

    def close(self) -> None:
        self._end("The connection was closed.")
        self._inbox.clear()

    async def carry(self) -> None:
        """Move messages both ways until the connection is over."""
        writer = asyncio.create_task(self._write())
        try:
            while True:
                self._take(await self._connection.recv())
        except ConnectionClosed as closing:
            self._end(self._explain(closing))
        finally:
            writer.cancel()

    def _take(self, message: str | bytes) -> None:
        if isinstance(message, str):
            self._end(f"The {self._peer} sent text, and the game's messages are binary.")
        elif len(self._inbox) >= MOST_QUEUED:
            self._end(f"The {self._peer} sent too much, too fast.")
        elif not self._ended:
            self._inbox.append(message)

    async def _write(self) -> None:
        with contextlib.suppress(ConnectionClosed):
            while not self._ended or self._outbox:
                if self._outbox:
                    await self._connection.send(self._outbox.popleft())
                else:
                    await self._work.wait()
                    self._work.clear()
            await self._connection.close(reason=self._ended)

    def _end(self, reason: str) -> None:
        if not self._ended:
            self._ended = reason
            self._soon_write()

    def _soon_write(self) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has just ended, with the connection.
            self._loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        self._work.set()
        if self._ended:  # The writer would wait for ever on a peer that does not read.
            self._loop.call_later(2 * CLOSE_SECONDS, self._connection.transport.abort)

    def _explain(self, closing: ConnectionClosed) -> str:
        """In our words: the peer's own reason is not to be trusted on a console."""
        if closing.sent and not closing.rcvd_then_sent:
            if closing.sent.code == CloseCode.INTERNAL_ERROR:  # How the keep-alive gives up.
                return f"The {self._peer} has stopped answering."
            if closing.sent.code == CloseCode.MESSAGE_TOO_BIG:
                return f"The {self._peer} sent a message that is too large."
        if closing.rcvd:
            return f"The {self._peer} closed the connection."
        return f"The connection to the {self._peer} was lost."


def connect(address: str) -> Link:
    """Open a link to a server, or raise a `UserError` that says why not. Only this call waits."""
    opened: Future[SocketLink] = Future()
    carrier = _dial(parse_address(address), opened)
    thread = threading.Thread(target=asyncio.run, args=[carrier], name="link", daemon=True)
    thread.start()
    link = opened.result()
    atexit.register(thread.join, 2 * CLOSE_SECONDS)  # So that the last commands still go out.
    atexit.register(link.close)
    return link


async def _dial(address: Address, opened: Future[SocketLink]) -> None:
    try:
        connection = await client.connect(
            f"ws://{address}/",
            proxy=None,
            compression=None,
            open_timeout=OPEN_SECONDS,
            ping_interval=PING_SECONDS,
            ping_timeout=SILENCE_SECONDS,
            close_timeout=CLOSE_SECONDS,
            max_size=MAX_DOWN_BYTES,
            logger=QUIET,
        )
    except Exception as error:
        opened.set_exception(UserError(f"Cannot join {address}: {_why_not(error)}."))
        return
    link = SocketLink(connection, "server")
    opened.set_result(link)
    await link.carry()


def _why_not(error: Exception) -> str:
    match error:
        case TimeoutError():
            return f"there was no answer in {OPEN_SECONDS} seconds"
        case socket.gaierror() | UnicodeError():
            return "there is no host of that name"
        case WebSocketException() | ConnectionResetError():
            return "what answers there is not a Baldric server, or is too busy"
        case ConnectionRefusedError() | OSError(errno=None):  # No errno: each of a name's addresses failed.
            return "no server is listening there"
        case OSError(strerror=str(cause)):
            return cause
    return str(error)
