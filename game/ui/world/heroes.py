"""Draws the hero and his gear. Which actors exist, and on which socket, comes from the replica alone (E30)."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from equipment import Attachment
from equipment.rig import Limb, Pose, draw_order
from game.content.catalogue import Content
from game.content.gear import ActorDef
from game.motion import Point
from game.motion.movement import Motion
from game.motion.skeleton import ARM, CROSSED_ARM, HAT_DEPTH, MAIN, OFF, SCALES, HeroPose, Piece, Skeleton
from game.motion.sockets import MAX_DEPTH, OCTANTS, PLANE_HEIGHT, SIDE, STOWED_SCALE, Stance
from game.protocol.snapshots import ChainPose, PawnState
from game.ui.render.rasterize import CLOTHS
from game.ui.render.sprites import SpriteCache, tinted
from game.ui.render.style import INK, WHITE
from game.ui.world.hero_animation import HeroAnimation
from radial.pygame_ui.drawing import Layer, Sprite, SpriteRenderer, stack, svg_paint

Pixel = tuple[int, int]

HEAD_HEIGHT, HEAD_DEPTH, FOOT_DEPTH = 48, 0.5, -0.1
HAND_SCALE = 0.88
LINK_SPACING = 7.5
STOWED_SHADE = 0.24
"""How far stowed gear is darkened."""
WOUND_SCALE = 0.6
"""The size of a stowed chain's head."""


class Part(NamedTuple):
    """A sprite, and the pose on screen that it was made for. `entry` is the id of its item's entry, if it is gear."""

    pose: Pose
    sprite: Sprite
    entry: int | None = None


class DrawnFigure(NamedTuple):
    """Layers to blit, and the pixels at which each entry is worn and each socket is."""

    layers: list[Layer]
    entries: dict[int, Pixel]
    sockets: dict[str, Pixel]


