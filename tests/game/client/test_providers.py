"""The wheel, the strip and the bar, over a real server."""

import math

import pytest

from equipment import Equip
from game.client.wheel_views import WheelViews
from game.content.gear import WEAPON
from game.content.wheel import ABILITY, BAR, EMOTE, ITEM, POSITION, SUB_WHEEL
from game.net.local import LocalLink
from game.protocol import commands as c
from radial import Binding, Kind, Refusal, Result, StalePolicy
from tests.game.party import full_kit
from tests.game.sim.field import ABILITIES, ITEMS, Field

PAGES = {page.stale: page for page in reversed(full_kit().pages.values()) if not page.sub_wheel}
FIRST = next(iter(full_kit().pages.values()))


@pytest.fixture
def field():
    return Field()


def turn_to(field, page):
    menu = field.views[0].menu
    menu.cancel()
    menu.open(menu.store.index_of(page.id))
    return menu


def aim_at(menu, slot):
    angle = math.tau * [each.slot for each in menu.slices].index(slot) / len(menu.slices)
    menu.aim(math.sin(angle), -math.cos(angle))


def bind(field, provider, data, page=FIRST):
    """Bind on a page and on the bar's last slot. Returns the page's slot."""
    slot = next(n for n, each in enumerate(page.slots) if not (each.locked or each.filter or each.authored))
    assert field.do(c.BindSlot(page.id, slot, provider, data)) is None
    field.do(c.BindSlot(BAR, 7, provider, data))
    return slot


def shown(field, slot, page=FIRST):
    return next((each for each in turn_to(field, page).slices if each.slot == slot), None)


def choose(field, slot, page=FIRST):
    menu = turn_to(field, page)
    aim_at(menu, slot)
    result = menu.confirm()
    field.run()
    return result


def test_a_new_player_has_four_pages_of_eight_and_twelve_oclock_is_ready(field):
    menu = turn_to(field, FIRST)
    assert [len(page.slots) for page in menu.store.pages if not page.sub_wheel] == [8] * 4
    assert menu.slices[0].ready and menu.page.slots[0].writable
    for page in field.content.pages.values():
        for each in turn_to(field, page).slices:
            assert each.kind is Kind.EMPTY or (
                each.kind is Kind.LIVE and each.display.name and each.display.icon
            )


@pytest.mark.parametrize(
    ("provider", "data", "spec"),
    [
        (ABILITY, "mend", ABILITIES["mend"]),
        (ITEM, "potion", ITEMS["potion"]),
        (ITEM, "torch", ITEMS["torch"]),
        (POSITION, "Slot.Tool:0", ITEMS["torch"]),
    ],
)
def test_wheel_strip_and_bar_share_one_cooldown(provider, data, spec):
    field = Field(2)
    field.player.pawn.health = 1
    slot, views = bind(field, provider, data), field.views[0]
    assert views.press(7).ready
    field.run(8)
    for view in (views.bar, views.strip):
        view.poll()
    live = shown(field, slot).live
    assert live == views.bar.slices[7].live == views.strip.slices[slot].live
    assert 0 < live.cooldown_ms < live.cooldown_total_ms == pytest.approx(spec.cooldown * 1000, abs=17)
    assert choose(field, slot) is Result.UNAVAILABLE and not views.press(7).ready
    assert not field.views[1].client.combat_state.cooldowns


def test_a_position_shows_the_cooldown_of_the_item_in_it(field):
    slot = bind(field, POSITION, f"{WEAPON}:0")
    for item in ("sword", "greataxe"):
        field.wear(item)
        assert shown(field, slot).display.name == ITEMS[item].name and shown(field, slot).ready
        field.tap(then=1)
        assert shown(field, slot).live.cooldown_total_ms == pytest.approx(ITEMS[item].cooldown * 1000, abs=17)
        field.until(lambda: shown(field, slot).ready)
        field.run(30)


def test_a_sweep_moves_between_polls_at_the_worlds_rate(field):
    slot = bind(field, ABILITY, "mend")
    choose(field, slot)
    before = shown(field, slot)
    field.run(3)
    assert before.cooldown_left_ms(50) == pytest.approx(shown(field, slot).live.cooldown_ms, abs=1)
    field.client.cooldowns.rate = 0
    assert shown(field, slot).cooldown_left_ms(50) == shown(field, slot).live.cooldown_ms


def test_choosing_a_position_activates_its_item_and_then_uses_it(field):
    slot = bind(field, POSITION, f"{WEAPON}:1")
    choose(field, slot)
    assert shown(field, slot).live.lit and shown(field, slot).live.count == ITEMS["arrows"].charges
    choose(field, slot)
    assert field.client.snapshot.missiles and shown(field, slot).live.count == ITEMS["arrows"].charges - 1


def test_the_strip_mirrors_the_wheels_page(field):
    for page in field.content.pages.values():
        menu = turn_to(field, page)
        field.run(2)  # Behind the open wheel, it follows a frame later.
        assert [each.display for each in field.views[0].strip.slices] == [
            each.display for each in menu.slices
        ]


