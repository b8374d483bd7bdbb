"""The authority. It owns the world, admits players, and trusts nothing that arrives on a link.

It has no clock and no I/O of its own: whoever runs it calls `pump`, `tick` and `publish`.
"""

import hashlib
import hmac

from game.content.catalogue import Content
from game.links import Link
from game.motion import ticks
from game.protocol import VERSION
from game.protocol.codec import ProtocolError, decode_up, encode
from game.protocol.commands import Hello, Packet
from game.protocol.snapshots import Welcome
from game.server.seat import Seat
from game.sim.records import GameRecord
from game.sim.world import World
from game.words import Say

MOST_PLAYERS = 4
HELLO_TICKS = ticks(10)
MOST_INPUT_CREDIT = 15
"""A tick earns a client one input. It may save this many up to catch up after jitter, but never go faster."""

SOLO_TOKEN = ""


class Server:
    """`snapshot_ticks` tells clients how often `publish` will be called."""

    def __init__(
        self,
        content: Content,
        seed: int,
        record: GameRecord | None = None,
        *,
        sandbox: bool = False,
        password: str = "",
        snapshot_ticks: int = 1,
        say: Say = lambda _: None,
    ) -> None:
        record = record or GameRecord()
        self.world = World(content, seed, record.run, sandbox=sandbox, say=say)
        self.seats: list[Seat] = []
        self._absent = dict(record.players)
        self._password = password
        self._snapshot_ticks = snapshot_ticks
        self._last_player = 0

    def attach(self, link: Link) -> None:
        """Take a new connection."""
        self.seats.append(Seat(link, self.world.tick))

    def pump(self) -> None:
        """Read what has arrived, and run its commands. This works while the world is paused, too."""
        for seat in list(self.seats):
            try:
                for data in seat.link.receive():
                    self._read(seat, decode_up(data))
            except ProtocolError as error:
                seat.dismiss(str(error))
            if seat.player is None and self.world.tick - seat.since > HELLO_TICKS:
                seat.dismiss("No greeting arrived.")
            if seat.link.closed:
                self._vacate(seat)

    def tick(self) -> None:
        """Apply each player's queued inputs, and step the world."""
        for seat in self.seats:
            seat.input_credit = min(MOST_INPUT_CREDIT, seat.input_credit + 1)
            # One a tick keeps a pawn smooth for others; a second drains a backlog.
            for _ in range(2 if len(seat.inputs) > self._snapshot_ticks + 4 else 1):
                if seat.player and seat.inputs and seat.input_credit:
                    controls = seat.inputs.popleft()
                    seat.input_credit -= 1
                    seat.input_seq = controls.seq
                    self.world.act(seat.player.id, controls)
        self.world.step()

    def publish(self) -> None:
        """Send every player a snapshot."""
        scenery = self.world.scenery()
        for seat in self.seats:
            seat.cues.extend(self.world.cues)
            seat.publish(scenery, self.world.players)
        self.world.cues.clear()

    def record(self) -> GameRecord:
        """Everything that is saved."""
        present = {seat.key: seat.player.record() for seat in self.seats if seat.player}
        return GameRecord(self.world.run.record(), self._absent | present)

    def _read(self, seat: Seat, message: Hello | Packet) -> None:
        if isinstance(message, Hello) and seat.player is None:
            self._admit(seat, message)
        elif isinstance(message, Packet) and seat.player is not None:
            seat.acknowledge(message.seen)
            seat.inputs.extend(message.inputs)
            for order in message.orders:
                seat.order_seq = order.seq
                if reason := self.world.act(seat.player.id, order.command):
                    seat.refusals.append((order.seq, reason))
        else:
            raise ProtocolError("A greeting must come first, and only once.")

    def _admit(self, seat: Seat, hello: Hello) -> None:
        ours = self.world.content.fingerprint
        if hello.version != VERSION:
            raise ProtocolError(
                f"The server speaks protocol version {VERSION}, and you speak {hello.version}."
            )
        if not hmac.compare_digest(hello.password.encode(), self._password.encode()):
            raise ProtocolError("Wrong password.")
        if hello.content != ours:
            raise ProtocolError(f"The server has other content ({ours}) than you ({hello.content}).")
        key = hashlib.sha256(hello.token.encode()).hexdigest()
        for other in [each for each in self.seats if each.player and each.key == key]:
            other.dismiss("You have joined again from somewhere else.")
            self._vacate(other)
        if len(self.world.players) >= MOST_PLAYERS:
            raise ProtocolError(f"The server is full: it has {MOST_PLAYERS} players.")
        self._last_player += 1
        name = "".join(filter(str.isprintable, hello.name)).strip() or f"Player {self._last_player}"
        seat.key = key
        seat.player = self.world.join(self._last_player, name, self._absent.pop(key, None))
        seat.link.send(encode(Welcome(seat.player.id, self._snapshot_ticks, self.world.sandbox)))

    def _vacate(self, seat: Seat) -> None:
        if seat.player:
            self._absent[seat.key] = self.world.leave(seat.player.id)
            seat.player = None
        if seat in self.seats:
            self.seats.remove(seat)
