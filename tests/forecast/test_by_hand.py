"""Labels and features of a small ontology, worked out by hand.

1 root                      In the next release:
├── 2 cell                  - 20 is new below 4, and 21 is new below 20
│   ├── 4 big cell          - 6 also becomes part of 5
│   └── 5 small cell        - 7 is merged into 6, and 8 is obsolete
│       └── 9 tiny cell     - 9 gets the new id 22
└── 3 wall                  - a term of another ontology appears below 3
    ├── 6, 7, 8
"""

import numpy as np
import polars as pl
import pytest
from pytest import approx

from ontolink.forecast import read_series
from ontolink.forecast.differences import Difference
from ontolink.forecast.history import advance, no_activity
from ontolink.forecast.names import missing_patterns
from ontolink.forecast.paper.features import measure, unevenness
from ontolink.forecast.paper.method import _window
from ontolink.forecast.paper.usage import Usage, read_usage
from ontolink.forecast.signals import lift, observe
from ontolink.forecast.term_sets import TermSet

BEFORE = {
    1: ("root", [], "subset: slim"),
    2: ("cell", [1], "subset: slim"),
    3: ("wall", [1], "namespace: parts"),
    4: ("big cell", [2]),
    5: ("small cell", [2]),
    6: ("big wall", [3], "namespace: parts"),
    7: ("large wall", [3]),
    8: ("odd wall", [3]),
    9: ("tiny cell", [5]),
}
AFTER = {number: BEFORE[number] for number in (1, 2, 3, 4)} | {
    5: ("little cell", [2]),
    6: ("big wall", [3], "relationship: part_of T:0005", "alt_id: T:0007"),
    8: ("odd wall", [], "is_obsolete: true"),
    20: ("huge cell", [4]),
    21: ("vast cell", [20]),
    22: ("tiny cell", [5], "alt_id: T:0009"),
}
IMPORTED = "[Term]\nid: CL:1\nname: brick\nis_a: T:0003\n"


@pytest.fixture
def series(write):
    return read_series([write("2020-01-01", BEFORE), write("2020-07-02", AFTER, tail=IMPORTED)])


def named(release, values):
    ids = release.ontology.terms["id"]
    return {int(id_[2:]): value for id_, value in zip(ids, values, strict=True) if value}


@pytest.mark.parametrize(
    ("extension", "mode", "expected"),
    [
        ("refinement", "direct", {4: 1}),
        ("refinement", "indirect", {1: 2, 2: 2, 4: 2}),
        ("enrichment", "direct", {5: 1}),
        ("enrichment", "indirect", {1: 1, 2: 1, 5: 1}),
        ("extension", "direct", {4: 1, 5: 1}),
        ("extension", "indirect", {1: 3, 2: 3, 4: 2, 5: 1}),
    ],
)
def test_labels(series, extension, mode, expected):
    assert named(series[0], Difference(*series).growth(extension, mode)) == expected


def test_children_that_follow_a_merge_are_not_growth(write):
    before = {1: ("root", []), 2: ("a", [1]), 3: ("b", [1]), 4: ("c", [3])}
    after = {1: ("root", []), 2: ("a", [1]), 4: ("c", [2]), 5: ("d", [2])}
    after[3] = "b", [], "is_obsolete: true", "replaced_by: T:0002"
    series = read_series([write("2020-01-01", before), write("2021-01-01", after)])
    assert named(series[0], Difference(*series).growth("extension", "direct")) == {2: 1}


def test_history_fades_and_follows_merges(series):
    past = no_activity(9)
    past.refined[[5, 6, 7, 8]] = 1  # Terms 6 to 9.
    now = advance(past, Difference(*series))
    # One half-life: old events are halved, and new ones average (1 - 1/2) / ln 2.
    fresh = approx(0.5 / np.log(2), abs=0.01)
    halves = {6: approx(1, abs=0.01), 22: approx(0.5, abs=0.01)}
    assert named(series[1], now.refined[:, 0]) == {4: fresh} | halves
    assert named(series[1], now.born[:, 0]) == {20: fresh, 21: fresh}
    assert named(series[1], now.branch_grew[:, 0]) == {1: fresh, 2: fresh, 4: fresh}
    assert named(series[1], now.edited[:, 0]) == {5: fresh, 6: fresh}


def test_signals(series):
    first = observe(series)[0]
    assert np.expm1(first.term.values[:, 0]) == approx([2, 2, 3, 0, 1, 0, 0, 0, 0])
    assert np.expm1(first.term.values[:, 1]) == approx([9, 4, 4, 1, 2, 1, 1, 1, 1])
    # All activity is at term 4, which is 9 times the mean; one average term joins each branch.
    lifted = lift(series[0].branches, np.eye(9)[:, [3]], 1)[:4, 0]
    assert lifted == approx([10 / 10, 10 / 5, 1 / 5, 10 / 2])