class HeroRenderer:
    """Draws heroes at one zoom."""

    def __init__(self, content: Content, sprites: SpriteCache) -> None:
        self._content = content
        self._sprites = sprites
        self._animations: dict[int, HeroAnimation] = {}

    def keep_only(self, players: set[int]) -> None:
        """Forget the players who have left."""
        self._animations = {key: each for key, each in self._animations.items() if key in players}

    def layers(
        self, pawn: PawnState, actors: Sequence[Attachment], pixel: Pixel, ms: int, flash: bool = False
    ) -> list[Layer]:
        """Return a pawn with its feet at a pixel, shadow first. `ms` is real time, so a paused hero can switch."""
        sprites = self._sprites
        shadow = sprites.shadow(18).at(*pixel)
        if not pawn.health:
            return [shadow, sprites.still("hero/fallen", cloth=pawn.player - 1).at(*pixel)]
        if pawn.player not in self._animations:
            self._animations[pawn.player] = HeroAnimation()
        animation = self._animations[pawn.player]
        hero = animation.update(self._content.sockets, actors, pawn.stance, pawn.motion, ms)
        parts = self.parts(animation, hero, pawn.motion, pawn.chains, pawn.player)
        layers = self._layers(parts, pixel, round(animation.bob(ms).y * sprites.renderer.unit))
        if flash:
            layers = [tinted(stack(Sprite(each, *corner) for each, corner in layers), WHITE, 0.75).at(0, 0)]
        return [shadow, *layers]

    def figure(
        self, attachments: Sequence[Attachment], stance: Stance, feet: Pixel, player: int = 1
    ) -> DrawnFigure:
        """Return a still hero who wears any attachments, such as those of a preview, with his feet at a pixel."""
        animation, motion, unit = HeroAnimation(), Motion(0, 0), self._sprites.renderer.unit
        hero = animation.update(self._content.sockets, attachments, stance, motion, 0)
        parts = self.parts(animation, hero, motion, (), player)
        layers = self._layers(parts, feet, 0)
        areas = [
            (part.entry, surface.get_rect(topleft=corner))
            for part, (surface, corner) in zip(parts, layers, strict=True)
        ]
        # An entry is at the middle of its largest picture.
        areas.sort(key=lambda pair: pair[1].w * pair[1].h)
        points = {name: animation.skeleton.socket_point(name, hero) for name in self._content.sockets}
        return DrawnFigure(
            [self._sprites.shadow(18).at(*feet), *layers],
            {entry: area.center for entry, area in areas if entry is not None},
            {name: (feet[0] + round(x * unit), feet[1] + round(y * unit)) for name, (x, y) in points.items()},
        )

    def parts(
        self,
        animation: HeroAnimation,
        hero: HeroPose,
        motion: Motion,
        chains: Sequence[ChainPose],
        player: int,
    ) -> list[Part]:
        """Return every sprite of a posed hero, from back to front."""
        still, skeleton, view = self._sprites.still, animation.skeleton, hero.view.name
        head = hero.torso.child(Pose(0, -HEAD_HEIGHT, 0, HEAD_DEPTH))
        parts = [
            *self._feet(animation, hero, motion),
            Part(hero.shown(hero.torso), still(f"hero/body_{view}", hero.flipped, player - 1)),
            Part(hero.shown(head), still(f"hero/head_{view}", hero.flipped)),
            *self._arm(hero, OFF, player),
            *self._arm(hero, MAIN, player),
        ]
        for index, piece in enumerate(skeleton.pieces):
            pose = hero.shown(hero.actors[index])
            if piece.spec.body == "chain":
                parts += self._chain(piece, pose, chains, hero.swinging)
            else:
                parts.append(Part(pose, self._actor(skeleton, index, pose, hero), piece.key[0]))
        if hero.view.towards < 0:  # His head overhangs what is on his back, and so does what he wears on it.
            parts = [
                part._replace(pose=part.pose._replace(depth=part.pose.depth + MAX_DEPTH))
                if part.pose.depth in (HEAD_DEPTH, HAT_DEPTH)
                else part
                for part in parts
            ]
        return [parts[index] for index in draw_order([part.pose for part in parts])]

    def _layers(self, parts: list[Part], feet: Pixel, bob: int) -> list[Layer]:
        """The bob is in whole pixels, so that the parts of the upper body never shift against each other."""
        unit, (x, y) = self._sprites.renderer.unit, feet
        return [
            sprite.at(x + round(pose.x * unit), y + round(pose.y * unit) + bob * (pose.depth != FOOT_DEPTH))
            for pose, sprite, _ in parts
        ]

    def _feet(self, animation: HeroAnimation, hero: HeroPose, motion: Motion) -> Iterator[Part]:
        heading, pace, view = math.atan2(motion.vy, motion.vx), animation.pace, hero.view
        for side in (-1, 1):
            step = math.sin(animation.stride) * side * pace
            lift = max(0, math.cos(animation.stride) * side) * pace
            x = (
                side * (3.5 + 2.5 * view.side_x - 3 * pace * abs(math.cos(heading)))
                + math.cos(heading) * 8 * step
            )
            y = -4 - 4 * lift + math.sin(heading) * 2.5 * step
            toes_left = hero.flipped if view.forward_x else side < 0
            pose = Pose(x + hero.shown(hero.torso).x / 2, y, 0, FOOT_DEPTH)
            yield Part(pose, self._sprites.still("hero/foot", toes_left))

    def _arm(self, hero: HeroPose, arm: int, player: int) -> list[Part]:
        hand, (main, off) = hero.hands[arm], (hero.grips[MAIN], hero.grips[OFF])
        shoulder = hero.shoulder(arm, hand[:2])
        crossed = arm == OFF and main and off and main.piece == off.piece and hero.view.towards >= 0
        limb = CROSSED_ARM if crossed and math.dist(shoulder, hand[:2]) > ARM.upper + ARM.lower else ARM
        outwards = -1 if hero.view is SIDE else arm
        elbow, wrist = _bend(
            limb, round(hand.x - shoulder[0]), round(hand.y - shoulder[1]), outwards, hero.flipped
        )
        sleeve = self._sprites.renderer.get(_sleeve, *elbow, *wrist, (player - 1) % len(CLOTHS))
        depth = hand.depth - 2 if hand.depth > 0 else hand.depth - 0.1
        if hero.view is SIDE and arm == MAIN:
            depth = min(depth, -0.05)  # The far arm.
        glove = self._sprites.still("hero/hand", hero.flipped, scale=HAND_SCALE)
        on_grip = hero.shown(Pose(*ARM.clamp(shoulder, (hand.x, hand.y)), 0, hand.depth))
        return [Part(hero.shown(Pose(*shoulder, 0, depth)), sleeve), Part(on_grip, glove)]

    def _actor(self, skeleton: Skeleton, index: int, pose: Pose, hero: HeroPose) -> Sprite:
        sprites, spec = self._sprites, skeleton.pieces[index].spec
        scale = pose.scale
        if scale not in SCALES:  # Each size is a picture to cache.
            scale = min(SCALES, key=lambda each: abs(each - pose.scale))
        stowed = skeleton.stowed[index] and scale < (1 + STOWED_SCALE) / 2
        art = spec.stowed_art if stowed and spec.stowed_art else spec.art
        if spec.back_art and not stowed and hero.view.towards < 0:
            art = spec.back_art
        elif spec.side_art and not stowed and hero.view is SIDE:
            art = spec.side_art
        if spec.body in ("worn", "shield"):
            sprite = sprites.still(art, pose.flipped, scale=scale)
        else:
            sprite = sprites.turned(art, math.radians(pose.angle), pose.flipped, scale)
        return sprites.renderer.get(_shaded, sprite) if stowed else sprite

    def _chain(self, piece: Piece, tip: Pose, chains: Sequence[ChainPose], swinging: bool) -> Iterator[Part]:
        """The server's bodies give a chain's shape. Without them it is straight, and stowed it is wound up."""
        sprites, spec, entry = self._sprites, piece.spec, piece.key[0]
        if not piece.attachment.active or tip.scale < (1 + STOWED_SCALE) / 2:
            yield Part(tip, sprites.renderer.get(_shaded, sprites.still(spec.art, scale=WOUND_SCALE)), entry)
            return
        bodies = next((chain.points for chain in chains if (chain.entry, chain.kind) == piece.key), None)
        straight = [
            tip.point(spec.length) if swinging else (tip.x, min(tip.y + spec.length, -spec.radius / 2))
        ]
        points = [tip[:2], *([(x, y - PLANE_HEIGHT) for x, y in bodies] if bodies else straight)]
        gone = 0.0
        for (x, y), (to_x, to_y) in pairwise(points):
            length, angle = math.hypot(to_x - x, to_y - y), math.atan2(to_y - y, to_x - x)
            while gone < length:
                pose = Pose(x + math.cos(angle) * gone, y + math.sin(angle) * gone, 0, tip.depth - 0.1)
                yield Part(pose, sprites.turned(spec.link_art, angle), entry)
                gone += LINK_SPACING
            gone -= length
        yield Part(Pose(points[-1][0], points[-1][1], 0, tip.depth), sprites.still(spec.art), entry)


