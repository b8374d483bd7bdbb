"""Paints a controller's draw data: lays cached sprites out, animates them, and draws them in one call.

A frame paints only what no earlier frame showed. Animation moves and fades sprites; it never delays input.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import pygame

from radial.controller import (
    Caption,
    Device,
    Frame,
    Hint,
    InputAction,
    Label,
    PickerFrame,
    Tone,
    Words,
)
from radial.controller import placement as where
from radial.controller.frame import look_of, rule_of
from radial.layout import Page
from radial.providers import Choice
from radial.pygame_ui import captions, panels, ring
from radial.pygame_ui.buttons import Button
from radial.pygame_ui.controls import Controls
from radial.pygame_ui.drawing import IconSource, Layer, Sprite, SpriteRenderer, faded
from radial.pygame_ui.marks import SWEEP_STEPS, sweep
from radial.pygame_ui.theme import Theme
from radial.pygame_ui.wedges import Wedges
from radial.slices import Slice

OPEN_MS = 100
OPEN_TRAVEL = 30
OPEN_OPACITY = 0.6  # Where the fade starts, so that the very first frame shows the wheel.
TURN_MS = 90
TURN_TRAVEL = 10
LIFT_MS = 60
LIFT = 4
AFTERGLOW_MS = 140
NEEDLE_STEP_DEG = 2
SHORTEST_THUMB = 24
MIN_SMOOTH_UNIT = 0.6  # Below this, the smallest smooth text is under 7 pixels high.
MAX_PREPARED_UNIT = (
    2  # Above this, needles, sweeps and captions would take tens of MB, so each waits to show.
)
ROOMS = (2 * where.HALF_WIDTH_EDITING, 3 * where.HALF_WIDTH, 2 * where.HALF_WIDTH)


class Options(NamedTuple):
    """What a picture depends on beyond its `Frame`. `width` is the surface's."""

    theme: Theme
    controls: Controls
    width: int
    reduced_motion: bool
    can_undo: bool
    with_pointer: bool


class _Stage(NamedTuple):
    """What stays the same from frame to frame, while the wheel has one place, size and number of slices."""

    renderer: SpriteRenderer
    wedges: Wedges
    room: int
    caption_at: tuple[int, int]


