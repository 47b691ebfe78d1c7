"""Every run of tokens that fits a name in the dictionary."""

from collections.abc import Callable

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.recognize import role
from ontolink.recognize.boundaries import ends_in_verb, is_acronym, is_fragment, runs_on
from ontolink.recognize.dictionary import Dictionary
from ontolink.recognize.flags import BLOCKED, CASED, FINDING
from ontolink.recognize.signatures import LONGEST_NAME, Signature, extend, is_silent, signature
from ontolink.recognize.tokens import GLUED, HYPHENATED, NEW_SENTENCE, SPACED, token_at

MATCH = np.dtype(
    [
        ("first", "i4"),  # tokens, both inclusive
        ("last", "i4"),
        ("term", "i4"),
        ("cue", "u4"),  # this and the rest are as in the label
        ("ontology", "u2"),
        ("flags", "u2"),
        ("rank", "u1"),  # lower is better
        ("category", "u1"),
        ("needs", "u1"),
    ],
    align=True,
)

_NEVER_LAST = role.FUNCTION | role.COMMA | role.OPEN | role.SLASH  # but "vitamin a" may be
_OTHER_ORDER, _OTHER_FORM = 8, 24  # added to a label's rank


def find_matches(tokens: Array, dictionary: Dictionary, starts: Array | None = None) -> Array:
    """In order of their first token, which must be true in `starts`."""
    allowed = np.ones(len(tokens), np.bool_) if starts is None else starts
    return collect(len(tokens), lambda matches: _scan(tokens, allowed, dictionary, matches))


def collect(room: int, fill: Callable[[Array], int]) -> Array:
    """The matches of a kernel that fills what room it is given, and counts them all."""
    count = fill(matches := np.empty(room, MATCH))
    return matches[:count] if count <= room else collect(count, fill)


@kernel
def bucket_of(buckets: Array, sieve: Array, key: np.uint64) -> tuple[int, int]:
    """The first and the end of the entries that may have a key."""
    bit = np.int64(key & np.uint64(8 * len(sieve) - 1))
    if not sieve[bit >> 3] >> (bit & 7) & 1:
        return 0, 0
    bucket = bit & (len(buckets) - 2)  # one less than their number, a power of two
    return buckets[bucket], buckets[bucket + 1]


@kernel
def set_match(match: np.void, entry: np.void, first: int, last: int) -> None:
    """Fill in a `MATCH` of an entry."""
    match["first"], match["last"] = first, last
    match["term"], match["ontology"] = entry["term"], entry["ontology"]
    match["rank"], match["flags"] = entry["rank"], entry["flags"]
    match["category"], match["needs"], match["cue"] = (
        entry["category"],
        entry["needs"],
        entry["cue"],
    )


@kernel
def _scan(tokens: Array, allowed: Array, dictionary: Dictionary, matches: Array) -> int:
    """Fill `matches` as far as there is room, and count them all."""
    entries, buckets, sieve, reach = dictionary[:4]
    count = 0
    for first in range(len(tokens)):
        if not (allowed[first] and _may_start(tokens[first], token_at(tokens, first + 1))):
            continue
        key = clause = np.uint64(0)
        words, most = 0, LONGEST_NAME
        for last in range(first, min(first + LONGEST_NAME, len(tokens))):
            token = tokens[np.uint64(last)]
            if last > first:
                if token["gap"] == NEW_SENTENCE:
                    break
                if is_silent(token["roles"], tokens[last - 1]["roles"]):
                    continue
            words, most = words + 1, min(most, reach[token["root"] & np.uint64(len(reach) - 1)])
            if words > most:
                break
            key, clause = extend(key, clause, token)
            if token["roles"] & _NEVER_LAST and not token["roles"] & role.ARTICLE:
                continue
            sought = token["spelling"] if last == first else key
            start, end = bucket_of(buckets, sieve, sought)
            while start < end and entries[start]["key"] != sought:
                start += 1
            if start == end or is_fragment(tokens, first, last):
                continue
            phrase = signature(tokens, first, last)
            for at in range(start, end):
                entry = entries[at]
                if entry["key"] != sought or not _fits(entry, phrase, tokens, first, last):
                    continue
                if count < len(matches):
                    match = matches[count]
                    set_match(match, entry, first, last)
                    match["rank"] += _OTHER_ORDER * (entry["order"] != phrase.order)
                    match["rank"] += _OTHER_FORM * (entry["forms"] != phrase.forms)
                count += 1
    return count


@kernel
def _may_start(token: np.void, after: np.void) -> bool:
    """Whether a name may start here. Of the small words, only a few start any: "in utero"."""
    roles = token["roles"]
    if token["gap"] == GLUED:
        return False
    if roles & role.PUNCTUATION:
        return bool(roles & role.OPEN and after["gap"] != SPACED)
    if roles & role.FUNCTION and not roles & role.CAPITAL and after["gap"] == SPACED:
        return bool(
            roles & (role.LINK | role.NEGATION)
            and not after["roles"] & (role.ENDS_PHRASE | role.NUMBER)
        )
    return not roles & role.ARTICLE


@kernel
def _fits(entry: np.void, phrase: Signature, tokens: Array, first: int, last: int) -> bool:
    """Whether a phrase with an entry's words also has its meaning."""
    reordered, reformed = entry["order"] != phrase.order, entry["forms"] != phrase.forms
    if entry["flags"] & CASED:
        short = tokens[first]["end"] - tokens[first]["start"] < 3
        value = last == first + 1 and short and tokens[last]["gap"] == SPACED  # "OR 2"
        return bool(
            entry["written"] == phrase.written
            and not (value and tokens[last]["roles"] & role.NUMBER)
        )
    if entry["flags"] & BLOCKED:
        return not (reordered or reformed)
    if first == last:
        return not is_acronym(tokens, first)
    if reordered and (phrase.rigid or tokens[first]["roles"] & role.FUNCTION):
        return False
    if last == first + 1 and tokens[first]["roles"] & (role.NUMBER | role.LETTER):
        counts = reformed and tokens[first]["roles"] & role.NUMBER
        if reordered or counts:
            return False  # neither "I antigen" nor "1 antigen" is "antigen I"
    if reordered and last == first + 1 and tokens[last]["gap"] == GLUED:
        return False  # "DISC1" is no "I disc"
    if reformed and not entry["flags"] & FINDING and ends_in_verb(tokens, last):
        return False
    if entry["head"] == phrase.head:
        return not (phrase.linked and (reordered or reformed) and runs_on(tokens, last))
    # The head moves as a word changes class. That keeps the meaning of a finding ("hypoplastic
    # thumb") or of a process ("proliferating cells"), but a "cell culture" is no "cultured cell".
    if entry["flags"] & FINDING:
        turned = reformed or not reordered
    else:
        turned = reformed and tokens[first]["roles"] & role.VERBAL != 0 and not phrase.linked
        turned &= tokens[first]["gap"] != HYPHENATED  # "thyrotropin-releasing hormone"
    return turned and not runs_on(tokens, last)
