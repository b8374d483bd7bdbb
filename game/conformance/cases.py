"""Finds, checks and writes case files. A `Case` is well formed and expects something."""

import json
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from game.conformance import strict_json
from game.conformance.equipment_shapes import EquipmentCase
from game.conformance.radial_shapes import RadialCase
from game.conformance.rulebook import rule_ids
from game.conformance.shapes import BINDING_PATTERN, NAME_PATTERN, Suite
from game.conformance.strict_json import Json

MAX_CASE_BYTES = 1 << 20
LINE_WIDTH = 110
SHIPPED = Path(str(files("baldric_assets") / "conformance"))

CaseFile = EquipmentCase | RadialCase
PATTERNS_IN_WORDS = {NAME_PATTERN: "a name without spaces", BINDING_PATTERN: 'a binding, "PROVIDER DATA"'}


class CaseError(Exception):
    """Cases could not be loaded. The message has a line for each bad file."""


@dataclass(frozen=True)
class Case:
    name: str
    path: Path
    document: Json

    @property
    def suite(self) -> Suite:
        suite: Suite = self.document["suite"]
        return suite

    @property
    def scenario(self) -> Json:
        """What an adapter is sent: no title, no rules, and none of the answers."""
        steps = [{k: v for k, v in step.items() if k != "expect"} for step in self.document["steps"]]
        return {"suite": self.suite, "setup": self.document["setup"], "steps": steps}

    @property
    def expectations(self) -> list[Json]:
        """One for each step; empty where the step expects nothing."""
        return [step.get("expect", {}) for step in self.document["steps"]]


def load_cases(source: Path = SHIPPED) -> list[Case]:
    """The case in a file, or those in a folder and its subfolders, by name."""
    if source.is_file():
        paths = {source.stem: source}
    elif source.is_dir():
        found = (path.relative_to(source) for path in source.rglob("*.[jJ][sS][oO][nN]"))
        visible = (path for path in found if not any(part.startswith(".") for part in path.parts))
        paths = {path.as_posix(): source / path for path in visible if not (source / path).is_dir()}
    else:
        raise CaseError(f"{source}: no such folder or file")
    if not paths:
        raise CaseError(f"{source}: holds no .json files")
    cases, problems = [], []
    for name, path in paths.items():
        try:
            cases.append(_load(name.removesuffix(".json"), path))
        except UnicodeDecodeError:
            problems.append(f"{path}: Not UTF-8 text; save it as UTF-8")
        except (OSError, ValueError) as error:
            problems.append(f"{path}: {error}")
    if problems:
        raise CaseError("\n".join(sorted(problems)))
    return sorted(cases, key=lambda case: case.name)


def check_shape(document: Any) -> None:
    """Raise ValueError, naming the field, unless the document is a well-formed case."""
    try:
        msgspec.convert(document, CaseFile)
    except msgspec.ValidationError as error:
        message = str(error)
        for pattern, words in PATTERNS_IN_WORDS.items():
            message = message.replace(f"`str` matching regex {pattern!r}", words)
        raise ValueError(message) from None


def format_case(value: Any, indent: str = "") -> str:
    """JSON for people to read and edit: whatever fits on a line stays on one."""
    flat = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, dict | list) or len(indent + flat) <= LINE_WIDTH:
        return flat
    inner = indent + "  "
    if isinstance(value, dict):
        lines = [f"{inner}{format_case(key)}: {format_case(item, inner)}" for key, item in value.items()]
    else:
        lines = [inner + format_case(item, inner) for item in value]
    return flat[0] + "\n" + ",\n".join(lines) + "\n" + indent + flat[-1]


def _load(name: str, path: Path) -> Case:
    if not path.is_file():
        raise ValueError("Not a regular file")
    if path.stat().st_size > MAX_CASE_BYTES:
        raise ValueError(f"Larger than the limit of {MAX_CASE_BYTES >> 20} MiB")
    document = strict_json.parse(path.read_text(encoding="utf-8-sig"))
    check_shape(document)
    known = rule_ids()
    for index, rule in enumerate(document["rules"]):
        if rule not in known:
            raise ValueError(f"There is no rule {rule!r} - at `$.rules[{index}]`")
    case = Case(name, path, document)
    if not any("result" in e or "events" in e or e.get("state") for e in case.expectations):
        raise ValueError("No step expects anything, so the case could never fail - at `$.steps`")
    return case
