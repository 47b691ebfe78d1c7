"""How fast claims are read, and how well their confidence is calibrated.

    python benchmarks/claims.py DATA

The pairs are every chemical of ChEBI with every phenotype of HPO that it may have a claim with in
the corpus. Each figure is the least CPU time of three runs on one thread, from documents and
mentions to claims, so it includes cutting the documents into words. Calibration is on the signed
claims in the public test sets, of the types and signs that each set labels.
"""

import gzip
import sys
import time
from pathlib import Path

import numpy as np
import polars as pl

from ontolink.claims import claims, read_claims
from ontolink.claims.network import trained
from ontolink.claims.passages import passages
from ontolink.claims.sides import own_mentions, readable_pairs
from ontolink.corpus import read_documents
from ontolink.corpus.document import Document
from ontolink.ontology import read_ontology
from ontolink.ontology.categories import categories
from ontolink.recognize import Recognizer

LABELLED = {
    "cdr": ["Chemical Disease"],
    "cg": ["Chemical Process", "Gene Process"],
    "drugprot": ["Chemical Gene"],
}


def seconds(work):
    times = []
    for _ in range(3):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def outcomes(path):
    """The confidence of each signed claim that the set could have labelled, and if it did."""
    name, signs = path.name.split(".")[0], {"causes": "increases", "treats": "decreases"}
    lines = [line.split("\t") for line in gzip.decompress(path.read_bytes()).decode().split("\n")]
    types = {(line[0], line[5]): line[4] for line in lines if len(line) == 6}
    labels = {(line[0], line[1], frozenset(line[2:])) for line in lines if len(line) == 4}
    rows = claims([path], given=True).select(
        "document", "relation", "subject", "object", "confidence"
    )
    for document, relation, *ends, confidence in rows.rows():
        id, sign = document.removeprefix("PMID:"), signs.get(relation, relation)
        pair = " ".join(sorted(types[id, end] for end in ends))
        labelled = sign == "increases" or (sign == "decreases" and name != "cdr")
        if labelled and pair in LABELLED.get(name, pair):
            yield confidence, (id, sign, frozenset(ends)) in labels


def calibration(data):
    found = [row for path in (data / "gold" / "claims").glob("*.test.*") for row in outcomes(path)]
    table = pl.DataFrame(found, ["confidence", "right"], orient="row")
    bands = table.group_by(band=(pl.col("confidence") * 10).floor().clip(4, 9) / 10)
    print(bands.agg(pl.len(), pl.col("confidence", "right").mean()).sort("band"))


def speed(data):
    sources = (next((data / "ontologies").glob(f"{name}-*.obo.gz")) for name in ("chebi", "hp"))
    ontologies = [read_ontology(source) for source in sources]
    category = np.concatenate([categories(each) for each in ontologies])
    corpus = [each for each in read_documents([data / "corpus"]) if isinstance(each, Document)]
    mentions = Recognizer(ontologies).annotate(corpus)
    pairs = np.array(readable_pairs(mentions, category))
    pairs = pairs[:, (pairs[1] < len(ontologies[0])) & (pairs[2] >= len(ontologies[0]))]
    commonest = np.unique(pairs[1:], axis=1, return_counts=True)
    one_pair = (commonest[0][:, commonest[1].argmax()] == pairs[1:].T).all(axis=1)

    print(f"{'':20}{'Documents':>11}{'Claims':>10}{'Sentences':>11}{'Seconds':>9}{'A second':>10}")
    for name, (rows, *terms) in ("All pairs", pairs), ("The commonest pair", pairs[:, one_pair]):
        wanted, places = np.unique(rows, return_inverse=True)
        sides = [own_mentions(mentions, rows, each) for each in terms]
        job = [corpus[row] for row in wanted], places, *sides
        types = category[np.array(terms)]
        read = len(passages(*job, np.ascontiguousarray(types.T), trained()[0]).places)
        taken = seconds(lambda job=job, types=types: read_claims(*job, *types))
        print(
            f"{name:20}{len(wanted):11,}{len(rows):10,}{read:11,}{taken:9.3f}{read / taken:10,.0f}"
        )
    print(f"Loading the weights: {seconds(trained.__wrapped__):.3f} s")


if __name__ == "__main__":
    speed(Path(sys.argv[1]))
    calibration(Path(sys.argv[1]))
