import pygame
import pytest

from game.ui.render import painter
from game.ui.render.painter import UiPainter
from tests.game.ui.ink import recording


@pytest.mark.parametrize("height", [40, 444])
def test_the_layout_tests_see_a_box_whole_however_tall_it_is(height):
    with recording() as ink:
        UiPainter(pygame.Surface((100, 500)), lambda *_: None, 1).box(pygame.FRect(10, 20, 80, height))
    assert ink.boxes == [pygame.Rect(10, 20, 80, height).inflate(4, 4)]


@pytest.mark.parametrize("unit", [0.37, 1, 1.5, 2.13])
@pytest.mark.parametrize(("radius", "line"), [(16, 2), (8, 3), (100, 1)])
def test_a_box_whose_middle_is_filled_is_the_same_as_a_blended_one(monkeypatch, unit, radius, line):
    seen = []
    for least in (painter.MIN_FILLED, 9999):
        monkeypatch.setattr(painter, "MIN_FILLED", least)
        surface = pygame.Surface((1000, 900), 0, 32)
        surface.fill("red")
        box = pygame.FRect(10.3, 20.5, 419, 326.4)
        UiPainter(surface, lambda *_: None, unit).box(box, opacity=1, radius=radius, line=line)
        seen.append(pygame.image.tobytes(surface, "RGB"))
    assert seen[0] == seen[1]
