"""Which labels mostly mean something other than their term. Frequencies are on the Zipf scale."""

import polars as pl

from ontolink.recognize import role, wordlists
from ontolink.recognize.flags import NEIGHBOUR
from ontolink.recognize.frequencies import frequency
from ontolink.recognize.profiles import Naming, is_listed, words_of
from ontolink.recognize.short_forms import is_rare_sense, is_usual_sense, with_usage

_EVERYDAY = wordlists.words("everyday")
_POLYSEMOUS = wordlists.words("polysemous")
_ADJECTIVES = [adjective for _, adjective in wordlists.pairs("adjectives")]

# The frequency from which one word is too common to be a name, an exact synonym, or any other.
_NAME_LIMIT, _EXACT_LIMIT, _OTHER_LIMIT = 5.6, 5.0, 3.3
_ADJECTIVE_LIMIT, _ADVERB_LIMIT = 2.5, 1.5
_QUALITIES = 0.05  # the share of names that are adjectives, in an ontology of qualities
_ACRONYM_LIMIT, _CLIPPED_LIMIT = 3.5, 2.5
_STEM = 6  # letters

_text, _scope, _name = pl.col("text"), pl.col("scope"), pl.col("name")
_word, _common, _doubtful = pl.col("word"), pl.col("common"), pl.col("doubtful")
_exact = _scope.is_in(["NAME", "EXACT"])


def is_loose() -> pl.Expr:
    """Whether a synonym's scope says that it may mean something else."""
    # Where most synonyms are RELATED, that is only the file format's default.
    scoped = (_scope == "RELATED").sum() <= (_scope != "NAME").sum() / 2
    related = (_scope == "RELATED") & scoped
    return (_scope == "BROAD") | ((related | (_scope == "NARROW")) & ~pl.col("finding"))


def with_common_names(labels: pl.DataFrame, kind: Naming) -> pl.DataFrame:
    """Clears the doubt about loose synonyms that are how people name the term, and marks the
    words among them as `usual`."""
    lower = _text.str.to_lowercase()
    words, whole = lower.str.split(" "), _name.str.split(" ")
    several = words.list.len() > 1
    headed = words.list.contains(whole.list.last()) | is_listed(whole.list.last(), kind.kind_words)
    abridged = several & headed & (words.list.set_difference(whole).list.len() == 0)
    # "Glycolysis" is the "glycolytic process", and "Golgi" the "Golgi apparatus".
    core = whole.list.set_difference(words_of(kind.kind_words))
    same = lower.str.head(_STEM) == core.list.first().str.head(_STEM)
    bare = (same & ~several & (core.list.len() == 1) & (whole.list.len() > 1)).fill_null(False)
    # Ontologies list a process's molecules, and a structure's parts, as narrow synonyms.
    action = _text.str.contains("(?:ion|sis|ing|ism|ment|activity)(?:$| of )")
    kindred = action | (words.list.last() == whole.list.last())
    own = several & kind.trusts_related & lower.is_unique()
    trusted = (
        pl.when(_scope == "RELATED").then(abridged | own).otherwise(kindred & (_scope == "NARROW"))
    )
    loose = labels.filter(_doubtful).with_columns(usual=bare, doubtful=~trusted)
    labels = pl.concat([labels.filter(~_doubtful).with_columns(usual=False), loose])
    usual = pl.col("usual") | is_listed(lower, kind.usual)
    # Many fields have a "P cell", and only a name with a letter of its own is known by one.
    lettered = _text.str.contains("^[A-Z][ -]cells?$") & ~_name.str.contains(r"\b[a-z]\b")
    return labels.with_columns(usual=usual, doubtful=(_doubtful & ~usual) | lettered)


def are_qualities(names: pl.Series, terms: int) -> bool:
    """Whether many of an ontology's `names` are adjectives."""
    words = names.filter(names.str.contains("^[A-Za-z]+$")).str.to_lowercase().to_frame("word")
    adjectives = words.with_columns(common=frequency(_word)).filter(_is_adjective())
    return adjectives.height > _QUALITIES * terms


