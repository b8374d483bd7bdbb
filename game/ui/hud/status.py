"""The top of the HUD: health, gold and stats, and the wave counter."""

from pygame import FRect

from game.content.effects import Stats
from game.protocol.snapshots import MAX_HEALTH, Phase, RunState
from game.ui.context import Context
from game.ui.render.painter import UiPainter
from game.ui.render.style import GOLD, LEAF, MUTED, RED, ROSE, TEXT, Colour

MARGIN = 14
VITALS = FRect(MARGIN, MARGIN, 268, 66)
RUN_WIDTH, RUN_HEIGHT, WARNING_HEIGHT = 236, 52, 27
STATS = ("damage", "speed", "armour")
LOW_HEALTH = 30


def stat_words(stats: Stats, name: str) -> tuple[str, Colour]:
    """Return a stat as a signed percentage, and the colour for its sign."""
    percent = round(100 * getattr(stats, name))
    return f"{percent:+}%".replace("-", "−"), LEAF if percent > 0 else ROSE if percent < 0 else MUTED


def brief(gold: int) -> str:
    """Abbreviate an amount of gold to at most four characters, rounding down.

    >>> [brief(each) for each in (9999, 12_345, 999_999, 1_000_000, 10**12)]
    ['9999', '12k', '999k', '1M', '1T']
    """
    if gold < 10_000:
        return str(gold)
    thousands = min(4, (len(str(gold)) - 1) // 3)
    return f"{gold // 1000**thousands}{'kMGT'[thousands - 1]}"


def draw_vitals(painter: UiPainter, context: Context, on_right: bool = False) -> None:
    """Draw health, gold, and the damage, speed and armour stats, in one of the top corners."""
    health, condition = context.client.pawn.health, context.validator.combat_state
    beating = (
        health <= LOW_HEALTH and context.game_clock.ms % 600 < 200 and not context.settings.now.reduced_motion
    )
    state = (health, beating, condition.gold, condition.stats, on_right)
    painter.draw_cached(state, _vitals, *state)


def _vitals(painter: UiPainter, health: int, beating: bool, gold: int, stats: Stats, on_right: bool) -> None:
    box = VITALS.move_to(right=painter.area.right - MARGIN) if on_right else VITALS
    x, y = box.topleft
    painter.box(box, opacity=0.94)
    painter.meter(FRect(x + 40, y + 10, 148, 21), health / MAX_HEALTH, RED)
    painter.icon("icons/heart", x + 22, y + 21, 34 if beating else 28)
    painter.text(str(health), x + 114, y + 20, 15, align="centre", outlined=True)
    painter.icon("icons/coin", x + 207, y + 21, 22)
    painter.text(brief(gold), x + 221, y + 21, 17, GOLD, width=44, bold=True)
    for index, name in enumerate(STATS):
        words, colour = stat_words(stats, name)
        painter.icon(f"icons/stat_{name}", x + 22 + 86 * index, y + 49, 20)
        painter.text(words, x + 37 + 86 * index, y + 49, 15, colour)


def run_rect(painter: UiPainter) -> FRect:
    """Return the wave counter's box, with the room below it for the "Not saving" warning."""
    return FRect(painter.area.right - MARGIN - RUN_WIDTH, MARGIN, RUN_WIDTH, RUN_HEIGHT + WARNING_HEIGHT)


def draw_run(painter: UiPainter, context: Context, run: RunState) -> None:
    """Draw the wave's number and name, and how many enemies are left."""
    painter.draw_cached((run.phase, run.wave, run.enemies_left, context.client.saving), _run, context, run)


def _run(painter: UiPainter, context: Context, run: RunState) -> None:
    waves = list(context.content.waves.values())
    box = run_rect(painter).move_to(h=RUN_HEIGHT)
    painter.box(box, opacity=0.94)
    camp = run.phase is Phase.CAMP
    heading = f"{'Next: wave' if camp else 'Wave'} {run.wave} of {len(waves)}"
    if context.client.welcome and context.client.welcome.sandbox:
        heading = f"Sandbox · {heading}"
    painter.text(heading, box.x + 12, box.y + 15, 14, MUTED, width=212, bold=True)
    if not context.client.saving:
        wide = painter.text(
            "Not saving", box.right - 4, box.bottom + 16, 16, ROSE, align="right", outlined=True
        )
        painter.icon("icons/warning", box.right - 18 - wide, box.bottom + 16, 22)
    room = 212.0
    if not camp:
        left = painter.text(str(run.enemies_left), box.right - 12, box.y + 34, 20, align="right", bold=True)
        painter.icon("icons/skull", box.right - 26 - left, box.y + 34, 24)
        room -= left + 32
    painter.text(waves[run.wave - 1].name, box.x + 12, box.y + 34, 18, TEXT, width=room, bold=True)
