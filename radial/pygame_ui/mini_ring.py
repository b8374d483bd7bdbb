"""A page as a small ring for a HUD. Each slice is where the wheel has it, so it teaches the directions."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

import pygame
from pygame.typing import RectLike

from radial.controller import Look, Tone
from radial.controller.frame import cooldown_of, look_of
from radial.geometry import polar, slice_centre
from radial.pygame_ui.drawing import IconSource, Sprite, SpriteRenderer, stack
from radial.pygame_ui.marks import corner_marks, emblem, timer
from radial.pygame_ui.ring import Band, plate
from radial.pygame_ui.theme import Theme
from radial.slices import Slice

SIDE = 144  # In design units.
BAND = Band(27, 68, 2.5)
MIDDLE = 48
ICON = 28
MIN_PIXELS = 16
CACHE_PIXELS = 1_000_000


class MiniRing:
    """Draws slices as a small ring, with the wheel's own icons and marks (P9). At rest it is one blit."""

    def __init__(self, icons: IconSource, theme: Theme = Theme()) -> None:  # noqa: B008 (frozen)
        self._icons = icons
        theme = replace(
            theme, ring_opacity=max(theme.ring_opacity, 0.85 * theme.opacity)
        )  # No fight is behind it.
        self._renderer = SpriteRenderer(theme, icons, 1, CACHE_PIXELS)
        self._made_from: object = None
        self._looks: tuple[Look, ...] = ()
        self._ring = stack([])

    def draw(
        self,
        surface: pygame.Surface,
        rect: RectLike,
        slices: Sequence[Slice],
        age_ms: int,
        *,
        selected: int | None = None,
        locked: Collection[int] = (),
        pending: Collection[int] = (),
        label: str = "",
    ) -> None:
        """Fill the largest square in `rect`, or draw nothing if that is under 16 pixels. 144 reads well.

        `slices` and `age_ms` are a `PageView`'s. `selected`, `locked` and `pending` are slots. `label` goes on a key
        cap in the middle: the button that opens the wheel, say.
        """
        rect = pygame.Rect(rect)
        if min(rect.size) < MIN_PIXELS:
            return
        if (unit := min(rect.size) / SIDE) != self._renderer.unit:
            self._renderer = SpriteRenderer(self._renderer.theme, self._icons, unit, CACHE_PIXELS)
        renderer, count = self._renderer, len(slices)
        made_from = renderer, tuple(slices), selected, tuple(locked), tuple(pending), label
        if made_from != self._made_from:
            looks = tuple(
                look_of(
                    each, "locked" if each.slot in locked else "", "pending" if each.slot in pending else ""
                )
                for each in slices
            )
            chosen = next((index for index, each in enumerate(slices) if each.slot == selected), None)
            self._ring = renderer.get(_ring, looks, chosen, label)  # First: `paint_until` may cut it short.
            self._made_from, self._looks = made_from, looks
        layers = [self._ring.at(*rect.center)]
        for index, slice_ in enumerate(slices):
            if slice_.live.cooldown_ms and (cooldown := cooldown_of(slice_, age_ms)):
                look, size = self._looks[index], _icon_size(count)
                marks = renderer.get(_marks, look, size)
                over = [*timer(renderer, cooldown, size, look.count is not None), marks]
                layers += [_placed(renderer, each, index, count).at(*rect.center) for each in over]
        surface.fblits(layers, pygame.BLEND_PREMULTIPLIED)


def _icon_size(count: int) -> float:
    return min(ICON, 0.74 * math.tau * MIDDLE / count)


def _placed(renderer: SpriteRenderer, sprite: Sprite, index: int, count: int) -> Sprite:
    return renderer.moved(sprite, *polar(slice_centre(index, count), MIDDLE))


def _marks(renderer: SpriteRenderer, look: Look, size: float) -> Sprite:
    return stack(corner_marks(renderer, look, size))


def _plates(renderer: SpriteRenderer, count: int, chosen: int | None) -> Sprite:
    tones = (Tone.CHOSEN if index == chosen else Tone.PLAIN for index in range(count))
    return stack(plate(renderer, index, count, tone, BAND) for index, tone in enumerate(tones))


def _ring(renderer: SpriteRenderer, looks: tuple[Look, ...], chosen: int | None, label: str) -> Sprite:
    count = len(looks)
    sprites, size = [renderer.get(_plates, count, chosen)], _icon_size(max(1, count))
    for index, look in enumerate(looks):
        sprites += [_placed(renderer, each, index, count) for each in emblem(renderer, look, size)]
    for index, look in enumerate(looks):
        sprites.append(_placed(renderer, renderer.get(_marks, look, size), index, count))
    if label:
        sprites.append(renderer.key_cap(label, renderer.size_to_fit(label, 13, 1.7 * BAND.inner, True)))
    return stack(sprites)
