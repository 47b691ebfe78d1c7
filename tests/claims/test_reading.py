import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontolink.claims import CLAIM, OBJECT, SUBJECT, VERSION, read_claims, reading
from ontolink.claims.claim import ASSOCIATED, DECREASES, INCREASES
from ontolink.claims.network import _tanh
from ontolink.compute.workers import workers
from tests.claims.marked import arguments, document, said
from tests.golden import check_golden

# The types, what is claimed, who acts, and the sentence.
WORDINGS = """
chemical process | increases subject | [Forskolin] markedly stimulated {lipolysis} in fat cells.
chemical process | decreases subject | {Autophagy} was strongly inhibited by [chloroquine].
process chemical | decreases object | [Autophagy] was strongly inhibited by {chloroquine}.
chemical process | no_effect | [Caffeine] did not affect {glycolysis} in the liver.
chemical process | no_effect | Aspirin, but not [caffeine], reduced {platelet aggregation}.
chemical process | associated | To test whether [caffeine] inhibits {glycolysis}, we fed rats.
chemical process | decreases subject | [Melatonin] attenuated cisplatin-induced {apoptosis}.
chemical process | increases subject | Melatonin attenuated [cisplatin]-induced {apoptosis}.
chemical process | decreases subject | [Rapamycin] induced autophagy and blocked {cell growth}.
chemical process | decreases subject | We used the {autophagy} inhibitor [chloroquine].
gene process | increases subject | Knockdown of [SOX9] reduced {chondrogenesis}.
gene process | decreases subject | Silencing of [BCL2] enhanced {apoptosis} in these cells.
gene process | increases subject | The [MTOR] inhibitor torin suppressed {translation}.
gene process | increases subject | {Angiogenesis} was impaired in [VEGFA]-deficient mice.
gene process | decreases subject | {Inflammation} was increased in [IL10]-/- mice.
gene process | associated | Hypoxia increased [VEGFA] and {glycolysis}.
chemical disease | treats subject | Ten patients with {asthma} were treated with [budesonide].
chemical disease | causes subject | She developed {hepatitis} after taking [isoniazid] for a month.
chemical disease | treats subject | She developed hepatitis while taking [isoniazid] for {leprosy}.
chemical phenotype | causes subject | [Haloperidol]-induced {dystonia} responded to biperiden.
chemical phenotype | treats subject | Haloperidol-induced {dystonia} responded to [biperiden].
chemical phenotype | no_effect | Unlike enalapril, [losartan] does not cause {cough}.
chemical phenotype | causes subject | {Cough} was more frequent with [enalapril] than with losartan.
chemical phenotype | associated | Haloperidol caused more {akathisia} than [olanzapine].
disease phenotype | increases subject | The {anemia} was caused by [malaria].
process anatomy | associated | We measured [gluconeogenesis] in the {liver}.
other other | decreases subject | [Exercise] significantly reduced {absenteeism}.
"""
CASES = [line.split(" | ") for line in WORDINGS.strip().splitlines()]
DOCUMENTS = [document(sentence) for _, _, sentence in CASES]


@pytest.mark.parametrize(("types", "claim", "sentence"), CASES)
def test_wordings(types, claim, sentence):
    assert " ".join(filter(None, said(sentence, types)[:2])) == claim


def test_the_claims_are_those_of_their_version():
    lines = ("{} {} {:.1f} ".format(*said(text, types)) + text for types, _, text in CASES)
    check_golden("claims", VERSION, "\n".join(lines) + "\n")


def test_a_hedge_lowers_the_confidence():
    sure, hedged = (
        said(f"[Caffeine] {verb} {{glycolysis}}.", "chemical process")
        for verb in ("significantly inhibited", "might possibly inhibit")
    )
    assert hedged[2] < sure[2]


def test_the_drug_that_did_better_is_blamed_far_less():
    worse, better = (
        said(f"{{Cough}} was more frequent with {one} than with {two}.", "chemical phenotype")
        for one, two in (("[enalapril]", "losartan"), ("enalapril", "[losartan]"))
    )
    assert better[0] == "associated" or better[2] < worse[2] - 0.2


