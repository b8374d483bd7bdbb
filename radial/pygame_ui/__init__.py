"""Draws a `radial.Menu` with pygame, and feeds it pygame's events. docs/radial.md is the manual.

Input: `driver` routes events to `aiming` and `rebinding`. Output: `painter` lays out sprites, which `ring`,
`captions`, `panels` and `marks` paint once and `art` keeps. `placement` is the geometry that both share.
"""

from radial.pygame_ui.art import Icons
from radial.pygame_ui.controls import Button, Controls, Mode
from radial.pygame_ui.cues import Cue
from radial.pygame_ui.theme import Theme, Words
from radial.pygame_ui.tiles import Tiles
from radial.pygame_ui.wheel import Wheel

__all__ = ["Button", "Controls", "Cue", "Icons", "Mode", "Theme", "Tiles", "Wheel", "Words"]
