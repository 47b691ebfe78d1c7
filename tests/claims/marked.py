"""Sentences whose subject is written in [square] and whose object in {curly} brackets."""

import re

import numpy as np

from ontolink.claims import read_claims, shown
from ontolink.claims.given import marked_mentions
from ontolink.claims.sides import own_mentions
from ontolink.corpus.document import Document, Given
from ontolink.ontology.categories import Category

# A paper around each sentence, as one that stands alone is likelier to make a claim.
AROUND = "The samples were collected in May. {} More work is needed. The data are available."


def document(text, title=""):
    fields, marks = [], []
    for field, written in enumerate((title, text)):
        for number, found in enumerate(re.finditer(r"\[.*?]|\{.*?}", written)):
            start, end = found.start() - 2 * number, found.end() - 2 * number - 2
            marks.append(Given(field, start, end, "S" if found[0][0] == "[" else "O"))
        fields.append(re.sub(r"[][{}]", "", written))
    return Document("1", *fields, given=tuple(marks))


def arguments(documents, types="chemical process"):
    """For `read_claims`, with one pair in each document."""
    mentions, terms = marked_mentions(documents)
    mentions.values["term"] = (terms["id"] == "O").to_numpy()[mentions.values["term"]]
    rows = np.arange(len(documents))
    sides = (own_mentions(mentions, rows, np.full(len(rows), term)) for term in (0, 1))
    categories = (np.full(len(rows), Category[name.upper()], np.int8) for name in types.split())
    return documents, rows, *sides, *categories


def said(sentence, types):
    """The relation, the actor and the confidence."""
    given = arguments([document(AROUND.format(sentence), "A study")], types)
    claims = read_claims(*given)
    return *shown(claims["kind"], claims["actor"], *given[-2:]).row(0), claims["confidence"][0]
