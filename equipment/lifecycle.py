"""The four sequences of E10 and E11, and the owner counts of E7. Only this module calls the host.

It keeps a receipt of what each entry has in the world, so everything done is undone exactly once.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from equipment.calls import Guard
from equipment.host import Host
from equipment.items import Actor, Entry, Item

if TYPE_CHECKING:
    from equipment.manager import Equipment


@dataclass
class Receipt:
    """What one entry has in the world. `active` lags the table while one item replaces another."""

    active: bool
    always_modifies: bool
    spawned: bool = False


class Lifecycle:
    """Brings the host into line with the manager's table, one entry at a time."""

    def __init__(self, gear: Equipment, host: Host, guard: Guard) -> None:
        self.owners: dict[str, int] = {}
        self._gear = gear
        self._host = host
        self._guard = guard
        self._receipts: dict[int, Receipt] = {}

    def is_active(self, entry: Entry) -> bool:
        """Whether the host has the entry as active."""
        return entry.id in self._receipts and self._receipts[entry.id].active

    def equip(self, entry: Entry) -> None:
        """E10: grants, spawns, modifiers, hooks."""
        item = entry.item
        always = self._guard.ask(item.definition.modifiers_when_inactive, item.modifiers_when_inactive)
        receipt = self._receipts[entry.id] = Receipt(self._gear.is_active(entry), always)
        for ability in item.definition.grants:
            self._add_owner(ability)
        self.match_actors(entry)
        if receipt.active or always:
            self._modifiers(entry, on=True)
        self._guard.run(item.on_equipped, self._gear, entry)
        if receipt.active:
            self._guard.run(item.on_activated, self._gear, entry)

    def unequip(self, entry: Entry) -> None:
        """E10: hooks, modifiers, actors, grants."""
        receipt = self._receipts.pop(entry.id)
        if receipt.active:
            self._guard.run(entry.item.on_deactivated, self._gear, entry)
        self._guard.run(entry.item.on_unequipped, self._gear, entry)
        if receipt.active or receipt.always_modifies:
            self._modifiers(entry, on=False)
        if receipt.spawned:
            self._destroy(entry)
        for ability in entry.item.definition.grants:
            self._remove_owner(ability)

    def activate(self, entry: Entry) -> None:
        """E11: actors, modifiers, hook."""
        receipt = self._receipts[entry.id]
        receipt.active = True
        self._reseat(entry)
        if not receipt.always_modifies:
            self._modifiers(entry, on=True)
        self._guard.run(entry.item.on_activated, self._gear, entry)

    def deactivate(self, entry: Entry) -> None:
        """E11: hook, modifiers, actors."""
        receipt = self._receipts[entry.id]
        receipt.active = False
        self._guard.run(entry.item.on_deactivated, self._gear, entry)
        if not receipt.always_modifies:
            self._modifiers(entry, on=False)
        self._reseat(entry)

    def match_actors(self, entry: Entry) -> None:
        """Spawn or destroy the entry's actors, if E9 asks for either."""
        receipt = self._receipts[entry.id]
        wanted = self._gear.has_actors(entry)
        if wanted and not receipt.spawned:
            for actor in entry.item.definition.actors:
                self._guard.run(self._host.spawn, entry, actor.kind, self._socket(entry, actor))
        elif receipt.spawned and not wanted:
            self._destroy(entry)
        receipt.spawned = wanted

    def _reseat(self, entry: Entry) -> None:
        if self._receipts[entry.id].spawned and self._gear.has_actors(entry):
            for actor in entry.item.definition.actors:
                self._guard.run(self._host.attach, entry, actor.kind, self._socket(entry, actor))
        else:
            self.match_actors(entry)

    def _socket(self, entry: Entry, actor: Actor) -> str:
        active = self._receipts[entry.id].active
        return self._guard.ask(Item.socket(entry.item, actor, active), entry.item.socket, actor, active)

    def _destroy(self, entry: Entry) -> None:
        for actor in entry.item.definition.actors:
            self._guard.run(self._host.destroy, entry, actor.kind)

    def _modifiers(self, entry: Entry, on: bool) -> None:
        for name in entry.item.definition.modifiers:
            self._guard.run(self._host.modifier_on if on else self._host.modifier_off, entry, name)

    def _add_owner(self, ability: str) -> None:
        self.owners[ability] = self.owners.get(ability, 0) + 1
        if self.owners[ability] == 1:
            self._guard.run(self._host.grant, ability)

    def _remove_owner(self, ability: str) -> None:
        self.owners[ability] -= 1
        if self.owners[ability] == 0:
            del self.owners[ability]
            self._guard.run(self._host.revoke, ability)
