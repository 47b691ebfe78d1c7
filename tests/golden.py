"""Golden outputs, which tie what a stage gives to its version."""

import os
from difflib import unified_diff
from pathlib import Path

import pytest

FOLDER = Path(__file__).with_name("golden")


def check_golden(name: str, version: int | str, text: str) -> None:
    """Compare `text` with `golden/NAME-VERSION.txt`. With `WRITE_GOLDEN=1`, a new version's file
    takes the place of the old one. A version's file is never rewritten."""
    path = FOLDER / f"{name}-{version}.txt"
    if not path.exists():
        if os.environ.get("WRITE_GOLDEN") != "1":
            pytest.fail(f"There is no {path.name}. Run this test with WRITE_GOLDEN=1 to write it.")
        for old in FOLDER.glob(f"{name}-[0-9]*.txt"):
            old.unlink()
        FOLDER.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
    if text != (golden := path.read_text("utf-8")):
        changes = unified_diff(
            golden.splitlines(), text.splitlines(), path.name, "now", lineterm=""
        )
        pytest.fail(
            f"The results of {name} changed, but its version is still {version}. If that is meant, "
            "raise the version, and run this test with WRITE_GOLDEN=1.\n" + "\n".join(changes)
        )
