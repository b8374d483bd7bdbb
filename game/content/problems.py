"""What is wrong with content, as data and in words. Every other check reports here."""

from collections import Counter
from pathlib import Path

from msgspec import Struct

from game.content.limits import MOST_PROBLEMS
from game.content.names import Names
from game.errors import UserError

MOST_QUOTED = 80


class Place(Struct, frozen=True):
    """A file, or a definition in one. `line` is that of a syntax error, or of the definition's header."""

    file: Path
    line: int | None = None
    kind: str | None = None
    id: str | None = None

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else str(self.file)


class Problem(Struct, frozen=True):
    """One row of `baldric check --json`. `field` is a path such as `actors[0].art`."""

    file: str
    line: int | None
    kind: str | None
    id: str | None
    field: str | None
    message: str
    suggestion: str | None

    def __str__(self) -> str:
        file = f"{self.file}:{self.line}" if self.line else self.file
        subject = f"{self.kind} {quote(self.id)}" if self.id else self.kind
        text = ": ".join(filter(None, (file, subject, self.field, self.message)))
        return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


class ContentError(UserError):
    """Content that cannot be played. Its text lists every problem."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(problems)
        self.problems = problems

    def __str__(self) -> str:
        files = len({problem.file for problem in self.problems})
        heading = f"the content has {counted(len(self.problems), 'problem')} in {counted(files, 'file')}"
        return "\n".join([heading, *map(str, self.problems)])


class Report:
    """Gathers problems, so that one run finds them all."""

    def __init__(self) -> None:
        self._problems: list[Problem] = []
        self._counts = Counter[Path]()

    def add(
        self, place: Place, field: str, message: str, typed: str = "", among: Names | None = None
    ) -> None:
        """Note a problem. If it is a wrong name, give what was `typed` and the names that it should be `among`."""
        self._counts[place.file] += 1
        if self._counts[place.file] > MOST_PROBLEMS:
            return
        nearest = among.nearest(typed) if among else None
        if nearest:
            how = f", which differs only in {nearest.difference}" if nearest.difference else ""
            message += f"; did you mean {quote(nearest.name)}{how}?"
        suggestion = nearest.name if nearest else None
        self._problems.append(
            Problem(str(place.file), place.line, place.kind, place.id, field or None, message, suggestion)
        )

    def count(self, file: Path) -> int:
        """How many problems a file has so far."""
        return self._counts[file]

    def raise_any(self) -> None:
        """Raise `ContentError` if there were problems, in the order of files and lines."""
        problems = sorted(self._problems, key=lambda problem: (problem.file, problem.line or 0))
        for file, count in self._counts.items():
            if count > MOST_PROBLEMS:
                message = f"{counted(count - MOST_PROBLEMS, 'more problem')} not listed"
                problems.append(Problem(str(file), None, None, None, None, message, None))
        if problems:
            raise ContentError(problems)


def quote(text: str) -> str:
    """A designer's text, as it is shown in a message."""
    return f'"{text}"' if len(text) <= MOST_QUOTED else f'"{text[:MOST_QUOTED]}..."'


def counted(count: int, noun: str) -> str:
    """A number of things."""
    return f"{count} {noun}{'' if count == 1 else 's'}"
