"""Saving and restoring (E31)."""

import itertools
import json

import pytest

from equipment import Item, Layout, Slot
from tests.equipment.recording import (
    BOW,
    DEFINITIONS,
    LAMP,
    SWORD,
    TOOL,
    WEAPON,
    Taped,
    item_with,
    pawn,
    plain,
)


def a_save():
    gear, _ = pawn()
    for definition in (SWORD, BOW, LAMP):
        gear.equip(Item(definition))
    gear.cycle(WEAPON)
    gear.set_disabled(TOOL, True)
    return gear.save()


def restored(saved):
    gear, world = pawn()
    assert gear.restore(saved, lambda name, _: Taped(DEFINITIONS[name], world.tape)).ok
    return gear.save(), world.tape


def test_item_state_comes_back_through_json():
    gear, _ = pawn()
    gear.equip(item_with(BOW, save_state=lambda: {"arrows": [3, 1]}))
    gear.equip(Item(SWORD))
    made = []
    pawn()[0].restore(json.loads(json.dumps(gear.save())), lambda *args: made.append(args) or plain(*args))
    assert made == [("bow", {"arrows": [3, 1]}), ("sword", None)]


def test_order_of_saved_entries_cannot_matter():
    saved = a_save()
    _, tape = restored(saved)
    for entries in itertools.permutations(saved["entries"]):
        assert restored(saved | {"entries": list(entries)}) == (saved, tape)


def test_every_entry_is_in_place_before_the_first_hook():
    gear, _ = pawn()
    seen = []

    def look(gear, entry):
        seen.append((entry.id, len(gear.entries()), gear.active(WEAPON).id, gear.is_disabled(TOOL)))

    gear.restore(a_save(), lambda name, _: item_with(DEFINITIONS[name], on_equipped=look))
    assert seen == [(1, 3, 2, True), (2, 3, 2, True), (3, 3, 2, True)]


def test_restore_skips_the_can_equip_check():
    gear, _ = pawn()
    gear.restore(a_save(), lambda name, _: item_with(DEFINITIONS[name], can_equip=lambda *_: False))
    assert gear.save() == a_save()


def test_slot_added_since_the_save_starts_disabled():
    gear, _ = pawn(Layout([Slot(WEAPON, 2, disabled=True), Slot("Slot.Head", disabled=True)]))
    gear.restore(a_save(), plain)
    assert gear.disabled == {TOOL, "Slot.Head"}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"id": 2}, "entry 2 is listed twice"),
        ({"id": 0}, "entry 0 must be at least 1"),
        ({"id": 4}, "below the next id, 4"),
        ({"index": -1}, "negative index -1"),
        ({"index": 1}, "shares Slot.Weapon 1"),
        ({"selected": True}, "second selected entry"),
    ],
)
def test_impossible_save_is_refused_before_anything_changes(change, cause):
    saved = a_save()
    saved["entries"][0] |= change
    gear, world = pawn()
    with pytest.raises(ValueError, match=cause):
        gear.restore(saved, plain)
    assert (gear.save(), world.tape) == (pawn()[0].save(), [])


def test_next_id_must_be_positive():
    with pytest.raises(ValueError, match="next entry id is 0"):
        pawn()[0].restore(a_save() | {"entries": [], "next_id": 0}, plain)


def test_unknown_item_leaves_the_manager_new():
    gear, world = pawn()
    with pytest.raises(KeyError, match="lamp"):
        gear.restore(a_save(), lambda name, _: Item({"sword": SWORD, "bow": BOW}[name]))
    assert world.tape == []
    assert gear.restore(a_save(), plain).ok


def test_restore_needs_a_new_manager():
    gear, _ = pawn()
    gear.equip(Item(SWORD))
    with pytest.raises(ValueError, match="never held an item"):
        gear.restore(a_save(), plain)


@pytest.mark.parametrize("hook", ["on_equipped", "before_swap_unequip", "on_unequipped"])
@pytest.mark.parametrize("index", [0, 1])
def test_save_during_a_displacement_holds_the_incoming_item_alone(hook, index):
    gear, _ = pawn()
    saves = []
    for definition, at in ((SWORD, 0), (SWORD, 1), (BOW, index)):
        saves.clear()
        gear.equip(item_with(definition, **{hook: lambda *_: saves.append(gear.save())}), at)
    assert saves == [gear.save()]
    assert pawn()[0].restore(saves[0], plain).ok
