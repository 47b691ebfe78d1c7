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

_ENDS = "subject", "object"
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
    for row in table.iter_rows(named=True):
        if not (document := documents.get(row["document"])):
            continue
        spans = [tuple(row[f"{end}_{part}"] for part in ("field", "start", "end")) for end in _ENDS]
        names = [(document.title, document.text)[field][start:end] for field, start, end in spans]
        if zlib.crc32("|".join(names).encode()) % 1000 == row["checksum"]:
            yield Example(
                "corpus",
                document,
                *(_repeats(document, *each) for each in zip(names, spans, strict=True)),
                tuple(Category[row[f"{end}_type"].upper()] for end in _ENDS),
                (_LABELS[row["label"]],),
                only=spans[1],
            )


def _repeats(document: Document, name: str, span: Span) -> list[Span]:
    pattern = re.compile(rf"\b{re.escape(name)}\b", re.IGNORECASE)
    fields = enumerate((document.title, document.text))
    return sorted({span, *((n, *m.span()) for n, text in fields for m in pattern.finditer(text))})
