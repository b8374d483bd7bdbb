"""Wear two weapons, switch, and replace the sword. The axe grants Parry too, so it is never revoked."""

from equipment import Actor, Definition, Entry, Equipment, Host, Item, Layout, Slot, Spawn

SWORD = Definition("sword", "Slot.Weapon", grants=("Parry",), actors=(Actor("blade", "hand", "hip"),))
BOW = Definition("bow", "Slot.Weapon", grants=("Shoot",), actors=(Actor("bow", "hand", "back"),))
AXE = Definition("axe", "Slot.Weapon", grants=("Parry",), actors=(Actor("axe", "hand", "belt"),))


class Pawn(Host):
    def grant(self, ability: str) -> None:
        print("grant", ability)

    def revoke(self, ability: str) -> None:
        print("revoke", ability)

    def spawn(self, entry: Entry, kind: str, socket: str) -> None:
        print("spawn", kind, "on", socket)

    def attach(self, entry: Entry, kind: str, socket: str) -> None:
        print("move", kind, "to", socket)

    def destroy(self, entry: Entry, kind: str) -> None:
        print("destroy", kind)


class Bow(Item):
    def on_used(self, gear: Equipment, entry: Entry) -> None:
        print("twang")


gear = Equipment(Layout([Slot("Slot.Weapon", count=2, spawn=Spawn.ALL)]), Pawn())
gear.equip(Item(SWORD))  # The slot's first item is active.
gear.equip(Bow(BOW))  # The second is stowed, but grants all the same.
gear.cycle("Slot.Weapon")  # The same two actors change sockets.
gear.use("Slot.Weapon")
if old := gear.equip(Item(AXE)).removed:  # The slot is full, so index 0 is displaced.
    print("the", old.definition.name, "goes back in the bag")
print(gear.activate("Slot.Weapon", 5).refusal)
