"""From documents to mentions, in two steps: candidates, then the choice among them."""

from collections.abc import Sequence

import numpy as np

from ontolink.compute.ragged import Ragged, stack
from ontolink.compute.workers import batches
from ontolink.corpus.document import Document
from ontolink.ontology import Ontology
from ontolink.recognize.candidates import Candidates, find_candidates
from ontolink.recognize.choice import best_senses, outermost
from ontolink.recognize.coordination import match_conjuncts
from ontolink.recognize.dictionary import load_dictionary
from ontolink.recognize.phrases import NO_PHRASES, Phrases

_CHARACTERS_AT_ONCE = 1_000_000


class Recognizer:
    """Finds the terms of some ontologies in documents. Threads can share it, and a pickled copy
    carries the dictionary with it."""

    def __init__(self, ontologies: Sequence[Ontology], phrases: Phrases = NO_PHRASES) -> None:
        self._dictionary = load_dictionary(ontologies, phrases)

    def annotate(self, documents: Sequence[Document]) -> Ragged:
        """A row of `MENTION`s for each document, by field and then by start."""
        portions = list(batches(documents, _CHARACTERS_AT_ONCE, document_size)) or [[]]
        return stack([self.choose(self.candidates(portion)) for portion in portions])

    def candidates(self, documents: Sequence[Document]) -> Candidates:
        return find_candidates(documents, self._dictionary)

    def choose(self, candidates: Candidates) -> Ragged:
        """The mentions. Only a name that was chosen shares its words with the rest of a list."""
        chosen = best_senses(candidates.tokens, candidates.matches)
        conjuncts = match_conjuncts(candidates.tokens, chosen, self._dictionary)
        chosen = best_senses(candidates.tokens, np.concatenate([chosen, conjuncts]))
        return candidates._replace(matches=outermost(chosen)).mentions()


def document_size(document: Document) -> int:
    return len(document.title) + len(document.text) + len(document.keywords)
