"""What is saved and sent: a provider's tag, and data that only that provider understands (B1, B2)."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Binding:
    """`data` is plain data. This package only ever compares it whole.

    Prefer strings, numbers, lists and dicts: a tuple comes back from JSON as a list, and no longer matches.
    """

    provider: str = ""
    data: Any = None

    @property
    def empty(self) -> bool:
        """Whether this is the empty slot: a binding without a provider (B2)."""
        return not self.provider


EMPTY = Binding()
