"""Reads the manual's pages and runs its examples."""

import re
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def read(name):
    return (DOCS / name).read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)


def python(*arguments):
    """What a Python command prints. It must succeed, with nothing on standard error."""
    done = subprocess.run(
        [sys.executable, *arguments], cwd=DOCS.parent, capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout
