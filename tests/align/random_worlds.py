"""Small random corpora that need every rule of the selection, and the kernels' verdicts on them."""

import itertools
import random

import numpy as np

from ontolink.align.search.examining import PAPER
from ontolink.align.search.search import Search
from ontolink.align.selection.rules import KEPT, RULES
from ontolink.compute.workers import HERE
from ontolink.links.schema import KINDS
from ontolink.ontology.vocabulary import NO_CONTEXT


def random_world(seed, contexts=range(2, 6)):
    """Three hierarchies, the documents' phrases, and their sources. Some terms come together,
    some in one phrase, some only in one source, and some avoid each other."""
    # Only `random()` is sure to give the same numbers in every version of Python.
    draw = random.Random(seed).random

    def pick(choices):
        return choices[int(draw() * len(choices))]

    hierarchies = [
        [
            {pick(range(term)) for _ in range(pick([1, 1, 2]))} if term else ()
            for term in range(size)
        ]
        for size in (pick(range(4, 9)), pick(range(3, 8)), pick(contexts))
    ]
    ends = [0, *itertools.accumulate(map(len, hierarchies))]
    roles = [range(*pair) for pair in itertools.pairwise(ends)]
    anything = range(ends[-1])
    themes = []
    for _ in range(6):
        a, b, c, other = *map(pick, roles), pick(roles[0])
        together = [[a, b, c], [a, b, c], [a, other, c], [a, other, b], [(a, b), a, b, c]]
        overlapping = [[(a, b), c], [(a, b), b, c], [a, (b, c)], [(a, c), b]]
        themes.append(pick([*together, *overlapping, [a, c], [b, c]]))
    topical = {source: [*map(pick, roles), pick(roles[0])] for source in ("large", "medium")}
    documents, sources = [], []
    for _ in range(pick([30, 120, 300])):
        source = pick(["large"] * 12 + ["medium"] * 5 + ["plain"] * 12 + ["small", "tiny"])
        phrases = [term for term in topical.get(source, []) if draw() < 0.5]
        phrases += pick(themes) if draw() < 0.4 else [pick(roles[-1])]
        documents.append(phrases + [pick(anything) for _ in range(pick([0, 0, 1]))])
        sources.append(source)
    return hierarchies, documents, sources


def kernel_verdicts(data, names, thresholds, keeping=PAPER):
    """The rule for each significant triple of the ontologies with these names, or
    the kind of a placed link."""
    scopes = (*map(data.vocabulary.whole, names), None)[:3]
    search = Search(data, np.arange(len(data), dtype=np.int32), scopes, thresholds, keeping)
    subjects, objects, _ = search.job.bench.sides
    verdicts = {}
    for outcome in search.outcomes(HERE):
        context = None if outcome.context == NO_CONTEXT else outcome.context
        ends = subjects.terms[outcome.pairs.subject], objects.terms[outcome.pairs.object]
        found = outcome.verdicts
        for subject, object, rule, kind in zip(*ends, found.rules, found.kinds, strict=True):
            placed = keeping != PAPER and rule == KEPT
            verdicts[int(subject), int(object), context] = KINDS[kind] if placed else RULES[rule]
    return verdicts
