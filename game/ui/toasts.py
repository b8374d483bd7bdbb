"""Toasts: short messages that appear for a few seconds."""

import math
from collections import deque
from textwrap import shorten

from msgspec import Struct
from msgspec.structs import replace
from pygame import FRect

from game.client.clock import GameClock
from game.ui.render.painter import UiPainter, flow
from game.ui.render.style import GOLD, PANEL, RIM, TEXT

MAX_SHOWN = 3
MESSAGE_MS, WARNING_MS = 2400, 12_000
MAX_WIDTH, GAP = 410, 5
ICON = 24
MAX_MESSAGE_LENGTH = 120
LINE_WIDTH = 500


class Toast(Struct, frozen=True):
    """One message. It shows until the game clock's `ms` reaches `until`."""

    text: str
    icon: str
    until: int
    is_warning: bool


class Toasts:
    """Queues and draws toasts, with the newest at the bottom. Repeating a message only extends its time."""

    def __init__(self, game_clock: GameClock) -> None:
        self._game_clock = game_clock
        self._messages: deque[Toast] = deque(maxlen=MAX_SHOWN)
        self._warnings: deque[Toast] = deque(maxlen=MAX_SHOWN)

    @property
    def showing(self) -> list[Toast]:
        """The toasts that are on screen, warnings first."""
        return [each for each in (*self._warnings, *self._messages) if each.until > self._game_clock.ms]

    @property
    def warnings(self) -> list[str]:
        """The latest warnings, even expired ones, so that a headless game can print them."""
        return [each.text for each in self._warnings]

    def tell(self, text: str, icon: str) -> None:
        """Show a message briefly."""
        text = shorten(text, MAX_MESSAGE_LENGTH, placeholder="…")
        self._add(self._messages, Toast(text, icon, self._game_clock.ms + MESSAGE_MS, False))

    def warn(self, text: str) -> None:
        """Show a warning, such as a failed save. It stays longer, and ordinary messages cannot push it out."""
        self._add(self._warnings, Toast(text, "icons/warning", self._game_clock.ms + WARNING_MS, True))

    def clear(self) -> None:
        """Remove the ordinary messages. Warnings stay."""
        self._messages.clear()

    def draw(self, painter: UiPainter, bottom: float) -> None:
        """Draw the toasts, stacked upwards from `bottom`."""
        for toast in reversed(self.showing):
            bottom = _draw(painter, toast, MAX_WIDTH, "midbottom", bottom).top - GAP

    def draw_over_screen(self, painter: UiPainter) -> None:
        """Draw only the most important toast, in the title row of a screen."""
        if showing := self.showing:
            _draw(painter, max(reversed(showing), key=lambda each: each.is_warning), LINE_WIDTH, "midtop", 28)

    def draw_line(self, painter: UiPainter, y: float) -> bool:
        """Draw only the newest ordinary toast, on one line. Returns False if there is none."""
        showing = self.showing
        if not showing or showing[-1].is_warning:
            return False
        line = replace(showing[-1], text=painter.renderer.ellipsize(showing[-1].text, 16, MAX_WIDTH))
        _draw(painter, line, math.inf, "center", y)
        return True

    def _add(self, queue: deque[Toast], toast: Toast) -> None:
        for old in [each for each in queue if each.text == toast.text]:
            queue.remove(old)
        queue.append(toast)


def _draw(painter: UiPainter, toast: Toast, width: float, anchor: str, y: float) -> FRect:
    words = painter.renderer.get(flow, toast.text, 16, TEXT, width)
    box = FRect((0, 0), painter.size_of(words)).inflate(54, 10).move_to(**{anchor: (painter.area.centerx, y)})
    painter.box(box, PANEL, GOLD if toast.is_warning else RIM, opacity=0.96)
    painter.icon(toast.icon, box.x + 21, box.centery, ICON)
    painter.put(words, box.centerx + 14, box.centery)
    return box
