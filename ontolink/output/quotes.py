"""A sentence with its two terms marked."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.text import Text

Piece = tuple[str, str]
"""Some text, and "subject", "object" or "" for the term that it names."""
STYLES = {"subject": "bold cyan", "object": "bold magenta", "": ""}
_AROUND = 30


def pieces(sentence: str, row: Mapping[str, Any], longest: int | None = None) -> list[Piece]:
    """The row has each term's spans. A long sentence keeps the words around their first ones."""
    sentence, roles = printable(sentence), [""] * len(sentence)
    for role in "subject", "object":
        for span in row[f"{role}_spans"]:
            roles[span["start"] : span["end"]] = [role] * (span["end"] - span["start"])
    start, end = 0, len(sentence)
    if longest and end > longest:
        firsts = [row[f"{role}_spans"][0] for role in ("subject", "object")]
        low, high = min(s["start"] for s in firsts), max(s["end"] for s in firsts)
        spare = max((longest - (high - low)) // 2, _AROUND)
        start = sentence.rfind(" ", 0, max(min(low - spare, end - longest), 0)) + 1
        cut = sentence.find(" ", max(high + spare, start + longest))
        end = end if cut < 0 else cut
    runs = groupby(range(start, end), roles.__getitem__)
    found = [("".join(sentence[at] for at in run), role) for role, run in runs]
    return [("… ", "")] * (start > 0) + found + [(" …", "")] * (end < len(sentence))


def styled(quote: Sequence[Piece], coloured: bool) -> "Text":
    """Mentions are in colour, or in brackets where there is none."""
    from rich.text import Text

    marked = (
        (f"[{text}]" if role and not coloured else text, STYLES[role]) for text, role in quote
    )
    return Text.assemble(*marked)


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
