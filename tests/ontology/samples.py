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


def gene_info(*genes):
    """Each gene is its species, number, symbol, aliases, cross-references and description."""
    rows = [
        [species, number, symbol, "-", aliases, xrefs, "1", "1p1", name, "protein-coding",
         symbol, name, "O", f"{name}|{symbol} product", "20240501", "-"]
        for species, number, symbol, aliases, xrefs, name in genes
    ]  # fmt: skip
    lines = ["#tax_id\tGeneID\tSymbol\tLocusTag", *("\t".join(map(str, row)) for row in rows)]
    return "\n".join(lines) + "\n"


HUMAN = [
    (9606, 1, "ZORB1", "ZB-1|P77|ZORB1alpha", "MIM:100|HGNC:HGNC:11|Ensembl:ENSG00001", "zorbin 1"),
    (9606, 2, "CAT", "KAT9|SHARED", "HGNC:HGNC:12", "catalase"),
    (9606, 3, "KAT9", "SHARED", "-", "quillase 9"),
]
MOUSE = [(10090, 7, "Zorb1", "-", "MGI:MGI:5", "zorbin 1")]
HGNC = """\
hgnc_id/symbol/name/locus_group/status/alias_symbol/alias_name/prev_symbol/gene_group/\
gene_group_id/date_modified/entrez_id/uniprot_ids
HGNC:11/ZORB1/zorbin 1/protein-coding gene/Approved/"ZB-1|P77"/zorbase, acid/OLD1/\
"Zorbins|Enzymes, odd"/"5|6"/2024-03-01/1/"P00001|P00002"
HGNC:12/CAT/catalase/protein-coding gene/Approved////Enzymes, odd/6/2023-01-01/2/
HGNC:13/GONE/entry withdrawn/withdrawn/Entry Withdrawn//////2020-01-01//
""".replace("/", "\t")
SSSOM = """\
# curie_map:
#   DI: http://purl.obolibrary.org/obo/DI_
#   own: "http://example.org/own#"
# mapping_set_version: "2024-02-01"
subject_id,subject_label,predicate_id,predicate_modifier,object_id,confidence
DI:3,asthma,skos:exactMatch,,mesh:D001249,
umls:C1,ataxia,SKOS:exactMatch,,DI:5,0.5
DI:4,emphysema,skos:exactMatch,Not,mesh:D2,
DI:4,emphysema,skos:broadMatch,,mesh:D3,
DI:6,porphyria,owl:equivalentClass,,own:a,1
DI:1,pathosis,skos:exactMatch,,sssom:NoTermFound,
DI:1,pathosis,RO:0002200,,HP:1,
""".replace(",", "\t")


def _descriptor(number, name, trees, terms="", more="", concepts=""):
    trees = "".join(f"<TreeNumber>{tree}</TreeNumber>" for tree in trees.split())
    return f"""<DescriptorRecord DescriptorClass="1"><DescriptorUI>D{number:06}</DescriptorUI>
<DescriptorName><String>{name}</String></DescriptorName>
<AllowableQualifiersList><AllowableQualifier/></AllowableQualifiersList>{more}
<TreeNumberList>{trees}</TreeNumberList><ConceptList><Concept PreferredConceptYN="Y">
<ConceptUI>M1</ConceptUI><ConceptRelationList><ConceptRelation RelationName="NRW">
<Concept1UI>M1</Concept1UI><Concept2UI>M2</Concept2UI></ConceptRelation></ConceptRelationList>
<TermList>{_entry(name)}{terms}</TermList></Concept><Concept PreferredConceptYN="N">
<ConceptUI>M2</ConceptUI><TermList>{concepts}</TermList></Concept></ConceptList></DescriptorRecord>
"""


def _entry(text, tag="NON", permuted="N"):
    return f'<Term IsPermutedTermYN="{permuted}" LexicalTag="{tag}"><String>{text}</String></Term>'


_ACTION = """<PharmacologicalActionList><PharmacologicalAction><DescriptorReferredTo>
<DescriptorUI>D000005</DescriptorUI></DescriptorReferredTo></PharmacologicalAction>
</PharmacologicalActionList>"""
_DESCRIPTORS = [
    _descriptor(1, "Diabetes Mellitus", "C18.1 C19", _entry("Mellitus, Diabetes", permuted="Y")),
    _descriptor(
        2, "Diabetes Mellitus, Type 2", "C18.1.2", _entry("NIDDM", "ABB"), "", _entry("MODY")
    ),
    _descriptor(3, "Hand, Foot and Mouth Disease", "C01.1"),
    _descriptor(4, "Zorbamide", "D02.1", "", _ACTION, _entry("Zorbex", "TRD")),
    _descriptor(5, "Hypoglycemic Agents", "D27.5"),
    _descriptor(6, "Fever", "C23.8"),
]
MESH = f"""<?xml version="1.0"?>
<!DOCTYPE DescriptorRecordSet SYSTEM "nlmdescriptorrecordset_20250101.dtd">
<DescriptorRecordSet LanguageCode="eng">{"".join(_DESCRIPTORS)}</DescriptorRecordSet>
"""
