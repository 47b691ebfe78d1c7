"""Model-labelled sentences of the corpus, which are kept as ids and offsets."""

import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from ontolink.claims.network import DENIED, DOWN, DOWN_BACK, UNSIGNED, UP, UP_BACK
from ontolink.corpus.document import Document
from ontolink.ontology.categories import Category

from .examples import Example, Span

_LABELS = {
    "increases": UP,
    "decreases": DOWN,
    "increased_by": UP_BACK,
    "decreased_by": DOWN_BACK,
    "no_effect": DENIED,
    "associated": UNSIGNED,
}


def labelled_examples(corpus: Sequence[Document]) -> Iterator[Example]:
    """A row whose words do not give its `checksum` is of another edition, and is passed over."""
    documents = {document.id: document for document in corpus}
    table = pl.read_csv(Path(__file__).with_name("labelled.tsv"), separator="\t")
    for id, field, one, one_end, two, two_end, *types, checksum, label in table.rows():
        if not (document := documents.get(id)):
            continue
        text = document.text if field else document.title
        names = text[one:one_end], text[two:two_end]
        if zlib.crc32("|".join(names).encode()) % 1000 == checksum:
            spans = (field, one, one_end), (field, two, two_end)
            yield Example(
                "corpus",
                document,
                *(_repeats(document, *each) for each in zip(names, spans, strict=True)),
                tuple(Category[name.upper()] for name in types),
                (_LABELS[label],),
                only=spans[0],
            )


def _repeats(document: Document, name: str, span: Span) -> list[Span]:
    pattern = re.compile(rf"\b{re.escape(name)}\b", re.IGNORECASE)
    fields = enumerate((document.title, document.text))
    return sorted({span, *((n, *m.span()) for n, text in fields for m in pattern.finditer(text))})
