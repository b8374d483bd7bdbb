"""Painting screens ahead, and keeping the paused world. Neither may change a pixel."""

import math
import random
from functools import partial
from itertools import islice
from unittest.mock import Mock, patch

import pygame
import pytest

from game.protocol.commands import Cast, UseItem
from game.ui import warmup
from game.ui.hud.wheel_ring import draw_ring
from game.ui.render.backdrop import Backdrop
from game.ui.render.style import THEME
from game.ui.screens.loadout import Loadout
from game.ui.screens.pause import Pause
from game.ui.screens.reward import Reward
from game.ui.screens.shops import Merchant
from radial.controller import describe
from radial.pygame_ui.drawing import SpriteRenderer, paint_until
from tests.game.ui.headless import HeadlessGame

SIZE = (640, 360)


def pixels(game):
    return pygame.image.tobytes(game.app.window.surface, "RGB")


def warm(game, warm_up=None):
    warm_up = warm_up or warmup.WarmUp(game.context, game.app.canvas, game.wheel, with_screens=True)
    warm_up.run()
    while not warm_up.done:
        warm_up.run()
    return warm_up


def test_every_screen_is_painted_ahead_unseen():
    kinds = list(warmup.screen_classes())
    assert {Loadout, Merchant, Pause, Reward} <= set(kinds)
    with HeadlessGame(size=SIZE) as game, patch.object(game.context.sounds, "play") as play:
        before, events = pixels(game), list(game.events)
        warm(game)
        assert pixels(game) == before and game.events == events
        assert not game.context.screens and not play.called
        for kind in kinds:
            draw = partial(kind(game.context).draw, game.app.canvas.screen_painter)
            assert paint_until(-math.inf, draw), f"{kind.__name__} still had a sprite to paint"


def test_a_reward_is_painted_ahead_when_it_is_dealt(monkeypatch):
    monkeypatch.setattr(warmup, "screen_classes", lambda: [Reward])
    monkeypatch.setattr(warmup, "_fight_sprites", lambda *_: ())
    with HeadlessGame(size=SIZE) as game:
        warm_up = warm(game)
        game.player.rewards.deal(2, game.player.known_items)
        game.run(2)
        assert game.context.validator.inventory.offer and not game.screen
        warm(game, warm_up)
        assert paint_until(-math.inf, partial(Reward(game.context).draw, game.app.canvas.screen_painter))


def test_a_wave_cuts_short_a_repeat_of_the_screens(monkeypatch):
    monkeypatch.setattr(warmup, "screen_classes", lambda: [Pause, Pause, Pause])
    monkeypatch.setattr(warmup, "_fight_sprites", lambda *_: ())
    with HeadlessGame(size=SIZE) as game:
        warm_up = warm(game)
        game.player.rewards.deal(2, game.player.known_items)
        game.run(2)
        warm_up.run()
        assert not warm_up.done
        game.world.run.start_wave()
        game.run(2)
        warm_up.run()
        assert warm_up.done


@pytest.mark.parametrize("kind", [Loadout, Merchant])
def test_a_screen_whose_painting_was_cut_short_at_every_sprite_looks_the_same(kind, monkeypatch):
    monkeypatch.setattr(warmup, "SLICE_MS", 0)
    monkeypatch.setattr(warmup, "screen_classes", lambda: [kind])
    monkeypatch.setattr(warmup, "_fight_sprites", lambda *_: ())
    seen = []
    for prepare in (warm, lambda game: None):
        with HeadlessGame(size=SIZE) as game:
            game.app.window.surface.fill("black")
            prepare(game)
            kind(game.context).draw(game.app.canvas.screen_painter)
            seen.append(pixels(game))
    assert seen[0] == seen[1]


def test_the_paused_world_is_drawn_again_only_when_it_changes():
    with HeadlessGame(size=SIZE) as game:
        world = game.app.canvas.world

        def world_draws(frames):
            with patch.object(world, "draw", wraps=world.draw) as draw:
                for _ in range(frames):
                    game.run()
                    game.app.draw()
            return draw.call_count

        game.run(60)
        game.context.screens.append(Pause(game.context))
        assert world_draws(2) == 2
        fresh = pixels(game)
        game.app.window.surface.fill("red")
        assert world_draws(3) == 0 and pixels(game) == fresh
        with patch("game.ui.render.backdrop.MAX_KEPT_PIXELS", 0):
            game.app.canvas.backdrop.clear()
            assert world_draws(3) == 3 and pixels(game) == fresh
        game.client.send(UseItem("flail"))
        assert world_draws(20) > 10, "the hero changes weapons in real time"
        assert world_draws(3) == 0
        game.context.game_clock.shared = True
        assert world_draws(3) == 3


