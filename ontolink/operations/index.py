"""Adding documents."""

import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

import polars as pl
from msgspec.structs import replace

from ontolink.compute.progress import progress
from ontolink.compute.workers import batches, workers
from ontolink.corpus import background_origin, file_origins, pubmed_origin, trials_origin
from ontolink.corpus.document import Deletion, Document, Origin, Skipped
from ontolink.corpus.merging import Tally, merge
from ontolink.corpus.reading import NOT_DOCUMENTS
from ontolink.corpus.retractions import NOTICE, RETRACTED
from ontolink.errors import InputError, OntolinkError
from ontolink.notes import log
from ontolink.operations.shared.annotator import BATCH_CHARACTERS, Annotator, weight
from ontolink.options import IndexOptions, Paths, flat
from ontolink.stores.stores import Stores

_OUTCOMES = "added", "replaced", "unchanged", "deleted", "skipped"
_PLACES_SHOWN = 3


def index(
    stores: Stores,
    /,
    *paths: Paths,
    pubmed: str | None = None,
    trials: str | None = None,
    background: int = 0,
    scheduler: str | None = None,
    **options: Annotated[Any, IndexOptions],
) -> pl.DataFrame:
    """Annotate and store documents from files, folders and globs, from a `pubmed` or `trials`
    query, and from a random `background` of that many PubMed records. Returns how many records
    were added, replaced, unchanged, deleted and skipped, and why."""
    chosen, spool = IndexOptions(**options), stores.path / "downloads"
    origins = file_origins(
        flat(paths), columns=chosen.columns, keep_retracted=chosen.keep_retracted
    )
    if pubmed:
        origins.append(pubmed_origin(pubmed, spool=spool, keep_retracted=chosen.keep_retracted))
    if trials:
        origins.append(trials_origin(trials, spool=spool))
    if background:
        origins.append(background_origin(background, spool=spool))
    if not origins:
        raise OntolinkError("give files or folders to index, or --pubmed or --trials")
    stores.create()
    counts = store_origins(stores, origins, chosen.keywords, scheduler)
    if pubmed or trials or background:
        shutil.rmtree(spool, ignore_errors=True)
    return counts


def store_origins(
    stores: Stores, origins: Iterable[Origin], keywords: bool, scheduler: str | None
) -> pl.DataFrame:
    """A file that fails does not stop the others. It is raised when they are stored."""
    tally: Tally = Counter()
    failures: list[InputError] = []
    shared = stores.index.takes_parallel_writers
    with stores.changing("documents", shared=shared), workers(scheduler) as pool:
        annotator = Annotator(stores, pool)
        annotator.catch_up()
        records = _records(origins, keywords, tally, failures)
        with progress("Indexing documents") as advance:
            for batch in batches(records, BATCH_CHARACTERS, _weight):
                annotator.store(*merge(batch, stores.index.find, tally))
                advance(len(batch))
    if not failures and set(tally) == {("skipped", NOT_DOCUMENTS)}:
        raise OntolinkError("none of these files holds documents in a format that ontolink reads")
    if failures:
        for failure in failures[:-1]:
            log.error("Error: %s", failure)
        if tally:
            done = ", ".join(f"{count:,} {outcome}" for outcome, _, count in _summary(tally).rows())
            log.warning("What could be read is stored: %s", done)
        raise failures[-1]
    return _summary(tally)


def _records(
    origins: Iterable[Origin], keywords: bool, tally: Tally, failures: list[InputError]
) -> Iterator[tuple[str, Document | Deletion]]:
    for name, records in origins:
        try:
            for record in records:
                if isinstance(record, Skipped):
                    tally["skipped", record.reason] += 1
                    faulty = record.reason not in (NOTICE, RETRACTED)
                    if faulty and record.place and tally["skipped", record.reason] <= _PLACES_SHOWN:
                        log.warning("Skipped %s, %s: %s", name, record.place, record.reason)
                elif isinstance(record, Document) and record.keywords and not keywords:
                    yield name, replace(record, keywords="")
                else:
                    yield name, record
        except InputError as error:
            failures.append(error)


def _weight(arrival: tuple[str, Document | Deletion]) -> int:
    return weight(arrival[1]) if isinstance(arrival[1], Document) else 100


def _summary(tally: Tally) -> pl.DataFrame:
    rows = [(*key, count) for key, count in tally.items()]
    rows += [(outcome, "", 0) for outcome in {*_OUTCOMES} - {key[0] for key in tally}]
    rows.sort(key=lambda row: (_OUTCOMES.index(row[0]), row[1]))
    return pl.DataFrame(rows, ["outcome", "reason", "records"], orient="row")
