import pytest

from ontolink.corpus.document import Document
from ontolink.recognize import NEGATED, sentence_spans


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("cancers", "cancer"),
        ("malignancies", "cancer"),
        ("vertebrae", "vertebra"),
        ("mitochondria", "mitochondrion"),
        ("anaemia", "anemia"),
        ("brain tumours", "brain tumor"),
        ("LUNG CARCINOMAS", "lung carcinoma"),
        ("stem-cells", "stem cell"),
        ("β-thalassaemia", "beta thalassemia"),
        ("Crohn disease", "Crohn's disease"),
        ("Crohn’s disease", "Crohn's disease"),
        ("Sjogren's syndrome", "Sjögren syndrome"),
        ("Sjo\u0308gren syndrome", "Sjögren syndrome"),
        ("neuronal", "neuron"),
        ("apoptotic", "apoptosis"),
        ("proliferate", "proliferation"),
        ("renal", "kidney"),
        ("carcinoma of the lung", "lung carcinoma"),
        ("pulmonary carcinoma", "lung carcinoma"),
        ("kidney abnormalities", "Abnormality of the kidney"),
        ("renal anomaly", "Abnormality of the kidney"),
        ("hypoplastic thumbs", "Hypoplasia of the thumb"),
        ("severe intellectual disability", "Intellectual disability, severe"),
        ("cortical lens opacities", "Cortical cataract"),
        ("diabetes type II", "type 2 diabetes"),
        ("glucose metabolism", "glucose metabolic process"),
        ("stimulation of angiogenesis", "positive regulation of angiogenesis"),
        ("Ca2+", "calcium(2+)"),
        ("Ca²⁺", "calcium(2+)"),
        ("COPD", "chronic obstructive pulmonary disease"),
    ],
)
def test_variants_match(find, text, name):
    assert (text, name) in find(f"We saw {text}.")


@pytest.mark.parametrize(
    "text",
    [
        "butyrate",  # whole tokens only
        "cancer2",
        "Missed",  # acronyms are not stemmed
        "a negative result",  # nor are words, where that is unsafe
        "organic lactate",
        "These lead to a role for the group over time on this scale",
        "analgesia",
        "hypersensitivity",
        "glucose-6-phosphate",  # inside a longer chemical name
        "2-deoxy-glucose",
        "tris(ethyl)amine",
        "tumor necrosis factor",
        "3-amino-2-methylpentane",
        "a binding protein",  # the same words with another meaning
        "Golgi to ER transport",
        "cell culture",
        "activation of T cell receptors",
        "non-diabetic",
        "MS",  # short acronyms need support
        "Bu",
        "copd",  # and their case
        "the EAR",
        "white plague",  # loose synonyms need support
        "upper airway infection",
        "expression",
        "the brain. Tumor",
    ],
)
def test_lookalikes_do_not_match(find, text):
    assert find(text) == []


def test_an_everyday_word_may_start_a_longer_name(find):
    assert find("lead poisoning") == [("lead poisoning", "lead poisoning")]


def test_offsets_point_into_the_original_text(find):
    assert find("𝛼 “ﬁrst” ‘asthma’") == [("asthma", "asthma")]


@pytest.mark.parametrize(
    ("sure", "doubtful", "name"),
    [
        ("myocardial infarction", "MI", "myocardial infarction"),
        ("tuberculosis", "white plague", "tuberculosis"),
        ("gene expression", "expressed", "gene expression"),
        ("dry eye", "sicca complex", "dry eye"),
        ("dry mouth", "sicca complex", "dry mouth"),
    ],
)
def test_the_document_supports_a_sense(find, sure, doubtful, name):
    assert find(f"It is {doubtful}. It is {sure}.") == [(doubtful, name), (sure, name)]


