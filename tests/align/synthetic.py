"""Snapshots made straight from hierarchies and mentions, with no text and no store."""

import tempfile
from pathlib import Path

import numpy as np
import polars as pl

from ontolink.align.alignment import Alignment
from ontolink.compute.workers import HERE
from ontolink.ontology.model import EDGES, RETIRED, TERMS, Ontology
from ontolink.ontology.vocabulary import Vocabulary
from ontolink.options import AlignOptions
from ontolink.recognize import MENTION
from ontolink.snapshot.segments import open_snapshot
from ontolink.snapshot.state import Batch, Row, State

NAMES = "abc"
STOP = "."


def ontology(name, parents):
    """`parents[i]` lists the parents of term `i`."""
    ids = [f"{name.upper()}:{number:04}" for number in range(len(parents))]
    terms = [(id, id, "", "", [], [], [], []) for id in ids]
    edges = [(ids[child], "is_a", ids[p]) for child, some in enumerate(parents) for p in some]
    tables = pl.DataFrame(terms, TERMS, orient="row"), pl.DataFrame(edges, EDGES, orient="row")
    return Ontology(name, "", *tables, RETIRED.to_frame())


def snapshot(folder, hierarchies, documents, sources=None):
    """Each document lists phrases. A phrase is a term's number, or a tuple of overlapping ones.
    Sentences end at each `STOP` or, in a document with none, after four phrases."""
    folder = Path(tempfile.mkdtemp(dir=folder))
    Vocabulary.write(folder, list(map(ontology, NAMES, hierarchies)))
    vocabulary = Vocabulary(folder, "")
    mentions = list(map(_mentions, documents))
    lengths = np.random.default_rng(0).permutation(len(documents))
    rows = [
        Row(
            f"d{n}",
            2000,
            lengths[n] * 100 // len(documents),
            source,
            "batch",
            0,
            np.array(own, MENTION).tobytes(),
        )
        for n, (own, source) in enumerate(
            zip(mentions, sources or [""] * len(documents), strict=True)
        )
    ]
    state = State({"batch": Batch(len(rows), 0)} if rows else {})
    return open_snapshot(folder / "snapshots", state, lambda _: filter(None, [rows]), vocabulary)


def _mentions(phrases):
    stops = np.cumsum([phrase is STOP for phrase in phrases])
    return [
        (term, 10 * at, 10 * at + 5, stops[at] if stops[-1] else at // 4, 1, 0)
        for at, phrase in enumerate(phrases)
        if phrase is not STOP
        for term in (phrase if isinstance(phrase, tuple) else [phrase])
    ]


def align(snapshot, subjects="a", objects="b", contexts="c", **options):
    """The links and the counts of an alignment of whole ontologies."""
    whole, options = snapshot.vocabulary.whole, AlignOptions(**options)
    with tempfile.TemporaryDirectory() as scratch:
        alignment = Alignment(
            snapshot,
            (whole(subjects), whole(objects), contexts and whole(contexts)),
            options,
            lambda terms: snapshot.count(terms, options),
            HERE,
            Path(scratch),
        )
        return pl.concat(alignment.links()), alignment.counts


def numbers(snapshot, links):
    """Each link's three terms, by number."""
    ends = (snapshot.vocabulary.numbers(links[end]) for end in ("subject", "object", "context"))
    return list(zip(*ends, strict=True))


def tree(depth, fan):
    size = sum(fan**level for level in range(depth + 1))
    return [[(term - 1) // fan] if term else [] for term in range(size)]
