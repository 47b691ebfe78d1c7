"""Running an alignment, and putting its links in place of those in its scope."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import polars as pl

from ontolink.errors import OntolinkError
from ontolink.io.atomic import check_path
from ontolink.operations.shared.advice import note_lists, warn_of_coverage
from ontolink.operations.shared.aligning import aligned, described, store, with_claims
from ontolink.operations.shared.annotator import up_to_date
from ontolink.operations.shared.old_links import OldLinks
from ontolink.operations.shared.outputs import check_not_emptied, check_outputs
from ontolink.options import AlignOptions
from ontolink.output.row_files import SUFFIXES, write_batches
from ontolink.stores.stores import Stores


def align(
    stores: Stores,
    /,
    subjects: str,
    objects: str,
    context: str | None = None,
    *,
    replace: bool = False,
    output: str | Path | None = None,
    scheduler: str | None = None,
    **options: Annotated[Any, AlignOptions],
) -> pl.DataFrame:
    """Find the links between two scopes, within each term of a third, and store them in place
    of those in the same scope, or only write them to `output`. `objects` may be "all".
    Returns how many triples were tested, were significant, fell to each rule and are links."""
    chosen = AlignOptions(**options)
    if output and replace:
        raise OntolinkError("--output stores nothing, so it cannot go with --replace")
    if output:
        check_path(Path(output), SUFFIXES)
        check_outputs(stores, Path(output))
    stores.wholly_loaded()
    with nullcontext() if output else stores.changing("links"):
        (reader := up_to_date(stores)).counting(chosen)
        scopes = reader.names.scopes(subjects, objects, context)
        if not len(reader.snapshot):
            raise OntolinkError("no documents are indexed; add some with `ontolink index`")
        note_lists(reader.snapshot)
        warn_of_coverage(reader.snapshot, scopes, chosen)
        if output:
            with aligned(reader, scopes, chosen, scheduler) as alignment:
                if not alignment.counts["links"]:
                    check_not_emptied(Path(output))
                write_batches(with_claims(reader, alignment, chosen), Path(output))
            return pl.DataFrame({"run": "", **alignment.counts})
        run, old = (
            described(reader, scopes, chosen),
            OldLinks(stores.graph, reader.vocabulary, scopes),
        )
        if not replace:
            old.check_options(chosen)
            old.check_direction(run)
        with aligned(reader, scopes, chosen, scheduler) as alignment:
            store(stores.graph, run, with_claims(reader, alignment, chosen), old)
    return pl.DataFrame({"run": run.id, **alignment.counts})
