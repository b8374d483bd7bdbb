"""Where sockets become links. Whatever could flood the server before a message is whole is stopped here."""

import asyncio
import os
import socket

from websockets.asyncio.server import Server as Listener
from websockets.asyncio.server import ServerConnection, serve

from game.errors import UserError
from game.links import websocket
from game.links.address import Address
from game.protocol.codec import MAX_UP_BYTES
from game.server.limits import Allowance, Limits
from game.server.server import Server

MOST_SOCKETS = 64
MOST_UNSENT_BYTES = 1024 * 1024
HANDSHAKE_SECONDS = 5


def listen(address: Address) -> socket.socket:
    """One listening socket. Of a name's addresses, it prefers IPv4."""
    try:
        found = socket.getaddrinfo(*address, type=socket.SOCK_STREAM)
        family, _, _, _, place = min(found, key=lambda each: each[0] != socket.AF_INET)
        listening = socket.create_server(place, family=family)
    except (socket.gaierror, UnicodeError) as error:
        raise UserError(f"Cannot listen on {address.host!r}: it is no address or known name.") from error
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise UserError(f"Cannot listen on {address}: {cause}. Try another --port or --bind.") from error
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # Accepted sockets inherit it.
    return listening


async def open_door(server: Server, listening: socket.socket) -> Listener:
    """Attach each WebSocket that arrives to the server, until the result is closed."""
    sockets: set[ServerConnection] = set()
    arrivals = Allowance(10, 100)

    class Metered(ServerConnection):
        """Counts sockets and raw bytes, which the library does not. Over a limit, it is cut without a word."""

        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            super().connection_made(transport)
            self._bytes = Allowance(MAX_UP_BYTES, 4 * MAX_UP_BYTES)
            sockets.add(self)
            if len(sockets) > MOST_SOCKETS or not arrivals.spend():
                self.transport.abort()

        def data_received(self, data: bytes) -> None:
            # Each ping is answered, whether or not its sender reads.
            if self._bytes.spend(len(data)) and self.transport.get_write_buffer_size() <= MOST_UNSENT_BYTES:
                super().data_received(data)
            else:
                self.transport.abort()

        def connection_lost(self, exc: Exception | None) -> None:
            sockets.discard(self)
            super().connection_lost(exc)

    async def carry(connection: ServerConnection) -> None:
        link = websocket.SocketLink(connection, "client")
        server.attach(link, Limits())
        await link.carry()

    return await serve(
        carry,
        sock=listening,
        create_connection=Metered,
        origins=[None],  # A browser always names the page that it is acting for.
        compression=None,
        server_header=None,
        max_size=MAX_UP_BYTES,
        open_timeout=HANDSHAKE_SECONDS,
        ping_interval=websocket.PING_SECONDS,
        ping_timeout=websocket.SILENCE_SECONDS,
        close_timeout=websocket.CLOSE_SECONDS,
        logger=websocket.QUIET,
    )
