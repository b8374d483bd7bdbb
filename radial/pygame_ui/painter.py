"""Lays cached sprites out for a frame, animates them, and draws them in one call.

A frame paints only what no earlier frame showed. Animation moves and fades sprites; it never delays input.
"""

import math

import pygame

from radial.editing import Offer
from radial.geometry import aim_angle, slice_centre
from radial.pygame_ui import captions, panels, ring
from radial.pygame_ui import placement as where
from radial.pygame_ui.art import Art, Icons, Layer, faded
from radial.pygame_ui.marks import badges, cooldown
from radial.pygame_ui.picker import Picker
from radial.pygame_ui.scene import Scene

OPEN_MS = 100
OPEN_TRAVEL = 30
OPEN_OPACITY = 0.45  # Where the fade starts, so that the very first frame shows the wheel.
TURN_MS = 90
TURN_TRAVEL = 10
LIFT_MS = 60
LIFT = 6
AFTERGLOW_MS = 140
NEEDLE_STEP_DEG = 2
SHORTEST_THUMB = 24


class Painter:
    """The wheel's picture, and the clocks of its animations."""

    def __init__(self, icons: Icons) -> None:
        self._icons = icons
        self._arts: list[Art] = []
        self._open_ms, self._turn_ms, self._lift_ms, self._afterglow_ms = OPEN_MS, TURN_MS, 0, AFTERGLOW_MS
        self._lifted: int | None = None
        self._lifted_layers: list[Layer] = []

    def open(self) -> None:
        """Bloom from the centre."""
        self._open_ms, self._afterglow_ms, self._lifted = 0, AFTERGLOW_MS, None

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

    def draw(self, surface: pygame.Surface, scene: Scene, reduced_motion: bool) -> None:
        """Draw an open wheel."""
        art, menu, at = self._art(scene), scene.menu, scene.placement.at
        highlight = menu.highlight.slot if menu.highlight else None
        if highlight != self._lifted:
            self._lifted, self._lift_ms = highlight, 0
        opening = turning = rising = 0.0
        if not reduced_motion:
            opening, turning = _left(self._open_ms, OPEN_MS), _left(self._turn_ms, TURN_MS)
            rising = _left(self._lift_ms, LIFT_MS) * 0.6
        layers = self._wedges(
            art, scene, -max(opening * OPEN_TRAVEL, turning * TURN_TRAVEL), LIFT * (1 - rising)
        )
        layers.append(art.get(captions.hub, scene.caption()).at(*at(0, 0)))
        if menu.last_aim and math.hypot(*menu.last_aim) >= menu.dead_zone / 2:
            degrees = round(aim_angle(*menu.last_aim) / NEEDLE_STEP_DEG) * NEEDLE_STEP_DEG
            layers.append(art.get(ring.needle, degrees).at(*at(0, 0)))
        header = art.get(captions.header, scene.title(), menu.page_index, len(menu.store.pages))
        layers += [header.at(*at(0, -where.CAPTION_Y)), _footer(art, scene)]
        if scene.rebinding:
            layers += _picker(art, scene, scene.rebinding.picker, scene.rebinding.browsing)
            layers += _bin_and_carry(art, scene)
        _blit(surface, layers, 1 - opening * (1 - OPEN_OPACITY))

    def draw_afterglow(self, surface: pygame.Surface) -> None:
        """Draw what is left of a closed wheel."""
        if self._afterglow_ms < AFTERGLOW_MS:
            _blit(surface, self._lifted_layers, 1 - self._afterglow_ms / AFTERGLOW_MS)

    def _wedges(self, art: Art, scene: Scene, spread: float, lift: float) -> list[Layer]:
        """The highlighted wedge comes last, so that its glow lies over its neighbours."""
        slices, age_ms, count = scene.menu.slices, scene.menu.age_ms, len(scene.menu.slices)
        layers: list[Layer] = []
        self._lifted_layers = []
        for index, (tone, look) in enumerate(scene.looks()):
            slice_, (x, y) = slices[index], scene.placement.centre
            lifted = slice_.slot == self._lifted
            if out := spread + (lift if lifted and count > 1 else 0):
                x, y = scene.placement.at(*where.polar(slice_centre(index, count), out))
            into = self._lifted_layers if lifted else layers
            cooling = slice_.live.cooldown_ms > 0
            into.append(art.get(ring.wedge, index, count, tone, look, not cooling).at(x, y))
            if cooling:
                size, (dx, dy) = ring.icon_size(count), ring.icon_centre(index, count)
                x, y = x + round(dx * art.unit), y + round(dy * art.unit)
                into += [
                    each.at(x, y) for each in cooldown(art, slice_, age_ms, size) + badges(art, look, size)
                ]
        return layers + self._lifted_layers

    def _art(self, scene: Scene) -> Art:
        """Two are kept, because edit mode may be smaller."""
        for art in self._arts:
            if art.unit == scene.placement.unit and (art.theme is scene.theme or art.theme == scene.theme):
                return art
        self._arts = [Art(scene.theme, self._icons, scene.placement.unit), *self._arts[:1]]
        return self._arts[0]


