import pytest

from ontolink.ontology import read_ontology
from ontolink.recognize import Phrases
from tests.recognize.conftest import finder

# Symbol, aliases, full name, other names and, unless it codes for a protein, type.
GENES = """
BRCA1; ; BRCA1 DNA repair associated; breast cancer 1
BRCA2; ; BRCA2 DNA repair associated;
TNF; TNF-alpha; tumor necrosis factor; cachectin
PPARG; ; peroxisome proliferator activated receptor gamma;
IL1B; ; interleukin 1 beta;
IL6; ; interleukin 6;
IL6R; ; interleukin 6 receptor;
TP53; P53; tumor protein p53;
TERT; ; telomerase reverse transcriptase;
MMP2; ; matrix metallopeptidase 2;
MMP9; ; matrix metallopeptidase 9;
INS; IDDM; insulin;
CAT; ; catalase;
WAS; ; WASP actin nucleation promoting factor; Wiskott-Aldrich syndrome
FEV; ; FEV transcription factor;
EGFR; ; epidermal growth factor receptor;
KLK3; PSA; kallikrein related peptidase 3; prostate-specific antigen
NPEPPS; PSA|MP100|AAP-S; aminopeptidase puromycin sensitive; cytosol alanyl aminopeptidase
PTGS2; COX-2; prostaglandin-endoperoxide synthase 2; cyclooxygenase 2
NOS2; INOS; nitric oxide synthase 2; nitric oxide synthase, inducible
CAMP; ; cathelicidin antimicrobial peptide;
COX2; ; cytochrome c oxidase subunit II;
SUPT20H; ; SPT20 homolog; transcription factor
CFTR; CF; cystic fibrosis transmembrane conductance regulator;
MS; ; multiple sclerosis; ; unknown
""" + "".join(f"E2F{n}; ; E2F transcription factor {n};\n" for n in range(1, 11))


def gene_info(folder):
    lines = []
    for number, line in enumerate(GENES.strip().splitlines(), 1):
        symbol, aliases, name, others, kind, *_ = (cell.strip() for cell in f"{line};".split(";"))
        cells = [9606, number, symbol, "", aliases, "", 1, "", name, kind or "protein-coding"]
        cells += [symbol, name, "O", others, 20190505, ""]
        lines.append("\t".join(str(cell) or "-" for cell in cells) + "\n")
    (path := folder / "human.gene_info").write_text("".join(lines))
    return read_ontology(path)


@pytest.fixture(scope="module")
def genes(tmp_path_factory):
    found = finder([gene_info(tmp_path_factory.mktemp("genes"))])
    return lambda *arguments: " ".join(name for _, name in found(*arguments))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("BRCA1, Brca1, BRCA-1", "BRCA1 BRCA1 BRCA1"),
        ("TNFα, TNF-alpha, TNFalpha, TNF alpha", "TNF TNF TNF TNF"),
        ("PPARγ and PPAR-gamma", "PPARG PPARG"),
        ("IL-1β, IL1beta, interleukin-1β", "IL1B IL1B IL1B"),
        ("IL-6R and the IL-6 receptor", "IL6R IL6R"),
        ("hTERT and anti-TNF", "TERT TNF"),
        ("BRCA1/2", "BRCA1 BRCA2"),
        ("MMP-2 and -9", "MMP2 MMP9"),
        ("MMP-2 and 9 others", "MMP2"),
        ("BRCA1-TP53", "BRCA1 TP53"),
        ("p53 protein", "TP53"),
        ("insulin, catalase and tumour necrosis factor", "INS CAT TNF"),
    ],
)
def test_spellings(genes, text, wanted):
    assert sorted(genes(text).split()) == sorted(wanted.split())


@pytest.mark.parametrize(
    "text",
    [
        "FEV1 and FEV fell",
        "a CAT scan of the cat",
        "IT WAS LOW. Was it? It was.",
        "The eGFR was low in patients with this mutation and protein",
        "IDDM",
        "BRCA12, IL-60, MMP2.5",
        "a transcription factor",
        "multiple sclerosis (MS)",
        "Wiskott-Aldrich syndrome",
    ],
)
def test_lookalikes(genes, text):
    assert genes(text) == ""


def test_a_cue_confirms_a_symbol_throughout_its_document(genes):
    assert genes("WAS is large. We read the WAS gene.") == "WAS WAS"
    assert genes("The CAMP gene, and cAMP signaling.") == "CAMP"
    assert genes("Mutations in CAT were rare.") == "CAT"
    assert genes("Catalase fell, and so did CAT.") == "CAT CAT"


def test_a_disease_names_its_gene_only_beside_a_cue(genes):
    assert genes("In cystic fibrosis (CF), CFTR fails. CF is common.") == "CFTR"
    assert genes("In cystic fibrosis (CF), the CF gene fails.") == "CFTR"


def test_a_shared_synonym_means_what_papers_mean_by_it(genes):
    assert genes("PSA, iNOS and COX-2 rose.") == "KLK3 NOS2 PTGS2"


def test_the_document_decides_a_shared_synonym(genes):
    assert genes("PSA is NPEPPS.") == "NPEPPS NPEPPS"
    assert genes("A puromycin-sensitive alanyl aminopeptidase (PSA). PSA fell.") == "NPEPPS NPEPPS"
    assert genes("Polysialic acid (PSA) on a protein. The PSA gene.") == ""


def test_phrases_apply_to_genes(genes):
    phrases = Phrases(blocked=(("TNF", ""),), added=(("FEV", "NCBIGene:15"),))
    assert genes("TNF and FEV", phrases) == "FEV"
