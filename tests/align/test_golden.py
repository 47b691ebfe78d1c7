"""What selection and ranking give on fixed corpora, tied to their versions."""

import itertools

import numpy as np
import polars as pl
import pytest

from ontolink.align.portrait import Portrait, Studio
from ontolink.align.ranking import model
from ontolink.align.search.examining import PAPER, PLACED
from ontolink.corpus.document import FIELDS
from ontolink.links.schema import KINDS
from ontolink.links.versions import RANKING, SELECTION
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.options import Filters, Thresholds
from ontolink.recognize.mentions import NEGATED
from tests.align.random_worlds import kernel_verdicts, random_world
from tests.align.synthetic import align, snapshot, tree
from tests.golden import check_golden


def test_the_selection_is_that_of_its_version(tmp_path):
    lines = []
    for seed in range(40):
        data = snapshot(tmp_path, *random_world(seed))
        for names, keeping in itertools.product(["abc", "ab", "aac", "cbc"], [PAPER, PLACED]):
            by_rule = {}
            for triple, rule in kernel_verdicts(data, names, Thresholds(3, -2.0), keeping).items():
                by_rule.setdefault(rule, []).append(triple)
            counts = ", ".join(f"{len(some)} {rule}" for rule, some in sorted(by_rule.items()))
            lines.append(f"world {seed}, {names} {keeping}: {counts or 'none'}")
            kept = [triple for rule in ("kept", *KINDS) for triple in by_rule.get(rule, [])]
            lines += [f"  {triple}" for triple in sorted(kept, key=str)]
    check_golden("selection", SELECTION, "\n".join(lines) + "\n")


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Subjects are 0 to 12, objects 13 to 25 and contexts 26 to 28. There are titles, negations,
    lists, overlapping phrases, and one name within another."""
    documents = [
        [4 + n % 3, 17 + n % 3, 27 + n % 2, 20 + n % 5, 1 + n % 7, 17 + n % 4][: 3 + n % 4]
        for n in range(60)
    ]
    documents += [[(4, 17), 27]] * 3 + [[*range(1, 13), *range(14, 26), 28]] + [[27], [28]] * 20
    data = snapshot(
        tmp_path_factory.mktemp("golden"), [tree(2, 3), tree(2, 3), tree(1, 2)], documents
    )
    mentions = data.mentions.values.copy()
    mentions["field"][data.mentions.firsts[::5]] = FIELDS.index("title")
    mentions["flags"][data.mentions.ends[::7] - 1] = NEGATED
    data.mentions = data.mentions._replace(values=mentions)
    names = pl.col("name").replace({"A:0005": "liver growth", "B:0005": "liver"})
    data.vocabulary.terms = data.vocabulary.terms.with_columns(names)
    return data


def ranking(data):
    links = pl.concat(align(data, "a", "b", c, all=True, min_score=5.0)[0] for c in ("c", None))
    rows = links.select("subject", "object", "context", "relevance")
    return "".join("{} {} {:6} {:10.6g}\n".format(*row) for row in sorted(rows.rows()))


def test_the_ranking_is_that_of_its_version(corpus):
    check_golden("ranking", RANKING, ranking(corpus))


def test_every_weight_has_its_feature(corpus):
    portrait = Portrait(Studio(corpus, Filters()), 27)
    within = portrait.pairs_of(4, np.array([17]))
    alone = Portrait(portrait.studio, NO_CONTEXT).pairs_of(4, np.array([17]))
    features = {name for links in (within, alone) for name in model.link_features(corpus, links)}
    assert features == set(model.WEIGHTS)
