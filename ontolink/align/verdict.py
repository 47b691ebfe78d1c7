"""What a default alignment makes of one triple, in plain words."""

from collections.abc import Sequence
from typing import NamedTuple

from ontolink.align.portrait import Studio
from ontolink.align.search.examining import PLACED
from ontolink.align.search.search import Search
from ontolink.align.selection.rules import KEPT, RULES
from ontolink.compute.workers import HERE
from ontolink.links.schema import KINDS
from ontolink.ontology.vocabulary import NO_CONTEXT, Scope, Vocabulary
from ontolink.options import Thresholds

Triple = tuple[int, int, int]
_HOMES_NAMED = 3
_DEPENDENT = "the two occur together more than chance predicts"
_CHARACTERISTIC = "the papers that tie the two together concentrate in this context"
_REASONS = {
    "dependent": f"Here {_DEPENDENT}.",
    "characteristic": f"{_CHARACTERISTIC.capitalize()}.",
    "both": f"{_CHARACTERISTIC.capitalize()}, and even within it {_DEPENDENT}.",
    "negative": "The terms occur together less often than chance predicts.",
    "tautology": "It does not hold without the mentions in which the terms are the same words, or "
    "words of the context's name; or two of its terms are twins, or one is above the other.",
    "echo": "It says no more than the links below it.",
    "artefact": "It does not hold when documents are compared only with others of the same source "
    "and similar length.",
    "untied": "Each term may go with the context, but nothing ties them to each other: they share "
    "sentences and documents about as often as chance predicts.",
    "general": "The pair is not particular to this context.",
    "misplaced": "Its papers are mostly about another context or a narrower term, or are as "
    "frequent in the context above.",
    "too broad": "This context takes in so much that it says nothing.",
}


class Verdict(NamedTuple):
    name: str
    kind: str | None
    reason: str


class _Judged(NamedTuple):
    both: int
    rule: int
    kind: str


def verdict(studio: Studio, triple: Triple, bar: Thresholds, ontologies: Sequence[str]) -> Verdict:
    """The pair's other homes are looked for among the terms of those `ontologies`."""
    subject, object, context = triple
    vocabulary = studio.snapshot.vocabulary
    both = len(studio.snapshot.documents(triple, studio.filters))
    if subject in vocabulary.lineage(object):
        return Verdict("tautology", None, _REASONS["tautology"])
    judged = placed = _judge(studio, subject, object, bar, ontologies)
    if context == NO_CONTEXT and ontologies:
        judged = _judge(studio, subject, object, bar, ())
    own = judged.get(triple) or judged.get((object, subject, context))
    name, kind = RULES[own.rule] if own else "not significant", None
    if own and own.rule == KEPT:
        name, kind, reason = "link", own.kind, _REASONS[own.kind]
    elif own:
        reason = _REASONS[name]
    elif both < bar.min_documents:
        name = "too few documents"
        reason = f"The terms share {both}, and a link needs {bar.min_documents}."
    elif context != NO_CONTEXT and studio.corpus.too_broad[context]:
        reason = _REASONS[name := "too broad"]
    else:
        reason = f"They share {both:,} documents, but a link needs a score over {bar.min_score:g}."
    return Verdict(name, kind, reason + _homes(vocabulary, triple, judged | placed, bool(kind)))


def _judge(
    studio: Studio, subject: int, object: int, bar: Thresholds, ontologies: Sequence[str]
) -> dict[Triple, _Judged]:
    """Align all that is below the two terms, as the rules look only downward from them, in the
    contexts that have any of their documents."""
    snapshot, vocabulary = studio.snapshot, studio.snapshot.vocabulary
    shared = snapshot.documents((subject, object), studio.filters)
    if len(shared) < bar.min_documents:
        return {}
    held, contexts = studio.count(shared)[1], None
    if ontologies:
        terms = vocabulary.whole(*ontologies).members
        contexts = Scope("", terms)
    scopes = vocabulary.below(subject), vocabulary.below(object), contexts
    search = Search(snapshot, studio.documents, scopes, bar, PLACED, held > 0)
    search.keep_contexts(held >= bar.min_documents)
    search.job = search.job._replace(measuring=False)
    (subjects, objects, _), judged = search.job.bench.sides, {}
    for outcome in search.outcomes(HERE):
        pairs, verdicts = outcome.pairs, outcome.verdicts
        columns = subjects.terms[pairs.subject], objects.terms[pairs.object], pairs.both
        for a, b, both, rule, kind in zip(*columns, verdicts.rules, verdicts.kinds, strict=True):
            judged[int(a), int(b), outcome.context] = _Judged(int(both), int(rule), KINDS[kind])
    return judged


def _homes(
    vocabulary: Vocabulary, triple: Triple, judged: dict[Triple, _Judged], kept: bool
) -> str:
    """The pair's links in other contexts or, if it has none at all, the largest one below it."""
    links = [
        (each.both, key) for key, each in judged.items() if each.rule == KEPT and key != triple
    ]
    links.sort(key=lambda link: (link[1][2] == NO_CONTEXT, -link[0], link[1]))
    same = [
        f"{vocabulary.describe(key[2])}, with {both:,} documents"
        for both, key in links
        if {*key[:2]} == {*triple[:2]}
    ]
    if same:
        more = len(same) - _HOMES_NAMED
        rest = f"; and in {more} more" if more > 0 else ""
        return f" It {'also ' * kept}lives in {'; in '.join(same[:_HOMES_NAMED])}{rest}."
    if kept or not links:
        return ""
    both, largest = max(links)
    a, b, c = map(vocabulary.describe, largest)
    return f" The largest link below it, with {both:,} documents, is {a} with {b} in {c}."
