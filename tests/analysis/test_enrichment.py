import gzip
import json
import random

import numpy as np
import polars as pl
import pytest
from scipy import stats

from ontolink import Workspace
from ontolink.analysis.enrichment import Genes, carried_enrichment
from ontolink.compute.ragged import group
from ontolink.errors import InputError, OntolinkError
from ontolink.ontology.annotations import read_gaf
from ontolink.ontology.hierarchy import hierarchy
from ontolink.stores.connections import Connections
from tests import world
from tests.io.samples import workbook

RETIRED = """
[Term]
id: PR:8
name: autophagy
alt_id: PR:80
is_a: PR:1

[Term]
id: PR:81
name: obsolete self-eating
is_obsolete: true
replaced_by: PR:8

[Term]
id: PR:82
name: obsolete vitality
is_obsolete: true
"""
GENES = {
    "PR:3": range(20),
    "PR:4": range(15, 50),
    "PR:5": range(50, 80),
    "PR:6": range(80, 190),
    "PR:8": [190],
    "PR:80": range(191, 195),
    "PR:81": range(195, 200),
    "PR:82": [0, 200],
}
STUDY = [f"Gen{number}" for number in [*range(12), 30, 60, 100, 192, 196]]


def gaf_line(id, symbol, term, qualifier=""):
    cells = "DB", id, symbol, qualifier, term, "PMID:1", "IDA", "", "P", "", "", "protein"
    return "\t".join([*cells, "taxon:9606", "20200101", "DB", "", ""]) + "\n"


@pytest.fixture(scope="module")
def gaf(tmp_path_factory):
    path = tmp_path_factory.mktemp("annotations") / "genes.gaf"
    lines = [gaf_line(f"P{n}", f"Gen{n}", term) for term, genes in GENES.items() for n in genes]
    path.write_text(
        "!gaf-version: 2.1\n" + "".join(lines) + gaf_line("P100", "Gen100", "PR:3", "NOT")
    )
    return path


@pytest.fixture(scope="module")
def linked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("linked")
    paths = world.write_ontologies(folder)
    paths[0].write_text(world.obo("PR", world.PROCESSES, extra=RETIRED))
    with Workspace(folder / "workspace", connections=Connections()) as workspace:
        workspace.load(paths)
        workspace.index(world.write_documents(folder / "documents.jsonl", world.documents()))
        workspace.align("pr", "ti", "di")
        yield workspace


def counts(rows):
    named = rows.select("term_name", "study_count", "background_count").rows()
    return {name: (study, background) for name, study, background in named}


def assert_exact(rows):
    tables = rows.select("study_count", "study_size", "background_count", "background_size")
    p = [
        stats.fisher_exact([[k, n - k], [m - k, N - n - m + k]])[1] for k, n, m, N in tables.rows()
    ]
    assert rows["p"].to_list() == pytest.approx(p, rel=1e-9, abs=0)
    assert rows["q"].to_numpy() == pytest.approx(stats.false_discovery_control(p), rel=1e-9, abs=0)


def test_own_ontology_agrees_with_scipy(linked, gaf, caplog):
    rows = linked.enrich(STUDY, gaf=gaf, to="pr", all=True)
    assert counts(rows) == {
        "bioprocess": (17, 200),
        "cytolysis": (13, 50),
        "pyroptosis": (12, 20),
        "ferroptosis": (1, 35),
        "glycolysis": (1, 30),
        "myelination": (1, 110),
        "autophagy": (2, 10),
    }
    assert_exact(rows)
    assert rows.filter(term="PR:8")["genes"].to_list() == [["Gen192", "Gen196"]]
    assert "9 annotations follow alt_id or replaced_by" in caplog.text
    assert "2 annotations are left out" in caplog.text
    enriched = linked.enrich(STUDY, gaf=gaf, to="pr")
    assert enriched["term_name"].to_list() == ["pyroptosis", "cytolysis"]


def test_annotations_are_carried_over_the_links_of_one_context(linked, gaf):
    rows = linked.enrich(STUDY, gaf=gaf, to="ti", context="asthma")
    assert counts(rows) == {"bronchus": (13, 50)}
    assert rows["via_names"].to_list() == [["pyroptosis", "glycolysis"]]
    rows = linked.enrich(STUDY, gaf=gaf, to="ti", context="pathosis", all=True)
    assert counts(rows) == {"bronchus": (13, 50), "cerebellum": (1, 110), "bodypart": (14, 160)}
    assert_exact(rows)
    rows = linked.enrich(STUDY, gaf=gaf, to="ti", context="asthma", max_genes=25)
    assert counts(rows) == {"bronchus": (12, 20)}


