import pygame
import pytest

from tests.radial.pygame_ui.rig import Rig


@pytest.fixture
def rig():
    return Rig()


@pytest.fixture
def display(monkeypatch):
    """A headless display, left as it was found."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    was_running = pygame.display.get_init()
    pygame.display.init()
    yield
    pygame.key.set_repeat()
    if not was_running:
        pygame.display.quit()
