"""Mentions that a file marks, moved from its offsets to those of the document's fields."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ontolink.corpus.document import FIELDS, Given

_DRIFT = 200
"""How far from their stated place a mention's words are sought."""


class Mark(NamedTuple):
    start: int
    """Within its passage."""
    length: int
    words: str
    id: str
    type: str


def placed(marks: Iterable[Mark], passage: str, field: str, shift: int) -> Iterator[Given]:
    """The mentions in a passage that starts at `shift` in that field."""
    for mark in marks:
        start, end = _span(mark, passage)
        if 0 <= start < end <= len(passage):
            yield Given(FIELDS.index(field), shift + start, shift + end, mark.id, mark.type)


def _span(mark: Mark, passage: str) -> tuple[int, int]:
    """Some writers count bytes, and some another space between passages. The words decide."""
    start, end = mark.start, mark.start + mark.length
    if not mark.words or passage[start:end] == mark.words:
        return start, end
    in_bytes = len(passage.encode(errors="replace")[: max(start, 0)].decode(errors="ignore"))
    if passage.startswith(mark.words, in_bytes):
        return in_bytes, in_bytes + len(mark.words)
    near = re.compile(re.escape(mark.words)).finditer(passage, start - _DRIFT, end + _DRIFT)
    spans = (found.span() for found in near)
    return min(spans, key=lambda span: abs(span[0] - start), default=(start, end))
