"""What holds between any two calls, checked along seeded random walks (E7-E9, E20, E22, E30, E31)."""

import json
import random
from collections import Counter

import pytest

from equipment import Feed, Item, Layout, Position, Replica, Slot, Spawn
from tests.equipment.recording import DEFINITIONS, TOOL, WEAPON, pawn, plain

TAGS = (WEAPON, TOOL, "Slot.Spare")
SEEDS = range(20)
STEPS = 150


def any_layout(rng):
    slots = [Slot(tag, rng.randint(1, 3), rng.choice(list(Spawn)), rng.random() < 0.1) for tag in TAGS]
    return None if rng.random() < 0.15 else Layout(slot for slot in slots if rng.random() < 0.9)


def any_call(rng, gear):
    ids = [entry.id for entry in gear.entries()] or [0]
    tag, index = rng.choice(TAGS), rng.randint(-1, 3)
    equip = ("equip", Item(rng.choice(list(DEFINITIONS.values()))), index)
    return rng.choice(
        [
            equip,
            equip,
            ("unequip", rng.choice(ids)),
            ("activate", tag, rng.choice([None, index])),
            ("cycle", tag, rng.choice([1, -1])),
            ("set_disabled", tag, rng.random() < 0.2),
            ("swap", rng.choice(ids), rng.choice(ids)),
            ("move", rng.choice(ids), Position(tag, index)),
            ("set_layout", any_layout(rng)),
        ]
    )


def walk(seed):
    """After each call: the manager, its world, the call, its outcome, and the save from before it."""
    rng = random.Random(seed)
    gear, world = pawn(any_layout(rng))
    for _ in range(STEPS):
        call, before = any_call(rng, gear), gear.save()
        world.tape.clear()
        yield gear, world, call, getattr(gear, call[0])(*call[1:]), before


def sockets(table):
    return {(actor.entry.id, actor.kind): actor.socket for actor in table.actors()}


@pytest.mark.parametrize("seed", SEEDS)
def test_world_holds_exactly_what_the_table_asks_for(seed):
    for gear, world, *_ in walk(seed):
        slots = gear.layout.slots if gear.layout else ()
        show_all = {slot.tag for slot in slots if slot.spawn is Spawn.ALL}
        owners, modifiers, wanted = Counter(), set(), {}
        for row in gear.rows():
            definition, active = DEFINITIONS[row.item], row.selected and row.tag not in gear.disabled
            owners.update(definition.grants)
            modifiers.update((row.id, name) for name in definition.modifiers if active)
            for actor in definition.actors if active or row.tag in show_all else ():
                wanted[row.id, actor.kind] = actor.active_socket if active else actor.inactive_socket
        assert (gear.grants, world.abilities) == (owners, set(owners))
        assert (world.modifiers, world.sockets) == (modifiers, wanted)


@pytest.mark.parametrize("seed", SEEDS)
def test_refusals_and_relabels_touch_nothing(seed):
    for gear, world, call, outcome, before in walk(seed):
        if outcome.refusal:
            assert (gear.save(), world.tape) == (before, [])
        elif call[0] in ("swap", "move"):
            assert world.tape in ([], ["LookChanged"])


@pytest.mark.parametrize("seed", SEEDS)
def test_no_item_is_lost(seed):
    worn = set()
    for gear, _, call, outcome, _ in walk(seed):
        if outcome.entry:
            worn.add(call[1])
        if outcome.removed:
            worn.remove(outcome.removed)
        assert worn == {entry.item for entry in gear.entries()}


@pytest.mark.parametrize("seed", SEEDS)
def test_late_replica_equals_one_that_saw_everything(seed):
    feed, early = Feed(), Replica(None, plain)
    for gear, world, *_ in walk(seed):
        late = Replica(None, plain)
        for replica, batch in ((early, feed.batch(gear)), (late, Feed().batch(gear))):
            replica.set_layout(gear.layout)
            if batch:
                replica.apply(batch)
            assert (replica.rows(), replica.disabled) == (gear.rows(), gear.disabled)
            assert sockets(replica) == world.sockets


@pytest.mark.parametrize("seed", SEEDS)
def test_any_state_survives_a_save(seed):
    for gear, world, *_ in walk(seed):
        loaded, new = pawn(gear.layout)
        loaded.restore(json.loads(json.dumps(gear.save())), plain)
        assert loaded.save() == gear.save()
        assert (new.abilities, new.modifiers, new.sockets) == (
            world.abilities,
            world.modifiers,
            world.sockets,
        )