def test_a_scorer_can_stand_between_the_candidates_and_the_choice(recognizer, names):
    def named(mentions, document):
        return [names[term] for term in mentions.row(document)["term"]]

    texts = "Lung cancer (LC)", "Sicca complex, or MI"
    candidates = recognizer.candidates([Document("", text=text) for text in texts])
    assert {*named(candidates.mentions(), 1)} == {"dry eye", "dry mouth", "myocardial infarction"}
    assert named(recognizer.choose(candidates), 1) == ["dry eye"]
    matches = candidates.matches
    matches["rank"][matches["term"] == names.index("dry eye")] += 1
    scored = candidates._replace(matches=matches[matches["term"] != names.index("lung")])
    assert named(recognizer.choose(scored), 0) == ["lung cancer", "lung cancer"]
    assert named(recognizer.choose(scored), 1) == ["dry mouth"]


def test_support_does_not_loosen_case(find):
    assert len(find("Myocardial infarction at 3 mi, or Mi.")) == 1


def test_a_definition_beats_the_dictionary_throughout(find):
    found = find("MS is rare. Mitral stenosis (MS) is not multiple sclerosis.")
    assert [name for text, name in found if text == "MS"] == ["mitral stenosis"] * 2


def test_a_definition_of_something_else_hides_the_dictionary(find):
    found = find("Mass spectrometry (MS) in multiple sclerosis. MS helps.")
    assert found == [("multiple sclerosis", "multiple sclerosis")]


def test_a_definition_holds_in_the_title(recognizer, names):
    (title, *_) = recognizer.annotate([Document("1", "On LCs", "Lung cancer (LC) kills.")]).values
    assert (names[title["term"]], title["field"], title["start"]) == ("lung cancer", 0, 3)


def test_an_abbreviation_inside_a_name(find):
    texts = "Embryonic stem (ES) cells", "ES cell"
    assert find(" divide. We used an ".join(texts)) == [
        (text, "embryonic stem cell") for text in texts
    ]


def test_a_short_form_may_come_first(find):
    assert find("LC (lung cancer) kills. LC is common.")[-1] == ("LC", "lung cancer")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("brain and spinal cord tumours", {"brain tumor", "spinal cord tumor"}),
        ("brain/spinal cord tumours", {"brain tumor", "spinal cord tumor"}),
        ("brain, skin and/or spinal cord tumours", {"brain tumor", "spinal cord tumor"}),
        ("In the brain, spinal cord tumours are rare", {"spinal cord tumor"}),
        ("dry eyes and mouth", {"dry eye", "dry mouth"}),
    ],
)
def test_coordination(find, text, wanted):
    assert {name for _, name in find(text)} == wanted


def test_overlaps(find):
    assert [name for _, name in find("lung cancer")] == ["lung cancer", "lung"]
    assert [name for _, name in find("cortical cataract")] == ["Cortical cataract", "Cataract"]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("No evidence of asthma was found in eczema", [True, False]),
        ("Patients without severe asthma, fever or eczema", [True, True, True]),
        ("In those without asthma, fever was rare", [True, False]),
        ("She did not have a fever, but had asthma", [True, False]),
        ("In the absence of fever. Asthma", [True, False]),
        ("She is negative for fever/asthma.", [True, True]),
        ("There was no fever and/or asthma.", [True, True]),
        ("It does not cause fever in asthma", [True, False]),
        ("It did not lead to fever", [True]),
        ("It doesn’t cause fever", [True]),
        ("It did not reduce fever", [False]),
        ("No cause of fever", [False]),
        ("With or without asthma", [False]),
        ("No difference in asthma", [False]),
        ("NO asthma", [False]),
    ],
)
def test_negation(recognizer, text, wanted):
    flags = recognizer.annotate([Document("1", text=text)]).values["flags"]
    assert (flags & NEGATED > 0).tolist() == wanted


def test_sentences():
    wanted = [
        "Lee et al. 2001 fed E. coli (e.g. K12) 2.5 g.",
        "Why (or how?)",
        "Results",
        "Fig. 2.",
    ]
    text = "{} {} {}\n{}".format(*wanted)
    assert [text[start:end] for start, end in sentence_spans(text)] == wanted


def test_a_wrapped_line_goes_on(find):
    text = "A line that was wrapped by the program that wrote it, at stem\ncells."
    assert find(text) == [("stem\ncells", "stem cell")]
    assert find("stem\ncells") == []
