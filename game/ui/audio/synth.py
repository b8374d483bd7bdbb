"""Synthesizes every sound effect from a recipe: a name in, mono samples out.

A recipe layers a few instruments and sets a loudness. `render` makes every sound start and end on silence, stay
under `PEAK`, and come out the same on every run. Times are in seconds and pitches in hertz.
"""

from __future__ import annotations

import zlib
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from numpy.random import Generator  # It is slow to import, and only the worker needs it.

Samples = NDArray[np.float64]

RATE = 44_100
PEAK = 0.5
EDGE = 0.002  # The shortest fade that does not click.
DECAY = 5.0  # An envelope falls by e to this power over its length.
PITCHES = (1.0, 0.94, 1.06, 0.89)  # One per variant.
LOUDNESS_WINDOW = 0.05
BASS_CORNER = 150.0  # Ears and small speakers both lose what lies below.
FAINT, QUIET, NORMAL, LOUD = -33.0, -27.0, -23.0, -20.0  # Decibels below full scale.

# Timbres, as (multiple of the pitch, strength). Ratios that are not whole make metal and glass.
Timbre = Sequence[tuple[float, float]]
PURE: Timbre = ((1, 1),)
REED: Timbre = ((1, 1), (2, 0.25), (3, 0.3), (5, 0.1))
BELL: Timbre = ((1, 1), (2, 0.35), (3.01, 0.14), (4.2, 0.07))
WOOD: Timbre = ((1, 1), (2.57, 0.4), (4.1, 0.15))
METAL: Timbre = ((1, 1), (1.51, 0.7), (2.32, 0.6), (2.76, 0.45), (4.07, 0.3), (5.4, 0.15))
GLASS: Timbre = ((1, 1), (2.32, 0.4), (3.9, 0.12))
BRASS: Timbre = ((1, 1), (2, 0.8), (3, 0.6), (4, 0.38), (5, 0.22), (6, 0.12), (7, 0.06))

# Tuned sounds share one key, so that those that overlap agree.
G3, C4, E_FLAT4, G4 = 196.0, 261.63, 311.13, 392.0
C5, D5, E5, G5, C6, E6, G6, C7 = 523.25, 587.33, 659.26, 783.99, 1046.5, 1318.5, 1568.0, 2093.0


def _times(length: float) -> Samples:
    return np.arange(round(length * RATE), dtype=np.float64) / RATE


def _envelope(length: float, attack: float, decay: float = DECAY) -> Samples:
    """Rise smoothly for `attack`, die away, and close to zero over the last quarter."""
    t = _times(length)
    rise = np.sin(np.minimum(t / attack, 1) * np.pi / 2) ** 2
    close = np.sin(np.minimum(4 * (1 - t / length), 1) * np.pi / 2) ** 2
    return np.asarray(rise * close * np.exp(-decay * np.maximum(t - attack, 0) / length))


def _phase(length: float, start: float, end: float) -> Samples:
    return np.cumsum(np.geomspace(start, end, round(length * RATE)) * (2 * np.pi / RATE))


def tone(length: float, start: float, end: float = 0, timbre: Timbre = PURE, attack: float = EDGE) -> Samples:
    """A struck note, gliding to `end` if given. Its higher partials die first."""
    phase = _phase(length, start, end or start)
    return mix(*(a * np.sin(n * phase) * _envelope(length, attack, DECAY + n - 1) for n, a in timbre))


def air(rng: Generator, length: float, start: float, end: float, attack: float = EDGE) -> Samples:
    """A band of noise whose centre sweeps: low-passed noise, carried on a gliding sine."""
    size = round(length * RATE)
    slope = np.fft.rfftfreq(size, 1 / RATE) / (0.5 * min(start, end))
    noise = np.fft.irfft(np.fft.rfft(rng.standard_normal(size)) / (1 + slope**2), size)
    return np.asarray(noise / noise.std() * np.sin(_phase(length, start, end)) * _envelope(length, attack))


