"""Finds the files of one layer: the shipped content, or one overlay. The order is the same on every system."""

import os
import stat
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from game.content.limits import MOST_FILES, MOST_LAYER_BYTES, MOST_NESTING, MOST_SVG_BYTES, MOST_TOML_BYTES
from game.content.problems import Place, Report

MOST_BYTES = {".toml": MOST_TOML_BYTES, ".svg": MOST_SVG_BYTES}


@dataclass
class Layer:
    """A picture comes with its name. `unread` has those of the files that were refused unopened."""

    documents: list[Path] = field(default_factory=list)
    pictures: list[tuple[str, Path]] = field(default_factory=list)
    unread: set[Path] = field(default_factory=set)
    whole: bool = True
    """False if some of it could not even be listed."""


class _TooMuchError(Exception):
    pass


def find_layer(roots: list[Path], report: Report) -> Layer:
    """The TOML and SVG under some folders or files. Hidden files and files of other types are passed over."""
    layer = Layer()
    for root in roots:
        try:
            _gather(root, layer, report)
        except _TooMuchError as error:
            report.add(Place(root), "", str(error))
            return Layer(whole=False)
        except OSError as error:
            cause = (
                "there is no such file or folder" if isinstance(error, FileNotFoundError) else error.strerror
            )
            report.add(Place(Path(error.filename or root)), "", f"cannot be read: {cause}")
            layer.whole = False
    return layer


def picture_name(path: str) -> str:
    """A picture's name, from its path within its layer or from however a designer wrote that."""
    name = path.replace("\\", "/").removeprefix("./").removeprefix("art/")
    return name[:-4] if name.lower().endswith(".svg") else name


def _gather(root: Path, layer: Layer, report: Report) -> None:
    is_folder = stat.S_ISDIR(root.stat().st_mode)
    files = _walk(root) if is_folder else [(root.name, root)]
    found, sizes = False, Counter[str]()
    for name, path in sorted((unicodedata.normalize("NFC", name), path) for name, path in files):
        suffix = path.suffix.lower()
        if name.lower().endswith(".toml.txt"):
            refusal: str | None = "an editor has added .txt to this file's name; rename it to end in .toml"
            suffix = ".toml"
        elif suffix in MOST_BYTES:
            refusal = _check_file(path, suffix, sizes)
        else:
            continue
        found = True
        if refusal:
            report.add(Place(path), "", refusal)
            layer.unread.add(path)
        if suffix == ".svg":
            layer.pictures.append((picture_name(name), path))
        else:
            layer.documents.append(path)
    if not found:
        lack = (
            "this folder has no .toml or .svg file"
            if is_folder
            else "expected a folder, or a .toml or .svg file"
        )
        report.add(Place(root), "", lack)


def _check_file(path: Path, suffix: str, sizes: Counter[str]) -> str | None:
    try:
        status = path.stat()
    except OSError as error:
        return f"cannot be read: {error.strerror}"
    if not stat.S_ISREG(status.st_mode):
        return "expected an ordinary file"
    if status.st_size > MOST_BYTES[suffix]:
        return f"has {status.st_size:,} bytes; the limit for a {suffix} file is {MOST_BYTES[suffix]:,}"
    sizes[suffix] += status.st_size
    if sizes[suffix] > MOST_LAYER_BYTES[suffix]:
        raise _TooMuchError(
            f"its {suffix} files are over the limit of {MOST_LAYER_BYTES[suffix]:,} bytes in all"
        )
    return None


def _walk(root: Path) -> Iterator[tuple[str, Path]]:
    """Each file, with its path from the root. The limits also end a loop of links."""
    folders, seen = [("", root)], 0
    while folders:
        prefix, folder = folders.pop()
        if prefix.count("/") > MOST_NESTING:
            raise _TooMuchError(
                f"its folders are nested more than {MOST_NESTING} deep, or a link leads back up"
            )
        with os.scandir(folder) as entries:
            for entry in entries:
                if (seen := seen + 1) > MOST_FILES:
                    raise _TooMuchError(f"it holds more than the limit of {MOST_FILES:,} files and folders")
                if entry.name.startswith("."):
                    continue
                if entry.is_dir():
                    folders.append((f"{prefix}{entry.name}/", folder / entry.name))
                else:
                    yield prefix + entry.name, folder / entry.name
