"""Everything that a host may restyle or translate: colours, fonts, size and words."""

from dataclasses import dataclass
from os import PathLike

from radial.outcomes import Refusal

Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Words:
    """Every word that the wheel shows, beyond those of providers and pages. `{}` is filled in."""

    empty: str = "Empty"
    unnamed: str = "Missing"
    unavailable: str = "Not available now"
    cooling: str = "Ready in {} s"
    waiting: str = "Waiting for the server"
    only: str = "Only for {}"
    page: str = "Page {}"
    editing: str = "Editing: {}"
    idle: str = "Aim at a slice"
    idle_editing: str = "Pick something up"
    carrying: str = "Choose a slot"
    will_bind: str = "Place it here"
    will_replace: str = "Replace {}"
    will_swap: str = "Swap with {}"
    will_discard: str = "Take it off the wheel"
    picker: str = "Add to the wheel"
    picker_empty: str = "Nothing to add yet"
    bin: str = "Remove"
    # Refusals
    locked: str = "That slot is locked"
    filter_mismatch: str = "That does not fit there"
    nothing_there: str = "That slot is empty"
    no_highlight: str = "Aim at a slot first"
    refused: str = "That cannot be done"
    # Hints
    use: str = "Use"
    release: str = "Release to use"
    turn: str = "Page"
    edit: str = "Edit"
    cancel: str = "Cancel"
    done: str = "Done"
    aim: str = "Aim"
    take: str = "Pick up"
    drop: str = "Place"
    put_back: str = "Put back"
    browse: str = "List"
    back: str = "Wheel"
    choose: str = "Choose"
    scroll: str = "Scroll"
    drag: str = "Drag"
    let_go: str = "Let go"
    click: str = "Click"
    arrows: str = "Arrows"
    stick: str = "R stick"
    dpad: str = "D-pad"

    def refusal(self, refusal: Refusal) -> str:
        """A refusal in plain words."""
        return {
            Refusal.LOCKED: self.locked,
            Refusal.FILTER_MISMATCH: self.filter_mismatch,
            Refusal.EMPTY: self.nothing_there,
            Refusal.NO_HIGHLIGHT: self.no_highlight,
        }.get(refusal, self.refused)


@dataclass(frozen=True)
class Theme:
    """A font of None is pygame's own. `diameter` is the ring's, and everything else grows with it."""

    panel: Colour = (0x22, 0x1C, 0x30)
    outline: Colour = (0x1D, 0x16, 0x26)
    text: Colour = (0xF5, 0xED, 0xD8)
    muted: Colour = (0xB0, 0xA6, 0xBA)
    highlight: Colour = (0xF2, 0xB4, 0x41)
    legal: Colour = (0x6F, 0xB3, 0x53)
    danger: Colour = (0xD9, 0x43, 0x3F)
    opacity: float = 0.92
    ring_opacity: float = 0.74
    font: str | PathLike[str] | None = None
    bold_font: str | PathLike[str] | None = None
    diameter: int = 440
    words: Words = Words()

    def __post_init__(self) -> None:
        if self.diameter <= 0:
            raise ValueError(f"a wheel's diameter must be positive, not {self.diameter}")


def mix(a: Colour, b: Colour, part: float) -> Colour:
    """The colour `part` of the way from `a` to `b`."""
    red, green, blue = (round(x + (y - x) * part) for x, y in zip(a, b, strict=True))
    return red, green, blue
