"""Text fields, the on-screen keyboard, and the layout of the screens that lead to other sessions."""

import string
from datetime import datetime

import pygame
import pytest
from msgspec.structs import replace

from baldric.launcher.coop_history import MAX_RECENT, CoopHistory
from game.net.address import Address
from game.net.known_servers import KeyChanged
from game.protocol.commands import MAX_NAME
from game.ui.input.actions import DIRECTIONS
from game.ui.requests import Host, Hosting, Join, ReplayEntry
from game.ui.screens import coop, forms
from game.ui.screens.dialogs import LINE_LENGTH, text_lines
from game.ui.screens.pause import Pause
from game.ui.screens.replay_list import ReplayList
from game.ui.screens.screen import SIZE
from tests.baldric.cli.launched import Launched
from tests.game.ui.headless import pad
from tests.game.ui.one_device import routes

PAD_DIRECTIONS = {step: each for each, step in DIRECTIONS.items() if each.on_pad}


@pytest.fixture
def game(tmp_path):
    with Launched(tmp_path) as game:
        game.menu("Join a game")
        yield game


def test_keys_edit_the_field_and_do_not_work_the_menu(game):
    form = game.screen
    pygame.event.post(pygame.Event(pygame.TEXTINPUT, text="hoxst"))
    for key in (pygame.K_s, pygame.K_SPACE, pygame.K_LEFT, pygame.K_LEFT, pygame.K_BACKSPACE, pygame.K_HOME):
        game.key(key)
    game.injector.move(game.app.canvas.screen_painter.pixel(*form.widgets()[-1].rect.center))
    game.key(pygame.K_BACKSPACE)
    game.type("local")
    assert (game.screen, form.address.text, form.editing) == (form, "localhost", form.name)
    assert pygame.key.get_repeat() != (0, 0)
    game.key(pygame.K_ESCAPE)
    assert (game.title, pygame.key.get_repeat()) == ("Paused", (0, 0))


@pytest.mark.parametrize(
    ("field", "clipboard", "text"),
    [
        ("name", " Ada\r\n", "Ada"),
        ("name", "Zoe\u0308", "Zoë"),
        ("password", " open sesame\n", " open sesame"),
        ("name", "x" * (MAX_NAME + 1), "old"),
        ("name", "two\nlines", "old"),
        ("name", "", "old"),
    ],
)
def test_pasting_replaces_the_selection_or_is_refused_whole(game, monkeypatch, field, clipboard, text):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: clipboard)
    field = getattr(game.screen, field)
    field.set("old")
    game.click(field)
    game.key(pygame.K_v, pygame.KMOD_LCTRL)
    assert (field.text, bool(game.context.toasts.showing)) == (text, text == "old")
    field.set("old")
    game.click((field, "paste"))
    assert field.text == text


def test_a_gamepad_types_an_address(game):
    form = game.screen
    game.tap(pad("A"))
    for character in "::12":
        game.steer(divmod(forms.LOWER_KEYS.index(character), forms.KEY_COLUMNS), PAD_DIRECTIONS, pad("A"))
    game.tap(pad("X"), pad("B"))
    assert (game.screen, form.address.text) == (form, "::1")
    assert set(forms.LOWER_KEYS + forms.UPPER_KEYS) == set(string.printable.strip())


def test_a_bad_address_or_port_stays_on_the_form(game):
    game.type("not an address")
    game.click("Join")
    assert game.title == "Join a game" and "HOST:PORT" in game.context.toasts.showing[-1].text
    game.menu("Host a game")
    game.type("Ada", "", "70000")
    game.click("Start hosting")
    assert game.title == "Host a game" and game.screen.editing is game.screen.port


def test_recent_servers_are_few_and_fill_the_form(game):
    history = CoopHistory(game.folder)
    (game.folder / "coop.json").write_text("{")
    for port in (1, 2, 3, 4, 5, 3):
        history.remember(Join(f"localhost:{port}", f"Ada {port}"))
    assert [each.address[-1] for each in history.recent_servers()] == list("3542")[:MAX_RECENT]
    game.menu("Join a game", Join("localhost:4", "Ada 4"))
    assert (game.screen.address.text, game.screen.name.text) == ("localhost:4", "Ada 4")


def test_every_screen_fits_and_directions_reach_every_widget(game):
    context, now = game.context, datetime.now().astimezone()
    info = replace(
        context.session,
        recent_servers=lambda: [Join(f"localhost:{port}") for port in range(MAX_RECENT)],
        replays=lambda: [ReplayEntry(game.folder / str(n), now, n < 3) for n in range(14)],
    )
    hosting = Hosting(Host(public=True), tuple(f"192.0.2.{n}:7777" for n in range(5)), "a" * 64)
    change = KeyChanged(Address("localhost", 1), "a" * 64, "b" * 64, "")
    for screen in (
        Pause(context),
        coop.HostForm(context, info),
        coop.JoinForm(context, info),
        coop.HostingDetails(context, hosting),
        coop.key_warning(context, Join("localhost:1"), change),
        forms.OnScreenKeyboard(context, game.screen.address),
        ReplayList(context, info),
    ):
        rects = [each.rect for each in screen.widgets()]
        assert pygame.FRect((0, 0), SIZE).contains(screen.panel), screen.title
        assert all(screen.panel.contains(each) and len(each.collidelistall(rects)) == 1 for each in rects)
        assert routes(screen).keys() == {each.key for each in screen.widgets()}, screen.title
        screen.draw(game.app.canvas.screen_painter)


def test_a_long_path_is_shown_whole():
    path = "/old-games" * 30
    assert "".join(text_lines(path)) == path and max(map(len, text_lines(path))) <= LINE_LENGTH
