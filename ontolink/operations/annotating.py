"""Keeping every stored document annotated with the ontologies and recognizer of today."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from ontolink.compute.progress import progress
from ontolink.compute.ragged import Ragged
from ontolink.compute.workers import Workers, batches, workers
from ontolink.corpus.document import Document
from ontolink.notes import log
from ontolink.ontology.model import Ontology
from ontolink.ontology.vocabulary import Vocabulary
from ontolink.snapshot.snapshot import Snapshot
from ontolink.stores.documents import Annotated, Entry
from ontolink.stores.locks import lock
from ontolink.stores.pair import Stores

BATCH_CHARACTERS = 30_000_000
"""How much text is written at a time."""
_TASK_CHARACTERS = 1_500_000
_RECORD_CHARACTERS = 300


def weight(document: Document) -> int:
    return _RECORD_CHARACTERS + len(document.text)


class Annotator:
    """Annotates entries on all workers and stores them. The caller holds the documents' lock."""

    def __init__(self, stores: Stores, pool: Workers, *at_hand: Ontology) -> None:
        stores.wholly_loaded()
        self._stores, self._pool, self._at_hand = stores, pool, at_hand
        self._vocabulary = stores.vocabulary(*at_hand)

    @cached_property
    def _annotate(self) -> Callable[[Iterable[list[Document]]], Iterator[Ragged]]:
        from ontolink.recognize import Recognizer

        with progress("Preparing the dictionary"):
            recognizer = Recognizer(self._stores.ontologies(*self._at_hand), self._stores.phrases())
        return self._pool.mapper(Recognizer.annotate, recognizer)

    def store(self, entries: Sequence[Entry], removed: Sequence[str] = ()) -> None:
        if not entries and not removed:
            return
        tasks = list(batches(entries, _TASK_CHARACTERS, lambda entry: weight(entry.document)))
        mentions = self._annotate([e.document for e in task] for task in tasks) if tasks else []
        self._stores.index.write(map(Annotated, tasks, mentions), removed, self._vocabulary)

    def catch_up(self) -> None:
        """Annotate again whatever is out of date. An interrupted pass resumes where it was."""
        index, fingerprint = self._stores.index, self._vocabulary.fingerprint
        state = index.state()
        if not (outdated := state.documents - state.fingerprints.get(fingerprint, 0)):
            return
        log.info("Annotating %s stored documents again", f"{outdated:,}")
        entries = index.entries(unless=fingerprint)
        with progress("Annotating", outdated) as advance:
            for batch in batches(entries, BATCH_CHARACTERS, lambda entry: weight(entry.document)):
                self.store(batch)
                advance(len(batch))


def up_to_date(stores: Stores) -> Vocabulary:
    """The vocabulary, once every document is annotated with it."""
    if set(stores.index.state().fingerprints) - {(vocabulary := stores.vocabulary()).fingerprint}:
        with lock(stores.path, "documents"), workers() as pool:
            Annotator(stores, pool).catch_up()
            return stores.vocabulary()
    return vocabulary


def current_snapshot(stores: Stores) -> Snapshot:
    return stores.index.snapshot(up_to_date(stores))
