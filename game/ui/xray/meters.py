"""The X-ray's two gauges: provider calls in the last second, and the work in each recent frame."""

from collections.abc import Sequence
from statistics import median

import pygame
from pygame import FRect

from game.motion import STEP
from game.ui.pen import Pen
from game.ui.style import GOLD, ICE, INK, MUTED, RIM, TEXT
from game.ui.xray.cards import BODY, CLIENT, FAINT, SMALL, card, fill
from game.ui.xray.log import VIEWS, Log

VERBS = {"gather": 66, "resolve": 110, "query": 146, "execute": 192}
"""Each with the right edge of its column."""
BUDGET_MS = STEP * 1000
TALLEST_MS = 1.5 * BUDGET_MS


def draw_calls(pen: Pen, rect: FRect, log: Log, now_ms: int) -> None:
    """A row for each view: its calls by verb, and how often it polls (W2)."""
    room, (calls, polls) = card(pen, rect, "Provider calls", "in one second"), log.calls(now_ms)
    pitch, y = room.h / (len(VIEWS) + 1), room.y + 5
    for verb, x in (*VERBS.items(), ("polls", room.w)):
        pen.text(verb, room.x + x, y, SMALL, FAINT, align="right")
    for view in VIEWS:
        y += pitch
        pen.text(view, room.x, y, SMALL, CLIENT)
        for verb, x in VERBS.items():
            count = calls[view, verb]
            pen.text(str(count), room.x + x, y, BODY, TEXT if count else FAINT, align="right")
        pen.text(f"{polls[view]} Hz", room.right, y, BODY, GOLD if polls[view] else FAINT, align="right")


def draw_frames(pen: Pen, rect: FRect, frames: Sequence[tuple[float, float]]) -> None:
    """For each frame, the game's work, with the X-ray's own on top, against a 60 Hz frame."""
    games = [game for game, _ in frames]
    totals = [game + xray for game, xray in frames]
    room = card(pen, rect, "Frame", f"worst {max(totals):.0f} ms")
    plot = FRect(room.x, room.y - 2, room.w, room.h - 13)
    fill(pen, plot, INK)
    width, scale = plot.w / len(frames), plot.h / TALLEST_MS
    for heights, colour in ((totals, RIM), (games, ICE)):
        tops = [
            pen.pixel(plot.x + n * width, max(plot.y, plot.bottom - ms * scale))
            for n, ms in enumerate(heights)
        ]
        base = [pen.pixel(plot.right - width, plot.bottom), pen.pixel(*plot.bottomleft)]
        pygame.draw.polygon(pen.surface, colour, tops + base)
    line = plot.bottom - BUDGET_MS * scale
    fill(pen, FRect(plot.x, line, plot.w, 1), GOLD)
    pen.text(f"{BUDGET_MS:.1f} ms", plot.x + 2, line - 8, SMALL - 1, GOLD, outlined=True)
    game_ms, own_ms = (median([ms for ms in part if ms] or [0]) for part in zip(*frames, strict=True))
    pen.text(f"game {game_ms:.1f}", room.x, room.bottom - 6, SMALL, ICE)
    pen.text(f"+ X-ray {own_ms:.1f} ms", room.right, room.bottom - 6, SMALL, MUTED, align="right")
