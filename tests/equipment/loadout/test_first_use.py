"""What a game that is new to the library does first: plain arguments, small windows and common slips."""

import pygame
import pytest

import equipment as eq
from equipment.pygame_ui import BagCell, LoadoutScreen, LoadoutWords, RigView
from equipment.rig import Rig, Socket
from equipment.wheel import item_page
from radial.pygame_ui import Theme
from radial.pygame_ui.drawing import Sprite, SpriteRenderer, transformed

GUN = eq.Definition("gun", "Gun", actors=(eq.Actor("gun", "hand", "hand"),))
RIG, PICTURE = Rig({"hand": Socket()}), pygame.Surface((8, 8))


def loadout(capacity=None):
    return eq.Loadout(eq.LoadoutRules([GUN]), eq.Layout([eq.Slot("Gun", 2)]), capacity=capacity)


def shown(screen):
    surface = pygame.Surface((640, 480))
    screen.draw(surface)
    return surface


def opened(icons):
    hero = loadout()
    hero.give("gun")
    screen = LoadoutScreen(hero, hero.apply, icons)
    screen.open()
    shown(screen)
    return screen


@pytest.mark.parametrize("item", ["gun", GUN])
def test_giving_several_wearable_items_makes_a_copy_of_each_or_none(item):
    hero = loadout(capacity=3)
    assert hero.give(item, 4, equip=True) is None
    assert not hero.gear.entries() and len(hero.inventory) == 0
    assert hero.give(item, 3, equip=True)
    assert (len(hero.gear.entries()), len(hero.inventory)) == (2, 1)
    assert len({id(piece.item) for piece in (*hero.gear.entries(), *hero.inventory)}) == 3


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: loadout().apply("gun"), "takes a request"),
        (lambda: loadout().apply(eq.Use), "takes a request"),
        (lambda: eq.Loadout([GUN], eq.Layout([])), "takes LoadoutRules"),
        (lambda: eq.LoadoutRules({"gun": GUN}), "list of Definition"),
        (lambda: eq.Definition("gun", "Gun", stats={"damage": "5"}), "stats of gun must be numbers"),
        (lambda: eq.ItemInfo("Gun", PICTURE), "icon of Gun must be a key"),
        (lambda: item_page("gun"), "list of item names"),
        (lambda: Rig({"hand": (1, 2)}), "'hand' must be a Socket"),
        (lambda: RigView(RIG.sockets, {}), "takes Rig"),
        (lambda: RigView(RIG, {"gun": "gun.png"}), "'gun' must be a Surface"),
        (lambda: RigView(RIG, {}).draw(PICTURE, (0, 0), loadout()), "loadout.gear"),
        (lambda: LoadoutScreen(loadout(), print, None), "icons must be"),
        (lambda: LoadoutScreen(loadout(), print, {}, RigView(RIG, {})), "draw_figure"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(slip, advice):
    with pytest.raises(TypeError, match=advice):
        slip()


def test_icons_may_be_a_dict():
    red = pygame.Surface((8, 8))
    red.fill("red")
    screen = opened({"gun": red})
    middle = screen.cell_rects()[BagCell(0)].center
    assert shown(screen).get_at(middle)[:3] == pytest.approx((255, 0, 0), abs=5)
    assert shown(opened({})).get_at(middle)[:3] != pytest.approx((255, 0, 0), abs=5)


@pytest.mark.parametrize(
    ("visible", "wanted", "drawn"), [(False, True, True), (True, True, False), (False, False, False)]
)
def test_the_screen_draws_a_cursor_if_the_game_has_hidden_the_systems(monkeypatch, visible, wanted, drawn):
    pygame.display.init()
    monkeypatch.setattr(pygame.mouse, "get_visible", lambda: visible)
    screen = opened({})
    screen.show_pointer = wanted
    screen.handle(pygame.Event(pygame.MOUSEMOTION, pos=(320, 10)))
    assert (shown(screen).get_at((322, 16)) != pygame.Color("black")) == drawn


def test_with_nothing_in_focus_the_card_says_what_to_do():
    def picture(**words):
        screen = LoadoutScreen(loadout(), print, {}, words=LoadoutWords(**words))
        screen.open("mouse")
        return pygame.image.tobytes(shown(screen), "RGB")

    assert picture(new_set_text="Other words") == picture() != picture(nothing_in_focus="Other words")


def test_closing_turns_the_figure_back():
    screen = opened({})
    before, screen.figure_panel.facing = screen.figure_panel.facing, 4.0
    screen.close()
    assert screen.figure_panel.facing == before


@pytest.mark.parametrize("size", [8, 9, 10, 11, 12, 13])
def test_small_text_in_the_built_in_font_keeps_its_proportions(size):
    renderer = SpriteRenderer(Theme(), {}, 1)

    def proportion(size):
        return renderer.text_width("will fill it, still " * 4, size) / renderer.text_width("Wombs " * 8, size)

    assert proportion(size) == pytest.approx(proportion(100), rel=0.04)


def test_a_turned_picture_that_fills_its_surface_has_smooth_edges():
    bar = pygame.Surface((40, 8), pygame.SRCALPHA)
    bar.fill("white")
    turned = transformed(Sprite(bar, 0, -4), 30).surface
    touched, solid = (pygame.mask.from_surface(turned, alpha).count() for alpha in (20, 235))
    assert touched - solid > 40
