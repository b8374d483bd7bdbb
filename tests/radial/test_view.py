"""Stale and failing bindings, second views, and what a slice shows (P3, P5, P7-P9)."""

from dataclasses import replace

import pytest

from radial import Display, Gone, Kind, Live, NotYet, PageView, Providers, Result, Slot, StalePolicy, present
from tests.radial.wheels import FIRE, FORGOTTEN, FROST, LAYOUT, UP, Map, Spells, fail, opened, page

FAILURES = {
    "cannot tell yet": ("resolve", lambda _: NotYet()),
    "resolve raises": ("resolve", fail),
    "gather raises in the default resolve": ("gather", fail),
    "query raises": ("query", fail),
    "resolve forgets to answer": ("resolve", lambda _: None),
    "query forgets to answer": ("query", lambda _: None),
}


@pytest.mark.parametrize("policy", StalePolicy)
@pytest.mark.parametrize(("verb", "failure"), FAILURES.values(), ids=FAILURES)
def test_failing_provider_is_grey_with_a_reason_and_never_stale(policy, verb, failure):
    spells = Spells()
    setattr(spells, verb, failure)
    menu = opened(page(FIRE, stale=policy), spells)
    (shown,) = menu.slices
    assert shown.kind not in (Kind.STALE, Kind.EMPTY)
    assert shown.live.reason
    menu.aim(*UP)
    assert menu.confirm() is Result.UNAVAILABLE
    assert (menu.store.bindings(LAYOUT), spells.cast) == ((FIRE,), [])

    delattr(spells, verb)
    menu.open()
    assert menu.slices[0].ready


def test_failing_authored_display_greys_its_own_slice_alone():
    authored = Map()
    authored.display = fail
    menu = opened(page(Slot(authored=authored), FIRE, stale=StalePolicy.HIDE), Spells())
    assert [(each.kind, each.ready) for each in menu.slices] == [(Kind.FAILED, False), (Kind.LIVE, True)]


@pytest.mark.parametrize("verb", ["resolve", "query"])
def test_failure_is_logged_once_not_on_every_poll(verb, caplog):
    spells = Spells()
    setattr(spells, verb, fail)
    menu = opened(page(FIRE), spells)
    for _ in range(5):
        menu.tick(100)
    assert len(caplog.records) == 1


def test_stale_slice_shows_the_providers_reason_and_look():
    spells = Spells()
    spells.resolve = lambda _: Gone("Unlearned", "Fire", "flame")
    (shown,) = opened(page(FIRE), spells).slices
    assert (shown.kind, shown.display, shown.live.reason) == (
        Kind.STALE,
        Display("Fire", "flame"),
        "Unlearned",
    )


def test_binding_comes_back_to_life_with_its_provider():
    menu = opened(page(FIRE, stale=StalePolicy.CLEAR))
    assert "Spell" in menu.slices[0].live.reason
    menu.cancel()
    menu.providers.register(Spells())
    menu.open()
    assert menu.slices[0].ready


def test_second_view_shows_what_the_menu_would_and_only_names_the_clears():
    stale_page = page(FORGOTTEN, FIRE, Slot(authored=Map()), stale=StalePolicy.CLEAR)
    view = PageView(Providers([Spells()]))
    view.resolve(stale_page, [slot.default for slot in stale_page.slots])
    view.poll()
    assert view.to_clear == [(0, FORGOTTEN)]
    assert [replace(each, action=None) for each in view.slices] == [
        replace(each, action=None) for each in opened(stale_page, Spells()).slices
    ]


def test_authored_and_bound_slices_are_what_present_makes():
    look, live = Display("Fire", "flame"), Live(count=2, cooldown_ms=300)
    spells, authored = Spells(), Map()
    spells.resolve = authored.display = lambda *_: look
    spells.query = authored.query = lambda _: live
    bound, own = opened(page(FIRE, Slot(authored=authored)), spells).slices
    assert bound == present(0, look, live, FIRE, bound.action)
    assert own == present(1, look, live, action=authored)


def test_a_save_holds_bindings_and_no_slices():
    menu = opened(page(FIRE, FROST), Spells())
    assert menu.store.save() == {LAYOUT: [FIRE, FROST]}


@pytest.mark.parametrize(
    ("rate", "age_ms", "left_ms"), [(1, 0, 500), (1, 50, 450), (0.2, 50, 490), (0, 50, 500), (1, 900, 0)]
)
def test_cooldown_runs_on_between_polls_at_the_worlds_rate(rate, age_ms, left_ms):
    shown = present(0, Display(), Live(cooldown_ms=500, cooldown_total_ms=1000, cooldown_rate=rate))
    assert shown.cooldown_left_ms(age_ms) == left_ms
    assert shown.cooldown_fraction(age_ms) == left_ms / 1000


def test_cooldown_fraction_needs_no_total():
    assert [present(0, Display(), Live(cooldown_ms=ms)).cooldown_fraction(0) for ms in (0, 400)] == [0, 1]
