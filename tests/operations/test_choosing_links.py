import math

import polars as pl
import pytest

from ontolink.cli.shared.link_table import link_table
from ontolink.errors import OntolinkError
from ontolink.links.schema import LINKS
from ontolink.operations.shared import selection
from tests.world import ONTOLOGIES, obo, write_ontologies

COLUMNS = "subject", "object", "context", "kind", "relation", "actor", "specificity_low"
# The best first. XT:1 is a twin of TI:4, and the last link is from before kinds and relations.
ROWS = [
    ("PR:3", "TI:4", "DI:3", "both", "increases", "object", 2.0),
    ("PR:3", "TI:4", "DI:4", "characteristic", "decreases", "subject", 0.7),
    ("PR:5", "TI:4", "DI:3", "dependent", "treats", "subject", 0.6),
    ("PR:3", "PR:6", "", "dependent", "causes", "subject", None),
    ("XT:1", "PR:3", "DI:5", "characteristic", "associated", None, 1.0),
    ("PR:6", "TI:5", "DI:5", None, None, None, 0.1),
]


def filled(workspace, folder):
    (twins := folder / "xt.obo").write_text(obo("XT", {1: ("bronchus", [])}))
    workspace.load(*write_ontologies(folder, ONTOLOGIES), twins)
    rows = pl.DataFrame(ROWS, COLUMNS, orient="row").with_columns(
        context_name="context",
        relevance=1 / (1 + pl.int_range(pl.len())),
        specificity=pl.lit(math.log(12)),
        run=pl.lit("run"),
    )
    workspace._stores.graph.swap_links(
        LINKS.to_frame(), pl.concat([LINKS.to_frame(), rows], how="diagonal")
    )
    return workspace


def places(rows):
    return [round(1 / relevance) - 1 for relevance in rows["relevance"]]


def test_filters(workspace, tmp_path, caplog):
    links = filled(workspace, tmp_path).links
    assert places(links(kind="dependent")) == [0, 2, 3, 5]
    assert places(links(kind="characteristic")) == [0, 1, 4]
    assert links("PR:6", to="ti")["kind"].to_list() == ["dependent"]
    assert places(links(specific=True)) == [0, 1, 4]
    assert places(links(to="thorax")) == [0, 1, 2]
    assert places(links("pyroptosis", to="pr")) == [3]
    assert places(links(relation="causes")) == places(links(relation="increases")) == [0, 3]
    assert places(links(relation="treats", limit=1)) == [1]
    assert places(links(relation="associated")) == [4, 5]
    assert workspace.export(to="xt", kind="characteristic", output=tmp_path / "links.tsv") == 1
    with pytest.raises(OntolinkError, match="the relation is any or"):
        links(relation="cures")


def test_a_limit_counts_pairs_and_keeps_their_lesser_links(workspace, tmp_path, monkeypatch):
    links = filled(workspace, tmp_path).links
    monkeypatch.setattr(selection, "_LINKS_OF_A_PAIR", 2)
    assert places(links(by_pair=True)) == [0, 1, 4, 2, 3, 5]
    assert places(links(by_pair=True, limit=1)) == [0, 1, 4]
    assert links(by_pair=True, limit=2)["pair"].to_list() == [1, 1, 1, 2]
    assert places(links("TI:4", by_pair=True, limit=1)) == [0, 1]


def test_the_table_folds_a_pair_and_puts_the_actor_first(embedded, tmp_path):
    table = link_table(filled(embedded, tmp_path).links(by_pair=True, limit=1))
    assert table.select("subject", "relation", "object", "vs_elsewhere").rows() == [
        ("bronchus", "increases", "pyroptosis", "12x"),
        ("pyroptosis", "decreases", "bronchus", "12x"),
        ("", "goes with", "", "12x"),
    ]


def test_no_links_in_a_context_points_to_brief(embedded, tmp_path, caplog):
    assert filled(embedded, tmp_path).links(context="porphyria").is_empty()
    assert "`ontolink brief DI:6`" in caplog.text
