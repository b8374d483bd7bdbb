"""Finds what the game would draw wrongly in an SVG picture.

The renderer is SDL_image's, NanoSVG, which knows only part of SVG and never reports an error. Something that it
lacks is reported only if it shows: an unused <clipPath> in <defs>, or <text> in a hidden layer, is harmless.
tests/game/content/test_svg_support.py compares each case with a complete renderer.
"""

import re
from collections.abc import Iterator

from game.content.files import Box
from game.content.problems import quote
from game.content.svg_files import COMMENT, NUMBER, SVG_NAMESPACE, Element
from game.content.svg_styles import Style, StyleSheet

Findings = Iterator[tuple[Element, str, str]]
"""An element, one of its attributes (or ""), and what is wrong."""

SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
SHAPE_TAG = re.compile(rf"<(?:{'|'.join(SHAPES)})\s")
GRADIENTS = ("linearGradient", "radialGradient")
GROUPS = ("svg", "g", "a", "switch")
NOT_DRAWN = {
    "text": "convert the text to paths",
    "flowRoot": "convert the text to paths",
    "use": "replace it with a copy of what it refers to (unlink the clone)",
    "image": "save the whole picture as a PNG instead",
    "foreignObject": "redraw it with paths",
}
IGNORED_PROPERTIES = {
    "clip-path": "<clipPath> is not applied; cut the shapes themselves",
    "mask": "<mask> is not applied; cut the shapes themselves",
    "filter": "filters, such as blur and drop shadow, are not applied; remove it",
    "mix-blend-mode": "blend modes are not applied; remove it",
    **dict.fromkeys(
        ("marker", "marker-start", "marker-mid", "marker-end"), "markers are not drawn; convert them to paths"
    ),
}
COLOUR_NAMES = ("black", "blue", "cyan", "gray", "green", "grey", "magenta", "red", "white", "yellow")
COLOUR = re.compile(
    rf" *(?:#(?i:[0-9a-f]{{3}}f?|[0-9a-f]{{6}}(?:ff)?) *|{'|'.join(COLOUR_NAMES)}"
    r"|rgb\((?: *\d+,){2} *\d+ *\) *|rgb\((?: *[\d.]+% *,){2} *[\d.]+% *\) *)"
)
OPACITIES = ("opacity", "fill-opacity", "stroke-opacity", "stop-opacity")
LENGTHS = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "x1", "y1", "x2", "y2", "stroke-width")
INHERITED = (
    *("fill", "fill-opacity", "fill-rule", "stroke", "stroke-opacity", "stroke-width", "stroke-linecap"),
    *("stroke-linejoin", "stroke-dasharray", "paint-order", "visibility"),
)
COMPARED = (*INHERITED, "opacity", "display", "stop-color", "stop-opacity")
GRADIENT_POINTS = ("x1", "y1", "x2", "y2", "cx", "cy", "r")
MAX_DASHES, MAX_ID_LENGTH = 8, 63


def find_unsupported(root: Element, box: Box) -> list[tuple[int, str, str]]:
    """The line, attribute and message of everything in a picture that would be drawn wrongly."""
    findings = _Checker(root, box).check()
    return list(dict.fromkeys((element.line, name, message) for element, name, message in findings))


