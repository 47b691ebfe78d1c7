"""A whole alignment, in bounded memory.

A q value depends on every other link. Links therefore wait on disk until the search is over, and
then come back a few contexts at a time.
"""

import itertools
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from ontolink.align.pairs import tables
from ontolink.align.ranking.measuring import NONE_MEASURED, Measured
from ontolink.align.ranking.model import relevance
from ontolink.align.rows import link_rows, presentable
from ontolink.align.search.counting import recount
from ontolink.align.search.examining import ALL, PAPER, PLACED, Outcome
from ontolink.align.search.search import Given, Search
from ontolink.align.search.walk import Count, walk
from ontolink.align.selection.judging import Verdicts
from ontolink.align.selection.rules import KEPT, RULES
from ontolink.compute.columns import joined, take
from ontolink.compute.compiled import Array
from ontolink.compute.progress import progress
from ontolink.compute.workers import Workers, batches
from ontolink.links.schema import KINDS, best_first
from ontolink.ontology.vocabulary import NO_CONTEXT, Scope, Scopes
from ontolink.options import AlignOptions
from ontolink.snapshot.snapshot import Snapshot
from ontolink.statistics.discoveries import FalseDiscovery
from ontolink.statistics.score import log_factorials, scores
from ontolink.statistics.tables import Tables, concentration, log10_fisher

_LINKS_IN_MEMORY = 200_000
_LINKS_IN_A_BATCH = 20_000
_OBJECT_ENTRIES = 50_000_000
"""Ontologies are aligned in groups whose profile has about this many entries."""


class Alignment:
    """Searches when it is made. `scratch` must last until the links have been read."""

    def __init__(
        self,
        snapshot: Snapshot,
        scopes: Scopes,
        options: AlignOptions,
        count: Count,
        pool: Workers,
        scratch: Path,
    ) -> None:
        self._snapshot, self._options, self._scratch = snapshot, options, scratch
        self._discovery, self._context_discovery = FalseDiscovery(), FalseDiscovery()
        self._numbers = itertools.count()
        self._sizes: Counter[int] = Counter()
        self._files: dict[int, list[Path]] = {}
        self.counts = dict.fromkeys(["tested", "significant", *RULES[1:], "links"], 0)
        """Triples that were tested and significant, that each rule removed, and that are left."""
        documents = snapshot.documents((), options)
        subjects, objects, contexts = scopes
        papers = options.method == "paper" or options.kind == "dependent"
        keeping = ALL if options.all else PAPER if papers else PLACED
        for some in self._groups(objects):
            search = Search(
                snapshot, documents, (subjects, some, contexts), options.thresholds, keeping
            )
            given = (
                self._walk(count, subjects, some, contexts) if options.method == "paper" else None
            )
            self._collect(search, self._counted(search, search.outcomes(pool, given)))
        self._discovery.tests = self._context_discovery.tests = self.counts["tested"]

    def links(self) -> Iterator[pl.DataFrame]:
        """Each batch holds all the links of its contexts, best first. There is at least one."""
        if not self._sizes:
            none = NONE_MEASURED
            yield self._finished(self._rows(none, none.inside, Verdicts(none.subject, none.object)))
        for contexts in batches(self._sizes, _LINKS_IN_A_BATCH, self._sizes.__getitem__):
            files = sorted({file for context in contexts for file in self._files[context]})
            rows = pl.scan_parquet(files, glob=False).filter(pl.col("context").is_in(contexts))
            yield self._finished(rows.collect())

    def _finished(self, links: pl.DataFrame) -> pl.DataFrame:
        q = self._discovery.q(links["log10_p"].to_numpy())
        second = pl.Series(self._context_discovery.q(links["context_q"].to_numpy()))
        context_q = pl.when(pl.col("context") != NO_CONTEXT).then(second)
        return best_first(presentable(self._snapshot, links.with_columns(q=q, context_q=context_q)))

    def _groups(self, objects: Scope) -> Iterator[Scope]:
        vocabulary, totals = self._snapshot.vocabulary, self._snapshot.totals
        if len(names := vocabulary.owners(objects)) == 1:
            yield objects
            return
        for some in batches(names, _OBJECT_ENTRIES, lambda n: totals[vocabulary.extents[n]].sum()):
            yield vocabulary.whole(*some)

    def _walk(self, count: Count, subjects: Scope, objects: Scope, contexts: Scope | None) -> Given:
        options, found = self._options, {}
        ln = log_factorials(len(self._snapshot))
        with progress("Counts asked for") as advance:

            def counted(conjunctions: Array) -> Array:
                advance(len(conjunctions))
                return count(conjunctions)

            for each in walk(
                self._snapshot.vocabulary.hierarchy,
                counted,
                subjects.members,
                objects.members,
                contexts and contexts.members,
                options.min_documents,
                options.prune,
            ):
                margins = each.subject_counts, each.object_counts
                good = scores(each.both, *margins, each.total, ln) > options.min_score
                found[each.context] = each.subject[good], each.object[good], each.both[good]
        return found

    def _counted(self, search: Search, outcomes: Iterator[Outcome]) -> Iterator[Outcome]:
        sizes = {context.term: len(context.documents) for context in search.contexts}
        with progress("Aligning", sum(sizes.values())) as advance:
            for outcome in outcomes:
                self.counts["tested"] += outcome.tested
                advance(sizes.get(outcome.context, 0))
                if len(outcome.pairs.both):
                    yield outcome

    def _collect(self, search: Search, outcomes: Iterator[Outcome]) -> None:
        sides = search.job.bench.sides
        for batch in batches(outcomes, _LINKS_IN_MEMORY, lambda each: len(each.pairs.both)):
            verdicts = joined([outcome.verdicts for outcome in batch])
            self._discovery.add(log10_fisher(joined([outcome.tables for outcome in batch])))
            self.counts["significant"] += len(rules := verdicts.rules)
            for name, count in zip(("links", *RULES[1:]), np.bincount(rules), strict=False):
                self.counts[name] += int(count)
            pairs = joined([outcome.pairs for outcome in batch]).take(kept := rules == KEPT)
            order = np.argsort(pairs.subject)
            pairs.both[order] = recount(sides, search.everywhere, pairs.take(order))
            measured = Measured.joined([outcome.measured for outcome in batch])
            rows = self._rows(measured, tables(search.everywhere, pairs), take(verdicts, kept))
            self._set_aside(rows)

    def _rows(self, links: Measured, overall: Tables, verdicts: Verdicts) -> pl.DataFrame:
        """`context_q` holds log10 of its p until all are known."""
        log10_p = log10_fisher(concentration(links.inside, overall))
        self._context_discovery.add(log10_p)
        rows = link_rows(links, overall, relevance(self._snapshot, links))
        return rows.with_columns(kind=pl.Series(KINDS).gather(verdicts.kinds), context_q=log10_p)

    def _set_aside(self, rows: pl.DataFrame) -> None:
        if self._options.kind == "characteristic":
            unwanted = rows.height - (rows := rows.filter(pl.col("kind") != "dependent")).height
            self.counts["links"] -= unwanted
            self.counts["significant"] -= unwanted
        sizes = dict(rows.group_by("context", maintain_order=True).len().rows())
        file = self._scratch / f"{next(self._numbers)}.parquet"
        rows.write_parquet(file, compression="lz4", row_group_size=_LINKS_IN_A_BATCH)
        self._sizes.update(sizes)
        for context in sizes:
            self._files.setdefault(context, []).append(file)