def test_the_hud_is_painted_ahead_for_every_page_and_for_a_wave():
    with HeadlessGame(size=SIZE) as game:
        canvas, context = game.app.canvas, game.context
        warm(game, warmup.WarmUp(context, canvas, game.wheel, with_screens=False))
        for page in game.client.wheel.pages[: warmup.MAX_PAGES]:
            draw = partial(draw_ring, canvas.hud, canvas.ring, context, context.views.preview(page))
            assert paint_until(-math.inf, draw), page.layout
        game.world.run.start_wave()
        game.run(30)
        banner = game.play.notifications.banner
        assert banner.showing and paint_until(-math.inf, partial(banner.draw, canvas.hud))


def test_the_hud_looks_the_same_between_any_two_steps_of_painting_ahead(monkeypatch):
    monkeypatch.setattr(warmup, "SLICE_MS", 0)
    monkeypatch.setattr(warmup, "_fight_sprites", lambda *_: ())
    with HeadlessGame(size=SIZE) as game:
        game.client.send(Cast("dash"))  # A cooldown's marks are drawn from what the ring remembers.
        game.run(12)
        assert any(each.live.cooldown_ms for each in game.context.views.strip.slices)

        def hud():
            game.app.window.surface.fill("black")
            game.play.draw_hud(game.app.canvas)
            return pixels(game)

        before, warm_up = hud(), warmup.WarmUp(game.context, game.app.canvas, game.wheel, with_screens=False)
        while not warm_up.done:
            warm_up.run()
            assert hud() == before


@pytest.mark.parametrize("hidden", [(0, 0, 0, 0), (13, 21, 50, 37)])
@pytest.mark.parametrize("bands", [0, 2, 99], ids=["none reserved", "some", "all"])
def test_a_backdrops_copy_is_the_dimmed_world(bands, hidden):
    world = pygame.image.frombytes(random.Random(1).randbytes(90 * 70 * 3), (90, 70), "RGB")
    surface, seen = pygame.Surface(world.size, 0, 32), []
    backdrop, draw_world = Backdrop(surface), Mock(side_effect=lambda: surface.blit(world))
    list(islice(backdrop.reserve(), bands))
    for _ in range(3):
        surface.fill("red")
        backdrop.draw(draw_world, "still", (100, 120, 140), pygame.Rect(hidden))
        surface.fill("black", hidden)
        seen.append(pygame.image.tobytes(surface, "RGB"))
    assert draw_world.call_count == 2 and seen[0] == seen[2]


def test_the_ring_and_the_bar_follow_a_displacement_in_frames_of_their_own():
    with HeadlessGame() as game:
        game.run(3)
        game.client.send(UseItem("flail"))
        resolved = []
        for _ in range(4):
            game.events.clear()
            game.run()
            resolved.append({source for source, event in game.events if event.startswith("resolve")})
        assert resolved == [set(), {"bar"}, {"hud"}, set()]


def test_the_ring_shows_the_new_page_as_soon_as_the_wheel_closes():
    with HeadlessGame() as game:
        for frames_open in (0, 1):
            game.menu.open()
            game.menu.turn_page(1)
            names = [each.display.name for each in game.menu.slices]
            game.run(frames_open)
            game.menu.cancel()
            game.run()
            assert [each.display.name for each in game.context.views.strip.slices] == names


def test_the_wheels_edit_mode_is_painted_ahead():
    with HeadlessGame(size=SIZE) as game:
        warm(game, warmup.WarmUp(game.context, game.app.canvas, game.wheel, with_screens=False))
        game.menu.open()
        game.menu.edit(True)
        game.run()
        with patch.object(SpriteRenderer, "text", autospec=True, side_effect=SpriteRenderer.text) as text:
            game.wheel.draw(game.app.window.surface)
        painted = {call.args[1] for call in text.call_args_list}
        rows = describe(game.wheel.controller).picker.rows
        assert len(rows) > 5 and not painted & {*(row.name for row in rows), THEME.words.take}


def test_screens_are_painted_ahead_behind_the_pause_menu_which_looks_the_same():
    with HeadlessGame(size=SIZE) as game:
        game.context.screens.append(Pause(game.context))
        game.app.draw()
        before = pixels(game)
        warm(game)
        game.app.draw()
        assert pixels(game) == before
        assert paint_until(-math.inf, partial(Loadout(game.context).draw, game.app.canvas.screen_painter))


@pytest.mark.parametrize("kind", list(warmup.screen_classes()))
def test_a_screen_says_whether_it_uses_the_loadouts_widget(kind):
    with HeadlessGame(size=SIZE) as game:
        kind(game.context).draw(game.app.canvas.screen_painter)
        assert (game.context.loadout_widget is not None) is kind.shows_figure


def test_painting_ahead_leaves_an_open_loadout_alone(monkeypatch):
    monkeypatch.setattr(warmup, "_fight_sprites", lambda *_: ())
    with HeadlessGame(size=SIZE) as game:
        game.context.screens.append(Loadout(game.context))
        warm_up = warmup.WarmUp(game.context, game.app.canvas, game.wheel, with_screens=True)
        with patch.object(game.context.loadout_widget, "open") as reopen:
            for _ in range(300):
                warm_up.run()
        assert not (reopen.called or warm_up.done)
