"""The game's window: opening it, full screen, the cursor, and the real-time loop."""

import os
import signal
from collections.abc import Callable

import pygame

from game.ui.render.style import INK, TEXT
from radial.pygame_ui import Icons

SIZE = (1280, 720)
ZOOM = 1.15
"""Pixels per world unit in a window of that size."""
HEADLESS_DRIVERS = ("offscreen", "dummy")
MAX_FPS = 144
USUAL_SHARE, MAX_SHARE = 2 / 3, 0.9
"""How much of the screen's width or height the first window takes, and the most that it may take."""
KEY_REPEAT_MS = (400, 35)


def start(*, headless: bool = False) -> bool:
    """Start SDL's video. Returns False if it is offscreen, which SDL chooses silently when there is no display."""
    if headless:
        os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    pygame.display.init()
    pygame.font.init()
    return pygame.display.get_driver() not in HEADLESS_DRIVERS


def first_size() -> tuple[int, int]:
    """The size of a new window: two thirds of the primary screen, and no less than `SIZE` where that fits."""
    if pygame.display.get_driver() in HEADLESS_DRIVERS:
        return SIZE
    width, height = pygame.display.get_desktop_sizes()[0]
    whole = min(width / SIZE[0], height / SIZE[1])
    scale = max(whole * USUAL_SHARE, min(1, whole * MAX_SHARE))
    steps = round(80 * scale)  # Of 16 by 9 pixels, so that the shape is exact.
    return 16 * steps, 9 * steps


class Window:
    """The game's window. Draw on `surface`. `visible` is False when running headless."""

    def __init__(self, icons: Icons, size: tuple[int, int] = SIZE, full_screen: bool = False) -> None:
        self.visible = pygame.display.get_driver() not in HEADLESS_DRIVERS
        self._size = size
        self._full_screen = full_screen
        self._aiming = self._typing = False
        pygame.display.set_caption("Baldric")
        if logo := icons("icons/baldric_logo", 64):
            pygame.display.set_icon(logo)
        self.surface = self._open()
        pygame.key.stop_text_input()  # SDL starts with it on, and an input method would swallow keys.

    def set_full_screen(self, on: bool) -> None:
        """Fill the monitor that the window is on, or go back to the window's old size."""
        if on != self._full_screen:
            self._size = self.surface.size if on else self._size
            self._full_screen = on
            self.surface = self._open()

    def set_cursor(self, aiming: bool) -> None:
        """Show a crosshair while aiming, and an arrow otherwise."""
        if self.visible and aiming != self._aiming:
            self._aiming = aiming
            pygame.mouse.set_cursor(_crosshair() if aiming else pygame.Cursor(pygame.SYSTEM_CURSOR_ARROW))

    def set_typing(self, on: bool) -> None:
        """Turn text input and key repeat on for a text field, and off after it."""
        if on == self._typing:
            return
        self._typing = on
        if on:
            pygame.key.start_text_input()
            pygame.key.set_repeat(*KEY_REPEAT_MS)
        else:
            pygame.key.stop_text_input()
            pygame.key.set_repeat()

    def warp(self, point: tuple[int, int]) -> None:
        """Move the pointer. It does nothing when headless, where posted events set the position."""
        if self.visible:
            pygame.mouse.set_pos(point)

    def run(self, frame: Callable[[int], bool]) -> None:
        """Call `frame` with the milliseconds that have passed, and show what it drew, until it returns False.

        Ctrl-C waits for the frame's end, so that what is then saved is not half of a command.
        """
        clock = pygame.time.Clock()
        fps = min(MAX_FPS, max(60, pygame.display.get_current_refresh_rate()))
        interrupts: list[int] = []
        before = signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
        try:
            while not interrupts and frame(clock.get_time()):
                pygame.display.flip()
                clock.tick(fps)
        finally:
            signal.signal(signal.SIGINT, before)
        if interrupts:
            raise KeyboardInterrupt

    def _open(self) -> pygame.Surface:
        if self._full_screen:  # With no size and no display, pygame takes those of the window's monitor.
            return pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
        if pygame.display.get_surface() is None:  # On the screen that `first_size` measured.
            return pygame.display.set_mode(self._size, pygame.RESIZABLE, display=0)
        return pygame.display.set_mode(self._size, pygame.RESIZABLE)


def _crosshair() -> pygame.Cursor:
    surface = pygame.Surface((31, 31), pygame.SRCALPHA)
    for colour, grown in ((INK, 1), (TEXT, 0)):
        pygame.draw.aacircle(surface, colour, (15, 15), 10 + grown, 2 + 2 * grown)
        pygame.draw.aacircle(surface, colour, (15, 15), 2 + grown)
    return pygame.Cursor((15, 15), surface)
