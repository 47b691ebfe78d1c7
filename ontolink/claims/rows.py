"""Claims as rows of a table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import polars as pl

from ontolink.claims.claim import ASSOCIATED, OBJECT, shown
from ontolink.claims.given import TERMS, marked_mentions
from ontolink.claims.reading import read_claims
from ontolink.claims.sides import own_mentions, readable_pairs
from ontolink.compute.workers import batches, in_order, workers
from ontolink.corpus import read_documents
from ontolink.corpus.document import FIELDS, Document, Record
from ontolink.errors import OntolinkError
from ontolink.notes import log
from ontolink.ontology import Ontology
from ontolink.ontology.categories import categories
from ontolink.recognize.phrases import NO_PHRASES, Phrases
from ontolink.recognize.recognizer import Recognizer, document_size
from ontolink.recognize.rows import named_documents

_BATCH_CHARACTERS = 500_000


def claims(
    paths: Iterable[str | Path],
    ontologies: Sequence[Ontology] = (),
    phrases: Phrases = NO_PHRASES,
    *,
    given: bool = False,
    associated: bool = False,
    columns: Mapping[str, str] = {},
) -> pl.DataFrame:
    """A row for each claim in the documents at `paths`, between terms of the `ontologies` or else
    between the mentions `given` in the files. `associated` adds the pairs that only share a
    sentence. Where one side acts, it is the `subject`."""
    records = read_documents(paths, columns=columns, keep_retracted=True, given=given)
    return pl.concat(claim_batches(records, ontologies, phrases, given, associated))


def claim_batches(
    records: Iterable[Record],
    ontologies: Sequence[Ontology],
    phrases: Phrases,
    given: bool,
    associated: bool,
) -> Iterator[pl.DataFrame]:
    """The same rows in batches of whole documents. The last is empty, so there is always one."""
    if given == bool(ontologies):
        raise OntolinkError("claims need either ontologies or the given mentions, and not both")
    recognizer = None if given else Recognizer(ontologies, phrases)
    tables = (each.terms.select("id", "name", category=categories(each)) for each in ontologies)
    known = pl.concat([TERMS.to_frame(), *tables], rechunk=True)
    documents = named_documents(records, keywords=False)
    work = batches(_marked(documents) if given else documents, _BATCH_CHARACTERS, document_size)
    with workers() as pool:
        started = (pool.submit(_rows, batch, recognizer, known, associated) for batch in work)
        yield from in_order(started, 2 * pool.threads)
    yield _rows([], recognizer, known, associated)


def _marked(documents: Iterable[Document]) -> Iterator[Document]:
    marked = bare = 0
    for document in documents:
        if document.given is None:
            bare += 1
        else:
            marked += 1
            yield document
    remark = f"{bare:,} documents come with no mentions, which only PubTator and BioC files give"
    if bare and not marked:
        raise OntolinkError(f"{remark}. To find terms in them, use --ontology")
    if bare:
        log.warning("%s. They were skipped.", remark)


def _rows(
    documents: list[Document], recognizer: Recognizer | None, terms: pl.DataFrame, associated: bool
) -> pl.DataFrame:
    if recognizer:
        mentions = recognizer.annotate(documents)
    else:
        mentions, terms = marked_mentions(documents)
    category = terms["category"].to_numpy()
    rows, ones, twos = readable_pairs(mentions, category)
    sides = own_mentions(mentions, rows, ones), own_mentions(mentions, rows, twos)
    found = read_claims(documents, rows, *sides, category[ones], category[twos])
    kept = (found["end"] > 0) & (associated | (found["kind"] != ASSOCIATED))
    rows, ones, twos, found = rows[kept], ones[kept], twos[kept], found[kept]
    relation = shown(found["kind"], found["actor"], category[ones], category[twos])["relation"]
    subjects, objects = np.where(found["actor"] == OBJECT, (twos, ones), (ones, twos))
    places = zip(rows.tolist(), found[["field", "start", "end"]].tolist(), strict=True)
    sentences = [getattr(documents[row], FIELDS[field])[a:b] for row, (field, a, b) in places]
    table = {
        "document": pl.Series([each.id for each in documents], dtype=pl.String).gather(rows),
        "subject": terms["id"].gather(subjects),
        "subject_name": terms["name"].gather(subjects),
        "relation": relation,
        "object": terms["id"].gather(objects),
        "object_name": terms["name"].gather(objects),
        "confidence": found["confidence"].astype(np.float64).round(3),
        "field": pl.Series(FIELDS).gather(found["field"].copy()),
        "start": found["start"].copy(),
        "end": found["end"].copy(),
        "sentence": pl.Series(sentences, dtype=pl.String),
    }
    return pl.DataFrame(table)[np.lexsort((found["start"], found["field"], rows))]
