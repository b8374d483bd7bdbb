"""`--trace`, for every command that runs a game. It needs no pygame."""

from contextlib import ExitStack
from pathlib import Path

from game.client.pace import Pace
from game.errors import UserError
from game.tools.trace import Trace


def open_trace(path: Path | None, pace: Pace, stack: ExitStack, replay: Path | None = None) -> Trace:
    """A trace, which writes to the path if there is one. `replay` is a file that it must not write over."""
    trace = Trace(pace)
    if path:
        try:
            if replay and path.exists() and path.samefile(replay):
                raise UserError(f"--trace would write over the replay {replay}")
            trace.write_to(stack.enter_context(path.open("w", encoding="utf-8")))
        except OSError as error:
            raise UserError(f"cannot write the trace to {path}: {error.strerror}") from error
    return trace
