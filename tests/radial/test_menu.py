"""Hold, aim and release as a host drives them (W4, W6, W8, W9), and what the editor offers a UI (D2-D4)."""

import math

import pytest

from radial import (
    EMPTY,
    Display,
    Menu,
    Offer,
    Providers,
    Refusal,
    Result,
    ServerStore,
    Slot,
    TagProvider,
    slice_at,
)
from tests.radial.wheels import DOWN, FIRE, FROST, LAYOUT, UP, Spells, fail, opened, page


@pytest.mark.parametrize("count", range(1, 17))
def test_each_slice_owns_its_arc_right_up_to_the_boundaries(count):
    for index in range(count):
        for offset in (-0.499, 0, 0.499):
            angle = (index + offset) * math.tau / count
            assert slice_at(math.sin(angle), -math.cos(angle), count) == index


def test_signed_zeroes_do_not_turn_the_aim():
    assert {slice_at(x, y, 4) for x in (0.0, -0.0) for y in (0.0, -0.0, -1.0)} == {0}
    assert slice_at(-0.0, 1.0, 3) == slice_at(0.0, 1.0, 3) == 2


def test_nothing_runs_until_the_release_and_then_only_the_last_highlight():
    spells = Spells()
    menu = opened(page(FIRE, FROST), spells)
    for aim in (UP, DOWN):
        menu.aim(*aim)
        menu.tick(60_000)
    assert (menu.is_open, spells.cast) == (True, [])
    menu.confirm()
    menu.confirm()
    assert (menu.is_open, spells.cast) == (False, ["frost"])


def test_pointer_clears_the_highlight_at_once_during_a_sticks_grace():
    menu = opened(page(FIRE), Spells())
    menu.aim(*UP, grace_ms=120)
    menu.aim(0, 0, grace_ms=120)
    assert menu.highlight is not None
    menu.aim(0, 0)
    assert menu.highlight is None


def test_action_finds_the_menu_closed_and_may_open_it_again():
    spells, was_open = Spells(), []
    menu = opened(page(FIRE), spells)
    spells.execute = lambda _: (was_open.append(menu.is_open), menu.open())
    menu.aim(*UP)
    assert menu.confirm() is Result.EXECUTED
    assert (was_open, menu.is_open, menu.highlight) == ([False], True, None)


def test_failing_action_leaves_the_menu_closed():
    spells = Spells()
    spells.execute = fail
    menu = opened(page(FIRE), spells)
    menu.aim(*UP)
    with pytest.raises(RuntimeError):
        menu.confirm()
    assert not menu.is_open


def test_age_counts_from_the_last_poll():
    menu, ages = opened(page(FIRE), Spells()), []
    for ms in (40, 40, 40, 40):
        menu.tick(ms)
        ages.append(menu.age_ms)
    assert ages == [40, 80, 0, 40]


def test_menu_needs_a_page():
    with pytest.raises(ValueError, match="at least one page"):
        Menu(ServerStore([]), Providers())


def test_picker_passes_over_a_provider_that_raises(caplog):
    broken = TagProvider("Emote", [], fail)
    broken.gather = fail
    menu = opened(page(EMPTY), broken, Spells(["fire"]))
    menu.edit(True)
    assert menu.editor.picker() == [Offer(FIRE, Display("name of fire", "icon of fire", "about fire"))]
    assert "Emote" in caplog.text


def test_discard_answers_ok_and_a_closed_menu_has_no_preview():
    menu = opened(page(FIRE), Spells())
    menu.edit(True)
    menu.aim(*UP)
    menu.editor.take()
    assert menu.editor.discard() is Result.OK
    menu.cancel()
    assert menu.editor.check_drop(0) is Refusal.CLOSED


@pytest.mark.parametrize(
    ("target", "refusal"),
    [(Slot(), None), (Slot(locked=True), Refusal.LOCKED), (Slot(filter=("Item",)), Refusal.FILTER_MISMATCH)],
)
@pytest.mark.parametrize("offer", [None, Offer(FROST, Display())], ids=["from a slot", "from the picker"])
def test_preview_of_a_drop_writes_nothing_and_agrees_with_the_drop(offer, target, refusal):
    menu = opened(page(FIRE, target), Spells())
    menu.edit(True)
    menu.aim(*UP)
    menu.editor.take(offer)
    assert menu.editor.check_drop(1) is refusal
    assert menu.store.bindings(LAYOUT) == (FIRE, EMPTY)
    menu.aim(*DOWN)
    assert menu.editor.drop() is (refusal or Result.OK)
    assert menu.editor.check_drop(1) is Refusal.NO_CARRY


@pytest.mark.parametrize("aim", [(math.nan, 0), (0, math.nan), (math.inf, math.nan)])
def test_aim_that_is_not_a_number_is_named_and_changes_nothing(aim):
    menu = opened(page(FIRE, FROST), Spells())
    menu.aim(*DOWN)
    with pytest.raises(ValueError, match="aim must be two numbers"):
        menu.aim(*aim)
    menu.edit(True)
    assert (menu.last_aim, menu.highlight.slot) == (DOWN, 1)


def test_aim_has_no_outer_limit():
    menu = opened(page(FIRE, FROST), Spells())
    menu.aim(0, math.inf)
    assert menu.highlight.slot == 1
