"""Runs the speed measurements, and reports the results as data or as a table."""

import time
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

from baldric.bench import frames, screens, server, startup, wheel
from baldric.bench.processes import Job, run_jobs
from baldric.bench.timing import KIT, Opener, Timings
from game.content.loading import load_content

Part = Literal["start", "hitches", "wheel", "catalogue", "crowds", "screens", "4k", "server"]


class Target(NamedTuple):
    """A figure that should not exceed `limit`, and the `part` of the benchmark that measures it.

    It is a statistic of the timing `ours`, divided by the lowest median in `over` if there is one.
    Without `ours`, the part gives the figure itself.
    """

    limit: float
    part: Part
    ours: str = ""
    over: tuple[str, ...] = ()
    statistic: Literal["median", "p99", "worst"] = "median"


TARGETS = {
    "first_open_vs_frame": Target(5, "screens", "first_open", ("frame_1080",), "worst"),
    "paused_vs_frame": Target(1, "screens", "paused", ("frame_1080",)),
    "frame_4k_vs_blit": Target(4, "4k", "frame_4k", ("blit_4k",)),
    "wheel_vs_blit": Target(1.8, "wheel", "wheel", ("blit",)),
    "wheel_vs_peer": Target(0.35, "wheel", "wheel", ("pygame_gui", "pygame_menu")),
    "frame_vs_floor": Target(2.3, "crowds", "frame_500", ("floor_500",)),
    "frame_growth": Target(2, "crowds", "frame_500", ("frame_50",)),
    "open_p99_vs_frame": Target(2.2, "hitches", "open_turn_displace", ("wave_frame",), "p99"),
    "start_vs_bare": Target(4, "start", "start", ("start_bare",)),
    "edit_10000_ms": Target(16.7, "catalogue", "catalogue_gather"),
    "peak_4k_mb": Target(300, "4k"),
}
MEANINGS = {
    "start": "a new process, to the game's first frame",
    "start_bare": "one that shows a bare pygame frame",
    "wave_frame": "a frame of an ordinary wave",
    "open": "one that opens the wheel",
    "wheel_open_frame": "one in which it stays open",
    "turn_page": "one that turns its page",
    "displace": "one that displaces a weapon",
    "open_turn_displace": "open, turn_page and displace together",
    "wheel": "the open wheel alone, for a frame",
    "blit": "one 440x440 alpha blit",
    "pygame_gui": "8 icon buttons and two labels",
    "pygame_menu": "the same",
    "catalogue_open": "opening a wheel over 10,000 entries",
    "catalogue_gather": "gathering them for the picker",
    "catalogue_scroll": "scrolling the picker",
    "frame_500": "a whole frame with 500 enemies",
    "floor_500": "bare physics and blits of 500 bodies",
    "frame_50": "a whole frame with 50 enemies",
    "server_tick": "a server's tick with four players",
    "frame_1080": "a frame of an ordinary wave at 1920x1080",
    "first_open": "the first openings below, together",
    **{f"first_{name}": "" for name in ("wheel", screens.EDIT_MODE, *screens.SCREENS)},
    "paused": "the dearest of the screens below",
    **{f"paused_{name}": "" for name in screens.PAUSED},
    "frame_4k": "a frame of an ordinary wave at 3840x2160",
    "blit_4k": "one opaque blit of that size",
}


@dataclass(frozen=True)
class Amounts:
    """How many frames, calls or rounds each measurement takes."""

    idle_frames: int = 400
    wheel_frames: int = 400
    crowd_frames: int = 300
    hitch_rounds: int = 120
    catalogue_opens: int = 10
    starts: int = 5
    gear_calls: int = 200
    server_ticks: int = 600
    frames_before_opening: int = 294
    """Five seconds."""
    route_frames: int = 20
    frames_4k: int = 80
    routes: tuple[tuple[str, ...], ...] = screens.ROUTES


