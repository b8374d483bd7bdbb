"""Runs every measurement, and puts the results as data and as a table."""

from dataclasses import dataclass
from typing import Any

from game.tools.bench import frames, serving, startup, wheel
from game.tools.bench.timing import Opener, Timings

TARGETS = {
    "wheel_vs_blit": 2.5,
    "wheel_vs_peer": 0.25,
    "frame_vs_floor": 2.5,
    "frame_growth": 8.0,
    "open_p99_vs_frame": 2.0,
    "start_vs_bare": 2.5,
}


@dataclass(frozen=True)
class Amounts:
    """How much of each thing is timed."""

    idle_frames: int = 400
    wheel_frames: int = 600
    crowd_frames: int = 300
    hitch_rounds: int = 120
    catalogue_opens: int = 10
    starts: int = 5
    gear_calls: int = 1000
    server_ticks: int = 1200


def measure(open_game: Opener, amounts: Amounts) -> dict[str, Any]:
    """The ratios by their keys, then the other figures, then `ms` with every timing's median and p99."""
    timings = Timings()
    startup.time_startup(timings, amounts.starts)
    with open_game() as stand:
        content = stand.server.world.content
        stand.idle(amounts.idle_frames)
        frames.time_hitches(stand, timings, amounts.hitch_rounds)
    with open_game() as stand:
        stand.idle(amounts.idle_frames)
        wheel.time_wheel(stand, timings, amounts.wheel_frames)
        wheel.time_catalogue(stand, timings, amounts.catalogue_opens)
    with open_game() as many, open_game() as few:
        many.idle(amounts.idle_frames)
        few.idle(amounts.idle_frames)
        on_screen = frames.time_crowds(many, few, timings, amounts.crowd_frames)
    figures = serving.gear_rates(content, amounts.gear_calls)
    figures["client_bytes_per_second"] = serving.time_four_players(content, timings, amounts.server_ticks)
    figures["fewest_enemies_on_screen"] = on_screen

    median = timings.median
    ratios = {
        "wheel_vs_blit": median("wheel") / median("blit"),
        "wheel_vs_peer": median("wheel") / min(median("pygame_gui"), median("pygame_menu")),
        "frame_vs_floor": median("frame_500") / median("floor_500"),
        "frame_growth": median("frame_500") / median("frame_50"),
        "open_p99_vs_frame": timings.p99("open_turn_displace") / median("wave_frame"),
        "start_vs_bare": median("start") / median("start_bare"),
    }
    return {
        **{name: round(ratio, 3) for name, ratio in ratios.items()},
        **{name: round(figure) for name, figure in figures.items()},
        "missed": [name for name, ratio in ratios.items() if ratio > TARGETS[name]],
        "ms": {
            name: {
                "median": round(median(name), 3),
                "p99": round(timings.p99(name), 3),
                "worst": round(max(samples), 3),
                "samples": len(samples),
            }
            for name, samples in timings.items()
        },
    }


def table(results: dict[str, Any]) -> str:
    """The same, for a terminal."""
    lines = [f"{'milliseconds':26}{'median':>10}{'p99':>10}{'worst':>10}{'samples':>10}"]
    for name, row in results["ms"].items():
        lines.append(
            f"{name:26}{row['median']:10.3f}{row['p99']:10.3f}{row['worst']:10.3f}{row['samples']:10}"
        )
    lines += ["", f"{'ratio':26}{'measured':>10}{'at most':>10}"]
    for name, target in TARGETS.items():
        lines.append(
            f"{name:26}{results[name]:10.2f}{target:10.2f}{'  MISSED' * (name in results['missed'])}"
        )
    lines += ["", *(f"{name:26}{value:10,}" for name, value in results.items() if isinstance(value, int))]
    return "\n".join(lines)
