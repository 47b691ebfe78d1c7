"""The mentions that files mark, as mentions of the loaded terms."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ontolink.compute.ragged import Ragged
from ontolink.corpus.document import FIELDS, Document
from ontolink.notes import log
from ontolink.ontology.vocabulary import Vocabulary
from ontolink.ontology.written_ids import Written, full_ids, terms_for
from ontolink.recognize import MENTION

_IDS_SHOWN = 5


class GivenMentions:
    """Stands in for the recognizer, and counts what it could not use."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._mapped = 0
        self._unmapped: Counter[str] = Counter()

    def annotate(self, documents: Sequence[Document]) -> Ragged:
        """A row of `MENTION`s for each document, by field and then by start."""
        from ontolink.recognize.given import in_sentences

        marks = [
            (row, mark, Written(mark.id, mark.type, texts[mark.field][mark.start : mark.end]))
            for row, texts in enumerate(map(_fields, documents))
            for mark in documents[row].given or ()
        ]
        counts = Counter(written for _, _, written in marks)
        terms = terms_for(counts, self._vocabulary)
        for written, count in counts.items():
            if terms[written]:
                self._mapped += count
            else:
                self._unmapped[",".join(full_ids(written.id, written.type))] += count
        found = dict.fromkeys(
            (row, mark.field, mark.start, mark.end, term)
            for row, mark, written in marks
            for term in terms[written]
        )
        rows, *columns = np.array(list(found), np.int64).reshape(-1, 5).T
        mentions = np.zeros(len(rows), MENTION)
        mentions["field"], mentions["start"], mentions["end"], mentions["term"] = columns
        return in_sentences(documents, rows, mentions)

    def report(self) -> None:
        """Say what has been mapped since the last report."""
        if total := self._mapped + self._unmapped.total():
            note = f"{self._mapped:,} of {total:,} given mentions map to loaded terms."
            if nameless := self._unmapped.pop("", 0):
                note += f" {nameless:,} have no id."
            if commonest := self._unmapped.most_common(_IDS_SHOWN):
                listed = ", ".join(f"{id[:40]} ({count:,})" for id, count in commonest)
                note += f" The commonest ids that do not: {listed}."
            (log.info if self._mapped else log.warning)("%s", note)
        self._mapped, self._unmapped = 0, Counter()


def _fields(document: Document) -> list[str]:
    return [getattr(document, field) for field in FIELDS]
