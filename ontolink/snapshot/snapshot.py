"""The mentions of every document as memory-mapped arrays: all that an alignment reads."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, transpose
from ontolink.corpus.document import FIELDS
from ontolink.io.cache import LAYOUT, cached, map_arrays, save_arrays, stamp
from ontolink.ontology.vocabulary import NO_CONTEXT, Vocabulary
from ontolink.options import Filters
from ontolink.recognize.mentions import MENTION
from ontolink.snapshot.company import Company, find_company, scales
from ontolink.snapshot.lists import find_lists

NO_YEAR = 0
_TITLE = FIELDS.index("title")
MENTIONS = "mentions.bin"
DOCUMENTS = pl.Schema(
    {
        "id": pl.String(),
        "year": pl.Int32(),
        "length": pl.Int64(),
        "source": pl.Categorical(),
        "batch": pl.Categorical(),
        "checksum": pl.Int64(),
        "first": pl.Int64(),  # where its mentions are in the file, which no later segment changes
        "end": pl.Int64(),
    }
)


class Mentions(NamedTuple):
    """Document `d` has `values[firsts[d]:ends[d]]`."""

    firsts: Array
    ends: Array
    values: Array

    def only(self, chosen: Array) -> "Mentions":
        """As if the other documents had none."""
        return self._replace(ends=np.where(chosen, self.ends, self.firsts))


class Snapshot:
    """Documents are numbered by source, then length, then id. So any store gives the same
    numbers, and documents that are alike are neighbours. Lists of terms take part in `count`, and
    in nothing else."""

    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        self.folder, self.key, self.vocabulary = folder, folder.name, vocabulary
        self.stamp = stamp(folder)
        self.table = pl.read_ipc(folder / "documents.arrow")
        """A row of `DOCUMENTS` for each document."""
        self.ids, arrays = self.table["id"], map_arrays(folder)
        self.sources, self.years = arrays["sources"], arrays["years"]
        self.mentions = _mentions(folder, self.table)
        self.postings = Ragged(arrays["starts"], arrays["postings"])
        """For each term, the documents that mention that very term."""
        self.lists = arrays["lists"]
        """Whether each document is a list."""
        self._listed = Ragged(arrays["listed_starts"], arrays["listed"])
        self.totals = arrays["totals"]
        """For each term, how many documents mention it or a term below it."""
        self._bits: Callable[[int], Array] = lru_cache(maxsize=max(64, 2**31 // (len(self) + 1)))(
            lambda term: _pack(self.holds(term) | self._holds(self._listed, term))
        )

    @staticmethod
    def write(folder: Path, documents: pl.DataFrame, totals: Array, vocabulary: Vocabulary) -> None:
        """Finish a folder that has the mentions of these documents."""
        documents = documents.sort("source", "length", "id").rechunk()
        documents.write_ipc(folder / "documents.arrow")
        lists = find_lists(*(mentions := _mentions(folder, documents)), vocabulary)
        postings, listed = (
            transpose(_named(mentions.only(chosen), len(totals)), len(totals))
            for chosen in (~lists, lists)
        )
        arrays = {
            "sources": documents["source"].rle_id().cast(pl.Int32).to_numpy(),
            "years": documents["year"].fill_null(NO_YEAR).to_numpy(),
            "starts": postings.starts,
            "postings": postings.values,
            "lists": lists,
            "listed_starts": listed.starts,
            "listed": listed.values,
            "totals": totals,
        }
        save_arrays(folder, arrays)

    @cached_property
    def company(self) -> Company:
        """It rests on all documents at once, so it waits until a ranking needs it."""

        def fill(folder: Path) -> None:
            named = _named(self.mentions.only(~self.lists), len(self.totals))
            scale = scales(self.postings)
            found = find_company(named, self.postings, self.vocabulary.ontology_numbers, scale)
            save_arrays(folder, {**found.companions._asdict(), "closeness": found.closeness})

        parent = self.folder.parent.with_name(f"company-{LAYOUT}")
        # Copied, as `stamp` does not watch this folder.
        arrays = {n: each.copy() for n, each in map_arrays(cached(parent, self.key, fill)).items()}
        companions = Ragged(arrays["starts"], arrays["values"])
        return Company(companions, arrays["closeness"], scales(self.postings))

    @cached_property
    def titled(self) -> Array:
        """For each term, how many titles name it."""
        return _titled(self.mentions.only(~self.lists), len(self.totals))

    def __len__(self) -> int:
        return len(self.years)

    def holds(self, term: int) -> Array:
        """Whether each document mentions the term or one below it. All are in `NO_CONTEXT`."""
        return self._holds(self.postings, term)

    def _holds(self, postings: Ragged, term: int) -> Array:
        if term == NO_CONTEXT:
            return np.ones(len(self), bool)
        return _mark(postings, self.vocabulary.hierarchy.descendants.row(term), len(self))

    def allowed(self, filters: Filters) -> Array:
        return np.asarray(self._passing(filters) & ~self.lists)

    def _passing(self, filters: Filters) -> Array:
        allowed = np.ones(len(self), bool)
        for name, wanted in filters.conditions().items():
            column = self.table[name]
            met = column.is_between(*wanted) if column.dtype.is_numeric() else column.is_in(wanted)
            allowed &= met.fill_null(False).to_numpy()
        return allowed

    def documents(self, terms: tuple[int, ...], filters: Filters) -> Array:
        """The numbers of the documents that have all of these terms."""
        held = self.allowed(filters)
        for term in terms:
            held &= self.holds(term)
        return np.flatnonzero(held).astype(np.int32)

    def count(self, conjunctions: Array, filters: Filters) -> Array:
        return self._count(conjunctions, self._passing(filters))

    def count_apart_from_lists(self, conjunctions: Array, filters: Filters) -> Array:
        return self._count(conjunctions, self.allowed(filters))

    def count_lists(self, conjunctions: Array, filters: Filters) -> Array:
        """The part of `count` that is lists."""
        if not self.lists.any():
            return np.zeros(len(conjunctions), np.int64)
        return self._count(conjunctions, self._passing(filters) & self.lists)

    def _count(self, conjunctions: Array, among: Array) -> Array:
        allowed = _pack(among)

        def counts() -> Iterator[int]:
            for terms in conjunctions.tolist():
                held = allowed
                for term in terms:
                    held = held & self._bits(term)
                yield np.bitwise_count(held).sum()

        return np.fromiter(counts(), np.int64)


def count_terms(folder: Path, documents: pl.DataFrame, vocabulary: Vocabulary) -> Array:
    """What these documents add to `Snapshot.totals`."""
    mentions = _mentions(folder, documents)
    counted = np.flatnonzero(~find_lists(*mentions, vocabulary)).astype(np.int32)
    return frequencies(mentions, counted, vocabulary.hierarchy.ancestors)[1]


def _mentions(folder: Path, documents: pl.DataFrame) -> Mentions:
    firsts, ends = (documents[name].to_numpy(writable=True) for name in ("first", "end"))
    if not (size := (folder / MENTIONS).stat().st_size // MENTION.itemsize):
        return Mentions(firsts, ends, np.empty(0, MENTION))
    return Mentions(firsts, ends, np.asarray(np.memmap(folder / MENTIONS, MENTION, "c", 0, size)))


def _pack(flags: Array) -> Array:
    return np.packbits(np.pad(flags, (0, -len(flags) % 64))).view(np.uint64)


@kernel
def _mark(postings: Ragged, terms: Array, size: int) -> Array:
    """Whether each of `size` documents names any of the terms."""
    held = np.zeros(size, np.bool_)
    for term in terms:
        for document in postings.values[postings.starts[term] : postings.starts[term + 1]]:
            held[document] = True
    return held


@kernel
def frequencies(mentions: Mentions, documents: Array, ancestors: Ragged) -> tuple[Array, Array]:
    """For each term, how many of the documents mention it, and how many it or one below it."""
    size = len(ancestors.starts) - 1
    direct, closed = np.zeros(size, np.int32), np.zeros(size, np.int32)
    named_in, held_in = np.full(size, -1, np.int32), np.full(size, -1, np.int32)
    for document in documents:
        for at in range(mentions.firsts[document], mentions.ends[document]):
            term = mentions.values[at]["term"]
            if named_in[term] == document:
                continue
            named_in[term] = document
            direct[term] += 1
            for ancestor in ancestors.values[ancestors.starts[term] : ancestors.starts[term + 1]]:
                closed[ancestor] += held_in[ancestor] != document
                held_in[ancestor] = document
    return direct, closed


@kernel
def _titled(mentions: Mentions, size: int) -> Array:
    """A document's mentions begin with those of its title."""
    counts, named_in = np.zeros(size, np.int32), np.full(size, -1, np.int32)
    for document in range(len(mentions.firsts)):
        for at in range(mentions.firsts[document], mentions.ends[document]):
            mention = mentions.values[at]
            if mention.field != _TITLE:
                break
            counts[mention.term] += named_in[mention.term] != document
            named_in[mention.term] = document
    return counts


@kernel
def _named(mentions: Mentions, size: int) -> Ragged:
    """The distinct terms that each document mentions."""
    starts, terms = (
        np.zeros(len(mentions.firsts) + 1, np.int64),
        np.empty(len(mentions.values), np.int32),
    )
    named_in, end = np.full(size, -1, np.int32), 0
    for document in range(len(mentions.firsts)):
        for mention in mentions.values[mentions.firsts[document] : mentions.ends[document]]:
            if named_in[mention.term] != document:
                named_in[mention.term], terms[end] = document, mention.term
                end += 1
        starts[document + 1] = end
    return Ragged(starts, terms[:end])