def test_background(linked, gaf, caplog):
    background = [f"p{number}" for number in range(100)]
    rows = linked.enrich(STUDY, gaf=gaf, to="pr", background=background, all=True)
    assert set(rows.select("study_size", "background_size").rows()) == {(14, 100)}
    assert counts(rows)["myelination"] == (0, 20)
    assert_exact(rows)
    assert "not in the background: Gen100, Gen192, Gen196" in caplog.text
    with pytest.raises(OntolinkError, match="none of the genes is in the background"):
        linked.enrich(["Gen150"], gaf=gaf, to="pr", background=background)


@pytest.mark.parametrize(
    "text",
    [
        "Gen1\nGen2\nGen3\n",
        "\ufeffGENE\r\n gen1 \r\n\r\nGEN2\r\nP3\r\nGen3",
        "Gen1, Gen2, DB:P3",
        '"Gen1",\n"Gen2"\n"Gen3"\n',
        '"Gen1",\n"Gen2",\n"Gen3"\n',
        "# my genes\nGen1 Gen2\nGen3\n",
        '"","symbol","note"\n"1","Gen1","up, a lot"\n"2","Gen2",""\n"3","Gen3","x; y"\n',
        "Table 1\nid\tsymbol\tlog2FC\nP1\tGen1\t1,5\nP2\tGen2\t2\nP3\t\t-1\n",
        "nearest_gene,gene,logFC\nGen7,Gen1,2\nGen8,Gen2,2\nGen9,Gen3,1\n",
        "logFC\tnearest gene\tsymbol\n1\t2\tGen7\tGen1\n2\t2\tGen8\tGen2\n3\t2\tGen9\tGen3\n",
    ],
)
def test_gene_files_as_users_save_them(linked, gaf, tmp_path, caplog, text):
    (path := tmp_path / "genes.txt").write_bytes(text.encode())
    rows = linked.enrich(path, gaf=gaf, to="pr")
    assert rows.select("study_size", "genes").row(0) == (3, ["Gen1", "Gen2", "Gen3"])
    assert "genes are not in" not in caplog.text


def test_one_sheet_of_a_workbook_is_the_list(linked, gaf, tmp_path, caplog):
    up = [["Gene", "p"], ["Gen1", 0.1], ["Gen2", 0.2], ["Gen3", 0.3]]
    (path := tmp_path / "genes.xlsx").write_bytes(workbook(about=[["Me"]], up=up, down=[["Gen9"]]))
    assert linked.enrich(path, gaf=gaf, to="pr")["study_size"][0] == 3
    assert "genes.xlsx/up, and not from 'about', 'down'" in caplog.text


@pytest.mark.parametrize("text", ["IDS\nSET\n", "gene,set\nIDS,a\nSET,b\n"])
def test_symbols_are_told_from_headings(linked, tmp_path, text):
    lines = (gaf_line(f"P{symbol}", symbol, "PR:3") for symbol in ("IDS", "SET"))
    (gaf := tmp_path / "human.gaf").write_text("".join(lines))
    (path := tmp_path / "genes.txt").write_text(text)
    assert linked.enrich(path, gaf=gaf, to="pr", all=True)["study_size"][0] == 2


def test_a_symbol_may_hold_a_separator(linked, tmp_path):
    (gaf := tmp_path / "yeast.gaf").write_text(gaf_line("S1", "ADE5,7", "PR:3"))
    (path := tmp_path / "genes.txt").write_text("ADE5,7\n")
    assert linked.enrich(path, gaf=gaf, to="pr", all=True)["genes"][0].to_list() == ["ADE5,7"]


def test_unknown_genes_are_reported(linked, gaf, tmp_path, caplog):
    (path := tmp_path / "genes.txt").write_text("Nope\nGen1\n2-Sep\nGen2\n")
    linked.enrich(path, gaf=gaf, to="pr")
    assert "2 of 4 genes are not in" in caplog.text
    assert "Nope, 2-Sep. A spreadsheet" in caplog.text
    with pytest.raises(InputError, match=r"none of its genes \(ENSG1\).* such as Gen0"):
        linked.enrich(["ENSG1"], gaf=gaf, to="pr")
    path.write_text("\n")
    with pytest.raises(InputError, match="names no gene"):
        linked.enrich(path, gaf=gaf, to="pr")


