"""The scripted providers and authored slices of suite `radial`."""

from typing import Any

from game.words import Say
from radial import Action, Authored, Choice, Display, Gone, Live, NotYet, Provider, Slice

Json = dict[str, Any]


class ScriptedProvider(Provider):
    """Answers from `entries`, which keep the order in which they were added."""

    def __init__(self, script: Json, say: Say) -> None:
        self.tag = script["tag"]
        self.entries: dict[str, Json] = {entry["data"]: entry for entry in script["entries"]}
        self._default_resolve = script.get("default_resolve", False)
        self._action = OwnAction(self, say) if script.get("own_action", False) else None
        self._say = say

    def gather(self) -> list[Choice]:
        self._say(f"gather {self.tag}")
        return [Choice(data, data) for data in self.entries]

    def resolve(self, data: Any) -> Display | Gone | NotYet:
        if self._default_resolve:
            return super().resolve(data)
        return Display(data, action=self._action) if self._consult("resolve", data) else Gone()

    def query(self, data: Any) -> Live:
        entry = self._consult("query", data)
        if entry is None:
            return Live(available=False)
        return Live(entry.get("available", True), entry.get("count"), entry.get("cooldown_ms", 0))

    def execute(self, data: Any) -> None:
        self._say(f"execute {self.tag} {data}")

    def _consult(self, verb: str, data: str) -> Json | None:
        self._say(f"{verb} {self.tag} {data}")
        entry = self.entries.get(data)
        if entry and entry.get("throws", False):
            raise RuntimeError(f"{self.tag} {data} is scripted to throw")
        return entry


class OwnAction(Action):
    """What a provider with `own_action` sets in resolve."""

    def __init__(self, provider: Provider, say: Say) -> None:
        self._provider = provider
        self._say = say

    def query(self, slice_: Slice) -> Live:
        return self._provider.query(slice_.binding.data)

    def execute(self, slice_: Slice) -> None:
        self._say(f"own_action {slice_.binding.provider} {slice_.binding.data}")


class ScriptedAuthored(Authored):
    """Always ready, with no count."""

    def __init__(self, name: str, say: Say) -> None:
        self._name = name
        self._say = say

    def display(self) -> Display:
        self._say(f"display {self._name}")
        return Display(self._name)

    def query(self, slice_: Slice) -> Live:
        self._say(f"query authored {self._name}")
        return Live()

    def execute(self, slice_: Slice) -> None:
        self._say(f"execute authored {self._name}")
