"""Mentions as rows of a table."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl
from msgspec.structs import replace

from ontolink.corpus.document import FIELDS, Document
from ontolink.ontology import Ontology
from ontolink.recognize.mentions import NEGATED
from ontolink.recognize.phrases import NO_PHRASES, Phrases
from ontolink.recognize.recognizer import Recognizer


def annotate(
    paths: Sequence[Path], ontologies: Sequence[Ontology], phrases: Phrases = NO_PHRASES
) -> pl.DataFrame:
    """A row for each mention in the documents at `paths`."""
    from ontolink.corpus import read_documents

    recognizer = Recognizer(ontologies, phrases)
    terms = pl.concat([ontology.terms.select("id", "name") for ontology in ontologies])
    records = read_documents(paths)
    documents = [replace(r, keywords="") for r in records if isinstance(r, Document)]
    found = recognizer.annotate(documents)
    owner = np.repeat(np.arange(len(documents)), found.sizes())
    values = found.values
    return pl.DataFrame(
        {
            "document": pl.Series([document.id for document in documents]).gather(owner),
            "field": pl.Series(FIELDS).gather(values["field"].copy()),
            "start": values["start"].copy(),
            "end": values["end"].copy(),
            "term": terms["id"].gather(values["term"].copy()),
            "name": terms["name"].gather(values["term"].copy()),
            "negated": values["flags"] & NEGATED > 0,
        }
    )
