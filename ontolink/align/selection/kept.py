"""The bookkeeping of kept links: which documents the links below a pair already explain."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontolink.align.context import Sides
from ontolink.align.numbering import LocalTerms, Rows
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, stack


class Kept(NamedTuple):
    """Links that were kept, as the links above them need to know them."""

    subject: LocalTerms
    object: LocalTerms
    rows: Ragged
    """Of the documents that mention both terms in words of their own."""


_NONE = np.empty(0, np.int32)
NONE_KEPT = Kept(_NONE, _NONE, Ragged(np.zeros(1, np.int64), _NONE))


def all_kept(parts: Sequence[Kept]) -> Kept:
    subjects, objects, rows = zip(NONE_KEPT, *parts, strict=True)
    return Kept(np.concatenate(subjects), np.concatenate(objects), stack(rows))


class _Chains(NamedTuple):
    """A linked list of links for each local term, ending in -1."""

    heads: Array
    nexts: Array


class Ledger(NamedTuple):
    """The links of narrower contexts, and then those kept so far in this one."""

    objects: list[int]
    starts: list[int]
    rows: list[int]
    """With `starts`, a growing `Kept.rows`."""
    by_subject: _Chains
    by_object: _Chains
    """Only the links whose subject is the one at hand, or below it."""
    explained_for: Array
    """For each row, the last pair with a link below it that has this row."""


@kernel
def open_ledger(sides: Sides, below: Kept, pairs: int) -> Ledger:
    """A ledger of the links `below`, with room for that many `pairs` more."""
    room = len(below.subject) + pairs
    by_subject = _Chains(np.full(len(sides.subjects.terms), -1), np.full(room, -1))
    by_object = _Chains(np.full(len(sides.objects.terms), -1), np.full(room, -1))
    for link, subject in enumerate(below.subject):
        _chain(by_subject, subject, link)
    starts, rows = list(below.rows.starts), list(below.rows.values)
    explained_for = np.full(len(sides.subjects.held.starts), -1, np.int32)
    return Ledger(list(below.object), starts, rows, by_subject, by_object, explained_for)


@kernel
def turn_to(ledger: Ledger, subjects: LocalTerms) -> None:
    """Get ready for the pairs of one subject, given as itself and all below it."""
    ledger.by_object.heads[:] = -1
    for subject in subjects:
        link = ledger.by_subject.heads[subject]
        while link >= 0:
            _chain(ledger.by_object, ledger.objects[link], link)
            link = ledger.by_subject.nexts[link]


@kernel
def unexplained(ledger: Ledger, objects: LocalTerms, pair: int, rows: Rows) -> int:
    """How many of a pair's rows no link below it has. `objects` are its own and all below."""
    for object in objects:
        link = ledger.by_object.heads[object]
        while link >= 0:
            for at in range(ledger.starts[link], ledger.starts[link + 1]):
                ledger.explained_for[np.uint32(ledger.rows[at])] = pair
            link = ledger.by_object.nexts[link]
    count = 0
    for row in rows:
        count += ledger.explained_for[np.uint32(row)] != pair
    return count


@kernel
def keep(ledger: Ledger, subject: int, object: int, rows: Rows) -> None:
    """Enter a link of the subject at hand."""
    _chain(ledger.by_subject, subject, len(ledger.objects))
    _chain(ledger.by_object, object, len(ledger.objects))
    ledger.objects.append(object)
    ledger.rows.extend(rows)
    ledger.starts.append(len(ledger.rows))


@kernel
def _chain(chains: _Chains, local: int, link: int) -> None:
    """Put a link at the head of a term's list."""
    chains.nexts[link], chains.heads[local] = chains.heads[local], link
