"""Adding and removing documents."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import polars as pl
from msgspec.structs import replace

from ontolink.compute.progress import progress
from ontolink.compute.workers import batches, workers
from ontolink.corpus.document import Deletion, Document, Origin, Skipped
from ontolink.corpus.entry import NOTICE, RETRACTED
from ontolink.corpus.reading import NOT_DOCUMENTS
from ontolink.errors import InputError, OntolinkError
from ontolink.notes import log
from ontolink.operations.annotating import BATCH_CHARACTERS, Annotator, weight
from ontolink.operations.merging import Tally, merge
from ontolink.stores.locks import lock
from ontolink.stores.pair import Stores

_OUTCOMES = "added", "replaced", "unchanged", "deleted", "skipped"
_PLACES_SHOWN = 3


def index(
    stores: Stores, origins: Iterable[Origin], keywords: bool, scheduler: str | None
) -> pl.DataFrame:
    """A file that fails does not stop the others. It is raised when they are stored."""
    tally: Tally = Counter()
    failures: list[InputError] = []
    with (
        lock(stores.path, "documents", shared=stores.index.takes_parallel_writers),
        workers(scheduler) as pool,
    ):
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


def remove_origin(stores: Stores, name: str) -> int:
    """A document stays for as long as one of its origins does. Returns how many went."""
    path = Path(name).resolve()
    origins = [o for o in stores.index.origins() if o == name or Path(o).is_relative_to(path)]
    if not origins or not name:
        raise OntolinkError(f"no document came from {name}; see `ontolink status --origins`")
    gone = 0
    with lock(stores.path, "documents"), workers() as pool:
        annotator = Annotator(stores, pool)
        for origin in origins:
            entries = stores.index.entries(origin=origin)
            for batch in batches(entries, BATCH_CHARACTERS, lambda entry: weight(entry.document)):
                for entry in batch:
                    entry.origins = tuple(other for other in entry.origins if other != origin)
                removed = [entry.document.id for entry in batch if not entry.origins]
                annotator.store([entry for entry in batch if entry.origins], removed)
                gone += len(removed)
    return gone
