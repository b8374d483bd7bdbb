"""Layouts, and a look-up that a game overrides (E24)."""

import pytest

from equipment import Item, Layout, Position, Refusal, Slot, Spawn
from tests.equipment.recording import BOW, LAMP, SWORD, TOOL, WEAPON, pawn


class Computed(Layout):
    def __init__(self, listed, *overrides):
        super().__init__(listed)
        self.overrides = {slot.tag: slot for slot in overrides}

    def find(self, tag):
        return self.overrides.get(tag)


def test_overridden_look_up_decides_count_and_spawn_setting():
    gear, world = pawn(Computed([Slot(WEAPON)], Slot(WEAPON, 2, Spawn.ALL)))
    gear.equip(Item(SWORD))
    assert gear.equip(Item(BOW)).entry.position == Position(WEAPON, 1)
    assert world.sockets == {(1, "blade"): "hand", (2, "bow"): "back"}


def test_overridden_look_up_can_hide_a_listed_slot_from_every_call():
    gear, _ = pawn(Computed([Slot(TOOL)], Slot(WEAPON)))
    assert gear.equip(Item(SWORD)).ok
    outcomes = [
        gear.equip(Item(LAMP)),
        gear.activate(TOOL, None),
        gear.cycle(TOOL),
        gear.use(TOOL),
        gear.set_disabled(TOOL, True),
        gear.move(1, Position(TOOL, 0)),
    ]
    assert {outcome.refusal for outcome in outcomes} == {Refusal.UNKNOWN_SLOT}


def test_slot_known_only_to_the_look_up_starts_disabled_once():
    gear, _ = pawn(Computed([], Slot(WEAPON, disabled=True)))
    assert gear.equip(Item(SWORD)).refusal is Refusal.SLOT_DISABLED
    gear.set_disabled(WEAPON, False)
    assert gear.equip(Item(SWORD)).ok
    assert gear.use(WEAPON).ok


def test_huge_count_is_searched_lazily():
    gear, _ = pawn(Layout([Slot(WEAPON, 10**18)]))
    assert [gear.equip(Item(SWORD)).entry.position.index for _ in range(2)] == [0, 1]


def test_slot_needs_a_position():
    with pytest.raises(ValueError, match="has count 0"):
        Slot(WEAPON, 0)


def test_layout_refuses_a_repeated_tag():
    with pytest.raises(ValueError, match=f"{WEAPON} twice"):
        Layout([Slot(WEAPON), Slot(WEAPON, 2)])
