"""A server process and clients on loopback. Every wait is for a condition, and gives up only after long."""

import math
import os
import signal
import subprocess
import sys
import threading
import time

from game.client.identity import token_for
from game.client.views import Views
from game.links.websocket import connect
from game.motion import STEP
from game.protocol.codec import decode_down
from game.protocol.commands import Input
from game.protocol.snapshots import Snapshot
from game.server import save_format
from tests.game.party import shipped

PATIENCE = 90


def wait(condition, step=lambda: None):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        step()
        time.sleep(STEP)
    return result


class ServerProcess:
    """`lines` is all that it has printed, on either stream. `address` is for `connect` and `--join`."""

    def __init__(self, save_dir, *flags, env=None):
        self.save_dir = save_dir
        self.lines = []
        self.process = subprocess.Popen(
            [sys.executable, "-m", "game", "serve", "--port=0", "--seed=1", "--save-dir", save_dir, *flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | {"PYTHONIOENCODING": "utf-8", "PYTHONUNBUFFERED": ""} | (env or {}),
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with self.process.stdout as output:
            for line in output:
                self.lines.append(line.rstrip("\n"))

    def printed(self, text):
        return [line for line in self.lines if text in line]

    def wait_until_listening(self):
        wait(lambda: self.printed("listening on ") or not self._reader.is_alive())
        assert self.printed("listening on "), self.lines
        self.address = self.printed("listening on ")[0].removeprefix("listening on ")
        return self

    def stop(self, how=signal.SIGTERM):
        """Ask it to stop, and return its exit status."""
        self.process.send_signal(how)
        return self.status()

    def status(self):
        status = self.process.wait(PATIENCE)
        self._reader.join(PATIENCE)
        return status

    def kill(self):
        self.process.kill()
        self.status()

    def saved(self):
        return save_format.decode((self.save_dir / "save.json").read_bytes())


class Tap:
    """A link that keeps what it has received."""

    def __init__(self, inner):
        self.inner, self.send, self.close = inner, inner.send, inner.close
        self.received = []

    @property
    def closed(self):
        return self.inner.closed

    def receive(self):
        messages = self.inner.receive()
        self.received += messages
        return messages

    def snapshots(self, start=0):
        return [each for each in map(decode_down, self.received[start:]) if isinstance(each, Snapshot)]


class Lobby:
    """Clients that play a frame at a time while a test waits. `controls` has what each holds down."""

    def __init__(self, home):
        self.home = home
        self.views = {}
        self.controls = {}
        self.stalled = set()

    def join(self, server, name, *, home=None, token=None, content=None, password=""):
        """Return a `Client` that is playing, or has been turned away."""
        token = token_for(home or self.home, name) if token is None else token
        link = Tap(connect(server.address))
        views = Views(content or shipped(), link, lambda *_: None, name=name, token=token, password=password)
        self.views[views.client] = views
        self.until(lambda: views.client.ready or views.client.ended)
        return views.client

    def four(self, server):
        return [self.join(server, name) for name in ("Ada", "Bo", "Cy", "Di")]

    def frame(self):
        for client, views in self.views.items():
            if client not in self.stalled:
                client.pump()
                if client.ready:
                    client.steer(self.controls.get(client, Input()))
                    views.update(17)
                client.flush()

    def until(self, condition):
        return wait(condition, self.frame)

    def pass_ticks(self, client, ticks):
        """Wait until a client has seen this many more of the server's ticks."""
        end = client.scenery.tick + ticks
        self.until(lambda: client.scenery.tick >= end or client.ended)
        assert not client.ended

    def settle(self):
        """Wait until every command is answered, and every client has heard what came of all of them."""
        playing = [each for each in self.views if not each.ended and each not in self.stalled]
        self.until(lambda: not any(each._unanswered for each in playing))
        latest = max(each.scenery.tick for each in playing)
        self.until(lambda: all(each.scenery.tick >= latest for each in playing))

    def do(self, client, command):
        """Send a command, and return the reason if it is refused."""
        client.refusals.clear()
        client.send(command)
        self.settle()
        return client.refusals[0] if client.refusals else None

    def walk(self, clients, to, within):
        def there():
            for client in clients:
                x, y = client.prediction.motion[:2]
                far = math.dist((x, y), to)
                pace = 100 / far if far > within / 2 else 0
                self.controls[client] = Input(0, int((to[0] - x) * pace), int((to[1] - y) * pace))
            return all(math.dist(client.pawn.motion[:2], to) < within for client in clients)

        self.until(there)
        self.controls.clear()

    def close(self):
        for client in self.views:
            client.link.close()
