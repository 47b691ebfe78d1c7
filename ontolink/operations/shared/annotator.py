"""Keeping every stored document annotated with the ontologies and recognizer of today."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby

from ontolink.compute.progress import progress
from ontolink.compute.ragged import Ragged
from ontolink.compute.workers import Workers, batches, workers
from ontolink.corpus.arrivals import weight
from ontolink.corpus.document import Document
from ontolink.corpus.identity.versions import Entry
from ontolink.notes import log
from ontolink.ontology.model import Ontology
from ontolink.operations.shared.given import GivenMentions
from ontolink.operations.shared.reader import Reader
from ontolink.stores.documents import Annotated
from ontolink.stores.stores import Stores

BATCH_CHARACTERS = 30_000_000
"""How much text is written at a time."""
_TASK_CHARACTERS = 1_500_000


def in_batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    return batches(entries, BATCH_CHARACTERS, lambda entry: weight(entry.document))


def _is_marked(entry: Entry) -> bool:
    return entry.document.given is not None


class Annotator:
    """Annotates entries on all workers and stores them. The caller holds the documents' lock."""

    def __init__(self, stores: Stores, pool: Workers, *at_hand: Ontology) -> None:
        stores.wholly_loaded()
        self._stores, self._pool, self._at_hand = stores, pool, at_hand
        self._vocabulary = stores.vocabulary(*at_hand)
        self.given = GivenMentions(self._vocabulary)

    @cached_property
    def _annotate(self) -> Callable[[Iterable[list[Document]]], Iterator[Ragged]]:
        from ontolink.recognize import Recognizer

        with progress("Preparing the dictionary"):
            recognizer = Recognizer(self._stores.ontologies(*self._at_hand), self._stores.phrases())
        return self._pool.mapper(Recognizer.annotate, recognizer)

    def prepare(self) -> None:
        """Load the dictionary and the kernels now, while the caller would only wait."""
        list(self._annotate([[Document("", text="A first text.")]]))

    def store(self, entries: Sequence[Entry], removed: Sequence[str] = ()) -> None:
        if not entries and not removed:
            return
        tasks = [
            task
            for _, run in groupby(entries, _is_marked)
            for task in batches(run, _TASK_CHARACTERS, lambda entry: weight(entry.document))
        ]
        self._stores.index.write(self._annotated(tasks), removed, self._vocabulary)

    def _annotated(self, tasks: Sequence[list[Entry]]) -> Iterator[Annotated]:
        unmarked = [[e.document for e in task] for task in tasks if not _is_marked(task[0])]
        own = self._annotate(unmarked) if unmarked else iter(())
        return (
            Annotated(task, self.given.annotate([entry.document for entry in task]))
            if _is_marked(task[0])
            else Annotated(task, next(own))
            for task in tasks
        )

    def catch_up(self) -> None:
        """Annotate again whatever is out of date. An interrupted pass resumes where it was."""
        index = self._stores.index
        if (outdated := index.state().other_than(self._vocabulary.fingerprint)).batches:
            log.info(f"Annotating {outdated.documents:,} stored documents again")
            with progress("Annotating", outdated.documents) as advance:
                for batch in in_batches(index.entries(batches=list(outdated.batches))):
                    self.store(batch)
                    advance(len(batch))
            self.given.report()


def up_to_date(stores: Stores) -> Reader:
    """A reader, once every document is annotated as it would be now, if that can be done here."""
    if not (reader := Reader(stores)).outdated.batches or not stores.writable:
        return reader
    with stores.changing("documents"), workers() as pool:
        Annotator(stores, pool).catch_up()
    return Reader(stores)
