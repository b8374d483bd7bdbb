"""Parses an SVG file, and checks that the renderer can take a size and an anchor from it."""

import math
import re
from pathlib import Path

from msgspec import Struct, field

from game.content.files import Box
from game.content.limits import MAX_NESTING, MAX_VIEW_BOX
from game.content.problems import Location, ProblemReport, quote

NUMBER = r"[-+]?(?:[0-9]++(?:\.[0-9]*+)?|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
VIEW_BOX = "(?: *+, *+| ++)".join([f"({NUMBER})"] * 4) + " *"
SVG_NAMESPACE = "http://www.w3.org/2000/svg"
COMMENT, CDATA = "!--", "![CDATA["


class Element(Struct, eq=False):
    """An XML element, or a comment or CDATA section. Names keep their prefixes, as the renderer sees them.

    `source` is the start tag as it is in the file, up to its first ">".
    """

    tag: str
    line: int
    attributes: dict[str, str] = field(default_factory=dict)
    namespace: str = ""
    source: bytes = b""
    text: list[str] = field(default_factory=list)
    children: list["Element"] = field(default_factory=list)

    def descendants(self) -> list["Element"]:
        """Everything inside it, in the order of the file."""
        return [each for child in self.children for each in (child, *child.descendants())]


class _TooDeepError(Exception):
    pass


def read_svg(path: Path, report: ProblemReport) -> Element | None:
    """Parse a file and return its <svg> element. If that fails, report the cause and return None."""
    from xml.parsers import expat  # Playing the shipped content never comes here.

    document, parser = Element("", 0), expat.ParserCreate(namespace_separator=" ")
    stack = [document]

    def enter(name: str, attributes: dict[str, str]) -> None:
        source = data[parser.CurrentByteIndex : data.find(b">", parser.CurrentByteIndex)]
        named = {_written_name(key): value for key, value in attributes.items()}
        namespace = name.partition(" ")[0] if " " in name else ""
        stack.append(Element(_written_name(name), parser.CurrentLineNumber, named, namespace, source))
        stack[-2].children.append(stack[-1])
        if len(stack) > MAX_NESTING + 1:
            raise _TooDeepError

    def comment(text: str) -> None:
        stack[-1].children.append(Element(COMMENT, parser.CurrentLineNumber, text=[text]))

    parser.namespace_prefixes = True
    parser.StartElementHandler, parser.EndElementHandler = enter, lambda _: stack.pop()
    parser.StartCdataSectionHandler, parser.EndCdataSectionHandler = lambda: enter(CDATA, {}), stack.pop
    parser.CharacterDataHandler, parser.CommentHandler = lambda text: stack[-1].text.append(text), comment
    try:
        data = path.read_bytes()
        if b"\0" in data:  # expat would take UTF-16, which the renderer does not.
            report.add(Location(path), "", "this is UTF-16 or not text; save it as plain SVG in UTF-8")
            return None
        parser.Parse(data, True)
    except OSError as error:
        report.add(Location(path), "", f"cannot be read: {error.strerror}")
    except expat.ExpatError as error:
        cause = f"{expat.ErrorString(error.code)} at column {error.offset + 1}"
        report.add(Location(path, error.lineno), "", f"not well-formed XML: {cause}")
    except (LookupError, ValueError):
        report.add(Location(path, 1), "", "its encoding cannot be read; save it as UTF-8")
    except _TooDeepError:
        message = f"elements are nested more than {MAX_NESTING} deep"
        report.add(Location(path, parser.CurrentLineNumber), "", message)
    else:
        root = next(each for each in document.children if each.tag != COMMENT)
        if root.tag == "svg" and all(each.tag != "svg" for each in root.descendants()):
            return root
        report.add(Location(path), "", "expected one <svg> element, around all the others; use <g> within it")
    return None


def view_box(root: Element, path: Path, report: ProblemReport) -> Box | None:
    """A picture's viewBox. Reports one that is unusable, or a `width` and `height` that disagree with it."""
    text, location = root.attributes.get("viewBox"), Location(path, root.line)
    match = re.fullmatch(VIEW_BOX, text or "")
    left, top, width, height = map(float, match.groups()) if match else (0, 0, 0, 0)
    if min(width, height) < 1 or max(abs(left), abs(top), width, height) > MAX_VIEW_BOX:
        wanted = f'exactly "left top width height", each within {MAX_VIEW_BOX} and the last two at least 1'
        report.add(
            location, "viewBox", f"expected {wanted}, got {'nothing' if text is None else quote(text)}"
        )
        return None
    # The renderer fits the viewBox into `width` and `height`, so other proportions would move the anchor.
    across, unit_across = _scale(root.attributes.get("width"), width)
    down, unit_down = _scale(root.attributes.get("height"), height)
    if not (0 < across < math.inf and unit_across == unit_down and math.isclose(across, down, rel_tol=0.02)):
        report.add(location, "width", "leave out width and height, or give them the viewBox's proportions")
    return left, top, width, height


def _scale(length: str | None, units: float) -> tuple[float, str]:
    """How much of a `width` or a `height` one unit of the viewBox takes, and in what measure."""
    if length is None or length == "100%":
        return 1, ""
    match = re.fullmatch(f"({NUMBER})([a-z]*)", length)
    return (float(match[1]) / units, match[2].removesuffix("px")) if match else (0, "")


def _written_name(name: str) -> str:
    """Turn expat's "namespace name prefix" back into "prefix:name"."""
    parts = name.split(" ")
    return f"{parts[2]}:{parts[1]}" if len(parts) == 3 else parts[-1]
