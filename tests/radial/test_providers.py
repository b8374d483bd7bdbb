"""The default verbs, the tag provider and the actions that route to them (P2, P4)."""

import pytest

from radial import Action, Binding, Choice, Display, Gone, Kind, Live, Providers, Result, Slot, TagProvider
from tests.radial.wheels import FIRE, FROST, UP, Map, Spells, fail, opened, page

WAVE = Binding("Emote", "Emote.Wave")


def test_gather_and_execute_are_enough():
    spells = Spells()
    menu = opened(page(FROST), spells)
    assert menu.slices[0].display == Display("name of frost", "icon of frost", "about frost")
    assert menu.slices[0].live == Live(available=True, count=None, cooldown_ms=0)
    menu.aim(*UP)
    assert menu.confirm() is Result.EXECUTED
    assert spells.cast == ["frost"]


def test_default_resolve_looks_for_equal_data_not_the_same_object():
    spells = Spells([{"school": "fire", "rank": 2}])
    assert isinstance(spells.resolve({"rank": 2, "school": "fire"}), Display)
    assert isinstance(spells.resolve({"school": "fire"}), Gone)


def test_tag_provider_serves_its_list_and_nothing_else():
    played = []
    emotes = TagProvider("Emote", iter(["Emote.Wave", "Emote.Bow.Deep"]), played.append)
    assert [(each.data, each.name) for each in emotes.gather()] == [
        ("Emote.Wave", "Wave"),
        ("Emote.Bow.Deep", "Deep"),
    ]
    menu = opened(page(WAVE, Binding("Emote", "Emote.Bow")), emotes)
    assert [each.kind for each in menu.slices] == [Kind.LIVE, Kind.STALE]
    menu.aim(*UP)
    menu.confirm()
    assert played == ["Emote.Wave"]


def test_tag_provider_takes_its_looks_from_describe():
    emotes = TagProvider("Emote", ["Emote.Wave"], fail, describe=lambda _: Display("Hello", "hand", "Greet"))
    assert list(emotes.gather()) == [Choice("Emote.Wave", "Hello", "hand", "Greet")]


def test_every_bound_slice_shares_one_action_across_builds():
    menu = opened(page(FIRE, FROST, WAVE), Spells(), TagProvider("Emote", ["Emote.Wave"], fail))
    slices = list(menu.slices)
    menu.edit(True)
    assert all(each.action is slices[0].action for each in slices + menu.slices)


def test_shared_action_finds_the_binding_in_the_slice():
    spells = Spells()
    fire, frost = opened(page(FIRE, FROST), spells).slices
    fire.action.execute(frost)
    assert spells.cast == ["frost"]


def test_own_action_is_both_queried_and_executed():
    class Channel(Action):
        def query(self, slice_):
            return Live(count=7)

        def execute(self, slice_):
            channelled.append(slice_.binding)

    spells, channelled = Spells(), []
    spells.resolve = lambda data: Display(data, action=Channel())
    menu = opened(page(FIRE), spells)
    assert menu.slices[0].live.count == 7
    menu.aim(*UP)
    menu.confirm()
    assert (channelled, spells.cast) == ([FIRE], [])


def test_authored_action_can_grey_its_slice():
    authored = Map()
    authored.query = lambda _: Live(available=False)
    menu = opened(page(Slot(authored=authored)))
    menu.aim(*UP)
    assert menu.confirm() is Result.UNAVAILABLE
    assert authored.executed == []


def test_provider_switched_off_while_open_is_not_executed(caplog):
    spells = Spells()
    menu = opened(page(FIRE), spells)
    menu.aim(*UP)
    menu.providers.unregister("Spell")
    (shown,) = menu.slices
    shown.action.execute(shown)
    assert menu.confirm() is Result.UNAVAILABLE
    assert (spells.cast, caplog.records) == ([], [])


def test_provider_that_is_also_an_empty_collection_is_still_asked():
    class Bag(Spells):
        def __len__(self):
            return 0

    bag = Bag()
    menu = opened(page(FIRE), bag)
    menu.aim(*UP)
    assert menu.confirm() is Result.EXECUTED
    assert bag.cast == ["fire"]


def test_registry_refuses_a_repeated_or_missing_tag():
    with pytest.raises(ValueError, match="Spell is already registered"):
        Providers([Spells(), Spells()])
    with pytest.raises(ValueError, match="needs a tag"):
        Providers([TagProvider("", [], fail)])
