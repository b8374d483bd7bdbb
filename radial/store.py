"""Who holds the bindings (B2-B7): the server's store, a client's replica, and what passes between them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from radial.binding import EMPTY, Binding
from radial.layout import Page
from radial.outcomes import Refusal


@dataclass(frozen=True)
class Bind:
    """Put a binding in a slot."""

    layout: str
    index: int
    binding: Binding


@dataclass(frozen=True)
class Clear:
    """Empty a slot; with `only_if`, only while it still holds that binding (B5)."""

    layout: str
    index: int
    only_if: Binding | None = None


@dataclass(frozen=True)
class Swap:
    """Exchange two slots of one layout, atomically."""

    layout: str
    a: int
    b: int


Request = Bind | Clear | Swap
Batch = dict[str, tuple[Binding, ...]]
"""The whole array of each layout that changed."""


class Store(ABC):
    """The calls that server and client share. A write returns its refusal, or None."""

    def __init__(self, pages: Iterable[Page]) -> None:
        self.pages = tuple(pages)
        self._pages = {page.layout: page for page in self.pages}
        if len(self._pages) != len(self.pages):
            raise ValueError("two pages have the same layout tag")
        self._arrays = {page.layout: tuple(slot.default for slot in page.slots) for page in self.pages}
        self._listeners: list[Callable[[], object]] = []

    def subscribe(self, listener: Callable[[], object]) -> Callable[[], None]:
        """Send `store_changed` (B7) to `listener`, until the function that this returns is called."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def bindings(self, layout: str) -> tuple[Binding, ...]:
        """A page's bindings: dense, and as long as the page (B2)."""
        return self._arrays[layout]

    def bind(self, layout: str, index: int, binding: Binding) -> Refusal | None:
        """Write a `Bind`."""
        return self.write(Bind(layout, index, binding))

    def clear(self, layout: str, index: int, only_if: Binding | None = None) -> Refusal | None:
        """Write a `Clear`."""
        return self.write(Clear(layout, index, only_if))

    def swap(self, layout: str, a: int, b: int) -> Refusal | None:
        """Write a `Swap`."""
        return self.write(Swap(layout, a, b))

    def write(self, request: Request) -> Refusal | None:
        """Check a request, then apply it (the server) or send it (a client)."""
        refusal = self.check(request)
        if refusal is None:
            self._accept(request)
        return refusal

    def check(self, request: Request) -> Refusal | None:
        """B4: each refusal is tried on every slot involved before the next."""
        page = self._pages.get(request.layout)
        if page is None:
            return Refusal.UNKNOWN_LAYOUT
        indices = (request.a, request.b) if isinstance(request, Swap) else (request.index,)
        if not all(0 <= index < len(page.slots) for index in indices):
            return Refusal.BAD_INDEX
        if not all(page.slots[index].writable for index in indices):
            return Refusal.LOCKED
        for index, binding in self._arrivals(request).items():
            if not binding.empty and not page.slots[index].passes(binding.provider):
                return Refusal.FILTER_MISMATCH
        return None

    @abstractmethod
    def _accept(self, request: Request) -> None:
        """Act on a request that passed B4."""

    def _arrivals(self, request: Request) -> dict[int, Binding]:
        """What a request would put where."""
        array = self._arrays[request.layout]
        match request:
            case Bind(_, index, binding):
                return {index: EMPTY if binding.empty else binding}
            case Clear(_, index, only_if):
                return {index: EMPTY} if only_if is None or only_if == array[index] else {}
            case Swap(_, a, b):
                return {a: array[b], b: array[a]}

    def _replace(self, arrays: Batch) -> None:
        """B7: one message, however many slots change, and none if none does.

        A listener's error waits for the rest, or an open menu could go on to execute a binding that is gone.
        """
        if any(self._arrays[layout] != array for layout, array in arrays.items()):
            self._arrays.update(arrays)
            errors = []
            for listener in list(self._listeners):
                try:
                    listener()
                except Exception as error:
                    errors.append(error)
            if errors:
                raise errors[0]


class ServerStore(Store):
    """The store of record. Pass each request from its owner to `write`, which checks it again (B6)."""

    def __init__(self, pages: Iterable[Page], saved: Mapping[str, Sequence[Binding]] | None = None) -> None:
        """Lay `saved` over the defaults, and keep what this build has no place for (B3)."""
        super().__init__(pages)
        self._kept: dict[str, list[Binding]] = {}
        for layout, loaded in (saved or {}).items():
            if not all(isinstance(binding, Binding) for binding in loaded):
                raise TypeError(f"the saved page {layout} must be decoded into Bindings first")
            page = self._pages.get(layout)
            slots = page.slots if page else ()
            self._kept[layout] = list(loaded[len(slots) :])
            if page:
                self._arrays[layout] = tuple(
                    loaded[index] if slot.writable and index < len(loaded) else slot.default
                    for index, slot in enumerate(slots)
                )

    def save(self) -> dict[str, list[Binding]]:
        """Every array, followed by whatever was loaded that this build does not know (B3)."""
        layouts = self._arrays | self._kept
        return {layout: [*self._arrays.get(layout, ()), *self._kept.get(layout, ())] for layout in layouts}

    def _accept(self, request: Request) -> None:
        arrivals = self._arrivals(request)
        array = self._arrays[request.layout]
        self._replace({request.layout: tuple(arrivals.get(index, old) for index, old in enumerate(array))})


class Feed:
    """Remembers what the owner's replica was sent. Its batches must all arrive, in order."""

    def __init__(self) -> None:
        self._sent: Batch = {}

    def batch(self, store: Store) -> Batch | None:
        """What the replica lacks, or None if it lacks nothing. The first batch is the whole store."""
        arrays = {page.layout: store.bindings(page.layout) for page in store.pages}
        changed = {layout: array for layout, array in arrays.items() if self._sent.get(layout) != array}
        self._sent = arrays
        return changed or None


class ClientStore(Store):
    """The owner's replica. A write only calls `send`: nothing changes until a batch arrives (B6)."""

    def __init__(self, pages: Iterable[Page], send: Callable[[Request], object]) -> None:
        super().__init__(pages)
        self._send = send

    def apply(self, batch: Batch) -> None:
        """Take in a batch. Raises `ValueError`, and changes nothing, if it is for other pages."""
        for layout, array in batch.items():
            if layout not in self._arrays or len(array) != len(self._arrays[layout]):
                raise ValueError(f"the server's page {layout}, of {len(array)} slots, is not on this client")
        self._replace({layout: tuple(array) for layout, array in batch.items()})

    def _accept(self, request: Request) -> None:
        self._send(request)
