"""The words of a document that show a pair, and how well a sentence serves as a quote."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.corpus.document import FIELDS, Document
from ontolink.recognize import NEGATED

_SPANS = pl.List(pl.Struct({"start": pl.Int64, "end": pl.Int64}))
QUOTE = pl.Schema({"sentence": pl.String(), "subject_spans": _SPANS, "object_spans": _SPANS})
"""Spans count code points of the sentence."""
_GAP = " … "
_ASKS = (
    r"(?i)\b(?:whether|aim(?:s|ed)?|objectives?|purpose|sought|hypothesi[sz]ed?|unknown|unclear|"
    r"(?:to|we|was|were|been|stud(?:y|ies)|trial) (?:\w+ )?(?:assess|compar|determin|evaluat|"
    r"examin|explor|investigat|measur|stud[iy]|test|analy[sz]|review)(?:e|e?[sd])?|"
    r"randomi[sz]ed|randomly|enrolled|assigned|received|double-blind)\b|\?|"
    r"^\W*(?:the |an? )?(?:effects?|efficacy|role|influence|comparison|evaluation) (?:of|on)\b"
)
"""Words of a question or a method, where a reader wants a finding."""
_FINDS = (
    r"(?i)\b(?:(?:increas|decreas|reduc|improv|induc|caus|promot|enhanc|stimulat|activat|attenuat|"
    r"reliev|alleviat|ameliorat|regulat|mediat|rais|produc|revers)e[sd]|"
    r"(?:inhibit|prevent|suppress|lower|block|trigger|impair)(?:e?s|ed)|"
    r"effective|significantly|associated with|(?:leads?|led|results?|resulted) (?:to|in))\b"
)
_JOINS = (
    r"(?i)^\W*(?:[\w-]+ ?){0,2}(?:\([\w-]+\) ?)?"
    r"(?:,? ?\b(?:and|or|nor|versus)\b ?(?:[\w-]+ ?){0,2}|[,/] ?(?:[\w-]+ ?)?)$"
)
"""What stands between two items of a list."""
_EASY_LENGTH, _FEW_COMMAS, _HEADING = 180, 2, 45


class _Mention(NamedTuple):
    term: int
    start: int
    end: int
    sentence: int
    field: int
    flags: int

    @property
    def place(self) -> tuple[int, int]:
        return self.field, self.sentence


def clarity(sentences: pl.Series) -> Array:
    """From 0 to 1. It is low for an aim, a list, a bare heading and a long sentence."""
    length = sentences.str.len_chars().to_numpy()
    commas = sentences.str.count_matches("[,;] ").to_numpy()
    asks, finds = (sentences.str.contains(words).to_numpy() for words in (_ASKS, _FINDS))
    short = np.minimum(_EASY_LENGTH / np.maximum(length, 1), np.minimum(length / _HEADING, 1))
    listed = np.maximum(commas / _FEW_COMMAS, 1)
    return np.asarray(short / listed / (1 + 3 * asks) / (2 - finds))


def are_listed(between: pl.Series) -> Array:
    """Whether two terms are only side by side, as in "platelet counts and fibrinogen levels"."""
    return between.str.contains(_JOINS).to_numpy()


def quote(
    document: Document, subjects: Array, objects: Array, read: tuple[int, int, int]
) -> tuple[Any, ...]:
    """A row of `QUOTE`. `read` is the field, start and end of the sentence of the document's claim.
    Where that names only one of the terms, or there is none, each term gets a sentence."""
    field, start, end = read
    sides = [[_Mention(*each) for each in side.tolist()] for side in (subjects, objects)]
    inside = [[m for m in side if m.field == field and start <= m.start < end] for side in sides]
    if all(inside):
        end = max(end, *(m.end for side in inside for m in side))
        text = getattr(document, FIELDS[field])[start:end]
        return text, *(_spans(side, {m.place: -start for m in side}) for side in inside)
    if any(inside):  # The title names the other.
        sides = [own or side[:1] for own, side in zip(inside, sides, strict=True)]
    return _joined(document, _closest(*sides))


def _closest(
    subjects: list[_Mention], objects: list[_Mention]
) -> tuple[list[_Mention], list[_Mention]]:
    """The mentions of each term in the sentences that show the pair best."""

    def distance(pair: tuple[_Mention, _Mention]) -> tuple[int, ...]:
        one, two = pair
        negated = (one.flags | two.flags) & NEGATED
        apart = one.field != two.field, abs(one.sentence - two.sentence)
        return negated, *apart, one.field, abs(one.start - two.start), one.start, two.start

    affirmed = ([m for m in side if not m.flags & NEGATED] for side in (subjects, objects))
    one, two = min(list(_neighbours(*affirmed)) or _neighbours(subjects, objects), key=distance)
    return [m for m in subjects if m.place == one.place], [
        m for m in objects if m.place == two.place
    ]


def _neighbours(
    subjects: list[_Mention], objects: list[_Mention]
) -> Iterator[tuple[_Mention, _Mention]]:
    """Each subject with the objects just before and after it. Both are in the text's order."""
    position = attrgetter("field", "start")
    for subject in subjects:
        at = bisect_left(objects, position(subject), key=position)
        yield from ((subject, object) for object in objects[max(at - 1, 0) : at + 1])


def _joined(document: Document, sides: Sequence[list[_Mention]]) -> tuple[Any, ...]:
    from ontolink.recognize import sentence_spans

    joined, shifts = "", {}
    for field, sentence in sorted({side[0].place for side in sides}):
        text = getattr(document, FIELDS[field])
        inside = [m for side in sides for m in side if m.place == (field, sentence)]
        first, last = min(m.start for m in inside), max(m.end for m in inside)
        spans = [(first, last), *(s for s in sentence_spans(text) if s[0] < last and s[1] > first)]
        start, end = min(spans)[0], max(end for _, end in spans)
        joined += _GAP * bool(joined)
        shifts[field, sentence] = len(joined) - start
        joined += text[start:end]
    return joined, *(_spans(side, shifts) for side in sides)


def _spans(side: list[_Mention], shifts: dict[tuple[int, int], int]) -> list[dict[str, int]]:
    shifted = sorted({(m.start + shifts[m.place], m.end + shifts[m.place]) for m in side})
    return [{"start": start, "end": end} for start, end in shifted]
