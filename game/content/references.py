"""Checks that every name in a definition is the name of something. Field types say what they name."""

import re

from game.content.definitions import KINDS, START, Definitions, Written
from game.content.names import Names
from game.content.problems import Report, quote
from game.content.run import FRAMES
from game.content.shapes import fits, nodes
from game.content.wheel import ABILITY, EMOTE, ITEM, POSITION, PROVIDERS

PROVIDED = {ABILITY: "ability", ITEM: "item", POSITION: "slot", EMOTE: "emote"}
"""What each provider's data names."""
BITMAPS = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")
FILTERS = (*PROVIDERS, *{tag.partition(".")[0] for tag in PROVIDERS})


class References:
    """`positions` is the most that each slot can ever have, where that is known."""

    def __init__(
        self, definitions: Definitions, pictures: list[str], positions: dict[str, int], report: Report
    ) -> None:
        self._definitions = definitions
        self._positions = positions
        self._report = report
        self._names = {kind: Names(each.key for each in definitions.all(kind)) for kind in KINDS}
        self._names["picture"] = Names(pictures)
        self._names["frames"] = Names(
            name.removesuffix(end) for name in pictures for end in FRAMES if name.endswith(end)
        )
        self._names["provider"] = Names(PROVIDERS)
        self._names["provider tag"] = Names(FILTERS)

    def check(self, written: Written) -> None:
        """Report a definition's wrong names. It need not have decoded."""
        for node in nodes(written.table, KINDS[written.place.kind or START]):
            if not (node.names and node.value and fits(node)):
                continue
            if node.names == "binding":
                self._binding(written, node.field, node.value)
            elif node.names == "frames":
                self._frames(written, node.field, node.value)
            else:
                self._name(written, node.field, node.names, node.value)

    def _name(self, written: Written, field: str, kind: str, name: str) -> bool:
        if name in self._names[kind]:
            return True
        if kind in KINDS and self._definitions.in_doubt(name):
            return False
        message = f"there is no {kind} {quote(name)}"
        if kind == "picture" and name.lower().endswith(BITMAPS):
            self._report.add(
                written.place, field, f"{quote(name)} is a bitmap, and a picture must be an SVG file"
            )
            return False
        if kind == "picture":
            backslash = not name.isprintable()  # In "gear\bow", TOML reads \b as a control character.
            message += "; write / for \\" if backslash else f" (a file {name}.svg in a folder of content)"
        elif kind not in KINDS:
            message += f" (the providers are {', '.join(PROVIDERS)})"
        self._report.add(written.place, field, message, name, self._names[kind])
        return False

    def _frames(self, written: Written, field: str, prefix: str) -> None:
        if missing := [f"{prefix}{end}.svg" for end in FRAMES if prefix + end not in self._names["picture"]]:
            message = f"an enemy needs four frames, and there is no {', '.join(missing)}"
            others = self._names["frames"] if len(missing) == len(FRAMES) else None
            self._report.add(written.place, field, message, prefix, others)

    def _binding(self, written: Written, field: str, words: str) -> None:
        if not (parts := re.fullmatch(r"(\S+) (\S+)", words)):
            wanted = 'a provider, one space and its data, such as "Action.Item potion"'
            self._report.add(written.place, field, f"expected {wanted}, got {quote(words)}")
        elif self._name(written, field, "provider", parts[1]):
            if parts[1] == POSITION:
                self._position(written, field, parts[2])
            else:
                self._name(written, field, PROVIDED[parts[1]], parts[2])

    def _position(self, written: Written, field: str, data: str) -> None:
        if not (parts := re.fullmatch(r"(.+):(0|[1-9][0-9]{0,4})", data)):
            wanted = 'a slot and an index from 0, such as "Slot.Weapon:0"'
            self._report.add(written.place, field, f"expected {wanted}, got {quote(data)}")
        elif self._name(written, field, PROVIDED[POSITION], parts[1]):
            slot, most = self._definitions.find("slot", parts[1]), self._positions.get(parts[1])
            # An overlay may shrink a slot under an earlier layer's binding, which then only shows grey.
            if slot and most and slot.layer <= written.layer and int(parts[2]) >= most:
                message = f"expected an index from 0 to {most - 1} for {quote(parts[1])}, got {parts[2]}"
                self._report.add(written.place, field, message)
