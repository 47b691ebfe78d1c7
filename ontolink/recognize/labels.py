"""The phrases that stand for each term, as tables of `term`, `text`, `rank` and `flags`."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from ontolink.notes import log
from ontolink.ontology import Ontology
from ontolink.recognize import senses, variants
from ontolink.recognize.forms import derivations, inflections
from ontolink.recognize.frequencies import frequency
from ontolink.recognize.phrases import Phrases

CASED = 1  # matches only as written
DOUBTFUL = 2  # counts only where the document also names the term in a sure way
BLOCKED = 4
FINDING = 8  # names a phenotype

# Lower ranks win. The user's own phrases have rank 0, and each departure adds to a rank.
_RANKS = {"NAME": 1, "EXACT": 4, "RELATED": 40, "NARROW": 41, "BROAD": 70}
_INFLECTED, REWORDED, _GUESSED = 2, 32, 90
_SCHEMA = pl.Schema({"term": pl.Int32, "text": pl.String, "rank": pl.UInt8, "flags": pl.UInt8})

_text, _rank = pl.col("text"), pl.col("rank")
# A symbol has no ordinary word in it: "ATP", "Ca2+", "A-T", "Bu".
_CASED = ~_text.str.contains(
    r"[A-Za-z][a-z]{3}|(?:^| )[a-z]{3}(?: |$)|[a-z]{2} |[\p{L}--[A-Za-zα-ω]]"
)
_WORD = pl.when(_text.str.contains("^[A-Za-z]+$")).then(_text.str.to_lowercase())


def labels_of(ontology: Ontology) -> pl.DataFrame:
    """Of two labels that are equal in all else, the likelier term's comes first."""
    edges = ontology.numbered_edges().cast(pl.UInt32)
    given = ontology.labels().with_columns(
        _text.str.strip_chars(),
        rank=pl.col("scope").replace_strict(_RANKS, default=_RANKS["RELATED"]),
        name=pl.lit(ontology.terms["name"].str.to_lowercase()).gather("term"),
        finding=pl.lit(_findings(ontology.terms["name"], edges)).gather("term"),
    )
    structure = pl.col("kind").str.contains("(?i)smiles|inchi")
    given = given.filter(~structure).filter(_text.str.contains(r"\p{L}.|.\p{L}"))
    given = given.with_columns(doubtful=senses.is_loose()).rechunk()
    guesses = [
        variants.head_words(given, edges),
        variants.unsited(given),
        variants.inherited(given, edges),
    ]
    reworded = variants.rewordings(given).with_columns(_rank + REWORDED)
    labels = pl.concat([given, reworded, pl.concat(guesses).with_columns(_rank + _GUESSED)])
    labels = labels.with_columns(cased=_CASED, word=_WORD)
    labels = labels.with_columns(common=frequency(pl.col("word")))
    labels = labels.filter(~senses.is_misleading())
    labels = labels.with_columns(doubtful=pl.col("doubtful") | senses.is_ambiguous())
    forms = pl.concat([_inflected(labels), _derived(labels)])
    labels = pl.concat([labels, forms.filter(senses.is_safe_form())])
    flags = pl.col("cased") * CASED + pl.col("doubtful") * DOUBTFUL + pl.col("finding") * FINDING
    labels = labels.select("term", "text", "rank", flags=flags).cast(_SCHEMA)
    # Curators give the most synonyms to the terms that are written about most.
    fame = pl.lit(ontology.terms["synonyms"].list.len().cast(pl.Int32)).gather("term")
    labels = labels.sort("rank", -fame, "term", "flags")
    return labels.unique(["term", "text"], keep="first", maintain_order=True)


def user_labels(ontologies: Sequence[Ontology], phrases: Phrases) -> pl.DataFrame:
    """The user's phrases, with `term` counted across all ontologies, and -1 for every term."""
    wanted = {term.upper() for _, term in (*phrases.blocked, *phrases.added)} - {""}
    rows, first = {"": -1}, 0
    for ontology in ontologies if wanted else ():
        ids = ontology.terms.select(pl.col("id").str.to_uppercase()).with_row_index(offset=first)
        rows |= {id_: row for row, id_ in ids.filter(pl.col("id").is_in(wanted)).iter_rows()}
        first += len(ontology)
    if unknown := sorted(wanted - set(rows)):
        log.warning("Phrases for terms that are not loaded are ignored: %s", ", ".join(unknown))
    listed = [
        (rows[term.upper()], text, 0, flags)
        for pairs, flags in ((phrases.blocked, BLOCKED), (phrases.added, 0))
        for text, term in sorted(pairs)
        if term.upper() in rows
    ]
    cased = _CASED & (_text != _text.str.to_lowercase())
    labels = pl.DataFrame(listed, _SCHEMA, orient="row").with_columns(cased=cased, word=_WORD)
    labels = pl.concat([labels, _inflected(labels).with_columns(_rank * 0)])
    flags = pl.col("flags") + pl.col("cased") * CASED
    return labels.select("term", "text", "rank", flags=flags).cast(_SCHEMA)


def _findings(names: pl.Series, edges: pl.DataFrame) -> pl.Series:
    """Whether each term is an abnormality, or lies below one."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import dijkstra

    ends = edges["parent"].to_numpy(), edges["child"].to_numpy()
    downwards = coo_array((np.ones(edges.height), ends), (len(names), len(names))).tocsr()
    sources = names.str.contains("[Aa]bnormal").arg_true().to_numpy()
    return pl.Series(np.isfinite(dijkstra(downwards, indices=sources, min_only=True)))


def _inflected(labels: pl.DataFrame) -> pl.DataFrame:
    words = labels.filter(~pl.col("cased")).drop_nulls("word")
    forms = words.join(inflections(words["word"].unique()), on="word")
    return forms.with_columns(_rank + _INFLECTED, text="form").drop("form")


def _derived(labels: pl.DataFrame) -> pl.DataFrame:
    exact = pl.col("scope").is_in(["NAME", "EXACT"])
    words = labels.filter(~pl.col("cased"), exact).drop_nulls("word")
    forms = words.join(derivations(words["word"].unique()), on="word")
    # A participle is as often a step in the methods: "DNA was digested".
    participle = pl.col("form").str.ends_with("ed") & ~pl.col("finding")
    forms = forms.with_columns(_rank + REWORDED, pl.col("doubtful") | participle, text="form")
    return forms.drop("form")
