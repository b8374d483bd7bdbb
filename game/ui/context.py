"""The objects that the HUD and the screens share."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from equipment.pygame_ui import LoadoutScreen
from game.client.client import Client
from game.client.clock import GameClock
from game.client.wheel_views import WheelViews
from game.content.catalogue import Content
from game.rules.validation import CommandValidator
from game.ui.audio.mixer import SoundMixer
from game.ui.input.state import InputState
from game.ui.requests import PlaySolo, Request, SessionInfo
from game.ui.settings import SettingsFile
from game.ui.toasts import Toasts

if TYPE_CHECKING:
    from game.ui.screens.screen import Screen


@dataclass
class Context:
    """Gives any part of the interface access to the client, clock, settings, input and sound.

    `screens` is a stack, and its last is the one showing. `session` is None unless a launcher runs the
    window and answers each `request`.
    """

    views: WheelViews
    game_clock: GameClock
    settings: SettingsFile
    toasts: Toasts
    input_state: InputState
    sounds: SoundMixer
    screens: list[Screen] = field(default_factory=list)
    running: bool = True
    session: SessionInfo | None = None
    request: Request | None = None
    loadout_widget: LoadoutScreen | None = None
    """Made when it is first needed, by `screens.loadout.loadout_widget`."""

    @property
    def client(self) -> Client:
        """The connection to the server, with its replicated state."""
        return self.views.client

    @property
    def content(self) -> Content:
        """The loaded definitions of items, abilities, enemies and waves."""
        return self.views.client.content

    @property
    def validator(self) -> CommandValidator:
        """The local player's gear and inventory, and the checks on them. It needs the first snapshot."""
        validator = self.views.client.validator
        assert validator is not None
        return validator

    def ask(self, request: Request) -> None:
        """Ask the launcher for another session. This one goes on until that one is ready."""
        self.request = request

    def leave(self) -> None:
        """Go back to the player's own game, or quit if there is no launcher."""
        if self.session:
            self.ask(PlaySolo())
        else:
            self.quit()

    def quit(self) -> None:
        """Close the window at the end of this frame."""
        self.running = False

    def refuse(self, reason: str) -> None:
        """Play the refusal sound, and show the reason as a toast."""
        self.sounds.play("refuse")
        self.toasts.tell(reason, "icons/warning")
