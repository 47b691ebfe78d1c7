"""Putting one context's pairs through the rules.

Pairs are judged from the bottom of all three hierarchies upward, so each is judged knowing the
links that were kept below it.
"""

from typing import NamedTuple

import numpy as np

from ontolink.align.context import Sides, Within, in_own_words
from ontolink.align.numbering import Rows
from ontolink.align.pairs import Bar, Counts, Pairs
from ontolink.align.selection import rules
from ontolink.align.selection.homes import Atlas, expected_apart, find_homes, stands_in
from ontolink.align.selection.kept import Kept, keep, open_ledger, turn_to, unexplained
from ontolink.align.selection.strata import Strata, expected_within, rates_within, stratify
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, entries, row, runs


class Verdicts(NamedTuple):
    """For each pair, the first rule that removes it as each kind of link."""

    dependent: Array
    characteristic: Array

    @property
    def rules(self) -> Array:
        either = (self.dependent == rules.UNTESTED) | (self.characteristic == rules.KEPT)
        return np.where(either, self.characteristic, self.dependent)

    @property
    def kinds(self) -> Array:
        """For those that are kept, a position in `KINDS`."""
        return np.asarray(
            (self.dependent == rules.KEPT) + 2 * (self.characteristic == rules.KEPT) - 1
        )


class Case(NamedTuple):
    """The pairs of one context, with what is known of them before their documents are read."""

    pairs: Pairs
    verdicts: Verdicts
    general: Array
    """Whether each pair holds as well outside the context."""
    placing: bool
    """Whether a link must be where its documents are. The paper's need not."""
    local: int
    standing: Array
    """The context's local number, and how each other one stands to it."""


def select(
    sides: Sides, atlas: Atlas, within: Within, case: Case, below: Kept, sources: Array, bar: Bar
) -> Kept:
    """Complete the case's verdicts, and give the links kept. `below` has narrower contexts'."""
    pairs = case.pairs
    wanted = pairs.object[case.verdicts.dependent == rules.KEPT]
    strata = stratify(sources[within.rows], within.rows, sides.objects, wanted)
    rows = _judge(sides, atlas, within, case, below, strata, bar)
    kept = pairs.take(case.verdicts.rules == rules.KEPT)
    new = len(below.subject) + np.arange(len(kept.both))
    return Kept(kept.subject, kept.object, rows.take(new))


@kernel
def _judge(
    sides: Sides, atlas: Atlas, within: Within, case: Case, below: Kept, strata: Strata, bar: Bar
) -> Ragged:
    """Returns the rows of the links below and of the new ones."""
    pairs, (dependent, characteristic) = case.pairs, case.verdicts
    ledger = open_ledger(sides, below, len(pairs.both))
    for first, end in runs(pairs.subject):
        live: Array = first + np.flatnonzero(
            (dependent[first:end] == rules.KEPT) | (characteristic[first:end] == rules.KEPT)
        )
        if not len(live):
            continue
        subject = pairs.subject[first]
        margin = within.subjects.counts[subject]
        own_rows, own_ends, words = _own_rows(sides, within, pairs, live)
        rates = rates_within(strata, row(within.subjects.positions, subject))
        turn_to(ledger, row(sides.subjects.below, subject))
        for number, pair in enumerate(live):
            object = pairs.object[pair]
            table = Counts(pairs.both[pair], margin, within.object_counts[object], len(within.rows))
            own = own_rows.values[own_rows.starts[number] : own_ends[number]]
            _drop(dependent, pair, rules.TAUTOLOGY, rules.is_tautology(table, len(own), bar))
            _drop(characteristic, pair, rules.TAUTOLOGY, len(own) < bar.min_documents)
            if not _alive(case.verdicts, pair):
                continue
            fresh = unexplained(ledger, row(sides.objects.below, object), pair, own)
            _drop(dependent, pair, rules.ECHO, rules.is_echo(table, len(own), fresh, bar))
            _drop(characteristic, pair, rules.ECHO, rules.is_repeat(len(own), fresh, bar))
            if dependent[pair] == rules.KEPT:
                expected = expected_within(strata, rates, object)
                _drop(
                    dependent, pair, rules.ARTEFACT, rules.is_artefact(table, fresh, expected, bar)
                )
            if case.placing and _alive(case.verdicts, pair):
                phrases = words[own_rows.starts[number] : own_ends[number]]
                _place(sides, atlas, case, pair, table, own, phrases, fresh, bar)
            if _alive(case.verdicts, pair):
                keep(ledger, subject, object, own)
    return Ragged(np.array(ledger.starts), np.array(ledger.rows))


