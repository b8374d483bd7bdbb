"""What the parts of the interface share."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from game.client.client import Client
from game.client.pace import Pace
from game.client.views import Views
from game.content.catalogue import Content
from game.outfit.checks import Means
from game.ui.hands import Hands
from game.ui.hud.notices import Notices
from game.ui.settings import SettingsFile
from game.ui.sound import Sounds

if TYPE_CHECKING:
    from game.ui.screens.screen import Screen


@dataclass
class Context:
    """The last of `screens` is the one that is showing. The game ends when `running` is false."""

    views: Views
    pace: Pace
    settings: SettingsFile
    notices: Notices
    hands: Hands
    sounds: Sounds
    screens: list[Screen] = field(default_factory=list)
    running: bool = True

    @property
    def client(self) -> Client:
        """The player's end of the link."""
        return self.views.client

    @property
    def content(self) -> Content:
        """The definitions."""
        return self.views.client.content

    @property
    def means(self) -> Means:
        """What the player has, once the first snapshot is in."""
        means = self.views.client.means
        assert means is not None
        return means

    def refuse(self, reason: str) -> None:
        """Say no, and why."""
        self.sounds.play("refuse")
        self.notices.tell(reason, "icons/warning")