def _left(elapsed_ms: int, duration_ms: int) -> float:
    """How much of an eased movement is still to come."""
    return max(0.0, 1 - elapsed_ms / duration_ms) ** 2


def _blit(surface: pygame.Surface, layers: list[Layer], opacity: float) -> None:
    if opacity < 1:
        layers = [(faded(picture, opacity), corner) for picture, corner in layers]
    surface.fblits(layers, pygame.BLEND_PREMULTIPLIED)


def _footer(art: Art, scene: Scene) -> Layer:
    width = 2 * (where.HALF_WIDTH_EDITING if scene.rebinding else where.HALF_WIDTH) - 8
    if scene.rebinding and scene.rebinding.refusal:
        sprite = art.get(captions.notice, scene.theme.words.refusal(scene.rebinding.refusal), width)
    else:
        sprite = art.get(captions.hint_bar, scene.hints(), width)
    return sprite.at(*scene.placement.at(0, where.CAPTION_Y))


def _picker(art: Art, scene: Scene, picker: Picker, browsing: bool) -> list[Layer]:
    at, right = scene.placement.at, where.PICKER_LEFT + where.PICKER_WIDTH
    layers = [art.get(panels.picker_panel, not picker.rows).at(*at(right - where.PICKER_WIDTH / 2, 0))]
    for line, row in enumerate(picker.visible):
        centre = scene.placement.line_centre(line)
        if browsing and picker.top + line == picker.cursor:
            layers.append(art.get(panels.row_cursor).at(*centre))
        if isinstance(row, Offer):
            layers.append(art.get(panels.offer_row, row.display.name, row.display.icon).at(*centre))
        else:
            layers.append(art.get(panels.heading_row, row).at(*centre))
    if picker.last_top:
        track = where.ROWS * where.ROW_HEIGHT - 8
        length = max(SHORTEST_THUMB, track * where.ROWS // len(picker.rows))
        y = (
            where.PICKER_TOP
            + where.PICKER_HEAD
            + 4
            + length / 2
            + (track - length) * picker.top / picker.last_top
        )
        layers.append(art.get(panels.scroll_thumb, length).at(*at(right - where.SCROLLBAR_WIDTH / 2, y)))
    return layers


def _bin_and_carry(art: Art, scene: Scene) -> list[Layer]:
    menu, at, carry = scene.menu, scene.placement.at, scene.menu.editor.carry
    armed = carry is not None and carry.source is not None
    layers = [art.get(panels.bin_, armed, scene.over_bin).at(*at(where.BIN_X, where.BIN_Y))]
    if carry:
        if scene.device == "mouse":
            point = scene.pointer
        elif menu.highlight:
            angle = slice_centre(menu.slices.index(menu.highlight), len(menu.slices))
            point = at(*where.polar(angle, where.RING_OUTER + 8))
        else:
            point = at(0, -where.HUB_RADIUS + 16)
        layers.append(art.get(panels.carried, carry.display.name, carry.display.icon).at(*point))
    return layers
