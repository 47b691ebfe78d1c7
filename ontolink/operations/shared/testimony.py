"""What each document of some links claims, read once however many links rest on the same words."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from ontolink import claims
from ontolink.claims.claim import ASSOCIATED, CHEMICALS, CLAIM, CONDITIONS, NEITHER
from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged
from ontolink.compute.workers import HERE, Workers
from ontolink.corpus.document import FIELDS, Document
from ontolink.ontology.categories import Category
from ontolink.operations.shared.quoting import QUOTE, are_listed, clarity, quote
from ontolink.operations.shared.reader import Reader
from ontolink.operations.shared.witnesses import Witnesses, witnesses

_CHARACTERS_IN_MEMORY = 30_000_000
_REMEMBERED = 4_000_000
_KNOWN = np.dtype(
    [("key", "u8"), ("claim", CLAIM), ("clarity", "f4"), ("listed", "?"), ("wording", "u8")],
    align=True,
)
_DESCRIBED, _AGENTS = (*CONDITIONS, Category.PROCESS), (*CHEMICALS, Category.GENE)
_NAMES_AT_ONE_PLACE = 4
_TEXTS = pl.Schema({"sentence": pl.String, "between": pl.String})
_GONE = Document("")
"""Stands for a document that has changed since the snapshot."""


class Testimony(NamedTuple):
    """One row for each document of each link."""

    triples: Array
    """One row for each link."""
    witnesses: Witnesses
    claims: Ragged
    clarity: Array
    """Of the claim's sentence. It is 0 where no sentence names both terms."""
    listed: Array
    """Whether that sentence has the two as items of a list."""
    wording: Array
    """The same for documents with the same sentence."""


