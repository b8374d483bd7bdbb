"""Reads one TOML file, normalises its values, and explains syntax errors."""

import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli
from msgspec import Struct

from game.content.layers import picture_name
from game.content.limits import MAX_NESTING, MAX_TOML_BYTES
from game.content.problems import Location, ProblemReport

ART_FIELDS = ("art", "icon", "link_art", "sprite.id")
MAX_ERRORS_PER_SECTION = 8
MAX_NORMALISED_TEXT = 2000
"""Longer than any field allows. Such text is left as it is, because normalising can take quadratic time."""

# tomli takes quadratic time over the parts of a dotted key, so a long one is caught before it gets there.
_KEY_PART = r"""(?:[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{MAX_NESTING}}}")
_HEADER = re.compile(r"\s*\[\[?\s*(\w+)\s*\]")
_SECTION_START = re.compile(r"^(?=[ \t]*\[\[?[ \t]*\w+[ \t]*\])", re.MULTILINE)
_ID = r"""(?i)\bid\s*[=:]\s*["'“”‘’]?([^\s"'“”‘’,}]{1,200})"""


class TomlFile(Struct, frozen=True):
    """A parsed TOML file. If it is not `complete`, its sections with syntax errors have been blanked out."""

    path: Path
    text: str
    tables: dict[str, Any]
    complete: bool


def read_toml(path: Path, report: ProblemReport) -> TomlFile | None:
    """Parse as much of a file as is valid, and report the rest. Returns None if nothing can be used."""
    try:
        text = path.read_text("utf-8-sig")
        if "\0" in text:
            raise UnicodeError
        if _DEEP_KEY.search(text):
            raise RecursionError
        with suppress(tomli.TOMLDecodeError):
            return TomlFile(path, text, _normalise(tomli.loads(text), "", 0), complete=True)
        text = _without_broken_sections(path, text, report)
        return TomlFile(path, text, _normalise(tomli.loads(text), "", 0), complete=False)
    except OSError as error:
        report.add(Location(path), "", f"cannot be read: {error.strerror}")
    except UnicodeError as error:
        _report_encoding(path, error, report)
    except RecursionError:
        report.add(Location(path), "", f"tables and lists are nested more than {MAX_NESTING} deep")
    except tomli.TOMLDecodeError as error:  # Sections that are valid alone can still clash.
        report.add(Location(path, error.lineno), "", _explain_syntax(error))
    except ValueError:  # Python refuses to read an integer of thousands of digits.
        report.add(Location(path), "", "a number has too many digits")
    return None


def mentioned_ids(path: Path) -> set[str]:
    """Everything that looks like an id in a broken file. Used only to suppress false reports about other files."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                text = file.read(MAX_TOML_BYTES).replace(b"\0", b"").decode(errors="replace")
            return {unicodedata.normalize("NFC", each) for each in re.findall(_ID, text)}
    return set()


def _normalise(value: Any, key: str, depth: int) -> Any:
    """Make equivalent spellings equal: text becomes NFC, a picture's path its name, and a whole float an int."""
    if depth > MAX_NESTING:
        raise RecursionError
    match value:
        case str() if len(value) <= MAX_NORMALISED_TEXT:
            return unicodedata.normalize("NFC", picture_name(value) if key in ART_FIELDS else value)
        case float() if value.is_integer() and abs(value) < 2**53:
            return int(value)
        case list():
            return [_normalise(each, key, depth + 1) for each in value]
        case dict():
            prefix = "sprite." if key == "sprite" else ""
            return {name: _normalise(each, prefix + name, depth + 1) for name, each in value.items()}
    return value


def _report_encoding(path: Path, error: UnicodeError, report: ProblemReport) -> None:
    if isinstance(error, UnicodeDecodeError) and b"\0" not in error.object:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = f"byte 0x{error.object[error.start]:02X} is not UTF-8"
        report.add(Location(path, line), "", f"{cause}; save the file as UTF-8")
    else:
        report.add(
            Location(path), "", 'this is UTF-16 (Notepad\'s "Unicode") or not text; save the file as UTF-8'
        )


def _without_broken_sections(path: Path, text: str, report: ProblemReport) -> str:
    """Parse the text from each header to the next by itself, and blank out what fails. Lines keep their numbers."""
    sections, offset = [], 0
    for section in _SECTION_START.split(text):
        errors = _syntax_errors(section)
        for error in errors:
            report.add(Location(path, offset + _line_number(error)), "", _explain_syntax(error))
        sections.append("\n" * section.count("\n") if errors else section)
        offset += section.count("\n")
    return "".join(sections)


def _syntax_errors(section: str) -> list[tomli.TOMLDecodeError]:
    """The first error, and further ones for as long as each is in a field of one line, which can be skipped."""
    lines, errors = section.split("\n"), []
    for _ in range(MAX_ERRORS_PER_SECTION):
        if not (error := _syntax_error(lines)):
            break
        errors.append(error)
        line, before = lines[error.lineno - 1], lines[: error.lineno - 1]
        closed = line.count("[") + line.count("{") == line.count("]") + line.count("}") and '"""' not in line
        if "=" not in line or not closed or error.msg.startswith("Cannot overwrite") or _syntax_error(before):
            break
        lines[error.lineno - 1] = ""
    return errors


def _syntax_error(lines: list[str]) -> tomli.TOMLDecodeError | None:
    try:
        tomli.loads("\n".join(lines))
    except tomli.TOMLDecodeError as error:
        return error
    return None


def _line_number(error: tomli.TOMLDecodeError) -> int:
    """An error at the very end belongs to the last line that has text."""
    return min(error.lineno, error.doc.rstrip().count("\n") + 1)


def _explain_syntax(error: tomli.TOMLDecodeError) -> str:
    line, at_end = error.doc.split("\n")[error.lineno - 1], error.pos >= len(error.doc)
    where = "at the end of this definition" if at_end else f"at column {error.colno}"
    message = f"not valid TOML: {error.msg[:200]} {where}"
    if at_end:
        message += "; a closing bracket or quote is missing"
    elif "\\" in line:
        message += "; in a picture's name, write / for \\"
    elif line.startswith("```"):
        message += "; remove the ``` lines that were copied with it"
    elif re.search("[“”‘’„]", line):
        message += '; write straight quotes (") for curly ones'
    elif odd := re.search("[\xa0\u2000-\u200f\u202f\u2212\u3000\ufeff]", line):
        message += f"; the line holds U+{ord(odd[0]):04X} {unicodedata.name(odd[0])}"
    elif (header := _HEADER.match(line)) and header[1] != "start":
        message += f"; begin every {header[1][:80]} with [[{header[1][:80]}]]"
    elif re.search(r"= *-?\d+,\d", line):
        message += "; write a number with a decimal point, and no commas"
    elif re.search(r"= *-?\.\d", line):
        message += "; write a 0 before the decimal point"
    elif error.msg.startswith("Unclosed inline table"):
        message += "; a comma or a } is missing before this"
    elif error.msg.startswith("Invalid value"):
        message += '; text goes in "quotes", and true and false are in lower case'
    elif error.msg.startswith("Cannot overwrite"):
        message += "; a field is given twice, or a header is missing above it"
    return message
