"""Which matches are mentions: one term for each phrase and ontology, or none."""

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.corpus.document import FIELDS
from ontolink.recognize.labels import BLOCKED, DOUBTFUL, FINDING, REWORDED
from ontolink.recognize.matching import GAPPED

_FIELDS = len(FIELDS)
_MOST_RIVALS = 2


def best_senses(tokens: Array, matches: Array) -> Array:
    """The best of `matches`, in order of first token and then longest first."""
    length = np.minimum(matches["last"] - matches["first"], 255)
    span = matches["first"].astype(np.int64) << 8 | 255 - length
    phrase = span << 16 | matches["ontology"]
    order = np.argsort(phrase << 8 | matches["rank"], kind="stable")
    blocks = matches["flags"] & BLOCKED > 0
    if blocks.any():
        claim = span << 26 | matches["term"]
        for_all = np.isin(span, span[blocks & (matches["term"] < 0)])
        order = order[~(for_all | np.isin(claim, claim[blocks]))[order]]
    matches = matches.take(order)
    starts = np.flatnonzero(np.diff(phrase[order], prepend=-1, append=-1))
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
        for informed in False, True:
            for phrase in range(firsts[document - 1], firsts[document]):
                best, rivals, backed = -1, 0, False
                for at in range(starts[phrase], starts[phrase + 1]):
                    match = matches[at]
                    supported = informed and named_in[match["term"]] == document
                    if match["flags"] & DOUBTFUL and not supported:
                        continue
                    if best >= 0:
                        leader = matches[best]
                        if match["rank"] > leader["rank"] or match["term"] == leader["term"]:
                            continue
                        rivals += 1
                    if best < 0 or (supported and not backed):
                        best, backed = at, supported
                if informed and (backed or rivals <= _MOST_RIVALS):
                    picked[phrase] = best
                elif not informed and best >= 0 and not rivals:
                    named_in[matches[best]["term"]] = document


def outermost(mentions: Array) -> Array:
    """The mentions that are not just part of a longer one from the same ontology."""
    kept = np.ones(len(mentions), np.bool_)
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
