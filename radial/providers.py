"""Where the things on a wheel come from: the four verbs (P1, P2) and the registry that routes to them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from radial.slices import Action, Display, Live, Slice


@dataclass(frozen=True)
class Choice:
    """Something that a provider offers to the picker. `data` becomes the binding's."""

    data: Any
    name: str
    icon: str = ""
    detail: str = ""


@dataclass(frozen=True)
class Gone:
    """Resolve's answer for a binding that no longer exists, which makes it stale (P5).

    None in stock is not gone: resolve it, and let query grey it (P6).
    """

    reason: str = "No longer available"
    name: str = ""
    icon: str = ""


@dataclass(frozen=True)
class NotYet:
    """Resolve's answer for "can't tell yet". The slice is grey, and the binding is safe (P8)."""

    reason: str = "Not loaded yet"
    name: str = ""
    icon: str = ""


class Provider(ABC):
    """One kind of thing that can be bound. A small one sets `tag` and writes `gather` and `execute`.

    `title` heads its choices in a picker, in place of the tag.
    """

    tag: str
    title: str = ""

    @abstractmethod
    def gather(self) -> Iterable[Choice]:
        """The picker opens: what can be chosen?"""

    def resolve(self, data: Any) -> Display | Gone | NotYet:
        """Slices are built: how does this binding look? Costly work belongs here, but no writes (P3)."""
        for choice in self.gather():
            if choice.data == data:
                return Display(choice.name, choice.icon, choice.detail)
        return Gone()

    def query(self, data: Any) -> Live:
        """Count, cooldown and availability. It runs at 10 Hz, so keep it cheap."""
        return Live()

    @abstractmethod
    def execute(self, data: Any) -> None:
        """Use it, by the game's normal authoritative path: a binding grants no power (B6)."""


class TagProvider(Provider):
    """Serves a fixed list of tags, such as emotes (P2).

    Unless `describe` says otherwise, a tag is named after its last part and is its own icon key.
    """

    def __init__(
        self,
        tag: str,
        tags: Iterable[str],
        run: Callable[[str], object],
        *,
        describe: Callable[[str], Display] = lambda tag: Display(tag.rpartition(".")[2], tag),
        title: str = "",
    ) -> None:
        self.tag = tag
        self.title = title
        self._run = run
        looks = {each: describe(each) for each in tags}
        self._choices = [Choice(each, look.name, look.icon, look.detail) for each, look in looks.items()]

    def gather(self) -> Iterable[Choice]:
        """The list that it was given."""
        return self._choices

    def execute(self, data: Any) -> None:
        """Pass the tag to `run`."""
        self._run(data)


class Providers:
    """Providers by tag, in the order of registration."""

    def __init__(self, providers: Iterable[Provider] = ()) -> None:
        self._by_tag: dict[str, Provider] = {}
        for provider in providers:
            self.register(provider)

    def __iter__(self) -> Iterator[Provider]:
        return iter(self._by_tag.values())

    def register(self, provider: Provider) -> None:
        """Add a provider. Its bindings come back to life at the next build."""
        if not provider.tag:
            raise ValueError("a provider needs a tag: a binding without one is the empty slot")
        if provider.tag in self._by_tag:
            raise ValueError(f"a provider with the tag {provider.tag} is already registered")
        self._by_tag[provider.tag] = provider

    def unregister(self, tag: str) -> None:
        """Remove a provider. Its bindings go stale, but are never cleared (P8)."""
        del self._by_tag[tag]

    def find(self, tag: str) -> Provider | None:
        """The provider with exactly this tag."""
        return self._by_tag.get(tag)


class RouteByTag(Action):
    """The one action that every bound slice shares (P4)."""

    def __init__(self, providers: Providers) -> None:
        self._providers = providers

    def query(self, slice_: Slice) -> Live:
        """Ask the binding's provider."""
        provider = self._providers.find(slice_.binding.provider)
        if provider is None:
            return Live(False, reason=Gone().reason)
        return provider.query(slice_.binding.data)

    def execute(self, slice_: Slice) -> None:
        """Tell the binding's provider."""
        provider = self._providers.find(slice_.binding.provider)
        if provider is not None:
            provider.execute(slice_.binding.data)
