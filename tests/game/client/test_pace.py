"""How many ticks real time is worth."""

import pytest

from game.client.pace import LONGEST_FRAME_MS, Pace


def ticks(pace, frames, ms):
    return sum(pace.ticks_due(ms) for _ in range(frames))


@pytest.mark.parametrize("ms", [1, 7, 16, 33, 100])
def test_any_frame_rate_gives_sixty_ticks_a_second(ms):
    pace = Pace()
    assert ticks(pace, 1000, ms) + pace.alpha == pytest.approx(60 * ms)
    assert 0 <= pace.alpha < 1


def test_a_stall_is_not_caught_up():
    pace = Pace()
    assert (pace.ticks_due(60_000), pace.ticks_due(0)) == (LONGEST_FRAME_MS * 60 // 1000, 0)


def test_each_cause_has_its_own_multiplier():
    pace = Pace()
    pace.slow("wheel", 0.25)
    pace.slow("spell", 0.5)
    pace.slow("spell", 0.5)
    assert ticks(pace, 40, 100) == 30
    pace.slow("wheel", 1)
    assert ticks(pace, 40, 100) == 120


def test_a_pause_holds_the_picture_and_a_step_is_one_tick():
    pace = Pace()
    pace.ticks_due(25)
    pace.slow("screen", 0)
    pace.step()
    assert ([pace.ticks_due(50) for _ in range(3)], pace.alpha) == ([1, 0, 0], 0.5)


def test_a_shared_world_is_neither_slowed_nor_stepped():
    pace = Pace(shared=True)
    pace.slow("screen", 0)
    pace.step()
    assert (pace.scale, ticks(pace, 10, 100)) == (1, 60)
