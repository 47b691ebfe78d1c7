"""Mentions as rows of a table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import polars as pl
from msgspec.structs import replace

from ontolink.compute.ragged import starts_of
from ontolink.compute.workers import batches, in_order, workers
from ontolink.corpus import read_documents
from ontolink.corpus.document import FIELDS, Document, Record, Skipped
from ontolink.corpus.identifiers import field_for
from ontolink.notes import log
from ontolink.ontology import Ontology
from ontolink.recognize.mentions import MENTION, NEGATED
from ontolink.recognize.phrases import NO_PHRASES, Phrases
from ontolink.recognize.recognizer import Recognizer, document_size

_BATCH_CHARACTERS = 2_000_000


def annotate(
    paths: Iterable[str | Path],
    ontologies: Sequence[Ontology],
    phrases: Phrases = NO_PHRASES,
    *,
    keywords: bool = False,
    columns: Mapping[str, str] = {},
) -> pl.DataFrame:
    """A row for each mention in the documents at `paths`. Offsets count code points of `field`."""
    records = read_documents(paths, columns=columns, keep_retracted=True)
    return pl.concat(annotate_batches(records, ontologies, phrases, keywords=keywords))


def annotate_batches(
    records: Iterable[Record],
    ontologies: Sequence[Ontology],
    phrases: Phrases = NO_PHRASES,
    *,
    keywords: bool = False,
) -> Iterator[pl.DataFrame]:
    """The same rows in batches of whole documents. The last is empty, so there is always one."""
    recognizer = Recognizer(ontologies, phrases)
    none = pl.DataFrame(schema={"id": pl.String, "name": pl.String})
    terms = pl.concat([none, *(each.terms.select(none.columns) for each in ontologies)]).rechunk()
    documents = named_documents(records, keywords)
    work = batches(documents, _BATCH_CHARACTERS, document_size)
    with workers() as pool:
        started = (pool.submit(_rows, recognizer, batch, terms) for batch in work)
        yield from in_order(started, 2 * pool.threads)
    yield _rows(recognizer, [], terms)


def named_documents(records: Iterable[Record], keywords: bool) -> Iterator[Document]:
    """Each document under an id of its own, with a warning of what was skipped."""
    skipped: Counter[str] = Counter()
    own_ids = {""}  # Two files may both have a row 1.
    for number, record in enumerate(records, 1):
        if isinstance(record, Skipped):
            skipped[record.reason] += 1
        elif isinstance(record, Document):
            id = f"{record.id}#{number}" if record.id in own_ids else record.id
            if not field_for(record.id):
                own_ids.add(record.id)
            yield replace(record, id=id, keywords=record.keywords if keywords else "")
    for reason, count in skipped.items():
        log.warning("Skipped %s: %s", f"{count:,}", reason)


def _rows(recognizer: Recognizer, documents: list[Document], terms: pl.DataFrame) -> pl.DataFrame:
    found = recognizer.annotate(documents)
    mentions = pl.DataFrame({name: found.values[name].copy() for name in MENTION.names or ()})
    owners = found.owners()
    texts = [getattr(document, field) for document in documents for field in FIELDS]
    origins = starts_of(np.fromiter(map(len, texts), np.int64))[
        owners * len(FIELDS) + found.values["field"]
    ]
    places = map(slice, *((origins + found.values[edge]).tolist() for edge in ("start", "end")))
    return mentions.select(
        document=pl.Series([document.id for document in documents], dtype=pl.String).gather(owners),
        field=pl.Series(FIELDS).gather(mentions["field"]),
        start="start",
        end="end",
        term=terms["id"].gather(mentions["term"]),
        name=terms["name"].gather(mentions["term"]),
        text=pl.Series(list(map("".join(texts).__getitem__, places)), dtype=pl.String),
        sentence="sentence",
        negated=(pl.col("flags") & NEGATED) > 0,
    )
