import re

import pytest

from ontolink.errors import InputError
from ontolink.ontology import read_ontology
from ontolink.ontology.categories import Category, categories
from tests.ontology.samples import HGNC, HUMAN, MESH, MOUSE, SSSOM, gene_info


@pytest.fixture
def read(tmp_path):
    def run(content, file="file.txt", **options):
        (tmp_path / file).write_text(content, encoding="utf-8")
        return read_ontology(tmp_path / file, **options)

    return run


def synonyms(ontology, name):
    term = ontology.terms["name"].index_of(name)
    return set(ontology.labels().filter(term=term).remove(scope="NAME").drop("term").rows())


def types(ontology):
    names = [Category(each).name for each in categories(ontology)]
    return dict(zip(ontology.terms["name"], names, strict=True))


def test_gene_info_tells_its_kinds_of_name_apart(read):
    genes = read(gene_info(*HUMAN, (9606, 9, "NEWENTRY", "-", "-", "a placeholder")))
    assert (genes.name, genes.version, genes.kind) == ("ncbigene", "2024-05-01", "genes")
    assert genes.terms["id"].to_list() == ["NCBIGene:1", "NCBIGene:2", "NCBIGene:3"]
    assert synonyms(genes, "ZORB1") == {
        *((alias, "RELATED", "symbol") for alias in ("ZB-1", "P77", "ZORB1alpha")),
        ("zorbin 1", "EXACT", "full name"),
        ("ZORB1 product", "RELATED", "designation"),
    }
    targets = genes.references.filter(id="NCBIGene:1")["target"].to_list()
    assert targets == ["ENSEMBL:ENSG00001", "HGNC:11", "OMIM:100"]
    assert read(gene_info(*HUMAN).partition("\n")[2]).digest == genes.digest


def test_one_species_is_read(read, caplog):
    mixed = gene_info(*MOUSE, *HUMAN)
    assert len(read(mixed)) == 3
    assert "only the human genes" in caplog.text
    for mouse in read(mixed, species=10090), read(gene_info(*MOUSE)):
        assert (mouse.name, mouse.terms["name"].to_list()) == ("ncbigene_10090", ["Zorb1"])
    with pytest.raises(InputError, match=r"several species.*10090 \(1 genes"):
        read(gene_info(*MOUSE, (10116, 8, "Zorb1", "-", "-", "zorbin")))
    with pytest.raises(InputError, match="no genes of species 7227"):
        read(mixed, species=7227)
    with pytest.raises(InputError, match="--species is for gene_info"):
        read(HGNC, species=9606)


def test_hgnc_has_its_groups_as_the_hierarchy(read):
    genes = read(HGNC)
    assert (genes.name, genes.version, genes.kind) == ("hgnc", "2024-03-01", "genes")
    assert genes.terms["name"].to_list() == ["Zorbins", "Enzymes, odd", "ZORB1", "CAT"]
    assert genes.edges.select("child", "parent").rows() == [
        ("HGNC:11", "HGNC.FAMILY:5"),
        ("HGNC:11", "HGNC.FAMILY:6"),
        ("HGNC:12", "HGNC.FAMILY:6"),
    ]
    named = {("OLD1", "RELATED", "symbol"), ("zorbase, acid", "RELATED", "designation")}
    assert named < synonyms(genes, "ZORB1")
    targets = genes.references.filter(id="HGNC:11")["target"].to_list()
    assert targets == ["NCBIGene:1", "UniProtKB:P00001", "UniProtKB:P00002"]
    assert genes.retired["id"].to_list() == ["HGNC:13"]
    custom = read("HGNC ID\tApproved symbol\tAlias symbols\nHGNC:11\tZORB1\tZB-1, P77\n")
    assert custom.terms["synonyms"].to_list() == [["P77", "ZB-1"]]
    assert read("name,symbol,hgnc_id\nzorbin,ZORB1,HGNC:11\n", "mine.csv").name == "mine"


def test_mesh_has_its_trees_and_its_names_in_natural_order(read):
    mesh = read(MESH)
    assert (mesh.name, mesh.version) == ("mesh", "2025")
    edges = {(child[-1], parent[-1]) for child, _, parent in mesh.edges.rows()}
    assert edges == {tuple(pair) for pair in ("1C", "21", "3C", "4D", "5D", "6C")}
    assert synonyms(mesh, "Diabetes Mellitus, Type 2") == {
        ("Type 2 Diabetes Mellitus", "EXACT", ""),
        ("NIDDM", "EXACT", "abbreviation"),
        ("MODY", "NARROW", ""),
    }
    assert not synonyms(mesh, "Diabetes Mellitus") | synonyms(mesh, "Hand, Foot and Mouth Disease")
    assert synonyms(mesh, "Zorbamide") == {("Zorbex", "EXACT", "")}
    assert ("MESH:D000004", "has_role", "MESH:D000005") in mesh.references.rows()
    found = types(mesh)
    names = "Diabetes Mellitus", "Fever", "Zorbamide", "Hypoglycemic Agents"
    assert [found[name] for name in names] == ["DISEASE", "PHENOTYPE", "CHEMICAL", "CHEMICAL_ROLE"]