def measure(
    open_game: Opener, amounts: Amounts, only: Collection[str] = (), cpu_time: bool = False
) -> dict[str, Any]:
    """Run the whole benchmark, or the parts that `only` these targets need.

    The result has the targets by their keys, then the other figures, then `ms` with every timing's statistics.
    With `cpu_time`, all but start-up is timed by the main thread's CPU clock.
    """
    timings = Timings(time.thread_time if cpu_time else time.perf_counter)
    parts = {TARGETS[name].part for name in only or TARGETS} | (set() if only else {"server"})
    figures = _run(parts, open_game, amounts, timings)
    ms = {
        name: {"median": timings.median(name), "p99": timings.p99(name), "worst": max(timings[name])}
        for name in MEANINGS
        if name in timings
    }
    targets = {
        name: ms[each.ours][each.statistic] / min(map(timings.median, each.over), default=1)
        if each.ours
        else figures.pop(name)
        for name, each in TARGETS.items()
        if each.part in parts
    }
    return {
        **{name: round(value, 3) for name, value in targets.items()},
        **{name: round(figure) for name, figure in figures.items()},
        "missed": [name for name, value in targets.items() if value > TARGETS[name].limit],
        "ms": {
            name: {key: round(value, 3) for key, value in row.items()} | {"samples": len(timings[name])}
            for name, row in ms.items()
        },
    }


def table(results: dict[str, Any]) -> str:
    """Format the results of `measure` for a terminal."""
    lines = [f"{'milliseconds':24}{'median':>9}{'p99':>9}{'worst':>9}{'samples':>9}"]
    for name, row in results["ms"].items():
        cells = f"{row['median']:9.3f}{row['p99']:9.3f}{row['worst']:9.3f}{row['samples']:9}"
        lines.append(f"{name:24}{cells}  {MEANINGS[name]}".rstrip())
    lines += ["", f"{'target':24}{'measured':>9}{'at most':>9}"]
    for name, each in TARGETS.items():
        if name in results:
            verdict = "MISSED" if name in results["missed"] else "met"
            method = f"{each.statistic} of {each.ours}" if each.ours else "resident memory"
            if each.over:
                method += ", over " + ("the faster of " if each.over[1:] else "") + " and ".join(each.over)
            lines.append(f"{name:24}{results[name]:9.2f}{each.limit:9.2f}  {verdict:8}{method}")
    lines += ["", *(f"{name:24}{value:9,}" for name, value in results.items() if isinstance(value, int))]
    return "\n".join(lines).rstrip()


def _run(parts: Collection[str], open_game: Opener, amounts: Amounts, timings: Timings) -> dict[str, float]:
    """Run these parts, and return the figures that are not timings."""
    figures: dict[str, float] = {}
    if "start" in parts:
        startup.time_startup(timings, amounts.starts)
    if "hitches" in parts:
        with open_game() as game:
            game.idle(amounts.idle_frames)
            frames.time_hitches(game, timings, amounts.hitch_rounds)
    if "wheel" in parts or "catalogue" in parts:
        with open_game() as game:
            game.idle(amounts.idle_frames)
            if "wheel" in parts:
                wheel.time_wheel(game, timings, amounts.wheel_frames)
            if "catalogue" in parts:
                wheel.time_catalogue(game, timings, amounts.catalogue_opens)
    if "crowds" in parts:
        with open_game() as many, open_game() as few:
            many.idle(amounts.idle_frames)
            few.idle(amounts.idle_frames)
            figures["fewest_enemies_on_screen"] = frames.time_crowds(many, few, timings, amounts.crowd_frames)
    if "server" in parts:
        content = load_content([KIT])
        figures |= server.gear_rates(content, amounts.gear_calls, timings.clock)
        figures["client_bytes_per_second"] = server.time_four_players(content, timings, amounts.server_ticks)
    idle = amounts.frames_before_opening
    jobs: list[Job] = []
    if "screens" in parts:
        jobs += [
            partial(screens.time_route, open_game, idle, amounts.route_frames, route)
            for route in amounts.routes
        ]
    if "4k" in parts:
        jobs.append(partial(screens.time_4k, open_game, idle, amounts.frames_4k))
    figures |= run_jobs(jobs, timings)
    if "screens" in parts:
        timings["first_open"] = [each[0] for name, each in timings.items() if name.startswith("first_")]
        paused = [name for name in timings if name.startswith("paused_")]
        timings["paused"] = timings[max(paused, key=timings.median)]
    return figures
