"""Documents: one reader for each format, and the live sources."""

from ontolink.corpus.document import Deletion, Document, Origin, Record, Skipped
from ontolink.corpus.reading import file_origins, read_documents
from ontolink.corpus.sources import background_origin, pubmed_origin, trials_origin

__all__ = [
    "Deletion",
    "Document",
    "Origin",
    "Record",
    "Skipped",
    "background_origin",
    "file_origins",
    "pubmed_origin",
    "read_documents",
    "trials_origin",
]
