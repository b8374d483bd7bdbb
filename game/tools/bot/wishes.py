"""What the bot would like to wear, buy and have to hand. These only read; `camp` acts on them."""

from equipment import Position
from game.content import effects as fx
from game.content.gear import WEAPON, AbilityDef, ItemDef
from game.outfit.checks import Means
from game.outfit.gear import gear_of, slot_count, worn_specs
from game.protocol import commands as c
from game.protocol.snapshots import Thing
from game.tools.bot.appraisal import Usable, harms, pick_of

POTIONS = 3
"""How many of a healing item it likes to set out with."""


def carried(means: Means) -> list[ItemDef]:
    """What is in the bag."""
    return [means.content.items[thing.item] for thing in means.holdings.bag]


def worn(means: Means, tag: str) -> list[ItemDef]:
    """What is in a slot."""
    return [gear_of(entry).spec for entry in means.gear.entries(tag)]


def abilities(means: Means) -> list[AbilityDef]:
    """The abilities that it has now."""
    had = means.holdings.learned | means.holdings.granted
    return [spec for spec in means.content.abilities.values() if spec.id in had]


def tricks(means: Means) -> list[Usable]:
    """The abilities and consumables that it has now."""
    return [*abilities(means), *(spec for spec in carried(means) if spec.slot is None)]


def does(spec: Usable, kind: type[fx.Effect]) -> bool:
    """Whether something has a kind of effect."""
    return any(isinstance(effect, kind) for effect in spec.effects)


def changes(means: Means) -> list[tuple[Thing, Position]]:
    """For each slot, the next thing in the bag that is better worn, and where. Some may be refused."""
    found = []
    for tag in means.content.slots:
        best, on = _outfit(means, tag), worn(means, tag)
        spare = [entry.position for entry in means.gear.entries(tag) if gear_of(entry).spec not in best]
        free = [] if means.gear.at(means.gear.target(tag)) else [means.gear.target(tag)]
        if thing := next((means.first(spec.id) for spec in best if spec not in on), None):
            found += [(thing, position) for position in (free + spare)[:1]]
    return found


def displacement(means: Means) -> tuple[Thing, Position] | None:
    """An equip that would push something off, for better or worse. Weapons come first, and the last position."""
    pairs = [
        (thing, entry.position)
        for thing in means.holdings.bag
        for entry in means.gear.entries(means.content.items[thing.item].slot or "")
        if not means.content.items[thing.item].bound and allowed(means, thing, entry.position)
    ]
    wanted = changes(means)
    return min(pairs, key=lambda p: (p not in wanted, p[1].tag != WEAPON, -p[1].index), default=None)


def allowed(means: Means, thing: Thing, position: Position) -> bool:
    """Whether the server would let a thing be worn there."""
    return means.check_gear(c.Equip(thing.uid, position.index)) is None


def purchase(means: Means) -> c.Buy | c.Learn | None:
    """What to spend on next: potions, and then the dearest thing that it would wear or cast."""
    stock = [spec for spec in means.content.items.values() if not means.check_trade(c.Buy(spec.id))]
    potions = sum(t.count for t in means.holdings.bag if does(means.content.items[t.item], fx.Heal))
    cures = [spec for spec in stock if spec.slot is None and does(spec, fx.Heal)]
    if cures and potions < POTIONS:
        return c.Buy(cures[0].id)
    owned, known = worn_specs(means.gear) + carried(means), abilities(means)
    wishes: list[Usable] = [
        spec
        for spec in stock
        if spec.slot and spec not in owned and spec in _outfit(means, spec.slot, spec) and not spec.bound
    ]
    wishes += [
        spec
        for spec in means.content.abilities.values()
        if spec not in known and harms(spec) and not means.check_trade(c.Learn(spec.id))
    ]
    best = max(wishes, key=lambda spec: spec.price, default=None)
    return None if best is None else c.Buy(best.id) if isinstance(best, ItemDef) else c.Learn(best.id)


def _outfit(means: Means, tag: str, *extra: ItemDef) -> list[ItemDef]:
    spares = [spec for spec in carried(means) if spec.slot == tag]
    return pick_of([*worn(means, tag), *spares, *extra], slot_count(means.gear, tag))