def test_the_names_do_not_matter():
    names = ("Aspirin", "pain"), ("Inhibitor of toxin", "loss of growth"), ("Q", "𝛼 Z")
    texts = [document(f"Then [{one}] lowered {{{two}}} in rats.") for one, two in names]
    assert len(set(read_claims(*arguments(texts))[["kind", "confidence"]].tolist())) == 1


def test_the_surest_sentence_speaks_for_the_document():
    claim = "[Caffeine] strongly inhibited {glycolysis}."
    paper = document(f"𝛼 We gave [caffeine]. {claim} It was late.", "[Caffeine] and {glycolysis}")
    [found] = read_claims(*arguments([paper]))
    assert (found["kind"], found["actor"], found["field"]) == (DECREASES, SUBJECT, 1)
    assert paper.text[found["start"] : found["end"]] == document(claim).text


@pytest.mark.parametrize(
    "text", ["[Caffeine] was given. It inhibited {glycolysis}.", "[Caffeine] inhibited it.", ""]
)
def test_without_a_shared_sentence_nothing_is_claimed(text):
    assert read_claims(*arguments([document(text)])).tolist() == [(ASSOCIATED, 0, 0, 0, 0, 0)]


def test_a_drug_in_the_title_need_not_be_named_again():
    harm = "The most common adverse events were nausea, {neutropenia} and fatigue."
    texts = f"We treated 40 men. {harm}", "We treated 40 men. Those with {anemia} were excluded."
    papers = [document(text, "A phase II trial of [docetaxel]") for text in texts]
    papers.append(document(f"We gave [docetaxel]. {harm}", "A phase II trial"))
    papers, rows, drugs, harms, *types = arguments(papers, "chemical phenotype")
    claims = read_claims(papers, rows, drugs, harms, *types)
    assert claims[["kind", "actor", "start"]].tolist() == [
        (INCREASES, SUBJECT, 19),
        (ASSOCIATED, 0, 0),
        (ASSOCIATED, 0, 0),
    ]
    assert claims["end"][1:].tolist() == [0, 0]
    turned = read_claims(papers, rows, harms, drugs, *types[::-1])
    assert turned[0][["actor", "confidence"]].tolist() == (OBJECT, claims[0]["confidence"])


def test_the_same_words_are_no_pair():
    papers, rows, subjects, _, *types = arguments([document("[Caffeine] inhibited it.")])
    assert read_claims(papers, rows, subjects, subjects, *types)["end"].tolist() == [0]


def test_exchanging_the_sides_only_exchanges_the_actor():
    papers, rows, subjects, objects, one, two = arguments(DOCUMENTS)
    claims = read_claims(papers, rows, subjects, objects, one, two)
    claims["actor"] = np.array([0, OBJECT, SUBJECT])[claims["actor"]]
    assert read_claims(papers, rows, objects, subjects, two, one).tolist() == claims.tolist()


def test_a_claim_does_not_depend_on_what_is_read_with_it(monkeypatch):
    papers, rows, subjects, objects, *types = arguments(DOCUMENTS)
    together = read_claims(papers, rows, subjects, objects, *types)
    order = np.random.default_rng(0).permutation(np.tile(rows, 2))
    monkeypatch.setattr(reading, "_CHARACTERS_AT_ONCE", 500)
    with workers() as pool:
        sides = subjects.take(order), objects.take(order), *(each[order] for each in types)
        assert read_claims(papers, order, *sides, pool).tolist() == together[order].tolist()


PIECES = ["[a]", "{b}", "(", ")", "-", "/", ". ", " ", "\n", "1", "No", "inhibits ", "x " * 200]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), max_size=4))
def test_any_text_gives_a_sound_claim(texts):
    papers = [document(text, "[a]" * (number % 2)) for number, text in enumerate(texts)]
    claims = read_claims(*arguments(papers, "chemical disease"))
    assert claims.dtype == CLAIM
    for paper, claim in zip(papers, claims, strict=True):
        assert 0 <= claim["confidence"] <= 1.0001
        assert claim["start"] <= claim["end"] <= len(paper.text)
        assert bool(claim["actor"]) == (claim["kind"] <= DECREASES)


def test_the_quick_tanh_is_close():
    points = np.linspace(-20, 20, 401, dtype=np.float32)
    assert np.allclose([_tanh(point) for point in points], np.tanh(points), atol=2e-4)
