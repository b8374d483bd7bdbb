"""Pages and slots as a designer may type them."""

import pytest

from radial import EMPTY, Slot
from tests.radial.wheels import FIRE, FORGOTTEN, LAYOUT, Spells, opened, page


@pytest.mark.parametrize(("word", "slices", "left"), [("clear", 2, EMPTY), ("hide", 1, FORGOTTEN)])
def test_stale_policy_may_be_its_word(word, slices, left):
    menu = opened(page(FIRE, FORGOTTEN, stale=word), Spells())
    assert (len(menu.slices), menu.store.bindings(LAYOUT)[1]) == (slices, left)


def test_unknown_stale_policy_is_named():
    with pytest.raises(ValueError, match="'drop' is not a valid StalePolicy"):
        page(FIRE, stale="drop")


def test_one_string_is_not_taken_for_a_filter_of_letters():
    with pytest.raises(TypeError, match="not the string 'Spell'"):
        Slot(filter="Spell")
