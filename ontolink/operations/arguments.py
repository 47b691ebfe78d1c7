"""From what a caller gave to terms, scopes and restrictions."""

import re
from collections.abc import Sequence

from ontolink.align.snapshot import Restriction
from ontolink.errors import OntolinkError, TermError
from ontolink.ontology.lookup import Preferred, find_scope, find_term
from ontolink.ontology.vocabulary import NO_CONTEXT, Scope, Scopes, Vocabulary
from ontolink.stores.pair import Stores

ALL = "all"
"""In place of the objects' ontology, every one but the subjects'."""
Years = str | int | tuple[int, int] | None
Sources = str | Sequence[str]
_YEARS = re.compile(r"(\d{4})?\s*(-|–|:|\.\.)?\s*(\d{4})?")
_LAST_YEAR = 9999


class Names:
    """Resolves names. In a tie, an ontology that had the same role in a stored run wins."""

    def __init__(self, stores: Stores, vocabulary: Vocabulary) -> None:
        self._stores, self._vocabulary = stores, vocabulary

    def term(self, text: str, *roles: str) -> int:
        return find_term(self._vocabulary, text, self._preferred(roles))

    def end(self, text: str, role: str = "subject") -> int:
        return self.term(text, role, *{"subject", "object"} - {role}, "context")

    def context(self, text: str | None) -> int:
        return self.term(text, "context", "subject", "object") if text else NO_CONTEXT

    def scope(self, text: str, role: str) -> Scope:
        return find_scope(self._vocabulary, text, self._preferred([role]))

    def scopes(self, subjects: str, objects: str, contexts: str | None) -> Scopes:
        first = self.scope(subjects, "subject")
        second = self.objects(objects, self._vocabulary.owners(first))
        return first, second, self.scope(contexts, "context") if contexts else None

    def objects(self, text: str, subjects: Sequence[str]) -> Scope:
        if text.strip().lower() != ALL:
            return self.scope(text, "object")
        if not (others := [name for name in self._vocabulary.extents if name not in subjects]):
            raise TermError(f'"{ALL}" means the other loaded ontologies, and there are none')
        return self._vocabulary.whole(*others)._replace(label=ALL)

    def _preferred(self, roles: Sequence[str]) -> Preferred:
        def ontologies() -> list[set[str]]:
            runs = self._stores.graph.runs()
            return [{name for run in runs for name in run.roles[role]} for role in roles]

        return ontologies


def restriction(stores: Stores, years: Years, sources: Sources) -> Restriction:
    chosen = tuple(sorted({sources} if isinstance(sources, str) else set(sources)))
    if chosen and (unknown := set(chosen) - set(known := stores.index.sources())):
        some = ", ".join(sorted(known)[:40])
        raise OntolinkError(f'no document has the source "{min(unknown)}". There are: {some}')
    return Restriction(None if years is None else _years(years), chosen)


def _years(years: str | int | tuple[int, int]) -> tuple[int, int]:
    text = "{}-{}".format(*years) if isinstance(years, tuple | list) else str(years).strip()
    match = _YEARS.fullmatch(text)
    if match and (match[1] or match[3]) and (match[2] or not match[3]):
        first, last = int(match[1] or 1), int(match[3] or (_LAST_YEAR if match[2] else match[1]))
        if first <= last:
            return first, last
    raise OntolinkError(f'"{text}" is not a range of years, such as 2010-2020, 2015- or 1999')
