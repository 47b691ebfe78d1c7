"""What the rest of a document says of each match: that it is only part of a longer expression, or
that a doubt about it is lifted."""

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.corpus.document import FIELDS
from ontolink.recognize import company, role
from ontolink.recognize.company import verdict
from ontolink.recognize.flags import DERIVED, DOUBTFUL, NEIGHBOUR, PART, RANKS, STRICT
from ontolink.recognize.tokens import HYPHENATED, NEW_SENTENCE, SPACED, TOUCHING, token_at

_FIELDS = len(FIELDS)
_NAME = RANKS["NAME"]
_LONGEST_BRIDGE = 4  # tokens
_SHORT_DOCUMENT = 60  # tokens; one word shows its field, where others take two
_SLOTS = 1 << 16


def in_context(tokens: Array, matches: Array, pairs: Array) -> Array:
    """The same `matches`, whose `flags` are changed in place. They are in order of document."""
    _heed_neighbours(tokens, matches, pairs)
    _heed_documents(tokens, matches, np.zeros(_SLOTS, np.uint64))
    return matches


@kernel
def _heed_neighbours(tokens: Array, matches: Array, pairs: Array) -> None:
    """Mark the parts of longer expressions, and confirm the symbols that have a cue."""
    headed = np.zeros(256, np.int64)  # by category: the token before a match whose head is shared
    for at in range(len(matches) - 1, -1, -1):
        match = matches[at]
        if match["rank"] < _NAME:
            continue  # the user's own phrase counts wherever it stands
        after = token_at(tokens, match["last"] + 1)
        if _has_head(tokens, match, pairs):
            match["flags"] |= PART
            # "Estrogen and progesterone receptors", "serine/threonine kinase".
            joint = tokens[match["first"] - 1]["roles"]
            shared = joint & role.SLASH or (
                joint & (role.AND | role.OR) and after["roles"] & role.PLURAL
            )
            if shared and tokens[match["first"] - 1]["gap"] != NEW_SENTENCE:
                headed[match["category"]] = match["first"] - 1
        elif headed[match["category"]] == match["last"] + 1 or _is_fixed(tokens, match, pairs):
            match["flags"] |= PART
        elif match["needs"] & NEIGHBOUR and _has_cue(tokens, match, pairs):
            match["flags"] &= ~DOUBTFUL
        elif match["flags"] & STRICT:
            match["flags"] |= PART


@kernel
def _is_fixed(tokens: Array, match: np.void, pairs: Array) -> bool:
    """Whether a match makes a listed expression with a neighbour, or names a species."""
    start, end = tokens[match["first"]], tokens[match["last"]]
    before, after = tokens[match["first"] - 1], token_at(tokens, match["last"] + 1)
    right = (
        0 if after["gap"] == NEW_SENTENCE else verdict(pairs, end["singular"], after["singular"])
    )
    if right & company.NOT_LEFT:
        return True
    if match["first"] != match["last"]:
        varied = match["rank"] > _NAME and match["last"] == match["first"] + 1
        return (
            varied and verdict(pairs, start["singular"], end["singular"]) & company.NO_VARIANT != 0
        )
    if not right & company.SAVES_LEFT and verdict(pairs, end["singular"], company.ANY):
        return True
    if start["gap"] == NEW_SENTENCE:
        return False
    if before["roles"] & role.GENUS and before["roles"] & role.CAPITAL:
        return True
    if before["roles"] & role.STOP and not start["roles"] & (role.CAPITAL | role.ACRONYM):
        initial = tokens[match["first"] - 2]["roles"]  # "M. tuberculosis"
        if before["gap"] == TOUCHING and initial & role.LETTER and initial & role.CAPITAL:
            return True
    return verdict(pairs, before["singular"], start["singular"]) & company.NOT_RIGHT != 0


@kernel
def _has_head(tokens: Array, match: np.void, pairs: Array) -> bool:
    """Whether the words that follow make a match the start of another thing's name."""
    heads = company.HEAD | (company.ADJECTIVE_HEAD if match["flags"] & DERIVED else 0)
    for at in range(match["last"] + 1, min(match["last"] + 1 + _LONGEST_BRIDGE, len(tokens))):
        token = tokens[at]
        if token["gap"] == NEW_SENTENCE or token["roles"] & role.ENDS_PHRASE:
            break
        part = verdict(pairs, match["category"], token["singular"])
        if token["roles"] & role.ENZYME:
            part |= verdict(pairs, match["category"], company.ENZYME)
        if part & heads or (part & company.SUFFIX and token["gap"] == HYPHENATED):
            return True
        if part & company.BRIDGE:
            heads |= company.LATE_HEAD
        elif not token["roles"] & (role.NUMBER | role.LETTER):
            break
    return False


@kernel
def _has_cue(tokens: Array, match: np.void, pairs: Array) -> bool:
    """Whether a cue follows ("CAT gene") or leads to it ("mutations in the CAT")."""
    after = token_at(tokens, match["last"] + 1)
    if (
        after["gap"] != NEW_SENTENCE
        and verdict(pairs, match["category"], after["singular"]) & company.CUE
    ):
        return True
    if after["gap"] <= SPACED and not after["roles"] & (role.ENDS_PHRASE | role.VERBAL):
        return False  # the cue before it is about another noun
    at = match["first"]
    while at > 0 and tokens[at]["gap"] != NEW_SENTENCE:
        at -= 1
        if not tokens[at]["roles"] & (role.LINK | role.ARTICLE):
            return verdict(pairs, match["category"], tokens[at]["singular"]) & company.CUE != 0
    return False


@kernel
def _heed_documents(tokens: Array, matches: Array, seen: Array) -> None:
    """Lift the doubt about matches whose document is in a field that they need, or has their cue.
    `seen` holds the roots of the document in hand, by their low bits."""
    end, document, fields = 0, -1, 0
    for match in matches:
        if not match["flags"] & DOUBTFUL or not (match["needs"] or match["cue"]):
            continue
        if match["first"] >= end:
            start = end = match["first"]
            document = tokens[start]["text"] // _FIELDS
            while start > 0 and tokens[start - 1]["text"] >= document * _FIELDS:
                start -= 1
            end, once, twice = start, 0, 0
            while end < len(tokens) and tokens[end]["text"] < (document + 1) * _FIELDS:
                token = tokens[end]
                once, twice = once | token["roles"], twice | (once & token["roles"])
                seen[token["root"] & np.uint64(_SLOTS - 1)] = _stamp(
                    document, np.uint32(token["root"])
                )
                end += 1
            fields = (once if end - start < _SHORT_DOCUMENT else twice) >> role.FIELD_SHIFT
        cued = match["cue"] and seen[match["cue"] & (_SLOTS - 1)] == _stamp(document, match["cue"])
        if cued and match["last"] > match["first"]:
            # Another qualifier has taken the place of the one that was dropped.
            qualified = not tokens[match["first"] - 1]["roles"] & (role.ENDS_PHRASE | role.VERBAL)
            cued = tokens[match["first"]]["gap"] == NEW_SENTENCE or not qualified
        if cued or match["needs"] & fields:
            match["flags"] &= ~DOUBTFUL


@kernel
def _stamp(document: int, root: np.uint32) -> np.uint64:
    """A root that is marked with its document, so that `seen` is never cleared."""
    return np.uint64(document) << np.uint64(32) | np.uint64(root)
