"""The reward screen: choose one of three items after a wave, and then what it displaces."""

from functools import partial

from pygame import FRect

from equipment import Entry, Position, Preview, slot_count
from game.content.gear import ItemDef
from game.protocol.commands import ChooseReward
from game.protocol.snapshots import Phase
from game.rules.counters import counter_gear, unanswered_defences
from game.rules.gear import gear_of
from game.ui.context import Context
from game.ui.defences import WORDS
from game.ui.input.actions import BACK
from game.ui.render.painter import UiPainter, hint_line
from game.ui.render.style import GOLD, ICE, INK, LEAF, MUTED, PANEL, ROSE, TEXT, WELL
from game.ui.screens.screen import Screen, Widget
from game.ui.screens.try_on import FIGURE, TryOnPanel
from game.ui.screens.widgets import Grid, heading, paint_item, plate
from radial.pygame_ui import Button

CARD, CARD_PITCH = FRect(340, 76, 219, 526), 231.5
NEXT_WAVE = FRect(FIGURE.x, FIGURE.bottom + 12, FIGURE.w, CARD.bottom - FIGURE.bottom - 12)
FACTS_BOTTOM, OUTCOME_HEIGHT = 372, 112
MAX_SHOWN_POSITIONS = 5
BAG = "bag"


class Reward(Screen):
    """Shows the offer that is waiting. Closing it keeps the offer for later.

    Gear goes straight into a free position. If there is none, or it could not be taken off again, it becomes
    `picked` and the player is asked where it goes. A widget's key is an item's id, an index, or `BAG`.
    """

    title = "Choose a reward"
    abrupt = shows_figure = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.picked: ItemDef | None = None
        self._offer = context.validator.inventory.offer
        self._sent = False
        self._try_on = TryOnPanel(context)
        self._places = Grid("Where does it go?", CARD.x + CARD_PITCH, CARD.y + 30, 1, 6, (455, 83))

    def content_changed(self) -> None:
        self.picked, self._offer = None, self.context.validator.inventory.offer
        if self._sent or not self._offer:
            self.close()

    def widgets(self) -> list[Widget]:
        widgets = []
        if spec := self.picked:
            for rect, index in self._places.fill([*self._occupants(spec), None]):
                paint, take = partial(self._paint_place, spec, index), partial(self._take, spec, index)
                widgets.append(Widget(BAG if index is None else index, rect, paint, take))
            return widgets + self._places.buttons()
        for number, item in enumerate(self._offer):
            spec, rect = self.context.content.items[item], CARD.move(CARD_PITCH * number, 0)
            widgets.append(Widget(item, rect, partial(self._paint_card, spec), partial(self._pick, spec)))
        return widgets

    def hints(self) -> str:
        input_state = self.context.input_state
        back = "Back" if self.picked else "Decide later, at the gong"
        return hint_line({input_state.choose_cap(): "Choose", input_state.cap(BACK): back})

    def press(self, button: Button) -> None:
        if self.picked and button in BACK:
            self.focus, self.picked = self.picked.id, None
        else:
            super().press(button)

    def scroll(self, by: int) -> None:
        self._places.turn(by)

    def update(self, ms: int) -> None:
        super().update(ms)
        snapshot = self.context.client.snapshot
        if self._sent or (snapshot and snapshot.run.phase is not Phase.CAMP):
            self.close()

    def decorate(self, painter: UiPainter) -> None:
        self._try_on.draw(painter, self._focused_preview())
        wave, box = self.context.content.wave(self._wave), NEXT_WAVE
        painter.box(box, WELL, None, opacity=1)
        heading(painter, "Next wave", box.x + 16, box.y + 17)
        painter.text(wave.name, box.x + 16, box.y + 38, 18, width=box.w - 32, bold=True)
        painter.paragraph(wave.hint, FRect(box.x + 16, box.y + 52, box.w - 32, 40), 15, MUTED)
        if self.picked:
            self._places.draw(painter)
            self._paint_card(self.picked, painter, CARD, False)

    @property
    def _wave(self) -> int:
        assert self.context.client.snapshot is not None
        return self.context.client.snapshot.run.wave

    def _occupants(self, spec: ItemDef) -> dict[int, Entry | None]:
        """What is at each index of the item's slot."""
        gear, tag = self.context.validator.gear, spec.slot or ""
        return {index: gear.at(Position(tag, index)) for index in range(slot_count(gear, tag) if tag else 0)}

    def _free_index(self, spec: ItemDef) -> int | None:
        return next((index for index, entry in self._occupants(spec).items() if entry is None), None)

    def _focused_preview(self) -> Preview | None:
        focused = self.focused()
        key = focused.key if focused else None
        if self.picked:
            return self._try_on.preview(self.picked, key) if isinstance(key, int) else None
        spec = self.context.content.items.get(str(key))
        return self._try_on.preview(spec) if spec and spec.slot else None

    def _pick(self, spec: ItemDef) -> None:
        index = self._free_index(spec)
        if spec.slot and (index is None or spec.cursed or spec.bound or self._refusal(spec, index)):
            self.picked, self.focus = spec, index
        else:
            self._take(spec, index)

    def _refusal(self, spec: ItemDef, index: int) -> str | None:
        denial = self._try_on.preview(spec, index).result.denial
        return denial.text if denial else None

    def _take(self, spec: ItemDef, index: int | None) -> None:
        if index is not None and (reason := self._refusal(spec, index)):
            self.context.refuse(reason)
        elif not self._sent:
            self._sent = True
            self.context.client.send(ChooseReward(spec.id, index))

    def _paint_card(self, spec: ItemDef, painter: UiPainter, rect: FRect, focused: bool) -> None:
        validator, inner = self.context.validator, rect.inflate(-28, -28)
        kind = validator.rules.slot_title(spec.slot) if spec.slot else "Consumable"
        plate(painter, rect, focused)
        painter.box(FRect(rect.centerx - 58, rect.y + 44, 116, 116), INK, None, opacity=0.45, radius=58)
        painter.icon(spec.icon, rect.centerx, rect.y + 102, 92)
        centred = partial(painter.text, align="centre", width=inner.w, bold=True)
        centred(kind.upper(), rect.centerx, rect.y + 24, 13, MUTED)
        centred(spec.name, rect.centerx, rect.y + 184, 21, GOLD if focused else TEXT)
        y = rect.y + 206
        y += painter.paragraph(spec.text, FRect(inner.x, y, inner.w, 82), 16) + 8
        for fact in validator.rules.facts(spec).split(" · "):
            if fact and (room := rect.y + FACTS_BOTTOM - y) >= 18:
                y += painter.paragraph(fact, FRect(inner.x, y, inner.w, room), 14, ICE)
        outcome = FRect(rect.x + 8, rect.bottom - 8 - OUTCOME_HEIGHT, rect.w - 16, OUTCOME_HEIGHT)
        lacking = unanswered_defences(
            validator.content, validator.content.wave(self._wave), validator.owned()
        )
        if answered := [defence for defence in lacking if counter_gear([spec], defence)]:
            tag = FRect(outcome.x, outcome.y - 32, outcome.w, 26)
            painter.box(tag, LEAF, None, opacity=1, radius=7)
            words = f"Beats next wave's {WORDS[answered[0]].enemies}"
            painter.text(words, *tag.center, 15, INK, align="centre", width=tag.w - 8, bold=True)
        self._paint_outcome(spec, painter, outcome)

    def _paint_outcome(self, spec: ItemDef, painter: UiPainter, box: FRect) -> None:
        """Draw the item's slot as it is now, and say whether the item would fit or displace something."""
        occupants, free = self._occupants(spec), self._free_index(spec)
        painter.box(box, PANEL, None, opacity=1, radius=7)
        shown = list(occupants.items())[:MAX_SHOWN_POSITIONS]
        for index, entry in shown:
            cell = FRect(box.centerx + (index - len(shown) / 2) * 39 + 1.5, box.y + 10, 36, 36)
            if entry:
                paint_item(painter, cell, gear_of(entry).spec, None)
            else:
                painter.box(cell, INK, MUTED, radius=7)
            if index == free:
                painter.target(cell)
        names = [gear_of(entry).spec.name for entry in occupants.values() if entry]
        words, colour = "Fills a free position", LEAF
        if not spec.slot:
            painter.icon("icons/loadout", box.centerx, box.y + 28, 36)
            words = "Goes into your bag"
        elif free is None and all(self._refusal(spec, index) for index in occupants):
            words, colour = self._refusal(spec, 0) or "", ROSE
        elif free is None:
            words, colour = f"Displaces {' or '.join(filter(None, (', '.join(names[:-1]), names[-1])))}", GOLD
        lines = painter.renderer.wrap(words, 15, [box.w - 16] * 3)
        for number, line in enumerate(lines):
            y = box.y + 79 + 19 * (number - (len(lines) - 1) / 2)
            painter.text(line, box.centerx, y, 15, colour, align="centre")

    def _paint_place(
        self, spec: ItemDef, index: int | None, painter: UiPainter, rect: FRect, focused: bool
    ) -> None:
        icon, title, detail, colour = "icons/loadout", "Keep it in the bag", "You can equip it later.", MUTED
        if index is not None:
            icon, title, detail = spec.icon, "Wear it", "It fills a free position."
            if entry := self._occupants(spec)[index]:
                old = gear_of(entry).spec
                icon, title, detail = old.icon, f"Displace {old.name}", old.text
            if reason := self._refusal(spec, index):
                detail, colour = reason, ROSE
            elif spec.cursed or spec.bound:
                detail, colour = f"You will not be able to take {spec.name} off.", ROSE
        plate(painter, rect, focused)
        painter.icon(icon, rect.x + 40, rect.centery, 52)
        x, width = rect.x + 80, rect.w - 96
        lines = painter.renderer.wrap(detail, 15, [width] * 2)
        y = rect.centery - 1 - 9.5 * len(lines)
        painter.text(title, x, y, 19, GOLD if focused else TEXT, width=width, bold=True)
        for number, line in enumerate(lines):
            painter.text(line, x, y + 21 + 18 * number, 15, colour)
