import json

import pytest

from ontolink.errors import InputError
from ontolink.ontology import fetching, read_ontology
from ontolink.ontology.iris import CONDITION, OBO

PREFIXES = f"""@prefix : <{OBO}> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix e: <http://example.org/> .
@prefix s: <http://www.w3.org/2004/02/skos/core#> .
@prefix x: <http://www.w3.org/2008/05/skos-xl#> .
"""
MIXED = "ZOO:1", "BOT:1", "BOT:2", "GO:1", "GO:2", "GO:3"


@pytest.fixture
def read(tmp_path):
    def run(content, file="file.txt", **options):
        (tmp_path / file).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_ontology(tmp_path / file, **options)

    return run


def obo(header, *terms):
    """A term is its id, then its parents."""
    stanzas = (
        f"[Term]\nid: {id}\nname: term {id}\n" + "".join(f"is_a: {each}\n" for each in parents)
        for id, *parents in map(str.split, terms)
    )
    return "\n".join([f"format-version: 1.4\n{header}\n", *stanzas])


def turtle(header, *iris):
    classes = "".join(f'<{iri}> a owl:Class ; rdfs:label "a term" .\n' for iri in iris)
    return f"{PREFIXES}<{header}> a owl:Ontology .\n{classes}"


def graphs(header, iris, edges=()):
    nodes = [{"id": iri, "lbl": "a term", "type": "CLASS"} for iri in iris]
    return json.dumps({"graphs": [{"id": header, "nodes": nodes, "edges": edges}]})


def iris(*ids):
    return [OBO + id.replace(":", "_") for id in ids]


def owned(ontology):
    return ontology.name, ontology.terms["id"].to_list()


@pytest.mark.parametrize(
    "content",
    [
        obo("ontology: zoo", *MIXED),
        obo("ontology: zoo/subsets/go_slim", *MIXED),
        obo("ontology: bot/imports/zoo_import", *MIXED),
        obo("data-version: zoo/releases/2024-01-01/zoo.owl", *MIXED),
        turtle(f"{OBO}zoo/zoo-base.owl", *iris(*MIXED)),
        graphs(f"{OBO}zoo.json", iris(*MIXED)),
    ],
)
def test_the_header_decides_before_the_commonest_prefix(read, content, caplog):
    caplog.set_level("INFO")
    assert owned(read(content)) == ("zoo", ["ZOO:1"])
    assert "imported: 3 of GO, 2 of BOT" in caplog.text


def test_the_requested_id_decides_before_the_header(read, tmp_path, monkeypatch):
    assert owned(read(obo("", *MIXED), name="zoo")) == ("zoo", ["ZOO:1"])
    assert owned(read(obo("ontology: bot", *MIXED), name="zoo")) == ("zoo", ["BOT:1", "BOT:2"])
    monkeypatch.setattr(fetching, "fetch", lambda id: (tmp_path / "file.txt", id))
    for source in "zoo", "bioportal:ZOO":
        assert owned(read_ontology(source)) == ("zoo", ["ZOO:1"])


@pytest.mark.parametrize(
    ("header", "terms", "name", "own"),
    [
        ("ontology: zoo", ["ZOO_fish:1", "ZOO_bird:1", "ZOOM:1"], "zoo", [1, 0]),
        ("ontology: zoo", ["ZOO:1 UP:1", "PET:1 ZOO:1", "CL:1 ZOO:1", "UP:1"], "zoo", [1, 0]),
        ("ontology: farm", ["COW:1 UP:1", "COW:2", "HEN:1", "GO:1", "UP:1"], "farm", [0, 1, 2]),
        ("", ["COW:1 UP:1", "COW:2", "UP:1"], "cow", [0, 1]),
    ],
)
def test_an_ontology_may_own_several_prefixes(read, header, terms, name, own):
    assert owned(read(obo(header, *terms))) == (name, [terms[at].split()[0] for at in own])


def test_plain_iris_belong_to_the_header_s_site(read):
    others = [f"http://example.com/{n}" for n in range(2)] + iris("GO:1", "GO:2", "GO:3")
    content = turtle("http://example.org/farm", "http://example.org/farm#Cow", *others)
    assert owned(read(content, "farm.ttl")) == ("farm", ["http://example.org/farm#Cow"])


def test_prefixes_can_be_chosen(read):
    content = obo("ontology: zoo", *MIXED)
    assert owned(read(content, prefixes=["bot", "ZOO"])) == ("zoo", ["BOT:1", "BOT:2", "ZOO:1"])
    assert read(content, prefixes=["GO"]).name == "go"
    with pytest.raises(InputError, match="with those prefixes; it has GO, BOT, ZOO"):
        read(content, prefixes=["HP"])


