import gzip
import zipfile

import pytest
import rdflib

from ontolink.errors import InputError, OntolinkError
from ontolink.ontology import read_ontology
from ontolink.ontology.hierarchy import hierarchy
from tests.ontology.samples import GRAPHS, OBO, TURTLE, rdf_xml

_GRAPH = rdflib.Graph().parse(data=TURTLE, format="turtle")
FORMATS = {"obo": OBO, "turtle": TURTLE, "graphs": GRAPHS}
FORMATS |= {syntax: _GRAPH.serialize(format=syntax) for syntax in ("xml", "nt")}
SKOS = """@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .
:a a s:Concept ; s:prefLabel "animal"@en-GB, "Tier"@de ; s:narrower :c .
:b a s:Concept ; s:prefLabel "mammal"@en ; s:altLabel "beast"@en ; s:broader :a .
:c a s:Concept ; s:prefLabel "Vogel"@de .
"""


@pytest.fixture
def read(tmp_path):
    def run(content, file="file.owl", **options):
        (tmp_path / file).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_ontology(tmp_path / file, **options)

    return run


def term(number, *lines):
    return "\n".join(["[Term]", f"id: T:{number}", f"name: t{number}", *lines, "\n"])


@pytest.mark.parametrize("syntax", FORMATS)
def test_every_format_gives_the_same_ontology(read, syntax):
    ontology = read(FORMATS[syntax])
    assert (ontology.name, ontology.version) == ("toy", "2024-05-01")
    assert ontology.terms.rows() == [
        ("TOY:1", "organ", "anatomy", "", [], [], [], []),
        ("TOY:2", "heart", "anatomy", "A pump.", ["slim"], ["HT"], ["EXACT"], ["abbreviation"]),
        ("TOY:3", "valve", "anatomy", "", [], [], [], []),
    ]
    assert ontology.edges.rows() == [("TOY:2", "is_a", "TOY:1"), ("TOY:3", "part_of", "TOY:2")]
    assert ontology.retired.rows() == [("TOY:4", "TOY:2", False), ("TOY:9", "TOY:2", True)]
    assert ontology.skipped == {"obsolete terms": 1, "imported terms": 1}
    windows = FORMATS[syntax].replace("\n", "\r\n")
    for saved in windows.encode("utf-16"), gzip.compress(windows.encode("utf-8-sig")):
        assert read(saved).digest == ontology.digest


def test_an_rdflib_graph_is_read(read):
    assert read_ontology(_GRAPH).digest == read(OBO).digest


@pytest.mark.parametrize("syntax", ["obo", "turtle", "graphs"])
@pytest.mark.parametrize("relation", ["develops_from", "develops from", "RO:0002202"])
def test_relations_are_chosen_by_name_or_id(read, syntax, relation):
    edges = read(FORMATS[syntax], relations=[relation]).edges
    assert edges.select("child", "parent").rows() == [("TOY:3", "TOY:1")]


def test_an_unknown_relation_gets_the_known_ones(read, caplog):
    read(OBO, relations=["is_a", "regulates"])
    assert "no relation regulates. It has: develops_from, is_a, part_of." in caplog.text


def test_faults_that_affect_no_result_are_passed_over(read):
    header = "! a comment\ndate: yesterday\nremark: caf\xe9\n\n"
    lines = "xref: KEGG:a b", r'def: "A\: \"b\"" [url:http\://x y]', "creation_date: 13/13/13"
    ontology = read((header + term(1, *lines)).encode("latin-1"))
    assert ontology.terms.select("name", "definition").rows() == [("t1", 'A: "b"')]


def test_a_garbled_name_is_refused(read):
    for content in term(1, 'synonym: "Sjögren" EXACT []'), rdf_xml("Sjögren"):
        with pytest.raises(InputError, match=r"Sj.*not UTF-8"):
            read(content.encode("latin-1"))


def test_qualifiers_and_comments_are_not_values(read):
    content = term(1) + '[Term]\nid: T:2 ! b\nname: b {x="y"} ! c\nis_a: T:1 {source="y"} ! label\n'
    ontology = read(content)
    assert ontology.edges.rows() == [("T:2", "is_a", "T:1")]
    assert ontology.terms["name"].to_list() == ["t1", "b"]


def test_old_synonym_tags_have_their_scope(read):
    lines = 'exact_synonym: "a" []', 'broad_synonym: "b" []', 'synonym: "c" []'
    assert read(term(1, *lines)).terms["synonym_scopes"].to_list() == [
        ["EXACT", "BROAD", "RELATED"]
    ]


