"""A pair's evidence by year, and the links that are rising."""

from dataclasses import replace
from typing import Annotated, Any

import numpy as np
import polars as pl

from ontolink.align.portrait import Studio
from ontolink.analysis.characteristic import is_tied
from ontolink.analysis.emergence import rising
from ontolink.analysis.trends import by_year
from ontolink.compute.compiled import Array
from ontolink.links.schema import ENDS
from ontolink.notes import log
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.operations.shared.advice import about_context
from ontolink.operations.shared.reader import Reader
from ontolink.operations.shared.usable_links import count_tables, usable_links
from ontolink.options import Filters, Significance
from ontolink.snapshot.snapshot import NO_YEAR, Snapshot
from ontolink.statistics.discoveries import FALSE_DISCOVERY_RATE


def trend(
    reader: Reader,
    /,
    subject: str,
    object: str,
    context: str | None = None,
    **options: Annotated[Any, Significance],
) -> pl.DataFrame:
    """A pair's documents in each year, with its table and score up to that year."""
    snapshot, chosen = reader.snapshot, reader.counting(Significance(**options))
    triple = reader.names.triple(subject, object, context)
    documents, tied = snapshot.documents((), chosen), False
    first, second, inside = map(snapshot.holds, triple)
    if triple[2] != NO_CONTEXT and (first & second & inside)[documents].any():
        pair = np.array([triple[:2]])
        here, overall = (
            count_tables(snapshot, np.insert(pair, 2, scope, axis=1), chosen)
            for scope in (triple[2], NO_CONTEXT)
        )
        studio = Studio(snapshot, chosen)
        tied = is_tied(studio, triple[2], pair, here, overall, chosen.thresholds).item()
    held = first[documents], second[documents], inside[documents]
    rows = by_year(snapshot.years[documents], *held, chosen.thresholds, tied)
    undated = snapshot.documents(triple[2:], replace(chosen, years=None))
    undated = undated[snapshot.years[undated] == NO_YEAR]
    if len(undated):
        shared = (first & second)[undated].sum()
        where = "--years leaves them out" if chosen.years else "They are in the last row"
        log.warning(f"{len(undated):,} documents have no year ({shared:,} with both). {where}.")
    if rows["both"].max():
        log.info("%s", _verdict(rows))
    else:
        which = " of these years and sources" * bool(chosen.conditions())
        size = about_context(snapshot, triple[2], Filters())
        log.warning("No document%s has both. %s", which, size)
    ends = pl.DataFrame([triple], dict.fromkeys(ENDS, pl.Int32), orient="row")
    return reader.vocabulary.named(ends, *ENDS).join(rows, how="cross", maintain_order="right")


def _verdict(rows: pl.DataFrame) -> str:
    first, now = rows["first_significant"][0], rows["significant"][-1]
    if first is None:
        return "Significant only with the undated documents." if now else "Never significant."
    return f"First significant in {first}" + ("." if now else ", but not over all documents.")


def emerging(
    reader: Reader,
    /,
    context: str | None = None,
    *,
    all: bool = False,
    **filters: Annotated[Any, Filters],
) -> pl.DataFrame:
    """The stored links whose share of their context's documents is rising, or `all` tests."""
    snapshot, chosen = reader.snapshot, reader.counting(Filters(**filters))
    links, within = usable_links(reader, context, pooled=False)
    dated = snapshot.allowed(chosen) & (snapshot.years != NO_YEAR)
    rows = rising(snapshot, dated, links.select(ENDS))
    found = rows.filter(pl.col("q") <= FALSE_DISCOVERY_RATE)
    inside = snapshot.documents((within,), replace(chosen, years=None))
    if undated := (snapshot.years[inside] == NO_YEAR).sum():
        log.warning(f"{undated:,} of {len(inside):,} documents have no year and are left out.")
    if links.height:
        summary = f"{found.height:,} of {links.height:,} links are rising, at q ≤ 0.05."
        if found.height:
            log.info("%s", summary)
        else:
            log.warning("%s %s", summary, _why_none_rise(snapshot, inside[dated[inside]]))
    rows = snapshot.vocabulary.named(rows if all else found, *ENDS)
    return rows.sort("log10_p", *ENDS)


def _why_none_rise(snapshot: Snapshot, documents: Array) -> str:
    dates = pl.DataFrame({"source": snapshot.sources[documents], "year": snapshot.years[documents]})
    if dates["year"].n_unique() < 2:
        return "A trend needs documents from two years or more."
    if dates.n_unique() == dates["source"].n_unique():
        return (
            "Years are compared within each source, and no source has more than one. If the files "
            "are parts of one collection, index them with the same --source."
        )
    first, last = snapshot.years[documents].min(), snapshot.years[documents].max()
    return f"There are {len(documents):,} documents from {first} to {last}; --all shows each test."
