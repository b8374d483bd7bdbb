"""The controller never acts unasked (C1-C40). tests/radial/pygame_ui drives the rest of it through pygame."""

import json
import math
import random
from dataclasses import asdict, replace

import pytest

from radial import Binding, Display, Menu, Page, Providers, ServerStore, Slot, TagProvider
from radial.controller import (
    Anchor,
    Controller,
    Cue,
    Device,
    FocusLost,
    InputAction,
    Label,
    Mode,
    PadRemoved,
    PointerMove,
    Press,
    Release,
    Scroll,
    StickMove,
    TextInput,
    Tick,
    WheelGroup,
    Words,
)
from tests.radial.controller.player import Player, ring


def test_where_the_pointer_is_does_not_aim():
    player = Player().hold()
    player.send(PointerMove(1380, 360))
    player.send(PointerMove(1382, 360, 2, 0))
    player.let_go()
    assert (player.used, player.menu.is_open) == ([], False)


def test_a_resize_does_not_move_the_aim():
    player = Player().hold()
    player.move(150, 0)
    player.controller.settings = replace(player.controller.settings, width=3000)
    player.move(1, 0)
    assert player.aimed == "bow"


def test_a_hard_flick_need_not_be_retraced():
    player = Player().hold()
    player.move(5000, 0)
    player.move(-800, 0)
    assert player.aimed == "axe"


def test_a_nudged_mouse_leaves_another_devices_aim_alone():
    player = Player().hold()
    player.move(150, 0)
    player.tap("left")
    player.move(7, 0)
    assert player.aimed == "axe"
    player.move(1, 0)
    assert player.aimed == "bow"


def test_leaving_edit_mode_forgets_the_aim():
    player = Player().hold()
    player.tap("edit")
    player.move(150, 0)
    player.tap("edit")
    player.move(2, 0)
    player.let_go()
    assert player.used == []


@pytest.mark.parametrize("opener", [{"device": "pad", "pad": 1}, {}])
def test_another_pad_changes_nothing(opener):
    player = Player().hold("open", **opener)
    player.stick((1, 0), pad=1)
    others = [
        StickMove(0.04, 0),
        StickMove(-1, 0),
        Press("accept", "pad"),
        Release("open", "pad"),
        PadRemoved(0),
    ]
    assert not any(map(player.send, others))
    player.wait(1000)
    assert player.aimed == "bow"
    player.send(PadRemoved(1))
    assert (player.menu.is_open, player.used) == (False, [])


@pytest.mark.parametrize(
    ("moves", "used"),
    [([(0.98, 0.05)], []), ([(0.6, 0), (0, 0)], []), ([(0, 0), (1, 0)], ["bow"]), ([(0.5, 0.85)], ["sword"])],
)
def test_a_stick_that_was_already_pushed_aims_only_when_moved_on_purpose(moves, used):
    player = Player()
    player.stick((1, 0))
    player.hold("open", "pad").stick(*moves)
    player.let_go("open", "pad")
    assert player.used == used


def test_a_stick_pushed_in_the_opening_frame_is_a_flick():
    player = Player()
    for each in (StickMove(1, 0), Press("open", "pad"), Release("open", "pad"), Tick(16)):
        player.send(each)
    assert player.used == ["bow"]


@pytest.mark.parametrize(
    ("amounts", "gap_ms", "turns"),
    [
        ([-1] * 12, 16, 1),
        ([-0.2, -0.6, -2, 0.1, -1, -0.3], 80, 1),
        ([-1] * 3, 40, 3),
        ([-1, 1], 0, 2),
        ([-0.1] * 3, 16, 0),
    ],
    ids=["swipe", "smooth swipe", "notches", "there and back", "brush"],
)
def test_a_gesture_is_one_step(amounts, gap_ms, turns):
    player = Player().hold()
    for number, amount in enumerate(amounts):
        player.send(Scroll(amount, number * gap_ms))
    assert player.cues.count(Cue.PAGE) == turns


def test_a_swipe_that_began_before_opening_turns_nothing():
    player = Player()
    for each in (Scroll(-0.1, 0), Press("open"), Scroll(-0.9, 16)):
        player.send(each)
    assert player.path == ["Main"]


def test_one_wheel_of_a_group_is_open_at_a_time():
    group = WheelGroup()
    first, second = Player(group=group).hold(), Player(group=group)
    first.move(150, 0)
    assert not second.send(Press("open"))
    first.send(Release("open"))
    assert second.send(Press("open"))
    assert (first.used, first.menu.is_open) == (["bow"], False)
    first.menu.open()
    first.wait()
    assert not second.menu.is_open


