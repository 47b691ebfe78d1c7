"""The public sets, each of which was labelled by its own rules."""

import gzip
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import msgspec

from ontolink.claims.given import marked_mentions
from ontolink.claims.network import DOWN, DOWN_BACK, UP, UP_BACK
from ontolink.claims.sides import own_mentions, readable_pairs
from ontolink.corpus import read_documents
from ontolink.corpus.document import Document
from ontolink.ontology.categories import Category

from .examples import ANY, NO_SIGN, Example

CHEMICAL, GENE, DISEASE = Category.CHEMICAL, Category.GENE, Category.DISEASE
SCOPES = {
    "biored": None,
    "cdr": {(CHEMICAL, DISEASE)},
    "cg": {(CHEMICAL, Category.PROCESS), (GENE, Category.PROCESS)},
    "crowd": None,
    "drugprot": {(CHEMICAL, GENE)},
}
"""The types that each set relates, the actor first. None stands for any, with no actor."""
_ACTORS = {(CHEMICAL, DISEASE), (Category.OTHER, DISEASE)}  # BioRED's variants have no category
_FORWARD = {"increases": (UP,), "decreases": (DOWN,)}
_EITHER_WAY = {"increases": (UP, UP_BACK), "decreases": (DOWN, DOWN_BACK)}

Relations = dict[tuple[str, frozenset[str]], str]


def read_set(path: Path) -> tuple[list[Document], Relations]:
    documents = [
        msgspec.structs.replace(each, id=each.id.removeprefix("PMID:"))
        for each in read_documents([path], given=True, keep_retracted=True)
        if isinstance(each, Document)
    ]
    relations: Relations = {}
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for id, relation, *ends in (c for line in lines if len(c := line[:-1].split("\t")) == 4):
            if relations.get((id, frozenset(ends)), "associated") == "associated":
                relations[id, frozenset(ends)] = relation
    return documents, relations


def public_examples(folder: Path) -> tuple[list[Example], dict[str, Counter[str]]]:
    """With the number of signed relations in each document, some of which share no sentence."""
    examples, totals = [], {}
    for name, scope in SCOPES.items():
        documents, relations = read_set(folder / f"{name}.train.pubtator.gz")
        totals[name] = Counter(id for (id, _), said in relations.items() if said in _FORWARD)
        for example, said in _pairs(name, documents, relations, scope or _ACTORS):
            if scope and example.categories not in scope:
                continue
            signs = _FORWARD if example.categories in (scope or _ACTORS) else _EITHER_WAY
            # Only causes were labelled in CDR, so its other pairs may well be treatments.
            unsigned = (DOWN, *NO_SIGN) if name == "cdr" else NO_SIGN
            examples.append(example._replace(right=signs.get(said, unsigned)))
    return [*examples, *_chemprot(folder)], totals


def _pairs(
    name: str, documents: list[Document], relations: Relations, actors: set[tuple[int, int]]
) -> Iterator[tuple[Example, str]]:
    mentions, terms = marked_mentions(documents)
    ids, categories = terms["id"].to_list(), terms["category"].to_list()
    rows, *ends = readable_pairs(mentions, terms["category"].to_numpy())
    sides = [own_mentions(mentions, rows, end) for end in ends]
    for pair, (row, one, two) in enumerate(zip(rows, *ends, strict=True)):
        spans = [side.row(pair)[["field", "start", "end"]].tolist() for side in sides]
        types = categories[one], categories[two]
        if types[::-1] in actors:
            spans, types = spans[::-1], types[::-1]
        said = relations.get((documents[row].id, frozenset((ids[one], ids[two]))), "")
        yield Example(name, documents[row], *spans, types, ANY), said


def _chemprot(folder: Path) -> Iterator[Example]:
    """It has no types, and lists only related pairs."""
    documents, relations = read_set(folder / "chemprot.train.pubtator.gz")
    types = _chemicals_and_genes(folder, relations)
    for number, document in enumerate(documents):
        marks = [msgspec.structs.replace(m, type=types.get(m.id, "")) for m in document.given]
        documents[number] = msgspec.structs.replace(document, given=tuple(marks))
    for example, said in _pairs("chemprot", documents, relations, {(CHEMICAL, GENE)}):
        if said and example.categories == (CHEMICAL, GENE):
            yield example._replace(right=_FORWARD.get(said, NO_SIGN))


def _chemicals_and_genes(folder: Path, relations: Relations) -> dict[str, str]:
    """Each of ChemProt's pairs has one of each, so types spread from the names in DrugProt."""
    documents, _ = read_set(folder / "drugprot.train.pubtator.gz")
    leaning = {f"T{m.id[1:]}": 1 if m.type == "Gene" else -1 for d in documents for m in d.given}
    partners = defaultdict(list)
    for one, two in (ends for _, ends in relations if len(ends) == 2):
        partners[one].append(two)
        partners[two].append(one)
    while votes := {
        id: vote
        for id, others in partners.items()
        if id not in leaning and (vote := -sum(leaning.get(other, 0) for other in others))
    }:
        leaning |= {id: 1 if vote > 0 else -1 for id, vote in votes.items()}
    return {id: "Gene" if side > 0 else "Chemical" for id, side in leaning.items()}
