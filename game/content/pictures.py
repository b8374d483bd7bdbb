"""Lays pictures over each other by name, and checks that the renderer can take a size from each SVG."""

import math
import re
from pathlib import Path

from game.content.layers import Layer
from game.content.limits import MOST_NESTING, MOST_VIEW_BOX
from game.content.names import difference, fold
from game.content.problems import Place, Report, quote

NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
VIEW_BOX = "(?: *+, *+| ++)".join([f"({NUMBER})"] * 4) + " *"
SVG_TAGS = ("svg", "http://www.w3.org/2000/svg svg")
"""As expat gives them. The renderer knows no namespaces, so `<prefix:svg>` is not one of these."""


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
        if not roots or tag in SVG_TAGS:
            roots.append((tag, attributes))
        if (depth := depth + 1) > MOST_NESTING:
            raise _TooDeepError

    def leave(_: str) -> None:
        nonlocal depth
        depth -= 1

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.namespace_prefixes = True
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
        if len(roots) > 1 or roots[0][0] not in SVG_TAGS:
            report.add(
                Place(path), "", "expected one <svg> element, around all the others; use <g> within it"
            )
        else:
            _check_size(roots[0][1], Place(path), report)


def _check_size(attributes: dict[str, str], place: Place, report: Report) -> None:
    text = attributes.get("viewBox")
    match = re.fullmatch(VIEW_BOX, text or "")
    box = [float(each) for each in match.groups()] if match else []
    if not box or min(box[2:]) < 1 or max(map(abs, box)) > MOST_VIEW_BOX:
        wanted = f'exactly "left top width height", each within {MOST_VIEW_BOX} and the last two at least 1'
        report.add(place, "viewBox", f"expected {wanted}, got {'nothing' if text is None else quote(text)}")
        return
    # The renderer fits the viewBox into `width` and `height`, so any other shape would move the anchor.
    width, across = _scale(attributes.get("width"), box[2])
    height, down = _scale(attributes.get("height"), box[3])
    if not (0 < width < math.inf and across == down and math.isclose(width, height, rel_tol=0.02)):
        report.add(place, "width", "leave out width and height, or give them the viewBox's proportions")


def _scale(length: str | None, units: float) -> tuple[float, str]:
    """How much of a `width` or a `height` one unit of the viewBox takes, and in what measure."""
    if length is None or length == "100%":
        return 1, ""
    match = re.fullmatch(f"({NUMBER})([a-z]*)", length)
    return (float(match[1]) / units, match[2].removesuffix("px")) if match else (0, "")
