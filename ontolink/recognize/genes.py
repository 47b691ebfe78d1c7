"""Which labels of genes are symbols, and which of those in words name something else."""

import polars as pl

from ontolink.ontology import Ontology
from ontolink.ontology import genes as listed
from ontolink.recognize.flags import NEIGHBOUR, REWORDED
from ontolink.recognize.gene_symbols import LETTERS, symbol_labels
from ontolink.recognize.profiles import Naming

_MEMBER = rf"(?: (?:protein|family|member|subunit|type|[a-z]?[0-9]+[a-z]?|[a-z]|i+|{LETTERS}))+$"
_DIVISIONS = "family|subfamily|group|class|heavy|light"
# How many genes make a family: by the end of any name, and by their approved names.
_FAMILY_NAMES, _FAMILY_NUMBERS = 8, 3

_text, _rank, _scope, _kind = map(pl.col, ("text", "rank", "scope", "kind"))


def split(
    given: pl.DataFrame, ontology: Ontology, kind: Naming
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The finished labels of symbols, and the given labels that are words."""
    types = pl.lit(ontology.terms["subsets"].list.join(" ")).gather("term")
    # Placeholders, such as "uncharacterized LOC101", are a third of all labels and name nothing.
    given = given.filter(~_text.str.contains("LOC[0-9]{5}|pseudogene")).with_columns(
        _rank + types.str.contains("(?i)pseudo|unknown|other|RNA") * 2,
        # Some entries are only the place of a trait, and are called by its name.
        locus=types.str.contains("(?i)unknown|phenotype"),
    )
    named = (_scope == "NAME") & (ontology.kind == listed.GENES)
    shaped = _text.str.contains(".[A-Z0-9]") & ~_text.str.contains("[a-z]{8}")
    symbol = _text.str.contains(r"^[\p{L}0-9-]+$") & (shaped | named | (_kind == listed.SYMBOL))
    # "Survivin" is listed as a symbol, and written as a word.
    symbol &= ~_text.str.contains("^[A-Za-z]?[a-z]{5,}$")
    return symbol_labels(given.filter(symbol), given, kind), given.filter(~symbol)


def with_doubts(words: pl.DataFrame, kind: Naming) -> pl.DataFrame:
    """Lists give a gene the name of its disease, or of its whole family: "transcription factor"."""
    plain = pl.col("plain")
    spaced = _text.str.to_lowercase().str.replace_all("[-, ]+", " ")
    words = words.with_columns(plain=spaced.str.strip_suffix(" protein"))
    informal = _rank > REWORDED
    family = informal & (
        plain.is_in(_families(words).implode()) | (" " + plain).str.contains(f"^{_MEMBER}")
    )
    ailment = pl.col("locus") | (_text.str.contains(kind.unlike) & (_scope != "NAME"))
    odd = ~_text.str.contains(kind.shape) & (_scope != "NAME")
    words = words.filter(~family).drop("plain")
    return words.with_columns(
        doubtful=pl.col("doubtful") | odd, strict=ailment, needs=(odd | ailment) * NEIGHBOUR
    )


def _families(words: pl.DataFrame) -> pl.Series:
    """The phrases that end the names of many genes, or that several approved names number."""
    plain = pl.col("plain")
    cores = words.select(
        "term", "rank", plain.str.replace(_MEMBER, "").str.split(" "), whole="plain"
    )
    ends = [cores.select("term", plain.list.tail(size).list.join(" ")) for size in (1, 2, 3)]
    approved = cores.filter(_rank <= REWORDED)
    numbered = approved.select("term", plain.list.join(" "))
    starts = approved.select("term", plain=pl.col("whole").str.extract(f"^(.+?) (?:{_DIVISIONS}) "))
    often = [
        part.unique()["plain"].value_counts().filter(pl.col("count") >= least)["plain"]
        for part, least in (
            (pl.concat(ends), _FAMILY_NAMES),
            (pl.concat([numbered, starts]), _FAMILY_NUMBERS),
        )
    ]
    return pl.concat(often).drop_nulls()
