"""Lays pictures over each other by name, and checks that the renderer can take a size from each SVG."""

import re
from pathlib import Path

from game.content.layers import Layer
from game.content.limits import MOST_NESTING, MOST_VIEW_BOX
from game.content.names import difference, fold
from game.content.problems import Place, Report, quote

NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"


def lay_pictures(layers: list[Layer], report: Report) -> dict[str, Path]:
    """Every picture's file, by name."""
    art: dict[str, Path] = {}
    seen: dict[str, tuple[str, Layer]] = {}
    for layer in layers:
        for name, path in layer.pictures:
            other, home = seen.get(fold(name), (name, None))
            if other != name:
                how = difference(name, other)
                report.add(Place(path), "", f"its name differs only in {how} from that of {art[other]}")
            elif home is layer:
                report.add(Place(path), "", f"the picture {quote(name)} is already defined by {art[name]}")
            art[name], seen[fold(name)] = path, (name, layer)
    return art


class _TooDeepError(Exception):
    pass


def check_svg(path: Path, report: Report) -> None:
    """Report a file that is not well-formed SVG with a usable viewBox."""
    from xml.parsers import expat  # Playing the shipped content never comes here.

    roots: list[tuple[str, dict[str, str]]] = []
    depth = 0

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if not roots:
            roots.append((tag, attributes))
        if (depth := depth + 1) > MOST_NESTING:
            raise _TooDeepError

    def leave(_: str) -> None:
        nonlocal depth
        depth -= 1

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = enter, leave
    try:
        data = path.read_bytes()
        if b"\0" in data:  # expat would take UTF-16, which the renderer does not.
            report.add(Place(path), "", "this is UTF-16 or not text; save it as plain SVG in UTF-8")
            return
        parser.Parse(data, True)
    except OSError as error:
        report.add(Place(path), "", f"cannot be read: {error.strerror}")
    except expat.ExpatError as error:
        cause = f"{expat.ErrorString(error.code)} at column {error.offset + 1}"
        report.add(Place(path, error.lineno), "", f"not well-formed XML: {cause}")
    except (LookupError, ValueError):
        report.add(Place(path, 1), "", "its encoding cannot be read; save it as UTF-8")
    except _TooDeepError:
        report.add(
            Place(path, parser.CurrentLineNumber), "", f"elements are nested more than {MOST_NESTING} deep"
        )
    else:
        _check_root(*roots[0], Place(path), report)


def _check_root(tag: str, attributes: dict[str, str], place: Place, report: Report) -> None:
    box = attributes.get("viewBox")
    if tag != "svg":
        report.add(place, "", f"expected <svg> as the outermost element, got {quote(tag)}")
    elif box is None or not _usable(box):
        wanted = f'"left top width height", each within {MOST_VIEW_BOX} and the last two at least 1'
        report.add(place, "viewBox", f"expected {wanted}, got {'nothing' if box is None else quote(box)}")


def _usable(box: str) -> bool:
    parts = box.replace(",", " ").split()
    if len(parts) != 4 or not all(re.fullmatch(NUMBER, part) for part in parts):
        return False
    numbers = [float(part) for part in parts]
    return min(numbers[2:]) >= 1 and max(map(abs, numbers)) <= MOST_VIEW_BOX
