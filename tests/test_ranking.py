"""Relevance against curated links, on real data."""

import os
import re
import runpy
import subprocess
import sys


def test_related_ranks_curated_links_well(shared, embedded):
    judge = shared / "judge"
    embedded.load(runpy.run_path(str(judge / "common.py"))["ONTOLOGIES"].values())
    embedded.index(shared / "data" / "corpus")
    related = "related --from-file {queries} --to {to} --top 10 --format tsv"
    report = subprocess.check_output(
        [sys.executable, judge / "links.py", "--run", f"{sys.executable} -m ontolink {related}"],
        env=os.environ | {"ONTOLINK_WORKSPACE": str(embedded.path)},
        text=True,
    )
    assert float(re.search(r"mean MAP@10 (\S+)", report)[1]) >= 0.259, report
