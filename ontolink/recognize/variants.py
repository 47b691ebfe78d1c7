"""The regular ways in which writers shorten and reword the names in ontologies. Each function
takes labels and gives further ones."""

import polars as pl

from ontolink.recognize import wordlists
from ontolink.recognize.frequencies import frequency

_LARGEST_FAMILY = 30  # terms with one head word; beyond that, the word is a heading
_MOST_SENSES = 5
_RARE = 3.0
_MOST_SYNONYMS = 10

_text = pl.col("text")
_NAME, _EXACT = pl.col("scope") == "NAME", pl.col("scope").is_in(["NAME", "EXACT"])


def rewordings(labels: pl.DataFrame) -> pl.DataFrame:
    reworded = rewritten(labels, _text, "rewordings")
    findings = pl.concat([labels, reworded]).filter("finding")
    return pl.concat([reworded, rewritten(findings, _text, "finding_rewordings")])


def rewritten(rows: pl.DataFrame, column: pl.Expr, rules: str) -> pl.DataFrame:
    """A row for each way in which the word list `rules` can rewrite a row's `column`."""
    parts = []
    for pattern, replacements in wordlists.table(rules).items():
        fitting = rows.filter(column.str.contains(pattern))
        parts += [fitting.with_columns(column.str.replace(pattern, new)) for new in replacements]
    return pl.concat(parts)


def inherited(labels: pl.DataFrame, edges: pl.DataFrame) -> pl.DataFrame:
    """A name that ends in its parent's name may end in one of the parent's synonyms."""
    few = pl.int_range(pl.len()).over("term") <= _MOST_SYNONYMS
    parents = labels.filter(_EXACT).filter(few).select(parent="term", new="text", old="name")
    parents = parents.filter(pl.col("new").str.to_lowercase() != pl.col("old"))
    names = labels.filter(_NAME).join(edges, left_on="term", right_on="child")
    name, old = pl.col("name"), pl.col("old")
    swaps = names.join(parents, on="parent").filter(name.str.ends_with(" " + old))
    swaps = swaps.with_columns(text=name.str.strip_suffix(old) + pl.col("new"))
    return swaps.select(labels.columns)


def unsited(labels: pl.DataFrame) -> pl.DataFrame:
    """A rare finding without its site, as long as no other term has the words that are left."""
    names = labels.filter("finding", _NAME)
    cut = names.with_columns(text=pl.col("name").str.extract("^([^ ]+ [^ ]+) of (?:the )?[^ ]+$"))
    cut = cut.drop_nulls("text").filter(frequency(_text.str.extract("([^ ]+)$")) < _RARE)
    if cut.is_empty():
        return cut
    inside = _text.str.to_lowercase().str.extract_many(cut["text"].implode(), overlapping=True)
    uses = labels.select("term", inside).filter(_text.list.len() > 0).explode("text")
    return cut.join(uses.filter(pl.col("term").n_unique().over("text") > 1), on="text", how="anti")


def head_words(labels: pl.DataFrame, edges: pl.DataFrame) -> pl.DataFrame:
    """The noun of action that ends a short name, as "expression" ends "gene expression", unless
    it ends a parent's name too."""
    plain = ~_text.str.contains(" (?:of|in|to|by|via|with|from) ")
    headed = labels.filter(
        _EXACT, ~pl.col("finding"), _text.str.contains("(?:ion|sis|ing)$"), plain
    )
    headed = headed.with_columns(head=_text.str.extract(" ([a-z]{3,}(?:[st]ion|sis|ing))$"))
    family = headed.select("term", "head").drop_nulls().unique()
    family = family.filter(pl.len().over("head") <= _LARGEST_FAMILY)
    below = family.join(edges, left_on="term", right_on="child").join(
        family, left_on=["parent", "head"], right_on=["term", "head"], how="semi"
    )
    tops = family.join(below, on=["term", "head"], how="anti")
    tops = tops.filter(pl.len().over("head") <= _MOST_SENSES)
    tops = tops.join(labels.select(head="text"), on="head", how="anti")
    short = headed.filter(_NAME, _text.str.count_matches(" ") <= 2)
    heads = short.join(tops, on=["term", "head"], how="semi")
    return heads.with_columns(text="head", doubtful=True).select(labels.columns)
