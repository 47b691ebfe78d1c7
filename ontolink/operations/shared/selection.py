"""Choosing stored links, and saying what is wrong with them or why there are none."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import msgspec
import numpy as np
import polars as pl

from ontolink.errors import OntolinkError, StoreError
from ontolink.links.run import software
from ontolink.links.schema import ENDS, in_column_order
from ontolink.notes import log
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.operations.shared.advice import about_context
from ontolink.operations.shared.reader import Reader
from ontolink.options import Filters, LinkFilters
from ontolink.statistics.tables import CELLS, Tables, npmi
from ontolink.stores.graph import LinkQuery


class Selection:
    """The links of a term, within a context and all below that."""

    def __init__(
        self, reader: Reader, term: str | None, context: str | None, filters: LinkFilters
    ) -> None:
        self._reader, self.filters = reader, filters
        vocabulary, names, terms, contexts = reader.vocabulary, reader.names, None, None
        self.term: str | None = None
        """An id."""
        self.context: str | None = None
        """An id or an ontology's name."""
        self.within = NO_CONTEXT
        """The context, if it is one term."""
        if term:
            self.term, below = vocabulary.below(names.end(term))
            terms = vocabulary.ids(below) if filters.below else [self.term]
        if context:
            if (name := context.strip().lower()) not in vocabulary.extents:
                self.within = names.context(context)
            whole = self.within == NO_CONTEXT
            self.context, below = vocabulary.whole(name) if whole else vocabulary.below(self.within)
            contexts = vocabulary.ids(below)
        self.query, self.runs = (
            LinkQuery(terms, contexts, filters.specific),
            reader.stores.graph.runs(),
        )

    def links(self, limit: int | None = None) -> pl.DataFrame:
        if limit and limit < 0:
            raise OntolinkError("--limit must be 0, for all links, or more")
        rows = self.named(self._reader.stores.graph.links(self.query._replace(limit=limit)))
        self.remark(set(rows["run"]))
        return rows

    def named(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Stored links with their terms' names, and whether each is stale."""
        vocabulary = self._reader.vocabulary
        names = {
            f"{end}_name": vocabulary.terms["name"].gather(vocabulary.numbers(rows[end]))
            for end in ("subject", "object")
        }
        stale = ~pl.col("run").is_in(self._current())
        return in_column_order(rows.with_columns(**names, stale=stale))

    def remark(self, runs: set[str]) -> None:
        """Say what a reader should know of the links that were found, which are of these runs."""
        if not runs:
            log.warning("No links. %s", self._why_none())
        if not all(run.finished for run in self.runs):
            log.warning(
                "An alignment has not finished, so links may be missing; see `ontolink status`."
            )
        if runs - set(self._current()):
            log.warning(
                "Some of these links are stale: the documents, the ontologies or ontolink's rules "
                "have changed since they were computed. Repeat `ontolink align`."
            )

    def provenance(self) -> dict[str, Any]:
        """This software, what was asked for, and every stored run."""
        return {
            "software": software(),
            "written": datetime.now(UTC).isoformat(timespec="seconds"),
            "selection": {"term": self.term, "context": self.context, **vars(self.filters)},
            "runs": [
                {"command": f"ontolink {run.command()}", "stale": run.id not in self._current()}
                | msgspec.to_builtins(run)
                for run in sorted(self.runs, key=lambda run: run.started)
            ],
        }

    def _current(self) -> list[str]:
        return [run.id for run in self.runs if run.is_current(self._reader.key)]

    def _why_none(self) -> str:
        reader, vocabulary = self._reader, self._reader.vocabulary

        def some(term: str | None, context: str | None, **changes: bool) -> bool:
            query = Selection(reader, term, context, replace(self.filters, **changes)).query
            return not reader.stores.graph.links(query._replace(limit=1)).is_empty()

        if not self.runs:
            return "Nothing has been aligned yet; start with `ontolink align`."
        if self.filters.specific and some(self.term, self.context, specific=False):
            return "There are links, but none is clearly stronger inside its context than outside."
        if self.term:
            term = vocabulary.describe(reader.names.end(self.term))
            if some(self.term, self.context, below=True):
                return f"Terms below {term} have some; add --below."
            if some(None, self.term):
                return f"{term} has links as a context; give it with --context."
        if (context := self.within) != NO_CONTEXT:
            above = vocabulary.ids(vocabulary.hierarchy.ancestors.row(context))
            if {vocabulary.ontology(context), *above}.isdisjoint(
                run.scope["context"] for run in self.runs
            ):
                return f"No alignment has had {vocabulary.describe(context)} among its contexts."
        size = ""
        with suppress(StoreError):  # Documents cannot be counted while an ontology is loaded.
            size = about_context(reader.snapshot, context, Filters()) + " "
        return size + "`ontolink related` ranks pairs whether or not they are significant."


def positive_links(reader: Reader, context: str | None) -> tuple[pl.DataFrame, int]:
    """The positive links by number, with a `strength` and their share of each term's documents,
    and the context that was asked for. That takes in the links below it, where an alignment
    leaves those that it would only echo."""
    selection = Selection(reader, None, context, LinkFilters())
    stored, within = selection.links(), selection.within
    rows = stored.filter(direction="positive")
    if stored.height and rows.is_empty():
        log.warning(f"None of the {stored.height:,} links here is positive.")
    subject, object, own = (reader.vocabulary.numbers(rows[e]).fill_null(NO_CONTEXT) for e in ENDS)
    a, b, c, d = rows.select(CELLS).to_numpy().T
    links = pl.DataFrame(
        {
            "subject": subject,
            "object": object,
            "context": own if within == NO_CONTEXT else np.full(len(own), within, np.int32),
            "strength": npmi(Tables.of(a, a + b, a + c, a + b + c + d)),
            "of_subject": a / (a + b),
            "of_object": a / (a + c),
        }
    )
    ends = pl.min_horizontal("subject", "object"), pl.max_horizontal("subject", "object")
    links = links.sort("strength", descending=True, maintain_order=True)
    return links.filter(pl.struct(a=ends[0], b=ends[1], c="context").is_first_distinct()), within
