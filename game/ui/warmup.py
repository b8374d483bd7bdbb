"""Paints ahead of time, a little on each frame, what a fight would otherwise stop to paint."""

from collections.abc import Iterator

from game.content.run import FRAMES
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.hud import action_bar, belt
from game.ui.hud.notices import ICON as NOTICE_ICON
from game.ui.pen import icon
from game.ui.world.heroes import STOWED_SCALE
from radial import Display
from radial.pygame_ui import Wheel

STEPS_PER_FRAME = 2
MOST_ITEMS = MOST_KINDS = 32
MOST_PAGES = 4
"""More would only push the first ones out of the caches."""


def warm_up(context: Context, canvas: Canvas, wheel: Wheel) -> Iterator[object]:
    """The wheel's pages, then the gear that the player has, then the enemies. Each step is a sprite or two."""
    client, content, pictures = context.client, context.content, canvas.stage.easel.pictures
    for index, page in enumerate(client.wheel.pages[:MOST_PAGES]):
        slices = context.views.preview(page)
        yield from wheel.prepare(index, slices)
        for slice_ in slices:
            yield canvas.tiles.prepare(slice_.display, round(belt.STRIP_CELL * canvas.hud.unit))
    known = [content.items[item] for item in sorted(context.means.holdings.known_items)]
    for spec in known[:MOST_ITEMS]:
        yield canvas.hud.art.get(icon, spec.icon, NOTICE_ICON, False)
        yield canvas.hud.art.get(icon, spec.icon, belt.CELL * belt.ICON_PART, False)
        yield canvas.tiles.prepare(Display(spec.name, spec.icon), round(action_bar.TILE * canvas.hud.unit))
        for actor in spec.actors:
            for scale in (1, STOWED_SCALE):
                yield [pictures.turned(actor.art, 0, mirrored, scale) for mirrored in (False, True)]
    for kind in content.enemy_kinds[:MOST_KINDS]:
        for frame in FRAMES:
            yield pictures.still(kind.art + frame, mirrored=True)
