"""A view of a workspace that takes no lock and never changes a store."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

import msgspec
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.corpus.document import Document
from ontolink.errors import OntolinkError
from ontolink.notes import Note, collecting, log
from ontolink.ontology.vocabulary import Vocabulary
from ontolink.operations.shared.names import Names
from ontolink.options import Filters
from ontolink.snapshot.snapshot import Snapshot
from ontolink.snapshot.state import State
from ontolink.stores.documents import checksum
from ontolink.stores.stores import Stores

Arguments = ParamSpec("Arguments")
Rows = TypeVar("Rows")
Chosen = TypeVar("Chosen", bound=Filters)


class Answer(NamedTuple, Generic[Rows]):
    rows: Rows
    notes: list[Note]


class Reader:
    """It keeps the vocabulary and the snapshot that it first opens, so its counts agree with each
    other whatever is written meanwhile."""

    def __init__(self, stores: Stores) -> None:
        self.stores = stores

    def ask(
        self,
        question: Callable[Concatenate["Reader", Arguments], Rows],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Answer[Rows]:
        """Ask one of the questions of `operations`, and get its notes with it."""
        with collecting() as notes:
            return Answer(question(self, *arguments, **options), notes)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self.stores.vocabulary()

    @cached_property
    def names(self) -> Names:
        return Names(self.vocabulary, lambda: self.stores.graph.runs())

    @cached_property
    def snapshot(self) -> Snapshot:
        return self.stores.index.snapshot(self.vocabulary, self.state)

    @cached_property
    def state(self) -> State:
        return self.stores.index.state()

    @cached_property
    def key(self) -> str:
        """The state that a current run has read."""
        return self.state.key(self.vocabulary.fingerprint)

    @property
    def outdated(self) -> State:
        """The documents that would be annotated otherwise now."""
        return self.state.other_than(self.vocabulary.fingerprint)

    def counting(self, filters: Chosen) -> Chosen:
        """Check what is about to be counted, and return the filters."""
        if outdated := self.outdated.documents:
            log.warning(
                f"{outdated:,} documents were annotated with other phrases, ontologies or rules, "
                "and are counted as they are. They are brought up to date where the workspace can "
                "be written."
            )
        known = self.stores.index.sources() if filters.sources else {}
        if unknown := set(filters.sources) - set(known):
            some = ", ".join(sorted(known)[:40])
            raise OntolinkError(f'no document has the source "{min(unknown)}". There are: {some}')
        return filters

    def count(self, conjunctions: Array, filters: Filters) -> Array:
        """Until a snapshot is open, a server is quicker to ask than to read."""
        if "snapshot" in vars(self) or not self.stores.connections.elasticsearch:
            return self.snapshot.count(conjunctions, filters)
        return self.stores.index.count(conjunctions, self.vocabulary, filters)

    def mentions(self, ids: Sequence[str]) -> dict[str, tuple[Document, Array]]:
        """Each of these documents with its mentions, unless it has changed since the snapshot."""
        snapshot, values = self.snapshot, self.snapshot.mentions.values
        rows = snapshot.table.filter(pl.col("id").is_in(ids))
        places = {id: rest for id, *rest in rows.select("id", "checksum", "first", "end").rows()}
        found = {}
        for document in (entry.document for entry in self.stores.index.find(list(places))):
            expected, first, end = places.get(document.id, (None, 0, 0))
            if checksum(msgspec.json.encode(document)) == expected:
                found[document.id] = document, values[first:end]
        return found
