"""From what a user typed to a term or a scope."""

import re
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches

import polars as pl

from ontolink.errors import TermError
from ontolink.notes import log
from ontolink.ontology.vocabulary import Scope, Vocabulary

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
    """An id beats a name, a name an exact synonym, and that any other synonym. `doid:asthma`
    looks in one ontology."""
    text = text.strip()
    if (term := _by_id(vocabulary, text)) is not None:
        return term
    labels, wanted = vocabulary.labels, " ".join(text.lower().split())
    name, colon, rest = wanted.partition(":")
    if colon and (extent := vocabulary.extents.get(name)):
        labels = labels.filter(pl.col("term").is_between(extent.start, extent.stop - 1))
        wanted = rest.strip()
    rank = pl.col("scope").replace_strict({"NAME": 0, "EXACT": 1}, default=2)
    best = labels.filter(labels["text"] == wanted).filter(rank == rank.min())
    terms: list[int] = best["term"].unique().sort().to_list()
    if not terms or not wanted:
        raise _unknown(vocabulary, text, wanted, labels)
    for favoured in preferred() if len(terms) > 1 else ():
        terms = [term for term in terms if vocabulary.ontology(term) in favoured] or terms
    if len(terms) > 1:
        candidates = [vocabulary.describe(term) for term in terms[:_CANDIDATES]]
        raise TermError(f'"{text}" names {len(terms)} terms. Give one by its id:', candidates)
    return terms[0]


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
    misspelt = [by_text[close] for close in get_close_matches(wanted, by_text, cutoff=0.8)]
    terms = dict.fromkeys([*misspelt, *containing["term"].head(_CANDIDATES if wanted else 0)])
    loaded = ", ".join(list(vocabulary.extents)[:20])
    problem = f'"{text}" is not a loaded ontology ({loaded}) or a term of one.'
    candidates = [vocabulary.describe(term) for term in list(terms)[:_CANDIDATES]]
    return TermError(problem + " Did you mean:" * bool(terms), candidates)