class Painter:
    """The wheel's picture, and the clocks of its animations."""

    def __init__(self, icons: IconSource) -> None:
        self._icons = icons
        self._renderers: list[tuple[Theme, SpriteRenderer]] = []
        self._open_ms, self._turn_ms, self._lift_ms, self._afterglow_ms = OPEN_MS, TURN_MS, 0, AFTERGLOW_MS
        self._lifted: int | None = None
        self._lifted_layers: list[Layer] = []
        self._stage: _Stage | None = None
        self._staged_for: object = None
        self._captions: list[Layer] = []
        self._captions_from: object = None

    def open(self) -> None:
        """Bloom from the centre."""
        self._open_ms, self._afterglow_ms, self._lifted = 0, AFTERGLOW_MS, None
        self.forget_labels()

    def forget_labels(self) -> None:
        """Name the keys afresh, as the keyboard's layout may have changed."""
        self._captions_from = None

    def turn(self) -> None:
        """Pulse, for a new page."""
        self._turn_ms, self._lifted = 0, None

    def linger(self, slot: int) -> None:
        """Let a confirmed slice fade out, if it was on screen."""
        if slot == self._lifted:
            self._afterglow_ms = 0

    def update(self, ms: int) -> None:
        """Let time pass."""
        self._open_ms += ms
        self._turn_ms += ms
        self._lift_ms += ms
        self._afterglow_ms += ms

    def draw(self, surface: pygame.Surface, frame: Frame, options: Options) -> None:
        """Draw an open wheel."""
        placement, slices = frame.placement, frame.slices
        staged_for = placement, len(slices), frame.device, options
        if self._stage is None or staged_for != self._staged_for:
            self._stage, self._staged_for = self._stage_for(frame, options), staged_for
            self._captions_from = None
        renderer, wedges, room, caption_at = self._stage
        chosen = highlight = None
        for index, each in enumerate(slices):
            if each.highlighted:
                chosen, highlight = index, each.slot
        if highlight != self._lifted:
            self._lifted, self._lift_ms = highlight, 0
        opening = turning = rising = 0.0
        if not options.reduced_motion:
            opening, turning = _left(self._open_ms, OPEN_MS), _left(self._turn_ms, TURN_MS)
            rising = _left(self._lift_ms, LIFT_MS) * 0.6
        spread = -max(opening * OPEN_TRAVEL, turning * TURN_TRAVEL)
        layers, self._lifted_layers = wedges.layers(slices, chosen, spread, LIFT * (1 - rising))
        layers += self._lifted_layers  # Last, so that its glow lies over its neighbours.
        if frame.needle is not None:
            degrees = round(frame.needle / NEEDLE_STEP_DEG) * NEEDLE_STEP_DEG
            layers.append(renderer.get(ring.needle, degrees).at(*placement.centre))
        layers.append(renderer.get(captions.caption, frame.caption, room).at(*caption_at))
        captions_from = frame.trail, frame.page, frame.pages, frame.picker is None, frame.hints, frame.notice
        if captions_from != self._captions_from:
            self._captions = [
                _trail(renderer, frame).at(*placement.at(0, captions.TRAIL_Y)),
                _hints(renderer, frame, options.controls, room).at(*placement.at(0, captions.HINTS_Y)),
            ]
            self._captions_from = captions_from
        layers += self._captions
        if frame.picker:
            layers += _picker(renderer, frame, frame.picker, options.controls)
            layers += _tools(renderer, frame, options)
            layers += _bin_and_carry(renderer, frame)
        if frame.pointer and options.with_pointer:
            layers.append(_pointer(renderer, frame, frame.pointer))
        _blit(surface, layers, 1 - opening * (1 - OPEN_OPACITY))

    def draw_closed(self, surface: pygame.Surface) -> None:
        """Fade the chosen slice out."""
        if self._afterglow_ms < AFTERGLOW_MS:
            _blit(surface, self._lifted_layers, 1 - self._afterglow_ms / AFTERGLOW_MS)

    def renderer(self, theme: Theme, unit: float) -> SpriteRenderer:
        """Return the renderer for a theme and a scale. Two are kept, because edit mode may be smaller."""
        for asked, renderer in self._renderers:
            if renderer.unit == unit and (asked is theme or asked == theme):
                return renderer
        # A host with a smooth font of its own keeps it, unless SDL enlarges the whole picture.
        small = theme.pixel_art is None and unit < MIN_SMOOTH_UNIT and (theme.font is None or _is_scaled_up())
        renderer = SpriteRenderer(replace(theme, pixel_art=True) if small else theme, self._icons, unit)
        self._renderers = [(theme, renderer), *self._renderers[:1]]
        return renderer

    def _stage_for(self, frame: Frame, options: Options) -> _Stage:
        renderer, count = self.renderer(options.theme, frame.placement.unit), len(frame.slices)
        wedges = Wedges(renderer, frame.placement, count, frame.device is not Device.PAD)
        return _Stage(renderer, wedges, _room(frame, options), frame.placement.at(0, captions.CAPTION_Y))


def common_sprites(renderer: SpriteRenderer, frame: Frame, options: Options, count: int) -> Iterator[Sprite]:
    """Paint, one for each step, the sprites of a ring of `count` slices that need no provider (W2)."""
    yield _trail(renderer, frame)
    yield _hints(renderer, frame, options.controls, _room(frame, options))
    held = replace(frame, hints=(Hint(InputAction.OPEN, "release"), *frame.hints[1:]))
    yield _hints(renderer, held, options.controls, _room(frame, options))
    yield renderer.get(captions.caption, frame.caption, _room(frame, options))
    for tone in (Tone.PLAIN, Tone.CHOSEN):
        for index in range(count):
            yield renderer.get(ring.plate, index, count, tone, ring.WHEEL_BAND)
    yield renderer.get(ring.aim_dot)
    yield from _edit_mode_sprites(renderer, frame, options)
    if renderer.unit <= MAX_PREPARED_UNIT:
        for degrees in range(0, 360, NEEDLE_STEP_DEG):
            yield renderer.get(ring.needle, degrees)
        for step in range(1, SWEEP_STEPS + 1):
            yield renderer.get(sweep, step, ring.icon_size(max(1, count)))