class Hearing:
    """It remembers its claims, as a link and its echoes rest on the same mentions."""

    def __init__(self, reader: Reader, pool: Workers = HERE) -> None:
        self._reader, self._snapshot, self._pool = reader, reader.snapshot, pool
        self._known = np.empty(0, _KNOWN)

    def testimony(self, triples: Array, documents: Ragged) -> Testimony:
        """Row `i` of `documents` has those of `triples[i]`."""
        found = witnesses(self._snapshot, triples, documents)
        keys, firsts, places = np.unique(found.facts["key"], True, True)
        known = self._known[: _REMEMBERED * (len(self._known) < _REMEMBERED)]
        at = np.searchsorted(known["key"], keys)
        new = np.append(known["key"], np.uint64(0))[at] != keys
        self._known = np.insert(known, at[new], self._read(triples, found, firsts[new]))
        each = self._known[np.searchsorted(self._known["key"], keys)][places]
        read = Ragged(documents.starts, each["claim"])
        return Testimony(triples, found, read, each["clarity"], each["listed"], each["wording"])

    def quotes(self, testimony: Testimony, rows: Array) -> pl.DataFrame:
        """The `title` and `QUOTE` of these rows, which are null if the document has changed."""
        facts, subjects, objects = testimony.witnesses
        _, firsts, places = np.unique(facts["key"][rows], True, True)
        rows, mentions = rows[firsts], self._snapshot.mentions.values
        read = testimony.claims.values[rows][["field", "start", "end"]].tolist()
        quotes: list[tuple[object, ...]] = [(None,) * (1 + len(QUOTE))] * len(rows)
        for some, documents, numbers in self._documents(facts["document"][rows]):
            for at, number in zip(some.tolist(), numbers.tolist(), strict=True):
                if (document := documents[number]) is not _GONE:
                    sides = mentions[subjects.row(rows[at])], mentions[objects.row(rows[at])]
                    quotes[at] = document.title, *quote(document, *sides, read[at])
        return pl.DataFrame(quotes, {"title": pl.String, **QUOTE}, orient="row")[places]

    def _read(self, triples: Array, found: Witnesses, rows: Array) -> Array:
        facts, known = found.facts[rows], np.zeros(len(rows), _KNOWN)
        known["key"] = known["wording"] = facts["key"]
        known["claim"]["kind"] = ASSOCIATED
        distinct = np.flatnonzero(facts["distinct"])
        for some, documents, numbers in self._documents(facts["document"][distinct]):
            at, mentions = distinct[some], self._snapshot.mentions.values
            sides = [side.take(rows[at]) for side in (found.subjects, found.objects)]
            ones, twos = (Ragged(side.starts, mentions[side.values]) for side in sides)
            kinds = self._snapshot.vocabulary.categories[triples[facts["link"][at], :2]].T
            read = claims.read_claims(
                documents, numbers, ones, twos, kinds[0], kinds[1], self._pool
            )
            known["claim"][at] = read = self._of_things(read, sides, facts["document"][at])
            (has_one, one), (has_two, two) = _first_named(ones, read), _first_named(twos, read)
            whole = np.flatnonzero(has_one & has_two)
            gaps = np.minimum(one["end"], two["end"]), np.maximum(one["start"], two["start"])
            spans = np.column_stack([numbers, read["field"], read["start"], read["end"], *gaps])
            texts = [
                ((text := getattr(documents[number], FIELDS[field]))[start:end], text[first:last])
                for number, field, start, end, first, last in spans[whole].tolist()
            ]
            said, between = pl.DataFrame(texts, _TEXTS, orient="row")
            listed = are_listed(between) & (read["kind"][whole] == ASSOCIATED)
            known["listed"][at[whole]] = listed
            known["clarity"][at[whole]] = clarity(said) / (1 + 3 * listed)
            known["wording"][at[whole]] = said.hash()
        return known

    def _of_things(self, read: Array, sides: list[Ragged], documents: Array) -> Array:
        """Take back each claim whose sentence names a term only to describe the disease or process
        that follows it. A drug for "refractory asthma" does not lower "refractory"."""
        (_, ends, mentions), categories = (
            self._snapshot.mentions,
            self._snapshot.vocabulary.categories,
        )
        read = read.copy()
        for side in sides:
            own, last = mentions[side.values], ends[documents[side.owners()]] - 1
            describes = np.zeros(len(own), bool)
            for step in range(1, _NAMES_AT_ONE_PLACE + 1):
                after = mentions[np.minimum(side.values + step, last)]
                follows = (after["start"] == own["end"] + 1) & (after["field"] == own["field"])
                describes |= follows & np.isin(categories[after["term"]], _DESCRIBED)
            describes &= ~np.isin(categories[own["term"]], _AGENTS)
            named = Ragged(side.starts, own)
            mere = _first_named(named, read)[0] & ~_first_named(named, read, ~describes)[0]
            mere &= read["kind"] != ASSOCIATED
            read["kind"][mere], read["actor"][mere], read["confidence"][mere] = (
                ASSOCIATED,
                NEITHER,
                0,
            )
        return read

    def _documents(self, numbers: Array) -> Iterator[tuple[Array, list[Document], Array]]:
        """A few documents at a time: positions in `numbers`, the documents, and which each is."""
        wanted, places = np.unique(numbers, return_inverse=True)
        table = self._snapshot.table.select("id", "length")[wanted]
        portions = np.cumsum(table["length"].to_numpy()) // _CHARACTERS_IN_MEMORY
        for portion in np.unique(portions):
            first, end = np.searchsorted(portions, [portion, portion + 1]).tolist()
            found = self._reader.mentions(ids := table["id"][first:end].to_list())
            some = np.flatnonzero((first <= places) & (places < end))
            yield some, [found[id][0] if id in found else _GONE for id in ids], places[some] - first


def _first_named(side: Ragged, read: Array, among: Array | bool = True) -> tuple[Array, Array]:
    """Whether the sentence of each claim has a mention of this side, and the first one."""
    mentions, owners = side.values, side.owners()
    claim = read[owners]
    inside = (claim["start"] <= mentions["start"]) & (mentions["start"] < claim["end"])
    at = np.flatnonzero(among & inside & (mentions["field"] == claim["field"]))
    rows, firsts = np.unique(owners[at], return_index=True)
    named, found = np.zeros(len(read), bool), np.zeros(len(read), mentions.dtype)
    named[rows], found[rows] = True, mentions[at[firsts]]
    return named, found
