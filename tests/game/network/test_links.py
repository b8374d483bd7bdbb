"""Addresses, identities, and the WebSocket link against small peers on loopback."""

import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from websockets.sync.server import serve

from game.client.identity import token_for
from game.errors import UserError
from game.links import websocket
from game.links.address import DEFAULT_PORT, Address, parse_address
from tests.game.network.live import PATIENCE, wait


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("den:80", "den", 80),
        ("den", "den", DEFAULT_PORT),
        ("  WS://den.lan : 9/\n", "den.lan", 9),
        ("127.0.0.1:65535", "127.0.0.1", 65535),
        ("[::1]:9", "::1", 9),
        ("ws://[::1]", "::1", DEFAULT_PORT),
        ("::1", "::1", DEFAULT_PORT),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, host, port):
    assert parse_address(typed) == (host, port)
    assert parse_address(str(Address(host, port))) == (host, port)


@pytest.mark.parametrize(
    "typed",
    ["", "7777", ":7777", "den:", "den:0", "den:65536", "den:x", "a b", "[den]:1", "wss://den", "a@den"],
)
def test_a_bad_address_is_quoted_in_the_error(typed):
    with pytest.raises(UserError, match=r"HOST:PORT|from 1 to") as caught:
        parse_address(typed)
    assert repr(typed) in str(caught.value)


def test_a_refusal_and_a_silence_are_put_in_plain_words(monkeypatch):
    with socket.socket() as peer:
        peer.bind(("127.0.0.1", 0))
        address = str(Address(*peer.getsockname()))
        with pytest.raises(UserError, match=f"Cannot join {address}: no server is listening"):
            websocket.connect(address)
        peer.listen()
        monkeypatch.setattr(websocket, "OPEN_SECONDS", 0.2)
        with pytest.raises(UserError, match="no answer"):
            websocket.connect(address)


@contextmanager
def link_to(handler):
    with serve(handler, "127.0.0.1", 0, close_timeout=0.1) as peer:
        threading.Thread(target=peer.serve_forever, daemon=True).start()
        link = websocket.connect(str(Address(*peer.socket.getsockname())))
        yield link
        link.close()


def test_closing_delivers_what_was_sent_first():
    heard, sent = [], [bytes([n]) for n in range(200)]
    with link_to(lambda connection: heard.append(list(connection))) as link:
        for data in sent:
            link.send(data)
        link.close()
        link.send(b"late")
        assert wait(lambda: heard) == [sent]


def test_the_last_words_are_read_before_the_link_is_down():
    def say_and_close(connection):
        connection.send(b"bye")
        connection.close(reason="\x1b[2J")

    with link_to(say_and_close) as link:
        wait(lambda: link._ended)
        assert link.closed is None
        assert link.receive() == [b"bye"]
        assert link.closed == "The server closed the connection."


def test_a_peer_that_does_not_read_never_blocks_and_ends_the_link():
    done, data = threading.Event(), bytes(64 * 1024)
    with link_to(lambda _: done.wait(PATIENCE)) as link:
        for _ in range(4 * websocket.MOST_QUEUED):
            link.send(data)
        done.set()
        assert link.closed == "The server has stopped reading."


def test_unread_messages_are_bounded():
    done = threading.Event()

    def flood(connection):
        for _ in range(websocket.MOST_QUEUED + 1):
            connection.send(b"x")
        list(connection)
        done.set()

    with link_to(flood) as link:
        assert done.wait(PATIENCE)
        assert len(link.receive()) == websocket.MOST_QUEUED
        assert "too much" in link.closed


def test_a_token_belongs_to_one_name_on_one_machine(tmp_path):
    token = token_for(tmp_path / "a", "Zoë")
    assert token == token_for(tmp_path / "a", " Zoe\u0308 ")
    assert len({token, token_for(tmp_path / "a", "../Bo"), token_for(tmp_path / "b", "Zoë")}) == 3
    assert {path.stem for path in tmp_path.rglob("*") if path.is_file()} == {"identity"}
    if os.name == "posix":
        assert (tmp_path / "a" / "identity").stat().st_mode & 0o077 == 0


def test_games_that_start_together_share_one_secret(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(token_for, [tmp_path] * 8, ["Ada"] * 8))) == 1


def test_an_identity_survives_an_editor_and_a_damaged_one_is_left_alone(tmp_path):
    token, path = token_for(tmp_path, "Ada"), tmp_path / "identity"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().strip() + b"\r\n")
    assert token_for(tmp_path, "Ada") == token
    path.write_bytes(b"\xff")
    with pytest.raises(UserError, match="damaged"):
        token_for(tmp_path, "Ada")
    assert path.read_bytes() == b"\xff"
    with pytest.raises(UserError, match="Cannot keep your identity"):
        token_for(path, "Ada")
