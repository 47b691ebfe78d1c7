"""What the neighbours of a run of tokens say about it."""

from ontolink.compute.compiled import Array, kernel
from ontolink.recognize import role
from ontolink.recognize.tokens import GLUED, HYPHENATED, NEW_SENTENCE, SPACED, TOUCHING, token_at

_LONGEST_ACRONYM = 4


@kernel
def is_fragment(tokens: Array, first: int, last: int) -> bool:
    """Whether the tokens are only part of a word, or of a chemical's name."""
    start, end = tokens[first], tokens[last]
    after, beyond = token_at(tokens, last + 1), token_at(tokens, last + 2)
    if after["gap"] == GLUED or start["roles"] & role.ARTICLE:
        return True
    if last > first and end["roles"] & role.NUMBER and tokens[last - 1]["roles"] & role.LINK:
        return True  # "a period of 2 days"
    if first == last and start["roles"] & (role.SUBSTITUENT | role.LETTER | role.FUNCTION):
        return True
    if start["gap"] == HYPHENATED and tokens[first - 1]["roles"] & (role.NUMBER | role.SUBSTITUENT):
        return True  # "deoxy-glucose"
    if start["gap"] == TOUCHING and tokens[first - 1]["roles"] & role.CLOSE:
        return True  # "tris(ethyl)amine"
    both_acronyms = end["roles"] & after["roles"] & role.ACRONYM
    if first == last and after["gap"] == HYPHENATED and both_acronyms:
        return True  # "SARS-CoV"
    continues = beyond["gap"] < SPACED and not beyond["roles"] & (role.PUNCTUATION | role.VERBAL)
    if after["gap"] == TOUCHING and after["roles"] & role.CLOSE:
        return bool(continues and beyond["gap"] == TOUCHING)
    if after["gap"] == HYPHENATED and after["roles"] & role.NUMBER:
        return bool(continues or end["roles"] & role.LETTER)  # "glucose-6-phosphate", "type A-1"
    return False


@kernel
def is_acronym(tokens: Array, at: int) -> bool:
    """Whether a short word is in capitals, other than in a heading that is all capitals."""
    token = tokens[at]
    if not token["roles"] & role.ACRONYM or token["end"] - token["start"] > _LONGEST_ACRONYM:
        return False
    for near in range(max(at - 2, 0), min(at + 3, len(tokens))):
        other = tokens[near]
        long = other["end"] - other["start"] > _LONGEST_ACRONYM + 1
        if long and other["roles"] & role.ACRONYM and other["text"] == token["text"]:
            return False
    return True


@kernel
def runs_on(tokens: Array, last: int) -> bool:
    """Whether a noun only qualifies the next one, as "lung" does in "growth of lung tumours"."""
    after = token_at(tokens, last + 1)
    noun = after["gap"] == SPACED and not after["roles"] & (role.ENDS_PHRASE | role.VERBAL)
    return bool((noun or after["gap"] == HYPHENATED) and not tokens[last]["roles"] & role.PLURAL)


@kernel
def ends_in_verb(tokens: Array, last: int) -> bool:
    """Whether the last word is a verb with an object, as in "the eyes developed cataracts"."""
    end, after = tokens[last], token_at(tokens, last + 1)
    verb = (
        end["roles"] & role.VERBAL
        and end["gap"] == SPACED
        and tokens[last - 1]["roles"] & role.PLURAL
    )
    return bool(verb and after["gap"] == SPACED and not after["roles"] & role.LEADS_PHRASE)


@kernel
def next_roles(tokens: Array, at: int, step: int) -> int:
    """The roles of the next token in a direction. The sentence's edge counts as punctuation."""
    near = at + step
    if not 0 <= near < len(tokens) or tokens[max(at, near)]["gap"] == NEW_SENTENCE:
        return role.PUNCTUATION
    return int(tokens[near]["roles"])
