"""The symbols of genes: their spellings, and how much support each needs."""

import polars as pl

from ontolink.recognize import role
from ontolink.recognize.flags import CASED, DOUBTFUL, NEIGHBOUR, RANKS, STRICT, SYMBOL
from ontolink.recognize.frequencies import frequency
from ontolink.recognize.profiles import Naming, is_listed
from ontolink.recognize.short_forms import (
    as_written,
    is_rare_sense,
    is_usual_sense,
    squashed,
    with_usage,
)

_GREEK = dict(
    zip("ABGDEKZ", ["alpha", "beta", "gamma", "delta", "epsilon", "kappa", "zeta"], strict=True)
)
LETTERS = "|".join(_GREEK.values())
_WORDLIKE, _EVERYDAY = 3.0, 3.6  # Zipf frequencies
_MOLECULAR = role.MOLECULAR >> role.FIELD_SHIFT
_OFTEN_DEFINED, _MOSTLY = 5, 0.5  # papers, and a share of them
_FAMILY = 5  # approved symbols with one stem
_MOST_ECHOES = 3

_text, _rank, _plain, _share, _echoes = map(pl.col, ("text", "rank", "plain", "share", "echoes"))
_approved, _locus = pl.col("scope") == "NAME", pl.col("locus")
_size, _letters = _plain.str.len_chars(), _plain.str.count_matches(r"\p{L}")
_numbered = _letters < _size
_weight = _plain.str.contains("^g?p[0-9]{2,3}$")  # "p53"
_tiny = (_size < 3) | ((_letters < 2) & ~_weight) | _plain.str.contains(f"^(?:{LETTERS})[0-9]*$")
# An approved symbol with a number is safe, whatever precedes it in brackets: "cells (CD4)".
_rare = is_rare_sense() & ~(_approved & _numbered)


def symbol_labels(symbols: pl.DataFrame, given: pl.DataFrame, kind: Naming) -> pl.DataFrame:
    """Finished labels for the `symbols` among the `given` labels of some genes."""
    symbols = _described(pl.concat([symbols, _respelt(symbols, given)]), given, kind)
    # An approved symbol yields only where papers mostly use it for another gene.
    rank = (
        pl.when(_approved & ~_rare & ~_tiny & (_share.max().over(_plain) - _share < _MOSTLY))
        .then(_rank)
        .when(_share >= _MOSTLY)
        .then(2 * RANKS["EXACT"] - _echoes)
        .otherwise(_rank + _approved * 2 * RANKS["EXACT"] - (_share > 0).cast(int) - _echoes)
    )
    needs, flags = _doubts(kind)
    return symbols.with_columns(rank=rank, needs=needs, flags=flags)


def _doubts(kind: Naming) -> tuple[pl.Expr, pl.Expr]:
    """A symbol's `needs` and `flags`. It is sure, or needs a paper on molecules, or a cue beside
    it, or another name of its gene."""
    common, banned = pl.col("common"), is_listed(_plain, kind.never_alone)
    codon = _plain.str.contains("^[acgt]{3}$") & ~is_usual_sense()
    other_thing = banned | codon | is_listed(_plain, kind.needs["neighbour"])
    ailment = _locus | (pl.col("meaning").str.contains(kind.unlike) & ~(_approved & _numbered))
    obscure = ~_approved & (_size < 5) & (_echoes == 0) & (_share == 0)
    weak = _tiny | _rare | obscure | (~_numbered & (common > _WORDLIKE))
    distinctive = (
        pl.when(_approved).then(_numbered | (_size > 4)).otherwise(_numbered & (_letters > 2))
    )
    sure = ((is_usual_sense() & (_size > 2)) | (distinctive & ~weak)) & ~other_thing & ~ailment
    foreign = _tiny | (_rare & (pl.col("defined") >= _OFTEN_DEFINED)) | (_weight & (_echoes < 2))
    needs = (
        pl.when(foreign & ~_approved & ~ailment & (_share == 0))
        .then(0)
        .when(ailment | other_thing | (weak & (_share < _MOSTLY)))
        .then(NEIGHBOUR)
        .otherwise(NEIGHBOUR | _MOLECULAR)
    )
    cased = banned | (_size < 3) | (~_numbered & (common > _EVERYDAY))
    strict = ailment & (_locus | ~_approved)
    return needs, SYMBOL + cased * CASED + ~sure * DOUBTFUL + strict * STRICT


def _respelt(symbols: pl.DataFrame, given: pl.DataFrame) -> pl.DataFrame:
    """PPARG as "PPARgamma", where the gene's names have that letter, "TNF-alpha" as TNFa, and
    p27Kip1 as p27."""
    greek = given.select("term", greek=_text.str.extract_all(rf"\b(?:{LETTERS})\b"))
    pattern = f"^(?<start>.{{2,}})(?<letter>[{''.join(_GREEK)}])(?<end>R?[0-9]*)$"
    parts = symbols.with_columns(_text.str.extract_groups(pattern).struct.unnest())
    parts = parts.with_columns(greek=pl.col("letter").replace(_GREEK))
    spelt = parts.join(greek.explode("greek"), on=["term", "greek"], how="semi")
    spelt = spelt.with_columns(text=pl.concat_str("start", "greek", "end")).select(symbols.columns)
    initials = symbols.filter(_text.str.contains(f"(?i)...(?:{LETTERS})")).with_columns(
        _text.str.replace_many(list(_GREEK.values()), list(_GREEK), ascii_case_insensitive=True)
    )
    weights = symbols.with_columns(_text.str.extract("^([Pp][0-9]{2,3})-?[A-Za-z]{3}"))
    return pl.concat([spelt, initials, weights.drop_nulls("text")]).with_columns(_rank + 1)


def _described(symbols: pl.DataFrame, given: pl.DataFrame, kind: Naming) -> pl.DataFrame:
    """Those that are worth matching, with their `plain` letters, how `common` a word those are,
    their usage, and their `echoes` in their gene's other labels."""
    symbols = symbols.with_columns(plain=squashed(_text).str.to_lowercase())
    # "HDAC" is the stem of HDAC1 to HDAC11, whichever of them lists it.
    patterns, approved = ("^([a-z]+)[0-9]", "^([a-z]+)[a-z][0-9]"), symbols.filter(_approved)
    stems = pl.concat(approved.select(_plain.str.extract(each)) for each in patterns)
    families = stems["plain"].value_counts().filter(pl.col("count") >= _FAMILY)["plain"]
    symbols = symbols.filter(
        _approved | ~(_plain.is_in(families.implode()) | is_listed(_plain, kind.never_alone)),
        _size > 1,
        ~_plain.str.contains("^mir[0-9]") | pl.col("name").str.starts_with("mir"),
    )
    together = given.group_by("term").agg(labels=squashed(_text).str.to_lowercase().str.join(" "))
    echoes = pl.col("labels").str.count_matches(_plain, literal=True).cast(int) - 1
    symbols = (
        symbols.join(together, on="term")
        .with_columns(echoes=echoes.clip(0, _MOST_ECHOES), common=frequency(_plain), listed=True)
        .drop("labels")
    )
    symbols = pl.concat([symbols, as_written(symbols).with_columns(listed=False)])
    return with_usage(symbols, given, pl.lit(True)).filter(pl.col("listed") | is_usual_sense())
