import json

import pytest
import tomli
from jsonschema import Draft7Validator

from game.content.files import SHIPPED
from game.content.schema import MANUAL, ROOT, SCHEMA, build_schema
from tests.game.content.samples import item, page

STORED = json.loads(SCHEMA.read_text("utf-8"))
FILES = [*(SHIPPED / "content").glob("*.toml"), *(ROOT / "docs" / "examples").rglob("*.toml")]
FILES = [path for path in FILES if path.name != "pyproject.toml"]


def accepts(text):
    return Draft7Validator(STORED).is_valid(tomli.loads(text))


def test_the_schema_is_current():
    assert build_schema(MANUAL.read_text("utf-8")) == STORED, "run: python -m game.content.schema"
    Draft7Validator.check_schema(STORED)


def test_every_field_has_a_description():
    fields = [
        each for struct in STORED["definitions"].values() for each in struct.get("properties", {}).values()
    ]
    assert len(fields) > 100 and all(each["description"] for each in fields)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_it_accepts_the_shipped_content_and_the_examples(path):
    Draft7Validator(STORED).validate(tomli.loads(path.read_text("utf-8")))


@pytest.mark.parametrize(
    "text",
    [
        '[[item]]\nid = "spear"\npatch = true\nprice = 3.0',
        item(id="épée"),
        '[[sprite]]\nid = "gear/axe"\norigin = [1, 2]',
    ],
)
def test_it_accepts_patches_sprites_and_any_script(text):
    assert accepts(text)


@pytest.mark.parametrize(
    "text",
    [
        '[[item]]\nid = "spear"\nprice = 3',
        item("coldown = 1"),
        item("price = -1"),
        item(id="my sword"),
        item('swing = "slsh"'),
        item('effects = [{ kind = "heal", damage = 1 }]'),
        item("effects = [{ amount = 1 }]"),
        page(""),
        "[[weapon]]",
    ],
)
def test_it_refuses_what_check_refuses(text):
    assert not accepts(text)
