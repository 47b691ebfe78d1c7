from dataclasses import replace

import polars as pl
import pytest

from ontolink.ontology import read_ontology
from ontolink.ontology.categories import Category, categories
from ontolink.ontology.model import REFERENCES
from ontolink.ontology.vocabulary import EXACTLY, LOOSELY, OWN_ID, RETIRED_ID, Vocabulary


@pytest.fixture
def make(tmp_path):
    """A term is its id, its name and any exact synonyms or OBO clauses, parted by `|`."""

    def ontology(*terms, references=()):
        text = ""
        for id_, name, *more in (term.split("|") for term in terms):
            clauses = [each if ": " in each else f'synonym: "{each}" EXACT []' for each in more]
            text += "\n".join(["[Term]", f"id: {id_}", f"name: {name}", *clauses, "\n"])
        (tmp_path / "made.obo").write_text(text)
        rows = pl.DataFrame([each.split() for each in references], REFERENCES, orient="row")
        return replace(read_ontology(tmp_path / "made.obo"), references=rows)

    return ontology


@pytest.fixture
def join(tmp_path):
    def vocabulary(*ontologies):
        Vocabulary.write(tmp_path, ontologies)
        return Vocabulary(tmp_path, "")

    return vocabulary


def twins(vocabulary):
    pairs = enumerate(vocabulary.concepts.tolist())
    return {f"{vocabulary.id(low)}={vocabulary.id(term)}" for term, low in pairs if low != term}


def test_categories_come_from_prefixes_branches_and_what_is_stated(make):
    def of(ontology):
        return [Category(each).name for each in categories(ontology)]

    chebi = make("CHEBI:1|water", "CHEBI:50906|role", "CHEBI:6|a|is_a: CHEBI:7",
                 "CHEBI:7|drug|is_a: CHEBI:50906")  # fmt: skip
    assert of(chebi) == ["CHEMICAL", *["CHEMICAL_ROLE"] * 3]
    hp = make("HP:0000005|inheritance", "HP:1|dominant|is_a: HP:0000005", "HP:2|fever")
    assert of(hp) == ["OTHER", "OTHER", "PHENOTYPE"]
    assert of(make("GO:1|a|namespace: molecular_function", "GO:2|b")) == ["FUNCTION", "PROCESS"]
    assert of(own := make("MY:1|a")) == ["OTHER"]
    assert of(replace(own, kind="genes")) == ["GENE"]


def test_a_shared_name_makes_twins_only_of_things_alike(make, join):
    vocabulary = join(
        make("CHEBI:1|nucleus", "CHEBI:2|glucagon"),
        make("DOID:1|hypoglycemia", "DOID:2|Graves' disease", "DOID:3|pertussis|whooping cough",
             "DOID:4|ataxia 7|ataxia", "DOID:5|autism|ASD", "DOID:6|a|gout", "DOID:7|b|gout"),
        make("GO:1|nucleus|namespace: cellular_component"),
        make("HP:1|Hypoglycemia", "HP:2|Graves disease", "HP:3|Whooping cough", "HP:4|Ataxia",
             "HP:5|ASD", "HP:6|Gout"),
        make("MY:1|cat", "MY:2|CAT", "MY:3|hypoglycemia"),
        make("NCBIGene:1|CAT|catalase", "NCBIGene:2|GCG|glucagon"),
    )  # fmt: skip
    assert twins(vocabulary) == {
        *("DOID:1=HP:1", "DOID:1=MY:3", "DOID:2=HP:2", "DOID:3=HP:3", "CHEBI:2=NCBIGene:2")
    }


def test_a_plain_cross_reference_needs_a_shared_label_except_between_genes(make, join):
    stated = ["DOID:1 skos:exactMatch HP:1", "DOID:2 xref HP:2", "DOID:3 xref HP:3",
              "DOID:4 skos:broadMatch HP:4"]  # fmt: skip
    vocabulary = join(
        make("DOID:1|one", "DOID:2|two", "DOID:3|three|third", "DOID:4|four", references=stated),
        make("HGNC:1|NEW1"),
        make("HP:1|uno", "HP:2|dos", "HP:3|tres|third", "HP:4|four"),
        make("NCBIGene:1|OLD1", "NCBIGene:2|NEW1", references=["NCBIGene:1 xref HGNC:1"]),
    )
    assert twins(vocabulary) == {"DOID:1=HP:1", "DOID:3=HP:3", "HGNC:1=NCBIGene:1"}


def test_a_chain_never_joins_two_terms_of_one_ontology(make, join):
    vocabulary = join(
        make("A:1|first", "A:2|second", references=["A:1 skos:exactMatch B:1"]),
        make("B:1|middle", references=["B:1 skos:exactMatch C:1"]),
        make("C:1|second"),
    )
    assert twins(vocabulary) == {"A:1=B:1", "A:1=C:1"}


def test_an_id_leads_to_the_surest_terms_of_each_ontology(make, join):
    stated = ["A:1 xref MESH:D1", "A:2 skos:exactMatch MESH:D1", "A:1 skos:broadMatch MESH:D2"]
    vocabulary = join(
        make("A:1|first|alt_id: A:9", "A:2|second", references=stated),
        make("B:1|third", references=["B:1 xref MESH:D1"]),
    )
    assert vocabulary.mapped(pl.Series(["MSH:d1", "MESH:D2", "a:1", "A:9", "none"])).rows() == [
        ("A:9", 0, RETIRED_ID),
        ("MSH:d1", 1, EXACTLY),
        ("MSH:d1", 2, LOOSELY),
        ("a:1", 0, OWN_ID),
    ]
