"""The phrases that stand for each term, as tables of `LABELS`."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from ontolink.notes import log
from ontolink.ontology import Ontology
from ontolink.ontology.categories import Category, categories
from ontolink.recognize import genes, senses, variants
from ontolink.recognize.flags import (
    BLOCKED,
    CASED,
    DERIVED,
    DOUBTFUL,
    FINDING,
    GUESSED,
    INFLECTED,
    RANKS,
    REWORDED,
    STRICT,
)
from ontolink.recognize.forms import derivations, inflections
from ontolink.recognize.frequencies import frequency
from ontolink.recognize.phrases import Phrases
from ontolink.recognize.profiles import Naming, is_listed, profile
from ontolink.recognize.short_forms import abbreviated

LABELS = pl.Schema(
    {
        "term": pl.Int32(),
        "text": pl.String(),
        "rank": pl.UInt8(),
        "flags": pl.UInt16(),
        "category": pl.UInt8(),
        "needs": pl.UInt8(),  # fields of study, any of which is support for a doubtful label
        "cue": pl.String(),  # a word that is support for it
    }
)

_text, _rank = pl.col("text"), pl.col("rank")
# A symbol has no ordinary word in it: "ATP", "Ca2+", "A-T", "Bu".
_CASED = ~_text.str.contains(
    r"[A-Za-z][a-z]{3}|(?:^| )[a-z]{3}(?: |$)|[a-z]{2} |[\p{L}--[A-Za-zα-ω]]"
)
_WORD = pl.when(_text.str.contains("^[A-Za-z]+$")).then(_text.str.to_lowercase())


def labels_of(ontology: Ontology) -> pl.DataFrame:
    """Of two labels that are equal in all else, the likelier term's comes first."""
    edges = ontology.numbered_edges().cast(pl.UInt32)
    parts = [LABELS.to_frame()]
    for (category,), given in _given(ontology, edges).group_by("category"):
        if category == Category.GENE:
            symbols, given = genes.split(given, ontology, profile(category))
            parts.append(symbols.select(LABELS.names()).cast(LABELS))
        parts.append(_in_words(given, edges, profile(category)))
    # Curators give the most synonyms to the terms that are written about most.
    fame = pl.lit(ontology.terms["synonyms"].list.len().cast(pl.Int32)).gather("term")
    labels = pl.concat(parts).sort("rank", -fame, "term", "flags", "needs")
    return labels.unique(["term", "text", "cue"], keep="first", maintain_order=True)


def _given(ontology: Ontology, edges: pl.DataFrame) -> pl.DataFrame:
    """The ontology's own labels, with what is known of them and of their terms."""
    names, kinds = ontology.terms["name"], categories(ontology)
    findings, phenotypes = _findings(names, edges), kinds == Category.PHENOTYPE
    # Where most phenotypes are abnormalities, the rest are modifiers such as "Chronic".
    if (findings & phenotypes).sum() <= phenotypes.sum() / 2:
        findings |= phenotypes
    kinds = np.where(findings & (kinds == Category.OTHER), Category.PHENOTYPE, kinds)
    structure = pl.col("kind").str.contains("(?i)smiles|inchi")
    given = ontology.labels().filter(~structure).filter(_text.str.contains(r"\p{L}.|.\p{L}"))
    given = given.with_columns(
        _text.str.strip_chars(),
        rank=pl.col("scope").replace_strict(RANKS, default=RANKS["RELATED"]),
        name=pl.lit(names.str.to_lowercase()).gather("term"),
        finding=pl.lit(pl.Series(findings)).gather("term"),
        category=pl.lit(pl.Series(kinds)).gather("term"),
        qualities=senses.are_qualities(names.filter(~findings), len(names)),
        cue=pl.lit(""),
        needs=pl.lit(0),
        strict=False,
    )
    return given.with_columns(doubtful=senses.is_loose()).rechunk()


