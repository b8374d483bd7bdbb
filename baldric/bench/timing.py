"""What every benchmark uses: a collection of timings, and a headless game to measure."""

import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

import numpy as np
import pygame

from baldric.input_injector import InputInjector
from game.protocol.snapshots import MAX_HEALTH
from game.server.server import Server
from game.sim.player import Player
from game.ui.app import App
from game.ui.gameplay import Gameplay

FRAME_MS = 17
"""Just over a tick, so that every frame runs one, unless the open wheel slows the world."""
SHOWN_FRAMES = 10
MB = 1_000_000
KIT = Path(__file__).with_name("kit")
"""A content overlay with the gear and the wheel that every measured game starts with."""


class Timings(dict[str, list[float]]):
    """Lists of durations in milliseconds, by the name of what was timed. `clock` gives seconds."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self.clock = clock

    def time(self, name: str, work: Callable[[], object]) -> None:
        """Time one call."""
        start = self.clock()
        work()
        self.setdefault(name, []).append((self.clock() - start) * 1000)

    def interleave(self, works: Mapping[str, Callable[[], object]]) -> None:
        """Time each function once. Called in a loop, this spreads changes in machine load evenly over them."""
        for name, work in works.items():
            self.time(name, work)

    def median(self, name: str) -> float:
        """The median duration."""
        return float(np.median(self[name]))

    def p99(self, name: str) -> float:
        """The 99th percentile of the durations."""
        return float(np.percentile(self[name], 99))


@dataclass(frozen=True)
class BenchGame:
    """A solo game in a headless window, with direct access to its server for setting up a measurement."""

    app: App
    server: Server
    injector: InputInjector = field(default_factory=InputInjector)

    @property
    def play(self) -> Gameplay:
        """The game on screen."""
        assert self.app.play is not None
        return self.app.play

    @property
    def player(self) -> Player:
        """The one player, on the server."""
        return self.server.world.players[self.app.context.client.me]

    def frame(self) -> None:
        """Run a whole frame, from events to pixels, keeping the pawn at full health."""
        self.player.pawn.health = MAX_HEALTH
        self.app.frame(FRAME_MS)

    def idle(self, frames: int, after_each: Callable[[], object] = lambda: None) -> None:
        """Run untimed frames, in which the game fills its caches. All but the first and last few are clipped."""
        for number in range(frames):
            self.surface.set_clip((0, 0, 0, 0) if SHOWN_FRAMES <= number < frames - SHOWN_FRAMES else None)
            self.frame()
            after_each()

    @property
    def surface(self) -> pygame.Surface:
        """The window's surface."""
        return self.app.window.surface


class Opener(Protocol):
    """Starts a new game, with a save folder of its own."""

    def __call__(self, size: tuple[int, int] = ...) -> AbstractContextManager[BenchGame]: ...
