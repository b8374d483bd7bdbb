"""What the libraries do, as typed events, and the words that docs/conformance.md has for them.

The recorders watch a library from outside, so the code that is watched needs no tracing of its own. Each one
passes its events to a callback, in the order in which they happen. Messages and requests are the libraries'
own types: `gear.subscribe(emit)` records the first, and a client store's `send` sees the second.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeVar, assert_never, get_args

import equipment
import radial
from equipment import Attachment, Entry, Equipment, Host, Item
from radial import Authored, Binding, Choice, Display, Gone, Kind, Live, NotYet, Provider, Slice

HostVerb = Literal["grant", "revoke", "spawn", "attach", "destroy", "modifier_on", "modifier_off"]
HookName = Literal["on_equipped", "on_unequipped", "on_activated", "on_deactivated", "on_used"]
ItemT = TypeVar("ItemT", bound=Item)


@dataclass(frozen=True)
class HostCall:
    """A call to the host. `name` is the ability, actor kind or modifier. A grant or revoke has no entry."""

    verb: HostVerb
    entry_id: int | None
    name: str
    socket: str | None = None


@dataclass(frozen=True)
class HookCall:
    """A call to an item's hook. `before_swap_unequip` has two ids: the incoming entry's, then the outgoing's."""

    hook: HookName | Literal["before_swap_unequip"]
    entry_ids: tuple[int, ...]


@dataclass(frozen=True)
class ReplicaMessage:
    """A message that a replica sent to its listeners (E28)."""

    message: equipment.Message


@dataclass(frozen=True)
class ProviderCall:
    """A call to a provider, or to the action that it set in resolve. `gather` has no data."""

    verb: Literal["gather", "resolve", "query", "execute", "own_action"]
    provider: str
    data: Any = None


@dataclass(frozen=True)
class AuthoredCall:
    """A call to an authored slice's action."""

    verb: Literal["display", "query", "execute"]
    name: str


@dataclass(frozen=True)
class StoreChanged:
    """A binding store told its listeners that it changed (B7)."""


EquipmentEvent = HostCall | HookCall | equipment.Message | ReplicaMessage
WheelEvent = ProviderCall | AuthoredCall | StoreChanged | radial.Request
Event = EquipmentEvent | WheelEvent
Emit = Callable[[Event], object]


def event_words(event: Event) -> str:
    """An event as the protocol writes it.

    >>> event_words(HostCall("spawn", 1, "blade", "hand")), event_words(HostCall("grant", None, "Slash"))
    ('spawn 1 blade hand', 'grant Slash')
    """
    match event:
        case HostCall(verb, entry_id, name, socket):
            return " ".join(str(word) for word in (verb, entry_id, name, socket) if word is not None)
        case HookCall(hook, entry_ids):
            return " ".join([hook, *map(str, entry_ids)])
        case equipment.Removed(entry):
            return f"changed removed {entry.id}"
        case equipment.Added(entry):
            return f"changed added {entry.id}"
        case equipment.SourceChanged():
            return "source_changed"
        case equipment.LookChanged():
            return "look_changed"
        case ReplicaMessage(message):
            return f"replica {event_words(message)}"
        case ProviderCall(call, provider, data):
            return f"gather {provider}" if call == "gather" else f"{call} {provider} {data}"
        case AuthoredCall(call, name):
            return f"display {name}" if call == "display" else f"{call} authored {name}"
        case StoreChanged():
            return "store_changed"
        case radial.Bind(layout, index):
            return f"request bind {layout} {index}"
        case radial.Clear(layout, index):
            return f"request clear {layout} {index}"
        case radial.Swap(layout, a, b):
            return f"request swap {layout} {a} {b}"
    assert_never(event)


def entry_words(gear: equipment.Table) -> list[str]:
    """`ID ITEM TAG INDEX STATUS` for each entry of a pawn or a replica, by ascending id."""
    lines = []
    for row in gear.rows():
        status = "inactive" if not row.selected else "selected" if gear.is_disabled(row.tag) else "active"
        lines.append(f"{row.id} {row.item} {row.tag} {row.index} {status}")
    return lines


