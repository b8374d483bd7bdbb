"""Loads and validates content. This is the package's entry point."""

from collections.abc import Sequence
from pathlib import Path

from game.content.catalogue import Content, Source
from game.content.constraints import check_constraints
from game.content.extra_positions import max_positions
from game.content.files import SHIPPED
from game.content.gear import AMMO, SHIELD, TOOL, WEAPON
from game.content.layers import Layer, find_layer
from game.content.pictures import load_pictures, read_into_memory
from game.content.problems import ContentError, Location, ProblemReport, quote
from game.content.references import ReferenceChecker
from game.content.registry import START, Registry
from game.content.start import StartDef
from game.content.toml_files import read_toml
from game.content.uses import check_uses

__all__ = ["ContentError", "load_content"]


def load_content(overlays: Sequence[Path] = (), *, base: Path = SHIPPED, base_art: bool = False) -> Content:
    """Load the content in `base`, then apply each overlay in turn.

    Raises `ContentError` with every problem found. Overlays' pictures are always checked, and those of the base
    only if `base_art` is set.
    """
    report = ProblemReport()
    layers = [find_layer([base / "content", base / "art"], report)]
    layers += [find_layer([overlay], report) for overlay in overlays]

    registry = Registry(report)
    for number, layer in enumerate(layers):
        _read_layer(layer, number, registry, report)

    art = load_pictures(layers, registry, base_art, report)
    references = ReferenceChecker(registry, list(art), max_positions(registry, report), report)
    # A layer that could not be listed may define anything that those after it name.
    known = next((number for number, layer in enumerate(layers) if not layer.complete), len(layers))
    for definition in registry.everything():
        if definition.layer < known:
            references.check(definition)
        check_constraints(definition, registry, report)
    check_uses(registry, report)
    report.raise_if_any()
    _check_essentials(registry, Location(base / "content"), report)
    read_into_memory(art, layers[1:], report)
    report.raise_if_any()

    return Content(
        slots=registry.specs("slot"),
        sockets=registry.specs("socket"),
        items=registry.specs("item"),
        abilities=registry.specs("ability"),
        emotes=registry.specs("emote"),
        pages=registry.specs("page"),
        enemies=registry.specs("enemy"),
        waves=registry.specs("wave"),
        start=StartDef(**{field: getattr(spec, field) for field, spec in registry.specs(START).items()}),
        art=art,
        sources={
            (each.location.kind or START, each.key): Source(each.location, each.written)
            for each in registry.everything()
            if overlays and each.layer == len(overlays)
        },
    )


def _read_layer(layer: Layer, number: int, registry: Registry, report: ProblemReport) -> None:
    empty = []
    for path in layer.toml_files:
        if path in layer.unread or not (document := read_toml(path, report)):
            registry.add_broken(path)
        elif document.tables or not document.complete:
            registry.add(document, number)
        else:
            empty.append(path)
    if empty and empty == layer.toml_files and not layer.pictures:
        report.add(Location(empty[0]), "", "this file defines nothing, and nor does any other of its layer")


def _check_essentials(registry: Registry, location: Location, report: ProblemReport) -> None:
    """Report what the game cannot run without. An overlay removes nothing, so only the base can lack it."""
    for kind in ("page", "wave"):
        if not registry.all(kind):
            report.add(location, "", f"expected at least one [[{kind}]]")
    for tag in (WEAPON, SHIELD, TOOL, AMMO):
        if not registry.find("slot", tag):
            report.add(location, "", f"expected a slot {quote(tag)}, which the controls operate")