def _in_words(given: pl.DataFrame, edges: pl.DataFrame, kind: Naming) -> pl.DataFrame:
    given = senses.with_common_names(given, kind)
    exact = pl.col("scope").is_in(["NAME", "EXACT"])
    guesses = [
        variants.head_words(given, edges),
        abbreviated(given.filter(exact)),
        variants.unsited(given),
        variants.unnumbered(given, edges),
        variants.inherited(given, edges),
        variants.clipped(given, kind),
    ]
    reworded = variants.rewordings(given, kind).with_columns(_rank + REWORDED)
    labels = pl.concat(
        [
            given,
            variants.listed_heads(given, edges, kind),
            reworded,
            pl.concat(guesses).with_columns(_rank + GUESSED),
        ]
    )
    if kind.shape:
        labels = genes.with_doubts(labels, kind)
    labels = labels.with_columns(cased=_CASED, word=_WORD, derived=False)
    # Most labels are phrases, of which nothing more is asked.
    short = pl.col("cased") | pl.col("word").is_not_null()
    phrases = labels.filter(~short)
    words = senses.weighed(
        labels.filter(short).with_columns(common=frequency(pl.col("word"))), given, kind
    )
    forms = pl.concat([_inflected(words), _derived(words, kind)])
    parts = phrases, words, forms.filter(senses.is_safe_form(kind))
    marks = {
        "cased": CASED,
        "doubtful": DOUBTFUL,
        "finding": FINDING,
        "derived": DERIVED,
        "strict": STRICT,
    }
    flags = pl.sum_horizontal(pl.col(name) * flag for name, flag in marks.items())
    return pl.concat(
        part.with_columns(flags=flags).select(LABELS.names()).cast(LABELS) for part in parts
    )


def user_labels(ontologies: Sequence[Ontology], phrases: Phrases) -> pl.DataFrame:
    """The user's phrases, with `term` counted across all ontologies, and -1 for every term."""
    wanted = {term.upper() for _, term in (*phrases.blocked, *phrases.added)} - {""}
    terms, first = {"": (-1, 0)}, 0
    for ontology in ontologies if wanted else ():
        ids = ontology.terms.select(pl.col("id").str.to_uppercase(), kind=categories(ontology))
        named = ids.with_row_index(offset=first).filter(pl.col("id").is_in(wanted))
        terms |= {id_: (row, kind) for row, id_, kind in named.iter_rows()}
        first += len(ontology)
    if unknown := sorted(wanted - set(terms)):
        log.warning("Phrases for terms that are not loaded are ignored: %s", ", ".join(unknown))
    listed = [
        (terms[term.upper()][0], text, 0, flags, terms[term.upper()][1], 0, "")
        for pairs, flags in ((phrases.blocked, BLOCKED), (phrases.added, 0))
        for text, term in sorted(pairs)
        if term.upper() in terms
    ]
    cased = _CASED & (_text != _text.str.to_lowercase())
    labels = pl.DataFrame(listed, LABELS, orient="row").with_columns(cased=cased, word=_WORD)
    labels = pl.concat([labels, _inflected(labels).with_columns(_rank * 0)])
    labels = labels.with_columns(flags=pl.col("flags") + pl.col("cased") * CASED)
    return labels.select(LABELS.names()).cast(LABELS)


def _findings(names: pl.Series, edges: pl.DataFrame) -> np.ndarray:
    """Whether each term is an abnormality, or lies below one."""
    found = names.str.contains("[Aa]bnormal").to_numpy(writable=True)
    child, parent = edges["child"].to_numpy(), edges["parent"].to_numpy()
    if found.any():
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import dijkstra

        downwards = coo_array((np.ones(len(child)), (parent, child)), (len(names),) * 2).tocsr()
        found = np.isfinite(dijkstra(downwards, indices=np.flatnonzero(found), min_only=True))
    return found


def _inflected(labels: pl.DataFrame) -> pl.DataFrame:
    words = labels.filter(~pl.col("cased")).drop_nulls("word")
    forms = words.join(inflections(words["word"].unique()), on="word")
    return forms.with_columns(_rank + INFLECTED, text="form").drop("form")


def _derived(labels: pl.DataFrame, kind: Naming) -> pl.DataFrame:
    if not kind.derives:
        return labels.clear()
    exact = (
        pl.col("scope").is_in(["NAME", "EXACT"])
        | is_listed(pl.col("word"), kind.usual)
        | (pl.col("needs") > 0)
    )
    words = labels.filter(~pl.col("cased"), exact, pl.col("cue") == "").drop_nulls("word")
    forms = words.join(derivations(words["word"].unique()), on="word")
    # A participle is as often a step in the methods: "DNA was digested".
    participle = pl.col("form").str.ends_with("ed") & ~pl.col("finding")
    forms = forms.with_columns(
        _rank + REWORDED + 1, pl.col("doubtful") | participle, text="form", derived=True
    )
    return forms.drop("form")
