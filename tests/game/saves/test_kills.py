"""Real kills, at random moments."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


def aftermath(folder, way):
    command = [sys.executable, "-m", "tests.game.saves.kills", str(folder), way]
    return json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[3]))


def test_200_kills_lose_no_save(tmp_path):
    seen = aftermath(tmp_path, "as shipped")
    assert (seen["kills"], seen["lost"]) == (200, 0)
    assert seen["during a write"] > 0


def test_the_kills_catch_a_save_that_is_written_in_place(tmp_path):
    assert aftermath(tmp_path, "in place")["lost"]
