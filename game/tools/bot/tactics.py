"""What to have in hand against an enemy, and when an ability or a consumable is worth using. These only read."""

from collections.abc import Sequence

from game.content import effects as fx
from game.content.gear import AMMO, TOOL, WEAPON, ItemDef
from game.outfit.checks import Means, needs_ammo
from game.outfit.gear import gear_of
from game.protocol.crowd import Mark
from game.protocol.snapshots import MAX_HEALTH
from game.tools.bot import wishes
from game.tools.bot.appraisal import DEFENCES, PLAIN, Usable, answers, harms, power, reach, shoots
from game.tools.bot.sight import Foe
from game.tools.bot.wheelwork import in_hand

WORTH_SWITCHING = 1.25
FAR = 220
LOW_HEALTH = 40
CROWD_FOR_ABILITY, CROWD_FOR_ITEM = 2, 4


def usable_weapons(means: Means) -> list[ItemDef]:
    """The worn weapons that do not lack ammo."""
    loaded = any(means.condition.charges.get(entry.id) for entry in means.gear.entries(AMMO))
    return [spec for spec in wishes.worn(means, WEAPON) if loaded or not needs_ammo(spec.effects)]


def weapon_for(means: Means, foe: Foe) -> ItemDef | None:
    """The best weapon against an enemy. The one in hand has the benefit of the doubt."""
    held = in_hand(means, WEAPON)
    marks = foe.marks | (Mark.FLYING if "flying" in foe.spec.defences else PLAIN)  # It will be up again.

    def worth(spec: ItemDef) -> float:
        suited = 1 if not shoots(spec) else 2 if _keeps_away(foe) else 0.8
        return power(spec, marks & ~Mark.SHADOW) * suited * (WORTH_SWITCHING if spec is held else 1)

    return max(usable_weapons(means), key=worth, default=None)


def tool_for(means: Means, foes: Sequence[Foe], target: Foe) -> ItemDef | None:
    """The pick for plating, light for shadows, a hook for whatever shoots; None if the one in hand will do."""
    tools = wishes.worn(means, TOOL)
    shady = any(
        "shadow" in foe.spec.defences or Mark.SHADOW in foe.marks for foe in foes if foe.gap < 2 * FAR
    )
    need = target.marks & Mark.PLATED or (Mark.SHADOW if shady else PLAIN)
    if need:
        return next((spec for spec in tools if need & answers(spec)), None)
    return next(filter(shoots, tools), None) if _keeps_away(target) else None


def fresh_quiver(means: Means) -> ItemDef | None:
    """A quiver with arrows in it, if the active one has none."""
    active, charges = means.gear.active(AMMO), means.condition.charges
    full = (gear_of(entry).spec for entry in means.gear.entries(AMMO) if charges.get(entry.id))
    return None if active and charges.get(active.id) else next(full, None)


def ready_tricks(means: Means) -> list[Usable]:
    """The abilities and consumables that could be used now."""
    return [
        spec
        for spec in wishes.tricks(means)
        if not (means.check_item if isinstance(spec, ItemDef) else means.check_cast)(spec.id)
    ]


def heals(spec: Usable, health: int) -> bool:
    """Whether something would mend or shield a pawn that needs it."""
    for effect in spec.effects:
        if isinstance(effect, fx.Heal):
            return health <= max(LOW_HEALTH, MAX_HEALTH - effect.amount - 10)
        if isinstance(effect, fx.Buff) and effect.modifiers.regen:
            return health <= max(LOW_HEALTH, MAX_HEALTH - effect.modifiers.regen * effect.seconds)
        if isinstance(effect, fx.Buff) and effect.modifiers.armour > 0:
            return health <= LOW_HEALTH
    return False


def pays(means: Means, spec: Usable, foes: Sequence[Foe], target: Foe) -> bool:
    """Whether something would hurt enough enemies, if aimed at the target. What gets used up must hurt more."""
    if not harms(spec) or target.gap > reach(spec):
        return False
    harm = harms(spec)[0]
    if isinstance(harm, fx.Aura):
        return spec.id not in means.condition.auras
    if isinstance(harm, fx.Blast) and harm.range:
        caught = [foe for foe in foes if foe.at.distance_to(target.at) < harm.radius]
    else:
        caught = [foe for foe in foes if foe.gap < reach(spec)]
    open_ = [foe for foe in caught if not foe.marks & DEFENCES & ~answers(spec)]
    weight = sum(1 + 2 * foe.spec.boss + 2 * bool(foe.marks & Mark.PLATED) for foe in open_)
    return weight >= (CROWD_FOR_ITEM if isinstance(spec, ItemDef) else CROWD_FOR_ABILITY)


def _keeps_away(foe: Foe) -> bool:
    return foe.gap > FAR and all(attack.kind == "shot" for attack in foe.spec.attacks)
