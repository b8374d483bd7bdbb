"""The camp's shop screens: the merchant and the trainer."""

from abc import abstractmethod
from collections import Counter
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.content.gear import AMMO, TOOL, WEAPON, AbilityDef, ItemDef
from game.protocol import commands as c
from game.protocol.snapshots import ItemStack, Phase
from game.rules.gear import gear_of
from game.rules.stock import merchant_stock
from game.rules.validation import resale
from game.ui.context import Context
from game.ui.input.actions import BACK, Action
from game.ui.render.painter import UiPainter, hint_line
from game.ui.render.style import GOLD, INK, LEAF, MUTED, ROSE, TEXT
from game.ui.screens.item_card import draw_card
from game.ui.screens.screen import Screen, Widget
from game.ui.screens.try_on import TryOnPanel
from game.ui.screens.widgets import CELL, Grid, GroupedGrid, empty_cell, paint_item, plate, rim
from radial.pygame_ui.drawing import Sprite, SpriteRenderer, svg_paint

SUPPLIES, ARMS, WORN = "Supplies", "Weapons and tools", "Armour and trinkets"
GROUPS = {None: SUPPLIES, AMMO: SUPPLIES, WEAPON: ARMS, TOOL: ARMS}
"""The merchant's group for each slot. Any other slot is in `WORN`."""
DONE = {"Buy": "Bought", "Sell": "Sold", "Learn": "Learned", "Unlearn": "Unlearned"}


@dataclass(frozen=True)
class Deal:
    """One trade that a shop offers. `owned` is how many of an item for sale the player has already."""

    command: c.CampCommand
    spec: ItemDef | AbilityDef
    verb: str
    gold: int
    rect: FRect
    stack: ItemStack | None = None
    owned: int = 0

    @property
    def is_copy(self) -> bool:
        """Whether it buys gear that the player already has."""
        return bool(self.owned and isinstance(self.spec, ItemDef) and self.spec.slot)

    @property
    def asks_first(self) -> bool:
        """Whether it takes a second press to confirm."""
        return self.gives_up or self.is_copy

    @property
    def gives_up(self) -> bool:
        """Whether the player would lose an item or an ability."""
        return isinstance(self.command, c.Sell | c.Unlearn)

    @property
    def terms(self) -> str:
        """The trade in words, with its price."""
        what, way = "another" if self.owned else "it", "get" if self.gives_up else "pay"
        return f"{self.verb} {what}, and {way} {self.gold} gold"


