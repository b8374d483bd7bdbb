"""Pure movement, walls and socket poses. The sim runs them, and a client runs them again to predict and draw."""

TICKS_PER_SECOND = 60
STEP = 1 / TICKS_PER_SECOND


def ticks(seconds: float) -> int:
    """A duration in whole ticks."""
    return round(seconds * TICKS_PER_SECOND)