def brass(length: float, pitch: float) -> Samples:
    """A blown note: two voices slightly apart that scoop up to the pitch and brighten as they swell."""
    t = _times(length)
    bend = 1 - 0.04 * np.exp(-t / 0.03) + 0.004 * np.sin(2 * np.pi * 5.5 * t)
    phase = np.cumsum(pitch * bend) * (2 * np.pi / RATE)
    swell = _envelope(length, 0.04, 0.7)
    return mix(*(a * (np.sin(n * phase) + 0.4 * np.sin(1.004 * n * phase)) * swell**n for n, a in BRASS))


def chimes(gap: float, length: float, *pitches: float, timbre: Timbre = BELL) -> Samples:
    return mix(*(after(i * gap, tone(length, pitch, timbre=timbre)) for i, pitch in enumerate(pitches)))


def melody(*notes: tuple[float, float]) -> Samples:
    """Brass notes, each a (length, pitch), one after another."""
    return np.concatenate([brass(length, pitch) for length, pitch in notes])


def debris(rng: Generator, length: float, low: float, high: float, timbre: Timbre, count: int = 9) -> Samples:
    """Small pieces landing, fainter as time passes."""
    moments = np.sort(rng.random(count))
    return mix(
        *((1 - 0.8 * m) * after(m * length, tone(0.07, rng.uniform(low, high), 0, timbre)) for m in moments)
    )


def flutter(sound: Samples, rate: float) -> Samples:
    return sound * (0.6 + 0.4 * np.cos(2 * np.pi * rate * np.arange(sound.size) / RATE))


def echo(sound: Samples, gap: float = 0.09) -> Samples:
    return mix(sound, 0.25 * after(gap, sound), 0.1 * after(2.3 * gap, sound))


def after(delay: float, sound: Samples) -> Samples:
    return np.pad(sound, (round(delay * RATE), 0))


def mix(*layers: Samples) -> Samples:
    total = np.zeros(max(layer.size for layer in layers))
    for layer in layers:
        total[: layer.size] += layer
    return total


def _thud(rng: Generator, length: float, pitch: float) -> Samples:
    return mix(tone(length, pitch, pitch / 3, REED), 0.5 * air(rng, length / 2, 6 * pitch, 3 * pitch))


def _clang(rng: Generator, length: float, pitch: float) -> Samples:
    return mix(0.5 * tone(length, pitch, 0, METAL), 0.4 * air(rng, 0.04, 3200, 2200))


def _flame(rng: Generator, length: float, start: float, end: float) -> Samples:
    roar = flutter(air(rng, length, start, end, length / 5), 27)
    return mix(roar, 0.15 * debris(rng, 0.8 * length, 1200, 2600, WOOD))


def _victory(_: Generator) -> Samples:
    call = melody((0.14, G4), (0.14, G4), (0.14, G4), (0.36, C5), (0.16, G4), (0.16, C5))
    chord = mix(
        brass(0.9, E5), 0.6 * brass(0.9, G4), 0.6 * brass(0.9, C4), 0.5 * chimes(0.08, 0.6, C6, E6, G6)
    )
    return echo(mix(call, 0.8 * after(call.size / RATE, chord)), 0.12)


class Recipe(NamedTuple):
    decibels: float
    layers: Callable[[Generator], Samples]
    variants: int = 1  # A frequent sound has several, so that it does not drone.


