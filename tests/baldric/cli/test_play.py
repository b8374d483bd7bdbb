"""`baldric` and `baldric join`, where there is no real window. Those with one are in ui/test_real_window.py."""

import errno
import os
import signal
import subprocess
import sys
import tempfile
from unittest.mock import patch

import pygame
import pytest

from baldric import cli
from baldric.bench import startup
from baldric.cli import play
from game.server.save_disk import SaveFolder
from game.ui.app import App
from game.ui.render import window
from game.ui.screens.pause import Pause
from game.ui.world.ground import Ground
from tests.game.network.live import ServerProcess
from tests.game.ui.headless import HeadlessGame


@pytest.fixture
def baldric(monkeypatch, tmp_path):
    """Run the command in this process. With `on_frame`, it believes that its window is seen."""
    window.start(headless=True)
    pygame.event.clear()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def run(*words, on_frame=None):
        def frame(app, ms):
            app.update(ms)
            on_frame(app)
            return app.context.running

        if on_frame:
            monkeypatch.setattr(window, "start", lambda: True)
            monkeypatch.setattr(App, "frame", frame)
        monkeypatch.setattr(sys, "argv", ["baldric", *map(str, words), "--save-dir", str(tmp_path / "saves")])
        return cli.main()

    return run


def test_with_no_display_a_bot_plays_and_leaves_the_save_alone(baldric, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(play, "UNSEEN_SECONDS", 1)
    with HeadlessGame(folder=tmp_path / "saves"):
        pass
    saved = {file: file.read_bytes() for file in (tmp_path / "saves").iterdir()}
    assert baldric() == 0
    out = capsys.readouterr().out
    assert out.startswith("There is no display")
    assert list((tmp_path / out.rpartition("Screenshots are in ")[2].strip()).glob("*.png"))
    assert {file: file.read_bytes() for file in (tmp_path / "saves").iterdir()} == saved


def test_ctrl_c_waits_for_the_frames_end(baldric):
    finished, handler = [], signal.getsignal(signal.SIGINT)

    def interrupt(_):
        signal.raise_signal(signal.SIGINT)
        finished.append(True)

    assert (baldric(on_frame=interrupt), finished) == (130, [True])
    assert signal.getsignal(signal.SIGINT) is handler


def test_join_with_no_display_names_the_command_that_needs_none(baldric, capsys):
    assert baldric("join", "127.0.0.1:1") == 1
    assert "baldric autoplay --join 127.0.0.1:1" in capsys.readouterr().err


def test_join_is_refused_in_words_or_plays_until_the_server_goes(baldric, tmp_path, capsys):
    server, titles = ServerProcess(tmp_path / "server", "--password", "sesame"), []

    def stop_the_server(app):
        if app.context.screens:
            titles.append(app.context.screens[-1].title)
            pygame.event.post(pygame.Event(pygame.QUIT))
        elif app.play:
            assert app.context.game_clock.shared
            server.kill()

    try:
        address = server.wait_until_listening().address
        assert baldric("join", address, on_frame=lambda _: None) == 1
        assert "password" in capsys.readouterr().err
        assert baldric("join", address, "--password", "sesame", on_frame=stop_the_server) == 1
        assert titles[0] == "Disconnected" and capsys.readouterr().err.startswith("baldric: ")
    finally:
        server.kill()


def test_a_game_that_cannot_save_keeps_saying_so_and_ends_with_status_1(baldric, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def quit_once_told(app):
        if not app.context.client.saving:
            labels.extend(widget.key for widget in Pause(app.context).widgets())
            app.context.running = False

    labels = []
    monkeypatch.setattr(SaveFolder, "write", full)
    assert baldric(on_frame=quit_once_told) == 1
    assert "Quit without saving" in labels


@pytest.mark.parametrize("own_arena", [False, True])
def test_the_ground_that_is_started_early_is_used_unless_content_replaces_it(baldric, tmp_path, own_arena):
    (tmp_path / "mod").mkdir()
    picture = tmp_path / "mod" / ("arena.svg" if own_arena else "other.svg")
    picture.write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="-9 -9 18 18"><circle r="9"/></svg>')
    shown = []

    def look(app):
        shown.append(app.shell.ground)
        app.context.quit()

    with patch.object(Ground, "prepare", autospec=True) as prepare:
        assert baldric("--content", tmp_path / "mod", on_frame=look) == 0
    assert (shown[0].picture.file == picture) is own_arena
    assert (shown[0] is prepare.call_args_list[0].args[0]) is not own_arena


def test_the_first_frame_imports_nothing_that_only_sound_or_co_op_needs(tmp_path):
    program = startup.GAME.replace('"shown"', "*sys.modules").replace("import os,", "import os, sys,")
    command = [sys.executable, "-c", program, "--save-dir", tmp_path]
    done = subprocess.run(
        command, env=os.environ | startup.ENVIRONMENT, capture_output=True, text=True, check=True
    )
    modules = set(done.stdout.split())
    assert "game.ui.gameplay" in modules
    assert not modules & {"numpy.random", "websockets", "cryptography"}
