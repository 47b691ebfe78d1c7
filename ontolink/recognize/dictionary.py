"""The names of all terms as one hash table, built once and then memory-mapped."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array, kernel
from ontolink.compute.progress import progress
from ontolink.compute.ragged import starts_of
from ontolink.io.cache import cached, digest, map_arrays, save_arrays, user_cache
from ontolink.ontology import Ontology
from ontolink.ontology.categories import Category
from ontolink.recognize import VERSION
from ontolink.recognize.characters import Characters, characters
from ontolink.recognize.company import pair_table
from ontolink.recognize.flags import SYMBOL
from ontolink.recognize.frequencies import frequencies_version
from ontolink.recognize.labels import labels_of, user_labels
from ontolink.recognize.phrases import Phrases
from ontolink.recognize.signatures import (
    LONGEST_NAME,
    NO_LETTERS,
    extend,
    is_silent,
    signature,
    spell,
)
from ontolink.recognize.tokens import tokenize

ENTRY = np.dtype(
    [
        ("key", "u8"),
        ("order", "u4"),
        ("head", "u4"),
        ("forms", "u4"),
        ("written", "u4"),
        ("cue", "u4"),
        ("term", "i4"),
        ("ontology", "u2"),
        ("flags", "u2"),
        ("rank", "u1"),
        ("category", "u1"),
        ("needs", "u2"),
    ],
    align=True,
)
LAYOUT = 3
"""Raise it when the arrays or their hashes change, and the mentions do not."""
_KEPT = 16  # dictionaries in the cache
_LABELS_AT_ONCE = 50_000
_ACRONYM = pl.col("text").str.contains("^[A-Za-z]?[A-Z][A-Za-z]{0,6}[A-Z]$") | (
    pl.col("category") == Category.GENE
)


class Dictionary(NamedTuple):
    entries: Array
    """Sorted by bucket, which is a key's low bits."""
    buckets: Array
    """Where each bucket's entries start."""
    sieve: Array
    """A bit for each key, small enough to stay in the processor's cache."""
    reach: Array
    """By a root's low bits: the number of words in the longest name that has it."""
    pairs: Array
    """The table of `company`."""
    term_words: Array
    """Sorted. The `term_word` for each word in the labels of each term that has an acronym."""
    genes: Array
    """One number: how many entries are symbols of genes."""


def load_dictionary(ontologies: Sequence[Ontology], phrases: Phrases) -> Dictionary:
    def fill(folder: Path) -> None:
        save_arrays(folder, _build(ontologies, phrases)._asdict())

    rules = VERSION, LAYOUT, frequencies_version(), unicodedata.unidata_version
    key = digest(rules, [ontology.digest for ontology in ontologies], phrases.digest)
    return Dictionary(**map_arrays(cached(user_cache() / "dictionaries", key, fill, _KEPT)))


def _build(ontologies: Sequence[Ontology], phrases: Phrases) -> Dictionary:
    firsts = starts_of(np.array([len(ontology) for ontology in ontologies], np.int64))
    reach = np.zeros(_power_of_two(8 * int(firsts[-1])), np.uint8)
    parts = [_entries(user_labels(ontologies, phrases).with_columns(worded=False), reach)]
    with progress("Building the dictionary", int(firsts[-1])) as advance:
        for ontology, first in zip(ontologies, firsts, strict=False):
            labels = labels_of(ontology).with_columns(
                pl.col("term") + int(first), worded=_ACRONYM.any().over("term")
            )
            parts += [_entries(some, reach) for some in labels.iter_slices(_LABELS_AT_ONCE)]
            advance(len(ontology))
    entries, term_words = map(np.concatenate, zip(*parts, strict=True))
    parts.clear()
    entries["ontology"] = np.searchsorted(firsts[1:], entries["term"], side="right")
    size = _power_of_two(len(entries))
    bucket = (entries["key"] & np.uint64(size - 1)).astype(np.int32)
    buckets = starts_of(np.bincount(bucket, minlength=size)).astype(np.int32)
    sieve = np.zeros(16 * size, np.bool_)
    sieve[entries["key"] & np.uint64(len(sieve) - 1)] = True
    entries = entries[np.argsort(bucket, kind="stable")]
    bits = np.packbits(sieve, bitorder="little")
    return Dictionary(
        entries,
        buckets,
        bits,
        reach,
        pair_table(),
        np.sort(term_words),
        np.array([np.count_nonzero(entries["flags"] & SYMBOL)]),
    )


def _power_of_two(least: int) -> int:
    return 1 << max(least, 1024).bit_length()


def _entries(labels: pl.DataFrame, reach: Array) -> tuple[Array, Array]:
    """The entries of some labels, and their `term_words`."""
    entries = np.zeros(labels.height, ENTRY)
    for column in "term", "rank", "flags", "category", "needs":
        entries[column] = labels[column].to_numpy()
    cued = (labels["cue"] != "").arg_true()
    entries["cue"][cued] = tokenize(characters(labels["cue"].gather(cued).to_list()))["root"]
    text = characters(labels["text"].to_list())
    tokens = tokenize(text)
    _sign(
        text, tokens, np.searchsorted(tokens["text"], np.arange(labels.height + 1)), entries, reach
    )
    wanted = labels["worded"].to_numpy()[tokens["text"]]
    words = term_word(entries["term"][tokens["text"][wanted]], tokens["root"][wanted])
    return entries.compress(entries["key"] != 0), np.unique(words)


def term_word(terms: Array, roots: Array) -> Array:
    return np.asarray(terms.astype(np.int64) << 32 | roots.astype(np.uint32))


@kernel
def _sign(text: Characters, tokens: Array, starts: Array, entries: Array, reach: Array) -> None:
    """Give each label's entry its key and signature, and extend the `reach` of its words. `starts`
    parts the tokens into labels. One that is empty or too long keeps the key 0."""
    for label in range(len(entries)):
        first, last, entry = starts[label], starts[label + 1] - 1, entries[label]
        if not 0 <= last - first < LONGEST_NAME:
            continue
        if entry["flags"] & SYMBOL:
            start, end = tokens[first]["start"], tokens[last]["end"]
            symbol, capitals = spell(text.codes, text.kinds, text.folds, start, end, NO_LETTERS, 0)
            entry["key"], entry["written"] = symbol, capitals
            continue
        key = clause = np.uint64(0)
        for at in range(first, last + 1):
            if at == first or not is_silent(tokens[at]["roles"], tokens[at - 1]["roles"]):
                key, clause = extend(key, clause, tokens[at])
                slot = tokens[at]["root"] & np.uint64(len(reach) - 1)
                reach[slot] = max(reach[slot], last + 1 - first)
        entry["key"] = tokens[first]["spelling"] if first == last else key
        signed = signature(tokens, first, last)
        entry["order"], entry["head"] = signed.order, signed.head
        entry["forms"], entry["written"] = signed.forms, signed.written
