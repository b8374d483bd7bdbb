"""Plays the synthesized sounds through pygame's mixer.

The world and the interface each have a bus: their own channels and their own share of full scale.
The peaks of what a bus is playing never add up to more than its share, so a busy fight cannot clip the
output or silence a menu. Samples are rendered on a worker thread, and `play` never waits for it.
"""

import math
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

import numpy as np
import pygame
from msgspec import Struct

from game.ui.audio import synth

BUFFER = 512  # Samples: 12 ms.
FULL_SCALE = 32_767
WORLD_CHANNELS, WORLD_SHARE = 12, 0.62
INTERFACE_CHANNELS, INTERFACE_SHARE = 8, 0.37
MAX_COPIES = 3  # Of one sound at once; more would only be louder.


class _Clip(Struct, frozen=True):
    """One rendered variant of a sound, in the mixer's format."""

    stereo: bytes
    peak: float


class _Voice(Struct):
    channel: pygame.mixer.Channel
    name: str
    peak: float
    gain: float
    pan: float
    duck: float = 1.0


class _Bus:
    """A set of channels that together stay within `share` of full scale."""

    def __init__(self, channels: range, share: float) -> None:
        self._channels = [pygame.mixer.Channel(index) for index in channels]
        self._share = share
        self._voices: list[_Voice] = []  # Oldest first.

    def play(self, name: str, clip: _Clip, gain: float, pan: float, volume: float) -> None:
        channel = self._free_channel(name)
        self._voices.append(_Voice(channel, name, clip.peak, gain, pan))
        self.balance(volume)  # Before it starts, or the mixer could catch it at full volume.
        channel.play(pygame.mixer.Sound(buffer=clip.stereo))

    def balance(self, volume: float) -> None:
        """Set each channel's volume. A ducked voice stays ducked, because a tail that swells again is audible."""
        load = volume * sum(voice.peak * voice.gain for voice in self._voices)
        for voice in self._voices:
            voice.duck = min(voice.duck, self._share / max(load, self._share))
            level = volume * voice.gain * voice.duck
            voice.channel.set_volume(level * min(1, 1 - voice.pan), level * min(1, 1 + voice.pan))

    def _free_channel(self, name: str) -> pygame.mixer.Channel:
        """Return an idle channel, or steal one from the oldest copy of this sound or the oldest voice."""
        self._voices = [voice for voice in self._voices if voice.channel.get_busy()]
        copies = [voice for voice in self._voices if voice.name == name]
        if len(copies) >= MAX_COPIES:
            oldest = copies[0]
        elif len(self._voices) == len(self._channels):
            oldest = self._voices[0]
        else:
            taken = [voice.channel for voice in self._voices]
            return next(channel for channel in self._channels if channel not in taken)
        self._voices.remove(oldest)
        oldest.channel.stop()
        return oldest.channel


class SoundMixer:
    """Plays sound effects by name. It is silent when disabled, or without an audio device."""

    def __init__(self, volume: float = 0.7, enabled: bool = True) -> None:
        self._volume = _clamp(volume, 0, 1)
        self._clips: dict[str, Future[list[_Clip]]] = {}
        self._turns = {name: count() for name in synth.NAMES}
        self._open = False
        if enabled:
            self.start()

    def start(self) -> None:
        """Open the audio device, if there is one, and begin to render the sounds."""
        self._open = _open_mixer()
        if not self._open:
            return
        total = WORLD_CHANNELS + INTERFACE_CHANNELS
        pygame.mixer.set_num_channels(total)
        self._world = _Bus(range(WORLD_CHANNELS), WORLD_SHARE)
        self._interface = _Bus(range(WORLD_CHANNELS, total), INTERFACE_SHARE)
        worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="synth")
        self._clips = {name: worker.submit(_render_clips, name) for name in synth.NAMES}
        worker.shutdown(wait=False)

    @property
    def available(self) -> bool:
        """Whether there is a device to play on."""
        return self._open and pygame.mixer.get_init() is not None

    @property
    def volume(self) -> float:
        """The master volume, from 0 to 1. Setting it also changes what is already playing."""
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self._volume = _clamp(volume, 0, 1)
        if self.available:
            self._world.balance(self._volume)
            self._interface.balance(self._volume)

    def play(self, name: str, gain: float = 1.0, pan: float = 0.0) -> None:
        """Play at `gain` (0 to 1) and `pan` (-1 left, 1 right). A sound not yet rendered is skipped."""
        if name not in synth.RECIPES:  # Even when silent, so that a headless run finds the typo.
            raise ValueError(f"no sound is named {name!r}")
        if not self.available:
            return
        gain = _clamp(gain, 0, 1)
        if gain * self._volume == 0 or not self._clips[name].done():
            return
        clips = self._clips[name].result()
        bus = self._interface if name in synth.INTERFACE else self._world
        bus.play(name, clips[next(self._turns[name]) % len(clips)], gain, _clamp(pan, -1, 1), self._volume)

    @contextmanager
    def muted(self) -> Iterator[None]:
        """Play nothing that is asked for inside the block."""
        volume, self.volume = self.volume, 0
        try:
            yield
        finally:
            self.volume = volume

    def wait_until_ready(self) -> None:
        """Block until every sound is rendered."""
        for clips in self._clips.values():
            clips.result()


def _open_mixer() -> bool:
    pygame.mixer.quit()  # pygame.init() may have opened it in another format.
    try:
        pygame.mixer.init(synth.RATE, size=-16, channels=2, buffer=BUFFER, allowedchanges=0)
    except pygame.error:
        return False
    return True


def _render_clips(name: str) -> list[_Clip]:
    """Render every variant of a sound. It runs on the worker, so it must not use pygame, which may have quit."""
    variants = (synth.render(name, variant) for variant in range(synth.RECIPES[name].variants))
    return [
        _Clip(np.repeat(mono * FULL_SCALE, 2).astype(np.int16).tobytes(), float(np.abs(mono).max()))
        for mono in variants
    ]


def _clamp(value: float, low: float, high: float) -> float:
    return 0.0 if math.isnan(value) else max(low, min(high, value))
