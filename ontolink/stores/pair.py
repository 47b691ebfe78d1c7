"""A workspace's two stores, opened when they are first needed."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ontolink.errors import StoreError
from ontolink.io.cache import LAYOUT, cached, digest
from ontolink.ontology.model import Ontology
from ontolink.ontology.vocabulary import Vocabulary
from ontolink.recognize import VERSION, Phrases, read_phrases
from ontolink.stores import identity
from ontolink.stores.connections import Connections
from ontolink.stores.graph import GraphStore, Loaded

if TYPE_CHECKING:
    from ontolink.stores.documents import DocumentIndex


class Stores:
    def __init__(self, path: Path, connections: Connections) -> None:
        self.path, self.connections = path, connections
        self._vocabulary: Vocabulary | None = None

    @cached_property
    def id(self) -> str:
        return identity.read_id(self.path)

    @cached_property
    def graph(self) -> GraphStore:
        id = self.id  # Read first, so that a mistyped folder is not made into a workspace.
        if self.connections.neo4j:
            from ontolink.stores.neo4j_graph import Neo4jGraph

            return Neo4jGraph(id, self.connections.neo4j)
        from ontolink.stores.sqlite_graph import SqliteGraph

        return SqliteGraph(self.path)

    @cached_property
    def index(self) -> "DocumentIndex":
        id = self.id
        if self.connections.elasticsearch:
            from ontolink.stores.elasticsearch_index import ElasticsearchIndex

            return ElasticsearchIndex(self.path, id, self.connections.elasticsearch)
        from ontolink.stores.sqlite_index import SqliteIndex

        return SqliteIndex(self.path)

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
        key = digest([(each.name, each.digest) for each in self.graph.ontologies() if each.digest])
        fingerprint = digest(key, VERSION, self.phrases().digest)
        if self._vocabulary is None or self._vocabulary.fingerprint != fingerprint:

            def fill(folder: Path) -> str:
                ontologies = self.ontologies(*at_hand)
                Vocabulary.write(folder, ontologies)
                return digest([(ontology.name, ontology.digest) for ontology in ontologies])

            folder = cached(self.path / "cache" / f"vocabulary-{LAYOUT}", key, fill, keep=2)
            fingerprint = digest(folder.name, VERSION, self.phrases().digest)
            self._vocabulary = Vocabulary(folder, fingerprint)
        return self._vocabulary

    def close(self) -> None:
        for name in "graph", "index":
            if store := self.__dict__.pop(name, None):
                store.close()
        self.__dict__.pop("id", None)
