"""The regular ways in which writers shorten and reword the names in ontologies. Each function
takes labels and gives further ones."""

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.recognize.flags import RANKS
from ontolink.recognize.frequencies import frequency
from ontolink.recognize.profiles import Naming, words_of

_LARGEST_FAMILY = 30  # terms with one head word; beyond that, the word is a heading
_MOST_SENSES = 5
_RARE = 3.0
_MOST_SYNONYMS = 10
_LEVELS = 4
_ROMAN = [
    tens + ones
    for tens in ("", "X", "XX")
    for ones in ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
]
_NUMERALS = {
    a: b for n, roman in enumerate(_ROMAN) if n for a, b in ((str(n), roman), (roman, str(n)))
}

_text = pl.col("text")
_NAME, _EXACT = pl.col("scope") == "NAME", pl.col("scope").is_in(["NAME", "EXACT"])


def rewordings(labels: pl.DataFrame, kind: Naming) -> pl.DataFrame:
    reworded = rewritten(labels, _text, kind.rewordings)
    return pl.concat([reworded, *map(_renumbered, (labels, reworded))])


def rewritten(rows: pl.DataFrame, column: pl.Expr, rules: dict[str, list[str]]) -> pl.DataFrame:
    """A row for each way in which `rules`, from a pattern to its replacements, rewrite `column`."""
    parts = []
    rows = rows.filter(column.str.contains("|".join(rules)))  # one pass over most rows
    for pattern, replacements in rules.items():
        fitting = rows.filter(column.str.contains(pattern))
        parts += [fitting.with_columns(column.str.replace(pattern, new)) for new in replacements]
    return pl.concat(parts)


def _renumbered(labels: pl.DataFrame) -> pl.DataFrame:
    """The other numeral, where a word alone cannot tell: in "type IIA", and for V and X."""
    lettered = "(.*[a-z] )([IVX]{1,4}|[0-9]{1,2})([A-Ha-h](?:[0-9 ,].*)?)"
    plain = "(.*(?i:type|factor|class|complex|stage|grade|group|nerve) )(V|X|5|10)((?:[ ,].*)?)"
    parts = []
    labels = labels.filter(_text.str.contains(f"^(?:{lettered}|{plain})$"))
    for pattern in f"^{lettered}$", f"^{plain}$":
        start, numeral, end = (_text.str.extract(pattern, group) for group in (1, 2, 3))
        other = start + numeral.replace_strict(_NUMERALS, default=None) + end
        parts.append(labels.filter(_text.str.contains(pattern)).with_columns(text=other))
    return pl.concat(parts).drop_nulls("text")


def clipped(labels: pl.DataFrame, kind: Naming) -> pl.DataFrame:
    """A name without its first word, its "of" phrase or the noun after an eponym, for papers whose
    subject makes that plain."""
    if not kind.clips:
        return labels.clear()
    exact = labels.filter(_EXACT)
    # The synonyms of a disease describe it, and so a part of one is often no disease.
    sources = exact if kind.clips == "dropped" else exact.filter(_NAME)
    word = "[A-Za-z][A-Za-z'-]*"
    owned = f"^(?<text>{word}(?: {word}){{0,2}}) of (?:the )?(?<cue>[A-Za-z]{{3,}})"
    eponym = f"(?:{word} ){{0,2}}[A-Z][A-Za-z]*-[A-Z][a-z]+|{word} (?:{word} )?[A-Z][a-z]*"
    parts = []
    for rows, pattern in (
        (sources, f"^(?<cue>[A-Za-z]{{4,}}) (?<text>{word} {word}(?: {word})?)$"),
        (sources, f"{owned}$"),
        (exact.filter(_NAME), f"{owned} {word}$"),
        (exact.filter(_NAME), f"^(?<text>{eponym}) (?<cue>disease|syndrome)$"),
    ):
        cut = rows.filter(_text.str.contains(pattern))
        parts.append(cut.with_columns(_text.str.extract_groups(pattern).struct.unnest()))
    lower = _text.str.to_lowercase()
    cut = pl.concat(parts).filter(~_text.str.contains(r"\b(?:of|to|in|by|and|with|from)\b"))
    one_word = ~_text.str.contains(" |-[A-Z]")
    cut = cut.filter(~one_word | ((frequency(lower) < _RARE) & (kind.clips == "dropped")))
    few = pl.col("term").n_unique().over(lower) <= _MOST_SENSES
    cut = cut.filter(few | (kind.clips == "name"))
    # Words that are another term's label stay its own, unless they are a clipped name there too.
    taken = exact.filter(~pl.col("name").str.ends_with(" " + lower)).select(lower)
    cut = cut.filter(~lower.is_in(taken["text"].implode()))
    others = labels.select(lower, other="term").filter(one_word)
    shared = (
        cut.select(lower, "term").join(others, on="text").filter(pl.col("term") != pl.col("other"))
    )
    cut = cut.filter(~lower.is_in(shared["text"].implode()))
    return cut.with_columns(
        doubtful=True, cue=pl.col("cue") if kind.clips == "dropped" else pl.lit("")
    )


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


def unnumbered(labels: pl.DataFrame, edges: pl.DataFrame) -> pl.DataFrame:
    """The name that numbered subtypes share stands for their parent, if they are most of its
    children and its own name has the first word."""
    names = labels.filter(_NAME)
    stem = _text.str.extract("^(.+ [A-Za-z]{4,}?),? (?:type )?(?:[0-9]{1,2}|[IVX]{1,4})[A-Za-z]?$")
    stems = names.select("term", stem.str.strip_suffix(" type")).join(
        edges, left_on="term", right_on="child"
    )
    stems = stems.with_columns(children=pl.len().over("parent")).drop_nulls("text")
    stems = stems.group_by("parent", "text", "children").len()
    stems = stems.filter(pl.col("len") >= (pl.col("children") / 2).clip(2))
    stems = stems.join(labels, on="text", how="anti")
    parents = names.drop("text").join(stems, left_on="term", right_on="parent")
    first = _text.str.to_lowercase().str.extract("^([^ ]+)")
    return parents.filter(pl.col("name").str.contains(first, literal=True)).select(labels.columns)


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


def listed_heads(labels: pl.DataFrame, edges: pl.DataFrame, kind: Naming) -> pl.DataFrame:
    """A word that a profile allows in some field, such as "splicing", stands for the broadest term
    that has it as a synonym or as the head of a short name."""
    words = words_of([line for lines in kind.needs.values() for line in lines])
    if not words:
        return labels.clear()
    head = _text.str.strip_suffix(" cell").str.extract("^(?:[^ ]+ ){1,2}([^ ]+)$")
    names = labels.filter(_NAME, ~_text.str.contains(" of ", literal=True)).with_columns(head)
    heads = pl.concat([names, labels.filter(~_EXACT)]).filter(_text.is_in(words))
    heads = heads.join(labels.filter(_EXACT), on="text", how="anti")
    heads = heads.with_columns(size=_breadths(edges, heads["term"].to_numpy())).sort("size", "term")
    broadest = heads.unique("text", keep="last").select(labels.columns)
    return broadest.with_columns(rank=pl.lit(RANKS["EXACT"], labels.schema["rank"]))


def _breadths(edges: pl.DataFrame, terms: Array) -> Array:
    """How many short paths lead down from each of `terms`."""
    child, parent = edges["child"].to_numpy(), edges["parent"].to_numpy()
    paths = np.ones(1 + max(each.max(initial=0) for each in (child, parent, terms)))
    for _ in range(_LEVELS):
        paths = 1 + np.bincount(parent, paths[child], len(paths))
    return np.asarray(paths[terms])
