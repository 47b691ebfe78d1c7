"""The symbols of genes: their spellings, and how much support each needs."""

import polars as pl

from ontolink.ontology import Ontology
from ontolink.ontology import genes as listed
from ontolink.recognize import role
from ontolink.recognize.flags import CASED, DOUBTFUL, NEIGHBOUR, RANKS, REWORDED, STRICT, SYMBOL
from ontolink.recognize.frequencies import frequency
from ontolink.recognize.profiles import Naming, is_listed
from ontolink.recognize.short_forms import (
    as_written,
    is_rare_sense,
    is_usual_sense,
    squashed,
    with_usage,
)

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
_MEMBER = rf"(?: (?:protein|family|member|subunit|type|[a-z]?[0-9]+[a-z]?|[a-z]|i+|{_LETTERS}))+$"
_DIVISIONS = "family|subfamily|group|class|heavy|light"
_WORDLIKE, _EVERYDAY = 3.0, 3.6  # Zipf frequencies
_MOLECULAR = role.MOLECULAR >> role.FIELD_SHIFT
_OFTEN_DEFINED, _MOSTLY = 5, 0.5
# How many genes make a family: by the end of any name, by approved names, and by their symbols.
_FAMILY_NAMES, _FAMILY_NUMBERS, _FAMILY_SYMBOLS = 8, 3, 5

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
    plain = pl.col("plain")
    spaced = _text.str.to_lowercase().str.replace_all("[-, ]+", " ")
    words = words.with_columns(plain=spaced.str.strip_suffix(" protein"))
    informal = _rank > REWORDED
    family = informal & (
        plain.is_in(_families(words).implode()) | (" " + plain).str.contains(f"^{_MEMBER}")
    )
    ailment = pl.col("locus") | _text.str.contains(kind.unlike)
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


def _respelt(symbols: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """PPARG as "PPARgamma", where the gene's names have that letter, "TNF-alpha" as TNFa, and
    p27Kip1 as p27."""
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
    weights = symbols.with_columns(_text.str.extract("^([Pp][0-9]{2,3})-?[A-Za-z]{3}")).drop_nulls(
        "text"
    )
    return pl.concat([spelt.select(symbols.columns), initials, weights]).with_columns(_rank + 1)


def _weighed(symbols: pl.DataFrame, given: pl.DataFrame, kind: Naming) -> pl.DataFrame:
    """A symbol is sure, or needs a paper on molecules, or a cue beside it, or its gene's name."""
    plain, share, common, echoes = map(pl.col, ("plain", "share", "common", "echoes"))
    approved = _scope == "NAME"
    symbols = _described(symbols, given, kind)
    size, letters = plain.str.len_chars(), plain.str.count_matches(r"\p{L}")
    numbered = letters < size
    weight = plain.str.contains("^g?p[0-9]{2,3}$")  # "p53"
    tiny = (size < 3) | ((letters < 2) & ~weight) | plain.str.contains(f"^(?:{_LETTERS})[0-9]*$")
    other = is_listed(plain, kind.needs["neighbour"]) | (
        plain.str.contains("^[acgt]{3}$") & ~is_usual_sense()
    )
    rare = is_rare_sense() & ~(approved & numbered)
    obscure = ~approved & (size < 5) & (echoes == 0) & (share == 0)
    weak = tiny | (~numbered & (common > _WORDLIKE)) | rare | obscure
    strict = pl.col("locus") | (
        pl.col("meaning").str.contains(kind.unlike) & ~(approved & numbered)
    )
    distinctive = pl.when(approved).then(numbered | (size > 4)).otherwise(numbered & (letters > 2))
    sure = ((is_usual_sense() & (size > 2)) | (distinctive & ~weak)) & ~other & ~strict
    foreign = tiny | (rare & (pl.col("defined") >= _OFTEN_DEFINED)) | (weight & (echoes < 2))
    needs = (
        pl.when(foreign & ~approved & ~strict & (share == 0))
        .then(0)
        .when(strict | other | (weak & (share < _MOSTLY)))
        .then(NEIGHBOUR)
        .otherwise(NEIGHBOUR | _MOLECULAR)
    )
    cased = (size < 3) | (~numbered & (common > _EVERYDAY))
    # An approved symbol yields only where papers mostly use it for another gene.
    rank = (
        pl.when(approved & ~rare & ~tiny & (share.max().over(plain) - share < _MOSTLY))
        .then(_rank)
        .when(share >= _MOSTLY)
        .then(2 * RANKS["EXACT"] - echoes)
        .otherwise(_rank + approved * 2 * RANKS["EXACT"] - (share > 0).cast(int) - echoes)
    )
    flags = (
        SYMBOL
        + cased * CASED
        + ~sure * DOUBTFUL
        + (strict & ~(approved & ~pl.col("locus"))) * STRICT
    )
    return symbols.with_columns(rank=rank, needs=needs, flags=flags)


def _described(symbols: pl.DataFrame, given: pl.DataFrame, kind: Naming) -> pl.DataFrame:
    """Those that are worth matching, with their `plain` letters, how `common` a word those are,
    their usage, and their `echoes` in their gene's other labels."""
    plain, approved = pl.col("plain"), _scope == "NAME"
    symbols = symbols.with_columns(plain=squashed(_text).str.to_lowercase())
    # "HDAC" is the stem of HDAC1 to HDAC11, whichever of them lists it.
    patterns = "^([a-z]+)[0-9]", "^([a-z]+)[a-z][0-9]"
    stems = pl.concat(symbols.filter(approved).select(plain.str.extract(each)) for each in patterns)
    families = stems["plain"].value_counts().filter(pl.col("count") >= _FAMILY_SYMBOLS)["plain"]
    symbols = symbols.filter(
        approved | ~plain.is_in(families.implode()),
        ~is_listed(plain, kind.never_alone),
        plain.str.len_chars() > 1,
        ~plain.str.contains("^mir[0-9]") | pl.col("name").str.starts_with("mir"),
    )
    together = given.group_by("term").agg(labels=squashed(_text).str.to_lowercase().str.join(" "))
    echoes = pl.col("labels").str.count_matches(plain, literal=True).cast(int) - 1
    symbols = symbols.join(together, on="term").with_columns(
        echoes=echoes.clip(0, 3), common=frequency(plain)
    )
    symbols = symbols.drop("labels").with_columns(listed=True)
    symbols = pl.concat([symbols, as_written(symbols).with_columns(listed=False)])
    return with_usage(symbols, given, pl.lit(True)).filter(pl.col("listed") | is_usual_sense())
