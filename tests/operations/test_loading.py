import pytest

from ontolink import OntolinkError, StoreError, TermError, Workspace
from tests.world import DISEASES, fill, obo, write_ontologies


@pytest.fixture
def filled(embedded, tmp_path):
    return fill(embedded, tmp_path)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (obo("DI", DISEASES, "2023-06-01"), "is older"),
        (obo("DI", {n: DISEASES[n] for n in (1, 2, 3)}), "lacks 3 of the 6"),
    ],
)
def test_an_older_release_or_a_slim_needs_replace(filled, tmp_path, text, problem):
    (path := tmp_path / "other.obo").write_text(text)
    with pytest.raises(OntolinkError, match=problem):
        filled.load(path)
    assert filled.ontologies().row(0) == ("di", "2024-01-01", 6)
    assert filled.load(path, replace=True)["outcome"].to_list() == ["replaced"]


def test_an_id_has_one_owner_and_a_bad_file_loads_nothing(filled, tmp_path):
    with pytest.raises(OntolinkError, match="DI:1 is in both di and twin"):
        filled.load(tmp_path / "di.obo", name="twin")
    [new] = write_ontologies(tmp_path, {"NEW": {1: ("novelty", [])}})
    with pytest.raises(OntolinkError, match=r"absent\.obo"):
        filled.load(new, tmp_path / "absent.obo")
    assert filled.ontologies()["name"].to_list() == ["di", "pr", "ti"]


@pytest.mark.parametrize(
    "spelling",
    ["DI:3", "di:3", "DI_3", "http://purl.obolibrary.org/obo/DI_3", " Asthma ", "di:asthma"],
)
def test_a_term_can_be_given_in_many_ways(filled, spelling):
    assert filled.count(spelling) == 300


def test_retired_ids_are_followed_and_names_beat_synonyms(embedded, tmp_path, caplog):
    extra = """
[Term]
id: DI:7
name: wheeze
alt_id: DI:70
synonym: "asthma" EXACT []
synonym: "rale" RELATED []

[Term]
id: DI:8
is_obsolete: true
replaced_by: DI:3

[Term]
id: DI:9
is_obsolete: true
"""
    fill(embedded, tmp_path)
    (tmp_path / "di.obo").write_text(obo("DI", DISEASES, extra=extra))
    embedded.load(tmp_path / "di.obo")
    given = ["asthma", "rale", "DI:70", "DI:8"]
    found = [embedded.explain(text, "bronchus").link["subject"][0] for text in given]
    assert found == ["DI:3", "DI:7", "DI:7", "DI:3"]
    assert "DI:8 has been replaced by asthma (DI:3)" in caplog.text
    with pytest.raises(TermError, match="obsolete"):
        embedded.count("DI:9")


def test_a_shared_name_goes_to_the_ontology_that_had_the_role(filled, tmp_path):
    filled.load(
        write_ontologies(tmp_path, {"AB": {1: ("Asthma", [])}, "CHEBI": {1: ("Ataxia", [])}})
    )
    filled.load(write_ontologies(tmp_path, {"CL": {1: ("ataxia", [])}}))
    with pytest.raises(TermError) as raised:
        filled.count(context="ataxia")
    assert raised.value.candidates == ["Ataxia (CHEBI:1)", "ataxia (CL:1)", "ataxia (DI:5)"]
    twin, [note] = filled.reader().ask(lambda reader: reader.names.context("asthma"))
    assert (twin, note.text.endswith("(AB:1), which is the same concept as DI:3.")) == (0, True)
    filled.align("pr", "ti", "di")
    assert filled.links(context="asthma").height == 2
    with pytest.raises(TermError, match=r"Did you mean:\n  emphysema"):
        filled.count("emphyzema")


def test_reading_makes_no_workspace(tmp_path):
    with pytest.raises(StoreError, match="no workspace"):
        Workspace(tmp_path / "typo").links()
    assert not (tmp_path / "typo").exists()
