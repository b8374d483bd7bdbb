"""The paint box: shapes, text and icons at one scale, and a cache of what was painted with them.

Every sprite has premultiplied alpha. Sizes are in design units, and a sprite's offset is in pixels.
"""

import io
import math
from collections import OrderedDict
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVarTuple

import pygame

from radial.pygame_ui.theme import Colour, Theme

Icons = Callable[[str, int], pygame.Surface | None]
"""From an icon key and a size in pixels to a square picture with straight alpha."""
Args = TypeVarTuple("Args")

CACHE_PIXELS = 5_000_000  # At scale 1: 20 MB.
MOST_CACHE_PIXELS = 24_000_000
DEFAULT_FONT_BOOST = 1.3  # pygame shrinks its own font.
LANES = 8  # pygame blends this many pixels at once, and a row's remainder slowly.
LONGEST_TEXT = 300
ELLIPSIS = "…"


class Sprite(NamedTuple):
    """A picture, and its top left corner relative to the point that it is drawn at."""

    surface: pygame.Surface
    x: int
    y: int
    strips: "tuple[Sprite, ...]" = ()
    """Where the picture is instead, without its clear corners, if `with_strips` made it."""

    def at(self, x: int, y: int) -> tuple[pygame.Surface, tuple[int, int]]:
        """An entry for `Surface.fblits`."""
        return self.surface, (x + self.x, y + self.y)


Layer = tuple[pygame.Surface, tuple[int, int]]


def stack(sprites: Iterable[Sprite]) -> Sprite:
    """One sprite from several, the first at the bottom."""
    layers = [sprite.at(0, 0) for sprite in sprites]
    rects = [surface.get_rect(topleft=corner) for surface, corner in layers] or [pygame.Rect()]
    bounds = rects[0].unionall(rects)
    merged = pygame.Surface(bounds.size, pygame.SRCALPHA)
    merged.fblits(
        [(each, (x - bounds.x, y - bounds.y)) for each, (x, y) in layers], pygame.BLEND_PREMULTIPLIED
    )
    return Sprite(merged, bounds.x, bounds.y)


def trimmed(sprite: Sprite) -> Sprite:
    """Without its clear margins, which cost as much to blend as anything else; but a whole number of lanes wide."""
    used = sprite.surface.get_bounding_rect()
    surface = pygame.Surface((math.ceil(used.width / LANES) * LANES, used.height), pygame.SRCALPHA)
    surface.blit(sprite.surface, (0, 0), used, pygame.BLEND_PREMULTIPLIED)
    return Sprite(surface, sprite.x + used.x, sprite.y + used.y)


def with_strips(sprite: Sprite, count: int) -> Sprite:
    """Cut a slanted sprite into trimmed bands."""
    surface, strips = sprite.surface, []
    height = math.ceil(surface.height / count)
    for top in range(0, surface.height, height):
        band = surface.subsurface(0, top, surface.width, min(height, surface.height - top))
        strips.append(trimmed(Sprite(band, sprite.x, sprite.y + top)))
    return stack([])._replace(strips=tuple(strips))


