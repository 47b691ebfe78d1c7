"""From documents to mentions, in two steps: candidates, then the choice among them."""

from collections.abc import Sequence

import numpy as np

from ontolink.compute.ragged import Ragged, stack
from ontolink.compute.workers import batches
from ontolink.corpus.document import FIELDS, Document
from ontolink.ontology import Ontology
from ontolink.recognize.abbreviations import resolve_abbreviations
from ontolink.recognize.candidates import Candidates
from ontolink.recognize.characters import characters
from ontolink.recognize.choice import best_senses, in_order, outermost
from ontolink.recognize.context import in_context
from ontolink.recognize.coordination import match_conjuncts
from ontolink.recognize.dictionary import load_dictionary
from ontolink.recognize.matching import find_matches
from ontolink.recognize.phrases import NO_PHRASES, Phrases
from ontolink.recognize.symbols import find_symbols
from ontolink.recognize.tokens import tokenize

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
        text = characters([getattr(document, field) for document in documents for field in FIELDS])
        tokens = tokenize(text)
        matches = find_matches(tokens, self._dictionary)
        if self._dictionary.genes[0]:
            matches = np.concatenate([matches, find_symbols(text, tokens, self._dictionary)])
        matches = resolve_abbreviations(text, tokens, matches, self._dictionary)
        return Candidates(text, tokens, matches)

    def choose(self, candidates: Candidates) -> Ragged:
        """The mentions. Only a name that was chosen shares its words with the rest of a list."""
        tokens, pairs = candidates.tokens, self._dictionary.pairs
        chosen = best_senses(tokens, in_context(tokens, in_order(candidates.matches), pairs))
        conjuncts = in_context(tokens, match_conjuncts(tokens, chosen, self._dictionary), pairs)
        chosen = best_senses(tokens, in_order(np.concatenate([chosen, conjuncts])))
        return candidates._replace(matches=outermost(chosen)).mentions()


def document_size(document: Document) -> int:
    return len(document.title) + len(document.text) + len(document.keywords)
