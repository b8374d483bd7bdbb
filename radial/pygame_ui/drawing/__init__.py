"""Anti-aliased sprites from SVG, text and icons, each painted once and cached. The wheel is drawn with it.

Every sprite has premultiplied alpha, so blit it with `pygame.BLEND_PREMULTIPLIED`. Sizes are in design units,
which a `SpriteRenderer` scales to pixels. docs/radial-pygame.md has an example.
"""

from radial.pygame_ui.drawing.nine_slice import sliced_box
from radial.pygame_ui.drawing.renderer import CACHE_PIXELS, Args, Icons, IconSource, SpriteRenderer
from radial.pygame_ui.drawing.sprites import (
    Layer,
    Sprite,
    around,
    faded,
    side_by_side,
    stack,
    transformed,
    trimmed,
    with_strips,
)
from radial.pygame_ui.drawing.svg import svg_paint
from radial.pygame_ui.drawing.time_slice import paint_until

__all__ = [
    "CACHE_PIXELS",
    "Args",
    "IconSource",
    "Icons",
    "Layer",
    "Sprite",
    "SpriteRenderer",
    "around",
    "faded",
    "paint_until",
    "side_by_side",
    "sliced_box",
    "stack",
    "svg_paint",
    "transformed",
    "trimmed",
    "with_strips",
]
