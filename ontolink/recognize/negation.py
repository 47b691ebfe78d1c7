"""Plain negations: "no evidence of X", "without X, Y or Z", "does not cause X"."""

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.recognize import role
from ontolink.recognize.tokens import NEW_SENTENCE, SPACED

_ITEM_WORDS, _LONGEST_SCOPE = 4, 40


@kernel
def negated(tokens: Array) -> Array:
    """Whether each token is in the noun phrase, or list of them, after a negation. The scope is
    found from the words alone, so that it does not depend on which ontologies are loaded."""
    scope = np.zeros(len(tokens), np.bool_)
    for cue in range(len(tokens) - 1):
        roles, after = tokens[cue]["roles"], tokens[cue + 1]
        lacks = roles & role.LACK and after["roles"] & role.LEADS_PHRASE
        verb = roles & role.NOT and after["roles"] & (role.REPORTING | role.YIELDING)
        denies = roles & role.NEGATION or verb
        if not (denies or lacks) or after["gap"] != SPACED:
            continue
        joined = cue > 1 and tokens[cue - 2]["text"] == after["text"]
        joined = joined and tokens[cue - 1]["roles"] & (role.OR | role.AND | role.SLASH) != 0
        if not (joined and tokens[cue - 2]["roles"] & role.PRESENCE):
            start = cue + 2 if lacks or verb else cue + 1
            if verb and start < len(tokens) and tokens[start]["roles"] & role.LEADS_PHRASE:
                start += 1  # "did not lead to"
            for at in range(start, _scope_end(tokens, start)):
                scope[at] = True
    return scope


@kernel
def _scope_end(tokens: Array, start: int) -> int:
    """The end of the noun phrase at `start`, or of the list of them that "or" closes."""
    end, words, listed, closed = start, 0, False, False
    for at in range(start, min(start + _LONGEST_SCOPE, len(tokens))):
        roles = tokens[at]["roles"]
        if tokens[at]["gap"] == NEW_SENTENCE or (closed and roles & role.COMMA):
            break
        if roles & role.SLASH:
            words = 0
        elif roles & role.AND and at + 1 < len(tokens) and tokens[at + 1]["roles"] & role.SLASH:
            continue  # "and/or"
        elif roles & (role.COMMA | role.OR):
            # A comma may also end a clause, so what follows counts only once "or" comes.
            words, closed = 0, closed or roles & role.OR != 0
            listed = not closed
        elif roles & role.LEADS_PHRASE and tokens[at - 1]["roles"] & role.REPORTING:
            words = 0
        elif not roles & (role.ARTICLE | role.REPORTING):
            if roles & role.ENDS_PHRASE or words == _ITEM_WORDS:
                break
            if not listed:
                end = at + 1
            if words and roles & role.VERBAL and tokens[at]["gap"] == SPACED:
                break
            words += 1
    return end
