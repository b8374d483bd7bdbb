"""The hero's skeleton: where his hands and each piece of gear are in a stance.

The server's bodies and every client's picture both come from here, so what is drawn is what hits.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from equipment import Attachment
from equipment.rig import Limb, Pose
from game.content.gear import TOOL_BELT, ActorDef, ItemDef, SocketDef, Swing
from game.motion import Point
from game.motion.sockets import (
    BACK,
    FRONT,
    PLANE_HEIGHT,
    STOWED_SCALE,
    Stance,
    View,
    rest_pose,
    rig_for,
    view_of,
)
from game.motion.swings import SwingFrame, swing_frame

ARM = Limb(7.5, 7.5, stretch=1.75)
CROSSED_ARM = Limb(11, 15.25)
"""The shield arm on a two-handed weapon. It reaches as far, but bends under the chest and leaves the amulet in view."""
MAIN, OFF = 1, -1
"""The weapon arm and the shield arm, as the sign of their side."""
SHOULDER_SIDE, SHOULDER_HEIGHT = 10, 30
HIDDEN_SIDE, HIDDEN_HEIGHT = 6, 52
"""From behind, the head and the body hide a shoulder that is within these."""
IDLE_SIDE, IDLE_HEIGHT = 15.5, 17.5
HAT_DEPTH, HELD_DEPTH, SHIELD_DEPTH = 0.6, 30, 36
OFF_HAND_SCALE, STOWED_SHIELD_SCALE = 0.88, 0.74
SCALES = (STOWED_SCALE, STOWED_SHIELD_SCALE, OFF_HAND_SCALE, 1)
"""The sizes at which gear rests."""
SWING_HEIGHT, SWING_SLANT = 25, 0.7
"""A swinging hand circles this high, on a curve whose far half is this flat."""
MELEE_REST_ANGLE, RANGED_REST_ANGLE = -58, 17
TOOL_ASIDE_ANGLE, TOOL_AHEAD_ANGLE = -160, 25
"""Where a tool points from behind a raised shield, clear of the face."""
BACK_CLEARANCE = 4
"""From behind, a weapon at rest is this much further out, clear of what is on his back."""
MAX_SLIDE = 13
"""How far out from its socket a short actor may be slid to line its tip up."""
SLUNG_HILT = 0.62
"""A sword on the back hangs point down, with its grip this part of the way to where tips line up."""


class Piece(NamedTuple):
    """An actor on its socket, with its own definition and its item's."""

    attachment: Attachment
    spec: ActorDef
    item: ItemDef

    @property
    def key(self) -> tuple[int, str]:
        """The entry's id and the actor's kind, which identify it."""
        return self.attachment.entry.id, self.attachment.kind


class Grip(NamedTuple):
    """A point, in the picture of the piece with this index, that a hand holds."""

    piece: int
    at: Point


class HeroPose(NamedTuple):
    """The hero at one moment, from his feet, facing right. `shown` flips a pose if he faces left.

    `actors` has a pose for each piece; a chain's is the tip of its handle. `hands` and `grips` are by arm.
    """

    view: View
    flipped: bool
    swinging: bool
    torso: Pose
    actors: list[Pose]
    hands: dict[int, Pose]
    grips: dict[int, Grip | None]

    def shown(self, pose: Pose) -> Pose:
        """Return a pose as it is on screen."""
        return pose.mirrored() if self.flipped else pose

    def body(self, index: int) -> tuple[float, float, float]:
        """Return a piece's position in the physics plane, from the pawn's, and its angle in radians."""
        pose = self.shown(self.actors[index])
        return pose.x, pose.y + PLANE_HEIGHT, math.radians(pose.angle)

    def shoulder(self, arm: int, hand: Point) -> Point:
        """Return where an arm starts. From behind, one that reaches far starts wherever the body hides it."""
        shoulder = self.torso.point(*self.view.project(0, SHOULDER_SIDE * arm, SHOULDER_HEIGHT))
        if self.view.towards >= 0 or ARM.clamp(shoulder, hand) == hand:
            return shoulder
        x, y = hand[0] - self.torso.x, hand[1] - self.torso.y
        return self.torso.point(
            max(-HIDDEN_SIDE, min(HIDDEN_SIDE, x)), max(-HIDDEN_HEIGHT, min(-SHOULDER_HEIGHT, y))
        )

    def within_reach(self, arm: int, target: Point) -> Point:
        """Return the point nearest to a target that an arm's hand can be at."""
        return ARM.clamp(self.shoulder(arm, target), target)


