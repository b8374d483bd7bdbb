"""The physics bodies of equipped items: rigid actors attached to a socket, and chains that swing from them."""

import pymunk

from game.content.gear import ActorDef
from game.motion import STEP
from game.motion.movement import turn
from game.sim import physics

LOWERED_SHIELD = 0.5
"""The scale of a lowered shield's collider. It is edge on, so it covers little more than the shield arm."""
CHAIN_LINKS = 5
LINK_MASS = 0.15
HEAD_MASS = 0.6
STOWED_CHAIN = 0.25
"""The fraction of its length that a stowed chain is wound up to."""
MAX_STRETCH = 1.02
"""How far a link may stretch. A slide joint pulls only once it is past its limit."""
DRAG = 0.07
"""The fraction of its speed that a link loses in a tick."""
SAG = (0, 26)
"""The velocity that a link gains in a tick: down the screen, so that a chain at rest is seen to hang."""
MAX_SWING_SPEED, MAX_THROW_SPEED = 650, 2600
MAX_TURN_SPEED = 20
"""The limit on angular velocity, in radians a second. See `physics.MAX_CARRY_SPEED`."""


class RigidActor:
    """A kinematic body that follows its socket. While its item is stowed, it collides with nothing."""

    def __init__(self, space: pymunk.Space, spec: ActorDef, socket: str) -> None:
        self.spec = spec
        self.socket = socket
        self.body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        self._goal: tuple[float, float, float] | None = None
        self.holds_chain = False
        self._collides = self._moving = False
        self.shape: pymunk.Shape
        if spec.body == "rod":
            self.shape = pymunk.Segment(self.body, (0, 0), (spec.length, 0), spec.radius)
        else:
            self.shape = pymunk.Circle(self.body, spec.radius)
        self.parts: list[pymunk.Body | pymunk.Shape | pymunk.Constraint] = [self.body, self.shape]
        space.add(*self.parts)

    def set_active(self, active: bool) -> None:
        """Turn collisions on or off."""
        filters = {"rod": physics.WEAPONS, "shield": physics.SHIELDS}
        self.shape.filter = filters.get(self.spec.body, physics.STOWED) if active else physics.STOWED
        self._collides = active and self.spec.body in filters

    def set_guard(self, guard: float) -> None:
        """Resize a shield's collider as it is raised, from `guard` 0 (lowered) to 1. Other actors ignore it."""
        if self.spec.body == "shield" and isinstance(self.shape, pymunk.Circle):
            self.shape.unsafe_set_radius(self.spec.radius * (LOWERED_SHIELD + (1 - LOWERED_SHIELD) * guard))

    def put(self, x: float, y: float, angle: float) -> None:
        """Teleport to a pose."""
        self.body.position, self.body.angle = (x, y), angle
        self._goal = x, y, angle

    def follow(self, x: float, y: float, angle: float) -> None:
        """Reach a pose by the end of the next physics step: by velocity, if a collision or a chain would feel it."""
        still = (x, y, angle) == self._goal
        if still or not (self._collides or self.holds_chain):
            if self._moving:
                self.body.velocity, self.body.angular_velocity, self._moving = (0, 0), 0, False
            if not still:
                self.put(x, y, angle)
            return
        self._goal, self._moving = (x, y, angle), True
        physics.carry(self.body, x, y)
        spin = max(-MAX_TURN_SPEED, min(MAX_TURN_SPEED, turn(self.body.angle, angle) / STEP))
        self.body.angle, self.body.angular_velocity = angle - spin * STEP, spin

    def tip(self, ahead: float = 0) -> pymunk.Vec2d:
        """The position of its far end, now or in `ahead` seconds."""
        angle = self.body.angle + self.body.angular_velocity * ahead
        base = self.body.position + self.body.velocity * ahead
        return base + pymunk.Vec2d.from_polar(self.spec.length, angle)


class ChainActor:
    """A flail's chain: dynamic links and a head, jointed to the tip of a handle.

    pymunk's joints correct velocities a step late, so a fast chain would stretch. `follow` adds the position
    correction that other engines have built in.
    """

    def __init__(self, space: pymunk.Space, spec: ActorDef, socket: str, handle: RigidActor) -> None:
        self.spec = spec
        self.socket = socket
        self.handle, handle.holds_chain = handle, True
        self._throw: float | None = None
        self._placed = False
        self.links = [pymunk.Body(LINK_MASS, float("inf")) for _ in range(CHAIN_LINKS - 1)]
        self.links.append(pymunk.Body(HEAD_MASS, float("inf")))
        self.body = self.links[-1]
        self.shape = pymunk.Circle(self.body, spec.radius)
        tip = (handle.spec.length, 0)
        self._joints = []
        previous, anchor = handle.body, tip
        for link in self.links:
            self._joints.append(pymunk.SlideJoint(previous, link, anchor, (0, 0), 0, 0))
            previous, anchor = link, (0, 0)
        # Light links alone would stretch under a whirling head.
        self._tether = pymunk.SlideJoint(handle.body, self.body, tip, (0, 0), 0, 0)
        for joint in (*self._joints, self._tether):
            joint.max_bias = 0  # Positions are corrected by `_constrain`, which adds no energy.
        self.parts: list[pymunk.Body | pymunk.Shape | pymunk.Constraint]
        self.parts = [*self.links, self.shape, *self._joints, self._tether]
        space.add(*self.parts)

    def set_active(self, active: bool) -> None:
        """Let the chain out and turn collisions on, or wind it up and turn them off."""
        self.shape.filter = physics.CHAINS if active else physics.STOWED
        self._tether.max = self.spec.length * (1 if active else STOWED_CHAIN)
        for joint in self._joints:
            joint.max = self._tether.max / CHAIN_LINKS

    def throw(self, angle: float) -> None:
        """Swing the head out to the chain's full length in a direction, during the next step."""
        self._throw = angle

    def put(self) -> None:
        """Teleport the links to within reach of the handle. A new chain starts at the handle's tip."""
        if self._placed:
            self._constrain(0)
            return
        self._placed, tip = True, self.handle.tip()
        for link in self.links:
            link.position = tip

    def follow(self) -> None:
        """Set the links' velocities for the next physics step. Call it after the handle's `follow`."""
        # Apply the head's pending collision correction now, so that the step moves it only by its velocity.
        velocity, self.body.velocity = self.body.velocity, (0, 0)
        pymunk.Body.update_position(self.body, STEP)
        self.body.velocity = velocity
        tip = self.handle.tip(STEP)
        for number, link in enumerate(self.links, 1):
            if self._throw is None:
                link.velocity = physics.clamp_length(link.velocity * (1 - DRAG) + SAG, MAX_SWING_SPEED)
            else:
                goal = tip + pymunk.Vec2d.from_polar(self._joints[0].max * number, self._throw)
                link.velocity = physics.clamp_length((goal - link.position) / STEP, MAX_THROW_SPEED)
        self._throw = None
        self._constrain(STEP)

    def _constrain(self, ahead: float) -> None:
        """Move each link so that, in `ahead` seconds, it is within reach of the one before it."""
        previous = self.handle.tip(ahead)
        for link, joint in zip(self.links, self._joints, strict=True):
            travel = link.velocity * ahead
            previous += physics.clamp_length(link.position + travel - previous, joint.max * MAX_STRETCH)
            link.position = previous - travel
