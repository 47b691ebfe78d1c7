"""The selection's kernels against the plain-Python oracle, on random corpora."""

import itertools
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from ontolink.align.search.examining import PLACED
from ontolink.align.selection.rules import RULES
from ontolink.links.schema import KINDS
from ontolink.options import Thresholds
from tests.align.oracle import Document, Oracle
from tests.align.placing_oracle import PlacingOracle
from tests.align.random_worlds import kernel_verdicts, random_world
from tests.align.synthetic import NAMES, snapshot

SCOPES = ["abc", "ab", "aac", "cbc", "acc", "aa"]
# Not 0, which is the score of a lone document, give or take rounding.
THRESHOLDS = st.builds(Thresholds, st.integers(1, 4), st.sampled_from([-5.0, 0.5, 5.0, 20.0]))


def oracle_verdicts(data, world, names, thresholds, oracle=Oracle):
    hierarchies, documents, sources = world
    extents = data.vocabulary.extents
    parents = {
        extents[name][term]: [extents[name][parent] for parent in some]
        for name, hierarchy in zip(NAMES, hierarchies, strict=True)
        for term, some in enumerate(hierarchy)
    }
    # The lengths are made up by `snapshot`, and show only in its order of a source's documents.
    lengths = {id: rank for rank, id in enumerate(data.ids)}
    corpus = [
        Document([p if isinstance(p, tuple) else (p,) for p in phrases], source, lengths[f"d{n}"])
        for n, (phrases, source) in enumerate(zip(documents, sources, strict=True))
    ]
    scopes = (*(extents[name] for name in names), [None])[:3]
    verdicts = oracle(parents, corpus, *thresholds).verdicts(*scopes)
    return {
        (a, b, c): rule for (a, b, c), rule in verdicts.items() if names[0] != names[1] or a < b
    }


def test_the_kernels_and_the_oracle_give_every_triple_the_same_rule(tmp_path):
    reached = Counter()

    @settings(max_examples=60)
    @given(seed=st.integers(0, 2**32), thresholds=THRESHOLDS)
    def agree(seed, thresholds):
        world = random_world(seed)
        data = snapshot(tmp_path, *world)
        for names in SCOPES:
            expected = oracle_verdicts(data, world, names, thresholds)
            assert kernel_verdicts(data, names, thresholds) == expected, names
            reached.update((names, rule) for rule in expected.values())

    agree()
    assert min(reached[each] for each in itertools.product(SCOPES, RULES[:5])) > 0, reached


def test_they_also_place_every_link_alike(tmp_path):
    reached = Counter()

    @settings(max_examples=150)
    @given(seed=st.integers(0, 2**32), thresholds=THRESHOLDS)
    def agree(seed, thresholds):
        world = random_world(seed, contexts=range(2, 12))
        data = snapshot(tmp_path, *world)
        expected = oracle_verdicts(data, world, "abc", thresholds, PlacingOracle)
        assert kernel_verdicts(data, "abc", thresholds, PLACED) == expected
        reached.update(expected.values())

    agree()
    assert set(reached) == {*RULES[1:], *KINDS}, reached