class Shop(Screen):
    """The base class of shop screens. A widget's key is its position, so the focus stays put when the stock changes."""

    opener = Action.INTERACT
    grids: tuple[Grid, ...]

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._confirming: c.CampCommand | None = None

    @abstractmethod
    def deals(self) -> list[Deal]:
        """Return the deals on the visible pages."""

    @abstractmethod
    def paint(self, deal: Deal, painter: UiPainter, rect: FRect, focused: bool) -> None:
        """Draw one deal."""

    def widgets(self) -> list[Widget]:
        cells = [
            Widget(d.rect.topleft, d.rect, partial(self.paint, d), partial(self._choose, d))
            for d in self.deals()
        ]
        return [*cells, *(button for grid in self.grids for button in grid.buttons())]

    def scroll(self, by: int) -> None:
        for grid in self.grids:
            grid.turn(by * grid.area.collidepoint(self.pointer))

    def hints(self) -> str:
        input_state = self.context.input_state
        return hint_line({input_state.choose_cap(): "Choose", input_state.cap(BACK): "Close"})

    def update(self, ms: int) -> None:
        super().update(ms)
        if self._confirming and not ((deal := self._focused_deal()) and deal.command == self._confirming):
            self._confirming = None
        snapshot = self.context.client.snapshot
        if snapshot and snapshot.run.phase is not Phase.CAMP:  # Another player has struck the gong.
            self.close()

    def decorate(self, painter: UiPainter) -> None:
        validator, deal = self.context.validator, self._focused_deal()
        width = painter.text(
            str(validator.combat_state.gold), self.panel.right - 28, 46, 24, GOLD, align="right", bold=True
        )
        painter.icon("icons/coin", self.panel.right - 46 - width, 46, 28)
        for grid in self.grids:
            grid.draw(painter)
        warnings = self.try_on(painter, deal)
        if deal is None:
            draw_card(painter, validator.rules, None)
            return
        note, colour = deal.terms, LEAF
        if reason := validator.check_trade(deal.command):
            note, colour = reason, ROSE
        elif self._confirming == deal.command:
            note, colour = f"Choose it again to {deal.terms.lower()}", GOLD
        if deal.owned and not warnings:
            warnings = ["You own this already" if deal.is_copy else f"You have {deal.owned}"]
        draw_card(painter, validator.rules, deal.spec, note, colour, warnings)

    def try_on(self, painter: UiPainter, deal: Deal | None) -> list[str]:
        """Show the hero in the deal that has the focus, if this shop does that, and return any warnings."""
        return []

    def _focused_deal(self) -> Deal | None:
        focused = self.focused()
        return next((each for each in self.deals() if focused and each.rect == focused.rect), None)

    def _choose(self, deal: Deal) -> None:
        confirming, self._confirming = self._confirming, None
        if reason := self.context.validator.check_trade(deal.command):
            self.context.refuse(reason)
        elif deal.asks_first and confirming != deal.command:
            self._confirming = deal.command
        else:
            self.context.client.send(deal.command, on_accepted=partial(self._announce, deal))

    def _announce(self, deal: Deal) -> None:
        self.context.sounds.play("coin")
        self.context.toasts.tell(f"{DONE[deal.verb]} {deal.spec.name}", deal.spec.icon)


def in_stock(context: Context) -> list[ItemDef]:
    """What the merchant sells in this camp."""
    snapshot, welcome = context.client.snapshot, context.client.welcome
    assert snapshot is not None and welcome is not None
    return merchant_stock(context.content, snapshot.run.wave, welcome.sandbox)


class Merchant(Shop):
    """The shop that sells this camp's stock, in groups, and buys anything in the bag."""

    title = "Merchant"
    shows_figure = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._stall = GroupedGrid("For sale", FRect(340, 100, 337, 396), 6, (57, 58))
        self.grids = (self._stall, Grid("Your bag", 697, 100, 6, 7, (55, 56.7)))
        self.content_changed()

    def content_changed(self) -> None:
        context = self.context
        self._try_on = TryOnPanel(context)
        slots = [None, *context.content.slots]
        self._groups: dict[str, list[ItemDef]] = {name: [] for name in (SUPPLIES, ARMS, WORN)}
        for spec in sorted(in_stock(context), key=lambda spec: (slots.index(spec.slot), spec.price)):
            self._groups[GROUPS.get(spec.slot, WORN)].append(spec)

    def try_on(self, painter: UiPainter, deal: Deal | None) -> list[str]:
        preview = None
        if deal and isinstance(deal.command, c.Buy) and isinstance(deal.spec, ItemDef) and deal.spec.slot:
            worn = {gear_of(entry).spec.id for entry in self.context.validator.gear.entries()}
            preview = None if deal.spec.id in worn else self._try_on.preview(deal.spec)
        self._try_on.draw(painter, preview)
        return self._try_on.warnings(preview) if preview else []

    def deals(self) -> list[Deal]:
        validator = self.context.validator
        owned = Counter(gear_of(entry).spec.id for entry in validator.gear.entries())
        for stack in validator.inventory.bag:
            owned[stack.item] += stack.count
        deals = [
            Deal(c.Buy(spec.id), spec, "Buy", spec.price, rect, owned=owned[spec.id])
            for rect, spec in self._stall.fill_groups(self._groups)
        ]
        for rect, stack in self.grids[1].fill(validator.inventory.bag):
            spec, cell = validator.content.items[stack.item], FRect(rect.topleft, (CELL, CELL))
            deals.append(Deal(c.Sell(stack.uid), spec, "Sell", resale(spec.price), cell, stack))
        return deals

    def widgets(self) -> list[Widget]:
        """Add the empty bag cells, so that selling the last item does not move the focus to one for sale."""
        widgets = super().widgets()
        taken = {each.key for each in widgets}
        empty = (cell.topleft for cell in self.grids[1].cells if cell.topleft not in taken)
        return [*widgets, *(Widget(corner, FRect(corner, (CELL, CELL)), _paint_empty) for corner in empty)]

    def paint(self, deal: Deal, painter: UiPainter, rect: FRect, focused: bool) -> None:
        assert isinstance(deal.spec, ItemDef)
        if deal.stack:
            paint_item(painter, rect, deal.spec, deal.stack)
        else:
            refused = self.context.validator.check_trade(deal.command) is not None
            if refused:
                empty_cell(painter, rect)
            else:
                plate(painter, rect, False)
            painter.icon(deal.spec.icon, rect.centerx, rect.y + 19, 33)
            x, y, colour = rect.centerx, rect.bottom - 9, MUTED if refused else GOLD
            width = painter.text(str(deal.gold), x + 7, y, 14, colour, align="centre", width=34, bold=True)
            painter.icon("icons/coin", x - width / 2 - 1, y, 13, grey=refused)
            if deal.owned:
                _paint_owned(painter, rect, deal)
        if focused:
            rim(painter, rect, GOLD if self._confirming == deal.command else TEXT)


