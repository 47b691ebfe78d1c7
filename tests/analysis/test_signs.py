"""Reversals, bridges and tables that follow signs, and links that only the second test finds."""

import numpy as np
import polars as pl
import pytest

from ontolink import Workspace
from ontolink.analysis.reversals import REVERSAL_RATE, between_two
from ontolink.operations.shared.signs import signed_claims
from ontolink.options import Filters
from ontolink.stores.connections import Connections
from tests.clinic import fill

TYPICAL = "glycolysis", "astrocyte"


@pytest.fixture(scope="module")
def clinic(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clinic")
    with Workspace(folder / "workspace", connections=Connections()) as workspace:
        fill(workspace, folder).align("hp", "chebi", "doid")
        workspace.align("go", "cl", "doid")
        workspace.align("doid", "hp")
        yield workspace


def pairs(rows):
    return rows.select("subject_name", "object_name").rows()


@pytest.mark.parametrize("context", [None, "ataxia", "doid"])
def test_a_planted_reversal_is_listed_and_a_dispute_is_not(clinic, context):
    [row] = clinic.reversals(context=context).rows(named=True)
    assert (row[f"{row['actor']}_name"], row["subject_name"]) == ("fenoxadil", "tremor")
    assert (row["context_1_name"], row["context_2_name"]) == ("asthma", "ataxia")
    assert (row["increases_1"], row["decreases_1"], row["decreases_2"]) == (16, 0, 16)


def test_reversals_can_be_narrowed(clinic, caplog):
    for rows in clinic.reversals(context="gout"), clinic.reversals("cortavir"):
        assert rows.is_empty()
        assert rows.columns == clinic.reversals().columns
    assert "pairs reverse" in caplog.text


def test_compare_puts_a_reversal_first(clinic):
    rows = clinic.compare("chebi", "hp", "ataxia", "asthma")
    assert pairs(rows.filter(differs_by="sign")) == pairs(rows)[:1] == [("fenoxadil", "tremor")]
    assert rows["higher_in_name"][0] == "asthma"
    assert rows.filter(subject_name="cortavir")["verdict"].to_list() == ["shared"]


def test_random_halves_have_no_reversal(clinic):
    reader, rng = clinic.reader(), np.random.default_rng(0)
    ends = np.array([reader.names.triple("cortavir", "vertigo", "gout")[:2]])
    signed = signed_claims(reader, ends, [reader.names.context("gout")], Filters())
    assert signed["up"].sum() == signed.height / 2 == 8
    halves = rng.random((20, len(reader.snapshot))) < 0.5
    tests = pl.concat(between_two(signed, 1, half, ~half) for half in halves)
    assert tests["sign_q"].count() > 15
    assert tests["sign_q"].min() > REVERSAL_RATE


def test_a_drug_is_proposed_through_what_it_lowers(clinic):
    rows = clinic.bridge("melas", to="chebi")
    assert rows.select("object_name", "relation", "actor", "via_names").rows() == [
        ("bexomycin", "treats", "object", ["acidosis"])
    ]
    assert "melas" not in clinic.bridge("tralozine")["object_name"]
    assert "melas" in clinic.bridge("bexomycin")["object_name"]


def test_neighbours_are_no_bridge(clinic):
    found = clinic.bridge("dulapram")["object_name"].to_list()
    assert "tralozine" in found
    assert not {"sertapram", "dulapram acetate"} & set(found)


def test_bridge_names_the_alignment_that_it_needs(clinic, caplog):
    assert clinic.bridge("melas", to="go").is_empty()
    assert "To go through hp, run `ontolink align go hp`." in caplog.text


def test_a_characteristic_link_counts_whatever_its_direction(clinic):
    [link] = clinic.links(TYPICAL[0]).rows(named=True)
    assert (link["kind"], link["direction"]) == ("characteristic", "negative")
    assert TYPICAL in pairs(clinic.emerging("asthma", all=True))
    last = clinic.trend(*TYPICAL, "asthma").row(-1, named=True)
    assert (last["significant"], last["kind"]) == (True, "characteristic")
    assert last["context_score"] == pytest.approx(link["context_score"])
    rows = clinic.compare("go", "cl", "asthma", "gout")
    assert rows.select("differs_by", "higher_in_name").rows() == [("frequency", "asthma")]


def test_a_general_link_counts_in_a_context_where_it_holds(clinic):
    general = "pruritus", "cortavir"
    assert "" in clinic.links("pruritus")["context"]
    assert general in pairs(clinic.emerging("ataxia", all=True))
    assert general not in pairs(clinic.emerging("gout", all=True))


def test_tables_read_as_sentences(clinic, cli):
    def lines(*words):
        printed = cli(*words, "--workspace", clinic.path).stdout
        return [" ".join(line.split()) for line in printed.splitlines()[1:]]

    assert lines("links", "bexomycin", "--relation", "treats")[0].startswith(
        "bexomycin treats acidosis"
    )
    assert lines("related", "acidosis", "--to", "chebi", "--context", "asthma")[0].startswith(
        "tralozine causes acidosis"
    )
    assert lines("links", "--reversals")[0].startswith("fenoxadil tremor asthma (16 up) ataxia")
    assert lines("bridge", "melas", "--to", "chebi")[0].startswith("bexomycin may treat melas")
    assert (
        "fenoxadil raises the other in asthma"
        in lines("compare", "hp", "chebi", "asthma", "ataxia")[0]
    )