def test_a_term_lacks_the_pattern_of_its_siblings(write):
    terms = {1: ("organ", [])}
    for number, organ in enumerate(["lung", "ear", "eye", "arm", "leg"], 2):
        terms[number] = organ, [1]
    terms |= {10 + number: (f"left {terms[number][0]}", [number]) for number in (2, 3, 4)}
    release, _ = read_series([write("2020-01-01", terms), write("2021-01-01", terms)])
    assert named(release, missing_patterns(release)) == {5: 3 / 4, 6: 3 / 4}


def test_the_papers_features(series, gaf):
    annotations = gaf(
        "a.gaf",
        ("a", 2, "IDA", "20190101"),
        ("a", 2, "IEA", "20190101"),  # The same gene counts once.
        ("b", 4, "IEA", "20190101"),
        ("c", 4, "IMP", "20200101"),
        ("d", 9, "IDA", "20190101"),
        ("e", 7, "IEA", "20190101"),
        ("f", 5, "IDA", "20190101", "NOT|enables"),
        ("g", 5, "IDA", "20200102"),
    )
    citations = pl.DataFrame(
        {"term": ["T:0002"] * 3, "year": [2018, 2019, 2020], "documents": [1, 2, 4]}
    )
    usage = read_usage(annotations, citations, series[1])
    features = measure(series[0], usage)
    assert {name: named(series[0], values) for name, values in features.items()} == {
        "dirChildren": {1: 2, 2: 2, 3: 3, 5: 1},
        "allChildren": {1: 8, 2: 3, 3: 3, 5: 1},
        "height": {1: 3, 2: 2, 3: 1, 5: 1},
        "siblings": {2: 1, 3: 1, 4: 1, 5: 1, 6: 2, 7: 2, 8: 2},
        "dirAnnots": {2: 1, 4: 2, 7: 1, 9: 1},
        "allAnnots": {1: 5, 2: 4, 3: 1, 4: 2, 5: 1, 7: 1, 9: 1},
        "dirManAnnots": {2: 1, 4: 1, 9: 1},
        "allManAnnots": {1: 3, 2: 3, 4: 1, 5: 1, 9: 1},
        "PubMed": {2: 3},
        "ratioAll": {1: 5 / 8, 2: 4 / 3, 3: 1 / 3, 4: 2, 5: 1, 7: 1, 9: 1},
        "ratioDir": {2: 1 / 2, 4: 2, 7: 1, 9: 1},
        "siblingsUniformity": {1: 1, 2: 4 / 5, 3: 1 / 5, 4: 2 / 3, 5: 1 / 3, 7: 1, 9: 1},
        "parentsUniformity": {2: 4 / 5, 3: 1 / 5, 4: 2 / 4, 5: 1 / 4, 7: 1, 9: 1},
        "childrenUniformity": {1: 1, 2: 3 / 4, 3: 1, 5: 1},
    }
    assert unevenness(features)[3] == approx((2 / 3 + 2 / 4 + 0) / 3)
    later = named(series[1], measure(series[1], usage)["dirAnnots"])
    assert later == {2: 1, 4: 2, 5: 1, 6: 1, 22: 1}


def test_a_window_lines_up_each_terms_releases(series):
    window = _window(series, ["siblings"], lambda release: measure(release, Usage()))
    assert named(series[1], window[:, 0]) == {2: 1, 3: 1, 4: 1, 5: 1, 6: 2}
    assert named(series[1], window[:, 1]) == {2: 1, 3: 1, 4: 1, 5: 1, 6: 1, 22: 1}


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        (TermSet("depth:2"), {4, 5, 6, 7, 8}),
        (TermSet("depth:2", "parts"), {6}),
        (TermSet("slim:slim"), {1, 2}),
        (TermSet("slim-leaves:slim"), {2}),
        (TermSet("below-slim:slim"), {4, 5}),
    ],
)
def test_term_sets(series, terms, expected):
    assert named(series[0], terms.members(series[0], series[:1])).keys() == expected


def test_a_slim_may_be_a_file(series, write):
    slim = write("slim", {1: BEFORE[1], 3: BEFORE[3]})
    members = TermSet(f"below-slim:{slim}").members(series[0], series)
    assert named(series[0], members).keys() == {6, 7, 8}


def test_depth_is_the_shortest_path_and_cycles_end(write):
    terms = {1: ("root", []), 2: ("a", [1, 3]), 3: ("b", [2]), 4: ("c", [1, 3])}
    release, _ = read_series([write("2020-01-01", terms), write("2021-01-01", terms)])
    assert release.depth.tolist() == [0, 1, 2, 1]
    assert measure(release, Usage())["height"].tolist() == [1, 0, 1, 0]
