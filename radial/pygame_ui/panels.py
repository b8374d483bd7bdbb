"""Edit mode's furniture: the picker's panel and rows, the bin, and the carry. Each is centred."""

from radial.pygame_ui.art import Art, Sprite, ink, stack
from radial.pygame_ui.marks import picture
from radial.pygame_ui.placement import (
    BIN_RADIUS,
    PICKER_HEAD,
    PICKER_HEIGHT,
    PICKER_WIDTH,
    ROW_HEIGHT,
    SCROLLBAR_WIDTH,
)
from radial.pygame_ui.theme import Colour, mix

LEFT = 12 - PICKER_WIDTH / 2
RIGHT = PICKER_WIDTH / 2 - SCROLLBAR_WIDTH
ROW_ICON = 30
CARRY_SIZE = 58
BIN_GLYPH = "M-10 -18l2 24h16l2 -24M-3.5 -13l.5 14M3.5 -13l-.5 14"
BIN_LID = "M-13 -19h26M-4.5 -19v-4h9v4"


def picker_panel(art: Art, empty: bool) -> Sprite:
    """The background and the title."""
    theme, top = art.theme, -PICKER_HEIGHT / 2
    style = ink("fill", theme.panel, theme.opacity) + ink("stroke", theme.outline, 1, 2)
    line = f'<path d="M{LEFT} 0H{-LEFT}"{ink("stroke", theme.highlight, 0.5, 1)}/>'
    sprites = [
        art.box(PICKER_WIDTH, PICKER_HEIGHT, 12, style),
        art.box(PICKER_WIDTH - 3, PICKER_HEIGHT - 3, 10.5, ink("stroke", theme.muted, 0.26, 1)),
        art.moved(_from(art, LEFT, theme.words.picker, 17, theme.text, True), 0, top + PICKER_HEAD / 2),
        art.moved(art.shape(line, LEFT, -1, -LEFT, 1), 0, top + PICKER_HEAD - 2),
    ]
    if empty:
        sprites.append(art.text(art.cut(theme.words.picker_empty, 15, RIGHT - LEFT), 15, theme.muted))
    return stack(sprites)


def heading_row(art: Art, title: str) -> Sprite:
    """A provider's title."""
    return art.moved(_from(art, LEFT, title.upper(), 13, art.theme.highlight, True), 0, 5)


def offer_row(art: Art, name: str, icon: str) -> Sprite:
    """An icon and a name."""
    left = art.moved(picture(art, icon, name, ROW_ICON, False), LEFT + ROW_ICON / 2, 0)
    return stack([left, _from(art, LEFT + ROW_ICON + 8, name, 15, art.theme.text, False)])


def row_cursor(art: Art) -> Sprite:
    """The frame behind the active row."""
    gold = art.theme.highlight
    frame = art.box(RIGHT - LEFT + 7, ROW_HEIGHT - 2, 7, ink("fill", gold, 0.2) + ink("stroke", gold, 1, 1.5))
    return art.moved(frame, (LEFT + RIGHT) / 2 - 1.5, 0)


def scroll_thumb(art: Art, length: int) -> Sprite:
    """The scrollbar's handle."""
    return art.box(5, length, 2.5, ink("fill", art.theme.muted, 0.7))


def bin_(art: Art, armed: bool, hovered: bool) -> Sprite:
    """`armed` while a slot's binding is in hand. Its lid opens under the carry."""
    theme, across = art.theme, 2 * BIN_RADIUS - 4
    fill = ink("fill", mix(theme.panel, theme.danger, 0.55 if hovered else 0), theme.opacity)
    edge = ink("stroke", theme.danger, 1, 3) if armed else ink("stroke", theme.outline, 1, 2)
    colour = theme.text if armed else theme.muted
    tilt = ' transform="rotate(-25 -13 -19)"' if hovered else ""
    glyph = f'<g{ink("stroke", colour, 1, 2.4)}><path d="{BIN_GLYPH}"/><path d="{BIN_LID}"{tilt}/></g>'
    label = art.text(art.cut(theme.words.bin, 14, across * 0.72), 14, colour)
    return stack(
        [
            art.box(across, across, across / 2, fill + edge),
            art.shape(glyph, -18, -36, 18, 10),
            art.moved(label, 0, 20),
        ]
    )


def carried(art: Art, name: str, icon: str) -> Sprite:
    """What is in hand, over its shadow."""
    theme, radius = art.theme, CARRY_SIZE / 2
    shadow = art.moved(art.box(CARRY_SIZE, CARRY_SIZE, radius, ink("fill", theme.outline, 0.45)), 2, 4)
    plate = art.box(
        CARRY_SIZE, CARRY_SIZE, radius, ink("fill", theme.panel) + ink("stroke", theme.highlight, 1, 2.5)
    )
    return stack([shadow, plate, picture(art, icon, name, CARRY_SIZE * 0.76, False)])


def _from(art: Art, left: float, text: str, size: float, colour: Colour, bold: bool) -> Sprite:
    """A line that starts at `left` and ends before the scrollbar."""
    line = art.text(art.cut(text, size, RIGHT - left, bold), size, colour, bold)
    return Sprite(line.surface, round(left * art.unit), line.y)
