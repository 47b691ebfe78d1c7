"""Which labels mostly mean something other than their term. Frequencies are on the Zipf scale."""

import polars as pl

from ontolink.recognize import wordlists
from ontolink.recognize.frequencies import frequency

_EVERYDAY = frozenset(wordlists.words("everyday"))
_POLYSEMOUS = frozenset(wordlists.words("polysemous"))
_ADJECTIVES = [adjective for _, adjective in wordlists.pairs("adjectives")]

# The frequency from which one word is too common to be a name, an exact synonym, or any other.
_NAME_LIMIT, _EXACT_LIMIT, _OTHER_LIMIT = 5.6, 5.0, 3.3
_ADJECTIVE_LIMIT, _ADVERB_LIMIT = 2.5, 1.5
_QUALITIES = 0.05  # the share of names that are adjectives, in an ontology of qualities
_ACRONYM_LIMIT, _CLIPPED_LIMIT = 3.5, 2.5

_text, _scope, _name = pl.col("text"), pl.col("scope"), pl.col("name")
_word, _common = pl.col("word"), pl.col("common")


def is_loose() -> pl.Expr:
    """Whether a synonym's scope says that it may mean something else."""
    # Where most synonyms are RELATED, that is only the file format's default.
    scoped = (_scope == "RELATED").sum() <= (_scope != "NAME").sum() / 2
    words = _text.str.to_lowercase().str.split(" ")
    others = words.list.set_difference(_name.str.split(" "))
    abridged = (words.list.len() > 1) & (others.list.len() == 0)
    # Ontologies list a process's molecules, and a structure's parts, as narrow synonyms.
    action = _text.str.contains("(?:ion|sis|ing|ism|ment|activity)(?:$| of )")
    kindred = action | (words.list.last() == _name.str.extract("([^ ]+)$"))
    related, narrow = (_scope == "RELATED") & scoped & ~abridged, (_scope == "NARROW") & ~kindred
    return (_scope == "BROAD") | ((related | narrow) & ~pl.col("finding"))


def is_misleading() -> pl.Expr:
    """Whether a label is one word that is never worth matching."""
    exact = _scope.is_in(["NAME", "EXACT"])
    limit = (
        pl.when(_word == _name)
        .then(_NAME_LIMIT)
        .when(_scope == "BROAD")
        .then(0.0)
        .when(exact | pl.col("finding"))
        .then(_EXACT_LIMIT)
        .otherwise(_OTHER_LIMIT)
    )
    short = ~exact & (_word.str.len_bytes() <= 3)
    # A bare "severe" or "affected" names nothing, except in an ontology of such qualities.
    adverb = _word.str.replace("ic$", "ical").str.replace("y$", "i").str.replace("ble$", "b") + "ly"
    adjective = (frequency(adverb) > _ADVERB_LIMIT) | _word.str.contains("..[^e]ed$")
    adjective = (adjective & (_common > _ADJECTIVE_LIMIT) & ~pl.col("finding")).fill_null(False)
    qualities = adjective.filter(_scope == "NAME").mean() > _QUALITIES
    misleading = (_common >= limit) | _is_among(_EVERYDAY) | short | (adjective & ~qualities)
    return (misleading & ~pl.col("cased")).fill_null(False)


def is_ambiguous() -> pl.Expr:
    """Whether a label needs support, because it is a short symbol or a word with other senses."""
    size = _text.str.count_matches("[A-Za-zα-ω0-9+]")
    ion = _text.str.ends_with("+") | _text.str.ends_with("+)")
    elements = _text.str.contains("^(?:[A-Z][a-z]?[0-9]?){2,}$") & _text.str.contains("[a-z]")
    spelt = (_scope == "NAME") | (pl.col("kind") == "FORMULA") | elements
    symbol = ~ion & pl.when(spelt).then(size < 3).otherwise((size < 4) | (_common > _ACRONYM_LIMIT))
    # "Hypersensitivity" for "emotional hypersensitivity" has lost what made it that term.
    clipped = _name.str.ends_with(" " + _word) & ~_name.str.contains(" of ", literal=True)
    word = (clipped & (_common > _CLIPPED_LIMIT + pl.col("finding"))) | (
        _is_among(_POLYSEMOUS) & (_word != _name)
    )
    # "Retinal" is a molecule, but far more often the adjective of "retina".
    word |= _word.is_in(_ADJECTIVES) & ~pl.col("finding")
    return pl.when("cased").then(symbol).otherwise(word).fill_null(False)


def is_safe_form() -> pl.Expr:
    """Whether a plural or derived form has no commoner sense of its own."""
    listed = _text.is_in(_ADJECTIVES)
    return ~_text.is_in(_EVERYDAY | _POLYSEMOUS) & ~(listed & (_word == _text + "s"))


def _is_among(words: frozenset[str]) -> pl.Expr:
    return _word.is_in(words) | _word.str.strip_suffix("s").is_in(words)
