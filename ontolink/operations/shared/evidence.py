"""The sentences behind links."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from ontolink.corpus.document import FIELDS, Document
from ontolink.links.schema import ENDS
from ontolink.operations.shared.reader import Reader
from ontolink.recognize import NEGATED

_SPANS = pl.List(pl.Struct({"start": pl.Int64, "end": pl.Int64}))
SENTENCES = pl.Schema(
    {
        "link": pl.Int64(),
        "document": pl.String(),
        "year": pl.Int64(),
        "title": pl.String(),
        "sentence": pl.String(),
        "subject_spans": _SPANS,
        "object_spans": _SPANS,
    }
)
_GAP = " … "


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


def sentences(reader: Reader, links: pl.DataFrame) -> pl.DataFrame:
    """One row for each `evidence` document of each link, which `link` numbers from 0. It holds the
    sentence that mentions both terms, or else one for each. Spans count code points of it."""
    vocabulary = reader.vocabulary
    found = reader.mentions(links["evidence"].explode().drop_nulls().unique().to_list())
    ends = (vocabulary.numbers(links[end]) for end in ENDS)
    rows = []
    for link, (ids, *terms) in enumerate(zip(links["evidence"].to_list(), *ends, strict=True)):
        for document, own in (found[id] for id in ids if id in found):
            above = vocabulary.hierarchy.ancestors.take(own["term"])
            owners = above.owners()
            subjects, objects, contexts = (
                [_Mention(*each) for each in own[owners[above.values == term]].tolist()]
                for term in terms
            )
            if subjects and objects:
                quoted = _quote(document, *_closest(subjects, objects, contexts))
                rows.append((link, document.id, document.year, document.title, *quoted))
    return pl.DataFrame(rows, SENTENCES, orient="row")


def _closest(
    subjects: list[_Mention], objects: list[_Mention], contexts: list[_Mention]
) -> tuple[list[_Mention], list[_Mention]]:
    """The mentions of each term in the sentences that show the pair best."""

    def distance(pair: tuple[_Mention, _Mention]) -> tuple[int, ...]:
        one, two = pair
        negated = (one.flags | two.flags) & NEGATED
        apart = one.field != two.field, abs(one.sentence - two.sentence)
        return negated, *apart, one.field, abs(one.start - two.start), one.start, two.start

    subjects, objects = _own(subjects, objects + contexts), _own(objects, subjects + contexts)
    affirmed = ([m for m in side if not m.flags & NEGATED] for side in (subjects, objects))
    one, two = min(list(_neighbours(*affirmed)) or _neighbours(subjects, objects), key=distance)
    return [m for m in subjects if m.place == one.place], [
        m for m in objects if m.place == two.place
    ]


def _own(mentions: list[_Mention], others: list[_Mention]) -> list[_Mention]:
    """Those that overlap none of the others, unless all do."""
    taken = {(m.field, at) for m in others for at in range(m.start, m.end)}
    free = (m for m in mentions if taken.isdisjoint((m.field, at) for at in range(m.start, m.end)))
    return list(free) or mentions


def _neighbours(
    subjects: list[_Mention], objects: list[_Mention]
) -> Iterator[tuple[_Mention, _Mention]]:
    """Each subject with the objects just before and after it. Both are in the text's order."""
    position = attrgetter("field", "start")
    for subject in subjects:
        at = bisect_left(objects, position(subject), key=position)
        yield from ((subject, object) for object in objects[max(at - 1, 0) : at + 1])


def _quote(document: Document, *sides: Sequence[_Mention]) -> Iterator[Any]:
    from ontolink.recognize import sentence_spans

    quote, shifts = "", {}
    for field, sentence in sorted({side[0].place for side in sides}):
        text = getattr(document, FIELDS[field])
        inside = [m for side in sides for m in side if m.place == (field, sentence)]
        first, last = min(m.start for m in inside), max(m.end for m in inside)
        spans = np.array([(first, last), *sentence_spans(text)])
        spans = spans[(spans[:, 0] < last) & (spans[:, 1] > first)]
        start, end = int(spans.min()), int(spans.max())
        quote += _GAP * bool(quote)
        shifts[field, sentence] = len(quote) - start
        quote += text[start:end]
    yield quote
    for side in sides:
        shifted = sorted({(m.start + shifts[m.place], m.end + shifts[m.place]) for m in side})
        yield [{"start": start, "end": end} for start, end in shifted]
