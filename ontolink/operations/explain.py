"""Why a pair is a link, or is not."""

from typing import Annotated, Any, NamedTuple

import numpy as np
import polars as pl

from ontolink.align.related import Neighbours
from ontolink.align.rows import link_rows, presentable
from ontolink.align.search import Search
from ontolink.align.selection import ECHO, KEPT, RULES
from ontolink.compute.compiled import Array
from ontolink.compute.workers import HERE
from ontolink.links.schema import ENDS
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.operations.shared.advice import about_context, note_lists
from ontolink.operations.shared.evidence import sentences
from ontolink.operations.shared.reader import Reader
from ontolink.options import Significance
from ontolink.snapshot.snapshot import Snapshot, frequencies
from ontolink.statistics.tables import npmi

_CONTRIBUTORS = 5
_REASONS = {
    "kept": "It is significant and passes every rule.",
    "negative": "The terms occur together less often than chance predicts.",
    "tautology": "It does not hold without the mentions in which the terms are the same words, or "
    "words of the context's name, or one term is the other's ancestor.",
    "artefact": "It does not hold when documents are compared only with others of the same source "
    "and similar length.",
}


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
    **options: Annotated[Any, Significance],
) -> Explanation:
    """One pair's statistics, whether it is a link and why, and its evidence."""
    snapshot, vocabulary = reader.snapshot, reader.vocabulary
    first, second, within = triple = reader.names.triple(subject, object, context)
    chosen = reader.counting(Significance(**options))
    note_lists(snapshot)
    measured = Neighbours(snapshot, chosen).measure(
        first, vocabulary.below(second), within, np.array([second])
    )
    link = presentable(snapshot, link_rows(snapshot, measured))
    shared = snapshot.documents(triple, chosen)
    direct, closed = frequencies(snapshot.mentions, shared, vocabulary.hierarchy.ancestors)
    row = link.row(0, named=True)
    if row["both"] < chosen.min_documents:
        verdict = "too few documents"
        reason = f"The terms share {row['both']}, and a link needs {chosen.min_documents}. "
        reason += about_context(snapshot, within, chosen)
    elif row["score"] <= chosen.min_score:
        verdict = "not significant"
        reason = f"Its score is {row['score']:.1f}, and a link's is over {chosen.min_score:g}."
    else:
        possible = np.flatnonzero(closed >= chosen.min_documents)
        verdict, reason = _judge(snapshot, triple, chosen, possible)
    contributors = []
    for role, term in zip(ENDS, triple, strict=True):
        below = np.empty(0, np.int32) if term == NO_CONTEXT else vocabulary.below(term).members
        top = below[np.argsort(-direct[below], kind="stable")[:_CONTRIBUTORS]]
        contributors += [(role, int(each), int(direct[each])) for each in top if direct[each]]
    schema = {"role": pl.String, "term": pl.Int32, "documents": pl.Int64}
    return Explanation(
        link.with_columns(
            npmi=npmi(measured.inside), verdict=pl.lit(verdict), reason=pl.lit(reason)
        ),
        vocabulary.named(pl.DataFrame(contributors, schema, orient="row"), "term"),
        sentences(reader, link).drop("link"),
    )


def _judge(
    snapshot: Snapshot, triple: tuple[int, int, int], chosen: Significance, possible: Array
) -> tuple[str, str]:
    """Align everything below the triple, as the rules look only downward."""
    subject, object, context = triple
    vocabulary = snapshot.vocabulary
    contexts = None if context == NO_CONTEXT else vocabulary.below(context)
    scopes = vocabulary.below(subject), vocabulary.below(object), contexts
    if subject in scopes[1].members or object in scopes[0].members:
        return "tautology", _REASONS["tautology"]
    search = Search(
        snapshot, snapshot.documents((context,), chosen), scopes, chosen.thresholds, True
    )
    search.keep_contexts(np.append(possible, NO_CONTEXT))
    subjects, objects, _ = search.job.sides
    rule, narrower = KEPT, []
    for outcome in search.outcomes(HERE):
        ends = subjects.terms[outcome.pairs.subject], objects.terms[outcome.pairs.object]
        for a, b, both, verdict in zip(*ends, outcome.pairs.both, outcome.rules, strict=True):
            if {a, b} == {subject, object} and outcome.context == context:
                rule = verdict
            elif verdict == KEPT:
                narrower.append((both, (a, b, outcome.context)))
    if rule != ECHO:
        return "link" if rule == KEPT else RULES[rule], _REASONS[RULES[rule]]
    both, largest = max(narrower)
    a, b, c = map(vocabulary.describe, largest)
    return RULES[ECHO], (
        f"It says no more than the links below it. The largest, with {both} documents, is "
        f"{a} with {b} in {c}."
    )
