"""Why a pair is a link, or is not."""

from typing import Annotated, Any, NamedTuple

import numpy as np
import polars as pl

from ontolink.align.portrait import Portrait, Studio
from ontolink.align.ranking.model import relevance
from ontolink.align.ranking.weighing import EVIDENCE
from ontolink.align.rows import link_rows, presentable
from ontolink.align.verdict import verdict
from ontolink.compute.compiled import Array
from ontolink.errors import OntolinkError
from ontolink.links.schema import ENDS
from ontolink.ontology.categories import Category
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.operations.shared.advice import about_context, note_lists
from ontolink.operations.shared.evidence import sentences
from ontolink.operations.shared.reader import Reader
from ontolink.options import Significance
from ontolink.statistics.tables import npmi

_CONTRIBUTORS = 5
_MOST_RANKED = 1000
"""Evidence past this many documents is in no order."""


class Explanation(NamedTuple):
    link: pl.DataFrame
    """One row: a link's columns, with `npmi`, a `verdict` and its `reason`."""
    contributors: pl.DataFrame
    """The terms that the shared documents really mention, for each `role`, commonest first."""
    sentences: pl.DataFrame
    """The best evidence, with the spans of each term's mentions."""


def explain(
    reader: Reader,
    /,
    subject: str,
    object: str,
    context: str | None = None,
    *,
    evidence: int = EVIDENCE,
    **options: Annotated[Any, Significance],
) -> Explanation:
    """One pair's statistics, whether it is a link here and why, where it lives instead, and the
    sentences of its `evidence` best documents, or of all for 0."""
    if evidence < 0:
        raise OntolinkError("--evidence must be 0, for all, or more")
    snapshot = reader.snapshot
    first, second, within = triple = reader.names.triple(subject, object, context)
    chosen = reader.counting(Significance(**options))
    note_lists(snapshot)
    studio, shared = Studio(snapshot, chosen), snapshot.documents(triple, chosen)
    # A few more than are asked for, as some may repeat a sentence.
    wanted = evidence + EVIDENCE if evidence else max(len(shared), EVIDENCE)
    portrait = Portrait(studio, within, min(wanted, _MOST_RANKED))
    measured = portrait.pairs_of(first, np.array([second]))
    rows = link_rows(snapshot, measured, studio.overall(measured), relevance(snapshot, measured))
    found = verdict(studio, triple, chosen.thresholds, _context_ontologies(reader, within))
    reason = found.reason
    if len(shared) < chosen.min_documents:
        reason += " " + about_context(snapshot, within, chosen)
    link = presentable(snapshot, rows.with_columns(kind=pl.lit(found.kind, pl.String)))
    ids = pl.concat([link["evidence"][0], snapshot.ids.gather(shared)]).unique(maintain_order=True)
    quoted = sentences(reader, link.with_columns(evidence=ids.head(wanted).implode()))
    quoted = quoted.unique("sentence", keep="first", maintain_order=True).drop("link")
    return Explanation(
        link.with_columns(
            pl.col("evidence").list.head(EVIDENCE),
            npmi=npmi(measured.inside),
            verdict=pl.lit(found.name),
            reason=pl.lit(reason),
        ),
        _contributors(reader, triple, studio.count(shared)[0]),
        quoted.head(evidence or quoted.height),
    )


def _context_ontologies(reader: Reader, context: int) -> list[str]:
    """Where to look for a pair's home: beside the context, else where links are, else diseases."""
    vocabulary = reader.vocabulary
    if context != NO_CONTEXT:
        return [vocabulary.ontology(context)]
    used = {name for run in reader.stores.graph.runs() for name in run.roles["context"]}
    diseases = vocabulary.categories == Category.DISEASE
    return [name for name in vocabulary.extents if name in used] or [
        name
        for name, terms in vocabulary.extents.items()
        if diseases[terms.start : terms.stop].all()
    ]


def _contributors(reader: Reader, triple: tuple[int, int, int], named: Array) -> pl.DataFrame:
    vocabulary, rows = reader.vocabulary, []
    for role, term in zip(ENDS, triple, strict=True):
        below = np.empty(0, np.int32) if term == NO_CONTEXT else vocabulary.below(term).members
        top = below[np.argsort(-named[below], kind="stable")[:_CONTRIBUTORS]]
        rows += [(role, int(each), int(named[each])) for each in top if named[each]]
    schema = {"role": pl.String, "term": pl.Int32, "documents": pl.Int64}
    return vocabulary.named(pl.DataFrame(rows, schema, orient="row"), "term")