class _Checker:
    def __init__(self, root: Element, box: Box) -> None:
        self._root, self._box = root, box
        self._elements = [root, *root.descendants()]
        self._by_id = {each.attributes["id"]: each for each in self._elements if "id" in each.attributes}
        self._sheet = StyleSheet(self._elements)
        self._checked_gradients: set[Element] = set()

    def check(self) -> Findings:
        for each in self._elements:
            # The renderer ends a comment at its first ">".
            if each.tag == COMMENT and SHAPE_TAG.search(each.text[0].partition(">")[2]):
                yield each, "", "shapes in this comment would be drawn; delete them"
        yield from self._visit(self._root, {}, faded=False, moved=False)

    def _visit(
        self, element: Element, inherited: dict[str, tuple[str, Element]], faded: bool, moved: bool
    ) -> Findings:
        """`inherited` has each property's value, and the element that set it. The flags describe the ancestors."""
        tag, style = element.tag, self._sheet.standard(element)
        if tag == "defs":
            has_group = any(each.tag == "g" and each.children for each in element.descendants())
            if has_group and element not in self._root.children:
                message = "a <g> in <defs> ends the group around it; move <defs> to the top of the file"
                yield element, "", message
            return
        if style.get("display") == "none" and tag != "style":
            yield from self._cascade(element, style, ("display",))
        elif tag in NOT_DRAWN:
            has_text = any("".join(each.text).strip() for each in (element, *element.descendants()))
            if has_text or tag in ("use", "image"):
                yield element, "", f"<{tag}> is not drawn; {NOT_DRAWN[tag]}"
        elif element.namespace == SVG_NAMESPACE and tag.partition(":")[2] in (*SHAPES, "g"):
            yield element, "", f"<{tag}> is not drawn; remove the prefix"
        elif tag in SHAPES or tag in GROUPS:
            moved = moved or "transform" in style
            yield from self._cascade(element, style, COMPARED)
            yield from _values(element, style)
            yield from self._properties(element, style, faded, moved)
            inherited = inherited | {name: (style[name], element) for name in INHERITED if name in style}
            if tag in SHAPES:
                yield from self._shape(element, inherited)
            # Elements in a <switch> that ask for an extension, as Illustrator's do, are never shown.
            shown = [each for each in element.children if "requiredExtensions" not in each.attributes]
            if tag == "switch" and sum(each.tag in SHAPES or each.tag in GROUPS for each in shown) > 1:
                yield element, "", "every choice in a <switch> would be drawn; keep one"
            faded = faded or _number(style.get("opacity", "1")) < 1
            for child in shown:
                yield from self._visit(child, inherited, faded, moved)
        elif any(each.tag in SHAPES for each in element.descendants()):
            yield element, "", f"the shapes in <{tag}> would be painted as part of the picture; remove it"

    def _cascade(self, element: Element, style: Style, names: tuple[str, ...]) -> Findings:
        """Properties that the renderer would miss, or take from the wrong place."""
        rendered = {} if element.tag in ("a", "switch") else self._sheet.rendered(element)
        for name in names:
            if style.get(name) == rendered.get(name) or name in ("paint-order", "visibility"):
                continue
            if element.tag in ("a", "switch"):
                yield element, name, f"is ignored on <{element.tag}>; set it on a <g>"
            else:
                message = "this CSS is not applied; set the value once, as an attribute of the element"
                yield element, name, message
        if re.search(rb"""\s(?:style|fill|stroke)=["']&""", element.source):
            yield element, "", "entities (&name;) are not expanded; write the value itself"
        checked = element.attributes.keys() & {*names, *LENGTHS, "d"}
        if any(name.encode() not in element.source for name in checked):
            yield element, "", 'attributes after a ">" in a value are lost; write it as &gt;'

    def _properties(self, element: Element, style: Style, faded: bool, moved: bool) -> Findings:
        for name, message in IGNORED_PROPERTIES.items():
            value = style.get(name, "none")
            harmless = name == "clip-path" and not moved and self._clips_nothing(value)
            if value not in ("none", "normal") and not harmless:
                yield element, name, message
        if faded and _number(style.get("opacity", "0")):
            message = "replaces its group's opacity instead of multiplying it; keep one of the two"
            yield element, "opacity", message
        if re.search(r"deg|turn|rad|%|(?:translate|scale)[XY]", style.get("transform", "")):
            yield element, "transform", 'CSS transforms are misread; write plain numbers, as in "rotate(30)"'
        if "transform" in style and re.search("[1-9a-oq-w]", style.get("transform-origin", "")):
            message = 'is ignored; put the centre in the transform, as in "rotate(30 8 8)"'
            yield element, "transform-origin", message

    def _clips_nothing(self, reference: str) -> bool:
        """Whether a clip path is one rectangle around the whole picture, as Figma gives every frame."""
        clip = self._by_id.get(reference.removeprefix("url(#").removesuffix(")"))
        if not clip or [each.tag for each in clip.children] != ["rect"]:
            return False
        rect = clip.attributes | clip.children[0].attributes
        x, y, width, height = (_number(rect.get(name, "0")) for name in LENGTHS[:4])
        left, top, box_width, box_height = self._box
        covers = x <= left and y <= top and x + width >= left + box_width and y + height >= top + box_height
        return covers and not rect.keys() & {"transform", "rx", "ry"}

    def _shape(self, shape: Element, inherited: dict[str, tuple[str, Element]]) -> Findings:
        style = {name: value for name, (value, _) in inherited.items()}
        if style.get("visibility") in ("hidden", "collapse"):
            yield inherited["visibility"][1], "visibility", 'is ignored; write display="none"'
        if shape.tag == "ellipse" and ("rx" in shape.attributes) != ("ry" in shape.attributes):
            yield shape, "", "an <ellipse> needs both rx and ry"
        filled = style.get("fill") != "none" and shape.tag != "line"
        stroked = style.get("stroke", "none") != "none" and style.get("stroke-width") not in ("0", "0px")
        if filled and stroked and re.fullmatch(r"(?:markers )?stroke.*", style.get("paint-order", "")):
            message = "is ignored; put a copy of the shape behind it for the outline"
            yield inherited["paint-order"][1], "paint-order", message
        if stroked and len(style.get("stroke-dasharray", "").replace(",", " ").split()) > MAX_DASHES:
            yield inherited["stroke-dasharray"][1], "stroke-dasharray", f"may have only {MAX_DASHES} lengths"
        for name, painted in (("fill", filled), ("stroke", stroked)):
            if painted and name in style:
                yield from self._paint(
                    inherited[name][1], name, style[name], style.get(f"{name}-opacity", "1")
                )

    def _paint(self, element: Element, name: str, paint: str, opacity: str) -> Findings:
        if not paint.startswith("url("):
            yield from _colour(element, name, paint)
            return
        key = paint.removeprefix("url(#").partition(")")[0]
        gradient = self._by_id.get(key)
        if not gradient or gradient.tag not in GRADIENTS or len(key) > MAX_ID_LENGTH:
            wanted = f"url(#id), without quotes, of a gradient whose id has up to {MAX_ID_LENGTH} characters"
            message = f"{quote(paint)} would not be painted; expected {wanted} (patterns are not drawn)"
            yield element, name, message
            return
        if _number(opacity) < 1:
            yield element, f"{name}-opacity", "is ignored with a gradient; use stop-opacity in the gradient"
        if gradient not in self._checked_gradients:
            self._checked_gradients.add(gradient)
            yield from self._gradient(gradient)

    def _gradient(self, gradient: Element) -> Findings:
        own = gradient.attributes
        template = self._by_id.get(own.get("xlink:href", own.get("href", ""))[1:], gradient)
        stops = [each for each in gradient.children if each.tag == "stop"]
        if "href" in own and "xlink:href" not in own and not stops:
            yield gradient, "href", "is ignored; write xlink:href"
        for name in (*GRADIENT_POINTS, "gradientUnits", "gradientTransform"):
            if name in template.attributes and name not in own and template.tag == gradient.tag:
                yield gradient, name, "is not taken from the gradient that this one refers to; repeat it here"
        if own.get("spreadMethod", "pad") != "pad":
            yield gradient, "spreadMethod", "is ignored; repeat the stops instead"
        if (template.attributes | own).get("gradientUnits") != "userSpaceOnUse":
            for name in GRADIENT_POINTS:
                if re.fullmatch(NUMBER, own.get(name, "")) and (value := float(own[name])):
                    yield gradient, name, f'is misread as a distance; write "{value * 100:g}%"'
        for stop in stops or [each for each in template.children if each.tag == "stop"]:
            style = self._sheet.standard(stop)
            yield from self._cascade(stop, style, ("stop-color", "stop-opacity"))
            yield from _values(stop, style)
            yield from _colour(stop, "stop-color", style.get("stop-color", "black"))


