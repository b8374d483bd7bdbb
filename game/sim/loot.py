"""Loot: items on the ground to pick up, coins and hearts that fly to a pawn, and ore rocks that drop gold."""

import math
from collections.abc import Container

from msgspec import Struct, field

from equipment import Equip
from game.motion import STEP, arena, ticks
from game.protocol.snapshots import COIN, HEART, MAX_HEALTH, GameEventKind, LootState
from game.sim.player import Player
from game.sim.records import RunRecord
from game.sim.state import WorldState

MAGNET, MAGNET_SPEED, COLLECT = 120, 620, 20
PICKUP_DELAY = ticks(0.35)
HEART_CHANCE, HEART_HEALTH = 0.1, 15
REACH_SLACK = 40
"""Added to every reach on the server, because a client's pawn is a little ahead of the server's."""
MAX_DROPS = 120
"""Beyond this many drops on the ground, gold goes straight to the players."""
ORE_STRIKES, ORE_GOLD = 3, 4
FULL_ORE = ORE_STRIKES * ORE_GOLD
"""The gold in a full rock. Rocks refill when a wave is cleared, but not when one is lost: dying must not pay."""


class Drop(Struct):
    """One pickup on the ground. `item` is an item's id, `COIN` or `HEART`.

    Whoever collects a coin, it pays its `gold` to each of its `owners`: the players present when it dropped.
    """

    item: str
    x: float
    y: float
    spawn_tick: int
    gold: int = 0
    owners: set[int] = field(default_factory=set)


class Loot:
    """The drops on the ground, by id, and the gold left in the ore rocks.

    Saved items that the content lacks are hidden, and saved again.
    """

    def __init__(self, world: WorldState, record: RunRecord) -> None:
        self.drops = {world.new_id(): Drop(HEART, x, y, world.tick) for x, y in record.hearts}
        self.mined = dict(record.mined)
        """The gold taken from each ore rock, by the rock's index."""
        self._world = world
        self._missing_items = [item for item in record.loot if item not in world.content.items]
        self.lay_out([item for item in record.loot if item in world.content.items])

    def items(self) -> list[str]:
        """The ids of the items to save: those on the ground, and those whose content is missing."""
        on_ground = [drop.item for drop in self.drops.values() if drop.item not in (COIN, HEART)]
        return on_ground + self._missing_items

    def hearts(self) -> tuple[tuple[float, float], ...]:
        """The positions of the hearts on the ground."""
        return tuple((drop.x, drop.y) for drop in self.drops.values() if drop.item == HEART)

    def gold_owed(self, player: Player) -> int:
        """The gold that a player's coins on the ground will bring them."""
        coins = (drop for drop in self.drops.values() if drop.item == COIN)
        return sum(coin.gold for coin in coins if player.id in coin.owners)

    def release_coins(self, player: Player) -> None:
        """Remove a leaving player from the coins' owners, and delete coins that have none left.

        The player has already been paid their `gold_owed`.
        """
        for drop_id, drop in list(self.drops.items()):
            drop.owners.discard(player.id)
            if drop.item == COIN and not drop.owners:
                del self.drops[drop_id]

    def lay_out(self, items: list[str]) -> None:
        """Put items in rows in the camp, after any that are there."""
        taken = {(drop.x, drop.y) for drop in self.drops.values()}
        spots = (((n % 5 + 1) // 2 * (-54 if n % 5 % 2 else 54), 70 + n // 5 % 5 * 50) for n in range(10**6))
        free = (spot for n, spot in enumerate(spots) if spot not in taken or n >= 25)
        for item, (x, y) in zip(items, free, strict=False):
            self.drops[self._world.new_id()] = Drop(item, x, y, self._world.tick)

    def drop_gold(self, at: tuple[float, float], gold: int) -> None:
        """Drop a coin worth `gold` near a point, and sometimes a heart."""
        world = self._world
        if len(self.drops) >= MAX_DROPS:
            self._pay(world.players, gold)
            return
        for item in [COIN] * bool(gold) + [HEART] * (world.random.random() < HEART_CHANCE):
            x, y = (each + world.random.uniform(-18, 18) for each in at)
            x, y = arena.confine(x, y, 12, False)
            self.drops[world.new_id()] = Drop(item, x, y, world.tick, gold, set(world.players))

    def ore_left(self, index: int) -> int:
        """The gold left in an ore rock."""
        return max(0, FULL_ORE - self.mined.get(index, 0))

    def mine(self, index: int) -> None:
        """Hit an ore rock with a pick. It drops gold until it is empty."""
        ore = arena.ORES[index]
        self._world.emit(GameEventKind.MINE, (ore.x, ore.y))
        if gold := min(ORE_GOLD, self.ore_left(index)):
            self.mined[index] = self.mined.get(index, 0) + gold
            self.drop_gold((ore.x, ore.y), gold)

    def pick_up(self, player: Player, drop_id: int, equip: bool) -> str | None:
        """Move a dropped item to a player's bag, and with `equip` into a free position. Returns why not, or None."""
        drop = self.drops.get(drop_id)
        if drop is None or drop.item not in self._world.content.items:
            return "It is gone"
        if math.dist(player.pawn.at, (drop.x, drop.y)) > arena.LOOT_REACH + REACH_SLACK:
            return "It is too far away"
        del self.drops[drop_id]
        stack = player.acquire(drop.item)
        equipped = (
            equip and self._can_auto_equip(player, drop.item) and bool(player.loadout.apply(Equip(stack.uid)))
        )
        self._world.emit(GameEventKind.PICKUP, (drop.x, drop.y), player.id, int(equipped), word=drop.item)
        return None

    def update(self) -> None:
        """Pull coins and hearts to the nearest pawn and collect them: from nearby in a fight, from anywhere in camp."""
        world, standing = self._world, self._world.living_players()
        for drop_id, drop in list(self.drops.items()):
            if drop.item not in (COIN, HEART) or world.tick < drop.spawn_tick + PICKUP_DELAY or not standing:
                continue
            player = min(standing, key=lambda each: math.dist(each.pawn.at, (drop.x, drop.y)))
            (x, y), distance = player.pawn.at, math.dist(player.pawn.at, (drop.x, drop.y))
            unwanted = drop.item == HEART and player.pawn.health >= MAX_HEALTH
            if not world.in_camp and (distance > MAGNET or unwanted):
                continue
            if distance > COLLECT:
                drop.x += (x - drop.x) / distance * MAGNET_SPEED * STEP
                drop.y += (y - drop.y) / distance * MAGNET_SPEED * STEP
                continue
            del self.drops[drop_id]
            if drop.item == COIN:
                self._pay(drop.owners, drop.gold)
                world.emit(GameEventKind.COIN, (x, y), player.id, drop.gold)
            else:
                player.pawn.heal(HEART_HEALTH)
                world.emit(GameEventKind.HEAL, (x, y), player.id, HEART_HEALTH)

    def states(self) -> tuple[LootState, ...]:
        """The drops, for a snapshot."""
        return tuple(
            LootState(key, drop.item, round(drop.x), round(drop.y)) for key, drop in self.drops.items()
        )

    def _can_auto_equip(self, player: Player, item: str) -> bool:
        """Whether an item can go into a free position, and be taken off again."""
        spec = self._world.content.items[item]
        return not (
            spec.slot is None or spec.cursed or spec.bound or player.gear.at(player.gear.target(spec.slot))
        )

    def _pay(self, owners: Container[int], gold: int) -> None:
        for player in self._world.players.values():
            if player.id in owners:
                player.gold += gold
        self._world.changes += 1
