"""From folders of TOML and SVG to a `Content`."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from game.content.catalogue import Content
from game.content.gear import AbilityDef, ItemDef, SlotDef, SocketDef
from game.content.run import EnemyDef, StartDef, WaveDef
from game.content.wheel import EmoteDef, PageDef

KINDS = {
    "slot": SlotDef,
    "socket": SocketDef,
    "item": ItemDef,
    "ability": AbilityDef,
    "emote": EmoteDef,
    "page": PageDef,
    "enemy": EnemyDef,
    "wave": WaveDef,
}


class ContentError(Exception):
    """Content that cannot be played. Its text lists every problem."""


def load_content(overlays: Sequence[Path] = ()) -> Content:
    """The shipped content, with each overlay laid over it in turn."""
    assets = Path(str(files("baldric_assets")))
    tables: dict[str, dict[str, Any]] = {kind: {} for kind in KINDS}
    start = StartDef()
    art: dict[str, Path] = {}
    for folder in (assets / "art", *overlays):
        art |= {path.relative_to(folder).with_suffix("").as_posix(): path for path in folder.rglob("*.svg")}
    for folder in (assets / "content", *overlays):
        for path in sorted(folder.rglob("*.toml")):
            document = tomllib.loads(path.read_text("utf-8-sig"))
            for kind, shape in KINDS.items():
                tables[kind] |= {each["id"]: msgspec.convert(each, shape) for each in document.get(kind, ())}
            if "start" in document:
                start = msgspec.convert(document["start"], StartDef)
    return Content(*tables.values(), start, art)  # type: ignore[call-arg,arg-type]
