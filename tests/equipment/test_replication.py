"""What a client can and cannot know (E27, E30)."""

import pytest

from equipment import Added, Batch, Feed, Item, Layout, Refusal, Removed, Replica, Row, Slot
from tests.equipment.recording import BOW, DEFINITIONS, LAMP, LAYOUT, SWORD, TOOL, WEAPON, Taped, pawn, plain


def sockets(table):
    return [(actor.entry.id, actor.socket, actor.active) for actor in table.actors()]


def test_replica_places_actors_without_running_a_hook():
    gear, _ = pawn()
    tape = pawn()[1].tape
    replica = Replica(LAYOUT, lambda name: Taped(DEFINITIONS[name], tape))
    for definition in (SWORD, BOW, LAMP, LAMP):
        gear.equip(Item(definition))
    replica.apply(Feed().batch(gear))
    assert sockets(replica) == [(1, "hand", True), (2, "back", False), (3, "hand", True)]
    assert tape == []


def test_replica_has_no_calls_and_no_grants():
    calls = ("equip", "unequip", "activate", "cycle", "use", "set_disabled", "swap", "move", "grants")
    assert [name for name in calls if hasattr(Replica(LAYOUT, plain), name)] == []


def test_layout_changed_on_the_server_alone_disagrees_with_the_replica():
    gear, _ = pawn()
    feed, replica = Feed(), Replica(LAYOUT, plain)
    gear.equip(Item(SWORD))
    gear.equip(Item(BOW))
    replica.apply(feed.batch(gear))
    gear.set_layout(Layout([Slot(WEAPON, 2)]))
    assert feed.batch(gear) is None
    assert (len(gear.actors()), len(replica.actors())) == (1, 2)
    assert (gear.check_equip(Item(LAMP)), replica.check_equip(Item(LAMP))) == (Refusal.UNKNOWN_SLOT, None)
    replica.set_layout(gear.layout)
    assert sockets(replica) == sockets(gear)


def test_batch_holds_only_what_changed():
    gear, _ = pawn()
    feed = Feed()
    gear.equip(Item(SWORD))
    gear.equip(Item(LAMP))
    feed.batch(gear)
    gear.equip(Item(LAMP), 0)
    assert feed.batch(gear) == Batch(rows=(Row(3, "lamp", TOOL, 0, True),), removed=(2,), disabled=())


def test_replica_keeps_its_item_through_a_swap():
    gear, _ = pawn()
    feed, replica = Feed(), Replica(LAYOUT, plain)
    gear.equip(Item(SWORD))
    gear.equip(Item(BOW))
    replica.apply(feed.batch(gear))
    item = replica.entry(1).item
    gear.swap(1, 2)
    replica.apply(feed.batch(gear))
    assert replica.entry(1).item is item


def test_replica_follows_a_loaded_game_that_gave_an_id_to_another_item():
    played, other, loaded = (pawn()[0] for _ in range(3))
    feed, replica, heard = Feed(), Replica(LAYOUT, plain), []
    played.equip(Item(SWORD))
    replica.apply(feed.batch(played))
    other.equip(Item(BOW))
    loaded.restore(other.save(), plain)
    replica.subscribe(heard.append)
    replica.apply(feed.batch(loaded))
    assert replica.rows() == loaded.rows()
    assert [(type(each), each.entry.item.definition) for each in heard[:2]] == [
        (Removed, SWORD),
        (Added, BOW),
    ]


def test_failing_replica_listener_does_not_starve_the_next():
    gear, _ = pawn()
    replica, heard = Replica(LAYOUT, plain), []
    replica.subscribe(lambda _: 1 / 0)
    replica.subscribe(heard.append)
    gear.equip(Item(SWORD))
    with pytest.raises(ZeroDivisionError):
        replica.apply(Feed().batch(gear))
    assert len(heard) == 3
    assert replica.rows() == gear.rows()
