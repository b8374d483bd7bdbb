"""A pawn's weapons on a wheel, with the server in charge. It prints host calls and all that is sent."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

import equipment
import radial
from equipment import Actor, Definition, Entry, Item, Position

# Both machines build these from the same data. None of it is sent (E27).
WEAPON, WHEEL = "Slot.Weapon", "Wheel.Main"
LAYOUT = equipment.Layout([equipment.Slot(WEAPON, count=2, spawn=equipment.Spawn.ALL)])
PAGES = [radial.Page(WHEEL, (radial.Slot(locked=True, default=radial.Binding("Weapon", 0)), radial.Slot()))]
ITEMS = {
    "sword": Definition("sword", WEAPON, grants=("Parry",), actors=(Actor("blade", "hand", "hip"),)),
    "bow": Definition("bow", WEAPON, grants=("Shoot",), actors=(Actor("bow", "hand", "back"),)),
    "axe": Definition("axe", WEAPON, grants=("Parry",), actors=(Actor("axe", "hand", "belt"),)),
}


def make_item(name: str, state: Any = None) -> Item:
    return Item(ITEMS[name])


@dataclass(frozen=True)
class Draw:
    """The game's own command. A number key would send the same one."""

    index: int


Command = Draw | radial.Request


class Pawn(equipment.Host):
    def grant(self, ability: str) -> None:
        print("host grant", ability)

    def revoke(self, ability: str) -> None:
        print("host revoke", ability)

    def spawn(self, entry: Entry, kind: str, socket: str) -> None:
        print("host spawn", entry.id, kind, socket)

    def attach(self, entry: Entry, kind: str, socket: str) -> None:
        print("host attach", entry.id, kind, socket)

    def destroy(self, entry: Entry, kind: str) -> None:
        print("host destroy", entry.id, kind)


class Server:
    def __init__(self) -> None:
        self.gear = equipment.Equipment(LAYOUT, Pawn())
        self.store = radial.ServerStore(PAGES)
        self.gear_feed = equipment.Feed()  # One for each client that sees this pawn.
        self.wheel_feed = radial.Feed()  # One, for the owner (B6).

    def handle(self, command: Command) -> None:
        refusal: equipment.Refusal | radial.Refusal | None
        if isinstance(command, Draw):
            refusal = self.gear.activate(WEAPON, command.index).refusal
        else:
            refusal = self.store.write(command)
        if refusal:
            print("refused", refusal)

    def respawn(self) -> None:
        saved = self.gear.save()
        self.gear = equipment.Equipment(LAYOUT, Pawn())
        self.gear.restore(saved, make_item)


class Weapons(radial.Provider):
    """The only class that joins the two libraries. A binding's data is an index in the weapon slot."""

    tag = "Weapon"

    def __init__(self, gear: equipment.Replica, outbox: list[Command]) -> None:
        self.gear, self.outbox = gear, outbox

    def gather(self) -> Iterable[radial.Choice]:
        for index in range(LAYOUT.slots[0].count):  # An empty position too, so it is not stale (P6).
            entry = self.gear.at(Position(WEAPON, index))
            yield radial.Choice(index, entry.item.definition.name if entry else "nothing")

    def query(self, data: Any) -> radial.Live:
        refusal = self.gear.check_activate(WEAPON, data)  # The check that the server will run.
        return radial.Live(available=refusal is None, reason=refusal or "")

    def execute(self, data: Any) -> None:
        self.outbox.append(Draw(data))


class Client:
    def __init__(self) -> None:
        self.outbox: list[Command] = []
        self.gear = equipment.Replica(LAYOUT, make_item)
        self.gear.subscribe(self.on_message)
        self.store = radial.ClientStore(PAGES, self.outbox.append)
        self.menu = radial.Menu(self.store, radial.Providers([Weapons(self.gear, self.outbox)]))

    def on_message(self, message: equipment.Message) -> None:
        if isinstance(message, equipment.LookChanged):
            print("client shows", ", ".join(f"{a.kind} on {a.socket}" for a in self.gear.actors()))


def exchange(server: Server, client: Client) -> None:
    """One round trip on a reliable, ordered link."""
    while client.outbox:
        command = client.outbox.pop(0)
        show(f"up {type(command).__name__}", command)
        server.handle(command)
    if rows := server.gear_feed.batch(server.gear):
        show("down gear", rows)
        client.gear.apply(rows)
    if arrays := server.wheel_feed.batch(server.store):  # Last: an open wheel builds at once (W1).
        show("down wheel", arrays)
        client.store.apply(arrays)


def show(label: str, value: object) -> None:
    print(label, json.dumps(value, default=asdict))


def main() -> None:
    server, client = Server(), Client()
    menu = client.menu

    print("# Join")
    server.gear.equip(make_item("sword"))
    server.gear.equip(make_item("bow"))
    exchange(server, client)

    print("# Bind")
    client.store.bind(WHEEL, 1, radial.Binding("Weapon", 1))
    exchange(server, client)

    print("# Hold, aim, release")
    menu.open()
    menu.aim(0, 1)
    print("wheel", *(each.display.name for each in menu.slices), "->", menu.confirm())
    exchange(server, client)

    print("# Cheat")
    client.outbox += [Draw(7), radial.Clear(WHEEL, 0), radial.Swap(WHEEL, 1, 9)]
    exchange(server, client)

    print("# Displace")
    server.gear.equip(make_item("axe"))
    exchange(server, client)

    print("# Respawn")
    server.respawn()
    exchange(server, client)

    print("# Save")
    show("gear", server.gear.save())
    show("wheel", server.store.save())


if __name__ == "__main__":
    main()
