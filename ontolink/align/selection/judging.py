"""Putting one context's pairs through the rules.

Pairs are judged from the bottom of all three hierarchies upward, so each is judged knowing the
links that were kept below it.
"""

import numpy as np

from ontolink.align.context import Sides, Within, in_own_words
from ontolink.align.pairs import Bar, Counts, Pairs
from ontolink.align.selection import rules
from ontolink.align.selection.kept import Kept, keep, open_ledger, turn_to, unexplained
from ontolink.align.selection.strata import Strata, expected_within, rates_within, stratify
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, entries, row, runs


def select(
    sides: Sides, within: Within, pairs: Pairs, below: Kept, sources: Array, bar: Bar
) -> tuple[Array, Kept]:
    """Each pair's rule, and the links kept here. `below` has those of narrower contexts."""
    strata = stratify(sources[within.rows], within.rows, sides.objects, pairs.object)
    verdicts, rows = _judge(sides, within, pairs, below, strata, bar)
    kept = pairs.take(verdicts == rules.KEPT)
    new = len(below.subject) + np.arange(len(kept.both))
    return verdicts, Kept(kept.subject, kept.object, rows.take(new))


@kernel
def _judge(
    sides: Sides, within: Within, pairs: Pairs, below: Kept, strata: Strata, bar: Bar
) -> tuple[Array, Ragged]:
    """The first rule that removes each pair, and the rows of the links below and the new ones."""
    verdicts = np.full(len(pairs.both), rules.KEPT, np.uint8)
    ledger = open_ledger(sides, below, len(pairs.both))
    for first, end in runs(pairs.subject):
        subject = pairs.subject[first]
        margin = within.subjects.counts[subject]
        own_rows, own_ends = _own_rows(sides, within, pairs, first, end)
        rates = rates_within(strata, row(within.subjects.positions, subject))
        turn_to(ledger, row(sides.subjects.below, subject))
        for pair in range(first, end):
            object = pairs.object[pair]
            table = Counts(pairs.both[pair], margin, within.object_counts[object], len(within.rows))
            own = own_rows.values[own_rows.starts[pair - first] : own_ends[pair - first]]
            if rules.is_negative(table):
                verdicts[pair] = rules.NEGATIVE
            elif rules.is_tautology(table, len(own), bar):
                verdicts[pair] = rules.TAUTOLOGY
            else:
                fresh = unexplained(ledger, row(sides.objects.below, object), pair, own)
                if rules.is_echo(table, len(own), fresh, bar):
                    verdicts[pair] = rules.ECHO
                elif rules.is_artefact(table, fresh, expected_within(strata, rates, object), bar):
                    verdicts[pair] = rules.ARTEFACT
                else:
                    keep(ledger, subject, object, own)
    return verdicts, Ragged(np.array(ledger.starts), np.array(ledger.rows))


@kernel
def _own_rows(
    sides: Sides, within: Within, pairs: Pairs, first: int, end: int
) -> tuple[Ragged, Array]:
    """For pairs of one subject, the rows that have both terms in words of their own. Each pair has
    room for all of its documents, and the second result is where its content ends."""
    (subjects, objects, clashes), holders = sides, within.subjects
    slot, starts = np.full(len(objects.terms), -1, np.int32), np.zeros(end - first + 1, np.int64)
    for number in range(end - first):
        slot[pairs.object[first + number]] = number
        starts[number + 1] = starts[number] + pairs.both[first + number]
    rows, ends = np.empty(starts[-1], np.int32), starts[:-1].copy()
    for holder in entries(holders.positions, pairs.subject[first]):
        position = holders.positions.values[holder]
        row, context = within.rows[position], within.traces[position].phrases
        mine = subjects.traces[subjects.held.starts[row] + holders.offsets[holder]].phrases
        for entry in entries(objects.held, row):
            number = slot[np.uint32(objects.held.values[entry])]
            if number >= 0 and in_own_words(mine, objects.traces[entry].phrases, context, clashes):
                rows[ends[number]] = row
                ends[number] += 1
    return Ragged(starts, rows), ends
