"""Train the claim reader, as docs/claims.md describes.

    python -m scripts.train_claims DATA

It prints the cross-validation of the teachers, and writes the package's weights. It needs the
`train` extra. The `.test` files are opened only to keep their documents out.
"""

import sys
import zlib
from collections import Counter
from pathlib import Path

import numpy as np
import polars as pl
import torch

from ontolink.claims.network import UNSIGNED, WEIGHTS
from ontolink.claims.passages import Passages
from ontolink.claims.words import lexicon
from ontolink.compute.compiled import Array

from .examples import Example, encode
from .grammar import made_up_examples
from .labelled import labelled_examples
from .learner import Learner, Taught, fit
from .public import public_examples
from .unlabelled import read_corpus, unlabelled_passages
from .validation import figures, outcomes
from .vectors import learn_words

MADE_UP, UNLABELLED, TAUGHT_EACH_EPOCH, FOLDS = 40_000, 100_000, 30_000, 4
DRAWS = {
    "biored": 1,
    "cdr": 1.5,
    "cg": 1.5,
    "chemprot": 0.5,
    "crowd": 1,
    "drugprot": 1,
    "corpus": 1.5,
    "grammar": 0.2,
}
"""How often an example of each source is drawn in an epoch."""
ONTOLOGIES = "chebi", "doid", "go-basic", "hp", "uberon-basic", "cl-basic"


def draws(example: Example) -> float:
    """BioRED pairs every two names of a sentence, and calls many plain effects associations."""
    plentiful = example.source == "biored" and UNSIGNED in example.right
    return DRAWS[example.source] * (0.4 if plentiful else 1)


def lend_facts(found: Passages, sources: Array) -> None:
    """A made-up sentence has no document, so it borrows one and learns to hold in any."""
    borrowers = np.flatnonzero(sources == "grammar")
    lenders = np.flatnonzero(np.isin(sources, ["corpus", "cg", "drugprot"]))
    found.facts[borrowers] = found.facts[np.random.default_rng(0).choice(lenders, len(borrowers))]


def lessons(teachers: list[Learner], unlabelled: Passages) -> Taught:
    """A student of several teachers reads nearly as well as all of them, in the time of one."""
    rows = np.arange(len(unlabelled.places))
    chances = torch.stack([each.scores(unlabelled, rows).softmax(1) for each in teachers]).mean(0)
    appeal = 1.15 - chances[:, UNSIGNED].numpy()
    return Taught(unlabelled, chances, appeal * TAUGHT_EACH_EPOCH / appeal.sum())


def fold_of(document: str) -> int:
    return zlib.crc32(document.encode()) % FOLDS


def main(folder: Path) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    sets = folder / "gold" / "claims"
    corpus = read_corpus(folder / "corpus", sorted(sets.glob("*.test.*")))
    learned = learn_words(corpus)
    known = lexicon(learned.words, learned.cues)
    public, relations = public_examples(sets)
    examples = [*public, *labelled_examples(corpus), *made_up_examples(MADE_UP)]
    data = encode(examples, known)
    pairs, sources = data.passages.places["pair"], np.array([each.source for each in examples])
    lend_facts(data.passages, sources[pairs])
    weights = np.array([draws(each) for each in examples])[pairs]

    quarters = np.array([fold_of(each.document.id) for each in examples])[pairs]
    teachers, found = [], []
    for fold in range(FOLDS):
        teachers.append(fit(learned, data, weights * (quarters != fold), fold))
        rows = np.flatnonzero(quarters == fold)
        chances = teachers[-1].scores(data.passages, rows).softmax(1).numpy()
        found.append(outcomes(data, rows, chances, sources))
    totals = Counter({name: ids.total() for name, ids in relations.items()})
    for threshold in 0.4, 0.45, 0.5, 0.55, 0.6:
        scores = figures(pl.concat(found), totals, threshold)
        print(f"At {threshold}: F {scores['F'].mean():.3f}, P {scores['P'].mean():.3f}", scores)

    ontologies = [next((folder / "ontologies").glob(f"{name}-*.obo.gz")) for name in ONTOLOGIES]
    genes = folder / "vocabularies" / "Homo_sapiens.gene_info.gz"
    unlabelled = unlabelled_passages(corpus, [*ontologies, genes], known, UNLABELLED)
    # The teachers' doubts about the labelled sentences soften the labels that are wrong.
    labelled = (each[sources[pairs] != "grammar"] for each in data.passages)
    unlabelled = Passages(*map(np.concatenate, zip(unlabelled, labelled, strict=True)))
    student = fit(learned, data, weights, FOLDS, lessons(teachers, unlabelled))
    words = np.frombuffer("\n".join(learned.words).encode(), np.uint8)
    np.savez(WEIGHTS, words=words, cues=learned.cues, **student.weights())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
