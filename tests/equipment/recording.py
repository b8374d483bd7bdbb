"""A small catalogue, and a host and an item that write what happens to them on one tape."""

from equipment import Actor, Definition, Equipment, Host, Item, Layout, Slot, Spawn

WEAPON, TOOL = "Slot.Weapon", "Slot.Tool"
SWORD = Definition("sword", WEAPON, ("Parry", "Slash"), ("sharp",), (Actor("blade", "hand", "hip"),))
BOW = Definition("bow", WEAPON, ("Parry", "Shoot"), ("far",), (Actor("bow", "hand", "back"),))
LAMP = Definition("lamp", TOOL, ("Light",), ("glow",), (Actor("lamp", "hand", "belt"),))
DEFINITIONS = {each.name: each for each in (SWORD, BOW, LAMP)}
LAYOUT = Layout([Slot(WEAPON, 2, Spawn.ALL), Slot(TOOL, 2)])


class Tape(list):
    """Events in order. Writing one that is in `faults` raises, after it is written."""

    def __init__(self, faults=()):
        super().__init__()
        self.faults = faults

    def write(self, *words):
        self.append(" ".join(map(str, words)))
        if self[-1] in self.faults:
            raise RuntimeError(self[-1])


class World(Host):
    """Holds what an engine would, and raises on a call that is out of turn."""

    def __init__(self, tape):
        self.tape = tape
        self.abilities, self.modifiers, self.sockets = set(), set(), {}

    def grant(self, ability):
        assert ability not in self.abilities
        self.abilities.add(ability)
        self.tape.write("grant", ability)

    def revoke(self, ability):
        self.abilities.remove(ability)
        self.tape.write("revoke", ability)

    def spawn(self, entry, kind, socket):
        assert (entry.id, kind) not in self.sockets
        self.sockets[entry.id, kind] = socket
        self.tape.write("spawn", entry.id, socket)

    def attach(self, entry, kind, socket):
        assert (entry.id, kind) in self.sockets
        self.sockets[entry.id, kind] = socket
        self.tape.write("attach", entry.id, socket)

    def destroy(self, entry, kind):
        del self.sockets[entry.id, kind]
        self.tape.write("destroy", entry.id)

    def modifier_on(self, entry, name):
        assert (entry.id, name) not in self.modifiers
        self.modifiers.add((entry.id, name))
        self.tape.write("modifier_on", entry.id)

    def modifier_off(self, entry, name):
        self.modifiers.remove((entry.id, name))
        self.tape.write("modifier_off", entry.id)


class Taped(Item):
    def __init__(self, definition, tape):
        super().__init__(definition)
        self.tape = tape

    def on_equipped(self, gear, entry):
        self.tape.write("on_equipped", entry.id)

    def on_unequipped(self, gear, entry):
        self.tape.write("on_unequipped", entry.id)

    def on_activated(self, gear, entry):
        self.tape.write("on_activated", entry.id)

    def on_deactivated(self, gear, entry):
        self.tape.write("on_deactivated", entry.id)

    def on_used(self, gear, entry):
        self.tape.write("on_used", entry.id)

    def before_swap_unequip(self, gear, incoming, outgoing):
        self.tape.write("before_swap_unequip", incoming.id, outgoing.id)


def pawn(layout=LAYOUT):
    """A manager and its world. Its messages go on the world's tape too."""
    world = World(Tape())
    gear = Equipment(layout, world)
    gear.subscribe(lambda message: world.tape.write(type(message).__name__))
    return gear, world


def plain(name, state=None):
    return Item(DEFINITIONS[name])


def item_with(definition, **methods):
    """An item whose class overrides the given methods, each written without `self`."""
    return type("Custom", (Item,), {name: staticmethod(each) for name, each in methods.items()})(definition)
