"""One connection: its queued inputs, and what it has been sent."""

from collections import deque

import equipment
import radial
from game.links import Link
from game.protocol.codec import encode
from game.protocol.commands import Input
from game.protocol.snapshots import Condition, Cue, Farewell, Holdings, Private, Scenery, Snapshot
from game.sim.player import Player

MOST_UNSEEN = 40
"""A client that is this many snapshots behind is sent nothing until it answers; then it skips ahead."""
MOST_QUEUED_INPUTS = 30
MOST_WAITING = 256
"""Cues and refusals kept for a client's next snapshot. Older ones are dropped."""


class Seat:
    """`player` is None until a good `Hello`. Each delta is against what was sent, so none is ever missed."""

    def __init__(self, link: Link, tick: int) -> None:
        self.link = link
        self.since = tick
        self.player: Player | None = None
        self.key = ""
        self.inputs: deque[Input] = deque(maxlen=MOST_QUEUED_INPUTS)
        self.input_credit = 0
        self.input_seq = 0
        self.order_seq = 0
        self.seen = 0
        self.cues: deque[Cue] = deque(maxlen=MOST_WAITING)
        self.refusals: deque[tuple[int, str]] = deque(maxlen=MOST_WAITING)
        self._number = 0
        self._names: dict[int, str] = {}
        self._gear: dict[int, equipment.Feed] = {}
        self._wheel, self._bar = radial.Feed(), radial.Feed()
        self._holdings: Holdings | None = None
        self._condition: Condition | None = None

    def acknowledge(self, seen: int) -> None:
        """The client says which snapshot it has. It cannot have one that was never sent."""
        self.seen = max(self.seen, min(seen, self._number))

    def dismiss(self, reason: str) -> None:
        """Say why, and hang up."""
        self.link.send(encode(Farewell(reason)))
        self.link.close()

    def publish(self, scenery: Scenery, party: dict[int, Player]) -> None:
        """Send a snapshot, unless the client has stalled."""
        if self.player is None or self._number - self.seen >= MOST_UNSEEN:
            return
        self._number += 1
        names = {player.id: player.name for player in party.values()}
        self._gear = {key: self._gear.get(key) or equipment.Feed() for key in party}
        snapshot = Snapshot(
            number=self._number,
            input_seq=self.input_seq,
            order_seq=self.order_seq,
            scenery=scenery,
            cues=tuple(self.cues),
            names=names if names != self._names else None,
            gear={key: batch for key, feed in self._gear.items() if (batch := feed.batch(party[key].gear))},
            private=self._private(self.player),
        )
        self._names = names
        self.cues.clear()
        self.refusals.clear()
        self.link.send(encode(snapshot))

    def _private(self, player: Player) -> Private:
        holdings, condition = player.holdings(), player.condition()
        private = Private(
            holdings=holdings if holdings != self._holdings else None,
            condition=condition if condition != self._condition else None,
            wheel=self._wheel.batch(player.wheel),
            bar=self._bar.batch(player.bar),
            refusals=tuple(self.refusals),
        )
        self._holdings, self._condition = holdings, condition
        return private
