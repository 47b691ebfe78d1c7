"""The other forms of a one-word name. A word alone gives no context to confirm a loose match, so
its forms are listed in advance, where each can be checked against general English."""

import polars as pl

from ontolink.recognize import wordlists
from ontolink.recognize.frequencies import frequency
from ontolink.recognize.variants import rewritten

_word, _form = pl.col("word"), pl.col("form")


def inflections(words: pl.Series) -> pl.DataFrame:
    """`word` and `form`: plurals of a singular, and the singular of a plural."""
    regular = _rewrite(words, "inflected_forms")
    drifted = frequency(_form) > (frequency(_word) + 1).clip(3.3)
    return pl.concat([regular.filter(~drifted), _listed(words, "irregular_plurals")])


def derivations(words: pl.Series) -> pl.DataFrame:
    """`word` and `form`: the adjectives and verbs that keep a noun's meaning."""
    regular = _rewrite(words, "derived_forms").with_columns(
        source=frequency(_word), own=frequency(_form)
    )
    # A form that is commoner than its source has a life of its own: "digital", "ventral".
    source, own = pl.col("source"), pl.col("own")
    drifted = (own > (source + 0.3).clip(3.3, source.clip(4.0))) | (own > (source + 1.3).clip(2.3))
    # "Proliferate" is a verb because "proliferated" is about as common. "Lactate" is not.
    stem = _form.str.strip_suffix("s")
    noun = stem.str.ends_with("ate") & (frequency(stem + "d") < frequency(stem) - 0.7)
    kept = regular.filter(~drifted, ~noun).select("word", "form")
    return pl.concat([kept, _listed(words, "adjectives")])


def _rewrite(words: pl.Series, rules: str) -> pl.DataFrame:
    return rewritten(
        pl.DataFrame({"word": words, "form": words}), _form, wordlists.table(rules)
    ).rechunk()


def _listed(words: pl.Series, name: str) -> pl.DataFrame:
    listed = pl.DataFrame(wordlists.pairs(name), ["word", "form"], orient="row")
    return listed.filter(pl.col("word").is_in(words.implode()))
