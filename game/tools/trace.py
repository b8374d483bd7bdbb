"""Every library event, from both sides of the link, for `--trace` and the X-ray."""

import json
from collections.abc import Callable
from typing import TextIO

from game.client.pace import Pace

Listener = Callable[[int, str, str], object]
"""Hears the frame clock, a source and an event."""


class Trace:
    """Call it with a source ("server", "client", "menu", "hud" or "bar") and an event."""

    def __init__(self, pace: Pace) -> None:
        self.listeners: list[Listener] = []
        self._pace = pace

    def __call__(self, source: str, event: str) -> None:
        for listener in self.listeners:
            listener(self._pace.ms, source, event)

    def write_to(self, file: TextIO) -> None:
        """Write and flush one JSON line for each event."""

        def write(ms: int, source: str, event: str) -> None:
            print(json.dumps({"ms": ms, "source": source, "event": event}), file=file, flush=True)

        self.listeners.append(write)
