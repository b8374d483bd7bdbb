"""What listeners hear. Messages come from comparing two states, on the server and a replica alike (E28)."""

from dataclasses import dataclass

from equipment.items import Entry


@dataclass(frozen=True)
class Removed:
    """`changed removed`: an entry is gone."""

    entry: Entry


@dataclass(frozen=True)
class Added:
    """`changed added`: an entry is new."""

    entry: Entry


@dataclass(frozen=True)
class SourceChanged:
    """`source_changed`: the set of entries changed, and so perhaps what the pawn can do."""


@dataclass(frozen=True)
class LookChanged:
    """`look_changed`: anything changed. It is all that a swap or a move sends (E29)."""


Message = Removed | Added | SourceChanged | LookChanged


@dataclass(frozen=True)
class Picture:
    """A copy of everything that messages report on."""

    entries: dict[int, Entry]
    selected: dict[str, int]
    disabled: frozenset[str]
    enabled: frozenset[str]


def compare(before: Picture, after: Picture) -> list[Message]:
    """The messages that lead from one state to the other, in the order of E28."""
    shared = before.entries.keys() & after.entries.keys()
    kept = {key for key in shared if before.entries[key].item is after.entries[key].item}
    messages: list[Message] = []
    messages += [Removed(before.entries[key]) for key in sorted(before.entries.keys() - kept)]
    messages += [Added(after.entries[key]) for key in sorted(after.entries.keys() - kept)]
    if messages:
        messages.append(SourceChanged())
    if before != after:
        messages.append(LookChanged())
    return messages
