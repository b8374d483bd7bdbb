"""How many positions worn items can add to each slot. It must have an end, and a near one."""

from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from game.content.definitions import Definitions, Written
from game.content.limits import MOST_EXTRA_POSITIONS
from game.content.problems import Report, quote


def most_positions(definitions: Definitions, report: Report) -> dict[str, int]:
    """The most positions that each slot can have at once; nothing, if broken content leaves that unknown."""
    most = {tag: slot.count for tag, slot in definitions.specs("slot").items()}
    # For each slot, and each slot whose items add to it: the most that one item adds, and that item.
    givers: dict[str, dict[str, tuple[int, Written]]] = {tag: {} for tag in most}
    for item in definitions.all("item"):
        extras = item.spec.extra_positions if item.spec and item.spec.slot in most else ()
        for tag in {extra.slot for extra in extras if extra.slot in most}:
            count = sum(extra.count for extra in extras if extra.slot == tag)
            if count > givers[tag].get(item.spec.slot, (0, item))[0]:
                givers[tag][item.spec.slot] = (count, item)

    order: list[str] | None = None
    looped = False
    while order is None:
        try:
            order = list(TopologicalSorter(givers).static_order())
        except CycleError as error:
            loop, looped = error.args[1], True
            source, tag = max(pairwise(loop), key=lambda s: givers[s[1]][s[0]][1].layer)
            through = "" if source == tag else f" (through {quote(tag)})"
            message = f"adds positions to its own slot{through}, so more of it could be worn without end"
            report.add(givers[tag].pop(source)[1].place, "extra_positions", message)

    added: list[tuple[int, Written]] = []
    for tag in order:
        for source, (count, item) in givers[tag].items():
            added.append((count * most[source], item))
            most[tag] += count * most[source]
    if (total := sum(count for count, _ in added)) > MOST_EXTRA_POSITIONS:
        _, item = max(added, key=lambda each: (each[1].layer, each[0]))
        message = f"worn items could add {total} positions in all; the limit is {MOST_EXTRA_POSITIONS}"
        report.add(item.place, "extra_positions", message)
    return {} if looped or not definitions.sound else most
