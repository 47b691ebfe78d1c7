"""Where a link's documents are: in which contexts, and under which narrower terms."""

from typing import NamedTuple

import numpy as np

from ontolink.align.context import Clashes, in_own_words
from ontolink.align.numbering import Rows
from ontolink.align.pairs import Counts
from ontolink.align.profile import Profile
from ontolink.align.selection.rules import MOST
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, common, entries, row

UNRELATED, BELOW, ABOVE = range(3)
"""How another context stands to the one at hand, which is above itself."""
_FAR_MORE = 1.5


class Atlas(NamedTuple):
    """Every context that says something, and the rows of each local term of the three roles."""

    contexts: Profile
    context_rows: Ragged
    subject_rows: Ragged
    object_rows: Ragged


class Homes(NamedTuple):
    narrower: bool
    """A context below this one holds most of the documents."""
    rival: bool
    """Most of them name an unrelated context, and are far more about it than about this one."""
    leading: int
    """The context below with the most documents more than its size predicts, or -1."""


@kernel
def find_homes(
    atlas: Atlas, standing: Array, local: int, size: int, rows: Rows, words: Array, clashes: Clashes
) -> Homes:
    """The context `local` has `size` documents. `words` has the phrases of the link's two terms
    in each row, which a narrower context holds only if they are not just its name."""
    contexts = atlas.contexts
    held, named = np.zeros(len(standing), np.int32), np.zeros(len(standing), np.int32)
    weight, met = np.zeros(len(standing), np.int32), []
    for at, document in enumerate(rows):
        for entry in entries(contexts.held, document):
            trace, other = contexts.traces[entry], contexts.held.values[entry]
            if not weight[other]:
                met.append(other)
            weight[other] += trace.direct + trace.inherited
            named[other] += trace.direct > 0
            held[other] += in_own_words(words[at, 0], words[at, 1], trace.phrases, clashes)
    most, narrower, rival, leading, excess = MOST * len(rows), False, False, -1, 0.0
    for other in met:
        if standing[other] == UNRELATED:
            rival |= named[other] >= most and weight[other] > _FAR_MORE * weight[local]
        elif standing[other] == BELOW:
            narrower |= held[other] >= most
            more = held[other] - len(rows) * len(row(atlas.context_rows, other)) / size
            if more > excess or (more == excess and other < leading):
                leading, excess = other, more
    return Homes(narrower, rival, leading)


@kernel
def expected_apart(atlas: Atlas, part: int, subject: int, object: int, table: Counts) -> float:
    """The shared documents that chance predicts within a narrower context and the rest, apart.
    Terms that each concentrate in it are dependent in every context above."""
    rows = row(atlas.context_rows, part)
    one = len(common(row(atlas.subject_rows, subject), rows))
    other = len(common(row(atlas.object_rows, object), rows))
    rest = (table.subject - one) * (table.object - other) / max(table.total - len(rows), 1)
    return one * other / len(rows) + rest


@kernel
def stands_in(side: Profile, local: int, rows: Rows) -> bool:
    """Whether the term only stands in for one below it, which most of the rows hold, while under
    half of them name the term itself."""
    below = row(side.below, local)
    if len(below) == 1:
        return False
    held, named = np.zeros(len(side.terms), np.int32), 0
    for document in rows:
        for entry in entries(side.held, document):
            held[side.held.values[entry]] += 1
            named += side.held.values[entry] == local and side.traces[entry].direct > 0
    held[local] = 0
    return 2 * named < len(rows) and bool(held[below].max() >= MOST * len(rows))
