"""Equipment's host for one pawn: grants become abilities, actors become bodies, modifiers become stats."""

from collections.abc import Callable

import pymunk

from equipment import Entry, Host
from game.content.catalogue import Content
from game.motion.sockets import Stance, place
from game.outfit.gear import gear_of
from game.sim.actors import ChainActor, RigidActor


class Rig(Host):
    """Holds exactly what the library has told it to, and nothing that it worked out for itself."""

    def __init__(
        self, content: Content, space: pymunk.Space, body: pymunk.Body, is_active: Callable[[Entry], bool]
    ) -> None:
        self.granted: set[str] = set()
        self.on_revoke: Callable[[str], object] = lambda _: None
        self.actors: dict[tuple[int, str], RigidActor | ChainActor] = {}
        self.modifiers: dict[tuple[int, str], float] = {}
        self._content = content
        self._space = space
        self._body = body
        self._is_active = is_active

    def grant(self, ability: str) -> None:
        self.granted.add(ability)

    def revoke(self, ability: str) -> None:
        self.granted.remove(ability)
        self.on_revoke(ability)

    def spawn(self, entry: Entry, kind: str, socket: str) -> None:
        specs = gear_of(entry).spec.actors
        index = [spec.kind for spec in specs].index(kind)
        actor: RigidActor | ChainActor
        if specs[index].body == "chain":
            handle = self.actors[entry.id, specs[index - 1].kind]  # E10: actors spawn in definition order.
            assert isinstance(handle, RigidActor)
            actor = ChainActor(self._space, specs[index], socket, handle)
        else:
            actor = RigidActor(self._space, specs[index], socket, self._body.position)
        actor.set_active(self._is_active(entry))
        self.actors[entry.id, kind] = actor

    def attach(self, entry: Entry, kind: str, socket: str) -> None:
        actor = self.actors[entry.id, kind]
        actor.socket = socket
        actor.set_active(self._is_active(entry))

    def destroy(self, entry: Entry, kind: str) -> None:
        self._space.remove(*self.actors.pop((entry.id, kind)).parts)

    def modifier_on(self, entry: Entry, name: str) -> None:
        self.modifiers[entry.id, name] = getattr(gear_of(entry).spec.modifiers, name)

    def modifier_off(self, entry: Entry, name: str) -> None:
        del self.modifiers[entry.id, name]

    def pose(self, x: float, y: float, stance: Stance) -> None:
        """Carry every rigid actor to its socket."""
        by_entry = sorted(
            self.actors.items(), key=lambda pair: pair[0][0]
        )  # The order in which they fan out.
        rigid = [actor for _, actor in by_entry if isinstance(actor, RigidActor)]
        poses = place(self._content.sockets, [actor.socket for actor in rigid], stance)
        for actor, pose in zip(rigid, poses, strict=True):
            actor.follow(x + pose.x, y + pose.y, pose.angle)

    def chains(self) -> list[tuple[int, ChainActor]]:
        """Each chain, with its entry's id."""
        return [(key[0], actor) for key, actor in self.actors.items() if isinstance(actor, ChainActor)]

    def dismantle(self) -> None:
        """Take every body out of the space: the pawn is being dropped, and its manager with it."""
        self._space.remove(*(part for actor in self.actors.values() for part in actor.parts))
        self.actors.clear()
