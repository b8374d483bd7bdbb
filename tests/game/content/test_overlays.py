import shutil
import unicodedata

import msgspec
import pytest

from game.content.files import SHIPPED
from game.content.loading import ContentError, load_content
from tests.game.content.samples import SVG, item, load, only_problem, problems, write
from tests.game.party import shipped

CLEAN = item('text = """Épée\n剣"""\ncooldown = 5\nprice = 3', id="épée_तलवार", icon="icons/épée")
ICON = {"icons/épée.svg": SVG}


def nfd(text):
    return unicodedata.normalize("NFD", text)


SAVED = {
    "byte-order mark": {"a.toml": "\ufeff" + CLEAN, "icons/épée.svg": "\ufeff" + SVG},
    "crlf": {"a.toml": CLEAN.replace("\n", "\r\n"), **ICON},
    "cr": {"a.toml": CLEAN.replace("\n", "\r"), **ICON},
    "capital extensions": {"A.TOML": CLEAN, "icons/épée.SVG": SVG},
    "decomposed file name": {"a.toml": CLEAN, nfd("icons/épée.svg"): SVG},
    "decomposed text": {"a.toml": nfd(CLEAN), **ICON},
    "spaces and scripts": {"мои мечи/剣 (1).toml": CLEAN, **ICON},
    "hidden files": {
        "a.toml": CLEAN,
        **ICON,
        "._a.toml": b"\0\5",
        ".git/b.toml": "[",
        "icons/._b.svg": b"\0",
    },
    "other files": {"a.toml": CLEAN, **ICON, "notes.txt": "[", "a.toml~": "[", "empty.toml": ""},
    "whole float": {"a.toml": CLEAN.replace("= 5", "= 5.0").replace("= 3", "= 3.0"), **ICON},
    "defaults written out": {"a.toml": CLEAN + "thorns = 0\nmodifiers = { speed = -0.0 }", **ICON},
    "single brackets": {"a.toml": CLEAN.replace("[[item]]", "[item]"), **ICON},
    "backslash": {"a.toml": CLEAN.replace("icons/", "icons\\\\"), **ICON},
    "extension in a name": {"a.toml": CLEAN.replace("icons/épée", "art/icons/épée.svg"), **ICON},
    "like assets": {"content/a.toml": CLEAN, "art/icons/épée.svg": SVG},
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_loads_like_a_clean_one(tmp_path, way):
    clean, saved = load(tmp_path / "clean", {"a.toml": CLEAN, **ICON}), load(tmp_path / "my mod", SAVED[way])
    spec = saved.items["épée_तलवार"]
    assert (spec.text, spec.cooldown, spec.price, spec.icon) == ("Épée\n剣", 5, 3, "icons/épée")
    assert saved.fingerprint == clean.fingerprint != shipped().fingerprint
    assert saved.art.keys() == clean.art.keys()
    assert saved.art[spec.icon].file.is_file()


def test_the_same_id_replaces_a_definition_whole_and_in_place(tmp_path):
    content = load(tmp_path, item(id="bow"))
    assert (content.items["bow"].name, content.items["bow"].actors) == ("Probe", ())
    assert list(content.items) == list(shipped().items)


def test_a_later_overlay_wins(tmp_path):
    first = write(tmp_path / "z", {"a.toml": item("price = 1"), "icons/bow.svg": SVG})
    second = write(tmp_path / "a", {"a.toml": item("price = 2"), "icons/bow.svg": SVG})
    content = load_content([first, second])
    assert content.items["probe"].price == 2
    assert content.art["icons/bow"].file == second / "icons/bow.svg"


def test_new_definitions_come_last_in_the_order_of_their_paths(tmp_path):
    content = load(tmp_path, {"b.toml": item(id="b"), "a/z.toml": item(id="a"), "C.toml": item(id="c")})
    assert list(content.items)[-3:] == ["c", "a", "b"]


def test_start_is_replaced_field_by_field(tmp_path):
    content = load(tmp_path, {"a.toml": "[start]\ngold = 12345", "b.toml": "[start]\nbag = []"})
    assert content.start == msgspec.structs.replace(shipped().start, gold=12345, bag=())


def test_the_shipped_folder_laid_over_itself_changes_nothing():
    assert load_content([SHIPPED / "content"]).fingerprint == shipped().fingerprint


@pytest.mark.parametrize("text", [item(), item(id="sword"), "[start]\ngold = 1"])
def test_a_duplicate_in_one_layer_names_both_files(tmp_path, text):
    problem = only_problem(tmp_path, {"a.toml": text, "b.toml": text})
    assert problem.file == str(tmp_path / "b.toml")
    assert problem.message.startswith(f"already defined at {tmp_path / 'a.toml'}:")


def test_a_picture_given_twice_names_both_files(tmp_path):
    text = str(only_problem(tmp_path, {"icons/x.svg": SVG, "art/icons/x.svg": SVG}))
    assert str(tmp_path / "icons/x.svg") in text and str(tmp_path / "art/icons/x.svg") in text


@pytest.mark.parametrize("files", [item(id="Sword"), {"icons/Sword.svg": SVG}])
def test_a_replacement_in_another_letter_case_is_ambiguous(tmp_path, files):
    assert "differs only in letter case" in only_problem(tmp_path, files).message


def test_a_base_must_have_what_the_game_runs_on(tmp_path):
    shutil.copytree(SHIPPED / "art", tmp_path / "art")
    write(tmp_path / "content", "[start]")
    with pytest.raises(ContentError, match=r'(?s)\[\[page\]\].*\[\[wave\]\].*"Slot.Weapon"'):
        load_content(base=tmp_path)


def test_the_base_pictures_are_parsed_only_when_asked(tmp_path):
    for part in ("art", "content"):
        shutil.copytree(SHIPPED / part, tmp_path / part)
    write(tmp_path, {"art/icons/unknown.svg": "<svg"})
    assert load_content(base=tmp_path).fingerprint == shipped().fingerprint
    with pytest.raises(ContentError, match=r"unknown\.svg:1: not well-formed"):
        load_content(base=tmp_path, base_art=True)


def test_a_folder_with_a_documents_name_is_only_a_folder(tmp_path):
    assert problems(tmp_path, {"a.toml/b.toml": "["})[0].file == str(tmp_path / "a.toml" / "b.toml")
