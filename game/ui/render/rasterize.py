"""Turns a picture into pixels. Size and anchor come from an SVG's viewBox, or a PNG's `Picture.box`.

Keep its imports light: at the start, the ground is painted with it while NumPy and the rest of the game load.
"""

import io
import math
from xml.etree import ElementTree

import pygame

from game.content.files import Picture
from radial.pygame_ui.drawing import Sprite

CLOTHS = (
    (b"#5aa0f2", b"#3a6fc9", b"#274a8f"),
    (b"#f2785a", b"#c9463a", b"#8f2a27"),
    (b"#f2d25a", b"#d19a2c", b"#96641e"),
    (b"#c48af2", b"#8f52c9", b"#5e338f"),
)
"""The hero's cloth colours: first as drawn in the SVG files, then the palette swaps for other players."""


def rasterize(picture: Picture, zoom: float, cloth: int = 0) -> Sprite:
    """Render a picture with straight alpha, anchored at the origin of its box."""
    if picture.box:
        left, top, width, height = picture.box
        surface = load_png(picture.read(), width * zoom, height * zoom)
    else:
        svg = picture.read()
        for drawn, wanted in zip(CLOTHS[0], CLOTHS[cloth], strict=True):
            svg = svg.replace(drawn, wanted)
        _, root = next(ElementTree.iterparse(io.BytesIO(svg), ["start"]))
        left, top, width, height = map(float, root.attrib["viewBox"].replace(",", " ").split())
        size = math.ceil(width * zoom), math.ceil(height * zoom)
        surface = pygame.image.load_sized_svg(io.BytesIO(svg), size)
    return Sprite(surface, round(left * surface.width / width), round(top * surface.height / height))


def load_png(data: bytes, width: float, height: float) -> pygame.Surface:
    """Load a PNG at a size in pixels, with straight alpha. Enlarged pixels stay sharp."""
    import numpy as np

    loaded, size = pygame.image.load(io.BytesIO(data)), (max(1, round(width)), max(1, round(height)))
    surface = pygame.image.frombytes(pygame.image.tobytes(loaded, "RGBA"), loaded.size, "RGBA")
    if surface.size == size:
        return surface
    # Scale with premultiplied alpha, or the colour of transparent pixels would bleed into the edges.
    surface = pygame.transform.scale_by(surface.premul_alpha(), max(1, size[0] // surface.width))
    surface = pygame.transform.smoothscale(surface, size)
    colours, alpha = pygame.surfarray.pixels3d(surface), pygame.surfarray.array_alpha(surface)[..., None]
    colours[...] = np.minimum(255, colours.astype(np.uint16) * 255 // np.maximum(1, alpha))
    return surface
