"""Times large windows: each screen's first opening at 1920x1080, and a wave's frames at 3840x2160.

Each is a job for `processes`, so that it starts with no cache warm and no memory used.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

import psutil

from baldric.bench.frames import ORDINARY_WAVE, keep_fighting
from baldric.bench.timing import FRAME_MS, MB, BenchGame, Opener, Timings
from game.ui.hud.notifications import REWARD_DELAY_MS
from game.ui.input.actions import DEFAULTS, Action
from game.ui.requests import Host, Hosting, SessionInfo

FULL_HD, ULTRA_HD = (1920, 1080), (3840, 2160)
OPENING_FRAMES = 6
"""An opening costs as much as the worst of this many frames, so that putting work off by a frame wins nothing."""
ARRIVAL_FRAMES = 180
"""How long a wave runs before it is timed, for its enemies to arrive."""
BLOCK_FRAMES = 10
EDIT_MODE = "edit_mode"
CAMP_SCREENS = ("merchant", "trainer", "reward")
"""A wave closes these, so their later frames are timed in camp."""
SCREENS = {
    "loadout": "loadout:Loadout",
    "set_name": "loadout:SetNameForm",
    "keyboard": "forms:OnScreenKeyboard",
    "merchant": "shops:Merchant",
    "trainer": "shops:Trainer",
    "summary": "summary:Summary",
    "reward": "reward:Reward",
    "pause": "pause:Pause",
    "options": "options:Options",
    "rebinder": "options:Rebinder",
    "spawner": "spawner:Spawner",
    "host": "coop:HostForm",
    "join": "coop:JoinForm",
    "hosting": "coop:HostingDetails",
    "replays": "replay_list:ReplayList",
    "dialog": "dialogs:Dialog",
    "disconnected": "coop:Disconnected",
}
"""Each screen's class in `game.ui.screens`. They are named, so that an import that the game puts off is timed."""
PAUSED = ("loadout", "merchant", "trainer", "summary", "reward", "pause")
"""The screens that play leads straight to. Their later frames are timed too."""
ROUTES = (
    (EDIT_MODE, "merchant", "summary"),
    ("reward", "trainer", "pause", "options", "rebinder", "spawner", "replays", "dialog"),
    ("loadout", "set_name", "keyboard", "host", "join", "hosting", "disconnected"),
)
"""Each route has a game of its own. The dearest openings come first, where nothing else has prepared for them."""
_SESSION = SessionInfo(Path("old games"), Path("replays"), tuple, Host, tuple)


def time_route(
    open_game: Opener,
    idle: int,
    frames: int,
    route: Sequence[str],
    timings: Timings,
    wait_for_turn: Callable[[], None],
) -> dict[str, float]:
    """Time the first opening of each screen on a route, and then a wave's frames in turn with its `PAUSED` ones'."""
    with open_game(FULL_HD) as game:
        screens = game.app.context.screens
        game.app.context.session = _SESSION
        game.idle(idle - BLOCK_FRAMES)
        wait_for_turn()
        game.idle(BLOCK_FRAMES)
        for name in route:
            game.idle(2 if name in PAUSED else 0)  # These open over a world that is in motion.
            if name == EDIT_MODE:
                game.injector.hold(DEFAULTS[Action.WHEEL][0])
                _time_opening(game, timings, "wheel", lambda: None)
                _time_opening(game, timings, name, partial(game.injector.tap, DEFAULTS[Action.EDIT][0]))
                assert game.play.wheel.menu.editing
                game.play.wheel.cancel()
                game.injector.hold(DEFAULTS[Action.WHEEL][0], False)
                game.frame()
            elif name == "reward":
                _time_reward(game, timings)
            else:
                _time_opening(game, timings, name, partial(_open, game, name))
            for _ in range(frames if name in CAMP_SCREENS else 0):
                timings.time(f"paused_{name}", game.frame)
            assert screens or name == EDIT_MODE, f"{name} is not open"
            screens.clear()
        _start_fight(game)
        for _ in range(0, frames, BLOCK_FRAMES):
            keep_fighting(game)
            for _ in range(2 * BLOCK_FRAMES):
                timings.time("frame_1080", game.frame)
            for name in route:
                if name in PAUSED and name not in CAMP_SCREENS:
                    _open(game, name)
                    for _ in range(BLOCK_FRAMES):
                        timings.time(f"paused_{name}", game.frame)
                    screens.clear()
    return {}


