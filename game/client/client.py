"""The game client: it sends inputs and commands, and keeps replicas of the server's state."""

import math
from collections import deque
from collections.abc import Callable
from typing import assert_never

from msgspec.structs import replace

import radial
from equipment import Attachment, Cooldowns, Inventory, LoadoutView, Message, Replica, Request, Stack
from game.client.interpolation import RenderState, SnapshotInterpolator
from game.client.prediction import Prediction
from game.content.catalogue import Content
from game.motion import TICKS_PER_SECOND
from game.net import Link
from game.protocol import VERSION
from game.protocol import commands as c
from game.protocol.codec import ProtocolError, decode_down, encode
from game.protocol.requests import command_of
from game.protocol.snapshots import (
    ChainPose,
    CombatState,
    Farewell,
    GameEvent,
    InventoryState,
    PawnState,
    Phase,
    Private,
    Snapshot,
    Welcome,
    WorldSnapshot,
)
from game.rules.gear import gear_of, layout_function
from game.rules.loadout import GameRules
from game.rules.pages import bar_page, wheel_pages
from game.rules.validation import CommandValidator

MAX_UNREAD = 512


class Client:
    """One player's connection to a server, and their copy of its state.

    There is nothing to read until `ready`. Events and refusals queue up until the interface takes them.
    """

    def __init__(
        self,
        content: Content,
        link: Link,
        *,
        name: str = "",
        token: str = "",
        password: str = "",
        claim: str = "",
        guest: bool = False,
        authored: Callable[[str], radial.Authored] | None = None,
    ) -> None:
        self.content = content
        self.link = link
        self.welcome: Welcome | None = None
        self.snapshot: WorldSnapshot | None = None
        self.names: dict[int, str] = {}
        self.gear: dict[int, Replica] = {}
        self.actors: dict[int, list[Attachment]] = {}
        """What `actors()` of each player's gear returns, kept because every frame draws it."""
        self.gear_changes = 0
        """Counts the batches for this player's gear, so that a view can tell when to look again."""
        self.inventory: InventoryState | None = None
        self.combat_state: CombatState | None = None
        self.rules = GameRules(content, lambda: self.pawn.health)
        self.cooldowns = Cooldowns(ticks_per_second=TICKS_PER_SECOND)
        self.loadout: LoadoutView | None = None
        """This player's gear, bag and sets. None until the first snapshot."""
        self.validator: CommandValidator | None = None
        """Answers whether the server would accept a command. None until the first snapshot."""
        self.wheel = radial.ClientStore(wheel_pages(content, authored), self._request)
        self.bar = radial.ClientStore([bar_page(content)], self._request)
        self.on_gear_message: Callable[[Message], object] = lambda _: None
        """Called with each message from the replica of this player's own equipment. Set it before `pump`."""
        self.on_binding_request: Callable[[radial.Request], object] = lambda _: None
        """Called with each edit of the wheel or the bar, before it is sent."""
        self.events: deque[GameEvent] = deque(maxlen=MAX_UNREAD)
        self.refusals: deque[str] = deque(maxlen=MAX_UNREAD)
        self.saving = True
        """False while the server cannot save."""
        self.prediction = Prediction(content.abilities)
        self._farewell: str | None = None
        self._interpolator = SnapshotInterpolator(0)
        self._inputs: list[c.Input] = []
        self._dash = ""  # The ability to cast with the next input.
        self._orders: list[c.Order] = []
        self._unacknowledged: deque[c.Order] = deque()
        self._on_accepted: dict[int, Callable[[], object]] = {}
        self._input_seq = self._order_seq = self._seen = self._seen_told = 0
        link.send(encode(c.Hello(VERSION, content.fingerprint, name, token, password, claim, guest)))

    # Reads

    @property
    def ready(self) -> bool:
        """Whether the first snapshot has arrived."""
        return self.snapshot is not None

    @property
    def ended(self) -> str | None:
        """Why the connection is over, in words for the player."""
        return self._farewell or self.link.closed

    @property
    def me(self) -> int:
        """This player's id."""
        return self.welcome.player if self.welcome else 0

    @property
    def pawn(self) -> PawnState:
        """This player's pawn, as the server last told it."""
        assert self.snapshot is not None
        return next(pawn for pawn in self.snapshot.pawns if pawn.player == self.me)

    @property
    def time_scale(self) -> float:
        """How fast the world runs against real time, for cooldown sweeps. The interface sets it."""
        return self.cooldowns.rate

    @time_scale.setter
    def time_scale(self, scale: float) -> None:
        self.cooldowns.rate = scale

    def pending_slots(self, layout: str) -> set[int]:
        """The slots of a page with an edit that the server has not answered. Edits are not predicted (B6)."""
        slots: set[int] = set()
        for order in self._unacknowledged:
            if isinstance(command := order.command, c.StoreCommand) and command.layout == layout:
                slots |= {command.a, command.b} if isinstance(command, c.SwapSlots) else {command.index}
        return slots

    def render_state(self, alpha: float, aim: float | None = None) -> RenderState:
        """The interpolated world to draw. Given `aim`, the player's own pawn is the predicted one, facing that way."""
        state = self._interpolator.render_state(alpha)
        for index, pawn in enumerate(state.pawns):
            if pawn.player == self.me and aim is not None:
                chains = tuple(_rotated(chain, aim - pawn.stance.facing) for chain in pawn.chains)
                motion, stance = self.prediction.drawn(alpha), pawn.stance._replace(facing=aim)
                state.pawns[index] = replace(pawn, motion=motion, stance=stance, chains=chains)
        return state

    # Calls

    def send_input(self, controls: c.Input) -> None:
        """Queue one tick's input, and predict the movement that it causes."""
        self._input_seq += 1
        self._inputs.append(replace(controls, seq=self._input_seq, dash=self._dash))
        self._dash = ""
        self.prediction.apply_input(self._inputs[-1])
        self._interpolator.advance()

    def send(self, command: c.Command, on_accepted: Callable[[], object] | None = None) -> None:
        """Queue a command. If the server refuses it, the reason arrives in `refusals`.

        `on_accepted` is called once the server has carried the command out and the replicas show it. Without it,
        a dash that the server will accept goes with the next input, and is predicted.
        """
        if isinstance(command, c.Cast) and not on_accepted and self._can_dash(command.ability):
            if not self.prediction.is_pending(command.ability):  # Its cooldown has not arrived yet.
                self._dash = command.ability
            return
        self._order_seq += 1
        if on_accepted:
            self._on_accepted[self._order_seq] = on_accepted
        self._orders.append(c.Order(self._order_seq, command))
        self._unacknowledged.append(self._orders[-1])

    def request(self, request: Request) -> None:
        """Queue one of the equipment library's requests."""
        self.send(command_of(request))

    def flush(self) -> None:
        """Send the queued inputs and commands, and acknowledge the latest snapshot."""
        while self._inputs or self._orders or self._seen != self._seen_told:
            most = c.MAX_PER_PACKET
            self.link.send(
                encode(c.Packet(self._seen, tuple(self._inputs[:most]), tuple(self._orders[:most])))
            )
            del self._inputs[:most], self._orders[:most]
            self._seen_told = self._seen

    def pump(self) -> None:
        """Read and apply the messages that have arrived."""
        for data in self.link.receive():
            try:
                message = decode_down(data)
            except ProtocolError as error:
                message = Farewell(f"The server sent something that this game cannot read: {error}")
            match message:
                case Welcome():
                    self.welcome = message
                    self._interpolator = SnapshotInterpolator(
                        0 if message.snapshot_ticks == 1 else 2 * message.snapshot_ticks
                    )
                case Snapshot():
                    self._apply(message)
                case Farewell(reason):
                    self._farewell = "".join(filter(str.isprintable, reason))
                    self.link.close()
                    return
                case _:
                    assert_never(message)

    def _can_dash(self, ability: str) -> bool:
        spec, validator = self.content.abilities.get(ability), self.validator
        return bool(
            spec and spec.dash and validator and self.pawn.health and not validator.check_cast(ability)
        )

    def _apply(self, snapshot: Snapshot) -> None:
        self._seen, self.snapshot = snapshot.number, snapshot.scenery
        self._interpolator.add(snapshot.scenery)
        self.prediction.reconcile(self.pawn, snapshot.input_seq, snapshot.scenery.run.phase is Phase.CAMP)
        self.events.extend(snapshot.cues)
        while self._unacknowledged and self._unacknowledged[0].seq <= snapshot.order_seq:
            self._unacknowledged.popleft()
        if snapshot.names is not None:
            self.names = snapshot.names
            self.gear = {key: self.gear.get(key) or self._new_replica(key) for key in self.names}
            self.actors = {key: each.actors() for key, each in self.gear.items()}
        for player, batch in snapshot.gear.items():
            self.gear[player].apply(batch)
            self.actors[player] = self.gear[player].actors()
            self.gear_changes += player == self.me

        # The stores come last: an open wheel builds on `store_changed`, and its providers read the rest.
        private = snapshot.private
        self._update_loadout(private, snapshot.scenery.tick)
        self.saving = self.saving if private.saving is None else private.saving
        self.refusals.extend(reason for _, reason in private.refusals)
        self.refusals.extend(private.warnings)
        self.wheel.apply(private.wheel or {})
        self.bar.apply(private.bar or {})
        refused = {seq for seq, _ in private.refusals}
        for seq in [seq for seq in self._on_accepted if seq <= snapshot.order_seq]:
            on_accepted = self._on_accepted.pop(seq)
            if seq not in refused:
                on_accepted()

    def _update_loadout(self, private: Private, tick: int) -> None:
        self.inventory = inventory = private.holdings or self.inventory
        self.combat_state = combat = private.condition or self.combat_state
        if inventory is None or combat is None:
            return
        self.cooldowns.now, self.cooldowns.timers = tick, combat.cooldowns
        for entry in self.gear[self.me].entries():
            gear_of(entry).charges = combat.charges.get(entry.id, 0)
        if self.loadout is None or private.holdings:
            stacks = [Stack(s.uid, self.rules.make_item(s.item, s.charges), s.count) for s in inventory.bag]
            self.loadout = LoadoutView(
                self.rules,
                self.gear[self.me],
                Inventory(None, stacks),
                sets=dict(inventory.sets),
                cooldowns=self.cooldowns,
                uids=inventory.uids,
            )
        self.validator = CommandValidator(self.rules, self.loadout, inventory, combat)

    def _new_replica(self, player: int) -> Replica:
        replica = Replica(layout_function(self.content), self.rules.make_item)
        if player == self.me:
            replica.subscribe(self.on_gear_message)
        return replica

    def _request(self, request: radial.Request) -> None:
        self.on_binding_request(request)
        match request:
            case radial.Bind(layout, index, binding, only_if):
                self.send(c.BindSlot(layout, index, binding.provider, binding.data, only_if))
            case radial.Clear(layout, index, only_if):
                self.send(c.ClearSlot(layout, index, only_if))
            case radial.Swap(layout, a, b):
                self.send(c.SwapSlots(layout, a, b))
            case _:
                assert_never(request)


def _rotated(chain: ChainPose, angle: float) -> ChainPose:
    """A chain turned about its pawn, so that it stays on a handle whose aim is ahead of the server's."""
    cos, sin = math.cos(angle), math.sin(angle)
    return replace(
        chain, points=tuple((round(x * cos - y * sin), round(x * sin + y * cos)) for x, y in chain.points)
    )
