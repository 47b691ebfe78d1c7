"""The other forms of a one-word name. A word alone gives no context to confirm a loose match, so
its forms are listed in advance, where each can be checked against general English."""

import polars as pl

from ontolink.recognize import english
from ontolink.recognize.frequencies import frequency

# A pattern for a noun's ending, and the endings that may replace it.
_PLURALS = {
    "(s|x|z|ch|sh)": "${1}es",
    "([^aeiou])y": "${1}ies",
    "([^sxzy]|[aeiou]y)": "${1}s",
    "(...)a": "${1}ae",
    "(..om)a": "${1}ata",
    "(...)us": "${1}i",
    "(...)um": "${1}a",
    "(..[rlz]i|..en|zo)on": "${1}a",
    "(...ed)o": "${1}ones",
    "(..)is": "${1}es",
    "(..)[ei]x": "${1}ices",
    "(..n)x": "${1}ges",
}
_SINGULARS = {"(....[^aisu]|....[^s]e|..oma)s": "$1", "(....)ies": "${1}y"}
_DERIVATIONS = {
    "(...[^aeiouys])": "${1}al ${1}ic",
    "(....)(?:a|um|us|e|is)": "${1}al ${1}ic",
    "(...[^aeiou]l|...e|...l)(?:a|um|us|e)": "${1}ar",
    "(...)cle": "${1}cular",
    "(....)(?:ia|y|ism)": "${1}ic",
    "(..[oe])sis": "${1}tic",
    "(..)genesis": "${1}genic",
    "(.ly|sta)sis": "${1}tic",
    "(.plas)m": "${1}ia ${1}tic",
    "(.plas)ia": "${1}tic",
    "(..[om]ma|.thma|.agm)": "${1}tic ${1}atic",
    "(.ema)": "${1}tous",
    "(...)[ei]x": "${1}ical",
    "(..n)x": "${1}geal",
    "(...)us": "${1}oid",
    "(...g)us": "${1}eal",
    "(...ens)ion": "${1}ive",
    "(....[ts])ion": "${1}ed ${1}ing ${1}ory",
    "(....at)ion": "${1}ive",
    "(...(?:ct|ss|rt|pt))ion": "$1 ${1}s ${1}es",
    "(...[aeu]t)ion": "${1}e ${1}es",
    "(...is|...iz)ation": "${1}e ${1}es ${1}ed ${1}ing",
    "(....)ness": "$1",
    "(...)ing": "${1}e ${1}ed",
}
_word, _form = pl.col("word"), pl.col("form")


def inflections(words: pl.Series) -> pl.DataFrame:
    """`word` and `form`: plurals of a singular, and the singular of a plural."""
    regular = _rewrite(words, _PLURALS | _SINGULARS)
    drifted = frequency(_form) > (frequency(_word) + 1).clip(3.3)
    return pl.concat([regular.filter(~drifted), _listed(words, english.IRREGULAR_PLURALS)])


def derivations(words: pl.Series) -> pl.DataFrame:
    """`word` and `form`: the adjectives and verbs that keep a noun's meaning."""
    regular = _rewrite(words, _DERIVATIONS).with_columns(
        source=frequency(_word), own=frequency(_form)
    )
    # A form that is commoner than its source has a life of its own: "digital", "ventral".
    source, own = pl.col("source"), pl.col("own")
    drifted = (own > (source + 0.3).clip(3.3, source.clip(4.0))) | (own > (source + 1.3).clip(2.3))
    # "Proliferate" is a verb because "proliferated" is about as common. "Lactate" is not.
    stem = _form.str.strip_suffix("s")
    noun = stem.str.ends_with("ate") & (frequency(stem + "d") < frequency(stem) - 0.7)
    kept = regular.filter(~drifted, ~noun).select("word", "form")
    return pl.concat([kept, _listed(words, english.ADJECTIVES)])


def _rewrite(words: pl.Series, rules: dict[str, str]) -> pl.DataFrame:
    table, parts = words.to_frame("word"), []
    for pattern, endings in rules.items():
        fitting = table.filter(_word.str.contains(f"{pattern}$"))
        forms = (_word.str.replace(f"{pattern}$", ending) for ending in endings.split())
        parts += [fitting.with_columns(form=form) for form in forms]
    return pl.concat(parts).rechunk()


def _listed(words: pl.Series, table: str) -> pl.DataFrame:
    listed = pl.DataFrame(english.pairs(table), ["word", "form"], orient="row")
    return listed.filter(pl.col("word").is_in(words.implode()))
