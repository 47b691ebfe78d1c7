"""The regular ways in which writers shorten and reword the names in ontologies. Each function
takes labels and gives further ones."""

import polars as pl

from ontolink.recognize.frequencies import frequency

# A pattern for a whole label, and what may be written instead.
_REWORDINGS = {
    # Index order: "Intellectual disability, severe".
    "([^,]+), ([A-Za-z -]+)": ["$2 $1"],
    # A charge in brackets: "Ca(2+)".
    r"([A-Za-z]+)\(([0-9]?\+)\)": ["$1$2"],
    # Two names in one: "Aplasia/Hypoplasia of the thumb".
    "([A-Za-z]{4,})/([A-Za-z]{4,})( of .+)": ["$1$3", "$2$3"],
    # Subtypes.
    "(.+) type ([A-Za-z0-9]{1,3})": ["$1 $2"],
    "[Tt]ype ([A-Za-z0-9]{1,3}) (.+)": ["$2 $1"],
    "(.+[a-z]{4}) ([0-9]{1,2}[A-Z]?)": ["$1 type $2"],
    # A word that only says which kind of thing the term is.
    "([^ ]+) atom": ["$1"],
    "(.+ signal+ing) pathway": ["$1"],
    "(.+(?:ase|receptor|channel|transporter)) activity": ["$1"],
    "([a-z]+(?:cyte|blast|receptor|phil|phage|glial?)) cell": ["$1"],
    "([a-z]+gli)al cell": ["${1}a"],
    "(.+) lineage cell": ["$1 cell"],
    # The patterns from which ontologies compose names.
    "[Aa]bnormal (.+) morphology": ["$1 abnormality"],
    "(?:[Mm]orphological|[Ss]tructural) (abnormality of .+)": ["$1"],
    "[Aa]bnormality of (?:the )?(.+) system": ["$1 abnormality"],
    "(.+) disease": ["$1 disorder"],
    "(.+) disorder": ["$1 disease"],
    "(.+) metabolic process": ["$1 metabolism"],
    "(.+) catabolic process": ["$1 degradation"],
    "(.+) biosynthetic process": ["$1 production"],
    "(.+) apoptotic process": ["$1 apoptosis"],
    "positive regulation of (.+)": ["stimulation of $1"],
    "negative regulation of (.+)": ["suppression of $1"],
    "regulation of (.+)": ["control of $1"],
}
_SITE = "([^ ]+(?: [^ ]+)?)"
_ABNORMALITIES = "disorder disturbance alteration change problem involvement manifestation"
_FINDING_REWORDINGS = {
    # An adverb of degree: "Markedly short".
    "[A-Za-z]+(?:ous|al|ive|ed)ly ([a-z]+[^d ] .+)": ["$1"],
    f"[Aa]bnormality of (?:the )?{_SITE}|{_SITE} (?:abnormality|anomaly)": [
        f"$1$2 {noun}" for noun in _ABNORMALITIES.split()
    ],
}
_LARGEST_FAMILY = 30  # terms with one head word; beyond that, the word is a heading
_MOST_SENSES = 5
_RARE = 3.0
_MOST_SYNONYMS = 10

_text = pl.col("text")
_NAME, _EXACT = pl.col("scope") == "NAME", pl.col("scope").is_in(["NAME", "EXACT"])


def rewordings(labels: pl.DataFrame) -> pl.DataFrame:
    reworded = _reword(labels, _REWORDINGS)
    findings = pl.concat([labels, reworded]).filter("finding")
    return pl.concat([reworded, _reword(findings, _FINDING_REWORDINGS)])


def _reword(labels: pl.DataFrame, rules: dict[str, list[str]]) -> pl.DataFrame:
    parts = []
    for pattern, replacements in rules.items():
        whole = f"^(?:{pattern})$"
        fitting = labels.filter(_text.str.contains(whole))
        parts += [fitting.with_columns(_text.str.replace(whole, new)) for new in replacements]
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
