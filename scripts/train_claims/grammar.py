"""Sentences drawn from `grammar.txt`."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ontolink.claims.network import DENIED, DOWN, UNSIGNED, UP
from ontolink.corpus.document import Document
from ontolink.ontology.categories import Category

from .examples import Example

_SHARES = {
    "signed:molecule:any": 44,
    "denied:molecule:any": 8,
    "unsigned:molecule:any": 16,
    "signed:chemical:condition": 14,
    "denied:chemical:condition": 4,
    "unsigned:chemical:condition": 5,
    "signed:drug:condition": 1.5,
    "denied:drug:condition": 0.3,
    "unsigned:drug:condition": 1,
    "unsigned:gene:condition": 1,
    "signed:state:state": 5,
    "unsigned:state:state": 4,
}
_SIDES = "[A]", "[B]"
_TYPES = {
    "molecule": "CHEMICAL CHEMICAL CHEMICAL GENE GENE GENE OTHER",
    "any": "PROCESS PROCESS PROCESS PROCESS GENE GENE CHEMICAL DISEASE DISEASE CELL OTHER",
    "chemical": "CHEMICAL CHEMICAL CHEMICAL CHEMICAL OTHER",
    "drug": "CHEMICAL",
    "gene": "GENE",
    "condition": "DISEASE",
    "state": "DISEASE DISEASE PROCESS PROCESS OTHER",
}


def made_up_examples(count: int) -> Iterator[Example]:
    rules, chance = defaultdict(list), random.Random(0)
    for line in Path(__file__).with_name("grammar.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            name, choices = line.split(" =")
            rules[name] += [choice.strip() for choice in choices.split("|")]

    def expand(name: str) -> str:
        text = chance.choice(rules[name.removeprefix("-")])
        text = re.sub("<(.+?)>", lambda found: expand(found[1]), text)
        return text.replace("~", "") if name.startswith("-") else text

    for number, start in enumerate(chance.choices(list(_SHARES), list(_SHARES.values()), k=count)):
        kind, *types = start.split(":")
        drawn = expand(start)
        text = " ".join(drawn.replace("~", "").split()).removesuffix(",")
        text += "." * (not text.endswith("?"))
        sign = DOWN if drawn.count("~") % 2 else UP
        # A side that the sentence does not name is the title.
        spans = [(1, at, at + 3) if (at := text.find(side)) >= 0 else (0, 0, 3) for side in _SIDES]
        yield Example(
            "grammar",
            Document(str(number), "AAA", text.replace("[A]", "AAA").replace("[B]", "BBB")),
            *([span] for span in spans),
            tuple(Category[chance.choice(_TYPES[each].split())] for each in types),
            ({"signed": sign, "denied": DENIED, "unsigned": UNSIGNED}[kind],),
        )