def test_sssom_keeps_what_each_mapping_says(read):
    mappings = read(SSSOM, "di.sssom.tsv")
    assert (mappings.name, mappings.version, len(mappings)) == ("di_mappings", "2024-02-01", 0)
    assert mappings.references.remove(relation="sssom:prefix_url").rows() == [
        ("DI:3", "skos:exactMatch", "MESH:D001249"),
        ("DI:4", "owl:differentFrom", "MESH:D2"),
        ("DI:4", "skos:broadMatch", "MESH:D3"),
        ("DI:6", "skos:exactMatch", "own:a"),
        ("UMLS:C1", "skos:closeMatch", "DI:5"),
    ]
    assert mappings.skipped == {"rows with no match": 1, "rows with other predicates": 1}
    long = SSSOM.replace("# mapping_set", "#   x: y\n" * 10_000 + "# mapping_set")
    assert read(long).digest == read(SSSOM.replace("\t", ",")).digest == mappings.digest


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gene_info(*HUMAN)[:-40], "line 4: a row has too few columns"),
        (gene_info(*HUMAN) + "the end\n", "line 5: a row of gene_info starts"),
        (gene_info(), "holds no genes"),
        (HGNC.replace("HGNC:12", "twelve"), "line 3: a gene needs an HGNC id"),
        (HGNC.replace("5|6", "5"), "HGNC:11: its gene groups and their ids differ"),
        (MESH[:-30], "cut short"),
        (MESH.replace("Fever", "A & B"), "after record .: malformed XML"),
        (MESH.replace("<String>Fever</String>", ""), "record 6: a descriptor has no id or no name"),
        (SSSOM.replace("0.5", "high"), "line 7: the confidence 'high'"),
        (SSSOM.replace("predicate_id", "p"), "line 5: the header has no predicate_id"),
    ],
)
def test_a_fault_is_named_with_its_place(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_table_states_kinds_and_mappings(read, caplog):
    table = read("name,kind,xrefs,exact match\naspirin,Drug,MSH:D1,CHEBI:1\ngout,disease,,\n")
    assert types(table) == {"aspirin": "CHEMICAL", "gout": "DISEASE"}
    assert table.references.drop("id").rows() == [
        ("skos:exactMatch", "CHEBI:1"),
        ("xref", "MESH:D1"),
    ]
    genes = read("name,type\nZORB1,gene\nCAT,\n")
    assert (genes.kind, set(types(genes).values())) == ("genes", {"GENE"})
    assert types(read("name,type\nsofa,furniture\n")) == {"sofa": "OTHER"}
    assert "not known: 'furniture'" in caplog.text


def test_references_are_kept_from_obo(read):
    clauses = [
        'xref: MSH:D1 "a name"',
        "xref: SNOMEDCT_US_2023_03_01:5 ! a comment",
        'xref: UMLS_CUI:C1 {source="MONDO:equivalentTo"}',
        "xref: KEGG COMPOUND:C2",
        "xref: PMID:1",
        "xref: http://example.org/page",
        'property_value: broadMatch "ORDO:3" xsd:string',
        "property_value: skos:exactMatch http://identifiers.org/mesh/D4",
        "relationship: has_role T:2",
        "relationship: part_of T:2",
        "relationship: part_of U:1",
    ]
    text = "\n".join(["[Term]\nid: T:1\nname: a", *clauses, "[Term]\nid: T:2\nname: b\n"])
    assert set(read(text).references.drop("id").rows()) == {
        *(("xref", target) for target in ("MESH:D1", "SNOMEDCT:5", "KEGG:C2")),
        *(("skos:exactMatch", target) for target in ("UMLS:C1", "MESH:D4")),
        ("skos:broadMatch", "Orphanet:3"),
        ("has_role", "T:2"),
        ("part_of", "U:1"),
    }


def test_the_real_samples_are_read(shared):
    genes = read_ontology(path := shared / "data/vocabularies/Homo_sapiens.gene_info.gz")
    assert len(genes) == 57540
    assert genes.digest == read_ontology(path).digest
    assert ("P53", "RELATED", "symbol") in synonyms(genes, "TP53")
    mesh = read_ontology(shared / "data/vocabularies/mesh-descriptors-excerpt.xml")
    assert (mesh.version, len(mesh)) == ("2015", 3)
    assert ("A23187", "EXACT", "") in synonyms(mesh, "Calcimycin")


def test_a_cell_that_says_na_is_empty(read):
    for text in HGNC, SSSOM, "name\tsynonyms\tkind\nNA\t\tgene\nCAT\tcatalase\t\n":
        from_r = re.sub(r"(?<=\t)(?=[\t\n])", "NA", text)
        assert read(from_r).digest == read(text).digest
