"""The boss's bar: its health, divided into phases, with its present defence and what beats it."""

from pygame import FRect

from game.client.interpolation import RenderState
from game.content.enemies import Defence, EnemyDef
from game.protocol.enemies import EnemyFlag
from game.ui.context import Context
from game.ui.defences import WORDS, advice, best_counter
from game.ui.render.painter import UiPainter, text_line
from game.ui.render.style import GOLD, INK, LEAF, MUTED, RED

WIDTH, TOP, HEIGHT = 400, 14, 68
BREAKABLE = (Defence.GUARDED, Defence.PLATED)
"""These stay down once broken. The others come and go by the moment, so their advice stays."""


def boss_rect(painter: UiPainter) -> FRect:
    """Return the bar's box."""
    return FRect(painter.area.centerx - WIDTH / 2, TOP, WIDTH, HEIGHT)


def draw_boss(painter: UiPainter, context: Context, state: RenderState) -> None:
    """Draw the bar of the first boss in the arena, if there is one."""
    for number, kind in enumerate(context.content.enemy_kinds):
        if kind.boss and (found := state.enemies["kind"] == number).any():
            rows = state.enemies[found]
            shown = kind, int(rows["health"][0]) / 255, EnemyFlag(int(rows["marks"][0])) & ~EnemyFlag.HIT
            painter.draw_cached((shown, context.client.gear_changes), _bar, context, *shown)
            return


def _bar(painter: UiPainter, context: Context, kind: EnemyDef, health: float, flags: EnemyFlag) -> None:
    box = boss_rect(painter)
    meter = FRect(box.x + 12, box.y + 27, box.w - 24, 15)
    phase = sum(health < each.below for each in kind.phases)
    painter.box(box, opacity=0.94)
    painter.text(kind.name, meter.x, box.y + 14, 17, width=meter.w - 110, bold=True)
    painter.meter(meter, health, RED)
    for each in kind.phases:
        notch = FRect(meter.x + 1 + (meter.w - 4) * each.below, meter.y + 1, 2, meter.h - 2)
        painter.box(notch, INK if health > each.below else MUTED, None, opacity=1, radius=0)
    if kind.phases:
        words = f"Phase {phase + 1} of {len(kind.phases) + 1}"
        painter.text(words, meter.right, box.y + 15, 14, MUTED, align="right", bold=True)

    defences = kind.phases[phase - 1].defences if phase else kind.defences
    standing = [each for each in defences if each not in BREAKABLE or EnemyFlag[each.name] in flags]
    y = box.bottom - 14
    if not standing:
        painter.text("Exposed. Strike with anything", box.centerx, y, 15, LEAF, align="centre", bold=True)
        return
    words = f"{WORDS[standing[0]].state}. {advice(context.validator, standing[0])}"
    line = painter.renderer.get(text_line, words, 15, GOLD, meter.w - 28, True, False)
    painter.put(line, box.centerx + 12, y)
    if counter := best_counter(context.validator, standing[0]):
        painter.icon(counter.icon, box.centerx - painter.size_of(line)[0] / 2 - 2, y, 21)
