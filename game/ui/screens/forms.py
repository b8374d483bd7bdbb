"""Screens with text fields, and the on-screen keyboard that fills them from a gamepad."""

import string
from abc import abstractmethod
from functools import partial

import pygame
from pygame import FRect

from game.ui.context import Context
from game.ui.input.actions import ACCEPT, BACK, DISCARD
from game.ui.input.keys import shortcut_key
from game.ui.render.painter import UiPainter, cap, hint_line
from game.ui.screens.dialogs import MARGIN, Choices, button_row, centred_panel
from game.ui.screens.screen import Screen, Widget
from game.ui.screens.text_field import TextField
from game.ui.screens.widgets import button
from radial.pygame_ui import CLICK, Button

LABEL_WIDTH, PASTE_WIDTH, ROW_HEIGHT = 110, 76, 44
NAVIGATION_KEYS = (pygame.K_UP, pygame.K_DOWN, pygame.K_ESCAPE)
KEY_COLUMNS, KEY_PITCH = 13, 50
LOWER_KEYS = "1234567890.:-" + string.ascii_lowercase + "_@/[]!?#$%&*+"
UPPER_KEYS = "=,;'\"()<>{}\\|" + string.ascii_uppercase + "^`~[]!?#$%&*+"


class Form(Screen):
    """A screen with text fields. `editing` is the one that takes typing: the pointer passing by does not change it."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.editing: TextField | None = None

    @abstractmethod
    def submit(self) -> None:
        """Act on what has been typed."""

    def edit(self, field: TextField) -> None:
        """Give a field the focus and the typing, with its text selected."""
        self.focus = self.editing = field
        field.select_all()

    def field_row(self, field: TextField, x: float, y: float, width: float) -> list[Widget]:
        """Return a labelled field, and its Paste button."""

        def paint(painter: UiPainter, rect: FRect, focused: bool) -> None:
            painter.text(field.label, rect.x, rect.centery, 18, width=LABEL_WIDTH - 8)
            box = FRect(rect.x + LABEL_WIDTH, rect.y, rect.w - LABEL_WIDTH, rect.h)
            field.draw(painter, box, focused, field is self.editing)

        def paste() -> None:
            field.select_all()
            field.paste()

        rect = FRect(x, y, width - PASTE_WIDTH - 8, ROW_HEIGHT)
        return [
            Widget(field, rect, paint, partial(self._open_keyboard, field)),
            button("Paste", FRect(rect.right + 8, y, PASTE_WIDTH, ROW_HEIGHT), paste, (field, "paste"), 15),
        ]

    def hints(self) -> str:
        input_state = self.context.input_state
        hints = {input_state.cap(BACK): "Back"}
        if input_state.device == "pad":
            return hint_line({input_state.cap(ACCEPT): "Type" if self.editing else "Choose"} | hints)
        return hint_line({cap("Tab"): "Next field", cap("Ctrl") + cap("V"): "Paste"} | hints)

    def handle(self, event: pygame.Event, pressed: Button | None, painter: UiPainter) -> None:
        field = self.editing
        if field and event.type == pygame.TEXTINPUT:
            field.insert(event.text)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_TAB:
            fields = [each.key for each in self.widgets() if isinstance(each.key, TextField)]
            step = -1 if event.mod & pygame.KMOD_SHIFT else 1
            self.edit(fields[(fields.index(field) + step) % len(fields) if field else 0])
        elif field and event.type == pygame.KEYDOWN:
            self.focus = field
            if event.key in NAVIGATION_KEYS:
                super().handle(event, pressed, painter)
            elif event.key not in (pygame.K_RETURN, pygame.K_KP_ENTER):
                field.key_down(shortcut_key(event), event.mod)
            elif pressed:
                self.submit()
        else:
            super().handle(event, pressed, painter)

    def press(self, button: Button) -> None:
        clicked = self.hovered() if button == CLICK else None
        if clicked and isinstance(clicked.key, TextField) and clicked.key is not self.editing:
            self.edit(clicked.key)
        elif clicked and self.editing and clicked.key is self.editing:
            self.editing.set(self.editing.text)
        else:
            super().press(button)

    def navigate(self, x: int, y: int) -> None:
        super().navigate(x, y)
        if not isinstance(self.focus, TextField):
            self.editing = None
        elif self.focus is not self.editing:
            self.edit(self.focus)

    def _open_keyboard(self, field: TextField) -> None:
        field.set(field.text)
        self.context.screens.append(OnScreenKeyboard(self.context, field))


class OnScreenKeyboard(Screen):
    """A grid of every printable ASCII character, which types into one field."""

    panel = centred_panel(450)

    def __init__(self, context: Context, field: TextField) -> None:
        super().__init__(context)
        self.title = field.label
        self._field = field
        self._shifted = False

    def widgets(self) -> list[Widget]:
        field, keys = self._field, []
        for index, character in enumerate(UPPER_KEYS if self._shifted else LOWER_KEYS):
            row, column = divmod(index, KEY_COLUMNS)
            x, y = self.panel.x + MARGIN + KEY_PITCH * column, self.panel.y + 140 + KEY_PITCH * row
            keys.append(
                button(character, FRect(x, y, 44, 44), partial(field.insert, character), (row, column))
            )
        choices: Choices = {
            "Shift": self._shift,
            "Space": partial(field.insert, " "),
            "Erase": field.erase,
            "Clear": partial(field.set, ""),
            "Done": self.close,
        }
        return keys + button_row(choices, self.panel)

    def decorate(self, painter: UiPainter) -> None:
        box = FRect(self.panel.x + MARGIN, self.panel.y + 76, self.panel.w - 2 * MARGIN, ROW_HEIGHT)
        self._field.draw(painter, box, focused=False, editing=True)

    def hints(self) -> str:
        label = self.context.input_state.cap
        return hint_line({label(ACCEPT): "Type", label(DISCARD): "Erase", label(BACK): "Done"})

    def press(self, button: Button) -> None:
        if button in DISCARD:
            self._field.erase()
        else:
            super().press(button)

    def _shift(self) -> None:
        self._shifted = not self._shifted
