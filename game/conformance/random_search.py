"""Compares a port with our adapter on generated scenarios, and saves the first difference as a small case.

It needs Hypothesis. That case is the only file that it leaves behind.
"""

import contextlib
import hashlib
import json
import random
import tempfile
import time
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import hypothesis
from hypothesis.configuration import set_hypothesis_home_dir

from game.conformance import adapter
from game.conformance.cases import Case, format_case
from game.conformance.port import Port
from game.conformance.pruning import prune
from game.conformance.random_equipment import equipment_scenarios
from game.conformance.random_radial import radial_scenarios
from game.conformance.results import CaseResult, Fault, Mismatch, RandomRun, Run, Status
from game.conformance.runner import Finding, case_result, check, conclude
from game.conformance.shapes import Suite
from game.conformance.strict_json import Json

MAX_SHRINKS = 200
MAX_RESTARTS = 300
SCENARIOS = {"equipment": equipment_scenarios, "radial": radial_scenarios}


class _DiffersError(Exception):
    """Tells Hypothesis to shrink this scenario."""


class _Enough(BaseException):
    """Stops Hypothesis, which would take an ordinary exception for something to shrink."""


@dataclass(frozen=True)
class _Failure:
    scenario: Json
    status: Status
    finding: Mismatch | Fault

    @property
    def kind(self) -> str:
        return self.finding.kind if isinstance(self.finding, Fault) else "mismatch"


def compare_at_random(port: Port, suites: Sequence[Suite], count: int, seed: int, folder: Path) -> Run:
    """Share `count` scenarios among the suites that the port supports, and stop at the first difference."""
    results: list[CaseResult] = []
    notes: list[str] = []
    agreed = 0
    supported = [suite for suite in suites if _supports(port, suite, seed)]
    for suite in suites:
        if suite not in supported:
            results.append(_suite_result(suite, "unsupported", "The port lacks this suite", 0))
    for done, suite in enumerate(supported):
        share = -((agreed - count) // (len(supported) - done))  # What is left, divided and rounded up.
        if not share:
            continue
        started = time.perf_counter()
        search = _Search(port)
        for_each_scenario(suite, share, seed, search.visit)
        agreed += search.agreed
        if search.first:
            failure, note = search.settle()
            case = _save(failure, seed, folder)
            results.append(case_result(case, failure.status, failure.finding, time.perf_counter() - started))
            notes += [note, f"To run it again: --cases {case.path}"]
            break
        title = f"{search.agreed} generated scenarios agreed"
        results.append(_suite_result(suite, "passed", title, time.perf_counter() - started))
    run = conclude(port, results)
    run.notes += notes
    run.random = RandomRun(seed, agreed)
    return run


def for_each_scenario(suite: Suite, count: int, seed: int, visit: Callable[[Json], None]) -> None:
    """Visit `count` different scenarios. If `visit` raises _DiffersError, go on to ever smaller ones."""
    seen: set[bytes] = set()
    shrinking = False

    def visit_once(scenario: Json) -> None:
        nonlocal shrinking
        digest = hashlib.sha256(json.dumps(scenario).encode()).digest()
        if shrinking or (digest not in seen and len(seen) < count):
            seen.add(digest)
            try:
                visit(scenario)
            except _DiffersError:
                shrinking = True
                raise

    with tempfile.TemporaryDirectory(prefix="baldric-") as home:
        set_hypothesis_home_dir(home)  # It keeps caches there even without a database.
        try:
            # One long Hypothesis run would spend most of its examples on near copies of a few. A run of two
            # gives the simplest scenario and one fresh one.
            settings = hypothesis.settings(
                max_examples=2,
                database=None,
                deadline=None,
                phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
                report_multiple_bugs=False,
                suppress_health_check=list(hypothesis.HealthCheck),
                verbosity=hypothesis.Verbosity.quiet,
            )
            search = settings(hypothesis.given(SCENARIOS[suite]())(visit_once))
            seeds = random.Random(seed)
            with contextlib.suppress(_DiffersError, _Enough, hypothesis.errors.Flaky):
                while len(seen) < count:
                    hypothesis.seed(seeds.getrandbits(64))(search)()
        finally:
            set_hypothesis_home_dir(None)


class _Search:
    """One suite's search. It keeps the first failure, and the smallest of the same kind."""

    def __init__(self, port: Port) -> None:
        self._port = port
        self._shrinks = self._restarts = 0
        self._smallest: _Failure | None = None
        self.first: _Failure | None = None
        self.agreed = 0

    def visit(self, scenario: Json) -> None:
        if self.first:
            self._shrinks += 1
            if self._shrinks > MAX_SHRINKS or self._too_costly():
                raise _Enough
        if self._fails(scenario):
            raise _DiffersError
        if not self.first:
            self.agreed += 1

    def settle(self) -> tuple[_Failure, str]:
        """The failure to save, and a note on how far to trust it."""
        assert self.first and self._smallest
        prune(self._smallest.scenario, lambda scenario: not self._too_costly() and self._fails(scenario))
        if self._too_costly():
            return self._smallest, "Shrinking stopped early, because the adapter kept hanging or crashing."
        self._port.stop()
        if confirmed := self._try(self._smallest.scenario):
            return confirmed, "The first difference was shrunk. Its case expects what our adapter reports."
        return self.first, (
            "The difference went away in a new process, so its case is not shrunk and may pass. "
            "Look for state that outlives a scenario, or for an order that is left to chance."
        )

    def _too_costly(self) -> bool:
        return self._port.hopeless is not None or self._restarts >= MAX_RESTARTS

    def _fails(self, scenario: Json) -> bool:
        failure = self._try(scenario)
        if failure is None or (self.first and failure.kind != self.first.kind):
            return False
        self.first = self.first or failure
        self._smallest = min(self._smallest or failure, failure, key=lambda f: len(json.dumps(f.scenario)))
        return True

    def _try(self, scenario: Json) -> _Failure | None:
        finding: Finding
        status, finding = check(self._port, scenario, adapter.run(scenario)["steps"])
        if status == "unsupported":
            status = "error"
            finding = Fault(
                "nonsense", "The adapter called a suite unsupported after answering for it.", [], []
            )
        if isinstance(finding, Mismatch):
            scenario = scenario | {"steps": finding.calls}
        elif finding:
            self._restarts += 1
        return _Failure(scenario, status, finding) if finding else None


def _supports(port: Port, suite: Suite, seed: int) -> bool:
    """Ask with the suite's simplest scenario. A fault counts as support: the search will report it."""
    simplest: list[Json] = []
    for_each_scenario(suite, 1, seed, simplest.append)
    answer = port.ask(simplest[0])
    return isinstance(answer, Fault) or not answer.unsupported


def _suite_result(suite: Suite, status: Status, title: str, seconds: float) -> CaseResult:
    return CaseResult(f"random-{suite}", title, suite, {}, status, round(seconds, 4))


def _save(failure: _Failure, seed: int, folder: Path) -> Case:
    *earlier, last = failure.scenario["steps"]
    document = {"title": f"The final `{last['do']}` must match our adapter (seed {seed})", "rules": []}
    document |= failure.scenario | {
        "steps": [*earlier, last | {"expect": adapter.run(failure.scenario)["steps"][-1]}]
    }
    text = (format_case(document) + "\n").encode()
    # Named after its content, so that one finding never overwrites another.
    path = folder / f"random-{failure.scenario['suite']}-{zlib.crc32(text):08x}.json"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text)
    return Case(path.stem, path, document)