@kernel
def _place(
    sides: Sides,
    atlas: Atlas,
    case: Case,
    pair: int,
    table: Counts,
    own: Rows,
    words: Array,
    fresh: int,
    bar: Bar,
) -> None:
    """Drop a pair whose documents are elsewhere: under other terms, contexts, or everywhere."""
    dependent, characteristic = case.verdicts
    subject, object = case.pairs.subject[pair], case.pairs.object[pair]
    homes = find_homes(atlas, case.standing, case.local, table.total, own, words, sides.clashes)
    elsewhere = homes.rival or characteristic[pair] == rules.MISPLACED
    elsewhere = elsewhere or stands_in(sides.subjects, subject, own)
    elsewhere = elsewhere or stands_in(sides.objects, object, own)
    _drop(characteristic, pair, rules.MISPLACED, elsewhere or homes.narrower)
    _drop(dependent, pair, rules.MISPLACED, elsewhere)
    if dependent[pair] == rules.KEPT and homes.leading >= 0:
        expected = expected_apart(atlas, homes.leading, subject, object, table)
        _drop(dependent, pair, rules.MISPLACED, rules.is_artefact(table, fresh, expected, bar))
    _drop(dependent, pair, rules.GENERAL, case.general[pair] and characteristic[pair] != rules.KEPT)


@kernel
def _drop(verdicts: Array, pair: int, rule: int, applies: bool) -> None:
    """Only the first rule that applies is recorded."""
    if applies and verdicts[pair] == rules.KEPT:
        verdicts[pair] = rule


@kernel
def _alive(verdicts: Verdicts, pair: int) -> bool:
    """Whether the pair is still a link of either kind."""
    return bool(
        verdicts.dependent[pair] == rules.KEPT or verdicts.characteristic[pair] == rules.KEPT
    )


@kernel
def _own_rows(
    sides: Sides, within: Within, pairs: Pairs, live: Array
) -> tuple[Ragged, Array, Array]:
    """For some pairs of one subject, the rows that have both terms in words of their own. Each
    pair has room for all of its documents, and the second result is where its content ends. The
    third has, for each of those rows, the two terms' phrases."""
    (subjects, objects, clashes), holders = sides, within.subjects
    slot, starts = np.full(len(objects.terms), -1, np.int32), np.zeros(len(live) + 1, np.int64)
    for number, pair in enumerate(live):
        slot[pairs.object[pair]] = number
        starts[number + 1] = starts[number] + pairs.both[pair]
    rows, ends = np.empty(starts[-1], np.int32), starts[:-1].copy()
    words = np.empty((len(rows), 2), np.uint64)
    for holder in entries(holders.positions, pairs.subject[live[0]]):
        position = holders.positions.values[holder]
        row, context = within.rows[position], within.traces[position].phrases
        mine = subjects.traces[subjects.held.starts[row] + holders.offsets[holder]].phrases
        for entry in entries(objects.held, row):
            number = slot[np.uint32(objects.held.values[entry])]
            if number < 0:
                continue
            theirs = objects.traces[entry].phrases
            if in_own_words(mine, theirs, context, clashes):
                rows[ends[number]] = row
                words[ends[number], 0], words[ends[number], 1] = mine, theirs
                ends[number] += 1
    return Ragged(starts, rows), ends, words
