"""Abbreviations that a document defines, after Schwartz and Hearst, "A simple algorithm for
identifying abbreviation definitions in biomedical text" (2003)."""

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import slices
from ontolink.corpus.document import FIELDS
from ontolink.recognize import role
from ontolink.recognize.boundaries import next_roles
from ontolink.recognize.characters import DIGIT, INVISIBLE, UPPER, Characters
from ontolink.recognize.dictionary import Dictionary, term_word
from ontolink.recognize.flags import CASED, DOUBTFUL, NEIGHBOUR, STRICT, SYMBOL
from ontolink.recognize.readings import NOTHING, READING, Run, match_readings, set_reading
from ontolink.recognize.tokens import GLUED, NEW_SENTENCE, SPACED, token_at
from ontolink.recognize.words import mix

_DEFINITION = np.dtype(
    [
        ("key", "i8"),  # of the short form
        ("start", "i8"),  # the key of its first token
        ("long", "i8"),  # tokens
        ("long_end", "i8"),
        ("open", "i8"),  # the bracket
        ("close", "i8"),  # the mark that ends what it holds
    ]
)
_FIELDS = len(FIELDS)
_SHORT_TOKENS, _SHORT_LETTERS, _LONG_TOKENS = 4, 10, 16
_ALIKE, _GENE_ALIKE = 0.75, 0.55  # shares of a long form's words
_RESEMBLING = 200  # a rank, after that of any label
_SLOTS = 1 << 15
_CONTEXT = 4  # tokens on each side of an abbreviation that are read with it
_CAPITALS = role.CAPITAL | role.ACRONYM
_INSIDE_NAMES = role.LINK | role.ARTICLE | role.PREPOSITION | role.AND


def resolve_abbreviations(
    text: Characters, tokens: Array, matches: Array, dictionary: Dictionary
) -> Array:
    """Replace the dictionary's sense of each defined abbreviation with its long form's."""
    readings = _spell_out(text, tokens)
    uses = readings.compress(readings["middle_end"] > readings["middle"])
    starts, ends = uses["left_end"], np.append(0, uses["right"])
    use = np.searchsorted(starts, matches["first"], side="right")
    literal = matches["last"] >= ends[use]
    spelt_out, _ = match_readings(tokens, readings, dictionary)
    hidden = np.flatnonzero(~literal & (matches["flags"] & (SYMBOL | CASED) > 0))
    alike = _alike(tokens, matches.take(hidden), uses.take(use[hidden] - 1), dictionary.term_words)
    return np.concatenate([matches.compress(literal), spelt_out, alike])


def _alike(tokens: Array, symbols: Array, uses: Array, term_words: Array) -> Array:
    """The symbols whose long form resembles their term's labels, since no list has every name of a
    gene or a chemical. The closest ranks first."""
    fit = _resemblance(tokens, symbols, uses, term_words)
    genes = symbols["flags"] & SYMBOL > 0
    numbered = tokens["roles"][symbols["last"]] & role.NUMBER > 0
    sure = genes & (symbols["flags"] & DOUBTFUL == 0) & ((fit > 0) | numbered)
    ailments = genes & (tokens["roles"][uses["middle_end"] - 1] & role.AILMENT > 0)
    symbols["flags"] &= ~np.uint16(DOUBTFUL | STRICT)
    symbols["flags"][ailments] |= STRICT
    symbols["needs"][ailments] = NEIGHBOUR
    symbols["rank"] = _RESEMBLING - 10 * fit
    return symbols.compress(sure | (fit >= np.where(genes, _GENE_ALIKE, _ALIKE)))


def _resemblance(tokens: Array, symbols: Array, uses: Array, term_words: Array) -> Array:
    """For each symbol, the share of its long form's words that its term's labels have."""
    long = slices(tokens, uses["middle"], uses["middle_end"])
    owners, counts = long.owners(), long.values["roles"] & role.ENDS_PHRASE == 0
    words = term_word(symbols["term"][owners], long.values["root"])
    known = term_words.take(np.searchsorted(term_words, words), mode="clip") == words
    weights = np.where(long.values["roles"] & (role.NUMBER | role.LETTER), 0.5, 1) * counts
    shared, whole = (np.bincount(owners, each, len(symbols)) for each in (weights * known, weights))
    return np.asarray(shared / np.maximum(whole, 1))


