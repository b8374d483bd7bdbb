"""A set of names that can say which one was meant. A suggestion costs the same however many names there are."""

import unicodedata
from bisect import bisect
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

NEIGHBOURS = 8
LEAST_LIKENESS = 0.65
LONGEST = 256


class Nearest(NamedTuple):
    """`difference` is set when the two names are the same to the eye."""

    name: str
    difference: str = ""


def fold(name: str) -> str:
    """What is left of a name without its letter case, its Unicode form, its spaces and what is invisible."""
    if not name.isascii():
        name = "".join(filter(str.isprintable, unicodedata.normalize("NFKC", name[:LONGEST])))
    return name.casefold().replace(" ", "")


def difference(a: str, b: str) -> str:
    """How two names that fold alike differ."""
    if a.casefold() == b.casefold():
        return "letter case"
    if unicodedata.normalize("NFKC", a).casefold() == unicodedata.normalize("NFKC", b).casefold():
        return "Unicode normalisation"
    return "spaces or invisible characters"


class Names:
    """Nothing is indexed until a suggestion is wanted."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = dict.fromkeys(names)

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def nearest(self, typed: str) -> Nearest | None:
        """The name that was most likely meant, if any is close."""
        import difflib  # Good content never needs it, and the game should start quickly.

        if len(typed) > LONGEST:
            return None
        folded = fold(typed)
        if name := self._folded.get(folded):
            return Nearest(name, difference(name, typed))
        # A slip leaves the start or the end of a name whole, so the right one sorts near it in one order.
        forwards, backwards = self._sorted
        ending = [each[::-1] for each in _around(backwards, folded[::-1])]
        if tails := [each for each in ending if each.endswith((f".{folded}", f"/{folded}"))]:
            return Nearest(self._folded[tails[0]])
        close = difflib.get_close_matches(folded, {*_around(forwards, folded), *ending}, 1, LEAST_LIKENESS)
        return Nearest(self._folded[close[0]]) if close else None

    @cached_property
    def _folded(self) -> dict[str, str]:
        return {fold(name): name for name in self._names}

    @cached_property
    def _sorted(self) -> tuple[list[str], list[str]]:
        return sorted(self._folded), sorted(name[::-1] for name in self._folded)


def _around(names: list[str], name: str) -> list[str]:
    start = max(0, min(bisect(names, name) - NEIGHBOURS, len(names) - 2 * NEIGHBOURS))
    return names[start : start + 2 * NEIGHBOURS]