_WORLD = {
    "swing": Recipe(QUIET, lambda r: air(r, 0.2, 2200, 600, 0.05), 4),
    "heavy_swing": Recipe(
        NORMAL, lambda r: mix(air(r, 0.38, 1000, 260, 0.12), tone(0.36, 150, 70, attack=0.1)), 3
    ),
    "shoot": Recipe(
        QUIET, lambda r: mix(tone(0.16, 330, 220, REED), 0.4 * air(r, 0.17, 3200, 1500, 0.02)), 4
    ),
    "hit": Recipe(NORMAL, lambda r: _thud(r, 0.14, 260), 4),
    "crit": Recipe(LOUD, lambda r: mix(_thud(r, 0.22, 230), after(0.015, 0.7 * _clang(r, 0.32, 1250))), 3),
    "block": Recipe(NORMAL, lambda r: mix(_clang(r, 0.3, 560), 0.5 * tone(0.08, 220, 150, WOOD)), 3),
    "shatter": Recipe(
        NORMAL, lambda r: mix(air(r, 0.18, 3800, 2200), debris(r, 0.32, 1400, 3400, GLASS, 16)), 2
    ),
    "hurt": Recipe(
        LOUD, lambda r: mix(_thud(r, 0.16, 190), flutter(tone(0.28, 340, 150, BRASS, 0.01), 38)), 3
    ),
    "kill": Recipe(NORMAL, lambda r: mix(tone(0.2, 520, 110, REED), 0.5 * air(r, 0.3, 1500, 350, 0.03)), 4),
    "windup": Recipe(
        QUIET, lambda r: mix(tone(0.32, 180, 420, REED, 0.24), 0.4 * air(r, 0.32, 500, 1500, 0.24)), 2
    ),
    "blast": Recipe(
        LOUD, lambda r: mix(_thud(r, 0.5, 130), air(r, 0.9, 480, 110), 0.3 * air(r, 0.3, 2400, 800)), 2
    ),
    "fire": Recipe(NORMAL, lambda r: _flame(r, 0.48, 900, 330), 3),
    "frost": Recipe(
        NORMAL,
        lambda r: mix(chimes(0.04, 0.3, C7, G6, E6, timbre=GLASS), air(r, 0.4, 4600, 2400, 0.04) / 2),
        3,
    ),
    "zap": Recipe(
        NORMAL, lambda r: flutter(mix(tone(0.26, 1100, 160, BRASS), 0.7 * air(r, 0.28, 3600, 1800)), 75), 3
    ),
    "heal": Recipe(
        NORMAL, lambda r: echo(mix(chimes(0.07, 0.45, C5, E5, G5, C6), tone(0.6, C4, attack=0.15) / 2))
    ),
    "dash": Recipe(
        QUIET, lambda r: mix(air(r, 0.26, 500, 2600, 0.06), 0.4 * tone(0.18, 170, 420, attack=0.03)), 3
    ),
    "buff": Recipe(
        NORMAL, lambda r: echo(mix(tone(0.3, C4, C5, REED, 0.12), after(0.16, chimes(0.07, 0.35, G5, C6))))
    ),
    "hook": Recipe(
        NORMAL, lambda r: mix(air(r, 0.24, 900, 2400, 0.05), 0.5 * debris(r, 0.24, 1100, 1500, METAL)), 2
    ),
    "mine": Recipe(
        NORMAL,
        lambda r: mix(_clang(r, 0.16, 1400), _thud(r, 0.1, 240) / 2, debris(r, 0.2, 400, 900, WOOD) / 5),
        3,
    ),
    "coin": Recipe(
        QUIET, lambda r: mix(0.7 * tone(0.09, G6, 0, BELL), after(0.06, tone(0.26, C7, 0, BELL))), 3
    ),
    "pickup": Recipe(NORMAL, lambda r: mix(tone(0.09, 300, 700), after(0.04, chimes(0.06, 0.24, G5, C6)))),
    "draw": Recipe(
        QUIET,
        lambda r: mix(air(r, 0.2, 1800, 4400, 0.09), after(0.09, tone(0.3, 1500, 0, METAL, 0.01) / 2)),
        2,
    ),
    "aura_on": Recipe(NORMAL, lambda r: mix(_flame(r, 0.55, 300, 1000), tone(0.55, G3, G4, REED, 0.14))),
    "aura_off": Recipe(QUIET, lambda r: mix(air(r, 0.4, 1400, 350, 0.03) / 2, tone(0.4, G4, G3, REED, 0.02))),
    "emote": Recipe(
        QUIET, lambda r: mix(tone(0.1, 380, 760, BELL), after(0.08, tone(0.16, 620, 1100, BELL))), 3
    ),
}

