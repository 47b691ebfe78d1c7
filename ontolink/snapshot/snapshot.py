"""The mentions of every document as memory-mapped arrays: all that an alignment reads."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, transpose
from ontolink.io.cache import map_arrays, save_arrays
from ontolink.ontology.vocabulary import NO_CONTEXT, Vocabulary
from ontolink.options import Filters
from ontolink.recognize.mentions import MENTION
from ontolink.snapshot.company import Company, find_company, scales

NO_YEAR = 0


class Mentions(NamedTuple):
    """Document `d` has `values[firsts[d]:ends[d]]`."""

    firsts: Array
    ends: Array
    values: Array


class Snapshot:
    """Documents are numbered by source, then length, then id. So any store gives the same
    numbers, and documents that are alike are neighbours."""

    MENTIONS = "mentions.bin"

    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        self.folder, self.key, self.vocabulary = folder, folder.name, vocabulary
        arrays = map_arrays(folder)
        self.ids = pl.read_ipc(folder / "ids.arrow")["id"]
        self.source_names: list[str] = pl.read_ipc(folder / "sources.arrow")["source"].to_list()
        self.sources, self.years = arrays["sources"], arrays["years"]
        self.mentions = Mentions(arrays["firsts"], arrays["ends"], _map(folder / self.MENTIONS))
        self.postings = Ragged(arrays["starts"], arrays["postings"])
        """For each term, the documents that mention that very term."""
        self.totals = arrays["totals"]
        """For each term, how many documents mention it or a term below it."""
        companions = Ragged(arrays["companion_starts"], arrays["companions"])
        self.company = Company(companions, arrays["closeness"], arrays["scale"])
        self._bits: Callable[[int], Array] = lru_cache(maxsize=max(64, 2**31 // (len(self) + 1)))(
            lambda term: _pack(self.holds(term))
        )

    @classmethod
    def write(cls, folder: Path, documents: pl.DataFrame, vocabulary: Vocabulary) -> None:
        """Finish a folder that has its mentions. `documents` describes them in that order."""
        documents = documents.with_columns(ends=pl.col("size").cum_sum())
        documents = documents.sort("source", "length", "id")
        documents.select("id").write_ipc(folder / "ids.arrow")
        documents.select(pl.col("source").unique().sort()).write_ipc(folder / "sources.arrow")
        columns = documents.select(
            firsts=pl.col("ends") - pl.col("size"),
            ends="ends",
            sources=pl.col("source").rle_id().cast(pl.Int32),
            years=pl.col("year").fill_null(NO_YEAR),
        )
        arrays = {column.name: column.to_numpy(writable=True) for column in columns}
        mentions = Mentions(arrays["firsts"], arrays["ends"], _map(folder / cls.MENTIONS))
        everyone = np.arange(documents.height, dtype=np.int32)
        named = _named(mentions, len(vocabulary))
        postings = transpose(named, len(vocabulary))
        company = find_company(named, postings, vocabulary.ontology_numbers, scales(postings))
        arrays |= {
            "starts": postings.starts,
            "postings": postings.values,
            "totals": frequencies(mentions, everyone, vocabulary.hierarchy.ancestors)[1],
            "companion_starts": company.companions.starts,
            "companions": company.companions.values,
            "closeness": company.closeness,
            "scale": company.scale,
        }
        save_arrays(folder, arrays)

    def __len__(self) -> int:
        return len(self.years)

    def holds(self, term: int) -> Array:
        """Whether each document mentions the term or one below it. All are in `NO_CONTEXT`."""
        if term == NO_CONTEXT:
            return np.ones(len(self), bool)
        return _mark(self.postings, self.vocabulary.hierarchy.descendants.row(term), len(self))

    def allowed(self, filters: Filters) -> Array:
        allowed = np.ones(len(self), bool)
        if filters.years:
            first, last = filters.years
            allowed &= (self.years >= first) & (self.years <= last) & (self.years != NO_YEAR)
        if filters.sources:
            chosen = np.array([name in filters.sources for name in self.source_names], bool)
            allowed &= chosen[self.sources]
        return allowed

    def documents(self, terms: tuple[int, ...], filters: Filters) -> Array:
        """The numbers of the documents that have all of these terms."""
        held = self.allowed(filters)
        for term in terms:
            held &= self.holds(term)
        return np.flatnonzero(held).astype(np.int32)

    def count(self, conjunctions: Array, filters: Filters) -> Array:
        allowed = _pack(self.allowed(filters))

        def counts() -> Iterator[int]:
            for terms in conjunctions.tolist():
                held = allowed
                for term in terms:
                    held = held & self._bits(term)
                yield np.bitwise_count(held).sum()

        return np.fromiter(counts(), np.int64)


def _map(path: Path) -> Array:
    empty = not path.stat().st_size
    return np.empty(0, MENTION) if empty else np.asarray(np.memmap(path, MENTION, mode="c"))


def _pack(flags: Array) -> Array:
    return np.packbits(np.pad(flags, (0, -len(flags) % 64))).view(np.uint64)


@kernel
def _mark(postings: Ragged, terms: Array, size: int) -> Array:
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
