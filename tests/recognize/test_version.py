"""Whatever changes the mentions must raise `VERSION`, since stored mentions are kept by it."""

import hashlib

import numpy as np
import pytest

from ontolink.corpus.document import Document
from ontolink.ontology import read_ontology
from ontolink.recognize import VERSION, Phrases, Recognizer, annotate_batches, dictionary
from tests.golden import check_golden
from tests.recognize.conftest import obo
from tests.recognize.test_genes import gene_info

# For the rules that the other tests' terms do not reach.
MORE = """
    Abnormal heart morphology
    Aplasia/Hypoplasia of the radius; < Abnormal heart morphology
    Markedly short stature; < Abnormal heart morphology
    Multiple osteomas of skull; < Abnormal heart morphology
    Seizure; RELATED epileptic fit; < Abnormal heart morphology
    Wnt signaling pathway
    protein kinase activity
    hepatocyte cell
    microglial cell
    erythroid lineage cell
    heme catabolic process
    heme biosynthetic process
    neuron apoptotic process
    negative regulation of autophagy
    regulation of mitosis
    glycogen storage disease 3
    spinocerebellar ataxia type 7
    Fabry disease
    digit
    digestion
    tooth
    larynx
    retinal
    sodium chloride; EXACT NaCl
    hemostasis; NARROW fibrinogen; NARROW primary haemostasis
    first kind; EXACT shared wording
    second kind; EXACT shared wording; EXACT famous wording
    third kind; EXACT crowded wording
    fourth kind; EXACT crowded wording
    fifth kind; EXACT crowded wording
    sixth kind; EXACT crowded wording
"""
PHRASES = Phrases(
    blocked=(("organ", ""), ("eczema", "DIS:011")), added=(("heart attack", "DIS:005"),)
)
# One document to a line, as "title | text | keywords".
TEXT = """\
Inflection | Malignancies of vertebrae, teeth and mitochondria. | Neurons
Spelling | β-thalassaemia, anaemia, brain tumours, stem-cells, Crohn’s disease, Sjogren syndrome.
Derivation | Apoptotic, renal and laryngeal cells proliferate. Digital lactate was digested.
Order | Carcinoma of the lung; hypoplastic thumbs; diabetes type II; proliferation of neurons.
Other heads | A binding protein, cell culture, Golgi to ER transport, activation of T cell lines.
Index order | Severe intellectual disability; cortical lens opacities; Ca2+ and NaCl.
Findings | Renal involvement, heart abnormality, aplasia of the radius, short stature.
Loose findings | Multiple osteomas and an epileptic fit.
Kinds | Wnt signalling, protein kinases, hepatocytes, microglia, erythroid cells.
Processes | Glucose metabolism, heme degradation, heme production and neuron apoptosis.
Regulation | Stimulation of angiogenesis, suppression of autophagy, control of mitosis.
Subtypes | Glycogen storage disease type III, spinocerebellar ataxia 7, Fabry disorder.
Fragments | Non-diabetic; cancer2; glucose-6-phosphate; 2-deoxy-glucose; tris(ethyl)amine.
Molecules | Tumor necrosis factor, but necrosis; 3-amino-2-methylpentane; 2-amino-3-methylpentane.
Everyday words | These lead to a role for the group over time, on this scale, in lead poisoning.
Case | COPD, copd, the EAR, Bu. | LUNG CARCINOMAS
No support | MI, MS, white plague, upper airway infection, expression, hypersensitivity, retinal.
Support | MI, white plague, expressed. | Myocardial infarction; Tuberculosis; Gene expression
Narrow synonyms | Fibrinogen. Analgesia.
Kindred synonyms | Primary hemostasis.
Ties | A shared wording, a crowded wording, and sicca complex.
A supported tie | Sicca complex with dry mouth.
LCs | Lung cancer (LC) and mitral stenosis (MS). MS is not multiple sclerosis.
Hidden | Mass spectrometry (MS) in multiple sclerosis. MS helps.
Inside | Embryonic stem (ES) cells divide. An ES cell. BT (brain tumor) grows, as BT does.
Lists | Brain, skin and/or spinal cord tumours; dry eyes and mouth; in the brain, lung cancer.
Overlaps | Lung cancer; cortical cataract; embryonic stem cells.
Negation | No evidence of asthma in anemia. Without fever, asthma or anemia. It did not show fever.
No negation | With or without asthma. In the absence of fever, anemia. NO asthma.
Sentences | Lee et al. 2001 saw asthma (e.g. Fig. 2). Fever? The brain. Tumor of 2.5 g.
Prefixes | Non small cells, pre- and post natal; ataxia; spinocerebellar ataxia type VII.
Expressions | Tooth-like; digit span; M. tuberculosis; glucose receptor; NK cells.
Verbs | It does not cause fever/asthma and/or anemia.
Genes | BRCA1/2, TNFα, hTERT and PPARγ; a CAT scan; WAS, the WAS gene; PSA; insulin resistance.
Phrases | Heart attacks, eczema and organs.
"""


@pytest.fixture(scope="module")
def loaded(ontologies, tmp_path_factory):
    (path := tmp_path_factory.mktemp("more") / "more.obo").write_text(obo("MORE", MORE))
    return [*ontologies, read_ontology(path), gene_info(path.parent)]


def test_the_mentions_are_those_of_this_version(loaded):
    fields = (line.split(" | ") for line in TEXT.splitlines())
    documents = [Document(title, title, *rest) for title, *rest in fields]
    rows, _ = annotate_batches(documents, loaded, PHRASES, keywords=True)
    check_golden("recognition", VERSION, rows.write_csv(separator="\t"))


def test_the_dictionary_is_that_of_this_version_and_layout(loaded):
    """A new hash function changes no mention, but no cached dictionary would match any more."""
    built = dictionary.load_dictionary(loaded, PHRASES)
    arrays = built._replace(entries=np.sort(built.entries))._asdict()
    lines = (f"{name} {hashlib.sha256(each).hexdigest()}\n" for name, each in arrays.items())
    check_golden("dictionary", f"{VERSION}.{dictionary.LAYOUT}", "".join(lines))


@pytest.mark.parametrize(
    ("name", "value"), [("VERSION", 0), ("LAYOUT", 0), ("frequencies_version", lambda: "other")]
)
def test_what_outdates_a_cached_dictionary(ontologies, tmp_path, monkeypatch, name, value):
    def dictionaries():
        Recognizer(ontologies[:1])
        return len(list((tmp_path / "dictionaries").iterdir()))

    monkeypatch.setenv("ONTOLINK_CACHE", str(tmp_path))
    assert dictionaries() == dictionaries() == 1
    monkeypatch.setattr(dictionary, name, value)
    assert dictionaries() == 2