def _paint_owned(painter: UiPainter, rect: FRect, deal: Deal) -> None:
    """Mark gear that the player has with a tick, and supplies with their number."""
    badge = FRect(rect.right - 17, rect.y - 2, 19, 17)
    painter.box(badge, LEAF, INK, opacity=1, radius=8)
    if deal.is_copy:
        painter.put(painter.renderer.get(_tick), *badge.center)
    else:
        painter.text(
            str(deal.owned) if deal.owned < 10 else "9+", *badge.center, 12, INK, align="centre", bold=True
        )


def _tick(renderer: SpriteRenderer) -> Sprite:
    return renderer.svg(f'<path d="M-4 0l3 3 5-6"{svg_paint("stroke", INK, 1, 2.2)}/>', -6, -6, 6, 6)


def _paint_empty(painter: UiPainter, rect: FRect, focused: bool) -> None:
    empty_cell(painter, rect)
    if focused:
        rim(painter, rect, TEXT)


class Trainer(Shop):
    """The shop that teaches abilities, and refunds half the price of one that is unlearned."""

    title = "Trainer"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.grids = (Grid("Abilities that need no gear", 38, 100, 1, 5, (989, 79)),)

    def deals(self) -> list[Deal]:
        validator = self.context.validator
        learned = validator.inventory.learned
        taught = [each for each in validator.content.abilities.values() if each.price or each.id in learned]
        return [
            Deal(c.Unlearn(spec.id), spec, "Unlearn", resale(spec.price), rect)
            if spec.id in learned
            else Deal(c.Learn(spec.id), spec, "Learn", spec.price, rect)
            for rect, spec in self.grids[0].fill(taught)
        ]

    def paint(self, deal: Deal, painter: UiPainter, rect: FRect, focused: bool) -> None:
        refused = self.context.validator.check_trade(deal.command) is not None
        plate(painter, rect, focused)
        painter.icon(deal.spec.icon, rect.x + 40, rect.centery, 54)
        painter.text(deal.spec.name, rect.x + 80, rect.y + 24, 20, width=rect.w - 190, bold=True)
        painter.text(deal.spec.text, rect.x + 80, rect.y + 50, 15, MUTED, width=rect.w - 96)
        if deal.gives_up:
            painter.text("Learned", rect.right - 16, rect.y + 24, 16, LEAF, align="right", bold=True)
        else:
            y, colour = rect.y + 24, MUTED if refused else GOLD
            width = painter.text(str(deal.gold), rect.right - 16, y, 18, colour, align="right", bold=True)
            painter.icon("icons/coin", rect.right - 29 - width, y, 20, grey=refused)
