"""Layouts, and a look-up that a game overrides (E24)."""

import itertools

import pytest

from equipment import Feed, Item, Layout, LookChanged, Position, Refusal, Replica, Slot, Spawn
from tests.equipment.recording import BOW, LAMP, LAYOUT, SWORD, TOOL, WEAPON, item_with, pawn, plain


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


def test_spawn_setting_may_be_its_word():
    gear, world = pawn(Layout([Slot(WEAPON, 2, "all")]))
    gear.equip(Item(SWORD))
    gear.equip(Item(BOW))
    assert world.sockets == {(1, "blade"): "hand", (2, "bow"): "back"}


def test_unknown_spawn_setting_is_named():
    with pytest.raises(ValueError, match="'every' is not a valid Spawn"):
        Slot(WEAPON, spawn="every")


class Failing(Layout):
    """Its look-up raises once, on the call that `countdown` names."""

    countdown = 0

    def find(self, tag):
        self.countdown -= 1
        if self.countdown == 0:
            raise RuntimeError("scripted")
        return super().find(tag)


def test_queue_and_sequences_finish_whichever_look_up_raises():
    for countdown in itertools.count(1):
        layout, outcomes = Failing(LAYOUT.slots), []
        gear, world = pawn(layout)

        def fill(gear, entry, then=outcomes.append):
            gear.equip(Item(BOW), then=then)
            gear.cycle(WEAPON, then=then)
            gear.equip(Item(LAMP), then=then)

        layout.countdown = countdown
        try:
            gear.equip(item_with(SWORD, on_equipped=fill), then=outcomes.append)
        except RuntimeError:
            assert len(outcomes) == (4 if outcomes[0].ok else 1)
        else:
            assert layout.countdown > 0 and countdown > 4  # Every look-up has had its turn.
            break
        assert world.tape.count("Added") - world.tape.count("Removed") == len(gear.entries())
        for entry in gear.entries():
            assert gear.unequip(entry.id).ok
        assert not (gear.entries() or world.abilities or world.modifiers or world.sockets)


def test_look_up_that_raises_in_a_read_is_not_put_off():
    layout = Failing(LAYOUT.slots)
    gear, _ = pawn(layout)
    layout.countdown = 1
    with pytest.raises(RuntimeError):
        gear.check_use(WEAPON)
    assert gear.equip(Item(SWORD)).ok


def test_replicas_preview_a_slot_known_only_to_the_look_up_as_the_server_does():
    layout = Computed([], Slot(WEAPON, disabled=True))
    gear, world = pawn(layout)
    feed, replica, heard = Feed(), Replica(layout, plain), []
    replica.subscribe(heard.append)
    assert replica.check_equip(Item(SWORD)) is Refusal.SLOT_DISABLED
    for disabled, refusal in ((False, None), (True, Refusal.SLOT_DISABLED), (False, None)):
        gear.set_disabled(WEAPON, disabled)
        late = Replica(layout, plain)
        late.apply(Feed().batch(gear))
        replica.apply(feed.batch(gear))
        assert [table.check_equip(Item(SWORD)) for table in (gear, replica, late)] == [refusal] * 3
    assert (world.tape, heard) == (["LookChanged"] * 3, [LookChanged()] * 3)