_INTERFACE = {
    "wheel_tick": Recipe(FAINT, lambda r: tone(0.035, 1250, 1100, WOOD), 3),
    "wheel_open": Recipe(QUIET, lambda r: mix(air(r, 0.16, 600, 1900, 0.05), chimes(0.045, 0.14, C5, G5))),
    "wheel_close": Recipe(FAINT, lambda r: mix(air(r, 0.14, 1700, 550, 0.02), chimes(0.04, 0.11, G5, C5))),
    "wheel_page": Recipe(
        QUIET, lambda r: mix(air(r, 0.1, 1400, 2800, 0.03), after(0.05, tone(0.08, D5, 0, WOOD)))
    ),
    "wheel_confirm": Recipe(QUIET, lambda r: mix(tone(0.05, C5, 0, WOOD), chimes(0.05, 0.22, G5, C6))),
    "click": Recipe(FAINT, lambda r: mix(tone(0.05, 820, 640, WOOD), 0.2 * air(r, 0.015, 3000, 2400))),
    "take": Recipe(
        QUIET, lambda r: mix(tone(0.09, 380, 760, WOOD, 0.006), 0.2 * air(r, 0.06, 1400, 2200, 0.02))
    ),
    "drop": Recipe(QUIET, lambda r: mix(tone(0.11, 520, 240, WOOD), 0.25 * air(r, 0.05, 1300, 700))),
    "refuse": Recipe(
        QUIET, lambda r: mix(tone(0.12, 233, 220, REED, 0.008), after(0.11, tone(0.2, 185, 165, REED, 0.008)))
    ),
    "equip": Recipe(NORMAL, lambda r: mix(_thud(r, 0.08, 240) / 2, after(0.06, _clang(r, 0.2, 880))), 2),
    "unequip": Recipe(
        QUIET, lambda r: mix(_clang(r, 0.09, 700), after(0.04, air(r, 0.16, 1500, 500, 0.03) / 2)), 2
    ),
    "horn": Recipe(
        LOUD, lambda r: echo(mix(melody((0.3, G3), (0.85, C4)), after(0.3, brass(0.85, G3) / 2)), 0.14)
    ),
    "wave_clear": Recipe(
        LOUD, lambda r: echo(mix(chimes(0.1, 0.6, G5, C6, E6, G6), melody((0.2, G4), (0.5, C5)) / 2))
    ),
    "victory": Recipe(LOUD, _victory),
    "defeat": Recipe(LOUD, lambda r: echo(melody((0.36, G4), (0.36, E_FLAT4), (0.36, C4), (0.9, G3)), 0.14)),
}

RECIPES = _INTERFACE | _WORLD
NAMES = tuple(RECIPES)
INTERFACE = frozenset(_INTERFACE)  # Menus and announcements, which must be heard over any fight.


def loudness(samples: Samples) -> float:
    """The level of the loudest moment in decibels, with deep bass discounted."""
    window = round(LOUDNESS_WINDOW * RATE)
    size = 1 << (samples.size + window).bit_length()
    pitches = np.fft.rfftfreq(size, 1 / RATE)
    heard = np.fft.irfft(np.fft.rfft(samples, size) * pitches / np.hypot(pitches, BASS_CORNER))
    energy = np.cumsum(heard**2)
    return float(10 * np.log10(np.max(energy[window:] - energy[:-window]) / window))


def render(name: str, variant: int = 0) -> Samples:
    """One variant of a sound, at `RATE` samples a second."""
    recipe = RECIPES[name]
    raw = recipe.layers(np.random.default_rng([zlib.crc32(name.encode()), variant]))
    samples = np.interp(np.arange(0, raw.size, PITCHES[variant]), np.arange(raw.size), raw)
    samples *= 10 ** ((recipe.decibels - loudness(samples)) / 20)
    return np.asarray(PEAK * np.tanh(samples / PEAK))  # Rounds off a stray peak instead of clipping it.