def test_an_idspace_gives_the_ids_of_the_owl_file(read):
    header = f'idspace: o {OBO} "the Foundry"\nidspace: ZOO urn:lsid:example.org:ZOO:'
    ontology = read(obo(header, "o:ZOO_1", "ZOO:2 o:ZOO_1"))
    assert owned(ontology) == ("zoo", ["ZOO:1", "ZOO:2"])
    assert ontology.edges.rows() == [("ZOO:2", "is_a", "ZOO:1")]


_ONE, _TWO, _THREE = _IRIS = iris("ZOO:1", "ZOO:2", "ZOO:3")
_IN_FISH = {"basicPropertyValues": [{"pred": CONDITION, "val": "NCBITaxon:7955"}]}
_PART = "[ owl:onProperty :BFO_0000050 ; owl:someValuesFrom :ZOO_2 ]"


@pytest.mark.parametrize(
    "content",
    [
        obo("", "ZOO:1", "ZOO:2", "ZOO:3")
        + 'is_a: ZOO:1 {source="a"} ! not {gci_filler="b"}\n'
        + 'relationship: part_of ZOO:2 {source="a!", gci_filler="NCBITaxon:7955"}\n',
        turtle("urn:zoo", *_IRIS)
        + f""":ZOO_3 rdfs:subClassOf :ZOO_1, {_PART} .
        [] owl:annotatedSource :ZOO_3 ; owl:annotatedProperty rdfs:subClassOf ;
            owl:annotatedTarget {_PART} ; <{CONDITION}> "NCBITaxon:7955" .
        [ owl:intersectionOf ( :ZOO_3 :NCBITaxon_7955 ) ] rdfs:subClassOf :ZOO_2 .""",
        graphs(
            "",
            _IRIS,
            [
                {"sub": _THREE, "pred": "is_a", "obj": _ONE},
                {"sub": _THREE, "pred": "is_a", "obj": _TWO, "meta": _IN_FISH},
            ],
        ),
    ],
)
def test_an_edge_that_holds_in_one_taxon_is_left_out(read, content):
    ontology = read(content)
    assert ontology.edges.rows() == [("ZOO:3", "is_a", "ZOO:1")]
    assert ontology.skipped == {"conditional edges": 1}


def test_skos_xl_labels_are_names_and_synonyms(read):
    content = """e:c1 a s:Concept ; x:prefLabel e:de, [ x:literalForm "hen"@en ] ;
        x:altLabel [ x:literalForm "chicken"@en ] ; x:hiddenLabel [ x:literalForm "chook" ] .
        e:de x:literalForm "Huhn"@de ."""
    assert read(PREFIXES + content).terms.select("name", "synonyms", "synonym_scopes").rows() == [
        ("hen", ["chicken", "chook"], ["EXACT", "RELATED"])
    ]


def test_terms_with_no_names_are_reported(read, caplog):
    content = "e:o a owl:Ontology ; owl:imports e:core . e:c_12 a owl:Class . e:Hen a owl:Class ."
    assert read(PREFIXES + content).terms["name"].to_list() == ["Hen", ""]
    assert "1 of 2 terms have no name" in caplog.text
    assert "in its imports, such as http://example.org/core" in caplog.text


@pytest.mark.parametrize("separator", ",\t;")
def test_a_table_of_terms(read, separator, caplog):
    rows = [
        ["Term ID", "Label", "Synonym 1", "Synonym 2", "Parent", "Curator"],
        ["7", "bird", "", "", "", "me"],
        ["GO:1", '"hen, domestic"', "chicken|fowl", "chook", "7.0", ""],
        ["", "Bantam hen", "", "", "GO:1|Bird|fish", ""],
    ]
    ontology = read("".join(separator.join(row) + "\n" for row in rows), "farm-2024-05.csv")
    assert ontology.name == "farm"
    assert ontology.terms.select("id", "name", "synonyms").rows() == [
        ("GO:1", "hen, domestic", ["chicken", "chook", "fowl"]),
        ("farm:7", "bird", []),
        ("farm:Bantam_hen", "Bantam hen", []),
    ]
    assert ontology.edges["parent"].to_list() == ["farm:7", "GO:1", "farm:7"]
    assert ontology.skipped == {"undeclared parents": 1}
    assert "not used: Curator" in caplog.text


def test_names_alone_make_a_table(read):
    names = read("name\nhen\ndiabetes, type 2\nhen\n").terms["name"]
    assert names.to_list() == ["diabetes, type 2", "hen"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("hen\ncow\n", 'needs a header with "name"'),
        ("id,name\nA,hen\nA,cow\n", 'line 3.*A is already "hen"'),
        ("name,synonyms\n,hen\n", "line 2.*no name"),
        ("id,name,parent\nA,hen,\nB,hen,\nC,chick,hen\n", "line 4.*several terms"),
        ("id,name\nA,hen,cow\n", "line 2.*more cells"),
    ],
)
def test_a_faulty_table_is_refused(read, content, cause):
    with pytest.raises(InputError, match=f"farm.csv.*{cause}"):
        read(content, "farm.csv")
