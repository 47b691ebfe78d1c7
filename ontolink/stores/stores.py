"""A workspace's two stores, opened when they are first needed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from ontolink import recognize
from ontolink.errors import StoreError
from ontolink.io.cache import LAYOUT, Changed, cached, can_write, digest, stamp
from ontolink.ontology.model import Ontology
from ontolink.ontology.vocabulary import CONTENTS, Vocabulary
from ontolink.recognize import Phrases, read_phrases
from ontolink.stores import identity
from ontolink.stores.connections import Connections
from ontolink.stores.documents import DocumentIndex
from ontolink.stores.graph import GraphStore, Loaded
from ontolink.stores.locks import lock

Store = TypeVar("Store", GraphStore, DocumentIndex)


class Stores:
    def __init__(self, path: Path, connections: Connections, *, read_only: bool = False) -> None:
        self.path, self.connections, self.cache = path, connections, path / "cache"
        self.writable = not read_only and can_write(path)
        """Otherwise no store is made, migrated or changed."""
        self._vocabulary: Vocabulary | None = None

    @cached_property
    def id(self) -> str:
        id, format = identity.read(self.path)
        if format < identity.FORMAT and self.writable:
            # An older ontolink may be at work. It gets to finish, and then none can start.
            with lock(self.path, "links"), lock(self.path, "documents"):
                identity.write_id(self.path, id)
        return id

    @cached_property
    def graph(self) -> GraphStore:
        return self._migrated(self.open_graph)

    @cached_property
    def index(self) -> DocumentIndex:
        return self._migrated(self.open_index)

    def open_graph(self, folder: Path) -> GraphStore:
        """In whichever format it has."""
        id = self.id  # Read first, so that a mistyped folder is not made into a workspace.
        if self.connections.neo4j:
            from ontolink.stores.neo4j_graph import Neo4jGraph

            return Neo4jGraph(id, self.connections.neo4j)
        from ontolink.stores.sqlite_graph import SqliteGraph

        return SqliteGraph(folder, self.cache, self.writable)

    def open_index(self, folder: Path) -> DocumentIndex:
        id = self.id
        if self.connections.elasticsearch:
            from ontolink.stores.elasticsearch_index import ElasticsearchIndex

            return ElasticsearchIndex(id, self.connections.elasticsearch, self.cache, self.writable)
        from ontolink.stores.sqlite_index import SqliteIndex

        return SqliteIndex(folder, self.cache, self.writable)

    def check_writable(self) -> None:
        if not self.writable:
            raise StoreError(
                f"the workspace {self.path} is read-only here, so it cannot be changed"
            )

    def create(self) -> None:
        """Make the folder a workspace, unless it is one."""
        self.check_writable()
        identity.create(self.path)

    @contextmanager
    def changing(self, *parts: str, shared: bool = False) -> Iterator[None]:
        """Take turns with other writers. Name "links", "documents" and "index" in that order."""
        self.check_writable()
        assert self.id  # It may take the same locks.
        with ExitStack() as held:
            for part in parts:
                held.enter_context(lock(self.path, part, shared=shared))
            yield

    def phrases(self) -> Phrases:
        path = self.path / "phrases.tsv"
        return read_phrases(path) if path.exists() else Phrases()

    def ontologies(self, *at_hand: Ontology) -> list[Ontology]:
        """Every stored ontology, in order of name. Those `at_hand` need not be read."""
        known = {(ontology.name, ontology.digest): ontology for ontology in at_hand}
        return [
            known.get((each.name, each.digest)) or self.graph.read_ontology(each.name)
            for each in self.wholly_loaded()
        ]

    def wholly_loaded(self) -> list[Loaded]:
        loaded = self.graph.ontologies()
        if unfinished := [each.name for each in loaded if each.loading]:
            raise StoreError(
                f"loading or removing {', '.join(unfinished)} has not finished. Unless that is "
                "still running, repeat the command"
            )
        return loaded

    def vocabulary(self, *at_hand: Ontology) -> Vocabulary:
        """While an ontology is being loaded, this is the vocabulary from before."""
        loaded, last = self.graph.ontologies(), self._vocabulary
        key = ontologies_key(loaded)
        annotation = fingerprint(key, recognize.VERSION, self.phrases())
        if last and last.fingerprint == annotation and last.stamp == stamp(last.folder):
            return last

        def fill(folder: Path) -> None:
            ontologies = self.ontologies(*at_hand)
            if self.graph.ontologies() != loaded:
                raise Changed
            Vocabulary.write(folder, ontologies)

        with suppress(Changed):
            folder = cached(self.cache / f"vocabulary-{LAYOUT}.{CONTENTS}", key, fill, keep=2)
            self._vocabulary = Vocabulary(folder, annotation)
            return self._vocabulary
        return self.vocabulary(*at_hand)

    def close(self) -> None:
        for name in "graph", "index":
            if store := self.__dict__.pop(name, None):
                store.close()
        self.__dict__.pop("id", None)

    def _migrated(self, open: Callable[[Path], Store]) -> Store:
        if (store := open(self.path)).format == identity.FORMAT:
            return store
        from ontolink.stores.migrations import migrate

        store.close()
        return open(migrate(self))


def ontologies_key(loaded: Sequence[Loaded]) -> str:
    return digest([(each.name, each.digest) for each in loaded if each.digest])


def fingerprint(ontologies: str, recognition: int, phrases: Phrases) -> str:
    """How a document was annotated."""
    return f"{ontologies}-{recognition}-{phrases.digest[:8]}"
