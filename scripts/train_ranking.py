"""Learn the weights of relevance from curated links, and report them on queries held out.

    python scripts/train_ranking.py WORKSPACE LINKS PAIRS [--write]

LINKS and PAIRS are folders with one table for each task, of `subject`, `context` and `object` ids.
A query of LINKS ranks the objects of one subject, as `related` does, and one of PAIRS ranks the
pairs of one context, as `brief --between` does. Folds are by context, or by subject where there is
none, so a disease is never on both sides.
"""

import json
import sys
import zlib
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.optimize import minimize

from ontolink import Workspace
from ontolink.align.briefing import Briefing
from ontolink.align.portrait import Portrait, Studio
from ontolink.align.ranking.model import LEARNED, SET, SORTS, bond_features, link_features
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.options import Filters

FOLDS = 5
ANY_RIGHT = 0.7
"""The part of the loss that is content with any one curated answer at the top."""
PENALTY, PENALTY_BY_SORT = 0.02, 0.05


class Query(NamedTuple):
    task: str
    fold: int
    top: int
    features: dict
    right: np.ndarray
    """Whether each candidate stands for each curated answer."""
    bonds: dict


def queries(snapshot, folder, pairs):
    vocabulary, studio = snapshot.vocabulary, Studio(snapshot, Filters())

    def stands_for(terms, curated):
        """A pair may be given one step too broadly, or more narrowly."""
        if not pairs or curated == NO_CONTEXT:
            return terms == curated
        near = vocabulary.hierarchy.parents.row(curated), vocabulary.below(curated).members
        return np.isin(terms, np.concatenate(near))

    for path in sorted(Path(folder).iterdir()):
        ids = pl.read_csv(path, separator="\t", infer_schema=False)
        gold = pl.DataFrame({c.name: vocabulary.numbers(c).fill_null(NO_CONTEXT) for c in ids})
        subjects, objects = (
            vocabulary.whole(vocabulary.ontology(gold[end].max())).members
            for end in ("subject", "object")
        )
        for _, own in gold.group_by(["context"] + ["subject"] * (not pairs), maintain_order=True):
            subject, context = own["subject"][0], own["context"][0]
            portrait = Portrait(studio, context)
            if pairs:
                briefing = Briefing(portrait, np.union1d(subjects, objects))
                found = briefing.pairs(
                    *(np.intersect1d(briefing.terms, s) for s in (subjects, objects))
                )
            else:
                found = portrait.pairs_of(subject, portrait.partners(subject, objects))
            right = np.column_stack(
                [
                    stands_for(found.subject, a) & stands_for(found.object, b)
                    for a, b in own.select("subject", "object").unique(maintain_order=True).rows()
                ]
            )
            anchor = vocabulary.id(subject if context == NO_CONTEXT else context)
            yield Query(
                path.name.partition(".")[0],
                zlib.crc32(anchor.encode()) % FOLDS,
                20 if pairs else 10,
                link_features(snapshot, found),
                right,
                bond_features(snapshot, found.take(right.any(axis=1)).to_object),
            )


def logs(features, weights):
    return sum(weights.get(name, 0) * values for name, values in features.items())


def learn(some):
    """Maximise the share of each query's relevance that falls on curated answers."""
    sizes = Counter(query.task for query in some)
    some = [query for query in some if query.right.any()]
    names = sorted({name for query in some for name in query.features} - set(SET))
    names = [name for name in names if not name.endswith("constant")]

    def centred(query, values):
        return values - np.mean(values) + np.zeros(len(query.right))

    table = np.concatenate(
        [np.column_stack([centred(q, q.features.get(name, 0)) for name in names]) for q in some]
    )
    fixed = np.concatenate([centred(query, logs(query.features, SET)) for query in some])
    right = np.concatenate([query.right.any(axis=1) for query in some])
    owner = np.repeat(np.arange(len(some)), [len(query.right) for query in some])
    worth = np.array([1 / sizes[query.task] for query in some])
    each_right = right * (worth / np.bincount(owner, right))[owner]
    by_sort = [name.partition(".")[0] in SORTS for name in names]
    penalty = np.where(by_sort, PENALTY_BY_SORT, PENALTY)

    def loss(weights):
        odds = np.exp(scores := table @ weights + fixed)
        total, found = np.bincount(owner, odds), np.bincount(owner, odds * right)
        value = worth @ (np.log(total) - ANY_RIGHT * np.log(found)) + penalty @ weights**2
        slope = odds * ((worth / total)[owner] - ANY_RIGHT * right * (worth / found)[owner])
        rest = (1 - ANY_RIGHT) * each_right
        return value - rest @ scores, (slope - rest) @ table + 2 * penalty * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, best.round(2).tolist(), strict=True))


def levelled(weights, some):
    """Add the constants that give a typical curated term of any sort a bond of 1."""
    bonds = {name: np.concatenate([q.bonds[name] for q in some]) for name in some[0].bonds}
    shared = {name: weight for name, weight in weights.items() if "." not in name}
    constants = {"constant": -np.median(logs(bonds, shared))}
    strengths = logs(bonds, weights | constants)
    for name in (f"{sort}.constant" for sort in SORTS):
        constants[name] = -np.median(strengths[bonds[name] > 0])
    return weights | {name: round(float(value), 2) for name, value in constants.items()}


def average_precision(query, weights):
    left, total = np.ones(query.right.shape[1], bool), 0.0
    best = np.argsort(-logs(query.features, weights | SET), kind="stable")[: query.top]
    for rank, answers in enumerate(query.right[best], 1):
        if (answers & left).any():
            left[np.argmax(answers & left)] = False
            total += (~left).sum() / rank
    return total / min(len(left), query.top)


def report(some, held_out):
    rng, means = np.random.default_rng(0), []
    for task in dict.fromkeys(query.task for query in some):
        each = np.array([average_precision(q, held_out[q.fold]) for q in some if q.task == task])
        means.append([each.mean(), *rng.choice(each, (2000, len(each))).mean(axis=1)])
        print(f"{task:26} {len(each):4} queries  {interval(means[-1])}")
    print(f"{f'mean MAP@{some[0].top}, held out':41}{interval(np.mean(means, axis=0))}\n")


def interval(means):
    return "{:.3f} ({:.3f} to {:.3f})".format(means[0], *np.quantile(means[1:], [0.025, 0.975]))


def main(workspace, links, pairs, *flags):
    snapshot = Workspace(workspace).reader().snapshot
    parts = list(queries(snapshot, links, False)), list(queries(snapshot, pairs, True))
    every = [*parts[0], *parts[1]]
    held_out = [learn([query for query in every if query.fold != fold]) for fold in range(FOLDS)]
    for some in parts:
        report(some, held_out)
    if "--write" in flags:
        LEARNED.write_text(json.dumps(levelled(learn(every), every), indent=1) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
