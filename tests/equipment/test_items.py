"""What an item's class can decide, and what it sees while it is called (E6, E8, E9, E12, E13, E20)."""

from dataclasses import replace

import pytest

from equipment import Definition, Equipment, Item, Position, Refusal
from tests.equipment.recording import BOW, LAYOUT, SWORD, TOOL, WEAPON, Tape, World, item_with, pawn

REPLACEMENTS = {
    "displace": lambda gear: gear.equip(Item(BOW), 0),
    "activate": lambda gear: gear.activate(WEAPON, 1),
    "cycle": lambda gear: gear.cycle(WEAPON),
    "unequip": lambda gear: gear.unequip(1),
}


def never(*arguments):
    raise AssertionError("this check has no say here")


def test_can_equip_sees_the_target_and_its_occupant():
    gear, _ = pawn()
    asked = []
    first = gear.equip(Item(SWORD)).entry
    for _ in range(2):
        gear.equip(item_with(BOW, can_equip=lambda *question: asked.append(question) or True))
    assert asked == [(Position(WEAPON, 1), None), (Position(WEAPON, 0), first)]


def test_occupant_judges_the_incoming_definition():
    gear, _ = pawn()
    gear.equip(item_with(SWORD, can_be_displaced=lambda incoming: incoming is SWORD))
    assert gear.equip(Item(BOW), 0).refusal is Refusal.CANNOT_EQUIP
    assert gear.equip(Item(SWORD), 0).ok


def test_displacement_and_force_never_ask_can_unequip():
    gear, _ = pawn()
    gear.equip(item_with(SWORD, can_unequip=never))
    assert gear.equip(item_with(BOW, can_unequip=never), 0).ok
    assert gear.unequip(2, force=True).ok


def test_swap_and_move_ask_no_check():
    gear, _ = pawn()
    for item in (Item(SWORD), Item(BOW)):
        gear.equip(item)
        item.can_equip = item.can_unequip = item.can_be_displaced = never
    assert gear.swap(1, 2).ok
    assert gear.move(1, Position(TOOL, 0)).ok


def test_class_overrides_both_sockets():
    gear, world = pawn()
    gear.equip(item_with(SWORD, socket=lambda actor, active: f"{actor.kind}_{'out' if active else 'away'}"))
    assert world.sockets == {(1, "blade"): "blade_out"}
    gear.activate(WEAPON, None)
    assert world.sockets == {(1, "blade"): "blade_away"}
    assert [actor.socket for actor in gear.actors()] == ["blade_away"]


def test_class_keeps_modifiers_on_while_inactive():
    gear, world = pawn()
    gear.equip(Item(SWORD))
    gear.equip(item_with(BOW, modifiers_when_inactive=lambda: True))
    assert world.modifiers == {(1, "sharp"), (2, "far")}
    gear.cycle(WEAPON)
    gear.activate(WEAPON, None)
    assert world.modifiers == {(2, "far")}


def test_modifiers_come_off_though_the_class_changes_its_answer():
    gear, world = pawn()
    gear.equip(Item(SWORD))
    bow = item_with(BOW, modifiers_when_inactive=lambda: True)
    gear.equip(bow)
    bow.modifiers_when_inactive = lambda: False
    gear.unequip(2)
    assert world.modifiers == {(1, "sharp")}


def test_both_items_are_alive_before_swap_unequip():
    gear, world = pawn()
    seen = []

    def look(gear, incoming, outgoing):
        assert gear.entries() == [outgoing, incoming]
        assert gear.at(outgoing.position) == incoming
        seen.append((dict(world.sockets), set(world.modifiers), gear.grants))

    gear.equip(Item(SWORD))
    gear.equip(item_with(BOW, before_swap_unequip=look), 0)
    sockets, modifiers = {(1, "blade"): "hand", (2, "bow"): "hand"}, {(1, "sharp"), (2, "far")}
    assert seen == [(sockets, modifiers, {"Parry": 2, "Slash": 1, "Shoot": 1})]


@pytest.mark.parametrize("replace", REPLACEMENTS.values(), ids=REPLACEMENTS)
def test_outgoing_hook_finds_the_new_item_active(replace):
    gear, _ = pawn()
    seen = []
    gear.equip(item_with(SWORD, on_deactivated=lambda gear, _: seen.append(gear.active(WEAPON))))
    gear.equip(Item(BOW))
    replace(gear)
    assert seen == [gear.active(WEAPON)]
    assert seen[0].item.definition is BOW


@pytest.mark.parametrize("index", [0, 1], ids=["displace", "activate"])
def test_incoming_hook_finds_itself_active(index):
    gear, _ = pawn()
    seen = []
    gear.equip(Item(SWORD))
    gear.equip(item_with(BOW, on_activated=lambda gear, _: seen.append(gear.active(WEAPON).id)), index)
    gear.activate(WEAPON, index)
    assert seen == [2]


def test_hook_finds_no_active_item_in_a_slot_being_disabled():
    gear, seen = Equipment(None), []
    gear.equip(item_with(SWORD, on_deactivated=lambda gear, _: seen.append(gear.active(WEAPON))))
    gear.set_disabled(WEAPON, True)
    assert (seen, gear.selected(WEAPON).id) == ([None], 1)


def test_displaced_and_unequipped_items_are_handed_back():
    gear, _ = pawn()
    sword, bow = Item(SWORD), Item(BOW)
    assert gear.equip(sword).removed is None
    assert gear.equip(bow, 0).removed is sword
    assert gear.unequip(2).removed is bow
    assert gear.unequip(2).removed is None


@pytest.mark.parametrize("field", ["grants", "modifiers"])
def test_one_string_is_not_taken_for_a_list_of_letters(field):
    with pytest.raises(TypeError, match="sword must be tuples"):
        Definition("sword", "Slot.Weapon", **{field: "Parry"})


@pytest.mark.parametrize("tag", [WEAPON, TOOL])
def test_reads_inside_a_displacement_agree_with_the_host(tag):
    world, seen = World(Tape()), []
    gear, definition = Equipment(LAYOUT, world), replace(SWORD, slot=tag)

    def look(gear, incoming, outgoing):
        sockets = {(each.entry.id, each.kind): each.socket for each in gear.actors()}
        seen.append((gear.is_active(outgoing), gear.active(tag) == incoming, sockets, dict(world.sockets)))

    gear.equip(Item(definition))
    gear.equip(item_with(definition, before_swap_unequip=look), 0)
    both = {(1, "blade"): "hand", (2, "blade"): "hand"}
    assert seen == [(True, True, both, both)]


def test_one_instance_cannot_be_worn_twice():
    gear, _ = pawn()
    sword = Item(SWORD)
    gear.equip(sword)
    with pytest.raises(ValueError, match="sword is equipped already"):
        gear.equip(sword)
    assert len(gear.entries()) == 1
    assert gear.equip(gear.unequip(1).removed).ok
