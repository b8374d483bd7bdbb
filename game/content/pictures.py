"""Merges the pictures of all layers by name, validates them, and gives each PNG a size and an anchor."""

from collections import defaultdict
from pathlib import Path

from game.content.enemies import ENEMY_FRAMES
from game.content.files import Box, Picture
from game.content.layers import Layer, is_png
from game.content.limits import MAX_SPRITE_SPAN, MAX_VIEW_BOX
from game.content.png_files import png_size
from game.content.problems import Location, ProblemReport, quote
from game.content.registry import KINDS, START, Registry
from game.content.suggestions import difference, fold
from game.content.svg_files import read_svg, view_box
from game.content.type_checks import fits, walk_fields


def load_pictures(
    layers: list[Layer], registry: Registry, check_base: bool, report: ProblemReport
) -> dict[str, Picture]:
    """Every picture by name, with later layers winning. Reports those that are broken or would be drawn wrongly.

    The base's SVG files are parsed only if `check_base` is set. A picture that nothing uses only has to parse if
    it is an SVG, and is left out if it is a PNG, so a folder may also hold sketches and screenshots.
    """
    named, in_world = _named_pictures(registry)
    # The game's code names some of the base's pictures. A layer of pictures alone is checked for later use.
    in_world |= {name for name, _ in layers[0].pictures if name != "arena" and not name.startswith("icons/")}
    used = named | {
        name for each in layers if each is layers[0] or not each.toml_files for name, _ in each.pictures
    }
    folded = set(map(fold, used))
    versions: dict[str, list[Path]] = defaultdict(list)
    boxes: dict[Path, Box | None] = {}
    seen: dict[str, tuple[str, Path, Layer | None]] = {}
    for layer in layers:
        svgs = {fold(name) for name, path in layer.pictures if not is_png(path)}
        for name, path in layer.pictures:
            if is_png(path) and (fold(name) in svgs or fold(name) not in folded):
                continue
            other, earlier, home = seen.get(fold(name), (name, path, None))
            if other != name:
                how = difference(name, other)
                report.add(Location(path), "", f"its name differs only in {how} from that of {earlier}")
            elif home is layer:
                report.add(Location(path), "", f"the picture {quote(name)} is already defined by {earlier}")
            seen[fold(name)] = name, path, layer
            versions[name].append(path)
            if not is_png(path) and path not in layer.unread and (check_base or layer is not layers[0]):
                boxes[path] = _check_svg(path, name in used, report)

    placer = _PngPlacer(registry, report)
    for sprite in registry.all("sprite"):
        if (files := versions.get(sprite.key)) and not any(map(is_png, files)):
            report.add(
                sprite.location, "id", "a [[sprite]] is for a PNG; change the viewBox of an SVG instead"
            )
    pictures = {name: Picture(files[-1], placer.box(name, files)) for name, files in versions.items()}
    for name, (path, png_box, _) in pictures.items():
        box = png_box or boxes.get(path)
        if name in in_world and box and box[2] + box[3] > MAX_SPRITE_SPAN:
            fix = "give it a [[sprite]] with a smaller scale" if png_box else "make its viewBox smaller"
            limit = f"the limit for its width and height together is {MAX_SPRITE_SPAN:,}"
            report.add(Location(path), "", f"is {box[2]:g} by {box[3]:g} world units, and {limit}; {fix}")
    return pictures


def read_into_memory(pictures: dict[str, Picture], overlays: list[Layer], report: ProblemReport) -> None:
    """Give each picture from an overlay its `data`. Call it once they have passed the limits on size."""
    files = {path for layer in overlays for _, path in layer.pictures}
    for name, picture in pictures.items():
        if picture.file in files:
            try:
                pictures[name] = picture._replace(data=picture.read())
            except OSError as error:
                report.add(Location(picture.file), "", f"cannot be read: {error.strerror}")


def _check_svg(path: Path, used: bool, report: ProblemReport) -> Box | None:
    from game.content.svg_support import find_unsupported  # Playing the shipped content never comes here.

    root = read_svg(path, report)
    box = view_box(root, path, report) if root else None
    if root and box and used:
        for line, attribute, message in find_unsupported(root, box):
            report.add(Location(path, line), attribute, message)
    return box


def _named_pictures(registry: Registry) -> tuple[set[str], set[str]]:
    """The pictures that definitions name, and those of them that are drawn in the arena at their own size."""
    named, in_world = set[str](), set[str]()
    for definition in registry.everything():
        for node in walk_fields(definition.table, KINDS[definition.location.kind or START]):
            if node.refers_to in ("picture", "frames") and fits(node):
                names = [node.value + end for end in (ENEMY_FRAMES if node.refers_to == "frames" else [""])]
                named.update(names)
                in_world.update(names if node.field.endswith("art") else ())
    return named, in_world


class _PngPlacer:
    """Chooses each PNG's size and anchor: from its [[sprite]], the picture that it replaces, or its use."""

    def __init__(self, registry: Registry, report: ProblemReport) -> None:
        self._report = report
        self._sprites = {each.key: each for each in registry.all("sprite") if each.spec}
        actors = [actor for item in registry.specs("item").values() for actor in item.actors]
        self._held = {
            art
            for actor in actors
            if actor.body in ("rod", "sheath")
            for art in (actor.art, actor.stowed_art, actor.back_art, actor.side_art)
        }
        self._standing = {
            enemy.art + frame for enemy in registry.specs("enemy").values() for frame in ENEMY_FRAMES
        }

    def box(self, name: str, files: list[Path]) -> Box | None:
        """`files` holds each layer's version of a picture. Returns None if the last is not a valid PNG."""
        size = png_size(files[-1], self._report) if is_png(files[-1]) else None
        if size is None:
            return None
        width, height = size
        scale, x, y = 1.0, width / 2, height / 2
        svg = next((each for each in reversed(files) if not is_png(each)), None)
        silent = ProblemReport()  # The SVG has had its own check.
        if svg and svg.is_file() and (root := read_svg(svg, silent)) and (old := view_box(root, svg, silent)):
            scale = min(old[2] / width, old[3] / height)
            x, y = x - (old[0] + old[2] / 2) / scale, y - (old[1] + old[3] / 2) / scale
        elif name in self._standing:
            y = height
        elif name in self._held:
            x = min(x, y)
        if sprite := self._sprites.get(name):
            scale, (x, y) = sprite.spec.scale or scale, sprite.spec.origin or (x, y)
            if max(width, height, abs(x), abs(y)) * scale > MAX_VIEW_BOX:
                message = (
                    f"this makes the picture reach further than the limit of {MAX_VIEW_BOX:,} world units"
                )
                self._report.add(sprite.location, "scale", message)
        return -x * scale, -y * scale, width * scale, height * scale
