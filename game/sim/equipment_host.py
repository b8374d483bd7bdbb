"""Connects the equipment library to a pawn: grants become abilities, and actors bodies."""

from collections.abc import Callable, Mapping

import pymunk

from equipment import Attachment, Entry, Host
from game.content.catalogue import Content
from game.motion.skeleton import Skeleton
from game.motion.sockets import Stance
from game.rules.gear import gear_of
from game.rules.pieces import pieces_of
from game.sim.actors import ChainActor, RigidActor


class PawnEquipmentHost(Host):
    """The equipment `Host` of one pawn. It holds exactly the grants and actors that the library gave it."""

    def __init__(self, content: Content, space: pymunk.Space, body: pymunk.Body) -> None:
        self.granted: set[str] = set()
        self.on_revoke: Callable[[str], object] = lambda _: None
        self._actors: dict[tuple[int, str], RigidActor | ChainActor] = {}
        self._content = content
        self._space = space
        self._body = body
        self._stance = Stance(0)
        self._attachments: dict[tuple[int, str], Attachment] = {}
        self._skeleton = Skeleton(content.sockets, [])
        self._poses: list[tuple[RigidActor, tuple[float, float, float]]] = []
        """Each rigid actor, with its position from the pawn's and its angle."""
        self._misplaced = False
        """Whether the gear has changed since the actors were placed. One command spawns or moves several."""

    @property
    def actors(self) -> Mapping[tuple[int, str], RigidActor | ChainActor]:
        """Each actor, in its place, by its entry's id and its kind."""
        if self._misplaced:
            self._rearrange()
        return self._actors

    def grant(self, ability: str) -> None:
        self.granted.add(ability)

    def revoke(self, ability: str) -> None:
        self.granted.remove(ability)
        self.on_revoke(ability)

    def spawn_attachment(self, attachment: Attachment) -> None:
        entry, kind, socket = attachment.entry, attachment.kind, attachment.socket
        specs = gear_of(entry).spec.actors
        index = [spec.kind for spec in specs].index(kind)
        actor: RigidActor | ChainActor
        if specs[index].body == "chain":
            handle = self._actors[entry.id, specs[index - 1].kind]  # E10: actors spawn in definition order.
            assert isinstance(handle, RigidActor)
            actor = ChainActor(self._space, specs[index], socket, handle)
        else:
            actor = RigidActor(self._space, specs[index], socket)
        self._actors[entry.id, kind] = actor
        self.move_attachment(attachment)

    def move_attachment(self, attachment: Attachment) -> None:
        actor = self._actors[attachment.entry.id, attachment.kind]
        actor.socket = attachment.socket
        actor.set_active(attachment.active)
        self._attachments[attachment.entry.id, attachment.kind] = attachment
        self._misplaced = True

    def destroy(self, entry: Entry, kind: str) -> None:
        self._space.remove(*self._actors.pop((entry.id, kind)).parts)
        del self._attachments[entry.id, kind]
        self._misplaced = True

    def pose(self, x: float, y: float, stance: Stance) -> None:
        """Move every actor to its socket during the next physics step."""
        changed, self._stance = stance != self._stance, stance
        if self._misplaced:
            self._rearrange()
        elif changed:
            self._pose_skeleton()
        for actor, (dx, dy, angle) in self._poses:
            actor.follow(x + dx, y + dy, angle)
            actor.set_guard(stance.guard)
        for _, chain in self.chains():
            chain.follow()

    def in_hand(self, shape: pymunk.Shape) -> bool:
        """Whether a pymunk shape belongs to an actor that moves with the weapon's swing."""
        sockets = (actor.socket for actor in self._actors.values() if actor.shape is shape)
        return any(self._content.sockets[socket].follows == "weapon" for socket in sockets)

    def chains(self) -> list[tuple[int, ChainActor]]:
        """Each chain actor, with its entry's id."""
        return [(key[0], actor) for key, actor in self.actors.items() if isinstance(actor, ChainActor)]

    def dismantle(self) -> None:
        """Remove every actor from the physics space, when the pawn and its equipment manager are discarded."""
        self._space.remove(*(part for actor in self._actors.values() for part in actor.parts))
        self._actors.clear()
        self._attachments.clear()
        self._misplaced = True

    def _rearrange(self) -> None:
        """Teleport every actor to its socket. It needs no physics step, so it works while paused."""
        self._misplaced = False
        in_order = sorted(self._attachments.values(), key=lambda each: each.entry.id)  # As a replica does.
        self._skeleton = Skeleton(self._content.sockets, pieces_of(in_order))
        self._pose_skeleton()
        x, y = self._body.position
        for actor, (dx, dy, angle) in self._poses:
            actor.put(x + dx, y + dy, angle)
        for _, chain in self.chains():
            chain.put()

    def _pose_skeleton(self) -> None:
        hero = self._skeleton.pose(self._stance)
        actors = enumerate(self._actors[piece.key] for piece in self._skeleton.pieces)
        self._poses = [(actor, hero.body(index)) for index, actor in actors if isinstance(actor, RigidActor)]
