"""The word lists and rules of English, each a text file here that says what it holds."""

from pathlib import Path


def words(name: str) -> list[str]:
    return [word for line in _lines(name) for word in line.split()]


def table(name: str) -> dict[str, list[str]]:
    """From lines of `key -> value, value`. A key may have several lines."""
    found: dict[str, list[str]] = {}
    for line in _lines(name):
        key, values = line.split(" -> ")
        found.setdefault(key, []).extend(values.split(", "))
    return found


def pairs(name: str) -> list[tuple[str, str]]:
    """Each key of a table with each of its values."""
    return [(key, value) for key, values in table(name).items() for value in values]


def _lines(name: str) -> list[str]:
    lines = Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
