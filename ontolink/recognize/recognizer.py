"""From documents to mentions."""

from collections.abc import Sequence
from itertools import chain, pairwise
from operator import attrgetter

import numpy as np

from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged, starts_of
from ontolink.corpus.document import FIELDS, Document
from ontolink.ontology import Ontology
from ontolink.recognize.abbreviations import resolve_abbreviations
from ontolink.recognize.characters import characters
from ontolink.recognize.choice import choose, outermost
from ontolink.recognize.coordination import match_conjuncts
from ontolink.recognize.dictionary import load_dictionary
from ontolink.recognize.matching import find_matches
from ontolink.recognize.mentions import MENTION, NEGATED
from ontolink.recognize.negation import negated
from ontolink.recognize.phrases import NO_PHRASES, Phrases
from ontolink.recognize.tokens import tokenize

_CHARACTERS_AT_ONCE = 1_000_000


class Recognizer:
    """Finds the terms of some ontologies in documents. Threads can share it, and a pickled copy
    carries the dictionary with it."""

    def __init__(self, ontologies: Sequence[Ontology], phrases: Phrases = NO_PHRASES) -> None:
        self._dictionary = load_dictionary(ontologies, phrases)

    def annotate(self, documents: Sequence[Document]) -> Ragged:
        """A row of `MENTION`s for each document, by field and then by start."""
        texts = list(chain.from_iterable(map(attrgetter(*FIELDS), documents)))
        lengths = np.fromiter(map(len, texts), np.int64, len(texts)).reshape(-1, len(FIELDS))
        portions = np.cumsum(lengths.sum(axis=1)) // _CHARACTERS_AT_ONCE
        cuts = [0, *(np.flatnonzero(np.diff(portions)) + 1) * len(FIELDS), len(texts)]
        found = [self._annotate(texts[start:end]) for start, end in pairwise(cuts)]
        sizes, mentions = zip(*found, strict=True)
        return Ragged(starts_of(np.concatenate(sizes)), np.concatenate(mentions))

    def _annotate(self, texts: Sequence[str]) -> tuple[Array, Array]:
        text = characters(texts)
        tokens = tokenize(text)
        matches = find_matches(tokens, self._dictionary)
        matches = resolve_abbreviations(text, tokens, matches, self._dictionary)
        chosen = choose(tokens, matches)
        conjuncts = match_conjuncts(tokens, chosen, self._dictionary)
        chosen = outermost(choose(tokens, np.concatenate([chosen, conjuncts])))

        first = tokens.take(chosen["first"])
        origin = text.starts[first["text"]]
        document, field = np.divmod(first["text"], len(FIELDS))
        mentions = np.empty(len(chosen), MENTION)
        mentions["term"] = chosen["term"]
        mentions["start"] = first["start"] - origin
        mentions["end"] = tokens["end"][chosen["last"]] - origin
        mentions["sentence"] = first["sentence"]
        mentions["field"] = field
        mentions["flags"] = negated(tokens)[chosen["first"]] * NEGATED
        return np.bincount(document, minlength=len(texts) // len(FIELDS)), mentions
