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
from ontolink.links.schema import in_column_order
from ontolink.notes import log
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.operations.shared.advice import about_context
from ontolink.operations.shared.reader import Reader
from ontolink.options import Filters, LinkFilters
from ontolink.stores.graph import LinkQuery

_SIGNS = ["increases", "causes"], ["decreases", "treats"]
_LINKS_OF_A_PAIR = 4
"""A first guess, for a limit that counts pairs."""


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
        own = np.empty(0, np.int32)
        if term:
            self.term, below = vocabulary.below(end := names.end(term))
            terms = vocabulary.ids(own := below if filters.below else np.array([end]))
        if context:
            if (name := context.strip().lower()) not in vocabulary.extents:
                self.within = names.context(context)
            whole = self.within == NO_CONTEXT
            self.context, below = vocabulary.whole(name) if whole else vocabulary.below(self.within)
            contexts = vocabulary.ids(below)
        partners = None
        if filters.to:
            partners = vocabulary.ids(np.setdiff1d(names.scope(filters.to, "object").members, own))
        kinds = None if filters.kind == "any" else [filters.kind, "both"]
        signs = next((each for each in _SIGNS if filters.relation in each), [filters.relation])
        relations = None if filters.relation == "any" else signs
        self.query = LinkQuery(terms, contexts, filters.specific, None, partners, kinds, relations)
        self.runs = reader.stores.graph.runs()

    def links(self, limit: int | None = None) -> pl.DataFrame:
        rows = self.named(self.stored(limit))
        self.remark(set(rows["run"]))
        return rows

    def pairs(self, limit: int | None = None) -> pl.DataFrame:
        """All the links of the best pairs, which `pair` numbers from 1. Twins are one term."""
        best = self.stored(most := (limit or 0) * _LINKS_OF_A_PAIR)
        while limit and best.height == most and self._numbered(best)["pair"].n_unique() < limit:
            best = self.stored(most := most * _LINKS_OF_A_PAIR)
        if limit and best.height == most:  # These pairs may have links that rank lower.
            vocabulary, rows = self._reader.vocabulary, self._numbered(best)
            subjects = vocabulary.numbers(rows.filter(pl.col("pair") <= limit)["subject"])
            twins = np.isin(vocabulary.concepts, vocabulary.concepts[subjects.to_numpy()])
            query = self.query._replace(terms=vocabulary.ids(np.flatnonzero(twins)))
            best = self._reader.stores.graph.links(query)
            if self.query.terms is not None:
                ends = pl.col("subject", "object").is_in(self.query.terms)
                best = best.filter(pl.any_horizontal(ends))
        rows = self._numbered(self.named(best))
        rows = rows.filter(pl.col("pair") <= (limit or rows.height))
        self.remark(set(rows["run"]))
        return rows.sort("pair", maintain_order=True)

    def stored(self, limit: int | None = None) -> pl.DataFrame:
        """As the store has them, with no remark."""
        if limit and limit < 0:
            raise OntolinkError("--limit must be 0, for all links, or more")
        return self._reader.stores.graph.links(self.query._replace(limit=limit))

    def named(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Stored links with their terms' names, and whether each is stale."""
        vocabulary = self._reader.vocabulary
        names = {
            f"{end}_name": vocabulary.terms["name"].gather(vocabulary.numbers(rows[end]))
            for end in ("subject", "object")
        }
        stale = ~pl.col("run").is_in(self._current())
        kind = pl.col("kind").fill_null("dependent")
        return in_column_order(rows.with_columns(kind, **names, stale=stale))

    def remark(self, runs: set[str]) -> None:
        """Say what a reader should know of the links that were found, which are of these runs."""
        if not runs:
            log.warning("No links. %s", self._why_none())
        if not all(run.finished for run in self.runs):
            log.warning(
                "An alignment has not finished, so links may be missing. Unless it is still "
                "running, `ontolink refresh` repeats it."
            )
        if runs - set(self._current()):
            log.warning(
                "Some of these links are stale: the documents, the ontologies or ontolink's rules "
                "have changed since they were computed. `ontolink refresh` renews them."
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

    def _numbered(self, rows: pl.DataFrame) -> pl.DataFrame:
        vocabulary = self._reader.vocabulary
        ends = [vocabulary.numbers(rows[end]).to_numpy() for end in ("subject", "object")]
        low, high = np.sort(vocabulary.concepts[ends], axis=0)
        first = pl.DataFrame({"low": low, "high": high}).with_row_index("pair")
        return rows.hstack(first.select(pl.min("pair").over("low", "high").rank("dense").cast(int)))

    def _current(self) -> list[str]:
        return [run.id for run in self.runs if run.is_current(self._reader.key)]

    def _why_none(self) -> str:
        reader, vocabulary = self._reader, self._reader.vocabulary

        def some(term: str | None, context: str | None, **changes: Any) -> bool:
            return not (
                Selection(reader, term, context, replace(self.filters, **changes))
                .stored(1)
                .is_empty()
            )

        brief = ""
        if (context := self.within) != NO_CONTEXT:
            brief = f" `ontolink brief {self.context}` says what marks it, and needs no links."
        if not self.runs:
            return "Nothing has been aligned yet; start with `ontolink align`." + brief
        failures = {
            "specific": "is clearly twice as frequent inside its context as outside",
            "to": f"leads to {self.filters.to}",
            "kind": f"is {self.filters.kind}",
            "relation": f'has the relation "{self.filters.relation}"',
        }
        for name, failure in failures.items():
            usual = getattr(LinkFilters(), name)
            if getattr(self.filters, name) != usual and some(
                self.term, self.context, **{name: usual}
            ):
                return f"There are links, but none {failure}.{brief}"
        if self.term:
            term = vocabulary.describe(reader.names.end(self.term))
            if some(self.term, self.context, below=True):
                return f"Terms below {term} have some; add --below."
            if some(None, self.term):
                return f"{term} has links as a context; give it with --context."
        if context != NO_CONTEXT:
            above = vocabulary.ids(vocabulary.hierarchy.ancestors.row(context))
            if {vocabulary.ontology(context), *above}.isdisjoint(
                run.scope["context"] for run in self.runs
            ):
                described = vocabulary.describe(context)
                return f"No alignment has had {described} among its contexts.{brief}"
        size = ""
        with suppress(StoreError):  # Documents cannot be counted while an ontology is loaded.
            size = about_context(reader.snapshot, context, Filters()) + " "
        return f"{size}`ontolink related` ranks pairs whether or not they are significant.{brief}"