def test_a_symbol_is_one_gene_with_the_terms_of_all_its_ids(linked, tmp_path):
    lines = [("A", "dl", "PR:3"), ("B", "Dl", "PR:5"), ("C", "Dl", "PR:4"), ("D", "", "PR:6")]
    (path := tmp_path / "fly.gaf").write_text("".join(gaf_line(*line) for line in lines))
    for genes, terms in [
        (["dl"], {"PR:1", "PR:2", "PR:3"}),
        (["Dl"], {"PR:1", "PR:2", "PR:4", "PR:5"}),
        (["B", "DB:C", "Dl"], {"PR:1", "PR:2", "PR:4", "PR:5"}),
        (["D"], {"PR:1", "PR:6"}),
    ]:
        rows = linked.enrich(genes, gaf=path, to="pr", all=True).filter(study_count=1)
        assert set(rows["term"]) == terms
        assert set(rows.select("study_size", "background_size").rows()) == {(1, 3)}


def test_the_list_s_species_is_the_background(linked, gaf, tmp_path, caplog):
    mouse = "".join(gaf_line(f"M{n}", f"GEN{n}", f"PR:{5 + n % 2}") for n in range(100))
    (alone := tmp_path / "mouse.gaf").write_text(mouse := mouse.replace("9606", "10090"))
    (mixed := tmp_path / "mixed.gaf").write_text(mouse + gaf.read_text())
    for genes, own in (STUDY, gaf), (["GEN1", "GEN3", "M5", "gen7", "P150"], alone):
        rows = linked.enrich(genes, gaf=mixed, to="pr", all=True)
        assert rows.equals(linked.enrich(genes, gaf=own, to="pr", all=True))
    assert "mixed.gaf for taxon 10090 and are left out: P150" in caplog.text


def test_one_broad_term_brings_nothing():
    """Terms 0 to 2 have genes. 3 to 6 are diseases, and 7 is above the first of them."""
    terms = [[0, 1]] * 10 + [[0]] * 40 + [[2]] * 950
    owners = np.repeat(np.arange(1000), list(map(len, terms)))
    held = group(owners, np.concatenate(terms).astype(np.int32), 1000)
    genes = Genes(pl.Series(map(str, range(1000))), held, np.arange(10))
    links = [(0, 3, 0.01), (0, 4, 0.5), (0, 5, 0.01), (1, 5, 0.01), (0, 6, 0.01), (2, 6, 0.5)]
    rows = carried_enrichment(
        genes,
        pl.DataFrame(links, ["source", "target", "share"], orient="row"),
        np.arange(3, 8, dtype=np.int32),
        hierarchy(8, np.array([3]), np.array([7])),
    )
    assert rows.filter(pl.col("q") <= 0.05)["term"].sort().to_list() == [4, 5]
    assert rows.filter(term=3).select("study_count", "p").row(0) == (10, 1)


@pytest.mark.parametrize(
    "line",
    [
        gaf_line("", "Gen7", "PR:5"),
        gaf_line("P7", "Gen7", ""),
        gaf_line("P7", "Gen7", "PR:5").replace("20200101", ""),
    ],
)
def test_a_faulty_row_is_reported_and_changes_nothing(linked, gaf, tmp_path, caplog, line):
    (path := tmp_path / "faulty.gaf").write_text(line + gaf.read_text())
    rows = linked.enrich(STUDY, gaf=path, to="pr", all=True)
    assert rows.equals(linked.enrich(STUDY, gaf=gaf, to="pr", all=True))
    assert "faulty.gaf, line 1: column" in caplog.text


def lists_with_terms(workspace, symbols, size, lists, **options):
    rng = random.Random(0)
    return sum(
        not workspace.enrich(rng.sample(symbols, size), **options).is_empty() for _ in range(lists)
    )


