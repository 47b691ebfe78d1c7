import pytest

from ontolink.corpus.document import Document
from ontolink.ontology import read_ontology
from ontolink.recognize import Phrases, Recognizer

# Each term is "name; SCOPE synonym; < parent's name".
TERMS = {
    "DIS": """
        cancer; EXACT malignancy
        lung cancer; < cancer
        lung carcinoma; < cancer
        brain tumor
        spinal cord tumor
        myocardial infarction; EXACT MI
        multiple sclerosis; EXACT MS
        mitral stenosis
        chronic obstructive pulmonary disease; EXACT COPD
        negativism
        asthma
        eczema
        fever
        anemia
        Crohn's disease
        Sjögren syndrome
        diabetes
        type 2 diabetes; < diabetes
        pain agnosia; EXACT analgesia
        lead poisoning
        beta thalassemia
        common cold; BROAD upper airway infection
        tuberculosis; RELATED white plague
        dry eye; EXACT sicca complex
        dry mouth; EXACT sicca complex
    """,
    "ANAT": """
        lung
        kidney
        vertebra
        mitochondrion
        neuron
        organ
        ear
        dermal scale; EXACT scale
        embryonic stem cell
        stem cell
        cultured cell
    """,
    "PHEN": """
        Phenotypic abnormality
        Abnormality of the kidney; < Phenotypic abnormality
        Abnormality of the ear; < Phenotypic abnormality
        Hypoplasia of the thumb; < Phenotypic abnormality
        Cataract; EXACT lens opacity; < Phenotypic abnormality
        Cortical cataract; < Cataract
        Emotional hypersensitivity; EXACT Hypersensitivity; < Phenotypic abnormality
        Intellectual disability, severe; < Phenotypic abnormality
    """,
    "PROC": """
        apoptosis
        proliferation
        lactation
        gene expression
        protein binding
        ER to Golgi transport
        glucose metabolic process
        positive regulation of angiogenesis
        T cell activation
        necrosis
    """,
    "CHEM": """
        butyl group; EXACT Bu
        lead atom; EXACT lead
        role
        group
        time
        glucose
        phosphate
        amine
        calcium(2+); EXACT Ca(2+)
        2-amino-3-methylpentane
    """,
}


def obo(prefix, table):
    terms = [line.strip().split("; ") for line in table.strip().splitlines()]
    ids = {name: f"{prefix}:{number:03}" for number, (name, *_) in enumerate(terms)}
    lines = ["format-version: 1.2"]
    for name, *rest in terms:
        lines += ["", "[Term]", f"id: {ids[name]}", f"name: {name}"]
        for kind, _, text in (each.partition(" ") for each in rest):
            lines.append(f"is_a: {ids[text]}" if kind == "<" else f'synonym: "{text}" {kind} []')
    return "\n".join(lines) + "\n"


@pytest.fixture(scope="module", autouse=True)
def fresh_dictionaries(tmp_path_factory):
    """One that was cached before an edit to the rules would hide the edit."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ONTOLINK_CACHE", str(tmp_path_factory.getbasetemp() / "recognition"))
        yield


@pytest.fixture(scope="session")
def obo_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ontologies")
    for prefix, table in TERMS.items():
        (folder / f"{prefix.lower()}.obo").write_text(obo(prefix, table), "utf-8")
    return {prefix: folder / f"{prefix.lower()}.obo" for prefix in TERMS}


@pytest.fixture(scope="session")
def ontologies(obo_files):
    return [read_ontology(path) for path in obo_files.values()]


@pytest.fixture(scope="session")
def names(ontologies):
    return [name for ontology in ontologies for name in ontology.terms["name"]]


@pytest.fixture(scope="module")
def recognizer(ontologies):
    return Recognizer(ontologies)


def finder(ontologies):
    """Gives the matched text and the term's name, for each mention in a text."""
    names = [name for ontology in ontologies for name in ontology.terms["name"]]

    def found(text, phrases=Phrases()):  # noqa: B008
        mentions = Recognizer(ontologies, phrases).annotate([Document("1", text=text)]).values
        return [(text[each["start"] : each["end"]], names[each["term"]]) for each in mentions]

    return found


@pytest.fixture(scope="session")
def find(ontologies):
    return finder(ontologies)