def faded(surface: pygame.Surface, opacity: float) -> pygame.Surface:
    """A see-through copy."""
    copy = pygame.Surface(surface.get_size(), pygame.SRCALPHA)
    copy.fill([round(255 * opacity)] * 4)
    copy.blit(surface, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def ink(attribute: str, colour: Colour, opacity: float = 1, width: float = 0) -> str:
    """SVG attributes for a "fill" or a "stroke"."""
    return f' {attribute}="#{bytes(colour).hex()}" {attribute}-opacity="{opacity}"' + (
        f' stroke-width="{width}"' if width else ""
    )


def _centred(picture: pygame.Surface) -> Sprite:
    """Premultiply, in the pixel format that pygame blits fastest."""
    surface = pygame.image.frombuffer(pygame.image.tobytes(picture, "BGRA"), picture.get_size(), "BGRA")
    return Sprite(surface.premul_alpha(), -(surface.width // 2), -(surface.height // 2))


class Art:
    """Paints for one theme, at `unit` pixels to the design unit. It keeps `room` pixels at scale 1."""

    def __init__(self, theme: Theme, icons: Icons, unit: float, room: int = CACHE_PIXELS) -> None:
        self.theme = theme
        self.unit = unit
        self._icons = icons
        self._fonts: dict[tuple[int, bool], pygame.Font] = {}
        self._sprites: OrderedDict[object, Sprite] = OrderedDict()
        self._room = min(MOST_CACHE_PIXELS, round(room * max(1, unit**2)))

    def get(self, paint: "Callable[[Art, *Args], Sprite]", *args: *Args) -> Sprite:
        """`paint(self, *args)`, painted once. The sprites used longest ago make room for new ones."""
        key = (paint, args)
        sprite = self._sprites.get(key)
        if sprite is not None:
            self._sprites.move_to_end(key)
            return sprite
        sprite = self._sprites[key] = paint(self, *args)
        self._room -= _cost(sprite)
        while self._room < 0:
            self._room += _cost(self._sprites.popitem(last=False)[1])
        return sprite

    def moved(self, sprite: Sprite, x: float, y: float) -> Sprite:
        """The same picture, further right and down."""
        return Sprite(sprite.surface, sprite.x + round(x * self.unit), sprite.y + round(y * self.unit))

    def shape(self, svg: str, left: float, top: float, right: float, bottom: float) -> Sprite:
        """Anti-aliased SVG elements, within these bounds."""
        x, y = math.floor(left * self.unit), math.floor(top * self.unit)
        width, height = max(1, math.ceil(right * self.unit) - x), max(1, math.ceil(bottom * self.unit) - y)
        document = (
            f'<svg width="{width}" height="{height}"><g transform="translate({-x} {-y}) scale({self.unit})"'
            f' fill="none" stroke-linejoin="round" stroke-linecap="round">{svg}</g></svg>'
        )
        return Sprite(_centred(pygame.image.load(io.BytesIO(document.encode()), "shape.svg")).surface, x, y)

    def box(self, width: float, height: float, radius: float, style: str) -> Sprite:
        """A centred, rounded rectangle, with room for a stroke up to 3 wide."""
        x, y = width / 2, height / 2
        svg = f'<rect x="{-x}" y="{-y}" width="{width}" height="{height}" rx="{radius}"{style}/>'
        return self.shape(svg, -x - 1.5, -y - 1.5, x + 1.5, y + 1.5)

    def icon(self, key: str, size: float, grey: bool) -> Sprite | None:
        """The host's icon, centred, if it has one."""
        pixels = max(1, round(size * self.unit))
        picture = self._icons(key, pixels) if key else None
        if picture is None:
            return None
        sprite = _centred(picture)
        surface = sprite.surface
        if surface.get_size() != (pixels, pixels):
            surface = pygame.transform.smoothscale(surface, (pixels, pixels))
        if grey:
            surface = faded(pygame.transform.grayscale(surface), 0.55)
        return Sprite(surface, -(pixels // 2), -(pixels // 2))

    def text(self, text: str, size: float, colour: Colour, bold: bool = False) -> Sprite:
        """One centred line."""
        text = _one_line(text)
        font = self._font(size, bold)
        # pygame refuses a line of no width, and in a tiny font even a space has none.
        if not font.size(text)[0]:
            return _centred(pygame.Surface((1, font.get_height()), pygame.SRCALPHA))
        return _centred(font.render(text, True, colour))

    def outlined(self, text: str, size: float, colour: Colour) -> Sprite:
        """A bold line that reads over any icon."""
        edge, reach = self.text(text, size, self.theme.outline, True), max(1 / self.unit, size / 12)
        around = [self.moved(edge, x * reach, y * reach) for x in (-1, 0, 1) for y in (-1, 0, 1)]
        return stack([*around, self.text(text, size, colour, True)])

    def width(self, text: str, size: float, bold: bool = False) -> float:
        """How wide a line is."""
        return self._font(size, bold).size(_one_line(text))[0] / self.unit

    def cut(self, text: str, size: float, width: float, bold: bool = False) -> str:
        """A line, ended with an ellipsis if it is too wide."""
        text = _one_line(text)
        if self.width(text, size, bold) <= width:
            return text
        fits, too_long = 0, len(text)
        while too_long - fits > 1:
            middle = (fits + too_long) // 2
            if self.width(text[:middle] + ELLIPSIS, size, bold) <= width:
                fits = middle
            else:
                too_long = middle
        return text[:fits].rstrip() + ELLIPSIS

    def wrap(self, text: str, size: float, widths: Iterable[float], bold: bool = False) -> list[str]:
        """At most one line for each of `widths`. What is left over is cut."""
        words, lines, widths = _one_line(text).split(), [], list(widths)
        for number, width in enumerate(widths, 1):
            count = len(words) if number == len(widths) else 1
            while count < len(words) and self.width(" ".join(words[: count + 1]), size, bold) <= width:
                count += 1
            if words:
                lines.append(self.cut(" ".join(words[:count]), size, width, bold))
            words = words[count:]
        return lines

    def _font(self, size: float, bold: bool) -> pygame.Font:
        path = (self.theme.bold_font if bold else None) or self.theme.font
        key = (max(1, round(size * self.unit * (1 if path else DEFAULT_FONT_BOOST))), bold)
        if key not in self._fonts:
            pygame.font.init()
            self._fonts[key] = pygame.Font(path, key[0])
        return self._fonts[key]


def _cost(sprite: Sprite) -> int:
    """Its pixels, and something for the entry itself."""
    return sprite.surface.width * sprite.surface.height + 256 + sum(map(_cost, sprite.strips))


def _one_line(text: str) -> str:
    return " ".join(text[:LONGEST_TEXT].replace("\0", " ").split())
