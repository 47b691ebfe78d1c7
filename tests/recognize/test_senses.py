"""The sense of a word, by its neighbours, its document and the kind of its term."""

import pytest

from ontolink.corpus.document import Document
from ontolink.ontology import read_ontology
from ontolink.ontology.categories import Category
from ontolink.recognize import Phrases, Recognizer
from ontolink.recognize.profiles import profile
from tests.recognize.conftest import finder, obo

# The prefixes give each ontology its profile.
TERMS = {
    "UBERON": """
        skeleton
        mouth
        blood
        liver
        muscle structure; RELATED muscle
        blood plasma; BROAD plasma
        islet of Langerhans
        cortex
    """,
    "CL": """
        retinal rod cell
        retinal ganglion cell
        natural killer cell
    """,
    "CHEBI": """
        acetylsalicylic acid; RELATED Aspirin
        insulin (human); RELATED Insulin
        photon; RELATED Light
        glucagon
        glutathione
        estrogen
        vitamin D
        mitogen
        ketamine; RELATED NMDA; RELATED special K; RELATED ketalar
        N-methyl-D-aspartic acid; RELATED NMDA
        sodium dodecyl sulfate; RELATED SDS
        DAPI; RELATED 4',6-diamidino-2-phenylindol
    """,
    "DOID": """
        lung small cell carcinoma; EXACT small cell lung carcinoma
        lung non-small cell carcinoma; EXACT non-small cell lung carcinoma
        eclampsia
        pre-eclampsia
        obesity
        hypoglycemia
        tuberculosis
        factor X deficiency
        spinocerebellar ataxia type 17
        multiple endocrine neoplasia type 2A
        glycogen storage disease Ia
        mammary Paget's disease; EXACT Paget's disease
        Paget's disease of bone
        anal Paget's disease
        penis Paget's disease
        scrotum Paget's disease
        vulva Paget's disease
        extramammary Paget's disease
        von Hippel-Lindau disease
        intellectual disability; RELATED mental retardation; EXACT mental handicap
        myotonic disease
        myotonic dystrophy type 1; < myotonic disease
        myotonic dystrophy type 2; < myotonic disease
        first filler; EXACT one filler; EXACT another filler
    """,
    "GO": """
        gene expression
        learning; EXACT sensitization
        glycolytic process; RELATED glycolysis; EXACT glucose splitting
        peroxisome
        insulin secretion
        nucleus localization
    """,
}


