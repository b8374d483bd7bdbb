"""From folders of TOML and SVG to a `Content` that the game can trust, or to a list of all that is wrong."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from game.content.catalogue import Content
from game.content.definitions import KINDS, START, Definitions
from game.content.documents import read_document
from game.content.gear import AMMO, SHIELD, TOOL, WEAPON
from game.content.layers import Layer, find_layer
from game.content.pictures import check_svg, lay_pictures
from game.content.positions import most_positions
from game.content.problems import ContentError, Place, Report, quote
from game.content.references import References
from game.content.rules import check_rules
from game.content.run import StartDef

__all__ = ["SHIPPED", "ContentError", "load_content"]

SHIPPED = Path(str(files("baldric_assets")))


def load_content(overlays: Sequence[Path] = (), *, base: Path = SHIPPED, base_art: bool = False) -> Content:
    """The content in `base`, with each overlay laid over it in turn. Raises `ContentError`.

    An overlay's pictures are always parsed. Those of the base are parsed only if `base_art` is set.
    """
    report = Report()
    layers = [find_layer([base / "content", base / "art"], report)]
    layers += [find_layer([overlay], report) for overlay in overlays]

    art = lay_pictures(layers, report)
    for layer in layers if base_art else layers[1:]:
        for _, path in layer.pictures:
            if path not in layer.unread:
                check_svg(path, report)

    definitions = Definitions(report)
    for number, layer in enumerate(layers):
        _read_layer(layer, number, definitions, report)

    references = References(definitions, list(art), most_positions(definitions, report), report)
    # A layer that could not be listed may define anything that those after it name.
    known = next((number for number, layer in enumerate(layers) if not layer.whole), len(layers))
    for written in (*(each for kind in KINDS for each in definitions.all(kind)), *definitions.rejected):
        if written.layer < known:
            references.check(written)
        check_rules(written, definitions, report)
    report.raise_any()
    _check_essentials(definitions, Place(base / "content"), report)
    report.raise_any()

    return Content(
        slots=definitions.specs("slot"),
        sockets=definitions.specs("socket"),
        items=definitions.specs("item"),
        abilities=definitions.specs("ability"),
        emotes=definitions.specs("emote"),
        pages=definitions.specs("page"),
        enemies=definitions.specs("enemy"),
        waves=definitions.specs("wave"),
        start=StartDef(**{field: getattr(spec, field) for field, spec in definitions.specs(START).items()}),
        art=art,
    )


def _read_layer(layer: Layer, number: int, definitions: Definitions, report: Report) -> None:
    empty = []
    for path in layer.documents:
        if path in layer.unread or not (document := read_document(path, report)):
            definitions.add_broken(path)
        elif document.tables:
            definitions.add(document, number)
        else:
            empty.append(path)
    if empty and empty == layer.documents and not layer.pictures:
        report.add(Place(empty[0]), "", "this file defines nothing, and nor does any other of its layer")


def _check_essentials(definitions: Definitions, place: Place, report: Report) -> None:
    """What the game cannot run without. An overlay removes nothing, so only the base can lack it."""
    for kind in ("page", "wave"):
        if not definitions.all(kind):
            report.add(place, "", f"expected at least one [[{kind}]]")
    for tag in (WEAPON, SHIELD, TOOL, AMMO):
        if not definitions.find("slot", tag):
            report.add(place, "", f"expected a slot {quote(tag)}, which the controls work")