def _edit_mode_sprites(renderer: SpriteRenderer, frame: Frame, options: Options) -> Iterator[Sprite]:
    controls, room = options.controls, _room(frame, options)
    yield renderer.get(panels.picker_panel)
    yield renderer.get(panels.search_field, "", False, _label(controls.search, frame.device))
    yield renderer.get(panels.bin_, False, False)
    yield renderer.get(panels.row_cursor)
    yield renderer.get(SpriteRenderer.cursor)
    yield renderer.get(captions.caption, Caption(Label(), Label("idle_editing")), room)
    yield _trail(renderer, replace(frame, picker=PickerFrame((), 0, 0, "", False)))
    for action in panels.TOOLS:
        key = _label(controls.buttons(action), frame.device)
        yield renderer.get(panels.tool, action, key, action is not InputAction.UNDO, False)


def picker_sprites(
    renderer: SpriteRenderer, frame: Frame, options: Options, rows: Iterable[str | Choice]
) -> Iterator[Sprite]:
    """Paint, one for each step, edit mode's panels, `frame`'s hints, and the picker's first rows."""
    yield from _edit_mode_sprites(renderer, frame, options)
    yield _hints(renderer, frame, options.controls, _room(frame, options))
    for row in islice(rows, where.ROWS):
        if isinstance(row, str):
            yield renderer.get(panels.heading_row, row)
        else:
            yield _offer_icon(renderer, row.name, row.icon)
            yield renderer.get(panels.offer_name, row.name)


def page_sprites(
    renderer: SpriteRenderer, frame: Frame, options: Options, page: Page, slices: Sequence[Slice]
) -> Iterator[Sprite]:
    """Paint, one for each step, the sprites that a page with these slices will need. `frame` has its title."""
    yield _trail(renderer, frame)
    for index, slice_ in enumerate(slices):
        look = look_of(slice_, rule_of(page.slots[slice_.slot]))
        # A highlighted wedge is put together from the same parts when it shows, as most never do.
        yield renderer.get(
            ring.wedge, index, len(slices), Tone.PLAIN, look, False, frame.device is not Device.PAD
        )
        if not look.empty:
            yield _offer_icon(renderer, look.name, look.icon)
        if renderer.unit <= MAX_PREPARED_UNIT:
            caption = Caption(Label(text=look.name), Label(text=slice_.display.detail))
            yield renderer.get(captions.caption, caption, _room(frame, options))


def _is_scaled_up() -> bool:
    window = pygame.display.get_surface()
    return window is not None and window.get_width() < pygame.display.get_window_size()[0]


def _room(frame: Frame, options: Options) -> int:
    """How wide a line may be, in design units. It is one of a few widths, so that cached lines are found again."""
    x, unit = frame.placement.centre[0], frame.placement.unit
    free = 2 * (min(x, options.width - x) + 1) / unit
    return next((room for room in ROOMS if room <= free), ROOMS[-1]) - 12


def _left(elapsed_ms: int, duration_ms: int) -> float:
    """How much of an eased movement is still to come."""
    return max(0.0, 1 - elapsed_ms / duration_ms) ** 2


def _blit(surface: pygame.Surface, layers: Iterable[Layer], opacity: float) -> None:
    if opacity < 1:  # One by one, so that each copy reuses the memory of the last.
        layers = ((faded(picture, opacity), corner) for picture, corner in layers)
    surface.fblits(layers, pygame.BLEND_PREMULTIPLIED)


def _trail(renderer: SpriteRenderer, frame: Frame) -> Sprite:
    words = renderer.theme.words
    first, *rest = map(words.say, frame.trail)
    titles = words.editing.format(first) if frame.picker else first, *rest
    return renderer.get(captions.trail, titles, frame.page, frame.pages)


def _hints(renderer: SpriteRenderer, frame: Frame, controls: Controls, room: int) -> Sprite:
    words = renderer.theme.words
    if frame.notice:
        return renderer.get(captions.notice, words.say(Label(frame.notice)), room)
    hints = (
        (_key_cap(hint, frame.device, controls, words), words.say(Label(hint.does)))
        for hint in frame.hints
        if hint.control not in panels.TOOLS  # These have buttons of their own.
    )
    return renderer.get(captions.hint_bar, tuple(hint for hint in hints if hint[0]), room)


