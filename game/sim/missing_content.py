"""Loads a player's record under content that may differ from the content that it was saved with.

Nothing is thrown away. Whatever the content lacks is set aside, hidden from play, and saved again. The
loadout does this for items, and the wheel's stores for most bindings (B3); this module does it for the rest.
"""

from msgspec import Struct
from msgspec.structs import replace

from game.content.catalogue import Content
from game.rules.pages import wheel_pages
from game.sim.records import PlayerRecord
from radial import Binding


class MissingContent(Struct, frozen=True):
    """The part of a player's record that the current content has no place for."""

    disabled: frozenset[str]
    known_items: frozenset[str]
    known_abilities: frozenset[str]
    learned: frozenset[str]
    overruled: dict[tuple[str, int], Binding]
    """The player's own bindings in wheel slots that the content locks. The store has the defaults there (B3)."""
    content_disabled: frozenset[str]
    """The slots that the content itself disables. They are not saved as part of the player."""

    def add_to(self, record: PlayerRecord) -> PlayerRecord:
        """Merge what was set aside back into the record of what is in play, for saving."""
        loadout = record.loadout.copy()
        used = {entry["tag"] for entry in loadout["worn"]}
        unsaved = self.content_disabled.intersection(loadout["disabled"]) - used
        loadout["disabled"] = sorted(self.disabled.union(loadout["disabled"]) - unsaved)
        loadout["met"] = [tag for tag in loadout["met"] if tag not in unsaved]
        wheel = {
            layout: [self.overruled.get((layout, index), binding) for index, binding in enumerate(array)]
            for layout, array in record.wheel.items()
        }
        return replace(
            record,
            loadout=loadout,
            known_items=tuple(sorted(self.known_items.union(record.known_items))),
            known_abilities=tuple(sorted(self.known_abilities.union(record.known_abilities))),
            learned=tuple(sorted(self.learned.union(record.learned))),
            wheel=wheel,
        )


def split_record(record: PlayerRecord, content: Content) -> tuple[PlayerRecord, MissingContent]:
    """Split a record into the part that can be played and the part whose content is missing."""
    saved = record.loadout.copy()
    owned = [each["item"] for each in (*saved["worn"], *saved["waiting"])]
    items = {*record.known_items, *owned, *(stack["item"] for stack in saved["inventory"])}
    abilities = {*record.known_abilities, *record.learned}
    missing = MissingContent(
        disabled=frozenset(saved["disabled"] - content.slots.keys()),
        known_items=frozenset(items - content.items.keys()),
        known_abilities=frozenset(abilities - content.abilities.keys()),
        learned=frozenset(record.learned - content.abilities.keys()),
        overruled={
            (page.layout, index): binding
            for page in wheel_pages(content)
            for index, (slot, binding) in enumerate(
                zip(page.slots, record.wheel.get(page.layout, ()), strict=False)
            )
            if not slot.writable
        },
        content_disabled=frozenset(tag for tag, slot in content.slots.items() if slot.disabled),
    )
    saved["disabled"] = [tag for tag in saved["disabled"] if tag in content.slots]
    playable = replace(
        record,
        loadout=saved,
        known_items=tuple(sorted(items - missing.known_items)),
        known_abilities=tuple(sorted(abilities - missing.known_abilities)),
        learned=tuple(sorted(set(record.learned) - missing.learned)),
    )
    return playable, missing
