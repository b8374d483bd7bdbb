"""Packs a game's definitions and pictures into a replay, and unpacks them for a viewer that lacks the mod."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, get_type_hints

import msgspec
from msgspec import Meta, Struct

from game.content.catalogue import Content
from game.content.files import SHIPPED, Picture
from game.content.limits import MAX_FILES, MAX_SVG_BYTES, MAX_VIEW_BOX
from game.content.png_files import png_size
from game.content.problems import ProblemReport
from game.content.svg_files import read_svg, view_box
from game.replay.format import MB
from game.replay.schema import Shape, convert

MAX_DEFINITION_BYTES = 8 * MB
FILLED_IN = ("sockets", "items", "abilities", "emotes")
"""The tables in which a later version's code may look up an id that an older replay does not have."""

Definitions = msgspec.defstruct(
    "Definitions",
    [(name, kind) for name, kind in get_type_hints(Content).items() if name not in ("art", "sources")],
)
"""Every field of `Content` but the pictures and the sources."""

_Offset = Annotated[float, Meta(ge=-2 * MAX_VIEW_BOX, le=2 * MAX_VIEW_BOX)]
_Length = Annotated[float, Meta(gt=0, le=2 * MAX_VIEW_BOX)]


class _StoredPicture(Struct, frozen=True):
    """A file's bytes. It is a PNG if it has a `box`, and otherwise an SVG."""

    data: bytes
    box: tuple[_Offset, _Offset, _Length, _Length] | None = None


class _StoredContent(Struct, frozen=True):
    definitions: msgspec.Raw
    pictures: Annotated[dict[str, _StoredPicture], Meta(max_length=MAX_FILES)]


def pack_content(content: Content) -> bytes:
    """Serialize the definitions, the pictures that they name, and every picture that came from a mod.

    The other pictures, such as the hero's, belong to the drawing code, so a viewer uses its own.
    """
    definitions = {name: getattr(content, name) for name in Definitions.__struct_fields__}
    named = tuple({text for text in _strings(msgspec.to_builtins(definitions)) if "/" in text})
    pictures = {}
    for name, picture in content.art.items():
        if name.startswith(named) or not picture.file.is_relative_to(SHIPPED):
            pictures[name] = _StoredPicture(picture.read(), picture.box)
    return msgspec.msgpack.encode(_StoredContent(msgspec.Raw(msgspec.msgpack.encode(definitions)), pictures))


def unpack_content(data: bytes, shape: Shape, own: Content, folder: Path) -> Content:
    """Rebuild the content, filling in from the viewer's `own` what the replay lacks. Raises `ValueError` or `OSError`.

    Pictures are written to `folder` under numbers, never under names from the file.
    """
    stored = msgspec.msgpack.decode(data, type=_StoredContent)
    if len(stored.definitions) > MAX_DEFINITION_BYTES:
        raise ValueError(f"its definitions are over the limit of {MAX_DEFINITION_BYTES // MB} MB")
    recorded = msgspec.msgpack.decode(stored.definitions, type=dict[str, Any])
    definitions = msgspec.structs.asdict(convert(recorded, shape, Definitions))
    tables = {name: table for name, table in definitions.items() if name in recorded}
    for name in FILLED_IN:
        tables[name] = getattr(own, name) | definitions[name]
    art = dict(own.art)
    for number, (name, picture) in enumerate(stored.pictures.items()):
        ours = art.get(name)
        if not (ours and ours.box == picture.box and ours.read() == picture.data):
            path = folder / f"{number}.{'png' if picture.box else 'svg'}"
            path.write_bytes(picture.data)
            if _is_drawable(path, picture):
                art[name] = Picture(path, picture.box)
            elif not ours:
                art[name] = own.art["icons/unknown"]
    return replace(own, **tables, art=art, sources={})


def _is_drawable(path: Path, picture: _StoredPicture) -> bool:
    """Whether a picture is whole and within the content's limits. A mod's unused sketches need not be."""
    report = ProblemReport()
    if picture.box:
        return png_size(path, report) is not None
    root = read_svg(path, report) if len(picture.data) <= MAX_SVG_BYTES else None
    return bool(root and view_box(root, path, report))


def _strings(value: Any) -> list[str]:
    if isinstance(value, dict | list | tuple):
        return [
            text for each in (value.values() if isinstance(value, dict) else value) for text in _strings(each)
        ]
    return [value] if isinstance(value, str) else []
