"""What to tell a user whose result is empty, or might mislead."""

import numpy as np
import polars as pl

from ontolink.compute.workers import batches
from ontolink.notes import log
from ontolink.ontology.vocabulary import NO_CONTEXT, Scope, Scopes
from ontolink.operations.shared.reader import Reader
from ontolink.options import Filters
from ontolink.recognize.profiles import is_withheld
from ontolink.snapshot.snapshot import Snapshot

ENOUGH_DOCUMENTS = 100
"""A context of under 23 documents can have no link, and one of under this seldom has."""
_MOST = 0.5
_SHORT = 3  # letters
_SAMPLE, _THOROUGH = 2_000, 200_000  # documents that are searched for a phrase


def about_context(snapshot: Snapshot, context: int, filters: Filters) -> str:
    """How many documents it has and, if that is few, the nearest broader one with enough."""
    vocabulary = snapshot.vocabulary

    def size(term: int) -> int:
        return len(snapshot.documents((term,), filters))

    count = size(context)
    text = f"There {'is 1 document' if count == 1 else f'are {count:,} documents'} in "
    text += vocabulary.describe(context)
    if count >= ENOUGH_DOCUMENTS:
        return text + "."
    level = np.array([] if context == NO_CONTEXT else [context], np.int32)
    seen = level
    while len(level := np.setdiff1d(vocabulary.hierarchy.parents.take(level).values, seen)):
        seen = np.append(seen, level)
        if enough := [(n, term) for term in level if (n := size(term)) >= ENOUGH_DOCUMENTS]:
            count, broader = min(enough)
            return (
                f"{text}, which is few. The nearest broader context with enough is "
                f"{vocabulary.describe(broader)}, with {count:,}."
            )
    return f"{text}, which is few; index more documents."


def note_uncounted(reader: Reader, phrase: str, term: int) -> None:
    """Say so if the phrase by which a user named a term is mostly in documents that do not count
    for the term. Reading them takes time, so it is done only where that is likely."""
    vocabulary, phrase = reader.vocabulary, " ".join(phrase.split())
    if (before := phrase.partition(":")[0].lower()) in vocabulary.extents:
        phrase = phrase[len(before) + 1 :].strip()
    labels = vocabulary.labels.filter(term=term, text=phrase.lower())
    if labels.is_empty():
        return  # it was an id
    doubted = (
        not labels["scope"].is_in(["NAME", "EXACT"]).any()
        or len(phrase) <= _SHORT
        or phrase.isupper()
        or is_withheld(phrase, vocabulary.categories[term])
    )
    counted = int(reader.count(np.array([[term]]), Filters())[0])
    if counted and not doubted:
        return
    others = reader.snapshot.ids.filter(~reader.snapshot.holds(term))
    thorough = not counted and (doubted or " " not in phrase)
    step = 1 + len(others) // (_THOROUGH if thorough else _SAMPLE)
    found = _having(reader, phrase, others.gather_every(step).to_list())
    if len(found) * step > counted:
        log.warning(
            f'"{phrase}" is in {"about " * (step > 1)}{len(found) * step:,} '
            f"{'more ' * bool(counted)}of the documents, such as {found[0]}, where it is not "
            f"counted as {vocabulary.describe(term)}: it has other senses, or is part of a longer "
            f"name. To count it, put the line `add<TAB>{phrase}<TAB>{vocabulary.id(term)}` in "
            f"{reader.stores.path / 'phrases.tsv'}."
        )


def _having(reader: Reader, phrase: str, ids: list[str]) -> list[str]:
    """Those of some documents that have a phrase, in any letter case unless it is an acronym."""
    case = "" if phrase.isupper() else "(?i)"
    pattern = rf"{case}(?:^|\W){pl.escape_regex(phrase)}s?(?:$|\W)"
    found: list[str] = []
    for some in batches(ids, _SAMPLE):
        documents = [entry.document for entry in reader.stores.index.find(some)]
        texts = pl.Series([f"{each.title}\n{each.text}" for each in documents], dtype=pl.String)
        found += [documents[at].id for at in texts.str.contains(pattern).arg_true()]
    return found


def note_lists(snapshot: Snapshot) -> None:
    if len(ids := snapshot.ids.filter(snapshot.lists)):
        log.info("Left out as lists of terms: %s of the documents, such as %s.", len(ids), ids[0])


def why_no_links(snapshot: Snapshot, scopes: Scopes, filters: Filters) -> str:
    *ends, contexts = scopes
    for scope in ends:
        if scope and not snapshot.totals[scope.members].any():
            return f"No links: no document mentions a term of {scope.label}."
    context = _top(snapshot, contexts) if contexts else NO_CONTEXT
    return (
        f"No links. {about_context(snapshot, context, filters)} "
        "`ontolink related` ranks pairs whether or not they are significant."
    )


def warn_of_coverage(snapshot: Snapshot, scopes: Scopes, filters: Filters) -> None:
    """After one PubMed query, its topic is in nearly every document."""
    vocabulary, allowed = snapshot.vocabulary, snapshot.allowed(filters)
    most = _MOST * allowed.sum()
    effects = ["little can be linked to it"] * 2
    effects.append("links in it have no specificity; `ontolink index --background` adds an outside")
    for scope, effect in zip(scopes, effects, strict=True):
        common = scope.members[snapshot.totals[scope.members] > most] if scope else []
        for term in sorted(common, key=lambda term: len(vocabulary.below(term).members)):
            # The top of an ontology covers most of any corpus through its descendants: no news.
            named = len(snapshot.postings.row(term)) > _MOST * snapshot.totals[term]
            chosen = scope and scope.label == vocabulary.id(term)
            if (named or chosen) and (count := (snapshot.holds(term) & allowed).sum()) > most:
                share = f"{count / allowed.sum():.0%}"
                log.warning(
                    "%s is in %s of the documents, so %s.", vocabulary.describe(term), share, effect
                )
                break


def _top(snapshot: Snapshot, scope: Scope) -> int:
    reach = snapshot.vocabulary.hierarchy.descendants.sizes()[scope.members]
    return int(scope.members[np.lexsort((reach, snapshot.totals[scope.members]))[-1]])
