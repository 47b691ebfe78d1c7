"""The terms that set one context apart from another, or from its siblings."""

from typing import NamedTuple

import numpy as np

from ontolink.align.numbering import Documents, Terms
from ontolink.align.portrait import Portrait
from ontolink.compute.columns import take
from ontolink.compute.compiled import Array
from ontolink.statistics.tables import Tables, log_rate_ratio

_ENOUGH_DOCUMENTS = 20
_CLEARLY_MORE = 1.5


class Contrast(NamedTuple):
    term: Terms
    here: Array
    there: Array
    """Its documents on each side."""


def family(portrait: Portrait) -> int | None:
    """The narrowest term above the context that says something, and has enough other documents."""
    corpus, totals = portrait.studio.corpus, portrait.studio.totals
    above = corpus.hierarchy.ancestors.row(portrait.context)
    others = totals[above] - len(portrait.documents)
    above = above[others >= max(_ENOUGH_DOCUMENTS, len(portrait.documents) / 10)]
    parents = np.isin(above, corpus.hierarchy.parents.row(portrait.context))
    above = above[parents | ~corpus.too_broad[above]]
    return int(above[totals[above].argmin()]) if len(above) else None


def contrast(portrait: Portrait, terms: Terms, others: Documents, most: int) -> Contrast:
    """Those of the terms that are clearly more frequent here than in the other documents, by how
    much more of the context they take in."""
    here = Tables.of(portrait.counts[1][terms], 0, 0, len(portrait.documents))
    there = Tables.of(portrait.studio.count(others)[1][terms], 0, 0, len(others))
    ratio, reach = log_rate_ratio(here, there)
    clear = np.flatnonzero(ratio - reach > np.log(_CLEARLY_MORE))
    best = clear[np.argsort(-(here.both * ratio)[clear], kind="stable")][: most or None]
    return take(Contrast(terms, here.both, there.both), best)
