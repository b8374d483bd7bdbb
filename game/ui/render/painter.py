"""Draws the interface in design units, which are pixels in a 1280x720 window."""

import re
from collections.abc import Callable
from typing import Literal

import pygame
from pygame import FRect

from game.ui.render.style import GREEN, INK, PANEL, RIM, TEXT, THEME, Colour
from radial.pygame_ui import Icons
from radial.pygame_ui.drawing import (
    CACHE_PIXELS,
    Args,
    Layer,
    Sprite,
    SpriteRenderer,
    sliced_box,
    stack,
    svg_paint,
)

Align = Literal["left", "centre", "right"]
Point = tuple[float, float]

LINE_SPACING = 1.25
MIN_FILLED = 90
"""The middle of an opaque box this wide and high is filled, which is faster than blending it."""
CAP_OPEN, CAP_CLOSE = "\x02", "\x03"
_TOKEN = re.compile(f"{CAP_OPEN}[^{CAP_CLOSE}]*{CAP_CLOSE}|[^ {CAP_OPEN}]+")


def cap(label: str) -> str:
    """Mark a label to be drawn as a key cap in the text of a `prompt`."""
    return f"{CAP_OPEN}{label}{CAP_CLOSE}"


def hint_line(hints: dict[str, str]) -> str:
    """Join key caps and their descriptions into one line for `prompt`."""
    return " \u2002 ".join(f"{caps} {words}" for caps, words in hints.items())


class UiPainter:
    """Draws boxes, text and icons in design units, and caches each as a sprite.

    `unit` is the pixels per design unit. `area` is the whole surface, or a centred box if `size` is given.
    """

    def __init__(
        self,
        surface: pygame.Surface,
        icons: Icons,
        unit: float,
        size: Point | None = None,
        cache_pixels: int = CACHE_PIXELS,
    ) -> None:
        self.surface = surface
        self.icons = icons
        self.unit = unit
        self.renderer = SpriteRenderer(THEME, icons, unit, cache_pixels)
        self.area = FRect((0, 0), size or (surface.width / unit, surface.height / unit))
        self._cached: dict[object, tuple[object, list[Layer]]] = {}
        self._recording: list[Layer] | None = None
        self._x = (surface.width - self.area.width * unit) / 2
        self._y = (surface.height - self.area.height * unit) / 2

    def pixel(self, x: float, y: float) -> tuple[int, int]:
        """Convert a point from design units to window pixels."""
        return round(self._x + x * self.unit), round(self._y + y * self.unit)

    def pixels(self, rect: FRect) -> pygame.Rect:
        """Convert a rectangle from design units to window pixels."""
        return pygame.Rect(self.pixel(*rect.topleft), (round(rect.w * self.unit), round(rect.h * self.unit)))

    def local(self, pixel: Point) -> Point:
        """Convert a point from window pixels to design units."""
        return (pixel[0] - self._x) / self.unit, (pixel[1] - self._y) / self.unit

    def put(self, sprite: Sprite, x: float, y: float) -> None:
        """Draw a sprite with its anchor at a point."""
        layers = sprite.layers(*self.pixel(x, y))
        self.surface.fblits(layers, pygame.BLEND_PREMULTIPLIED)
        if self._recording is not None:
            self._recording += layers

    def draw_cached(self, state: object, draw: "Callable[[UiPainter, *Args], object]", *args: *Args) -> None:
        """Call `draw(self, *args)`, or redraw the sprites of its last call if `state` has not changed."""
        before, layers = self._cached.get(draw, (None, []))
        if layers and state == before:
            self.surface.fblits(layers, pygame.BLEND_PREMULTIPLIED)
            return
        self._recording = []
        try:
            draw(self, *args)
            self._cached[draw] = state, self._recording
        finally:
            self._recording = None

    def box(
        self,
        rect: FRect,
        fill: Colour = PANEL,
        rim: Colour | None = RIM,
        *,
        opacity: float = 0.92,
        radius: float = 9,
        line: float = 1.2,
    ) -> None:
        """Draw a rounded rectangle."""
        hollow = opacity == 1 and self._recording is None and min(rect.size) >= MIN_FILLED
        sprite = self.renderer.get(
            _box, round(rect.w), round(rect.h), fill, rim, opacity, radius, line, hollow
        )
        if hollow:
            self.surface.fill(fill, self.pixels(rect.inflate(-2 * radius, -2 * radius)))
        self.put(sprite, *rect.center)

    def target(self, rect: FRect) -> None:
        """Highlight a cell as a valid drop target, as the wheel does."""
        self.box(rect, INK, GREEN, opacity=0, radius=8, line=2.5)
        self.put(self.renderer.get(_plus), rect.right - 6, rect.y + 6)

    def meter(self, rect: FRect, part: float, colour: Colour) -> None:
        """Draw a progress bar that is `part` (0 to 1) full."""
        self.box(rect, INK, RIM, opacity=1, radius=rect.h / 2.6)
        if part > 0:
            sprite = self.renderer.get(_filling, round(rect.w - 4), round(rect.h - 4), colour)
            shown = pygame.Rect(
                0, 0, max(1, round(sprite.surface.width * min(1, part))), sprite.surface.height
            )
            self.put(sprite._replace(surface=sprite.surface.subsurface(shown)), *rect.center)

    def icon(self, name: str, x: float, y: float, size: float, grey: bool = False) -> None:
        """Draw an icon, centred on a point."""
        self.put(self.renderer.get(icon, name, size, grey), x, y)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 16,
        colour: Colour = TEXT,
        *,
        align: Align = "left",
        width: float = 2000,
        bold: bool = False,
        outlined: bool = False,
    ) -> float:
        """Draw one line of text, centred on `y` and cut to `width`. Returns its width."""
        sprite = self.renderer.get(text_line, text, size, colour, width, bold, outlined)
        return self._align(sprite, x, y, align)

    def paragraph(self, text: str, rect: FRect, size: float = 15, colour: Colour = TEXT) -> float:
        """Draw as many wrapped lines as fit in a box. Returns their height."""
        lines = max(1, int(rect.h / size / LINE_SPACING))
        sprite = self.renderer.get(_paragraph, text, size, colour, rect.w, lines)
        self.put(sprite, *rect.topleft)
        return sprite.surface.height / self.unit

    def prompt(
        self, text: str, x: float, y: float, size: float = 15, colour: Colour = TEXT, align: Align = "left"
    ) -> float:
        """Draw one line of text and key caps, centred on `y`. Returns its width."""
        return self._align(self.renderer.get(flow, text, size, colour, self.area.w), x, y, align)

    def size_of(self, sprite: Sprite) -> Point:
        """Return a sprite's size in design units."""
        return sprite.surface.width / self.unit, sprite.surface.height / self.unit

    def _align(self, sprite: Sprite, x: float, y: float, align: Align) -> float:
        width = sprite.surface.width / self.unit
        self.put(sprite, x + (width / 2 if align == "left" else -width / 2 if align == "right" else 0), y)
        return width


