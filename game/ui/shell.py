"""The parts of the interface that outlast a session, so that the next one opens in the same window."""

from collections.abc import Callable
from pathlib import Path

from game.content.catalogue import Content
from game.ui.audio.mixer import SoundMixer
from game.ui.canvas import unit_for
from game.ui.input.state import InputState
from game.ui.render.sprites import icon_loader
from game.ui.render.window import ZOOM, Window, first_size
from game.ui.settings import SettingsFile
from game.ui.world.ground import Ground


class Shell:
    """Owns the window, the sound device, the input devices, the settings and the arena's picture.

    Call `window.start` first. `folder` holds the settings file. Without a `size`, the window suits the screen.
    `ground` is for a caller that has made a start on it. It is not used if the content has another picture.
    """

    def __init__(
        self,
        content: Content,
        folder: Path | None,
        size: tuple[int, int] | None = None,
        ground: Ground | None = None,
    ) -> None:
        self._early_warnings: list[str] = []
        self._warn: Callable[[str], object] = self._early_warnings.append
        self.settings = SettingsFile(folder, lambda text: self._warn(text))
        size, settings = size or first_size(), self.settings.now
        arena = content.art["arena"]
        self.ground = ground if ground and ground.picture == arena else Ground(arena)
        if not settings.full_screen:
            self.ground.prepare(ZOOM * unit_for(size))  # The slowest part of start-up, so it begins first.
        self._art, self.icons = content.art, icon_loader(content.art)
        self.window = Window(self.icons, size, settings.full_screen)
        self.sounds = SoundMixer(settings.volume, enabled=False)
        self.input_state = InputState()
        self.frames_drawn = 0

    def use_pictures(self, content: Content) -> None:
        """Draw the ground and the icons from this content's pictures."""
        if content.art["arena"] != self._art["arena"]:
            self.ground = self.ground.replaced_by(content.art["arena"])
        if content.art != self._art:
            self._art, self.icons = content.art, icon_loader(content.art)

    def on_warning(self, warn: Callable[[str], object]) -> None:
        """Send warnings about the settings file to `warn` from now on, starting with any that nobody has seen."""
        self._warn = warn
        while self._early_warnings:
            warn(self._early_warnings.pop(0))
