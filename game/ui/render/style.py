"""The colour palette and the font, shared with the wheel."""

from importlib.util import find_spec
from pathlib import Path

from radial.pygame_ui import Theme

Colour = tuple[int, int, int]


def _font_file(style: str) -> str:
    """The path of one style of Source Sans Pro.

    The package is not imported: it globs its own path, which fails under a folder such as `games [old]`.
    """
    spec = find_spec("font_source_sans_pro")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("the package font-source-sans-pro is not installed")
    return str(Path(spec.origin).parent / "files" / f"SourceSansPro-{style}.otf")


THEME = Theme(font=_font_file("Semibold"), bold_font=_font_file("Bold"))

INK, PANEL, TEXT, MUTED = THEME.outline, THEME.panel, THEME.text, THEME.muted
GOLD, GREEN, RED = THEME.highlight, THEME.legal, THEME.danger
RAISED: Colour = (0x35, 0x2D, 0x48)
WELL: Colour = (0x1E, 0x18, 0x29)
"""A darker part of a screen's panel."""
RIM: Colour = (0x57, 0x4C, 0x6B)
ROSE: Colour = (0xF0, 0x95, 0x88)
LEAF: Colour = (0xA5, 0xDB, 0x84)
ICE: Colour = (0x9F, 0xDC, 0xF5)
EMBER: Colour = (0xF5, 0x80, 0x2F)
WHITE: Colour = (0xFF, 0xFF, 0xFF)
DUST: Colour = (0xA8, 0x9B, 0x84)
NIGHT: Colour = (0x12, 0x16, 0x1C)