def _key_cap(hint: Hint, device: Device, controls: Controls, words: Words) -> str:
    """What to press for a hint, or "" if the device in hand has no such button."""
    if hint.control == "click" or hint.control not in list(
        InputAction
    ):  # A recorded frame has plain strings.
        left = hint.control == "stick" and controls.stick == "left"
        return words.say(Label("left_stick" if left else hint.control))
    buttons = controls.buttons(InputAction(hint.control), hint.index)
    if hint.control == InputAction.OPEN and hint.does == "release":  # The very button that is held.
        return "".join(button.label for button in buttons[hint.index : hint.index + 1])
    return _label(buttons, device)


def _label(buttons: tuple[Button, ...], device: Device) -> str:
    return next((each.label for each in buttons if each.on_pad == (device is Device.PAD)), "")


def _pointer(renderer: SpriteRenderer, frame: Frame, point: tuple[float, float]) -> Layer:
    """A cursor in edit mode. Otherwise a dot, which stops at the rim."""
    if frame.picker:
        return renderer.get(SpriteRenderer.cursor).at(round(point[0]), round(point[1]))
    x, y = frame.placement.local(point)
    part = ring.RING_OUTER / max(ring.RING_OUTER, math.hypot(x, y))
    return renderer.get(ring.aim_dot).at(*frame.placement.at(x * part, y * part))


def _tools(renderer: SpriteRenderer, frame: Frame, options: Options) -> list[Layer]:
    hovered = panels.tool_at(frame.placement, frame.pointer) if frame.pointer and not frame.carry else None
    layers = []
    for action, centre in panels.TOOLS.items():
        key = _label(options.controls.buttons(action), frame.device)
        enabled = options.can_undo or action is not InputAction.UNDO
        sprite = renderer.get(panels.tool, action, key, enabled, enabled and action is hovered)
        layers.append(sprite.at(*frame.placement.at(*centre)))
    return layers


def _picker(renderer: SpriteRenderer, frame: Frame, picker: PickerFrame, controls: Controls) -> list[Layer]:
    placement, key = frame.placement, _label(controls.search, frame.device)
    at, words, right = placement.at, renderer.theme.words, where.PICKER_LEFT + where.PICKER_WIDTH
    middle = right - where.PICKER_WIDTH / 2
    title = renderer.get(panels.search_field, picker.filter, picker.typing, key)
    layers = [
        *renderer.get(panels.picker_panel).layers(*at(middle, 0)),
        title.at(*at(middle, where.PICKER_TOP + where.PICKER_HEAD / 2)),
    ]
    if not picker.rows:
        message = words.no_match if picker.filter else words.picker_empty
        layers.append(renderer.get(panels.picker_message, message).at(*at(middle, 0)))
    for line, row in enumerate(picker.rows):
        centre = placement.line_centre(line)
        if row.selected:
            layers.append(renderer.get(panels.row_cursor).at(*centre))
        if row.heading:
            layers.append(renderer.get(panels.heading_row, row.name).at(*centre))
        else:
            layers.append(_offer_icon(renderer, row.name, row.icon).at(*centre))
            layers.append(renderer.get(panels.offer_name, row.name).at(*centre))
    if picker.total > where.ROWS:
        track = where.ROWS * where.ROW_HEIGHT - 8
        length = max(SHORTEST_THUMB, track * where.ROWS // picker.total)
        travel = (track - length) * picker.top / (picker.total - where.ROWS)
        y = where.PICKER_TOP + where.PICKER_HEAD + 4 + length / 2 + travel
        layers.append(renderer.get(panels.scroll_thumb, length).at(*at(right - where.SCROLLBAR_WIDTH / 2, y)))
    return layers


def _offer_icon(renderer: SpriteRenderer, name: str, icon: str) -> Sprite:
    return renderer.get(panels.offer_icon, icon, name.strip()[:1])


def _bin_and_carry(renderer: SpriteRenderer, frame: Frame) -> list[Layer]:
    carry = frame.carry
    bin_ = renderer.get(panels.bin_, bool(carry and carry.from_slot), bool(carry and carry.over_bin))
    layers = [bin_.at(*frame.placement.at(where.BIN_X, where.BIN_Y))]
    if carry:
        x, y = carry.position
        layers.append(renderer.get(panels.carried, carry.name, carry.icon).at(round(x), round(y)))
    return layers
