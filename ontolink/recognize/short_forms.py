"""What acronyms usually stand for, as `scripts/short_forms.py` counted in papers. Each row of
`SHORT_FORMS` has a `short` form, a `long` one, and in how many `documents` `of` those that define
the short form it does so."""

from functools import cache
from pathlib import Path

import polars as pl

SHORT_FORMS = Path(__file__).with_name("wordlists") / "short_forms.tsv"
_STEM = 5  # letters
_FIT = 0.7  # the share of a long form's words that a term's labels must have
_LEAST_PAPERS, _COMMON = 2, 5
_USUAL, _RARE = 0.75, 0.2  # shares of the papers

_defined, _share = pl.col("defined"), pl.col("share")


def squashed(symbol: pl.Expr) -> pl.Expr:
    return symbol.str.replace_all("[ ‐‑–-]", "")


def is_usual_sense() -> pl.Expr:
    return (_defined >= _LEAST_PAPERS) & (_share >= _USUAL)


def is_rare_sense() -> pl.Expr:
    return (_defined >= _LEAST_PAPERS) & (_share < _RARE)


def with_usage(symbols: pl.DataFrame, labels: pl.DataFrame, which: pl.Expr) -> pl.DataFrame:
    """Adds how many papers `defined` each symbol, its commonest `meaning`, and the `share` of
    them whose long form fits its term's `labels`."""
    short = pl.when(which).then(squashed(pl.col("text")))
    senses = symbols.select("term", short=short).unique().join(_long_forms(), on="short")
    known = labels.join(senses, on="term", how="semi").select("term", stem=_stems(pl.col("text")))
    known = known.explode("stem").unique().with_columns(known=True)
    usage = (
        senses.explode("stem")
        .join(known, on=["term", "stem"], how="left")
        .group_by("term", "short", "long", "documents", "of")
        .agg(fits=pl.col("known").fill_null(False).mean() >= _FIT)
        .group_by("term", "short", defined="of")
        .agg(
            share=(pl.col("documents") * pl.col("fits")).sum() / pl.col("documents").sum(),
            meaning=pl.col("long").sort_by("documents", "long").last(),
        )
    )
    joined = symbols.with_columns(short=short).join(usage, on=["term", "short"], how="left")
    return joined.with_columns(
        pl.col("defined", "share").fill_null(0), pl.col("meaning").fill_null("")
    ).drop("short")


def as_written(symbols: pl.DataFrame) -> pl.DataFrame:
    """Symbols with the other capitals that papers give their letters: "iNOS" for INOS."""
    shorts = _long_forms().select("short", letters=pl.col("short").str.to_lowercase()).unique()
    own = squashed(pl.col("text"))
    others = symbols.with_columns(letters=own.str.to_lowercase()).join(shorts, on="letters")
    return others.filter(own != pl.col("short")).with_columns(text="short").select(symbols.columns)


def abbreviated(labels: pl.DataFrame) -> pl.DataFrame:
    """Labels with their words, or their first words, as the usual acronym: "NK cell"."""
    common = _long_forms().filter(
        pl.col("documents") >= _COMMON, pl.col("short").str.contains("^.?[A-Z]{2}")
    )
    common = common.select("long", "short", leading=pl.col("documents") > pl.col("of") / 2)
    plain = pl.col("text").str.to_lowercase().str.replace_all("-", " ", literal=True)
    starts = common["long"].str.extract("^([^ ]+ )").drop_nulls().unique()
    labels = labels.filter(plain.str.extract("^([^ ]+ )").is_in(starts.implode()))
    whole = labels.with_columns(long=plain).join(common, on="long").with_columns(text="short")
    parts = [whole]
    for size in 2, 3:
        cut = labels.with_columns(long=plain.str.extract(f"^([^ ]+(?: [^ ]+){{{size - 1}}}) ."))
        cut = cut.join(common.filter("leading"), on="long")
        rest = pl.col("text").str.slice(pl.col("long").str.len_chars())
        parts.append(cut.with_columns(text=pl.col("short") + rest))
    return pl.concat(parts).select(labels.columns)


def _stems(text: pl.Expr) -> pl.Expr:
    plain = text.str.to_lowercase().str.replace_many(
        ["ae", "oe", "our", "ph"], ["e", "e", "or", "f"]
    )
    return plain.str.extract_all("[a-z]{3,}").list.eval(
        pl.element().str.strip_suffix("s").str.head(_STEM)
    )


@cache
def _long_forms() -> pl.DataFrame:
    table = pl.read_csv(SHORT_FORMS, separator="\t")
    return table.with_columns(stem=_stems(pl.col("long")))