def icon(renderer: SpriteRenderer, name: str, size: float, grey: bool = False) -> Sprite:
    """Render a centred icon. The sprite is empty if there is no such icon."""
    return renderer.icon(name, size, grey) or stack([])


def text_line(
    renderer: SpriteRenderer, text: str, size: float, colour: Colour, width: float, bold: bool, outlined: bool
) -> Sprite:
    """Render one centred line of text, cut to a width."""
    text = renderer.ellipsize(text, size, width, bold or outlined)
    return renderer.outlined_text(text, size, colour) if outlined else renderer.text(text, size, colour, bold)


def flow(renderer: SpriteRenderer, text: str, size: float, colour: Colour, width: float) -> Sprite:
    """Render words and key caps, wrapped to a width and centred as a block."""
    sprites, x, y, space = [], 0.0, 0.0, size * 0.28
    for token in _TOKEN.findall(text):
        if token.startswith(CAP_OPEN):
            sprite = renderer.get(_cap, token[1:-1], size)
        else:
            sprite = renderer.text(renderer.ellipsize(token, size, width), size, colour)
        wide = sprite.surface.width / renderer.unit
        if x and x + wide > width:
            x, y = 0, y + size * 1.5
        sprites.append(renderer.moved(sprite, x + wide / 2, y))
        x += wide + space
    surface = stack(sprites).surface
    return Sprite(surface, -(surface.width // 2), -(surface.height // 2))


def _cap(renderer: SpriteRenderer, label: str, size: float) -> Sprite:
    width = max(size * 1.25, renderer.text_width(label, size * 0.85, True) + size * 0.65)
    plate = renderer.box(
        width, size * 1.25, 4, svg_paint("fill", TEXT, 0.92) + svg_paint("stroke", INK, 1, 1)
    )
    return stack([plate, renderer.text(label, size * 0.85, INK, True)])


def _box(
    renderer: SpriteRenderer,
    width: int,
    height: int,
    fill: Colour,
    rim: Colour | None,
    opacity: float,
    radius: float,
    line: float,
    hollow: bool,
) -> Sprite:
    paint = svg_paint("fill", fill, opacity) + (svg_paint("stroke", rim, 1, line) if rim else "")
    return sliced_box(renderer, width, height, radius, paint, hollow)


def _plus(renderer: SpriteRenderer) -> Sprite:
    disc = f'<circle r="7"{svg_paint("fill", GREEN)}{svg_paint("stroke", INK, 1, 1.5)}/>'
    return renderer.svg(
        f'{disc}<path d="M-3.5 0H3.5M0-3.5V3.5"{svg_paint("stroke", INK, 1, 2)}/>', -8, -8, 8, 8
    )


def _filling(renderer: SpriteRenderer, width: int, height: int, colour: Colour) -> Sprite:
    gloss = renderer.box(width - height / 2, height / 4, height / 8, svg_paint("fill", TEXT, 0.25))
    bar = renderer.box(width, height, height / 3, svg_paint("fill", colour))
    return stack([bar, renderer.moved(gloss, 0, -height / 4)])


def _paragraph(
    renderer: SpriteRenderer, text: str, size: float, colour: Colour, width: float, max_lines: int
) -> Sprite:
    lines = [
        renderer.text(line, size, colour).surface for line in renderer.wrap(text, size, [width] * max_lines)
    ]
    return stack(
        Sprite(line, 0, round(n * size * LINE_SPACING * renderer.unit)) for n, line in enumerate(lines)
    )
