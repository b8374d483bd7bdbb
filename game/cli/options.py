"""The flags that several commands share, so that each means the same everywhere."""

from argparse import ArgumentParser
from pathlib import Path


def add_content(parser: ArgumentParser) -> None:
    """`--content`, for `load_content`."""
    parser.add_argument(
        "--content",
        metavar="DIR",
        type=Path,
        action="append",
        default=[],
        help="lay a folder of TOML and SVG over the shipped content; may be repeated",
    )
