"""What is drawn in the arena, at the ends of its ranges."""

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.protocol.enemies import ENEMY, EnemyAction
from game.protocol.snapshots import GameEvent, GameEventKind
from game.ui.render.style import TEXT
from game.ui.world import vfx
from game.ui.world.feedback import Feedback
from game.ui.world.telegraphs import draw_telegraphs
from radial.pygame_ui.drawing import Sprite


def inked(canvas, draw):
    canvas.surface.fill("black")
    draw()
    return np.count_nonzero(pygame.surfarray.pixels_red(canvas.surface))


def test_every_warning_is_drawn_from_its_first_moment_and_fills_up(game):
    canvas, content = game.app.canvas.world.canvas, game.client.content
    for kind, spec in enumerate(content.enemy_kinds):
        for attack in range(len(spec.attacks)):
            redness = []
            for progress in (0, 1, 128, 255):
                enemies = np.zeros(1, ENEMY)
                enemies[["kind", "attack", "doing", "progress"]] = kind, attack, EnemyAction.WINDUP, progress
                state = replace(game.play.render_state, enemies=enemies, enemy_xy=np.zeros((1, 2)))
                canvas.surface.fill("black")
                draw_telegraphs(canvas, content, state)
                redness.append(pygame.surfarray.pixels_red(canvas.surface).sum())
            assert 0 < redness[0] < redness[2] < redness[3]


@pytest.mark.parametrize("size", [0, 1, 300])
@pytest.mark.parametrize("t", [0, 0.5, 0.9999])
def test_a_visual_effect_of_any_size_is_drawn_at_any_moment(game, size, t):
    canvas = game.app.canvas.world.canvas

    def draw():
        for width in (0, 1.6, 6.28):
            vfx.slash((0, 0), 0, size, width, canvas, t)
        vfx.shock((0, 0), size, TEXT, canvas, t)
        vfx.bolt((0, 0), 0, size, canvas, t)
        vfx.death((0, 0), "enemies/raider_a", canvas, t)

    assert inked(canvas, draw)


def test_the_numbers_of_quick_hits_do_not_cover_each_other(game):
    canvas = game.app.canvas.world.canvas

    def ink_of(hits):
        feedback = Feedback(game.client.content, game.app.camera, game.context.sounds)
        feedback.particles.draw = lambda *_: None
        for _ in range(hits):
            feedback.on_event(GameEvent(GameEventKind.HIT, 0, 0, amount=21), me=1)
        return inked(canvas, lambda: feedback.draw(canvas))

    assert ink_of(5) == 5 * ink_of(1) > 0


def test_the_pawn_shows_through_what_stands_in_front_of_it(game, monkeypatch):
    game.world.enemy_pool.spawn(game.world.content.enemies["king"], [(0, 60)], game.world.tick)
    game.run(50)
    chest = pygame.Rect(0, 0, 20, 20).move_to(center=game.app.camera.to_window(*game.player.pawn.at, 24))
    shown = pygame.image.tobytes(game.picture().subsurface(chest), "RGB")
    monkeypatch.setattr("game.ui.world.renderer.GHOST_OPACITY", 0)
    hidden = pygame.image.tobytes(game.picture().subsurface(chest), "RGB")
    assert np.abs(np.frombuffer(shown, np.uint8).astype(int) - np.frombuffer(hidden, np.uint8)).mean() > 10


def test_a_pawn_flashes_only_after_it_is_hurt(game):
    feedback = Feedback(game.client.content, game.app.camera, game.context.sounds)
    feedback.now = -1 / 60  # The first frame is drawn a tick behind the first snapshot.
    assert not feedback.flashing(1)
    feedback.on_event(GameEvent(GameEventKind.HURT, 0, 0, player=1, amount=5), me=1)
    assert feedback.flashing(1) and not feedback.flashing(2)


def test_enemies_props_and_the_pawn_are_drawn_from_back_to_front(game, monkeypatch):
    world, state = game.app.canvas.world, game.play.render_state
    canvas, y = world.canvas, state.pawns[0].motion.y
    prop, drawn = pygame.Surface((1, 1)), []
    monkeypatch.setattr(
        "game.ui.world.renderer.props", lambda *_: [(y + down, [(prop, (0, 0))]) for down in (250, -150)]
    )
    monkeypatch.setattr("game.ui.world.canvas.blit", lambda _, layers: drawn.extend(layers))
    enemy = Sprite(pygame.Surface((1, 1)), 0, 0)
    monkeypatch.setattr(world.enemies, "sprite", lambda _: enemy)
    enemies = np.zeros(4, ENEMY)
    enemies["health"] = 255
    places = np.array([(300.0, y + down) for down in (200, -200, 300, -100)])
    world.draw(replace(state, enemies=enemies, enemy_xy=places), 0, 0)
    names = {
        id(prop): "prop",
        id(enemy.surface): "enemy",
        id(canvas.sprites.shadow(18).surface): "pawn",
    }
    order = [names[id(surface)] for surface, _ in drawn if id(surface) in names]
    assert order == ["enemy", "prop", "enemy", "pawn", "enemy", "prop", "enemy"]
    corners = [corner for surface, corner in drawn if surface is enemy.surface]
    assert corners == sorted(corners)
