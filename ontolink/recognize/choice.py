"""Which matches are mentions: one term for each phrase and ontology, or none."""

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.corpus.document import FIELDS
from ontolink.recognize.flags import (
    BLOCKED,
    DOUBTFUL,
    FINDING,
    GAPPED,
    GUESSED,
    PART,
    RANKS,
    REWORDED,
    SYMBOL,
)

_FIELDS = len(FIELDS)
_MOST_RIVALS = 2
_NAME = RANKS["NAME"]


def in_order(matches: Array) -> Array:
    """By first token, then longest first, then by ontology and rank."""
    phrase = _spans(matches) << 16 | matches["ontology"]
    return matches.take(np.argsort(phrase << 8 | matches["rank"], kind="stable"))


def _spans(matches: Array) -> Array:
    length = np.minimum(matches["last"] - matches["first"], 255)
    return np.asarray(matches["first"].astype(np.int64) << 8 | 255 - length)


def best_senses(tokens: Array, matches: Array) -> Array:
    """The best of `matches`, which are `in_order`."""
    blocks = matches["flags"] & BLOCKED > 0
    if blocks.any():
        span = _spans(matches)
        claim = span << 26 | matches["term"]
        for_all = np.isin(span, span[blocks & (matches["term"] < 0)])
        matches = matches.compress(~(for_all | np.isin(claim, claim[blocks])))
    phrase = _spans(matches) << 16 | matches["ontology"]
    starts = np.flatnonzero(np.diff(phrase, prepend=-1, append=-1))
    documents = tokens["text"][matches["first"][starts[:-1]]] // _FIELDS
    firsts = np.flatnonzero(np.diff(documents, prepend=-1, append=-1))
    named_in = np.zeros(matches["term"].max(initial=0) + 1, np.int32)
    picked = np.full(len(documents), -1)
    _pick(matches, starts, firsts, named_in, picked)
    return matches.take(picked[picked >= 0])


@kernel
def _pick(matches: Array, starts: Array, firsts: Array, named_in: Array, picked: Array) -> None:
    """Read each document twice: for the terms that it surely names, and then with those as
    support for doubtful matches and ties. `starts` parts the matches into phrases, and `firsts`
    parts the phrases into documents."""
    for document in range(1, len(firsts)):
        named, plainly = 2 * document, 2 * document + 1
        for informed in False, True:
            for phrase in range(firsts[document - 1], firsts[document]):
                best, rivals, backing, alone = -1, 0, 0, True
                for at in range(starts[phrase], starts[phrase + 1]):
                    match = matches[at]
                    alone &= match["term"] == matches[starts[phrase]]["term"]
                    support = named_in[match["term"]] if informed else 0
                    if support < named:
                        support = 0
                    if match["flags"] & DOUBTFUL and not support:
                        continue
                    if best >= 0:
                        leader = matches[best]
                        if match["term"] == leader["term"]:
                            continue
                        if match["rank"] == leader["rank"]:
                            rivals += 1
                        elif not (support == plainly and _is_shortened(match, leader)):
                            continue
                    if best < 0 or support > backing:
                        best, backing = at, support
                if informed and (backing or rivals <= _MOST_RIVALS):
                    picked[phrase] = best
                elif (
                    not informed and best >= 0 and not rivals and not matches[best]["flags"] & PART
                ):
                    term = matches[best]["term"]
                    named_in[term] = max(named_in[term], plainly if alone else named)


@kernel
def _is_shortened(match: np.void, leader: np.void) -> bool:
    """Whether a match is a symbol or a clipped name, which the document's own term may take from
    another term's synonym."""
    clipped = match["rank"] > GUESSED and match["last"] > match["first"]
    return bool((clipped or match["flags"] & SYMBOL) and leader["rank"] > _NAME)


def outermost(mentions: Array) -> Array:
    """The mentions that are not just part of a longer expression, or of a longer mention from the
    same ontology."""
    kept = mentions["flags"] & PART == 0
    _drop_parts(mentions, kept)
    return mentions.compress(kept)


@kernel
def _drop_parts(mentions: Array, kept: Array) -> None:
    """Compare each mention with those that start within it, and unmark the one that yields."""
    for outer in range(len(mentions)):
        whole = mentions[outer]
        for inner in range(outer + 1, len(mentions)):
            part = mentions[inner]
            if part["first"] > whole["last"]:
                break
            if part["ontology"] != whole["ontology"]:
                continue
            same, inside = part["term"] == whole["term"], part["last"] <= whole["last"]
            if whole["flags"] & GAPPED:
                # An item that begins a name of its own shares no words.
                kept[outer] &= inside or part["flags"] & GAPPED != 0
                kept[inner] &= not same
            elif part["flags"] & GAPPED:
                kept[inner] = False
            elif same:
                kept[inner] &= inside and part["flags"] & FINDING != 0 and part["rank"] < REWORDED
            elif inside:
                # Each finding in a phrase holds: "hypovolemic shock" is both.
                kept[inner] &= part["flags"] & FINDING != 0
