"""The physics bodies stay with what they stand for, though poses and indices are kept between ticks."""

import pytest

from game.motion.skeleton import Skeleton
from game.rules.pieces import pieces_of
from tests.game.sim.field import Field


def assert_on_their_sockets(field):
    pieces = pieces_of(field.player.gear.actors())
    hero = Skeleton(field.content.sockets, pieces).pose(field.pawn.stance(field.world.tick))
    assert pieces
    for index, piece in enumerate(pieces):
        body, (x, y, angle) = field.pawn.equipment_host.actors[piece.key].body, hero.body(index)
        assert (*(body.position - field.pawn.at), body.angle) == pytest.approx((x, y, angle), abs=1e-6)


def test_actors_stay_on_their_sockets_as_the_pawn_stops_turns_walks_and_changes_gear():
    field = Field()
    for item in ("greataxe", "sword"):
        field.wear(item)
        for controls in ({}, {"move_x": 100}, {}, {"aim": 2.0}, {"aim": 2.0, "block": True}, {}):
            for _ in range(25):
                field.run(1, **controls)
                assert_on_their_sockets(field)


def test_an_enemy_that_takes_anothers_place_in_the_same_tick_is_read_from_its_own_body():
    field = Field()
    pool, spec = field.world.enemy_pool, field.content.enemies["raider"]
    pool.clear()
    places = [(-300.0, 300.0), (0.0, 300.0), (300.0, 300.0)]
    pool.spawn(spec, places, field.world.tick)
    for number in range(6):
        pool.read_bodies()
        assert [pool.position(row) for row in range(3)] == places
        pool.remove(pool.rows["id"] == pool.rows["id"][0])
        places = [*places[1:], (50.0 * number, -300.0)]
        pool.spawn(spec, places[-1:], field.world.tick)