class Skeleton:
    """Poses the hero with one set of gear. Make a new one when the gear or the sockets change."""

    def __init__(self, sockets: Mapping[str, SocketDef], pieces: Sequence[Piece]) -> None:
        self.sockets = sockets
        self.pieces = pieces
        self.follows = [sockets[piece.attachment.socket].follows for piece in pieces]
        """For each piece, what moves it."""
        self.weapon, self._shield, self._tool = map(self._first, ("weapon", "guard", "tool"))
        self.two_handed = self.weapon is not None and pieces[self.weapon].item.two_handed
        self._rest: dict[View, list[Pose]] = {}
        self._on_guard: dict[tuple[View, bool], HeroPose] = {}
        # A hand looks the same in every view.
        hands = {name for name, socket in sockets.items() if socket.follows == "hand"}
        rings = [
            i for i, each in enumerate(pieces) if hands & {each.attachment.socket, each.spec.inactive_socket}
        ]
        poses = self._place(rings, FRONT)
        self._rings = [(i, pose._replace(depth=0.2)) for i, pose in poses if self.follows[i] == "hand"]
        self._chains = [i for i, piece in enumerate(pieces) if piece.spec.body == "chain"]
        self.stowed = [
            piece.spec.body != "worn" and (follows == "body" or (follows == "tool" and self.two_handed))
            for piece, follows in zip(pieces, self.follows, strict=True)
        ]
        """For each piece, whether it is put away on the body, and so is drawn smaller and darker."""

    def pose(self, stance: Stance) -> HeroPose:
        """Return the whole pose for a stance. The caller may change it."""
        if stance.guard or stance.weapon.swing is not Swing.NONE or stance.tool.swing is not Swing.NONE:
            return self._solve(stance)
        octant = view_of(stance.facing)  # On guard, as he mostly is, nothing else matters.
        if octant not in self._on_guard:
            self._on_guard[octant] = self._solve(stance)
        hero = self._on_guard[octant]
        return hero._replace(actors=[*hero.actors], hands={**hero.hands})

    def _solve(self, stance: Stance) -> HeroPose:
        view, flipped = view_of(stance.facing)
        aim = math.remainder(math.degrees(math.pi - stance.facing if flipped else stance.facing), 360)
        blow = swing_frame(stance.weapon, self._item(self.weapon), flipped)
        use = swing_frame(stance.tool, self._item(self._tool), flipped)
        lean, radians = max(blow.lean, use.lean, key=abs), math.radians(aim)
        torso = Pose(lean * math.cos(radians), lean * math.sin(radians) * 0.4)
        if view not in self._rest:
            self._rest[view] = self._at_rest(view)
        actors = [pose.moved(torso.x, torso.y) for pose in self._rest[view]] if lean else [*self._rest[view]]
        hero = HeroPose(view, flipped, blow.weight > 0, torso, actors, {}, self._grips(use.weight > 0))

        for index, follows in enumerate(self.follows):
            if follows == "weapon":
                self._hold(hero, index, MAIN, blow, aim)
            elif follows == "tool" and (use.weight or not self.two_handed):
                self._hold(hero, index, OFF, use, aim)
        for index, follows in enumerate(self.follows):
            if follows == "guard":
                self._raise_shield(hero, index, aim, stance.guard, use.weight)
        for arm in (MAIN, OFF):
            if grip := hero.grips[arm]:
                hero.hands[arm] = hand_on(actors[grip.piece], grip.at)
            else:
                idle = Pose(
                    *torso.point(*view.project(3 + 3 * arm, IDLE_SIDE * arm, IDLE_HEIGHT)),
                    0,
                    _held_depth(view),
                )
                hero.hands[arm] = (
                    _swung(idle, blow, aim, arm, view)._replace(angle=0) if arm == MAIN else idle
                )
        self.carry_riders(hero)
        return hero

    def carry_riders(self, hero: HeroPose) -> None:
        """Put each ring on the weapon hand and each chain on its handle's tip. Call it again after moving those."""
        for index, pose in self._rings:
            hero.actors[index] = hero.hands[MAIN].child(pose)
        for index in self._chains:
            hero.actors[index] = hero.actors[index - 1].child(Pose(self.pieces[index - 1].spec.length))

    def socket_point(self, name: str, hero: HeroPose) -> Point:
        """Return where a socket is on screen, from the hero's feet. One that a hand moves is at its actor's grip."""
        socket = self.sockets[name]
        pose = hero.hands[MAIN] if socket.follows == "hand" else hero.torso
        pose = pose.child(rest_pose(socket, FRONT if socket.follows == "hand" else hero.view))
        for piece, actor in zip(self.pieces, hero.actors, strict=True):
            if piece.attachment.socket == name and socket.follows not in ("body", "hand"):
                pose = hand_on(actor, piece.spec.grip_point)
                break
        return hero.shown(pose)[:2]

    def _first(self, follows: str) -> int | None:
        return self.follows.index(follows) if follows in self.follows else None

    def _item(self, index: int | None) -> ItemDef | None:
        return None if index is None else self.pieces[index].item

    def _grips(self, using_tool: bool) -> dict[int, Grip | None]:
        main = off = None
        if self._shield is not None:
            off = Grip(self._shield, self.pieces[self._shield].spec.grip_point)
        if self._tool is not None:
            off = Grip(self._tool, self.pieces[self._tool].spec.grip_point)
        if self.weapon is not None:
            spec = self.pieces[self.weapon].spec
            main = Grip(self.weapon, spec.grip_point)
            if self.two_handed and not (using_tool and self._tool is not None):
                off = Grip(self.weapon, spec.off_grip_point)
        return {MAIN: main, OFF: off}

    def _at_rest(self, view: View) -> list[Pose]:
        poses = [Pose()] * len(self.pieces)
        for shields in (False, True):  # A shield lies over a fan of weapons, and takes no place in it.
            group = [i for i, piece in enumerate(self.pieces) if (piece.spec.body == "shield") == shields]
            group.sort(key=self._fan_order)
            for index, pose in self._place(group, view):
                poses[index] = self._settle(index, pose, view)
        return poses

    def _place(self, group: list[int], view: View) -> Iterable[tuple[int, Pose]]:
        """Return the index of each piece in a group, with its socket's pose. Those that share a socket fan out."""
        if not group:
            return ()
        poses = rig_for(self.sockets, view).place([self.pieces[i].attachment for i in group])
        return zip(group, poses, strict=True)

    def _fan_order(self, index: int) -> float:
        """On the back, short weapons lie low and long ones stand steeply, where only they can clear the head."""
        first = self.pieces[index].item.actors[0]
        socket = self.sockets.get(first.inactive_socket)
        return first.length if socket and socket.tip is not None else 0

    def _settle(self, index: int, pose: Pose, view: View) -> Pose:
        """Return a piece's pose at rest, given its socket's."""
        attachment, spec, item = self.pieces[index]
        socket, follows = self.sockets[attachment.socket], self.follows[index]
        if follows == "hand":
            return pose
        if self.stowed[index]:
            if follows == "tool":
                socket = self.sockets[TOOL_BELT]
                pose = rest_pose(socket, view)
            if spec.body == "shield":
                return pose._replace(x=pose.x - 5, angle=0, depth=pose.depth * 1.5, scale=STOWED_SHIELD_SCALE)
            slide = 0 if socket.tip is None else min(MAX_SLIDE, socket.tip - spec.length * STOWED_SCALE)
            # Each item is one layer of the fan, with a scabbard over its blade.
            layer = 0.01 * sum(p.key[0] < attachment.entry.id for p in self.pieces) + 0.005 * (
                spec.body == "sheath"
            )
            if socket.tip is not None and item.swing is Swing.SLASH and not item.two_handed:
                return pose.child(Pose(socket.tip * SLUNG_HILT, 0, 180, layer, STOWED_SCALE))
            return pose.child(Pose(slide, 0, 0, layer, STOWED_SCALE))
        if follows == "body":  # Worn: upright, over the torso, and over the head too if it is that high.
            return pose._replace(
                angle=0, depth=HAT_DEPTH if socket.height > 38 else 0.1 + socket.height / 1000
            )
        if follows == "guard" and spec.body == "shield":
            return pose._replace(angle=0, depth=_held_depth(view, SHIELD_DEPTH), scale=OFF_HAND_SCALE)
        angle = pose.angle
        if follows == "weapon":
            usual = RANGED_REST_ANGLE if item.swing is Swing.RECOIL else MELEE_REST_ANGLE
            angle += usual if socket.rest_angle is None else socket.rest_angle
        if follows == "tool":
            return pose._replace(depth=_held_depth(view) - 1, scale=OFF_HAND_SCALE)
        clear = BACK_CLEARANCE if view.towards < 0 else 0
        return pose._replace(x=pose.x + clear, angle=angle, depth=_held_depth(view))

    def _hold(self, hero: HeroPose, index: int, arm: int, frame: SwingFrame, aim: float) -> None:
        """Put a held piece's grip on its swing, and bring it within reach of the arms that hold it."""
        attachment, spec, _ = self.pieces[index]
        both = hero.grips[OFF] == Grip(index, spec.off_grip_point) and arm == MAIN
        hand = _swung(hero.actors[index], frame, aim, arm, hero.view)
        if arm == MAIN:
            hand = hand._replace(angle=hand.angle + self.sockets[attachment.socket].angle * frame.weight)
        pose = hand.child(Pose(-spec.grip_point[0], -spec.grip_point[1]))
        holds = (
            [(OFF, spec.off_grip_point), (MAIN, spec.grip_point)] * 4 if both else [(arm, spec.grip_point)]
        )
        for side, grip in holds:
            at = pose.point(*grip)
            x, y = hero.within_reach(side, at)
            pose = pose.moved(x - at[0], y - at[1])
        hero.actors[index] = pose

    def _raise_shield(self, hero: HeroPose, index: int, aim: float, guard: float, using_tool: float) -> None:
        """Move a shield towards the aim. It is strapped to the arm that holds the tool, so each takes the other."""
        rest, tool = hero.actors[index], self._tool
        cos, sin = math.cos(math.radians(aim)), math.sin(math.radians(aim))
        if hero.view is BACK:  # Beside the head, which would hide it.
            target = 10 * cos - 18, -42.0
        else:
            target = 24 * cos - 5 * sin, -PLANE_HEIGHT + sin * (11 if sin > 0 else 17)
        x, y = hero.within_reach(OFF, target)
        pose = rest.blend(rest._replace(x=x, y=y, scale=1), guard)
        if tool is not None and not self.two_handed:
            held = hero.actors[tool]
            if using_tool:
                x, y = held.point(*self.pieces[tool].spec.grip_point)
                strapped = pose._replace(x=x, y=y, depth=held.depth + math.copysign(6, held.depth))
                pose = pose.blend(strapped, using_tool * (1 - guard))
            aside = held._replace(
                x=pose.x, y=pose.y, angle=TOOL_ASIDE_ANGLE if cos < 0.4 else TOOL_AHEAD_ANGLE
            )
            hero.actors[tool] = held.blend(aside, guard * (1 - using_tool))
        hero.actors[index] = pose


