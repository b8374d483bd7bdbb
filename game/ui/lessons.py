"""The first two minutes: each lesson is a card that stays until the player has done the thing, in any order."""

import math
from collections.abc import Callable

from pygame import FRect

from game.content.gear import TOOL, WEAPON
from game.protocol.snapshots import Phase
from game.ui.actions import ACCEPT, AIMS, MOVES, Action
from game.ui.context import Context
from game.ui.hands import Hands
from game.ui.hud.vitals import VITALS
from game.ui.pen import Pen, cap, flow
from game.ui.style import GOLD, INK, LEAF, MUTED, PANEL, RIM, TEXT
from radial.pygame_ui import Mode

WALKED = 90
PRAISE_MS = 700


def _aim(hands: Hands) -> str:
    keys = "".join(map(hands.cap, AIMS)) if hands.bindings[Action.AIM_UP] else ""
    return {"mouse": "the mouse", "key": keys, "pad": cap("R stick")}[hands.device]


def _walk(hands: Hands, _: Mode) -> str:
    return f"Walk with {cap('L stick') if hands.device == 'pad' else ''.join(map(hands.cap, MOVES))}"


def _wheel(hands: Hands, mode: Mode) -> str:
    button, aim = hands.cap(Action.WHEEL), cap("Arrows") if hands.device == "key" else _aim(hands)
    if mode is Mode.TOGGLE:
        return f"Press {button} and point at a slice with {aim} to choose it. Press again to use it."
    return f"Hold {button} and point at a slice with {aim} to choose it. Let go to use it."


def _pages(hands: Hands, _: Mode) -> str:
    turn = cap("Scroll") if hands.device == "mouse" else hands.cap(Action.NEXT_PAGE)
    return f"Open the wheel with {hands.cap(Action.WHEEL)} and turn its page with {turn}"


def _rebind(hands: Hands, _: Mode) -> str:
    how = "drag something from the list onto a slot."
    if hands.device != "mouse":
        how = f"pick from the list with {hands.cap(ACCEPT)} and place it on a slot."
    return f"With the wheel open, press {hands.cap(Action.EDIT)} and {how}"


def _equip(hands: Hands, _: Mode) -> str:
    verb = "drag" if hands.device == "mouse" else "move"
    return f"Press {hands.cap(Action.LOADOUT)} and {verb} something from your bag onto a slot."


LESSONS: dict[str, tuple[str, Callable[[Hands, Mode], str]]] = {
    "walk": ("Move", _walk),
    "strike": (
        "Strike",
        lambda h, _: f"Aim with {_aim(h)} and hit the dummy, or a foe, with {h.cap(Action.ATTACK)}",
    ),
    "switch": ("Switch", lambda h, _: f"Press {h.cap(Action.NEXT_WEAPON)} to draw your next weapon."),
    "wheel": ("The wheel", _wheel),
    "pages": ("Pages", _pages),
    "rebind": ("Make it yours", _rebind),
    "equip": ("Equip", _equip),
    "gong": ("Fight", lambda h, _: f"Walk to the gong and strike it with {h.cap(Action.INTERACT)}"),
    "block": (
        "Block",
        lambda h, _: f"Hold {h.cap(Action.BLOCK)} to raise your shield. It needs a free hand.",
    ),
    "tool": (
        "Tools",
        lambda h, _: (
            f"{h.cap(Action.TOOL)} uses your tool. Press {h.cap(Action.NEXT_TOOL)} for the next one."
        ),
    ),
}


class Lessons:
    """It watches the replicas for most of them. `learn` is for those that leave no mark there."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._start = context.client.pawn.motion[:2]
        self._seen = self._marks()
        self._praised = ("", 0)

    @property
    def current(self) -> str | None:
        """The first lesson that is still to be learned."""
        return next((name for name in LESSONS if name not in self._context.settings.now.lessons), None)

    def learn(self, name: str) -> None:
        """The player has done it."""
        context = self._context
        if name not in context.settings.now.lessons:
            if name == self.current:
                self._praised = name, context.pace.ms + PRAISE_MS
                context.sounds.play("pickup", 0.6)
            context.settings.change(lessons=(*context.settings.now.lessons, name))

    def skip(self) -> None:
        """Put them all away."""
        self._context.settings.change(lessons=tuple(LESSONS))

    def update(self) -> None:
        """Notice what has been done since the last frame."""
        client = self._context.client
        if self.current is None:
            self._start, self._seen = client.pawn.motion[:2], {}
            return
        marks = self._marks()
        for name in marks:
            if marks[name] != self._seen.get(name, marks[name]) and (
                name != "equip" or self._context.screens
            ):
                self.learn(name)
        self._seen = marks
        if math.dist(self._start, client.pawn.motion[:2]) > WALKED:
            self.learn("walk")
        if client.pawn.stance.guard:
            self.learn("block")
        if client.scenery and client.scenery.run.phase is Phase.WAVE:
            self.learn("gong")

    def draw(self, pen: Pen) -> None:
        """The card, under the vitals."""
        context, praised = self._context, self._context.pace.ms < self._praised[1]
        name = self._praised[0] if praised else self.current
        if name is None:
            return
        title, words = LESSONS[name]
        body = pen.art.get(
            flow, words(context.hands, context.settings.now.wheel_mode), 17, TEXT, VITALS.w - 28
        )
        width, height = pen.size_of(body)
        box = FRect(VITALS.x, VITALS.bottom + 10, VITALS.w, height + 78)
        pen.box(box, PANEL, LEAF if praised else GOLD, line=2)
        pen.text(
            "Well done" if praised else title,
            box.x + 14,
            box.y + 21,
            19,
            LEAF if praised else GOLD,
            bold=True,
        )
        pen.put(body, box.x + 14 + width / 2, box.y + 39 + height / 2)
        for index, each in enumerate(LESSONS):
            done = each in context.settings.now.lessons
            dot = FRect(box.x + 14 + 15 * index, box.bottom - 24, 10, 10)
            pen.box(dot, GOLD if done else INK, None if done else RIM, opacity=1, radius=5)
        pen.prompt(
            f"{context.hands.cap(Action.SKIP)} Skip", box.right - 12, box.bottom - 19, 13, MUTED, "right"
        )

    def _marks(self) -> dict[str, object]:
        client = self._context.client
        gear = client.gear[client.me]
        weapon, tool = gear.active(WEAPON), gear.active(TOOL)
        return {
            "switch": weapon and weapon.id,
            "tool": tool and tool.id,
            "equip": [entry.id for entry in gear.entries()],
            "rebind": [client.wheel.bindings(page.layout) for page in client.wheel.pages],
        }