def test_an_undeclared_parent_is_counted(read):
    ontology = read(term(1, "is_a: T:7", "is_a: T:8"))
    assert (ontology.edges.height, ontology.skipped) == (0, {"undeclared parents": 2})


def test_a_cycle_and_a_deep_chain_are_closed(read):
    chain = "".join(term(n, f"is_a: T:{n - 1}") for n in range(1, 3000))
    ontology = read(term(0, "relationship: part_of T:2999") + chain)
    edges = ontology.numbered_edges()
    closed = hierarchy(len(ontology), edges["child"].to_numpy(), edges["parent"].to_numpy())
    assert len(closed.ancestors.values) == 3000 * 3000


def test_replacements_are_followed_to_a_live_term(read):
    def obsolete(number, successor):
        return term(number, "is_obsolete: true", f"replaced_by: T:{successor}")

    content = term(1, "alt_id: T:2") + obsolete(3, 4) + obsolete(4, 2)
    assert read(content + obsolete(5, 6) + obsolete(6, 5)).retired.rows() == [
        ("T:2", "T:1", True),
        ("T:3", "T:1", False),
        ("T:4", "T:1", False),
        ("T:5", "", False),
        ("T:6", "", False),
    ]


def test_skos_is_a_hierarchy_named_after_its_file(read):
    ontology = read(SKOS, "My animals_v1.2.skos.ttl")
    assert ontology.name == "my_animals"
    assert ontology.terms.select("name", "synonyms").rows() == [
        ("animal", []),
        ("mammal", ["beast"]),
        ("Vogel", []),
    ]
    assert ontology.edges["parent"].to_list() == ["http://example.org/a"] * 2


def test_classes_with_no_labels_are_named_by_their_iris(read):
    content = "<http://example.org/o#HeartValve> a <http://www.w3.org/2002/07/owl#Class> ."
    assert read(content).terms["name"].to_list() == ["Heart Valve"]


def test_a_name_must_be_safe(read):
    assert read(OBO, name="Mine-2").name == "mine-2"
    assert read(SKOS, "2020.ttl").name == "ontology_2020"
    with pytest.raises(OntolinkError, match="cannot name"):
        read(OBO, name="a`b")


def test_small_entities_are_replaced(read):
    ontology = read(rdf_xml("&a; &amp; lung", '<!ENTITY a "heart">'))
    assert ontology.terms["name"].to_list() == ["heart & lung"]


def test_an_archive_must_hold_one_ontology(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("notes.txt", "Notes")
        archive.writestr("toy.obo", OBO)
    assert len(read_ontology(tmp_path / "a.zip")) == 3
    with zipfile.ZipFile(tmp_path / "a.zip", "a") as archive:
        archive.writestr("toy.ttl", TURTLE)
    with pytest.raises(InputError, match="2 ontologies"):
        read_ontology(tmp_path / "a.zip")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "empty"),
        ('<Ontology xmlns="http://www.w3.org/2002/07/owl#"></Ontology>', "OWL/XML.*robot convert"),
        ("Prefix(:=<http://example.org/>)\nOntology(\n)", "functional syntax.*robot convert"),
        ("Prefix: : <http://example.org/>\nClass: A", "Manchester"),
        ('{"@context": "http://example.org/", "@id": "a"}', "JSON-LD"),
        ("<!DOCTYPE html>\n<html>", "web page"),
        ('{"id": "a", "text": "b"}\n', "not a known ontology format"),
        ("format-version: 1.2\n", "no live terms"),
        (OBO[: OBO.index("pump")], "cut short"),
        (OBO[: OBO.index("[Typedef]") + 4], "cut short"),
        (term(1, "is_a: T:7", "is_a: T:8", "is_a: T:9") + "[Term]\nid: T:2\nname: he", "cut short"),
        (gzip.compress(OBO.encode())[:-20], "cut short"),
        (rdf_xml().replace("</rdf:RDF>", ""), "cut short"),
        (TURTLE[:-10], "cut short.*line"),
        (GRAPHS[:-10], "cut short"),
    ],
)
def test_a_wrong_file_is_named_with_the_cause(read, content, cause):
    with pytest.raises(InputError, match=f"file.owl.*{cause}"):
        read(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.obo: No such file"):
        read_ontology(str(tmp_path / "absent.obo"))
