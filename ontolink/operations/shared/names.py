"""From what a caller gave to terms and scopes."""

from collections.abc import Callable, Sequence

from ontolink.errors import TermError
from ontolink.links.run import Run
from ontolink.ontology.lookup import Preferred, find_scope, find_term
from ontolink.ontology.vocabulary import NO_CONTEXT, Scope, Scopes, Vocabulary
from ontolink.stores.graph import Loaded

ALL = "all"
"""In place of the objects' ontology, every one but the subjects'."""


class Names:
    """In a tie, an ontology that had the same role in a stored run wins."""

    def __init__(self, vocabulary: Vocabulary, runs: Callable[[], list[Run]]) -> None:
        self._vocabulary, self._runs = vocabulary, runs

    def term(self, text: str, *roles: str) -> int:
        return find_term(self._vocabulary, text, self._preferred(roles))

    def end(self, text: str, role: str = "subject") -> int:
        return self.term(text, role, *{"subject", "object"} - {role}, "context")

    def context(self, text: str | None) -> int:
        return self.term(text, "context", "subject", "object") if text else NO_CONTEXT

    def triple(self, subject: str, object: str, context: str | None) -> tuple[int, int, int]:
        return self.end(subject), self.end(object, "object"), self.context(context)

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
            runs = self._runs()
            return [{name for run in runs for name in run.roles[role]} for role in roles]

        return ontologies


def is_mapping_set(loaded: Loaded) -> bool:
    return bool(loaded.digest) and not loaded.terms


def loaded_name(name: str, loaded: Sequence[Loaded], *, mappings: bool = False) -> str:
    names = [each.name for each in loaded if mappings or not is_mapping_set(each)]
    if name.lower() not in names:
        raise TermError(f'"{name}" is not a loaded ontology ({", ".join(names) or "none is"})')
    return name.lower()
