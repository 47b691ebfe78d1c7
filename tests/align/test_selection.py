"""Each rule on a corpus built to need it, and planted links in random corpora."""

import numpy as np
import pytest

from ontolink.align.comparison import compare
from ontolink.align.context import Context
from ontolink.align.search.examining import PAPER
from ontolink.align.search.search import Search
from ontolink.compute.workers import HERE
from ontolink.options import Thresholds
from tests.align.synthetic import align, numbers, snapshot, tree

# Three trees of a root and two children each.
A, A1, A2, B, B1, B2, C, C1, C2 = range(9)
SMALL = [tree(1, 2)] * 3
QUIET = [[C1]] * 300 + [[C2]] * 300


def kept(folder, documents, sources=None, scopes="abc"):
    data = snapshot(folder, SMALL, documents, sources)
    links, counts = align(data, *scopes, kind="dependent")
    assert counts["significant"] == align(data, *scopes, all=True)[0].height
    return set(numbers(data, links)), counts


def test_only_the_lowest_of_eight_echoes_is_kept(tmp_path):
    links, counts = kept(tmp_path, [[A1, B1, C1]] * 20 + QUIET)
    assert (links, counts["echo"], counts["tested"]) == ({(A1, B1, C1)}, 7, 8)


def test_an_ancestor_that_says_more_is_kept_too(tmp_path):
    links, _ = kept(tmp_path, [[A1, B1, C1]] * 15 + [[A, B1, C1]] * 25 + QUIET)
    assert links == {(A1, B1, C1), (A, B1, C1)}


def test_links_of_two_children_are_not_repeated_for_their_parent(tmp_path):
    links, _ = kept(tmp_path, [[A1, B1, C1]] * 20 + [[A2, B1, C1]] * 20 + QUIET)
    assert links == {(A1, B1, C1), (A2, B1, C1)}


def test_terms_that_avoid_each_other_are_no_link(tmp_path):
    links, counts = kept(tmp_path, [[A1, C1]] * 200 + [[B1, C1]] * 200 + [[A1, B1, C1]] * 5)
    assert not links
    assert counts["negative"] == counts["significant"] > 0


@pytest.mark.parametrize(
    "phrases",
    [[(A1, B1), C1], [(A1, B1), (A1, B1), B1, C1], [A1, (B1, C1)]],
    ids=["same words", "one term is never apart", "the context's words"],
)
def test_a_tautology_is_no_link(tmp_path, phrases):
    links, counts = kept(tmp_path, [phrases] * 20 + QUIET)
    assert not links
    assert counts["tautology"] == 8


def test_a_link_survives_overlaps_if_both_terms_also_stand_alone(tmp_path):
    assert kept(tmp_path, [[(A1, B1), A1, B1, C1]] * 20 + QUIET)[0] == {(A1, B1, C1)}


def test_within_one_ontology_a_pair_comes_once_and_never_with_its_ancestor(tmp_path):
    links, _ = kept(tmp_path, [[A2, A1, A, C1]] * 20 + QUIET, scopes="aac")
    assert links == {(A1, A2, C1)}


def test_terms_that_only_share_a_source_are_no_link(tmp_path):
    rng = np.random.default_rng(0)
    topical = [[C1, *(term for term in (A1, B1) if rng.random() < 0.5)] for _ in range(400)]
    documents = topical + [[C1]] * 2000
    assert kept(tmp_path, documents)[0] == {(A1, B1, C1)}
    links, counts = kept(tmp_path, documents, ["topical"] * 400 + ["other"] * 2000)
    assert not links
    assert counts["artefact"] == 8


def planted_corpus(folder, seed, links=40, size=12_000):
    """Random mentions in three trees, and links planted at random levels below the top two."""
    rng, trees = np.random.default_rng(seed), [tree(4, 4), tree(4, 4), tree(3, 3)]
    firsts = np.cumsum([0, *map(len, trees)])

    def draw(side, count, lowest=1):
        return rng.integers(firsts[side] + lowest, firsts[side + 1], count).tolist()

    documents = [
        [*draw(0, rng.poisson(2)), *draw(1, rng.poisson(2)), *draw(2, 1)] for _ in range(size)
    ]
    planted = {}
    for _ in range(links):
        # Deep terms are the many, so levels are drawn first.
        levels = [
            *rng.choice([(5, 21), (21, 85), (85, 341)], 2),
            rng.choice([(1, 4), (4, 13), (13, 40)]),
        ]
        triple = tuple(
            int(first + rng.integers(*level)) for first, level in zip(firsts, levels, strict=False)
        )
        planted[triple] = count = int(rng.integers(10, 50))
        for row in rng.choice(size, count, replace=False):
            documents[row] = [*documents[row][:-1], *triple]
    return snapshot(folder, trees, documents), planted


@pytest.mark.parametrize("seed", range(3))
def test_planted_links_come_back_at_their_own_level_and_context(tmp_path, seed):
    data, planted = planted_corpus(tmp_path, seed)
    strong = set(numbers(data, align(data, all=True, min_score=40)[0])) & set(planted)
    links, _ = align(data)
    found = numbers(data, links)
    assert len(strong) >= 20
    assert len(strong.intersection(found)) >= 0.95 * len(strong)
    ancestors = data.vocabulary.hierarchy.ancestors.row
    for (a, b, c), low in zip(found, links["specificity_low"], strict=True):
        homes = [home for *pair, home in planted if pair == [a, b]]
        if homes and low is not None and low > 0:
            assert any(c in ancestors(home) or home in ancestors(c) for home in homes)


def test_random_mentions_give_next_to_no_links_and_q_exposes_those(tmp_path):
    links, counts = align(planted_corpus(tmp_path, 0, links=0)[0])
    assert links.height < counts["tested"] / 500_000
    assert (links["q"] > 0.05).all()


def test_random_halves_do_not_differ(tmp_path):
    data, _ = planted_corpus(tmp_path, 1)
    scopes = data.vocabulary.whole("a"), data.vocabulary.whole("b"), None
    search = Search(data, np.arange(len(data), dtype=np.int32), scopes, Thresholds(3, 20.0), PAPER)
    assert sum(len(outcome.kept.subject) for outcome in search.outcomes(HERE))
    rows = np.random.default_rng(0).permutation(len(data)).astype(np.int32)
    halves = [
        Context.everything(len(half))._replace(documents=np.sort(half))
        for half in np.split(rows, 2)
    ]
    verdicts = compare(search, *halves, all=False)["verdict"]
    assert (verdicts == "shared").any()
    assert not (verdicts == "differs").any()
