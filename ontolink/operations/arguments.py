"""From what a caller gave to terms, scopes and restrictions."""

from collections.abc import Sequence

from ontolink.errors import OntolinkError, TermError
from ontolink.ontology.lookup import Preferred, find_scope, find_term
from ontolink.ontology.vocabulary import NO_CONTEXT, Scope, Scopes, Vocabulary
from ontolink.options import Filters
from ontolink.stores.pair import Stores

ALL = "all"
"""In place of the objects' ontology, every one but the subjects'."""
Years = str | int | tuple[int, int] | None
Sources = str | Sequence[str]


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


def restriction(stores: Stores, years: Years, sources: Sources) -> Filters:
    chosen = tuple(sorted({sources} if isinstance(sources, str) else set(sources)))
    if chosen and (unknown := set(chosen) - set(known := stores.index.sources())):
        some = ", ".join(sorted(known)[:40])
        raise OntolinkError(f'no document has the source "{min(unknown)}". There are: {some}')
    return Filters(years=years, sources=chosen)  # type: ignore[arg-type]
