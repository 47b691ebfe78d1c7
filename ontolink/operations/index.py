"""Adding documents."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

import polars as pl

from ontolink.compute.progress import progress
from ontolink.compute.workers import batches, workers
from ontolink.corpus import background_origin, file_origins, pubmed_origin, trials_origin
from ontolink.corpus.arrivals import Arrivals, arriving, weight
from ontolink.corpus.document import Origin
from ontolink.corpus.identity.merging import Import, Tally
from ontolink.corpus.identity.records import Held
from ontolink.corpus.reading import NOT_DOCUMENTS
from ontolink.corpus.retractions import NOTICE, RETRACTED
from ontolink.errors import InputError, OntolinkError
from ontolink.notes import log
from ontolink.operations.shared.annotator import BATCH_CHARACTERS, Annotator
from ontolink.operations.shared.origins import Sayings, take_out, vanished, within
from ontolink.options import IndexOptions, Paths, flat
from ontolink.stores.documents import DocumentIndex
from ontolink.stores.stores import Stores

_OUTCOMES = "added", "replaced", "unchanged", "deleted", "skipped", "merged", "kept"
_ALWAYS_SHOWN = 5
_NEVER_THE_SAME = {"stdin", "background"}
"""Origins that give other records each time."""
_MISSING = "its file or query no longer has it"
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
    were added, replaced, unchanged, deleted, skipped, merged and kept, and why."""
    chosen, spool = IndexOptions(**options), stores.path / "downloads"
    origins = file_origins(
        flat(paths),
        columns=chosen.columns,
        keep_retracted=chosen.keep_retracted,
        keywords=chosen.keywords,
        given=chosen.given,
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
    counts = store_origins(stores, origins, chosen, flat(paths), scheduler)
    if pubmed or trials or background:
        shutil.rmtree(spool, ignore_errors=True)
    return counts


def store_origins(
    stores: Stores,
    origins: Sequence[Origin],
    options: IndexOptions,
    places: Sequence[str | Path] = (),
    scheduler: str | None = None,
) -> pl.DataFrame:
    """A file that fails does not stop the others. It is raised when they are stored."""
    failures: dict[str, InputError] = {}
    with (
        arriving(origins, options) as (arrivals, under_way),
        stores.changing("documents", shared=True),
        workers(scheduler) as pool,
    ):
        annotator, index = Annotator(stores, pool), stores.index
        # Several commands may read files at once, but one at a time may merge what it has read.
        with stores.changing("index"):
            annotator.catch_up()
        known = set(index.origin_names())
        if under_way - known and not options.given:
            annotator.prepare()
        run, sayings, unmarked = Import(index.find, known), Sayings(), 0
        records = _records(arrivals, run.tally, failures)
        with progress("Indexing documents") as advance:
            for batch in batches(records, BATCH_CHARACTERS, lambda record: weight(record.document)):
                sayings.add(batch if known else ())
                if options.given:
                    unmarked += sum(r.document.given is None and not r.withdrawn for r in batch)
                with stores.changing("index"):
                    annotator.store(*run.merge(batch))
                advance(len(batch))
        annotator.given.report()
        if options.given and unmarked:
            log.warning(
                f"{unmarked:,} records are not from PubTator or BioC files. Unless such a file "
                "has their paper too, they have ontolink's own mentions."
            )
        if known:
            read = {origin.name for origin in origins} - failures.keys() - _NEVER_THE_SAME
            with stores.changing("index"):
                gone = _follow_moves(index, annotator, sayings, run.met, places)
                _missing(index, annotator, run, (read & known) | gone, options.sync)
    return _report(run.tally, list(failures.values()))


def _follow_moves(
    index: DocumentIndex,
    annotator: Annotator,
    sayings: Sayings,
    met: set[str],
    places: Sequence[str | Path],
) -> set[str]:
    """Forget the old names of files that have moved. Returns the other files that have gone from
    the given folders, or from those that the moved ones were in."""
    names = index.origin_names()
    gone = vanished(within(names, places))
    moved = sayings.moved(index, gone | vanished(met))
    take_out(index, annotator, moved)
    emptied = vanished({str(Path(origin).parent) for origin in moved})
    return (gone | within(names, emptied)) - moved


def _missing(
    index: DocumentIndex, annotator: Annotator, run: Import, origins: set[str], sync: bool
) -> None:
    """Exporters reuse file names, so the records that a file no longer has go only on request."""
    if sync:
        if gone := take_out(index, annotator, origins, run.is_outdated):
            run.tally["deleted", _MISSING] = gone
        return
    sizes = index.origins() if origins else {}
    lacking = {o: n for o in sorted(origins) if (n := sizes.get(o, 0) - len(run.documents[o])) > 0}
    if lacking:
        run.tally["kept", _MISSING] = sum(lacking.values())
        others = f" and {len(lacking) - 1:,} more" * (len(lacking) > 1)
        log.warning(
            f"{sum(lacking.values()):,} documents are no longer in {next(iter(lacking))}{others}. "
            "They are kept; --sync removes them."
        )


def _report(tally: Tally, failures: Sequence[InputError]) -> pl.DataFrame:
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
    origins: Iterable[Arrivals], tally: Tally, failures: dict[str, InputError]
) -> Iterator[Held]:
    for name, records in origins:
        for record in records:
            if isinstance(record, Held):
                yield record
            elif isinstance(record, InputError):
                failures[name] = record
            else:
                tally["skipped", record.reason] += 1
                faulty = record.reason not in (NOTICE, RETRACTED)
                if faulty and record.place and tally["skipped", record.reason] <= _PLACES_SHOWN:
                    log.warning("Skipped %s, %s: %s", name, record.place, record.reason)


def _summary(tally: Tally) -> pl.DataFrame:
    rows = [(*key, count) for key, count in tally.items()]
    rows += [
        (outcome, "", 0) for outcome in {*_OUTCOMES[:_ALWAYS_SHOWN]} - {key[0] for key in tally}
    ]
    rows.sort(key=lambda row: (_OUTCOMES.index(row[0]), row[1]))
    return pl.DataFrame(rows, ["outcome", "reason", "records"], orient="row")
