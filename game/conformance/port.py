"""The runner's end of the protocol: a scenario goes in, and a report or a fault comes out.

One process serves scenario after scenario. A fault ends it, and the next scenario starts another.
"""

import json
import shutil
import signal
import sys
import time
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import msgspec

import game
from game.conformance import strict_json
from game.conformance.pipes import MAX_LINE_BYTES, LineTooLongError, Pipes
from game.conformance.results import Fault, FaultKind, Report
from game.conformance.strict_json import Json

DEFAULT_TIMEOUT_SECONDS = 10.0
EXIT_GRACE_SECONDS = 2.0
MAX_SKIPPED_LINES = 10_000
MAX_TIMEOUTS = 3
MAX_FALSE_STARTS = 3
MAX_STRAY_LINES = 3
EMPTY_SETUPS: Json = {
    "equipment": {"layout": None, "items": {}},
    "radial": {"pages": [{"layout": "Wheel", "slots": [{}]}], "providers": []},
}
TAIL_LINES = 15
TAIL_LINE_LENGTH = 300
WINDOWS_ERROR_STATUS = 0xC0000000


class StartError(Exception):
    """The command cannot be run at all."""


class Port:
    """An adapter command, or with none our own. Leaving its `with` block leaves nothing running."""

    def __init__(self, command: Sequence[str] = (), timeout: float = DEFAULT_TIMEOUT_SECONDS) -> None:
        self.command = list(command) or [sys.executable, "-m", "game", "adapter"]
        # `-m` looks in the working folder first, where a user may have a `game` of their own.
        self._folder = None if command else Path(game.__file__).parent.parent
        self._timeout = timeout
        self._pipes: Pipes | None = None
        self._starting = True
        self._skipped: deque[str] = deque(maxlen=TAIL_LINES)
        self._reports = self._faults = self._timeouts = self._stray_lines = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        self.stop(0 if error_type else EXIT_GRACE_SECONDS)

    @property
    def hopeless(self) -> str | None:
        """Why more scenarios would only waste time, if they would."""
        if self._timeouts >= MAX_TIMEOUTS:
            return f"the adapter timed out {self._timeouts} times"
        if self._stray_lines >= MAX_STRAY_LINES:
            return "the adapter keeps logging on standard output"
        if self._faults >= MAX_FALSE_STARTS and not self._reports:
            return f"the adapter gave no report in {MAX_FALSE_STARTS} starts"
        return None

    def ask(self, scenario: Json) -> Report | Fault:
        """Run one scenario. A report is `unsupported`, or has as many steps as the scenario."""
        answer = self._exchange(scenario)
        if self._faults == MAX_FALSE_STARTS and not self._reports and not self._timeouts:
            # A port in the making may lack only the verb that the first cases happen to share.
            self._exchange(scenario | {"setup": EMPTY_SETUPS[scenario["suite"]], "steps": []})
        return answer

    def _exchange(self, scenario: Json) -> Report | Fault:
        pipes = self._pipes or self._start()
        self._skipped.clear()
        pipes.send(json.dumps(scenario))
        try:
            line = self._await_report(pipes)
        except EOFError:
            status = self.stop()
            message = f"The adapter {_describe_exit(status)} before it gave a report."
            advice = " It must answer scenario after scenario until its input ends." if status == 0 else ""
            return self._fault(pipes, "crash", message + advice)
        except TimeoutError:
            self._timeouts += 1
            advice = (
                "It must end each report with a line feed and flush it. If it is just slow, raise --timeout."
            )
            return self._fault(
                pipes, "timeout", f"The adapter gave no report in {self._timeout:g} s. {advice}"
            )
        except LineTooLongError:
            return self._fault(
                pipes, "flood", f"The adapter printed a line of over {MAX_LINE_BYTES >> 20} MiB."
            )
        if line is None:
            return self._fault(
                pipes, "flood", f"The adapter printed {MAX_SKIPPED_LINES:,} lines and no report."
            )
        try:
            report = _read_report(line, len(scenario["steps"]))
        except (ValueError, msgspec.ValidationError) as error:
            self._stray_lines += not line.startswith("{")
            return self._fault(
                pipes, "nonsense", f"The adapter printed a line that is not a report: {error}."
            )
        self._starting = False
        self._reports += 1
        return report

    def stop(self, grace_seconds: float = EXIT_GRACE_SECONDS) -> int | None:
        """End the current process, if any. Returns its status, if it exited by itself."""
        pipes, self._pipes = self._pipes, None
        return pipes.end(grace_seconds) if pipes else None

    def _start(self) -> Pipes:
        program, *arguments = self.command
        try:
            # Unlike a shell, Windows finds `npx.cmd` only under its full name.
            self._pipes = Pipes([shutil.which(program) or program, *arguments], self._folder)
        except OSError as error:
            raise StartError(f"cannot start {program!r}: {error.strerror}") from None
        self._starting = True
        return self._pipes

    def _await_report(self, pipes: Pipes) -> str | None:
        """The line that should be the report, past blank lines and, at start-up, a banner."""
        deadline = time.monotonic() + self._timeout
        for _ in range(MAX_SKIPPED_LINES):
            if line := pipes.read_line(deadline).strip():
                self._skipped.append(_clip(line))
                if line.startswith("{") or not self._starting:
                    return line
        return None

    def _fault(self, pipes: Pipes, kind: FaultKind, message: str) -> Fault:
        self.stop(0)
        self._faults += 1
        stdout = list(self._skipped)
        if kind != "nonsense" and (unfinished := pipes.unfinished_line.partition("\n")[0].strip()):
            stdout.append(_clip(unfinished))
        stderr = [_clip(line) for line in pipes.stderr_tail.splitlines()]
        return Fault(kind, message, stdout[-TAIL_LINES:], stderr[-TAIL_LINES:])


def _read_report(line: str, steps: int) -> Report:
    if not line.startswith("{"):
        raise ValueError("after its first report, logs belong on standard error")
    report = msgspec.convert(strict_json.parse(line), Report)
    if report.unsupported and report.steps:
        raise ValueError("it has both `steps` and `unsupported`")
    if not report.unsupported and len(report.steps) != steps:
        raise ValueError(
            f"`steps` should hold {steps}, one for each step sent, but holds {len(report.steps)}"
        )
    return report


def _describe_exit(status: int | None) -> str:
    if status is None:
        return "closed its standard output"
    if status < 0:
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"
    return (
        f"exited with status {status:#x}"
        if status >= WINDOWS_ERROR_STATUS
        else f"exited with status {status}"
    )


def _clip(line: str) -> str:
    return line if len(line) <= TAIL_LINE_LENGTH else line[:TAIL_LINE_LENGTH] + "..."
