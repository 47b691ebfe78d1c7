"""One small ontology of the project's own, in each format."""

import json

OBO = """format-version: 1.2
data-version: toy/releases/2024-05-01/toy.owl
default-namespace: anatomy

[Term]
id: TOY:1
name: organ

[Term]
id: TOY:2
name: heart
def: "A pump." []
subset: slim
alt_id: TOY:9
synonym: "HT" EXACT abbreviation []
is_a: TOY:1 ! organ
is_a: BFO:1

[Term]
id: TOY:3
name: valve
relationship: BFO:0000050 TOY:2
relationship: RO:0002202 TOY:1

[Term]
id: TOY:4
name: cor
is_obsolete: true
replaced_by: TOY:2

[Term]
id: BFO:1
name: entity

[Typedef]
id: RO:0002202
name: develops from
"""
TURTLE = """@prefix : <http://purl.obolibrary.org/obo/> .
@prefix o: <http://www.geneontology.org/formats/oboInOwl#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:toy a owl:Ontology ; owl:versionIRI <http://example.org/toy/releases/2024-05-01/toy.owl> .
:TOY_1 a owl:Class ; rdfs:label "organ"@en, "Organ"@de ; o:hasOBONamespace "anatomy" ;
    rdfs:subClassOf owl:Thing .
:TOY_2 a owl:Class ; rdfs:label "heart" ; :IAO_0000115 "A pump." ; o:hasOBONamespace "anatomy" ;
    o:inSubset <http://example.org/toy#slim> ; o:hasAlternativeId "TOY:9" ;
    o:hasExactSynonym "HT", "Herz"@de ; rdfs:subClassOf :TOY_1, :BFO_1 .
[] a owl:Axiom ; owl:annotatedSource :TOY_2 ; owl:annotatedProperty o:hasExactSynonym ;
    owl:annotatedTarget "HT" ; o:hasSynonymType <http://example.org/toy#abbreviation> .
:TOY_3 a owl:Class ; rdfs:label "valve" ; o:hasOBONamespace "anatomy" ; rdfs:subClassOf
    [ owl:onProperty :BFO_0000050 ; owl:someValuesFrom :TOY_2 ],
    [ owl:onProperty :RO_0002202 ; owl:someValuesFrom :TOY_1 ],
    [ owl:onProperty :BFO_0000050 ; owl:allValuesFrom :TOY_1 ] .
:TOY_4 a owl:Class ; rdfs:label "cor" ; owl:deprecated true ; :IAO_0100001 :TOY_2 .
:TOY_5 a owl:Class .
:BFO_1 a owl:Class ; rdfs:label "entity" .
:RO_0002202 a owl:ObjectProperty ; rdfs:label "develops from" .
"""
_OBO, _IN_OWL = "http://purl.obolibrary.org/obo/", "http://www.geneontology.org/formats/oboInOwl#"


def _node(id_, label, values=(), kind="CLASS", **meta):
    values = [(f"{_IN_OWL}hasOBONamespace", "anatomy"), *values]
    meta["basicPropertyValues"] = [{"pred": pred, "val": val} for pred, val in values]
    return {"id": _OBO + id_, "lbl": label, "type": kind, "meta": meta}


_NODES = [
    _node("TOY_1", "organ"),
    _node(
        "TOY_2",
        "heart",
        [(f"{_IN_OWL}hasAlternativeId", "TOY:9")],
        definition={"val": "A pump."},
        subsets=[f"{_OBO}toy#slim"],
        synonyms=[{"pred": "hasExactSynonym", "val": "HT", "synonymType": f"{_OBO}t#abbreviation"}],
    ),
    _node("TOY_3", "valve"),
    _node("TOY_4", "cor", [(f"{_OBO}IAO_0100001", "TOY:2")], deprecated=True),
    _node("BFO_1", "entity"),
    _node("RO_0002202", "develops from", kind="PROPERTY"),
]
_EDGES = [
    {"sub": f"{_OBO}TOY_{child}", "pred": relation, "obj": f"{_OBO}TOY_{parent}"}
    for child, relation, parent in [
        (2, "is_a", 1),
        (3, f"{_OBO}BFO_0000050", 2),
        (3, f"{_OBO}RO_0002202", 1),
    ]
]
_META = {"version": f"{_OBO}toy/releases/2024-05-01/toy.json"}
GRAPHS = json.dumps({"graphs": [{"nodes": _NODES, "edges": _EDGES, "meta": _META}]}, indent=1)


def rdf_xml(label="heart", entities=""):
    return f"""<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [
  <!ENTITY w3 "http://www.w3.org/">
  <!ENTITY owl '&w3;2002/07/owl#'>
  {entities}
]>
<rdf:RDF xmlns:rdf="&w3;1999/02/22-rdf-syntax-ns#" xmlns:owl="&owl;"
    xmlns:rdfs="&w3;2000/01/rdf-schema#">
  <owl:Class rdf:about="{_OBO}TOY_1"><rdfs:label>{label}</rdfs:label></owl:Class>
</rdf:RDF>
"""