def time_4k(
    open_game: Opener, idle: int, frames: int, timings: Timings, wait_for_turn: Callable[[], None]
) -> dict[str, float]:
    """Visit every screen and edit mode, and then time a wave's frames in turn with an opaque blit.

    Returns the most resident memory that was seen after any frame, in MB. The blit's picture is not counted.
    """
    process, peak = psutil.Process(), 0

    def note_memory() -> None:
        nonlocal peak
        peak = max(peak, process.memory_info().rss)

    with open_game(ULTRA_HD) as game:
        run = partial(game.idle, after_each=note_memory)
        game.app.context.session = _SESSION
        run(idle)
        for name in SCREENS:
            _open(game, name)
            run(2)
            game.app.context.screens.clear()
        game.injector.hold(DEFAULTS[Action.WHEEL][0])
        run(2)
        game.injector.tap(DEFAULTS[Action.EDIT][0])
        run(2)
        game.play.wheel.cancel()
        game.injector.hold(DEFAULTS[Action.WHEEL][0], False)
        _start_fight(game)
        wait_for_turn()
        run(BLOCK_FRAMES)
        blit = partial(game.surface.blit, game.surface.copy())
        for _ in range(frames):
            keep_fighting(game)
            timings.interleave({"frame_4k": game.frame, "blit_4k": blit})
        del blit
        run(1)
    return {"peak_4k_mb": peak / MB}


def _time_opening(game: BenchGame, timings: Timings, name: str, start: Callable[[], object]) -> None:
    def first_frame() -> None:
        start()
        game.frame()

    opening = Timings(timings.clock)
    opening.time(name, first_frame)
    for _ in range(OPENING_FRAMES - 1):
        opening.time(name, game.frame)
    timings[f"first_{name}"] = [max(opening[name])]


def _time_reward(game: BenchGame, timings: Timings) -> None:
    """Win a wave, and time each frame from then until the game has opened the reward screen, and a few more."""
    world, waiting = game.server.world, Timings(timings.clock)
    world.run.start_wave()
    game.frame()
    while not world.in_camp:
        world.enemy_pool.clear()
        game.app.update(FRAME_MS)
    game.frame()
    for _ in range(REWARD_DELAY_MS // FRAME_MS + OPENING_FRAMES):
        waiting.time("reward", game.frame)
    timings["first_reward"] = [max(waiting["reward"])]


def _open(game: BenchGame, name: str) -> None:
    context = game.app.context
    if name == "reward":  # The game opens it as the offer arrives.
        game.player.rewards.deal(ORDINARY_WAVE, game.player.known_items)
        return
    arguments: tuple[object, ...] = ()
    if name in ("host", "join", "replays"):
        arguments = (_SESSION,)
    elif name == "hosting":
        arguments = (Hosting(Host(), ("192.0.2.1:4000",), "0123456789abcdef" * 4),)
    elif name == "dialog":
        arguments = ("A question", "It takes a few lines to ask. " * 8)
    elif name == "set_name":
        arguments = ("Set 1",)
    elif name == "keyboard":
        arguments = (resolve_name("game.ui.screens.text_field:TextField")(context, "Name", 16),)
    context.screens.append(resolve_name(f"game.ui.screens.{SCREENS[name]}")(context, *arguments))


def _start_fight(game: BenchGame) -> None:
    game.injector.hold(DEFAULTS[Action.ATTACK][0])
    for _ in range(ARRIVAL_FRAMES):
        keep_fighting(game)
        game.app.update(FRAME_MS)
    game.idle(BLOCK_FRAMES)
