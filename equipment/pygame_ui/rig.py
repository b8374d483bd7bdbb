"""Draws a rig with pygame: a body, and each actor's picture on its socket."""

import math
from collections.abc import Mapping

import pygame

from equipment.pygame_ui.canvas import Point
from equipment.pygame_ui.figure import Figure
from equipment.rig import ROOT, Easing, Pose, Rig, draw_order
from equipment.table import Table
from radial.pygame_ui import Theme
from radial.pygame_ui.drawing import Sprite, SpriteRenderer, transformed

Image = pygame.Surface | tuple[pygame.Surface, Point]
"""A picture that faces right, with straight alpha, and perhaps the pixel of it that goes on the socket."""

ANGLE_STEP = 3
"""Degrees between the cached, turned copies of a picture."""
MAX_CACHE_PIXELS = 4_000_000


class RigView:
    """Draws one pawn. Gear eases between sockets over `ease_ms`.

    `images` has a picture for each actor's kind, anchored at the middle of its left edge unless a point is given.
    A picture that is named after a bone, such as "root" for the body, is drawn on that bone, centred.
    """

    def __init__(self, rig: Rig, images: Mapping[str, Image], ease_ms: float = 200) -> None:
        if not isinstance(rig, Rig):
            raise TypeError(f"a RigView takes Rig(sockets), not a {type(rig).__name__}")
        self.rig = rig
        self.ease_ms = ease_ms
        self._sprites = {
            name: _sprite(name, image, name == ROOT or name in rig.bones) for name, image in images.items()
        }
        self._easing = Easing()
        self._ms = 0.0
        self._cache = SpriteRenderer(Theme(), lambda *_: None, 1, MAX_CACHE_PIXELS)

    def update(self, ms: float) -> None:
        """Let the milliseconds since the last frame pass."""
        self._ms += ms

    def draw(
        self,
        surface: pygame.Surface,
        at: pygame.typing.Point,
        gear: Table,
        flipped: bool = False,
        scale: float = 1,
        animation: Mapping[str, Pose] | None = None,
        ease: bool = True,
    ) -> dict[int, tuple[int, int]]:
        """Draw the pawn with its root at a pixel, and return the pixel of each entry's first actor, by entry id.

        `animation` is as for `Rig.pose_bones`. Pass `ease=False` for a preview, which must not disturb the pawn's own
        easing. Raises `ValueError` for an actor without a picture or a socket.
        """
        if not isinstance(gear, Table):
            raise TypeError(f"draw takes the equipment, as in loadout.gear, not a {type(gear).__name__}")
        actors, bones = gear.actors(), self.rig.pose_bones(animation)
        poses = self.rig.place(actors, bones)
        if ease:
            keys = [(actor.entry.id, actor.kind) for actor in actors]
            self._easing.keep_only(keys)
            for index, (key, actor) in enumerate(zip(keys, actors, strict=True)):
                poses[index] = self._easing.follow(key, actor.socket, poses[index], self._ms, self.ease_ms)
        body = [name for name in bones if name in self._sprites]
        names, origin = [*body, *(actor.kind for actor in actors)], Pose(at[0], at[1], scale=scale)
        poses = [
            origin.child(pose.mirrored() if flipped else pose)
            for pose in (*map(bones.__getitem__, body), *poses)
        ]
        pixels = [(round(pose.x), round(pose.y)) for pose in poses]
        layers = [self._posed(names[index], poses[index]).at(*pixels[index]) for index in draw_order(poses)]
        surface.fblits(layers, pygame.BLEND_PREMULTIPLIED)
        worn_at = zip(reversed(actors), reversed(pixels), strict=False)
        return {actor.entry.id: pixel for actor, pixel in worn_at}

    def draw_figure(self, figure: Figure) -> dict[int, tuple[int, int]]:
        """Draw the pawn as large as fits, facing left or right. This method is a `LoadoutScreen`'s `figure`."""
        reach = max((math.hypot(each.x, each.y) for each in self.rig.sockets.values()), default=0)
        size = max((max(each.surface.size) for each in self._sprites.values()), default=1)
        scale, flipped = min(figure.rect.size) / 2 / (reach + size), math.cos(figure.facing) < 0
        return self.draw(figure.surface, figure.rect.center, figure.gear, flipped, scale, ease=False)

    def _posed(self, name: str, pose: Pose) -> Sprite:
        if name not in self._sprites:
            raise ValueError(f"there is no image for the actor {name!r}")
        angle = round(pose.angle / ANGLE_STEP) * ANGLE_STEP % 360
        return self._cache.get(_paint, self._sprites[name], angle, round(pose.scale, 2), pose.flipped)


def _paint(_: SpriteRenderer, sprite: Sprite, angle: float, scale: float, flipped: bool) -> Sprite:
    return transformed(sprite, angle, scale, flipped)


def _sprite(name: str, image: Image, is_bone: bool) -> Sprite:
    picture, anchor = image if isinstance(image, tuple) else (image, None)
    if not isinstance(picture, pygame.Surface):
        raise TypeError(f"the image {name!r} must be a Surface, or a Surface and its anchor, not {image!r}")
    x, y = anchor or (picture.width // 2 * is_bone, picture.height // 2)
    with_alpha = pygame.Surface(picture.size, pygame.SRCALPHA)  # A colour key becomes alpha.
    with_alpha.blit(picture)
    return Sprite(with_alpha.premul_alpha(), -round(x), -round(y))
