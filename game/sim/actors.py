"""An item's actors as pymunk bodies: rigid ones that ride a socket, and chains that swing from them."""

import pymunk

from game.content.gear import ActorDef
from game.motion import STEP
from game.sim import physics

CHAIN_LINKS = 5
LINK_MASS = 0.15
HEAD_MASS = 0.6
STOWED_CHAIN = 0.25
"""A stowed chain is wound up to this part of its length."""


class RigidActor:
    """A kinematic body that goes wherever its socket does. Stowed, it collides with nothing."""

    def __init__(self, space: pymunk.Space, spec: ActorDef, socket: str, at: tuple[float, float]) -> None:
        self.spec = spec
        self.socket = socket
        self.body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        self.body.position = at
        self.shape: pymunk.Shape
        if spec.body == "rod":
            self.shape = pymunk.Segment(self.body, (0, 0), (spec.length, 0), spec.radius)
        else:
            self.shape = pymunk.Circle(self.body, spec.radius)
        self.parts: list[pymunk.Body | pymunk.Shape | pymunk.Constraint] = [self.body, self.shape]
        space.add(*self.parts)

    def set_active(self, active: bool) -> None:
        """Collide, or don't."""
        filters = {"rod": physics.WEAPONS, "shield": physics.SHIELDS}
        self.shape.filter = filters.get(self.spec.body, physics.STOWED) if active else physics.STOWED

    def follow(self, x: float, y: float, angle: float) -> None:
        """Go to the socket's pose."""
        physics.carry(self.body, x, y, STEP)
        self.body.angle = angle


class ChainActor:
    """Dynamic links and a head, jointed to the tip of a handle. It follows its socket only through them."""

    def __init__(self, space: pymunk.Space, spec: ActorDef, socket: str, handle: RigidActor) -> None:
        self.spec = spec
        self.socket = socket
        self.links = [pymunk.Body(LINK_MASS, float("inf")) for _ in range(CHAIN_LINKS - 1)]
        self.links.append(pymunk.Body(HEAD_MASS, float("inf")))
        self.body = self.links[-1]
        self.shape = pymunk.Circle(self.body, spec.radius)
        tip = (handle.spec.length, 0)
        self._joints = []
        previous, anchor = handle.body, tip
        for link in self.links:
            link.position = handle.body.local_to_world(tip)
            self._joints.append(pymunk.SlideJoint(previous, link, anchor, (0, 0), 0, 0))
            previous, anchor = link, (0, 0)
        # Light links alone would stretch under a whirling head.
        self._tether = pymunk.SlideJoint(handle.body, self.body, tip, (0, 0), 0, 0)
        self.parts: list[pymunk.Body | pymunk.Shape | pymunk.Constraint]
        self.parts = [*self.links, self.shape, *self._joints, self._tether]
        space.add(*self.parts)

    def set_active(self, active: bool) -> None:
        """Let the chain out and collide, or wind it up and don't."""
        self.shape.filter = physics.CHAINS if active else physics.STOWED
        self._tether.max = self.spec.length * (1 if active else STOWED_CHAIN)
        for joint in self._joints:
            joint.max = self._tether.max / CHAIN_LINKS
