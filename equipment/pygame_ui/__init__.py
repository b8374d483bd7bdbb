"""The loadout screen and the rig's drawing, for pygame-ce games. See docs/loadout-screen.md and docs/rig.md.

The names here are public, and the other modules are internal. It draws with `radial.pygame_ui`, so importing it
without `radial` or pygame-ce raises `ImportError`.
"""

from importlib import import_module

import_module("radial.pygame_ui")  # It says what to install if pygame-ce is missing.

from equipment.pygame_ui.cells import BagCell, Cell, SetCell  # noqa: E402
from equipment.pygame_ui.figure import DrawFigure, Figure, FigurePanel  # noqa: E402
from equipment.pygame_ui.options import LoadoutControls, LoadoutWords  # noqa: E402
from equipment.pygame_ui.rig import RigView  # noqa: E402
from equipment.pygame_ui.screen import LoadoutScreen  # noqa: E402

__all__ = [
    "BagCell",
    "Cell",
    "DrawFigure",
    "Figure",
    "FigurePanel",
    "LoadoutControls",
    "LoadoutScreen",
    "LoadoutWords",
    "RigView",
    "SetCell",
]