def _colour(element: Element, name: str, colour: str) -> Findings:
    if not COLOUR.fullmatch(colour) and colour != "inherit":
        wrong = "opaque" if re.fullmatch(r"#(?:\w{4}){1,2}", colour) else "grey"
        opacity = f"{name.removesuffix('-color')}-opacity"
        advice = f"write #rrggbb, with {opacity} if it is translucent"
        if colour == "transparent":
            advice = 'write "none"'
        yield element, name, f"the colour {quote(colour)} would be drawn {wrong}; {advice}"


def _values(element: Element, style: Style) -> Findings:
    """Values that the renderer parses wrongly."""
    for name, value in style.items():
        if value == "inherit" and name in (*INHERITED[:-2], "stop-color"):
            yield element, name, '"inherit" is misread; leave the attribute out'
        elif name in OPACITIES and value.endswith("%") and 0 < (percent := _number(value[:-1])) < 100:
            yield element, name, f'a percentage is misread; write "{percent / 100:g}"'
        elif name in LENGTHS and element.tag != "svg" and (value[:1] == " " or value.endswith(("em", "ex"))):
            yield element, name, f"{quote(value)} is misread; write a plain number"


def _number(text: str) -> float:
    """The number that a value starts with, or 1 if there is none."""
    match = re.match(NUMBER, text.strip())
    return float(match[0]) if match else 1