def hand_on(actor: Pose, grip: Point) -> Pose:
    """Return the pose of a hand that holds a point of an actor. It is over a hilt, but behind a shield's face."""
    return Pose(*actor.point(*grip), 0, min(actor.depth, HELD_DEPTH) + 0.5)


def _held_depth(view: View, depth: float = HELD_DEPTH) -> float:
    return depth if view.towards >= 0 else -depth


def _swung(rest: Pose, frame: SwingFrame, aim: float, arm: int, view: View) -> Pose:
    """Return a hand's pose, part of the way from its rest to its place in a swing."""
    if not frame.weight:
        return rest
    angle = aim + frame.sweep
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    x = frame.radius * cos + frame.offset * arm * math.sin(math.radians(aim)) ** 2
    y = frame.radius * sin * (SWING_SLANT if sin < 0 else 0.95) - SWING_HEIGHT
    if view.towards < 0 and sin < 0:
        x, y = x - frame.lift * cos * sin * 0.45, y - frame.lift * sin**2
    swing = Pose(x, y, angle, HELD_DEPTH if sin > (-0.35 if view.towards >= 0 else 0.95) else -HELD_DEPTH)
    # Not the shorter way round, which after a blow downwards would be across his face.
    return rest.blend(swing, frame.weight)._replace(
        angle=rest.angle + (angle - rest.angle) * frame.weight,
        depth=swing.depth if frame.weight > 0.5 else rest.depth,
    )
