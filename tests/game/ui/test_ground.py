"""The ground: packed or whole, it shows the same pixels."""

import random
import subprocess
import sys

import pygame
import pytest

from game.content.files import Picture
from game.ui.render import window
from game.ui.render.packed import PackedPicture
from game.ui.world import ground
from game.ui.world.camera import Camera


def noise(size):
    return pygame.image.frombytes(random.Random(1).randbytes(size[0] * size[1] * 3), size, "RGB")


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def test_a_packed_picture_draws_what_a_blit_does_wherever_it_scrolls():
    picture, rng = noise((1100, 900)), random.Random(2)
    packed = PackedPicture(picture)
    for size in ((256, 128), (383, 255), (1200, 50)):
        corner = (0, 0)
        for step in range(60):
            nearby = corner[0] + rng.randint(-90, 90), corner[1] + rng.randint(-90, 90)
            corner = nearby if step % 5 else (rng.randint(-1150, 300), rng.randint(-950, 200))
            ours, expected = pygame.Surface(size, 0, 32), pygame.Surface(size, 0, 32)
            packed.draw(ours, corner)
            expected.blit(picture, corner)
            assert pixels(ours) == pixels(expected), (size, corner)


@pytest.mark.parametrize("zoom", [1, 1.5], ids=["sharp", "stretched"])
def test_the_ground_looks_the_same_when_it_is_packed(tmp_path, monkeypatch, zoom):
    window.start(headless=True)
    pygame.display.set_mode((8, 8))
    pygame.image.save(noise((600, 400)), tmp_path / "arena.png")
    seen = []
    for limit in (10**9, 0):
        monkeypatch.setattr(ground, "MAX_UNPACKED_PIXELS", limit)
        floor, camera = ground.Ground(Picture(tmp_path / "arena.png", (-300, -200, 600, 400))), Camera()
        camera.zoom, camera.offset, surface = 1, (170, 90), pygame.Surface((320, 240), 0, 32)
        floor.draw(surface, camera)
        monkeypatch.setattr(floor, "prepare", lambda zoom: None)
        camera.zoom = zoom
        floor.draw(surface, camera)
        seen.append(pixels(surface))
    assert seen[0] == seen[1] and len(set(seen[0])) > 200


def test_the_ground_can_be_started_before_numpy_and_the_content_are_loaded():
    code = "import sys, game.ui.world.ground; sys.exit('numpy' in sys.modules or 'msgspec' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
