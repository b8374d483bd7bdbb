"""The pawn at large, turning slowly, so that a change of gear can be seen on its sockets."""

import math

from msgspec.structs import replace
from pygame import FRect

from game.motion.sockets import Stance
from game.motion.walking import Motion
from game.ui.context import Context
from game.ui.hud.vitals import STATS, stat_words
from game.ui.pen import Pen
from game.ui.pictures import Pictures
from game.ui.style import INK, MUTED
from game.ui.world.easel import blit
from game.ui.world.heroes import Heroes

ZOOM = 1.95
SWAY, SWAY_MS = 0.25, 1300


class Portrait:
    """It is drawn from the replica by the arena's own painter."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._painter: tuple[Pen, Heroes] | None = None

    def draw(self, pen: Pen, rect: FRect) -> None:
        """The pawn, with its stats underneath."""
        context, means = self._context, self._context.means
        if self._painter is None or self._painter[0] is not pen:
            pictures = Pictures(context.content.art, pen.icons, pen.unit * ZOOM)
            self._painter = pen, Heroes(context.content, pictures)
        pen.box(rect, INK, None, opacity=0.7)
        sway = 0 if context.settings.now.reduced_motion else math.sin(context.pace.ms / SWAY_MS) * SWAY
        pawn = replace(context.client.pawn, motion=Motion(0, 0), stance=Stance(0.85 + sway), chains=())
        feet = pen.pixel(rect.centerx, rect.y + 182)
        pen.surface.set_clip(pen.pixels(rect))
        blit(pen.surface, self._painter[1].layers(pawn, means.gear, feet, context.pace.ms))
        pen.surface.set_clip(None)
        for index, name in enumerate(STATS):
            y = rect.bottom - 86 + 30 * index
            words, colour = stat_words(means.condition.stats, name)
            pen.icon(f"icons/stat_{name}", rect.x + 34, y, 24)
            pen.text(name.capitalize(), rect.x + 56, y, 17, MUTED)
            pen.text(words, rect.right - 24, y, 17, colour, align="right", bold=True)
