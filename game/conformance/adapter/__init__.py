"""Our adapter: plays a scenario of docs/conformance.md through the libraries' public API alone."""

import logging
from typing import Any

from game.conformance.adapter.gear import GearSuite
from game.conformance.adapter.wheel import WheelSuite


class _LogEvents(logging.Handler):
    def __init__(self, events: list[str]) -> None:
        super().__init__()
        self._events = events

    def emit(self, record: logging.LogRecord) -> None:
        if record.name == "equipment":  # Radial logs failing providers, which the protocol doesn't report.
            self._events.append(f"log {record.levelname.lower()}")


def run(scenario: dict[str, Any]) -> dict[str, Any]:
    """The report for one scenario, played from fresh state."""
    events: list[str] = []
    suite: GearSuite | WheelSuite
    match scenario["suite"]:
        case "equipment":
            suite = GearSuite(scenario["setup"], events.append)
        case "radial":
            suite = WheelSuite(scenario["setup"], events.append)
        case _:
            return {"unsupported": True}

    handler = _LogEvents(events)
    loggers = [logging.getLogger("equipment"), logging.getLogger("radial")]
    for logger in loggers:
        logger.addHandler(handler)
    try:
        steps = []
        for step in scenario["steps"]:
            events.clear()
            result = suite.do(step)
            steps.append({"result": result, "events": list(events), "state": suite.state()})
    finally:
        for logger in loggers:
            logger.removeHandler(handler)
    return {"steps": steps}
