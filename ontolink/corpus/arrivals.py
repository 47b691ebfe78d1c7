"""From origins to records that are ready to merge. Large inputs are read in other processes."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import NamedTuple

from ontolink.compute.processes import streams
from ontolink.compute.workers import batches, cores
from ontolink.corpus.document import Deletion, Document, Origin, Skipped
from ontolink.corpus.identity.records import Held, held
from ontolink.corpus.reading import FileRecords
from ontolink.errors import InputError
from ontolink.options import IndexOptions

SHARE_BYTES = 2_000_000
"""Less than this is read sooner than a process starts."""
_MOST_READERS = 8
"""The one process that merges and writes cannot keep up with more."""
_PARCEL_CHARACTERS = 500_000
_RECORD_CHARACTERS = 300

Arrival = Held | Skipped | InputError
"""An error is its origin's last."""


class Arrivals(NamedTuple):
    origin: str
    records: Iterable[Arrival]


def weight(document: Document) -> int:
    """About the memory and the time that it takes, in characters."""
    return _RECORD_CHARACTERS + len(document.text)


@contextmanager
def arriving(
    origins: Sequence[Origin], options: IndexOptions
) -> Iterator[tuple[Iterator[Arrivals], set[str]]]:
    """Each origin's records, in order, and the origins that other processes have started on."""
    sizes = {o.name: o.records.size() for o in origins if isinstance(o.records, FileRecords)}
    files = [origin for origin in origins if sizes.get(origin.name)]
    worth_it = cores() > 1 and sum(sizes.values()) >= SHARE_BYTES
    runs = list(batches(files, SHARE_BYTES, lambda file: sizes[file.name])) if worth_it else []
    count = min(cores(), _MOST_READERS, len(runs))
    shares = [list(chain.from_iterable(runs[first::count])) for first in range(count)]
    with streams(partial(_parcels, options), shares) as readers:
        reader_of = {
            origin.name: reader
            for share, reader in zip(shares, readers, strict=True)
            for origin in share
        }
        arrivals = (
            Arrivals(origin.name, chain.from_iterable(next(reader_of[origin.name])))
            if origin.name in reader_of
            else Arrivals(origin.name, _arrivals(options, origin))
            for origin in origins
        )
        yield arrivals, set(reader_of)


def _parcels(options: IndexOptions, origin: Origin) -> Iterator[list[Arrival]]:
    def size(arrival: Arrival) -> int:
        return weight(arrival.document) if isinstance(arrival, Held) else _RECORD_CHARACTERS

    return batches(_arrivals(options, origin), _PARCEL_CHARACTERS, size)


def _arrivals(options: IndexOptions, origin: Origin) -> Iterator[Arrival]:
    try:
        for number, record in enumerate(origin.records):
            if isinstance(record, Document):
                record.keywords = record.keywords if options.keywords else ""
                record.source = options.source or record.source
                yield held(origin.name, record, "", number)
            elif isinstance(record, Deletion):
                named = record.document or Document(record.id, aliases=record.aliases)
                yield held(origin.name, named, record.reason, number)
            else:
                yield record
    except InputError as error:
        yield error