def prepare_body(sprites: SpriteCache, player: int) -> Iterator[object]:
    """Render a player's body in each view, a view on each step, so that turning causes no hitch."""
    for view, flipped in OCTANTS:
        yield (
            sprites.still(f"hero/body_{view.name}", flipped, player - 1),
            sprites.still(f"hero/head_{view.name}", flipped),
        )


def prepare_actor(sprites: SpriteCache, spec: ActorDef) -> Iterator[object]:
    """Render an actor's pictures, one on each step, so that a switch causes no hitch."""
    scales = SCALES if spec.body in ("rod", "shield") else (STOWED_SCALE if spec.body == "sheath" else 1,)
    for art in filter(None, (spec.art, spec.stowed_art, spec.back_art, spec.side_art)):
        for scale in scales:
            if spec.body in ("rod", "sheath"):
                yield sprites.turned(art, 0, False, scale)
            else:
                yield sprites.still(art, scale=scale)


def _shaded(_: SpriteRenderer, sprite: Sprite) -> Sprite:
    return tinted(sprite, INK, STOWED_SHADE)


@lru_cache(maxsize=4096)
def _bend(limb: Limb, x: int, y: int, outwards: int, flipped: bool) -> tuple[Point, Point]:
    """Return the elbow and the wrist from the shoulder. Of the two ways to bend, it takes the lower and outer."""
    bends = (limb.reach((0, 0), (x, y), clockwise) for clockwise in (False, True))
    elbow, wrist = max(bends, key=lambda bend: bend[0][1] + bend[0][0] * outwards * 0.7)
    return ((-elbow[0], elbow[1]), (-wrist[0], wrist[1])) if flipped else (elbow, wrist)


def _sleeve(art: SpriteRenderer, elbow_x: float, elbow_y: float, x: float, y: float, cloth: int) -> Sprite:
    """Paint an arm in one piece, from the shoulder at the origin, so that the elbow has no seam."""
    light, middle, _ = (colour.decode() for colour in CLOTHS[cloth])
    path = f'<path d="M0 0L{elbow_x} {elbow_y}L{x} {y}"'
    svg = (
        f"{path}{svg_paint('stroke', INK, 1, 8.4)}/>"
        f'{path} stroke="{middle}" stroke-width="5.2"/>'
        f'{path} stroke="{light}" stroke-width="1.8" transform="translate(-.6 -1.2)"/>'
    )
    xs, ys = (0, elbow_x, x), (0, elbow_y, y)
    return art.svg(svg, min(xs) - 5, min(ys) - 5, max(xs) + 5, max(ys) + 5)