def binding_words(binding: Binding) -> str | None:
    """`PROVIDER DATA`, or None for the empty binding."""
    return None if binding.empty else f"{binding.provider} {binding.data}"


def slice_words(slice_: Slice) -> str:
    """`SLOT STATUS`, followed by the count and the cooldown unless the slice is empty or stale."""
    if slice_.kind in (Kind.EMPTY, Kind.STALE):
        return f"{slice_.slot} {slice_.kind}"
    count = "-" if slice_.live.count is None else slice_.live.count
    return f"{slice_.slot} {'ready' if slice_.ready else 'unavailable'} {count} {slice_.live.cooldown_ms}"


def record_hooks(item: ItemT, emit: Emit) -> ItemT:
    """Make this one item emit a `HookCall` before each of its hooks runs. Returns the item. Call it once."""

    def record(hook: Any, run: Callable[..., None], gear: Equipment, *entries: Entry) -> None:
        emit(HookCall(hook, tuple(entry.id for entry in entries)))
        run(gear, *entries)

    for hook in (*get_args(HookName), "before_swap_unequip"):
        setattr(item, hook, partial(record, hook, getattr(item, hook)))
    return item


class RecordingHost(Host):
    """Emits a `HostCall` for each call, then passes the call on to another host."""

    def __init__(self, inner: Host, emit: Emit) -> None:
        self._inner = inner
        self._emit = emit

    def grant(self, ability: str) -> None:
        self._emit(HostCall("grant", None, ability))
        self._inner.grant(ability)

    def revoke(self, ability: str) -> None:
        self._emit(HostCall("revoke", None, ability))
        self._inner.revoke(ability)

    def spawn_attachment(self, attachment: Attachment) -> None:
        self._emit(HostCall("spawn", attachment.entry.id, attachment.kind, attachment.socket))
        self._inner.spawn_attachment(attachment)

    def move_attachment(self, attachment: Attachment) -> None:
        self._emit(HostCall("attach", attachment.entry.id, attachment.kind, attachment.socket))
        self._inner.move_attachment(attachment)

    def destroy(self, entry: Entry, kind: str) -> None:
        self._emit(HostCall("destroy", entry.id, kind))
        self._inner.destroy(entry, kind)

    def modifier_on(self, entry: Entry, name: str) -> None:
        self._emit(HostCall("modifier_on", entry.id, name))
        self._inner.modifier_on(entry, name)

    def modifier_off(self, entry: Entry, name: str) -> None:
        self._emit(HostCall("modifier_off", entry.id, name))
        self._inner.modifier_off(entry, name)


class RecordingProvider(Provider):
    """Emits a `ProviderCall` for each call, then passes the call on to the provider `inner`."""

    def __init__(self, inner: Provider, emit: Emit) -> None:
        self.tag = inner.tag
        self.title = inner.title
        self.inner = inner
        self._emit = emit

    def gather(self) -> Iterable[Choice]:
        self._emit(ProviderCall("gather", self.tag))
        return self.inner.gather()

    def resolve(self, data: Any) -> Display | Gone | NotYet:
        self._emit(ProviderCall("resolve", self.tag, data))
        return self.inner.resolve(data)

    def query(self, data: Any) -> Live:
        self._emit(ProviderCall("query", self.tag, data))
        return self.inner.query(data)

    def execute(self, data: Any) -> None:
        self._emit(ProviderCall("execute", self.tag, data))
        self.inner.execute(data)


class RecordingAuthored(Authored):
    """Emits an `AuthoredCall` for each call, then passes the call on to another authored slice."""

    def __init__(self, name: str, inner: Authored, emit: Emit) -> None:
        self._name = name
        self._inner = inner
        self._emit = emit

    def display(self) -> Display:
        self._emit(AuthoredCall("display", self._name))
        return self._inner.display()

    def query(self, slice_: Slice) -> Live:
        self._emit(AuthoredCall("query", self._name))
        return self._inner.query(slice_)

    def execute(self, slice_: Slice) -> None:
        self._emit(AuthoredCall("execute", self._name))
        self._inner.execute(slice_)
