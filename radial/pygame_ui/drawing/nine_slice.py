"""Nine-slice boxes: a large panel drawn from the parts of a small one, which saves megabytes and milliseconds."""

import math

from radial.pygame_ui.drawing.renderer import SpriteRenderer
from radial.pygame_ui.drawing.sprites import Sprite

MIDDLE = (64, 32)
"""The size of the part that is repeated, in design units."""
EDGE = 3
"""How far a stroke and the sprite's margin reach."""


def sliced_box(
    renderer: SpriteRenderer, width: float, height: float, radius: float, style: str, hollow: bool = False
) -> Sprite:
    """Paint what `renderer.box` does, for a `style` without gradients. Draw it with `Sprite.layers`.

    A `hollow` one may leave out what is more than `radius` from its edges, for a caller that fills that faster.
    """
    unit, corner = renderer.unit, math.ceil((radius + EDGE) * renderer.unit) + 1
    # Each half loses whole pixels, so the edges fall on the same fractions of a pixel as the whole box's.
    cut_x, cut_y = (
        max(0, math.floor((side - middle) * unit / 2) - corner)
        for side, middle in zip((width, height), MIDDLE, strict=True)
    )
    small = renderer.box(width - 2 * cut_x / unit, height - 2 * cut_y / unit, radius, style)
    if not (cut_x or cut_y):
        return small
    left, top = small.x - cut_x, small.y - cut_y
    rows, columns = (
        _spans(small.surface.height, corner, 2 * cut_y, hollow),
        _spans(small.surface.width, corner, 2 * cut_x, hollow),
    )
    parts = (
        Sprite(small.surface.subsurface(from_x, from_y, across, down), left + x, top + y)
        for from_y, down, y in rows
        for from_x, across, x in columns
        if not (hollow and 0 < y < rows[-1][2] and 0 < x < columns[-1][2])
    )
    return Sprite(small.surface, left, top, tuple(parts))


def _spans(length: int, corner: int, more: int, hollow: bool) -> list[tuple[int, int, int]]:
    """The start, length and new start of each span that makes an axis `more` pixels longer."""
    if not more:
        return [(0, length, 0)]
    middle, end = length - 2 * corner, length - corner + more
    first = corner if hollow else length - corner
    repeats = [(corner, min(middle, end - at), at) for at in range(first, end, middle)]
    return [(0, first, 0), *repeats, (length - corner, corner, end)]
