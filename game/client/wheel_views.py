"""The three views of the same bindings: the wheel's menu, the HUD's ring that mirrors it, and the action bar."""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from game.client.client import Client
from game.client.providers import Shortcut, providers_for
from game.content.catalogue import Content
from game.content.gear import WEAPON
from game.net import Link
from game.protocol.commands import Activate, Command, Cycle
from radial import Authored, Choice, Display, Menu, Page, PageView, Providers, Slice, Store

ViewName = Literal["menu", "hud", "bar"]
COMMAND_SLICES: dict[str, tuple[Display, Command]] = {
    "next_weapon": (Display("Next weapon", "icons/next_weapon"), Cycle(WEAPON)),
    "sheathe": (Display("Sheathe", "icons/sheathe", "Put your weapon away"), Activate(WEAPON, None)),
}
"""The authored slices that only send a command."""


class Strip(PageView):
    """A page view that is always on screen: the HUD's ring or the action bar.

    It resolves again when what it shows may have changed (P3): at once for another page or other bindings, and
    `lag` frames later for a change of gear or bag, because the frame of that change has the most else to do. Strips
    with different lags also poll in different frames.
    """

    def __init__(self, client: Client, store: Store, providers: Providers, lag: int) -> None:
        super().__init__(providers)
        self._client = client
        self._store = store
        self._bindings: object = None
        self._belongings: object = None
        self._lag = lag
        self._frames_to_wait = 0
        self.rebuilds = 0
        """Counts the times that it has resolved, for a view that follows in step with it."""

    def update(self, page: Page, ms: int) -> None:
        """Show a page, and let real time pass."""
        client, bindings = self._client, self._store.bindings(page.layout)
        belongings = client.inventory, client.gear_changes
        due = self._frames_to_wait == 1
        if self._frames_to_wait:
            self._frames_to_wait -= 1
        elif belongings != self._belongings:
            self._frames_to_wait = self._lag
        self._belongings = belongings
        if due or (page.layout, bindings) != self._bindings:
            self._bindings = page.layout, bindings
            self.rebuilds += 1
            self.resolve(page, bindings)
            self.poll()
        elif self._frames_to_wait:
            self.age_ms += ms
        else:
            self.tick(ms)


class WheelViews:
    """Owns a client and its menu, strip and bar. The interface sets `open_loadout`.

    A subclass can watch the wheel library by overriding the `make_` methods.
    """

    def __init__(self, content: Content, link: Link, **login: Any) -> None:
        """`login` is the name and the credentials, as `Client` takes them."""
        self.open_loadout: Callable[[], object] = lambda: None
        self.client = Client(content, link, authored=self.make_authored, **login)
        self.menu = self.make_menu()
        self.strip = Strip(self.client, self.client.wheel, self.make_providers("hud"), lag=2)
        self.bar = Strip(self.client, self.client.bar, self.make_providers("bar"), lag=1)
        self._page: Page | None = None

    def update(self, ms: int) -> None:
        """Let real time pass for the strip and the bar. Whoever draws the wheel ticks the menu."""
        # The open wheel hides the ring, which can then follow a frame after the one that turns the page.
        turned, self._page = self.menu.is_open and self.menu.page is not self._page, self.menu.page
        if turned:
            self.strip.age_ms += ms
        else:
            self.strip.update(self.menu.page, ms)
        self.bar.update(self.client.bar.pages[0], ms)

    def preview(self, page: Page) -> list[Slice]:
        """Build a page's slices without showing them, so that they can be painted ahead of time."""
        view = PageView(providers_for(self.client))
        view.resolve(page, self.client.wheel.bindings(page.layout))
        view.poll()
        return view.slices

    def preview_picker(self) -> Iterator[str | Choice]:
        """Yield the picker's rows without showing them: each provider's title, and then its choices."""
        for provider in providers_for(self.client):
            if choices := list(provider.gather()):
                yield provider.title
                yield from choices

    def press(self, slot: int) -> Slice:
        """Use an action bar slot if it is ready, and return its slice, which says why if it is not."""
        self.bar.poll()
        chosen = self.bar.slices[slot]
        if chosen.ready and chosen.action:
            chosen.action.execute(chosen)
        return chosen

    def make_menu(self) -> Menu:
        """Create the wheel's menu."""
        return Menu(self.client.wheel, self.make_providers("menu"))

    def make_providers(self, view: ViewName) -> Providers:
        """Create the providers for one view."""
        return providers_for(self.client)

    def make_authored(self, name: str) -> Authored:
        """Create the authored slice that content knows by this name."""
        if name == "loadout":
            return Shortcut(Display("Loadout", "icons/loadout", "Open your bag"), lambda: self.open_loadout())
        look, command = COMMAND_SLICES[name]
        return Shortcut(look, lambda: self.client.send(command))
