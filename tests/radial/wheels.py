"""The smallest provider that the rules allow, and a one-page wheel to put it on."""

from radial import Authored, Binding, Choice, Display, Menu, Page, Provider, Providers, ServerStore, Slot

LAYOUT = "Wheel.Main"
FIRE, FROST, FORGOTTEN = (Binding("Spell", name) for name in ("fire", "frost", "forgotten"))
UP, DOWN = (0, -1), (0, 1)


class Spells(Provider):
    tag = "Spell"

    def __init__(self, known=("fire", "frost")):
        self.known = list(known)
        self.cast = []

    def gather(self):
        return [Choice(each, f"name of {each}", f"icon of {each}", f"about {each}") for each in self.known]

    def execute(self, data):
        self.cast.append(data)


class Map(Authored):
    def __init__(self):
        self.executed = []

    def display(self):
        return Display("Map", "map")

    def execute(self, slice_):
        self.executed.append(slice_.slot)


def page(*slots, **options):
    """Each slot is a `Slot`, or a binding to be an ordinary slot's default."""
    return Page(LAYOUT, tuple(s if isinstance(s, Slot) else Slot(default=s) for s in slots), **options)


def opened(page, *providers):
    menu = Menu(ServerStore([page]), Providers(providers))
    menu.open()
    return menu


def fail(*arguments):
    raise RuntimeError("scripted")
