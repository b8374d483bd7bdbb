"""The X-ray's event log: recent events with their rules, and counts of the last second's provider calls."""

from collections import Counter, deque
from enum import Enum, auto
from typing import assert_never

from msgspec import Struct

from baldric.conformance.events import (
    AuthoredCall,
    Event,
    HookCall,
    HostCall,
    ProviderCall,
    ReplicaMessage,
    StoreChanged,
)
from baldric.trace import Source
from baldric.trace.rules import CallEvent, Citation, cite, cite_call, ends_call, is_hook
from equipment import Added, LookChanged, Removed, SourceChanged
from radial import Bind, Clear, Swap

MAX_LINES = 600
MAX_CALLS = 4096
SECOND_MS = 1000
MAX_REPEAT_GAP_MS = 2000
RESOLVES, GATHERS = ProviderCall("resolve", ""), ProviderCall("gather", "")
"""Each stands in the log for all calls with its verb, whatever their provider and data."""


class LineKind(Enum):
    """What a line shows. All but `EVENT` explain a displacement, and hold its `before_swap_unequip` event."""

    EVENT = auto()
    TITLE = auto()
    STEP = auto()
    SHARED_GRANTS = auto()


class Line(Struct, eq=False):
    """One line of the log. It stands for `times` events, and `ms` is the time of the first."""

    ms: int
    source: Source
    event: Event
    rule: str
    step: int = 0
    kind: LineKind = LineKind.EVENT
    times: int = 1


class EventLog:
    """A trace listener that keeps the newest `lines`, whether or not the X-ray is open.

    `item_names` maps each entry id seen so far to its item. `changes` rises whenever the lines may have changed.
    """

    def __init__(self) -> None:
        self.lines: deque[Line] = deque(maxlen=MAX_LINES)
        self.item_names: dict[int, str] = {}
        self.changes = 0
        self._call: list[CallEvent] = []
        self._burst_start_ms = self._last_repeat_ms = 0
        self._provider_calls: deque[tuple[int, str, str]] = deque(maxlen=MAX_CALLS)

    def __call__(self, ms: int, source: Source, event: Event) -> None:
        match event:
            case ProviderCall() | AuthoredCall():
                # An authored slice is displayed where a bound one is resolved (W1).
                verb = "resolve" if event.verb == "display" else event.verb
                self._provider_calls.append((ms, source, verb))
                if verb == "query":
                    return  # There are hundreds a second, so they are only counted.
                if verb in ("resolve", "gather"):
                    summary = RESOLVES if verb == "resolve" else GATHERS
                    self._add_repeat(Line(ms, source, summary, cite(source, event)))
                else:
                    self._add(ms, source, event)
            case HostCall() | HookCall() | Added() | Removed() | SourceChanged() | LookChanged():
                self._learn_name(event)
                self._call.append(event)
                if ends_call(event):
                    self._end_call(ms)
            case ReplicaMessage(message):
                self._learn_name(message)
                self._add(ms, source, event)
            case StoreChanged() | Bind() | Clear() | Swap():
                self._add(ms, source, event)
            case _:
                assert_never(event)
        self.changes += 1

    def clear(self) -> None:
        """Forget every line."""
        self.lines.clear()
        self.item_names.clear()
        self._call.clear()
        self.changes += 1

    def calls(self, now_ms: int) -> tuple[Counter[tuple[str, str]], Counter[str]]:
        """Count the last second's provider calls by view and verb, and its polls by view."""
        recent = [call for call in self._provider_calls if call[0] > now_ms - SECOND_MS]
        polls = Counter(view for _, view, verb in set(recent) if verb == "query")
        return Counter((view, verb) for _, view, verb in recent), polls

    def _learn_name(self, event: Event) -> None:
        if isinstance(event, Added):
            self.item_names[event.entry.id] = event.entry.item.definition.name

    def _add(self, ms: int, source: Source, event: Event) -> None:
        self.lines.append(Line(ms, source, event, cite(source, event)))

    def _end_call(self, ms: int) -> None:
        citations, self._call = cite_call(self._call), []
        if swap := next((each.event for each in citations if each.step == 2), None):
            self._add_displacement(ms, citations, swap)
        elif is_hook(citations[0].event, "on_used"):
            self._add_repeat(Line(ms, "server", *citations[0]))
        else:
            self.lines.extend(Line(ms, "server", *each) for each in citations)

    def _add_displacement(self, ms: int, citations: list[Citation], swap: Event) -> None:
        self.lines.append(Line(ms, "server", swap, "E12", 0, LineKind.TITLE))
        for step in (1, 2, 3):
            self.lines.append(Line(ms, "server", swap, "E12", step, LineKind.STEP))
            self.lines.extend(Line(ms, "server", *each) for each in citations if each.step == step)
        self.lines.append(Line(ms, "server", swap, "E12", 3, LineKind.SHARED_GRANTS))
        self.lines.extend(Line(ms, "server", *each) for each in citations if not each.step)

    def _add_repeat(self, line: Line) -> None:
        """Add a use, resolve or gather, or count it on an equal line of the current burst.

        Any other event, or a gap of `MAX_REPEAT_GAP_MS`, ends the burst. So a fight does not scroll the log, but
        what the player does after a rest gets its own line and time.
        """
        if line.ms - self._last_repeat_ms > MAX_REPEAT_GAP_MS:
            self._burst_start_ms = line.ms
        self._last_repeat_ms = line.ms
        for earlier in reversed(self.lines):
            repeats = earlier.event in (RESOLVES, GATHERS) or is_hook(earlier.event, "on_used")
            if earlier.ms < self._burst_start_ms or not repeats:
                break
            if (earlier.source, earlier.event) == (line.source, line.event):
                earlier.times += 1
                return
        self.lines.append(line)