def find_definitions(text: Characters, tokens: Array) -> Array:
    brackets = np.flatnonzero(tokens["roles"] & role.OPEN > 0)
    definitions = np.empty(len(brackets), _DEFINITION)
    return definitions[: _define(text, tokens, brackets, definitions)]


def _spell_out(text: Characters, tokens: Array) -> Array:
    """A reading for each use of a defined abbreviation, in order, and then one that skips each
    definition's brackets, as in "embryonic stem (ES) cells"."""
    definitions = find_definitions(text, tokens)
    # Where a document defines a short form twice, the first definition holds.
    keys, firsts = np.unique(definitions["key"], return_index=True)
    readings = np.empty(len(tokens) + len(definitions), READING)
    return readings[: _find_uses(tokens, keys, firsts, definitions, readings)]


@kernel
def _define(text: Characters, tokens: Array, brackets: Array, definitions: Array) -> int:
    """Fill in a definition for each of the opening `brackets` that makes one, and count them."""
    count, letters = 0, np.empty(_SHORT_LETTERS, np.uint64)
    for bracket in brackets:
        if tokens[bracket]["gap"] == NEW_SENTENCE:
            continue
        close = bracket + 1
        while close < min(len(tokens), bracket + _LONG_TOKENS):
            if tokens[close]["roles"] & role.PUNCTUATION or tokens[close]["gap"] == NEW_SENTENCE:
                break
            close += 1
        if close == len(tokens) or tokens[close]["gap"] == NEW_SENTENCE:
            continue
        if (
            not tokens[close]["roles"] & role.CLOSE
            and token_at(tokens, close + 1)["roles"] & role.CLOSE
        ):
            continue  # "[Ca2+]"
        short, short_end, long_end = bracket + 1, close, bracket
        size = _short_form(text, tokens, short, short_end, letters)
        follows_acronym = tokens[bracket - 1]["roles"] & role.ACRONYM
        if not size and follows_acronym and tokens[close]["roles"] & role.CLOSE:
            short, short_end, long_end = bracket - 1, bracket, close  # "ES (embryonic stem)"
            size = _short_form(text, tokens, short, short_end, letters)
        long = _long_form(text, tokens, long_end, letters[:size]) if size else -1
        if long < 0 or (long_end == close and long != bracket + 1):
            continue
        found = definitions[count]
        found["key"], found["start"] = (
            _key(tokens, short, short_end),
            _key(tokens, short, short + 1),
        )
        found["long"], found["long_end"] = long, long_end
        found["open"], found["close"] = bracket, close
        count += 1
    return count


@kernel
def _short_form(text: Characters, tokens: Array, first: int, end: int, letters: Array) -> int:
    """Write the letters of a possible short form, and count them. Zero if it is not one."""
    size, capitals = 0, 0
    if end - first > _SHORT_TOKENS:
        return 0
    for at in range(first, end):
        token = tokens[at]
        if at > first and token["gap"] >= SPACED:
            return 0
        capitals |= token["roles"] & _CAPITALS
        for place in range(token["start"], token["end"]):
            code = text.codes[place]
            plural = code == ord("s") and text.kinds[text.codes[place - 1]] == UPPER
            if text.kinds[code] in (DIGIT, INVISIBLE) or (plural and place + 1 == token["end"]):
                continue
            if size == len(letters):
                return 0
            letters[size], size = text.folds[code] & np.uint64(255), size + 1
    return size if capitals and size > 1 else 0


