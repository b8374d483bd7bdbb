"""Finds the files of one layer (the shipped content, or one overlay), in the same order on every system."""

import os
import re
import stat
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct, field

from game.content.limits import MAX_FILES, MAX_LAYER_BYTES, MAX_NESTING, MAX_SVG_BYTES, MAX_TOML_BYTES
from game.content.problems import Location, ProblemReport

MAX_BYTES = {".toml": MAX_TOML_BYTES, ".svg": MAX_SVG_BYTES}


class Layer(Struct):
    """The files of one layer. `pictures` pairs a name with a file. `unread` holds files refused without opening."""

    toml_files: list[Path] = field(default_factory=list)
    pictures: list[tuple[str, Path]] = field(default_factory=list)
    unread: set[Path] = field(default_factory=set)
    complete: bool = True
    """False if some of it could not even be listed."""


class _LimitError(Exception):
    pass


def find_layer(roots: list[Path], report: ProblemReport) -> Layer:
    """List the content files under some folders or files. Hidden files and other file types are ignored."""
    layer = Layer()
    for root in roots:
        try:
            _collect_files(root, layer, report)
        except _LimitError as error:
            report.add(Location(root), "", str(error))
            return Layer(complete=False)
        except OSError as error:
            missing = isinstance(error, FileNotFoundError)
            cause = "there is no such file or folder" if missing else error.strerror
            report.add(Location(Path(error.filename or root)), "", f"cannot be read: {cause}")
            layer.complete = False
    return layer


def picture_name(path: str) -> str:
    """Turn a picture's path, such as "art/gear/sword.svg", into its name, "gear/sword"."""
    name = path.replace("\\", "/").removeprefix("./").removeprefix("art/")
    return re.sub(r"(?i)(\.png)?(\.svg)?\Z", "", name)


def is_png(path: Path) -> bool:
    """Whether a picture's file is a PNG, and not an SVG."""
    return path.suffix.lower() == ".png"


def _collect_files(root: Path, layer: Layer, report: ProblemReport) -> None:
    is_folder = stat.S_ISDIR(root.stat().st_mode)
    files = _walk(root) if is_folder else [(root.name, root)]
    found, sizes = False, Counter[str]()
    for name, path in sorted((unicodedata.normalize("NFC", name), path) for name, path in files):
        suffix = path.suffix.lower()
        if name.lower().endswith(".toml.txt"):
            refusal: str | None = "an editor has added .txt to this file's name; rename it to end in .toml"
            suffix = ".toml"
        elif suffix in MAX_BYTES:
            refusal = _check_file(path, suffix, sizes)
        elif suffix == ".png":
            refusal = None  # It is checked only if it is used.
        else:
            continue
        found = True
        if refusal:
            report.add(Location(path), "", refusal)
            layer.unread.add(path)
        if suffix != ".toml":
            layer.pictures.append((picture_name(name), path))
        else:
            layer.toml_files.append(path)
    if not found and is_folder:
        report.add(Location(root), "", "this folder has no .toml, .svg or .png file")
    elif not found:
        report.add(Location(root), "", "expected a folder, or a .toml, .svg or .png file")


def _check_file(path: Path, suffix: str, sizes: Counter[str]) -> str | None:
    try:
        status = path.stat()
    except OSError as error:
        return f"cannot be read: {error.strerror}"
    if not stat.S_ISREG(status.st_mode):
        return "expected an ordinary file"
    if status.st_size > MAX_BYTES[suffix]:
        return f"has {status.st_size:,} bytes; the limit for a {suffix} file is {MAX_BYTES[suffix]:,}"
    sizes[suffix] += status.st_size
    if sizes[suffix] > MAX_LAYER_BYTES[suffix]:
        raise _LimitError(
            f"its {suffix} files are over the limit of {MAX_LAYER_BYTES[suffix]:,} bytes in all"
        )
    return None


def _walk(root: Path) -> Iterator[tuple[str, Path]]:
    """Yield each file with its path relative to the root. The limits also stop a loop of links."""
    folders, seen = [("", root)], 0
    while folders:
        prefix, folder = folders.pop()
        if prefix.count("/") > MAX_NESTING:
            raise _LimitError(f"its folders are nested more than {MAX_NESTING} deep, or a link leads back up")
        with os.scandir(folder) as entries:
            for entry in entries:
                if (seen := seen + 1) > MAX_FILES:
                    raise _LimitError(f"it holds more than the limit of {MAX_FILES:,} files and folders")
                if entry.name.startswith("."):
                    continue
                if entry.is_dir():
                    folders.append((f"{prefix}{entry.name}/", folder / entry.name))
                else:
                    yield prefix + entry.name, folder / entry.name
