"""Why a pair is a link, or is not."""

from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
import polars as pl

from ontolink.align.portrait import Portrait, Studio
from ontolink.align.ranking.model import relevance
from ontolink.align.rows import link_rows, presentable
from ontolink.align.verdict import verdict
from ontolink.compute.compiled import Array
from ontolink.errors import OntolinkError
from ontolink.links.schema import CLAIMS, ENDS, EVIDENCE
from ontolink.ontology.categories import Category
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.operations.shared.advice import about_context, note_lists
from ontolink.operations.shared.evidence import SENTENCES, Evidence
from ontolink.operations.shared.query_files import read_pairs
from ontolink.operations.shared.reader import Reader
from ontolink.options import Filters, Significance
from ontolink.statistics.tables import Tables, describe, npmi

_CONTRIBUTORS = 5


class Explanation(NamedTuple):
    link: pl.DataFrame
    """One row: a link's columns, with `npmi`, a `verdict` and its `reason`. For a file, a row
    for each pair, with its table and its claims, and then the other two frames are empty."""
    contributors: pl.DataFrame
    """The terms that the shared documents really mention, for each `role`, commonest first."""
    sentences: pl.DataFrame
    """The best evidence, grouped by claim, with the spans of each term's mentions."""


def explain(
    reader: Reader,
    /,
    subject: str | None = None,
    object: str | None = None,
    context: str | None = None,
    *,
    evidence: int = EVIDENCE,
    from_file: str | Path | None = None,
    **options: Annotated[Any, Significance],
) -> Explanation:
    """What the papers claim of one pair, its statistics, whether it is a link here and why, where
    it lives instead, and the sentences of its `evidence` best documents, or of all for 0. Or the
    claims of each row of a file with the columns `subject`, `object` and, optionally, `context`."""
    if evidence < 0:
        raise OntolinkError("--evidence must be 0, for all, or more")
    chosen = Significance(**options)
    if from_file is None and subject is not None and object is not None:
        triple = reader.names.triple(subject, object, context)
        return _one(reader, triple, reader.counting(chosen), evidence)
    if from_file is None or subject is not None or object is not None:
        raise OntolinkError("give either a subject and an object, or --from-file")
    triples = np.array(read_pairs(Path(from_file), reader.names, context), np.int32)
    rows = _many(reader, triples, reader.counting(chosen))
    return Explanation(rows, _contributors(reader, (), triples), SENTENCES.to_frame().drop("link"))


def _one(
    reader: Reader, triple: tuple[int, int, int], chosen: Significance, sentences: int
) -> Explanation:
    snapshot, (first, second, within) = reader.snapshot, triple
    note_lists(snapshot)
    studio, shared = Studio(snapshot, chosen), snapshot.documents(triple, chosen)
    measured = Portrait(studio, within).pairs_of(first, np.array([second]))
    rows = link_rows(measured, studio.overall(measured), relevance(snapshot, measured))
    found = verdict(studio, triple, chosen.thresholds, _context_ontologies(reader, within))
    reason = found.reason
    if len(shared) < chosen.min_documents:
        reason += " " + about_context(snapshot, within, chosen)
    evidence = Evidence(reader, chosen)
    link = evidence.added(
        presentable(snapshot, rows.with_columns(kind=pl.lit(found.kind, pl.String)))
    )
    quoted = evidence.sentences(link, sentences or len(shared))
    return Explanation(
        link.with_columns(
            npmi=npmi(measured.inside), verdict=pl.lit(found.name), reason=pl.lit(reason)
        ),
        _contributors(reader, triple, studio.count(shared)[0]),
        quoted.unique("sentence", keep="first", maintain_order=True).drop("link"),
    )


def _many(reader: Reader, triples: Array, filters: Filters) -> pl.DataFrame:
    note_lists(reader.snapshot)
    both, subjects, objects, total = (
        reader.snapshot.count_apart_from_lists(triples[:, roles], filters)
        for roles in ([0, 1, 2], [0, 2], [1, 2], [2])
    )
    pairs = reader.vocabulary.named(pl.DataFrame(triples, list(ENDS), orient="row"), *ENDS)
    claimed = Evidence(reader, filters).summed(pairs)
    return pl.DataFrame(
        [
            *pairs,
            *claimed.select("relation", "actor", *CLAIMS),
            *describe(Tables.of(both, subjects, objects, total)),
            *claimed.select("^evidence.*$", "quote", "quote_url"),
        ]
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


def _contributors(reader: Reader, terms: tuple[int, ...], named: Array) -> pl.DataFrame:
    vocabulary, rows = reader.vocabulary, []
    for role, term in zip(ENDS, terms, strict=False):
        below = np.empty(0, np.int32) if term == NO_CONTEXT else vocabulary.below(term).members
        top = below[np.argsort(-named[below], kind="stable")[:_CONTRIBUTORS]]
        rows += [(role, int(each), int(named[each])) for each in top if named[each]]
    schema = {"role": pl.String, "term": pl.Int32, "documents": pl.Int64}
    return vocabulary.named(pl.DataFrame(rows, schema, orient="row"), "term")
