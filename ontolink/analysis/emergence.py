"""Which links take a rising share of their context's documents.

Without a trend, a link's documents are a random draw from those of its context, however fast
these grow. The test asks whether they are younger than such a draw.
"""

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, group, starts_of, transpose
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.snapshot.snapshot import Mentions, Snapshot
from ontolink.statistics.discoveries import q_values

_SLOPES = np.concatenate([[0], np.geomspace(0.001, 4, 200)])
"""The yearly increases of the log share that are tried."""
_LONG = 0.9
"""Documents past this quantile of length weigh the same, so that a few full texts do not rule."""
_LINKS_AT_ONCE = 10_000
_TEST = pl.Schema(
    {
        **dict.fromkeys(["both", "documents", "first_year"], pl.Int64),
        **dict.fromkeys(["mean_year", "expected_year", "growth", "p", "log10_p"], pl.Float64),
    }
)


def rising(snapshot: Snapshot, dated: Array, links: pl.DataFrame) -> pl.DataFrame:
    """Test rows of `subject`, `object` and `context` on the documents that are flagged `dated`."""
    links = links.sort("context")
    held = _documents_of(snapshot, np.flatnonzero(dated), links.to_numpy())
    contexts, sizes = np.unique(links["context"].to_numpy(), return_counts=True)
    parts, starts = [links.clear().hstack(_TEST.to_frame())], starts_of(sizes)
    for context, first, end in zip(contexts, starts[:-1], starts[1:], strict=True):
        documents = np.flatnonzero(snapshot.holds(context) & dated)
        if not len(documents):
            continue
        timeline = _Timeline(snapshot, documents)
        for at in range(first, end, _LINKS_AT_ONCE):
            chosen = np.arange(at, min(at + _LINKS_AT_ONCE, end))
            chosen = chosen[held.starts[chosen + 1] > held.starts[chosen]]
            if len(chosen):
                parts.append(links[chosen].hstack(timeline.test(held.take(chosen))))
    rows = pl.concat(parts)
    return rows.with_columns(q=q_values(rows["p"].to_numpy()))


class _Timeline:
    """The years of one context's documents. Each source is compared only with itself."""

    def __init__(self, snapshot: Snapshot, documents: Array) -> None:
        self._snapshot, self._size = snapshot, len(documents)
        years, sources = snapshot.years[documents], snapshot.sources[documents]
        firsts = np.flatnonzero(np.diff(sources, prepend=-1))
        self._sources, self._latest = sources[firsts], np.maximum.reduceat(years, firsts)
        source = np.searchsorted(self._sources, sources)
        ages = self._latest[source] - years
        span = int(ages.max()) + 1
        cells, shape = source * span + ages, (len(firsts), span)
        mentions = snapshot.mentions.ends[documents] - snapshot.mentions.firsts[documents]
        mentions = np.minimum(mentions, max(np.quantile(mentions, _LONG), 2))
        # Texts have grown longer, which raises every pair's share. A pair's chance lies between
        # being the same in each document and growing with the document's pairs of mentions.
        self._chances = []
        for weights in None, mentions**2 + 1e-9:
            mass = np.bincount(cells, weights, shape[0] * span).reshape(shape)
            self._chances.append(mass / mass.sum(axis=1, keepdims=True))
        self._ages = np.arange(span)

    def test(self, held: Ragged) -> pl.DataFrame:
        """`held` has each link's documents, at least one."""
        years, both, firsts = self._snapshot.years[held.values], held.sizes(), held.starts[:-1]
        source = np.searchsorted(self._sources, self._snapshot.sources[held.values])
        shape = len(both), len(self._sources)
        cells = held.owners().astype(np.int64) * shape[1] + source
        counts = np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)
        age = np.add.reduceat(self._latest[source] - years, firsts, dtype=np.float64)
        # At every slope, the likelihood ratio bounds p from above (Chernoff), even for a link
        # with three documents, where a normal approximation would not.
        tilts = np.exp(-np.outer(self._ages, _SLOPES))
        gains = [-np.outer(age, _SLOPES) - counts @ np.log(each @ tilts) for each in self._chances]
        log_p = -np.maximum(np.minimum(*(gain.max(axis=1) for gain in gains)), 0)
        # Half a year more keeps the slope finite when all documents are from the last year.
        slope = _SLOPES[(gains[0] - _SLOPES / 2).argmax(axis=1)]
        columns = {
            "both": both,
            "documents": np.full(len(both), self._size),
            "first_year": np.minimum.reduceat(years, firsts),
            "mean_year": np.add.reduceat(years, firsts, dtype=np.float64) / both,
            "expected_year": counts @ (self._latest - self._chances[0] @ self._ages) / both,
            "growth": np.exp(slope),
            "p": np.exp(log_p),
            "log10_p": log_p / np.log(10),
        }
        return pl.DataFrame(columns, _TEST)


def _documents_of(snapshot: Snapshot, documents: Array, triples: Array) -> Ragged:
    """For each row of terms, those of the documents that have all three."""
    triples = np.where(triples == NO_CONTEXT, triples[:, :1], triples)
    triples = np.take_along_axis(triples, snapshot.totals[triples].argsort(axis=1), axis=1)
    order = triples[:, 0].argsort()
    by_rarest = group(triples[order, 0], order, len(snapshot.totals))
    ancestors = snapshot.vocabulary.hierarchy.ancestors
    wanted = np.isin(ancestors.values, triples)
    ancestors = group(ancestors.owners()[wanted], ancestors.values[wanted], len(snapshot.totals))
    found = _match(
        snapshot.mentions, documents, ancestors, by_rarest, np.ascontiguousarray(triples[order, 1:])
    )
    held = transpose(found, len(triples))
    return held._replace(values=documents[held.values])


@kernel
def _match(
    mentions: Mentions, documents: Array, ancestors: Ragged, by_rarest: Ragged, others: Array
) -> Ragged:
    """Each document's triples. One is looked at only in the documents of its rarest term."""
    size = len(ancestors.starts) - 1
    held_in, terms = np.full(size, -1, np.int64), np.empty(size, np.int32)
    starts = np.zeros(len(documents) + 1, np.int64)
    found, end = np.empty(2 * len(others), np.int32), 0
    for row, document in enumerate(documents):
        count = 0
        for at in range(mentions.firsts[document], mentions.ends[document]):
            term = mentions.values[at]["term"]
            if held_in[term] == document:
                continue
            for entry in range(ancestors.starts[term], ancestors.starts[term + 1]):
                ancestor = ancestors.values[entry]
                if held_in[ancestor] != document:
                    held_in[ancestor], terms[count] = document, ancestor
                    count += 1
        if end + len(others) > len(found):
            found = np.concatenate((found, found))
        for term in terms[:count]:
            for at in range(by_rarest.starts[term], by_rarest.starts[term + 1]):
                if held_in[others[at, 0]] == document and held_in[others[at, 1]] == document:
                    found[end] = by_rarest.values[at]
                    end += 1
        starts[row + 1] = end
    return Ragged(starts, found[:end])