@pytest.mark.parametrize("mode", [Mode.HOLD, Mode.TOGGLE])
def test_a_page_button_opens_straight_onto_its_page(mode):
    player = Player(mode=mode).hold("page", index=2)
    player.move(0, 150)
    player.let_go("page", index=2)
    if mode is Mode.TOGGLE:
        player.tap("page", index=2)
    assert (player.used, player.cues) == (["bomb"], [Cue.OPEN, Cue.TICK, Cue.CONFIRM])
    assert not player.send(Press("page", index=9))


@pytest.mark.parametrize(
    ("anchor", "pointer", "centre"),
    [
        ("centre", (9, 9), (640, 360)),
        ("pointer", (800, 400), (800, 400)),
        ("pointer", (9, 999), (250, 456)),
        ("left", (9, 9), (250, 360)),
        ("right", (9, 9), (1030, 360)),
    ],
)
def test_the_wheel_opens_whole_at_its_anchor_and_stays_there(anchor, pointer, centre):
    player = Player(anchor=anchor)
    player.send(PointerMove(*pointer))
    player.hold().move(150, 0)
    assert (player.frame.placement.centre, player.aimed) == (centre, "bow")
    player.tap("edit")
    assert player.frame.placement.centre == (640, 360)


def test_a_frame_says_what_to_draw():
    player = Player().hold()
    player.move(150, 0)
    frame = player.frame
    assert [(each.angle, each.tone, each.look.status) for each in frame.slices[:2]] == [
        (0, "plain", "sub_wheel"),
        (90, "chosen", ""),
    ]
    assert (frame.page, frame.pages, frame.needle, frame.pointer) == (0, 2, 90, (790, 360))
    assert (frame.caption.name, frame.hints[0].does) == (Label(text="bow"), "release")


def test_a_name_with_braces_stays_text():
    assert Words().say(Label("will_swap", "{0}")) == "Swap with {0}"


@pytest.mark.parametrize(
    "make", [lambda: Tick(1.5), lambda: Tick(-1), lambda: StickMove(math.nan, 0), lambda: Press("jump")]
)
def test_bad_input_is_refused_where_it_is_made(make):
    with pytest.raises((TypeError, ValueError), match=r"tick's time|finite|'jump'"):
        make()


def random_input(rng):
    button = (
        rng.choice([*InputAction, "open", "edit"]),
        rng.choice(list(Device)),
        rng.randrange(2),
        rng.randrange(5),
    )
    inputs = [
        Press(*button),
        Press(*button),
        Release(*button),
        PointerMove(
            rng.uniform(300, 1100), rng.uniform(100, 600), rng.uniform(-200, 200), rng.uniform(-200, 200)
        ),
        StickMove(rng.uniform(-1, 1), rng.uniform(-1, 1), rng.randrange(2)),
        Scroll(rng.uniform(-2, 2), rng.randrange(1000)),
        TextInput(rng.choice("aow ")),
        Tick(rng.randrange(200)),
    ]
    return rng.choice([FocusLost(), PadRemoved(0)] if rng.random() < 0.005 else inputs)


@pytest.mark.parametrize(("mode", "anchor"), list(zip(Mode, Anchor, strict=False)))
def test_any_input_gives_plain_frames_in_known_words_and_one_cue_for_each_closing(mode, anchor):
    rng, player, words, closings = random.Random(5), Player(mode=mode, anchor=anchor), Words(), 0
    for step in range(3000):
        was_open = player.menu.is_open
        player.cues.clear()
        player.send(random_input(rng))
        frame = player.frame
        if was_open and not frame.open:
            closings += 1
            assert player.cues[-1] in (Cue.CLOSE, Cue.CONFIRM, Cue.REFUSE)
        assert len(set(player.path)) == len(player.path)
        labels = [
            frame.caption.name,
            frame.caption.detail,
            Label(frame.notice),
            *(Label(h.does) for h in frame.hints),
        ]
        assert all(not label.word or words.say(label) for label in labels)
        if step % 50 == 0:
            json.dumps(asdict(frame), allow_nan=False)
    assert closings > 10


def test_a_page_without_slots_can_be_driven():
    player = Player(pages=[ring("Bare")]).edit()
    for action in ("up", "slice", "click", "discard", "reset", "undo"):
        player.tap(action)
    assert (player.frame.slices, player.frame.notice) == ((), "nothing_to_undo")


def test_aiming_again_after_a_sub_wheel_has_opened_itself_ticks():
    pages = [Page("Sub.A", (Slot(default=Binding("Items", "bomb")),))]
    provider = TagProvider("Items", ["bomb"], print)
    provider.resolve = lambda data: Display("Bomb", opens="Sub.A")
    cues = []
    controller = Controller(Menu(ServerStore(pages), Providers([provider])), on_cue=cues.append)
    controller.handle(Press(InputAction.PAGE))
    controller.handle(PointerMove(603, 1059, 0, 699))
    assert controller.menu.highlight is None
    cues.clear()
    controller.handle(PointerMove(448, 1262, -155, 0))
    assert cues == [Cue.TICK]
