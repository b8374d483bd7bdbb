"""docs/equipment.md shows real code and real output, and leaves nothing public out."""

import doctest
import re

import equipment
from tests.docs.pages import DOCS, blocks, python, read

MANUAL = read("equipment.md")


def test_manual_quotes_the_example():
    assert blocks(MANUAL, "python") == [read("examples/two_weapons.py")]


def test_example_prints_what_the_manual_shows():
    assert blocks(MANUAL, "text") == [python("docs/examples/two_weapons.py")]


def test_manuals_sessions_run():
    failed, attempted = doctest.testfile(str(DOCS / "equipment.md"), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_reference_names_everything_public():
    prose = re.sub(r"```.*?```", "", MANUAL, flags=re.DOTALL)
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`(.*?)`", prose))))
    classes = (equipment.Equipment, equipment.Host, equipment.Item, equipment.Layout)
    members = {name for each in classes for name in dir(each) if not name.startswith("_")}
    assert {*equipment.__all__, *members, *equipment.Refusal} - named == set()