@pytest.fixture(scope="module")
def kinds(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kinds")
    for prefix, table in TERMS.items():
        (folder / f"{prefix}.obo").write_text(obo(prefix, table), "utf-8")
    return [read_ontology(folder / f"{prefix}.obo") for prefix in TERMS]


@pytest.fixture(scope="module")
def named(kinds):
    found = finder(kinds)
    return lambda *arguments: [name for _, name in found(*arguments)]


@pytest.mark.parametrize("category", Category)
def test_each_kind_has_a_profile(category):
    assert "factor" in profile(category).heads[0]


@pytest.mark.parametrize(
    "text",
    [
        "an oral agent",
        "blood pressure",
        "red blood cells",
        "glucagon-like peptide-1",
        "glutathione peroxidase",
        "glutathione S-transferases",
        "estrogen receptor",
        "estrogen and glucagon receptors",
        "vitamin D-binding protein",
        "mitogen-activated protein kinase",
        "hypoglycemic agents",
        "peroxisome proliferator-activated receptor",
        "machine learning of behavior",
        "Mycobacterium tuberculosis",
        "M. tuberculosis",
        "non obese adults",
        "the light",
        "nuclear localization",
    ],
)
def test_a_part_of_a_fixed_expression_is_no_mention(named, text):
    assert named(text) == []


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("skeletal muscle", ["muscle structure"]),
        ("skeletal dysplasia", ["skeleton"]),
        ("insulin sensitizing drugs", ["insulin (human)"]),
        ("oral cancer", ["mouth"]),
        ("blood flow", ["blood"]),
        ("blood. Pressure", ["blood"]),
        ("liver fibrosis", ["liver"]),
        ("liver transaminases", ["liver"]),
        ("insulin secretion", ["insulin secretion", "insulin (human)"]),
        ("glutathione increases", ["glutathione"]),
        ("estrogen and its receptor", ["estrogen"]),
        ("estrogen-induced protein synthesis", ["estrogen"]),
        ("hypoglycemic episodes", ["hypoglycemia"]),
    ],
)
def test_a_modifier_that_keeps_its_sense_is_a_mention(named, text, wanted):
    assert named(text) == wanted


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("aspirin", "acetylsalicylic acid"),
        ("insulin", "insulin (human)"),
        ("plasma", "blood plasma"),
        ("islets", "islet of Langerhans"),
        ("glycolysis", "glycolytic process"),
        ("mental retardation", "intellectual disability"),
        ("myotonic dystrophy", "myotonic disease"),
        ("NK cells", "natural killer cell"),
        ("NMDA", "N-methyl-D-aspartic acid"),
    ],
)
def test_the_name_that_people_know_is_found(named, text, name):
    assert named(f"We studied {text} in Langerhans.") == [name]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("non small cell lung carcinoma", "lung non-small cell carcinoma"),
        ("non- small cell lung carcinoma", "lung non-small cell carcinoma"),
        ("Pre eclampsia", "pre-eclampsia"),
        ("pre- and postnatal eclampsia", "eclampsia"),
        ("factor 10 deficiency", "factor X deficiency"),
        ("spinocerebellar ataxia type XVII", "spinocerebellar ataxia type 17"),
        ("multiple endocrine neoplasia type IIA", "multiple endocrine neoplasia type 2A"),
        ("glycogen storage disease type 1a", "glycogen storage disease Ia"),
    ],
)
def test_prefixes_and_numerals(named, text, name):
    assert named(text) == [name]


@pytest.mark.parametrize(
    ("phrase", "support", "name"),
    [
        ("expression", "mRNA and protein", "gene expression"),
        ("the cortex", "the brain", "cortex"),
        ("rods", "the retina", "retinal rod cell"),
        ("the ganglion cells", "retinal tissue", "retinal ganglion cell"),
    ],
)
def test_the_subject_of_a_document_supports_a_sense(kinds, named, phrase, support, name):
    assert named(f"We saw {phrase}. It was in {support}.") == [name]
    pair = [Document("1", text=support), Document("2", text=phrase)]
    assert Recognizer(kinds).annotate(pair).sizes().tolist() == [0, 0]


def test_another_qualifier_overrides_the_subject(named):
    assert named("Retinal tissue and spiral ganglion cells") == []


def test_a_short_name_follows_the_full_one(named):
    assert named("Paget disease is common.") == ["mammary Paget's disease"]
    both = named("Paget disease is common. It is Paget's disease of bone.")
    assert both == ["Paget's disease of bone"] * 2
    assert len(named("Von Hippel-Lindau (VHL) disease runs in VHL families.")) == 2


def test_a_long_form_need_only_resemble_a_name(named):
    assert named("In diamidino-2-phenylindol (DAPI). DAPI stains.") == ["DAPI", "DAPI"]
    assert named("Sheehan disability scale (SDS). SDS rose.") == []


def test_an_added_word_counts_without_its_usual_neighbours(named):
    assert named("an oral agent", Phrases(added=(("oral", "UBERON:001"),))) == ["mouth"]


def test_a_modifier_among_abnormalities_is_no_finding(tmp_path):
    kinds = "".join(f"{site} cyst; < Phenotypic abnormality\n" for site in range(30))
    (path := tmp_path / "hp.obo").write_text(obo("HP", f"Chronic\n{kinds}Phenotypic abnormality"))
    assert finder([read_ontology(path)])("A chronic case") == []
