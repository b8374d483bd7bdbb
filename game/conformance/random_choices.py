"""The kinds of choice that scenarios are made from. Each shrinks towards its first, plainest option."""

from functools import cache
from typing import Any, TypeVar

from hypothesis import strategies as st

from game.conformance.strict_json import Json

MEAN_STEPS = 30
MAX_STEPS = 80

T = TypeVar("T")


class Chooser:
    """Draws from Hypothesis, which records each choice so that it can shrink them."""

    def __init__(self, draw: st.DrawFn) -> None:
        self._draw = draw

    def one(self, *options: T) -> T:
        return options[self._draw(_below(len(options)))]

    def weighted(self, weights: dict[str, int]) -> str:
        return self.one(*(name for name, weight in weights.items() for _ in range(weight)))

    def some(self, *options: T) -> list[T]:
        """Any of the options, once each, in the order given or its reverse."""
        chosen = [option for option in options if self.rarely(2)]
        return chosen[::-1] if self.rarely(2) else chosen

    def rarely(self, one_in: int) -> bool:
        return self._draw(_below(one_in)) == one_in - 1

    def sometimes(self, one_in: int, **fields: Any) -> Json:
        """Optional fields, or none, which leaves the port to supply its defaults."""
        return fields if self.rarely(one_in) else {}

    def another_step(self, scenario: Json) -> bool:
        return len(scenario["steps"]) < MAX_STEPS and self._draw(_below(MEAN_STEPS)) > 0


@cache
def _below(limit: int) -> st.SearchStrategy[int]:
    return st.sampled_from(range(limit))
