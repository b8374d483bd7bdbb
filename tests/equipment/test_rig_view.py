import re
from pathlib import Path

import pygame
import pytest

import equipment as eq
from equipment.pygame_ui import Figure, RigView
from equipment.rig import Pose, Rig, Socket
from radial.pygame_ui.drawing import Sprite, transformed

RIG = Rig({"hand": Socket(10, 0), "back": Socket(0, 0, -90, depth=-1)})
AT = (100, 100)


def block(colour, size):
    surface = pygame.Surface(size)
    surface.fill(colour)
    return surface


def wearing(*kinds):
    gear = eq.Equipment(eq.Layout([eq.Slot("Weapon", 3, eq.Spawn.ALL)]), eq.Host())
    for kind in kinds:
        gear.equip(eq.Item(eq.Definition(kind, "Weapon", actors=(eq.Actor(kind, "hand", "back"),))))
    return gear


@pytest.fixture
def view():
    return RigView(
        RIG, {"root": block("blue", (30, 30)), "sword": block("red", (40, 6)), "axe": block("lime", (40, 6))}
    )


@pytest.mark.parametrize("side", [1, -1])
def test_the_drawn_weapon_is_in_front_and_the_stowed_one_behind(view, side):
    window = pygame.Surface((200, 200))
    assert view.draw(window, AT, wearing("sword", "axe"), flipped=side < 0) == {
        1: (100 + 10 * side, 100),
        2: AT,
    }
    expected = {(12, 0): "red", (48, 0): "red", (-20, 0): "black", (0, -8): "blue", (0, -35): "lime"}
    for (x, y), colour in expected.items():
        assert window.get_at((100 + x * side, 100 + y)) == pygame.Color(colour)


def test_a_switch_eases_and_a_preview_does_not_disturb_it(view):
    window, gear = pygame.Surface((200, 200)), wearing("sword", "axe")
    view.draw(window, AT, gear)
    gear.cycle("Weapon")
    assert view.draw(window, AT, gear)[1] == (110, 100)
    view.update(100)
    assert view.draw_figure(Figure(window, window.get_rect(), wearing("axe"), 0, 1)) == {1: (120, 100)}
    assert view.draw(window, AT, gear)[1] == (105, 100)
    view.update(100)
    assert view.draw(window, AT, gear)[1] == AT


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("angle", [0, 33, 90, 200])
def test_a_transformed_sprite_agrees_with_its_pose(angle, flipped):
    picture = pygame.Surface((40, 20), pygame.SRCALPHA)
    picture.fill("white", (30, 2, 4, 4))
    surface, x, y, _ = transformed(Sprite(picture, -5, -10), angle, 2, flipped)
    spot = surface.get_bounding_rect(128).move(x, y).center
    assert spot == pytest.approx(Pose(angle=angle, scale=2, flipped=flipped).point(27, -6), abs=2.5)


def test_an_actor_without_an_image_is_named(view):
    with pytest.raises(ValueError, match="no image for the actor 'bow'"):
        view.draw(pygame.Surface((9, 9)), AT, wearing("bow"))


def test_the_manuals_pawn_is_under_ten_lines_and_shows_three_weapons():
    manual = (Path(__file__).parents[2] / "docs/rig.md").read_text(encoding="utf-8")
    code, window = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], pygame.Surface((200, 200))
    colours = {"body": "blue", "sword": "red", "spear": "lime", "axe": "yellow"}
    names = {name: block(colour, (30, 30) if name == "body" else (50, 6)) for name, colour in colours.items()}
    gear = wearing("sword", "spear", "axe")
    exec(
        code, names | {"window": window, "position": AT, "gear": gear, "ms": 16, "velocity": pygame.Vector2()}
    )
    assert len(code.splitlines()) < 10
    assert all(pygame.mask.from_threshold(window, each, (9, 9, 9)).count() > 60 for each in colours.values())
