"""Links of both kinds, each where its documents are: on corpora built for one rule, and planted."""

import numpy as np
import pytest

from ontolink.align.breadth import too_broad
from tests.align.synthetic import STOP, align, numbers, snapshot, tree

# Subjects and objects have a root and two children. Contexts have two families of two.
A, A1, A2, B, B1, B2 = range(6)
ROOT, C, D, C1, C2, D1, D2 = range(6, 13)
TREES = [tree(1, 2), tree(1, 2), tree(2, 2)]
QUIET = [[D1], [D2]] * 3000


def links(folder, documents, sources=None, trees=TREES, **options):
    data = snapshot(folder, trees, documents, sources)
    rows, counts = align(data, **options)
    assert counts["links"] == rows.height
    return dict(zip(numbers(data, rows), rows["kind"], strict=True))


def stated(context, count):
    """Documents whose second sentence of five has the pair."""
    return [[context, STOP, A1, B1, STOP, STOP, STOP, context]] * count


def independent(context, count, share, seed=0):
    """Each term is in a share of the documents, in any of their sentences."""
    rng, documents = np.random.default_rng(seed), []
    for _ in range(count):
        sentences = [[context], [], [], [], [context]]
        for term in A1, B1:
            if rng.random() < share:
                sentences[rng.integers(5)].append(term)
        documents.append([phrase for sentence in sentences for phrase in (*sentence, STOP)])
    return documents


def test_a_pair_that_all_papers_of_a_context_state_is_its_link_and_not_its_parents(tmp_path):
    documents = stated(C1, 30) + [[C2]] * 300 + QUIET
    assert links(tmp_path, documents) == {(A1, B1, C1): "characteristic"}
    assert links(tmp_path, documents, kind="dependent") == {(A1, B1, C): "dependent"}


def test_a_pair_that_passes_both_tests_is_of_either_kind(tmp_path):
    documents = stated(C1, 30) + [[C1]] * 300 + QUIET
    assert links(tmp_path, documents) == {(A1, B1, C1): "both"}
    for kind in "dependent", "characteristic":
        assert set(links(tmp_path, documents, kind=kind)) == {(A1, B1, C1)}


@pytest.mark.parametrize("contexts", [[C1], [C1, C2]], ids=["one context", "a family"])
@pytest.mark.parametrize("seed", range(5))
def test_terms_that_each_go_with_a_context_are_no_pair(tmp_path, contexts, seed):
    documents = [d for c in contexts for d in independent(c, 200, 0.4, 10 * seed + c)]
    assert not links(tmp_path, documents + [[C2]] * 300 * (len(contexts) == 1) + QUIET)


def test_a_pair_that_holds_everywhere_is_said_once_with_no_context(tmp_path):
    documents = [d for c in (C1, C2, D1, D2) for d in stated(c, 30) + [[c]] * 300]
    assert links(tmp_path, documents) == {(A1, B1, None): "dependent"}
    assert not links(tmp_path, documents, kind="characteristic")


def test_a_general_pair_comes_back_where_it_is_characteristic(tmp_path):
    documents = stated(C1, 40) + [[C1]] * 60 + stated(D1, 40) + stated(D2, 40) + QUIET
    assert set(links(tmp_path, documents)) == {(A1, B1, None), (A1, B1, C1)}


def test_a_pair_spread_over_a_family_is_the_family_s(tmp_path):
    documents = [d for c in (C1, C2) for d in stated(c, 20) + [[c]] * 50] + QUIET
    assert set(links(tmp_path, documents)) == {(A1, B1, C)}


def test_a_context_that_the_papers_only_pass_by_does_not_get_their_link(tmp_path):
    trees = [tree(1, 2), tree(1, 2), [[], [0], [0], [0], [0], [0], [0]]]
    documents = [[*d, STOP, C2] for d in stated(C1, 30)] + [[C2]] * 30 + QUIET
    assert set(links(tmp_path, documents, trees=trees)) == {(A1, B1, C1)}


def test_a_term_that_only_stands_in_for_a_narrower_one_has_no_link(tmp_path):
    """A1 has too few documents for a link, yet most of those that give A one."""
    rare = [[C1, STOP, A2, STOP, B1]] * 2
    documents = [[C1, STOP, A1, STOP, B1]] * 5 + rare + [[C1]] * 300 + [[A1, D1]]
    papers = links(tmp_path, documents, kind="dependent", min_documents=6)
    assert set(papers) == {(A, B1, C1)}
    assert not links(tmp_path, documents, min_documents=6)


def test_a_context_that_only_shares_a_source_with_a_pair_is_not_its_home(tmp_path):
    topical = (stated(C1, 1) + stated(D1, 1)) * 30
    documents, sources = topical + QUIET, ["topical"] * len(topical) + ["other"] * len(QUIET)
    assert links(tmp_path, documents).get((A1, B1, C1)) == "characteristic"
    assert (A1, B1, C1) not in links(tmp_path, documents, sources)


@pytest.mark.parametrize("others", [60_000, 200_000])
def test_three_papers_in_a_large_context_are_no_link_at_any_size_of_corpus(tmp_path, others):
    documents = stated(C1, 3) + [[C1, A1], [C1, B1]] * 450 + [[]] * others
    assert not links(tmp_path, documents, min_score=10)


def test_a_corpus_of_one_query_keeps_its_links_in_its_context(tmp_path):
    assert links(tmp_path, stated(C1, 30) + [[C1]] * 300) == {(A1, B1, C1): "dependent"}


def test_only_the_main_divisions_of_a_large_ontology_say_nothing(tmp_path):
    vocabulary = snapshot(tmp_path, [tree(4, 5), tree(2, 2), [[], [], [0]]], []).vocabulary
    assert np.flatnonzero(too_broad(vocabulary)).tolist() == [*range(6), 781]


@pytest.mark.parametrize("seed", range(2))
def test_planted_links_of_each_kind_are_found_in_their_context(tmp_path, seed):
    """Each context has a dependent pair in sentences apart, a characteristic one whose terms are
    in most of its documents, and two terms that are independent."""
    rng, contexts, flat = np.random.default_rng(seed), 40, [[], *[[0]] * 200]
    families = [[], *[[0]] * 10, *([1 + number // 4] for number in range(contexts))]
    documents, planted, unpaired = [], {}, set()
    for number in range(contexts):
        context, size = 413 + number, int(rng.integers(100, 400))
        (a, c, e), (b, d, f) = (first + 3 * number + np.arange(3) for first in (1, 202))
        planted |= {(a, b, context): "dependent", (c, d, context): "characteristic"}
        unpaired.add((e, f))
        for row in range(size):
            sentences = [[context], *([] for _ in range(6)), [context]]
            scattered = [*rng.integers(1, 201, 2), *rng.integers(202, 402, 2)]
            scattered += [term for term in (e, f) if rng.random() < 0.3]
            if row < 12:
                sentences[1].append(a)
                sentences[2].append(b)
            own = [term for term in (c, d) if rng.random() < 0.3]
            sentences[3] += own
            for term in scattered:
                sentences[rng.integers(8)].append(term)
            documents.append([phrase for sentence in sentences for phrase in (*sentence, STOP)])
    found = links(tmp_path, documents, trees=[flat, flat, families])
    for kind in "dependent", "characteristic":
        hits = [found.get(link) in (kind, "both") for link in planted if planted[link] == kind]
        assert np.mean(hits) >= 0.95
    assert len(unpaired & {link[:2] for link in found}) <= 1
    assert len(set(found) - set(planted)) <= 2
