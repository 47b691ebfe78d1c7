import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from ontolink.corpus.document import FIELDS, Document
from ontolink.recognize import MENTION, Recognizer, sentence_spans

PIECES = """asthma|lung|cancer|brain|spinal cord|tumours|mitral stenosis|(MS)|MS|ES|embryonic stem
|cells|and|or|of the|no|with|without|,|.|(|)|-|/|'s|2|A|e.g.|β|factor|Ca2+|dry eye|mouth|\n"""
anything = st.text(st.characters(exclude_categories=()), max_size=12)
pieces = st.sampled_from(PIECES.split("|"))
texts = st.lists(st.one_of(pieces.map(" {}".format), pieces, anything), max_size=25).map("".join)
documents = st.lists(st.builds(Document, st.just("1"), texts, texts, texts), max_size=4)


@settings(max_examples=300)
@given(st.text(st.characters(exclude_categories=())), anything)
def test_offsets_give_the_text(find, before, after):
    assert ("Crohn’s disease", "Crohn's disease") in find(f"{before}; Crohn’s disease; {after}")


@settings(max_examples=200)
@given(documents)
def test_mentions_are_ordered_and_lie_in_their_sentence(recognizer, batch):
    found = recognizer.annotate(batch)
    assert found.values.dtype == MENTION
    assert len(found.starts) == len(batch) + 1
    for number, document in enumerate(batch):
        mentions = found.row(number)
        places = mentions[["field", "start"]].tolist()
        assert places == sorted(places)
        for mention in mentions:
            text = getattr(document, FIELDS[mention["field"]])
            start, end = sentence_spans(text)[mention["sentence"]]
            assert start <= mention["start"] < mention["end"] <= end <= len(text)


@settings(max_examples=200)
@given(documents)
def test_documents_do_not_affect_each_other(recognizer, batch):
    together = recognizer.annotate(batch)
    for number, document in enumerate(batch):
        assert together.row(number).tolist() == recognizer.annotate([document]).values.tolist()


@given(documents)
def test_ontologies_do_not_affect_each_other(recognizer, ontologies, batch):
    together = recognizer.annotate(batch).values
    alone = Recognizer(ontologies[:1]).annotate(batch).values
    assert together[together["term"] < len(ontologies[0])].tolist() == alone.tolist()


def test_no_ontologies():
    found = Recognizer([]).annotate([Document("1", "Asthma", "Lung cancer (LC) and fever")])
    assert found.sizes().tolist() == [0]


def test_a_large_batch_on_threads_and_after_pickling(recognizer):
    batch = [Document("1", "Asthma", "No lung cancer (LC). " * size) for size in range(500)]
    wanted = recognizer.annotate(batch)
    assert wanted.sizes().tolist() == [1 + 3 * size for size in range(500)]
    copy = pickle.loads(pickle.dumps(recognizer))
    with ThreadPoolExecutor(3) as pool:
        for found in pool.map(copy.annotate, [batch] * 3):
            assert np.array_equal(found.values, wanted.values)