@pytest.mark.parametrize("target", [{"to": "pr"}, {"to": "ti", "context": "asthma"}])
def test_random_lists_give_about_no_terms(linked, tmp_path, target):
    """As in real files, a gene has one well-annotated id, and fragments that have little."""
    rng, symbols, lines = random.Random(1), [f"Gen{number}" for number in range(400)], []
    for symbol in symbols:
        terms = rng.sample(["PR:3", "PR:4", "PR:5", "PR:8"], 2)
        lines += [gaf_line(f"{symbol}-main", symbol, term) for term in terms]
        lines += [gaf_line(f"{symbol}-{n}", symbol, "PR:6") for n in range(rng.randrange(6))]
    (path := tmp_path / "products.gaf").write_text("".join(lines))
    assert lists_with_terms(linked, symbols, 60, 40, gaf=path, **target) <= 4


def test_random_human_genes_give_about_no_terms(shared, embedded):
    releases = shared / "data" / "releases"
    gaf = releases / "go-annotations" / "human" / "2014-09-29.gaf.gz"
    embedded.load(releases / "go" / "2014-10-27.obo.gz")
    symbols = read_gaf(gaf)["symbol"].unique().sort().to_list()
    assert lists_with_terms(embedded, symbols, 300, 5, gaf=gaf, to="go") <= 1


def test_with_no_context_the_links_of_all_contexts_carry(linked, gaf):
    assert linked.enrich(STUDY, gaf=gaf, to="ti")["term_name"].to_list() == ["bronchus"]


def test_empty_results_and_errors_say_why(linked, gaf, tmp_path, caplog):
    assert linked.enrich(STUDY, gaf=gaf, to="di").is_empty()
    assert "No link here joins an annotated term to di" in caplog.text
    assert linked.enrich(STUDY, gaf=gaf, to="ti", context="porphyria").is_empty()
    assert "There are 4 documents in porphyria" in caplog.text
    assert linked.enrich(["Gen100"], gaf=gaf, to="pr").is_empty()
    assert "0 of 7 terms are enriched" in caplog.text
    with pytest.raises(OntolinkError, match="--context chooses links"):
        linked.enrich(STUDY, gaf=gaf, to="pr", context="asthma")
    (path := tmp_path / "other.gaf").write_text(gaf_line("P1", "Gen1", "GO:1"))
    with pytest.raises(InputError, match="GO:1, are in no loaded ontology"):
        linked.enrich(STUDY, gaf=path, to="pr")


def test_command_reads_standard_input(linked, gaf, cli):
    words = "enrich", "-", "--gaf", gaf, "--to", "ti", "--context", "asthma"
    words += "--workspace", linked.path
    [row] = json.loads(cli(*words, "--format", "json", input="\n".join(STUDY)).stdout)
    assert (row["term"], row["via"]) == ("TI:4", ["PR:3", "PR:5"])
    assert "pyroptosis; glycolysis" in cli(*words, input=" ".join(STUDY)).stdout
    assert "only one file" in cli(*words, "--background", "-", input="", fails=True).stderr


def test_agrees_with_goatools_on_yeast(shared, embedded, tmp_path):
    study_class = pytest.importorskip("goatools.go_enrichment").GOEnrichmentStudy
    from goatools.anno.gaf_reader import GafReader
    from goatools.obo_parser import GODag

    releases, obo, gaf = shared / "data" / "releases", tmp_path / "go.obo", tmp_path / "yeast.gaf"
    obo.write_bytes(gzip.decompress((releases / "go" / "2012-01-04.obo.gz").read_bytes()))
    packed = releases / "go-annotations" / "yeast" / "2011-12-24.gaf.gz"
    gaf.write_bytes(gzip.decompress(packed.read_bytes()))
    reader = GafReader(str(gaf))
    annotations = reader.get_id2gos_nss()
    everyone = sorted({row.DB_ID for row in reader.associations if "NOT" not in row.Qualifier})
    ribosomal = sorted(gene for gene, terms in annotations.items() if "GO:0003735" in terms)
    study = sorted({*ribosomal[:40], *random.Random(0).sample(everyone, 100)})
    peer = study_class(
        everyone,
        annotations,
        GODag(str(obo), optional_attrs={"relationship"}),
        relationships={"part_of"},
        methods=["fdr_bh"],
    ).run_study(study)

    embedded.load(obo)
    rows = embedded.enrich(study, gaf=gaf, to="go", all=True)
    for ours, theirs in ("p", "p_uncorrected"), ("q", "p_fdr_bh"):
        expected = {result.GO: getattr(result, theirs) for result in peer}
        assert dict(rows.select("term", ours).rows()) == pytest.approx(expected, rel=1e-6, abs=0)
