from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import Format, Objects, Scheduler, Subjects
from ontolink.cli.shared.printing import show
from ontolink.options import AlignOptions

if TYPE_CHECKING:
    import polars as pl


def align(
    work: Work,
    subjects: Subjects,
    objects: Objects,
    *,
    context: Annotated[str | None, "CONTEXTS", "An ontology, or a term and all below it."] = None,
    replace: Annotated[bool, "Replace links of other options or direction."] = False,
    output: Annotated[
        Path | None, "FILE", "Write .tsv, .csv, .json or .parquet; store nothing."
    ] = None,
    scheduler: Scheduler = None,
    format: Format = "table",
    **options: Annotated[Any, AlignOptions],
) -> None:
    """Find and store the links between two ontologies, within each context."""
    counts = work.align(
        subjects, objects, context, replace=replace, output=output, scheduler=scheduler, **options
    )
    if format == "table":
        print(describe_run(counts, options["all"]))
    else:
        show(counts, format)


def describe_run(counts: "pl.DataFrame", all: bool = False) -> str:
    meanings = {
        "tested": "triples tested",
        "significant": "pass the score and document thresholds",
        "negative": "removed as negative: the terms avoid each other",
        "tautology": "removed as tautologies: the same words, or the context's",
        "echo": "removed as echoes of other links",
        "artefact": "removed as artefacts of mixed sources and lengths",
        "untied": "removed as untied: each term goes with the context, not with the other",
        "general": "removed as general: the pair is no more this context's than others'",
        "misplaced": "removed as misplaced: their papers are under other terms or contexts",
        "links": "links",
    }
    shown = [name for name, meaning in meanings.items() if not (all and "removed" in meaning)]
    width = len(f"{counts['tested'][0]:,}")
    return "\n".join(f"{counts[name][0]:>{width},} {meanings[name]}" for name in shown)
