"""From what a user typed to a term or a scope."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches

import polars as pl

from ontolink.errors import TermError
from ontolink.notes import log
from ontolink.ontology.categories import Category
from ontolink.ontology.genes import SYMBOL
from ontolink.ontology.prefixes import key
from ontolink.ontology.vocabulary import LOOSELY, Scope, Vocabulary

_CANDIDATES = 8
_IRI_OR_UNDERSCORE = re.compile(r"(?:https?://.*[/#])?([A-Za-z][\w.]*?)[_:]([\w.-]+)")

Preferred = Callable[[], Iterable[Collection[str]]]
"""Sets of ontologies that break a tie, the strongest first. Asked only when there is one."""


def find_scope(vocabulary: Vocabulary, text: str, preferred: Preferred = tuple) -> Scope:
    """A whole ontology, or a term and all below it."""
    if text.strip().lower() in vocabulary.extents:
        return vocabulary.whole(text.strip().lower())
    return vocabulary.below(find_term(vocabulary, text, preferred))


def find_term(vocabulary: Vocabulary, text: str, preferred: Preferred = tuple) -> int:
    """An id beats a mapped id, that a name, a name an exact synonym, and that any other synonym.
    `doid:asthma` looks in one ontology."""
    text = text.strip()
    if (term := _by_id(vocabulary, text)) is not None:
        return term
    labels, wanted = vocabulary.labels, " ".join(text.split())
    name, colon, rest = wanted.partition(":")
    among = range(len(vocabulary))
    if colon and (extent := vocabulary.extents.get(name.lower())):
        labels = labels.filter(pl.col("term").is_between(extent.start, extent.stop - 1))
        wanted, among = rest.strip(), extent
    if colon and (mapped := _by_mapping(vocabulary, text, wanted, among)).height:
        return _one_mapped(vocabulary, text, mapped, preferred)
    if wanted and (terms := _by_label(vocabulary, wanted, labels)):
        return _one(vocabulary, text, _favoured(vocabulary, terms, preferred))
    if (mapped := _by_accession(vocabulary, wanted, among)).height:
        return _one_mapped(vocabulary, text, mapped, preferred)
    raise _unknown(vocabulary, text, wanted.lower(), labels)


def _favoured(vocabulary: Vocabulary, terms: list[int], preferred: Preferred) -> list[int]:
    for favoured in preferred() if len(terms) > 1 else ():
        terms = [term for term in terms if vocabulary.ontology(term) in favoured] or terms
    return terms


def _one(vocabulary: Vocabulary, text: str, terms: list[int]) -> int:
    """Twins are one concept, so one of them will do: a disease before a phenotype."""
    if len(set(vocabulary.concepts[terms])) > 1:
        candidates = [vocabulary.describe(term) for term in terms[:_CANDIDATES]]
        raise TermError(f'"{text}" names {len(terms)} terms. Give one by its id:', candidates)
    terms = sorted(terms, key=lambda term: vocabulary.categories[term] or len(Category))
    if others := ", ".join(map(vocabulary.id, terms[1:])):
        first = vocabulary.describe(terms[0])
        log.info('"%s" is taken as %s, which is the same concept as %s.', text, first, others)
    return terms[0]


def _one_mapped(
    vocabulary: Vocabulary, text: str, mapped: pl.DataFrame, preferred: Preferred
) -> int:
    favoured = _favoured(vocabulary, mapped["term"].unique().to_list(), preferred)
    surest = mapped.filter(pl.col("term").is_in(favoured)).filter(pl.col("how") == pl.min("how"))
    term = _one(vocabulary, text, terms := surest["term"].unique().sort().to_list())
    if len(terms) == 1:
        by = ", by a cross-reference" * (surest["how"][0] == LOOSELY)
        log.info("%s is taken as %s%s.", text, vocabulary.describe(term), by)
    return term


def _by_mapping(vocabulary: Vocabulary, text: str, rest: str, among: range) -> pl.DataFrame:
    """In `hp:MESH:D001249` the first prefix is an ontology's name, but not in `MESH:C08`."""
    found = vocabulary.mapped(pl.Series([text, rest]))
    inside = pl.col("term").is_between(among.start, among.stop - 1)
    return found.filter((pl.col("id") == text) | inside)


def _by_accession(vocabulary: Vocabulary, text: str, among: range) -> pl.DataFrame:
    """An id that needs no prefix, such as D003924 or ENSG00000012048."""
    keys = vocabulary.keys if re.fullmatch(r"[A-Za-z]+\d\w{4,}", text) else vocabulary.keys.clear()
    inside = pl.col("term").is_between(among.start, among.stop - 1)
    return keys.filter(pl.col("key").str.ends_with(f":{text.lower()}"), inside)


