"""What selection and ranking give on fixed corpora, tied to their versions."""

import polars as pl
import pytest

from ontolink.align.ranking import model
from ontolink.align.search import search
from ontolink.corpus.document import FIELDS
from ontolink.links.versions import RANKING, SELECTION
from ontolink.options import Thresholds
from ontolink.recognize.mentions import NEGATED
from tests.align.random_worlds import kernel_verdicts, random_world
from tests.align.synthetic import align, snapshot, tree
from tests.golden import check_golden


def test_the_selection_is_that_of_its_version(tmp_path):
    lines = []
    for seed in range(40):
        data = snapshot(tmp_path, *random_world(seed))
        for names in "abc", "ab", "aac", "cbc":
            by_rule = {}
            for triple, rule in kernel_verdicts(data, names, Thresholds(3, -2.0)).items():
                by_rule.setdefault(rule, []).append(triple)
            counts = ", ".join(f"{len(some)} {rule}" for rule, some in sorted(by_rule.items()))
            lines.append(f"world {seed}, {names}: {counts or 'none'}")
            lines += [f"  {triple}" for triple in sorted(by_rule.get("kept", []))]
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
    rows = links.select(
        "subject", "object", "context", "relevance", pl.col("evidence").list.join(" ")
    )
    return "".join("{} {} {:6} {:10.6g} {}\n".format(*row) for row in sorted(rows.rows()))


def test_the_ranking_is_that_of_its_version(corpus):
    check_golden("ranking", RANKING, ranking(corpus))


@pytest.mark.parametrize("weight", model.Model._fields)
def test_every_weight_shows_in_the_golden_ranking(corpus, monkeypatch, weight):
    before = ranking(corpus)
    changed = model.MODEL._replace(**{weight: 1.01 * getattr(model.MODEL, weight)})
    for module in model, search:
        monkeypatch.setattr(module, "MODEL", changed)
    assert ranking(corpus) != before
