"""Command validation: whether a player may do something and, if not, the reason to show them.

The server runs these checks before it acts. The interface runs them on its replica to highlight targets and grey
out slices, so a preview always agrees with the result. Gear is checked by the equipment library.
"""

from typing import assert_never

from msgspec import Struct

import radial
from equipment import LoadoutView, Reason, Table
from game.content.catalogue import Content
from game.content.gear import WEAPON, ItemDef
from game.protocol import commands as c
from game.protocol.requests import request_of
from game.protocol.snapshots import CombatState, InventoryState, ItemStack
from game.rules.gear import worn_specs
from game.rules.loadout import GameRules, needs_ammo

COOLING = GameRules.texts[Reason.COOLING_DOWN]
NOT_OWNED = GameRules.texts[Reason.NOT_OWNED]
NO_ABILITY = "You don't have that ability"
NOT_FOR_SALE = "That is not for sale"
BINDING_REFUSALS = {
    radial.Refusal.UNKNOWN_LAYOUT: "There is no such page",
    radial.Refusal.BAD_INDEX: "There is no such slot",
    radial.Refusal.LOCKED: "That slot is locked",
    radial.Refusal.FILTER_MISMATCH: "That slot doesn't take this kind of thing",
}
"""The message for each refusal of a change to the wheel or the action bar (B4)."""


def ability_key(ability: str) -> str:
    """The key of an ability's cooldown."""
    return f"ability:{ability}"


def resale(price: int) -> int:
    """The gold refunded for selling an item or unlearning an ability."""
    return price // 2


class CommandValidator(Struct, frozen=True):
    """Checks one player's commands against their state, on the server or on their client.

    Each `check_` method returns the reason for a refusal, worded for the player, or None if the command is allowed.
    """

    rules: GameRules
    loadout: LoadoutView
    inventory: InventoryState
    combat_state: CombatState

    @property
    def content(self) -> Content:
        """The loaded definitions."""
        return self.rules.content

    @property
    def gear(self) -> Table:
        """What the player wears."""
        return self.loadout.gear

    def find_stack(self, uid: int) -> ItemStack | None:
        """The stack in the bag with a uid, or None."""
        return next((stack for stack in self.inventory.bag if stack.uid == uid), None)

    def first_stack(self, item: str) -> ItemStack | None:
        """The first stack of an item in the bag, or None."""
        return next((stack for stack in self.inventory.bag if stack.item == item), None)

    def owned(self) -> list[ItemDef]:
        """The definitions of everything that is worn or in the bag."""
        return worn_specs(self.gear) + [self.content.items[stack.item] for stack in self.inventory.bag]

    def check_gear(self, command: c.GearCommand) -> str | None:
        """Why an equipment command would be refused."""
        denial = self.loadout.check(request_of(command))
        return denial.text if denial else None

    def check_item(self, item: str) -> str | None:
        """Why `UseItem` would be refused."""
        return self.check_gear(c.UseItem(item))

    def check_cast(self, ability: str) -> str | None:
        """Why `Cast` would be refused."""
        spec, key = self.content.abilities.get(ability), ability_key(ability)
        if spec is None:
            return NO_ABILITY
        if ability in self.inventory.learned or ability in self.inventory.granted:
            cooling = COOLING if self.loadout.cooldowns.left(key) else None
            return self.rules.check_effects(self.loadout, spec.effects, key) or cooling
        known = (each for each in self.content.items.values() if each.id in self.inventory.known_items)
        sources = [each.name for each in known if ability in each.grants]
        return f"Equip {' or '.join(sources[:2])}" if sources else NO_ABILITY

    def check_trade(self, command: c.CampCommand) -> str | None:
        """Why the merchant or the trainer would refuse. Whether an item is in stock is up to `merchant_stock`."""
        match command:
            case c.Buy(item):
                spec = self.content.items.get(item)
                return self._check_price(spec.price if spec else 0)
            case c.Sell(uid):
                stack = self.find_stack(uid)
                return self._check_sale(stack) if stack else NOT_OWNED
            case c.Learn(ability):
                taught = self.content.abilities.get(ability)
                if ability in self.inventory.learned:
                    return "You know that already"
                return self._check_price(taught.price if taught else 0)
            case c.Unlearn(ability):
                learned = ability in self.inventory.learned and ability in self.content.abilities
                return None if learned else "You haven't learned that"
            case _:
                assert_never(command)

    def _check_sale(self, stack: ItemStack) -> str | None:
        """Refuse to sell the last weapon that needs no ammo, so that a player can always finish a wave."""

        def reliable(spec: ItemDef) -> bool:
            return spec.slot == WEAPON and not needs_ammo(spec.effects)

        kept = [self.content.items[each.item] for each in self.inventory.bag if each.uid != stack.uid]
        if reliable(self.content.items[stack.item]) and not any(map(reliable, kept + worn_specs(self.gear))):
            return "Keep one weapon that needs no ammo"
        return None

    def _check_price(self, price: int) -> str | None:
        if not price:
            return NOT_FOR_SALE
        return (
            f"You need {price - self.combat_state.gold} more gold" if price > self.combat_state.gold else None
        )
