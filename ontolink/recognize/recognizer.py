"""From documents to mentions."""

import re
from collections.abc import Sequence

import numpy as np

from ontolink.corpus.document import FIELDS, Document
from ontolink.ontology import Ontology
from ontolink.ragged import Ragged, starts_of
from ontolink.recognize.mentions import MENTION
from ontolink.recognize.phrases import NO_PHRASES, Phrases

_WORD = re.compile(r"[^\W_]+")
_SENTENCE = re.compile(r"\S.*?(?:[.?!](?=\s+[A-Z])|$)", re.MULTILINE)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in _SENTENCE.finditer(text)]


def _words(text: str) -> list[str]:
    return [word.lower().removesuffix("s") for word in _WORD.findall(text)]


class Recognizer:
    def __init__(self, ontologies: Sequence[Ontology], phrases: Phrases = NO_PHRASES) -> None:
        self._terms: dict[str, set[int]] = {}
        first = 0
        for ontology in ontologies:
            for term, text, scope, _ in ontology.labels().iter_rows():
                if scope in ("NAME", "EXACT") and len(text) > 3 and not text.isupper():
                    key = ""
                    for word in _words(text):
                        key += " " + word
                        self._terms.setdefault(key, set())
                    self._terms.setdefault(key, set()).add(first + term)
            first += len(ontology)

    def annotate(self, documents: Sequence[Document]) -> Ragged:
        rows, sizes = [], []
        for document in documents:
            before = len(rows)
            for field, name in enumerate(FIELDS):
                text = getattr(document, name)
                for sentence, span in enumerate(sentence_spans(text)):
                    spans = [match.span() for match in _WORD.finditer(text, *span)]
                    words = _words(text[span[0] : span[1]])
                    for first in range(len(words)):
                        key = ""
                        for last in range(first, len(words)):
                            key += " " + words[last]
                            if key not in self._terms:
                                break
                            for term in self._terms[key]:
                                place = spans[first][0], spans[last][1], min(sentence, 65535)
                                rows.append((term, *place, field, 0))
            sizes.append(len(rows) - before)
        return Ragged(starts_of(np.array(sizes, np.int64)), np.array(rows, MENTION))
