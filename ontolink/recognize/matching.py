"""Every run of tokens that fits a name in the dictionary."""

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.recognize import role
from ontolink.recognize.boundaries import is_acronym, is_fragment, runs_on
from ontolink.recognize.dictionary import Dictionary
from ontolink.recognize.labels import BLOCKED, CASED, FINDING
from ontolink.recognize.signatures import LONGEST_NAME, Signature, extend, is_silent, signature
from ontolink.recognize.tokens import GLUED, NEW_SENTENCE

MATCH = np.dtype(
    [
        ("first", "i4"),  # tokens, both inclusive
        ("last", "i4"),
        ("term", "i4"),
        ("ontology", "u2"),
        ("rank", "u1"),  # lower is better
        ("flags", "u1"),
    ]
)
GAPPED = 16  # a flag beside those of labels: the match skips a conjunct

_OTHER_ORDER, _OTHER_FORM = 8, 24  # added to a label's rank


def find_matches(tokens: Array, dictionary: Dictionary) -> Array:
    """In order of their first token."""
    room = len(tokens)
    while True:
        matches = np.empty(room, MATCH)
        count = _scan(tokens, dictionary, matches)
        if count <= room:
            return matches[:count]
        room = count


@kernel
def _scan(tokens: Array, dictionary: Dictionary, matches: Array) -> int:
    """Fill `matches` as far as there is room, and count them all."""
    entries, buckets, sieve, reach = dictionary
    count = 0
    for first in range(len(tokens)):
        if tokens[first]["gap"] == GLUED:
            continue
        key = clause = np.uint64(0)
        words, most = 0, LONGEST_NAME
        for last in range(first, min(first + LONGEST_NAME, len(tokens))):
            token = tokens[last]
            if last > first:
                if token["gap"] == NEW_SENTENCE:
                    break
                if is_silent(token["roles"], tokens[last - 1]["roles"]):
                    continue
            words, most = words + 1, min(most, reach[token["root"] & np.uint64(len(reach) - 1)])
            if words > most:
                break
            key, clause = extend(key, clause, token)
            sought = token["spelling"] if last == first else key
            bit = np.int64(sought & np.uint64(8 * len(sieve) - 1))
            if not sieve[bit >> 3] >> (bit & 7) & 1 or is_fragment(tokens, first, last):
                continue
            phrase = signature(tokens, first, last)
            bucket = bit & (len(buckets) - 2)  # one less than their number, a power of two
            for at in range(buckets[bucket], buckets[bucket + 1]):
                entry = entries[at]
                if entry["key"] != sought or not _fits(entry, phrase, tokens, first, last):
                    continue
                if count < len(matches):
                    match = matches[count]
                    match["first"], match["last"] = first, last
                    match["term"], match["ontology"] = entry["term"], entry["ontology"]
                    match["rank"], match["flags"] = entry["rank"], entry["flags"]
                    match["rank"] += _OTHER_ORDER * (entry["order"] != phrase.order)
                    match["rank"] += _OTHER_FORM * (entry["forms"] != phrase.forms)
                count += 1
    return count


@kernel
def _fits(entry: np.void, phrase: Signature, tokens: Array, first: int, last: int) -> bool:
    """Whether a phrase with an entry's words also has its meaning."""
    reordered, reformed = entry["order"] != phrase.order, entry["forms"] != phrase.forms
    if entry["flags"] & CASED:
        return bool(entry["written"] == phrase.written)
    if entry["flags"] & BLOCKED:
        return not (reordered or reformed)
    if first == last:
        return not is_acronym(tokens, first)
    if reordered and phrase.rigid:
        return False
    if entry["head"] == phrase.head:
        return not (phrase.linked and (reordered or reformed) and runs_on(tokens, last))
    # The head moves as a word changes class. That keeps the meaning of a finding ("hypoplastic
    # thumb") or of a process ("proliferating cells"), but a "cell culture" is no "cultured cell".
    if entry["flags"] & FINDING:
        turned = reformed or not reordered
    else:
        turned = reformed and tokens[first]["roles"] & role.VERBAL != 0 and not phrase.linked
    return turned and not runs_on(tokens, last)
