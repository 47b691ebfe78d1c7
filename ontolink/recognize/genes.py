"""The symbols of genes: their spellings, and how much support each needs."""

import polars as pl

from ontolink.ontology import Ontology
from ontolink.ontology import genes as listed
from ontolink.recognize import role
from ontolink.recognize.flags import CASED, DOUBTFUL, NEIGHBOUR, RANKS, SYMBOL
from ontolink.recognize.frequencies import frequency
from ontolink.recognize.profiles import Naming, is_listed
from ontolink.recognize.short_forms import is_rare_sense, is_usual_sense, squashed, with_usage

_GREEK = {
    "A": "alpha",
    "B": "beta",
    "G": "gamma",
    "D": "delta",
    "E": "epsilon",
    "K": "kappa",
    "Z": "zeta",
}
_LETTERS = "|".join(_GREEK.values())
_MEMBER = rf"(?: (?:protein|family|member|subunit|type|[a-z]?[0-9]+[a-z]?|[a-z]|i+|{_LETTERS}))+\$$"
_WORDLIKE, _EVERYDAY = 3.0, 3.6  # Zipf frequencies
_MOLECULAR = role.MOLECULAR >> role.FIELD_SHIFT
_OFTEN_DEFINED, _MOSTLY = 5, 0.5
_FAMILY_WORDS = 3
_FAMILY_NAMES, _FAMILY_SYMBOLS = 10, 5  # genes whose names hold a phrase, or symbols a stem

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
    symbols, words = given.filter(symbol), given.filter(~symbol)
    symbols = _weighed(pl.concat([symbols, _respelt(symbols, words)]), given, kind)
    return symbols, words


def with_doubts(words: pl.DataFrame, kind: Naming) -> pl.DataFrame:
    """Lists give a gene the name of its disease, or of its whole family: "transcription factor"."""
    spaced = " " + _text.str.to_lowercase().str.replace_all("[-, ]+", " ")
    ending = pl.col("ending")
    words = words.with_columns(ending=spaced.str.strip_suffix(" protein") + "$")
    informal = _rank >= RANKS["RELATED"] - RANKS["EXACT"] - 1
    brief = words.filter(informal, ending.str.count_matches(" ") <= _FAMILY_WORDS)["ending"]
    inside = (ending.str.replace(_MEMBER, "$$")).str.extract_many(
        brief.unique().implode(), overlapping=True
    )
    uses = words.select("term", inside).explode("ending").unique()
    families = uses["ending"].value_counts().filter(pl.col("count") >= _FAMILY_NAMES)["ending"]
    family = informal & (ending.is_in(families.implode()) | ending.str.contains(f"^{_MEMBER}"))
    other = pl.col("locus") | ~_text.str.contains(kind.shape) | _text.str.contains(kind.unlike)
    other &= (_scope != "NAME") | pl.col("locus")
    return words.with_columns(
        doubtful=pl.col("doubtful") | family | other, needs=(other & ~family) * NEIGHBOUR
    ).drop("ending")


def _respelt(symbols: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """PPARG as "PPARgamma", where the gene's names have that letter, and "TNF-alpha" as TNFa."""
    greek = words.select("term", greek=_text.str.extract_all(rf"\b(?:{_LETTERS})\b")).explode(
        "greek"
    )
    parts = symbols.with_columns(
        _text.str.extract_groups(
            f"^(?<start>.{{2,}})(?<letter>[{''.join(_GREEK)}])(?<end>R?[0-9]*)$"
        ).struct.unnest()
    ).with_columns(greek=pl.col("letter").replace(_GREEK))
    spelt = parts.join(greek, on=["term", "greek"], how="semi")
    spelt = spelt.with_columns(text=pl.concat_str("start", "greek", "end"))
    initials = symbols.filter(_text.str.contains(f"(?i)...(?:{_LETTERS})")).with_columns(
        _text.str.replace_many(list(_GREEK.values()), list(_GREEK), ascii_case_insensitive=True)
    )
    return pl.concat([spelt.select(symbols.columns), initials]).with_columns(_rank + 1)


def _weighed(symbols: pl.DataFrame, given: pl.DataFrame, kind: Naming) -> pl.DataFrame:
    """A symbol is sure, or needs a paper on molecules, or a cue beside it, or its gene's name."""
    plain, share, common = pl.col("plain"), pl.col("share"), pl.col("common")
    symbols = symbols.with_columns(plain=squashed(_text).str.to_lowercase())
    symbols = symbols.filter(~is_listed(plain, kind.never_alone), plain.str.len_chars() > 1)
    symbols = with_usage(symbols.with_columns(common=frequency(plain)), given, pl.lit(True))
    approved = _scope == "NAME"
    stems = symbols.filter(approved).select(plain.str.extract("^([a-z]+?)[a-z]?[0-9]+$"))
    stems = pl.concat(
        [stems, symbols.filter(approved).select(plain.str.extract("^([a-z]+)[0-9]+$"))]
    )
    families = stems["plain"].value_counts().filter(pl.col("count") >= _FAMILY_SYMBOLS)["plain"]
    family = ~approved & plain.is_in(families.implode())

    size, letters = plain.str.len_chars(), plain.str.count_matches(r"\p{L}")
    numbered = letters < size
    weight = plain.str.contains("^p[0-9]{2,3}$")  # "p53"
    tiny = (size < 3) | ((letters < 2) & ~weight) | plain.str.contains(f"^(?:{_LETTERS})[0-9]*$")
    wordlike = (~numbered & (common > _WORDLIKE)) | is_listed(plain, kind.needs["neighbour"])
    rare = is_rare_sense() & ~(approved & numbered)
    weak = tiny | wordlike | rare | pl.col("locus")
    distinctive = pl.when(approved).then(numbered | (size > 4)).otherwise(numbered & (letters > 2))
    usual = is_usual_sense() & (size > 2) & ~pl.col("locus") & ~pl.col("ailment")
    foreign = tiny | (rare & (pl.col("defined") >= _OFTEN_DEFINED))
    needs = (
        pl.when(family | (foreign & ~approved & (share == 0)))
        .then(0)
        .when(pl.col("locus") | pl.col("ailment") | (weak & (share < _MOSTLY)))
        .then(NEIGHBOUR)
        .otherwise(NEIGHBOUR | _MOLECULAR)
    )
    sure = (usual | (distinctive & ~weak)) & ~family
    cased = (size < 3) | (~numbered & (common > _EVERYDAY))
    # An approved symbol yields only where papers mostly use it for another gene.
    rank = (
        pl.when(approved & ~rare & ~tiny & (share.max().over(plain) - share < _MOSTLY))
        .then(_rank)
        .when(share >= _MOSTLY)
        .then(RANKS["EXACT"])
        .otherwise(_rank + approved * RANKS["EXACT"] - (share > 0).cast(int))
    )
    flags = SYMBOL + cased * CASED + ~sure * DOUBTFUL
    symbols = symbols.with_columns(ailment=pl.col("meaning").str.contains(kind.unlike))
    return symbols.with_columns(rank=rank, needs=needs, flags=flags)