@pytest.mark.parametrize("policy", list(StalePolicy))
@pytest.mark.parametrize(("provider", "data"), [(ITEM, "bomb"), (ABILITY, "dash")])
def test_selling_the_last_or_unlearning_makes_a_slice_stale(field, policy, provider, data):
    page = PAGES[policy]
    slot = bind(field, provider, data, page)
    if provider == ITEM:
        field.sell_all(data)
    else:
        field.visit("trainer")
        field.do(c.Unlearn(data))
    assert field.player.wheel.bindings(page.id)[slot].data == data, "only an open menu clears"
    stale = shown(field, slot, page)
    field.run()
    kept = field.player.wheel.bindings(page.id)[slot].data == data
    expected = {
        StalePolicy.KEEP_DISABLED: (Kind.STALE, True),
        StalePolicy.HIDE: (None, True),
        StalePolicy.CLEAR: (Kind.EMPTY, False),
    }
    assert (stale and stale.kind, kept) == expected[policy]
    assert field.views[0].bar.slices[7].kind is Kind.STALE
    field.player.gold = 10_000
    field.do(c.Buy(data) if provider == ITEM else c.Learn(data))
    assert shown(field, slot, page).ready == kept


def test_running_out_or_unequipping_only_greys_a_slice(field):
    page = PAGES[StalePolicy.CLEAR]
    slot = bind(field, ITEM, "potion", page)
    for left in range(field.content.start.bag.count("potion"), 0, -1):
        field.player.pawn.health = 1
        field.run()
        assert shown(field, slot, page).live.count == left
        choose(field, slot, page)
        field.player.cooldowns.timers.clear()
        field.run()
    grey = shown(field, slot, page)
    assert (grey.kind, grey.live.count, grey.live.reason) == (Kind.LIVE, 0, "None left")
    bind(field, ABILITY, "whirlwind", page)
    field.do(c.Unequip(field.entry("sword").id))
    grey = shown(field, slot, page)
    assert (grey.kind, grey.ready, grey.live.reason) == (Kind.LIVE, False, "Equip Sword or Greataxe")


def test_before_the_first_snapshot_nothing_can_be_told_and_nothing_is_cleared():
    views = WheelViews(full_kit(), LocalLink.pair()[0])
    views.menu.open()
    for index, page in enumerate(views.client.wheel.pages):
        views.menu.show_page(index)
        views.update(17)
        for each in [*views.menu.slices, *views.bar.slices]:
            assert each.binding.empty or (each.kind, each.live.reason) == (
                Kind.FAILED,
                "Waiting for the server",
            )
        assert len(views.menu.slices) == len(page.slots) and not views.client.pending_slots(page.layout)


@pytest.mark.parametrize("provider", [ABILITY, ITEM, POSITION, EMOTE])
def test_missing_content_cannot_be_told_and_is_never_cleared(field, provider):
    page = PAGES[StalePolicy.CLEAR]
    slot = bind(field, provider, "Modded:1", page)
    assert shown(field, slot, page).kind is Kind.FAILED
    assert choose(field, slot, page) is Result.UNAVAILABLE
    assert field.player.wheel.bindings(page.id)[slot].data == "Modded:1"


def test_a_drag_binds_swaps_and_bins_for_its_owner_alone():
    field = Field(2)
    menu, emote = turn_to(field, FIRST), Binding(EMOTE, "Emote.Wave")
    defaults = menu.store.bindings(FIRST.id)
    menu.edit(True)
    menu.editor.take(next(offer for offer in menu.editor.picker() if offer.binding == emote))
    for slot in (0, 3):
        aim_at(menu, slot)
        assert menu.editor.drop() is Result.OK and slot in field.client.pending_slots(FIRST.id)
        field.run()
        assert field.player.wheel.bindings(FIRST.id)[slot] == emote
        menu.editor.take()
    menu.editor.discard()
    field.run()
    assert menu.slices[0].binding == defaults[3] and menu.slices[3].kind is Kind.EMPTY
    assert field.views[1].client.wheel.bindings(FIRST.id) == defaults


def test_locked_and_filtered_slots_narrow_the_picker(field):
    menu = turn_to(field, field.content.pages["Wheel.Pouch"])
    menu.edit(True)
    assert menu.editor.picker(0) is Refusal.LOCKED
    assert {offer.binding.provider for offer in menu.editor.picker(1)} == {ITEM}
    assert {offer.binding.provider for offer in menu.editor.picker()} == {
        ABILITY,
        ITEM,
        POSITION,
        EMOTE,
        SUB_WHEEL,
    }


def test_an_authored_slice_sheathes_and_an_emote_is_seen_by_others():
    field = Field(2)
    page = field.content.pages["Wheel.Gear"]
    choose(field, [slot.authored for slot in page.slots].index("sheathe"), page)
    assert field.player.gear.active(WEAPON) is None
    choose(field, bind(field, EMOTE, "Emote.Cheer"))
    assert field.views[1].client.snapshot.pawns[0].emote == "Emote.Cheer"


@pytest.mark.parametrize(("provider", "data"), [(EMOTE, "Emote.Wave"), (ABILITY, "dash")])
def test_a_fallen_players_slices_say_so(field, provider, data):
    slot = bind(field, provider, data)
    field.fall()
    assert shown(field, slot).live.reason == "You have fallen"


def test_the_bar_shows_a_change_of_gear_one_frame_after_it(field):
    views = field.views[0]
    bind(field, POSITION, f"{WEAPON}:0")
    views.update(17)
    before = views.bar.slices[7].display.name
    field.player.loadout.apply(Equip(field.player.acquire("flail").uid, 0))
    field.server.publish()
    views.client.pump()
    views.update(17)
    assert views.bar.slices[7].display.name == before != "Chain Flail"
    views.update(17)
    assert views.bar.slices[7].display.name == "Chain Flail"
