"""Where the shipped content is, and a picture's file.

Keep its imports light: at the start, the ground is painted while the rest of this package loads.
"""

from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

SHIPPED = Path(str(files("baldric_assets")))

Box = tuple[float, float, float, float]
"""A picture's left, top, width and height in world units. It is drawn with (0, 0) at its position."""


class Picture(NamedTuple):
    """An SVG or PNG file. `box` places a PNG in the world; it is None for an SVG, whose viewBox does that.

    An overlay's picture keeps its bytes in `data`, because its file may be changed or deleted during play.
    """

    file: Path
    box: Box | None = None
    data: bytes | None = None

    def read(self) -> bytes:
        """Return the picture's bytes, as they were when it was loaded."""
        return self.file.read_bytes() if self.data is None else self.data