@kernel
def _long_form(text: Characters, tokens: Array, end: int, letters: Array) -> int:
    """The first token of the words before `end` that `letters` abbreviate, or -1."""
    earliest, words = end, 0
    while words < min(len(letters) + 5, 2 * len(letters)) and end - earliest < _LONG_TOKENS:
        if tokens[earliest]["gap"] == NEW_SENTENCE:
            break
        if tokens[earliest - 1]["roles"] & role.PUNCTUATION and tokens[earliest]["gap"] >= SPACED:
            break
        earliest -= 1
        words += tokens[earliest]["gap"] >= SPACED
    # First the initials, in any order, since "DM" is myotonic dystrophy by way of Latin.
    balance, initials = np.uint64(0), 0
    for at in range(end - 1, earliest - 1, -1):
        if not tokens[at]["roles"] & (role.ENDS_PHRASE | role.NUMBER):
            initial = text.folds[text.codes[tokens[at]["start"]]] & np.uint64(255)
            balance += mix(np.uint64(1), initial) - mix(np.uint64(1), letters[initials])
            initials += 1
            if initials == len(letters):
                if balance == 0:
                    return at
                break
    # Then any letters, in order, of which the first starts a word.
    wanted = len(letters) - 1
    for at in range(end - 1, earliest - 1, -1):
        token = tokens[at]
        for place in range(token["end"] - 1, token["start"] - 1, -1):
            if text.folds[text.codes[place]] & np.uint64(255) == letters[wanted]:
                if wanted:
                    wanted -= 1
                elif place == token["start"] and not token["roles"] & role.FUNCTION:
                    # A name and its symbol, as in "glucose (Glucose)", define nothing.
                    return at if tokens[end - 1]["end"] - place > len(letters) + 1 else -1
    return -1


@kernel
def _key(tokens: Array, first: int, end: int) -> np.int64:
    """A hash of the tokens as written, and of their document, beyond which no definition holds."""
    key = mix(np.uint64(1), np.uint64(tokens[first]["text"] // _FIELDS))
    for at in range(first, end):
        key = mix(key, np.uint64(tokens[at]["written"]))
    return np.int64(key)


@kernel
def _find_uses(
    tokens: Array, keys: Array, firsts: Array, definitions: Array, readings: Array
) -> int:
    """Fill in `readings`, and count them. At each capital, the longest short form among
    the sorted `keys` is taken. `firsts` has the definition of each key."""
    count = end = 0
    starts = np.zeros(_SLOTS, np.bool_)  # by the low bits of a key: a short form may start so
    for definition in definitions:
        starts[definition["start"] & (_SLOTS - 1)] = True
    for first in range(len(tokens)):
        if not tokens[first]["roles"] & (_CAPITALS | role.NUMBER | role.LETTER):
            continue
        if not starts[_key(tokens, first, first + 1) & (_SLOTS - 1)]:
            continue
        if (
            first < end
            or tokens[first]["gap"] == GLUED
            or (tokens[first]["roles"] & role.FUNCTION and tokens[first]["gap"] == NEW_SENTENCE)
        ):
            continue
        limit = first + 1
        while limit < min(len(tokens), first + _SHORT_TOKENS) and tokens[limit]["gap"] < SPACED:
            limit += 1
        for stop in range(limit, first, -1):
            if stop < len(tokens) and tokens[stop]["gap"] == GLUED:
                continue
            key = _key(tokens, first, stop)
            found = np.searchsorted(keys, key)
            if found < len(keys) and keys[found] == key:
                definition, end = definitions[firsts[found]], stop
                long = definition["long"], definition["long_end"]
                _replace(readings[count], tokens, first, end, long)
                count += 1
                break
    for definition in definitions:
        if tokens[definition["close"]]["roles"] & role.CLOSE:
            _replace(readings[count], tokens, definition["open"], definition["close"] + 1, NOTHING)
            count += 1
    return count


@kernel
def _replace(reading: np.void, tokens: Array, first: int, end: int, middle: Run) -> None:
    """Read `middle` in place of the tokens from `first` to `end`, with the words around them."""
    left, right = _context(tokens, first, -1), _context(tokens, end - 1, 1) + 1
    set_reading(reading, (left, first), middle, (end, right))


@kernel
def _context(tokens: Array, at: int, step: int) -> int:
    """How far a name could extend from token `at`, leftwards (`step` -1) or rightwards (1)."""
    for _ in range(_CONTEXT):
        roles = next_roles(tokens, at, step)
        if roles & role.ENDS_PHRASE and not roles & _INSIDE_NAMES:
            break
        at += step
    return at
