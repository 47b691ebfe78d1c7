"""Relevance and placing on real data."""

import os
import re
import runpy
import subprocess
import sys

import pytest

from ontolink import Workspace
from ontolink.stores.connections import Connections


@pytest.fixture(scope="module")
def real(shared, tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("real"), connections=Connections()) as workspace:
        workspace.load(runpy.run_path(str(shared / "judge" / "common.py"))["ONTOLOGIES"].values())
        workspace.index(shared / "data" / "corpus")
        yield workspace


@pytest.mark.parametrize(
    ("judge", "command", "floor"),
    [
        ("links", "related --from-file {queries} --to {to} --top 10", 0.29),
        ("contexts", "brief --from-file {contexts} --between {subjects} {objects} --top 20", 0.27),
    ],
)
def test_curated_links_rank_well(shared, real, judge, command, floor):
    run = f"{sys.executable} -m ontolink {command} --format tsv"
    report = subprocess.check_output(
        [sys.executable, shared / "judge" / f"{judge}.py", "--run", run],
        env=os.environ | {"ONTOLINK_WORKSPACE": str(real.path)},
        text=True,
    )
    assert float(re.search(r"mean MAP@\d+ (\S+)", report)[1]) >= floor, report


@pytest.mark.parametrize(
    ("subject", "object", "home", "above"),
    [
        ("albuterol", "bronchoconstriction", "doid:asthma", "bronchial disease"),
        ("tolterodine", "hp:xerostomia", "overactive bladder syndrome", "urinary system disease"),
        ("alpha-galactosidase activity", "kidney", "Fabry disease", "sphingolipidosis"),
    ],
)
def test_a_pair_lives_where_its_papers_are(real, subject, object, home, above):
    [here], [there] = (real.explain(subject, object, c).link.to_dicts() for c in (home, above))
    assert here["kind"] in ("characteristic", "both")
    assert there["kind"] is None
    assert f"It lives in {here['context_name']}" in there["reason"]