def weighed(labels: pl.DataFrame, given: pl.DataFrame, kind: Naming) -> pl.DataFrame:
    """The words and symbols that are worth matching, with their doubts and `needs`."""
    needs = [
        is_listed(_word, words) * (getattr(role, field.upper()) >> role.FIELD_SHIFT)
        for field, words in kind.needs.items()
        if field != "neighbour"
    ]
    labels = labels.with_columns(needs=pl.sum_horizontal("needs", *needs)).filter(
        ~_is_misleading(kind)
    )
    labels = with_usage(labels, given, pl.col("cased") | _text.str.contains(".[A-Z]"))
    usual = is_usual_sense() & _text.str.contains("...|[0-9]")
    doubtful = _doubtful | ((_is_ambiguous() | is_rare_sense()) & ~usual) | (pl.col("needs") > 0)
    # What papers mean by a symbol decides between the terms that have it.
    rank = pl.col("rank") - ((pl.col("share") > 0) & (pl.col("rank") > 2)).cast(int)
    # A formula is first of all that of a whole molecule.
    rank += (pl.col("kind") == "FORMULA") & _name.str.contains(r"(?:group|residue|yl|[+-]\))$")
    return labels.with_columns(rank, doubtful=doubtful)


def _is_misleading(kind: Naming) -> pl.Expr:
    """Whether a label is one word that is never worth matching."""
    limit = (
        pl.when(_word == _name)
        .then(_NAME_LIMIT)
        .when(_scope == "BROAD")
        .then(0.0)
        .when(_exact | pl.col("finding") | _word.str.contains(kind.technical))
        .then(_EXACT_LIMIT)
        .otherwise(_OTHER_LIMIT)
    )
    short = ~_exact & (_word.str.len_bytes() <= 3)
    # A bare "severe" or "affected" names nothing, except in an ontology of such qualities.
    adjective = _is_adjective() & ~pl.col("finding") & ~pl.col("qualities")
    listed = pl.col("needs").is_between(1, NEIGHBOUR - 1)
    common = ((_common >= limit) | short | adjective) & ~pl.col("usual") & ~listed
    misleading = common | is_listed(_word, _EVERYDAY + kind.never_alone)
    return (misleading & ~pl.col("cased")).fill_null(False)


def _is_adjective() -> pl.Expr:
    adverb = _word.str.replace("ic$", "ical").str.replace("y$", "i").str.replace("ble$", "b") + "ly"
    adjective = (frequency(adverb) > _ADVERB_LIMIT) | _word.str.contains("..[^e]ed$")
    return adjective & (_common > _ADJECTIVE_LIMIT)


def _is_ambiguous() -> pl.Expr:
    """Whether a label needs support, because it is a short symbol or a word with other senses."""
    size = _text.str.replace("([A-Z])s$", "$1").str.count_matches("[A-Za-zα-ω0-9+]")
    ion = _text.str.contains(r"(?:[a-z0-9(]|^[HK])\+\)?$")
    elements = _text.str.contains("^(?:[A-Z][a-z]?[0-9]?){2,}$") & _text.str.contains("[a-z]")
    isotope = _text.str.contains("^(?:[0-9]{2,3}[A-Z][a-z]?|3H)$") & _name.str.contains(
        "(?:[0-9]|tritium) atom$"
    )
    spelt = (_scope == "NAME") | (pl.col("kind") == "FORMULA") | elements
    symbol = pl.when(spelt).then(size < 3).otherwise((size < 4) | (_common > _ACRONYM_LIMIT))
    # "Hypersensitivity" for "emotional hypersensitivity" has lost what made it that term.
    clipped = _name.str.ends_with(" " + _word) & ~_name.str.contains(" of ", literal=True)
    word = (clipped & (_common > _CLIPPED_LIMIT + pl.col("finding"))) | (
        is_listed(_word, _POLYSEMOUS) & (_word != _name)
    )
    # "Retinal" is a molecule, but far more often the adjective of "retina".
    word |= _word.is_in(_ADJECTIVES) & ~pl.col("finding") & ~_name.str.ends_with(" system")
    ambiguous = pl.when("cased").then(symbol & ~ion & ~isotope).otherwise(word & ~pl.col("usual"))
    return ambiguous.fill_null(False)


def is_safe_form(kind: Naming) -> pl.Expr:
    """Whether a plural or derived form has no commoner sense of its own."""
    listed = _text.is_in(_ADJECTIVES)
    unsafe = _text.is_in(_EVERYDAY + _POLYSEMOUS) | is_listed(_text, kind.never_alone)
    return ~unsafe & ~(listed & (_word == _text + "s"))