def _by_label(vocabulary: Vocabulary, text: str, labels: pl.DataFrame) -> list[int]:
    """Letter case counts only for genes' symbols: `CAT` is the gene, and `cat` the animal."""
    gene = pl.lit(pl.Series(vocabulary.categories == Category.GENE)).gather("term")
    symbol = gene & ((pl.col("scope") == "NAME") | (pl.col("kind") == SYMBOL))
    as_written = pl.col("written") == text
    if (found := labels.filter(labels["text"] == text.lower())).is_empty():
        found = labels.filter(symbol).filter(_spelled_as(text))
    if found.filter(symbol, as_written).height:
        found = found.filter(gene | as_written)
    elif found.filter(~gene, as_written | pl.col("written").str.contains(r"\p{Ll}")).height:
        found = found.filter(~symbol)
    rank = pl.col("scope").replace_strict({"NAME": 0, "EXACT": 1}, default=2)
    found = found.filter(rank == rank.min())
    if found.filter(symbol, as_written).height:
        found = found.filter(as_written)
    return found["term"].unique().sort().to_list()


def _spelled_as(text: str) -> pl.Expr:
    """`IL-1β` is listed as IL1beta or IL1B."""
    bare = re.sub(r"[\s‐‑–-]", "", text.lower())
    greek = {c: unicodedata.name(c).split()[-1].lower() for c in bare if "α" <= c <= "ω"}
    forms = ["".join(greek[c][:end] if c in greek else c for c in bare) for end in (1, None)]
    return pl.col("text").str.replace_all("-", "", literal=True).is_in(forms)


def _by_id(vocabulary: Vocabulary, text: str) -> int | None:
    spellings = [text, text.upper()]
    if match := _IRI_OR_UNDERSCORE.fullmatch(text):
        spellings.append(f"{match[1]}:{match[2]}")
    ids = vocabulary.terms["id"]
    for spelling in spellings:
        if len(found := (ids == spelling).arg_true()):
            return int(found[0])
    if not match:
        return None
    folded = [spelling.lower() for spelling in spellings]
    if len(found := ids.str.to_lowercase().is_in(folded).arg_true()):
        return int(found[0])
    retired = vocabulary.retired.filter(pl.col("id").str.to_lowercase().is_in(folded))
    if retired.is_empty():
        return None
    if not (replacement := retired["replacement"][0]):
        raise TermError(f"{text} is obsolete, and its ontology names no replacement")
    term = int((ids == replacement).arg_true()[0])
    log.warning("%s has been replaced by %s", text, vocabulary.describe(term))
    return term


def _unknown(vocabulary: Vocabulary, text: str, wanted: str, labels: pl.DataFrame) -> TermError:
    if not vocabulary.extents:
        return TermError("no ontology is loaded; start with `ontolink load`")
    if wanted in vocabulary.extents:
        return TermError(f'"{text}" is an ontology, and one term is needed here')
    label = pl.col("text")
    length = label.str.len_chars().cast(pl.Int32)
    containing = labels.filter(label.str.contains(wanted, literal=True)).sort(length, "term")
    alike = labels.filter(label.str.starts_with(wanted[:2]), (length - len(wanted)).abs() <= 2)
    by_text = dict(alike.head(20_000).select("text", "term").rows())
    # Among thousands of symbols, many are as close as the one with two letters swapped.
    swaps = (wanted[:at] + wanted[at : at + 2][::-1] + wanted[at + 2 :] for at in range(2, 40))
    close = [*swaps, *get_close_matches(wanted, by_text, cutoff=0.8)]
    misspelt = [by_text[each] for each in close if each in by_text]
    terms = dict.fromkeys([*misspelt, *containing["term"].head(_CANDIDATES if wanted else 0)])
    loaded = ", ".join(list(vocabulary.extents)[:20])
    problem = f'"{text}" is not a loaded ontology ({loaded}) or a term of one.'
    if re.fullmatch(r"[a-z][\w.-]*:\S*\d\S*", wanted) and not terms:
        prefix = pl.select(key(pl.lit(wanted))).item().partition(":")[0]
        if not vocabulary.keys["key"].str.starts_with(f"{prefix}:").any():
            problem += (
                " Nothing maps ids with this prefix: load an SSSOM file or, for its "
                "cross-references, load again an ontology that an earlier ontolink stored."
            )
    candidates = [vocabulary.describe(term) for term in list(terms)[:_CANDIDATES]]
    return TermError(problem + " Did you mean:" * bool(terms), candidates)
