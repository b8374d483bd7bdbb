"""Lays a frame's wedges out around the ring's centre, and keeps the layout of those that have not changed."""

from typing import NamedTuple

from radial.controller import Look, Placement, SliceFrame, Tone
from radial.geometry import polar
from radial.pygame_ui import ring
from radial.pygame_ui.drawing import Layer, Sprite, SpriteRenderer
from radial.pygame_ui.marks import badges, timer

Face = tuple[Tone, Look, bool]
"""What a wedge's picture depends on. The flag is whether it cools down."""


class _Wedge(NamedTuple):
    """A wedge's picture. `badges` go over the sweep of one that cools down."""

    face: Face
    sprite: Sprite
    badges: list[Sprite]
    heading: tuple[float, float]
    """One design unit outwards, in pixels."""
    icon: tuple[int, int]
    """The icon's centre, in pixels from the ring's."""
    icon_size: float


class Wedges:
    """The wedges of a ring of one size, in one place."""

    def __init__(self, renderer: SpriteRenderer, placement: Placement, count: int, with_digits: bool) -> None:
        self._renderer = renderer
        self._centre = placement.centre
        self._count = count
        self._with_digits = with_digits
        self._wedges: dict[tuple[int, bool], _Wedge] = {}
        self._resting: dict[int | None, tuple[object, list[Layer]]] = {}  # By the wedge that is left out.

    def layers(
        self, slices: tuple[SliceFrame, ...], chosen: int | None, spread: float, lift: float
    ) -> tuple[list[Layer], list[Layer]]:
        """Return the layers of all wedges but the `chosen` one, and of that one.

        Each is `spread` design units out from its place, and the chosen one a further `lift`.
        """
        faces = [(each.tone, each.look, each.cooldown is not None) for each in slices]
        made_from, resting = self._resting.get(chosen, (None, []))
        if made_from != (faces, spread):
            resting = []
            for index, slice_ in enumerate(slices):
                if index != chosen:
                    resting += self._placed(self._wedge(index, slice_, faces[index]), spread)
            resting.sort(key=_row_first)  # It is faster to go down the surface once than around it.
            self._resting[chosen] = (faces, spread), resting
        others, lifted = [*resting], list[Layer]()
        for index, slice_ in enumerate(slices):
            if index == chosen or slice_.cooldown:
                wedge, into, out = self._wedge(index, slice_, faces[index]), others, spread
                if index == chosen:
                    into, out = lifted, spread + lift * (self._count > 1)
                    lifted += self._placed(wedge, out)
                if slice_.cooldown:
                    x, y = self._anchor(wedge, out)
                    for sprite in timer(self._renderer, slice_.cooldown, wedge.icon_size) + wedge.badges:
                        into.append(sprite.at(x + wedge.icon[0], y + wedge.icon[1]))
        return others, lifted

    def _placed(self, wedge: _Wedge, out: float) -> list[Layer]:
        return wedge.sprite.layers(*self._anchor(wedge, out))

    def _anchor(self, wedge: _Wedge, out: float) -> tuple[int, int]:
        (x, y), (across, down) = self._centre, wedge.heading
        return x + round(across * out), y + round(down * out)

    def _wedge(self, index: int, slice_: SliceFrame, face: Face) -> _Wedge:
        wedge = self._wedges.get((index, slice_.highlighted))
        if wedge is None or wedge.face != face:
            renderer = self._renderer
            sprite = renderer.get(ring.wedge, index, self._count, *face, self._with_digits)
            x, y, size, over = 0.0, 0.0, 0.0, []
            if slice_.cooldown:
                x, y, size, _ = ring.icon_place(renderer, index, self._count, slice_.look)
                over = badges(renderer, slice_.look, size)
            icon = round(x * renderer.unit), round(y * renderer.unit)
            wedge = _Wedge(face, sprite, over, polar(slice_.angle, renderer.unit), icon, size)
            self._wedges[index, slice_.highlighted] = wedge
        return wedge


def _row_first(layer: Layer) -> tuple[int, int]:
    return layer[1][::-1]
