"""The counts are those that the data's own list of sources gives."""

from collections import Counter

import pytest

from ontolink.corpus import Deletion, Document, Skipped, read_documents

# Files that hold more than one record: documents, and what is left out.
NOTICE = "erratum or retraction notice"
COUNTS = {
    "euadr.bioc.xml": (38, {}),
    "v2-search-phelan.json": (5, {}),
    "pubmed-export.csv": (10, {}),
    "zotero-export.csv": (8, {NOTICE: 2}),
    "pubmed-export.nbib": (50, {}),
    "pubmed_result2.txt": (4, {}),
    "biopython-pubmed1.xml": (2, {}),
    "pubmed20n0014-excerpt.xml.gz": (113, {"retracted": 2}),
    "pubmed21n1298-excerpt.xml.gz": (121, {"retracted": 4, NOTICE: 1, "deleted by the source": 20}),
    "SPECIES_Test.PubTator": (160, {}),
    "embase.ris": (8, {NOTICE: 2}),
    "endnote.ris": (8, {NOTICE: 2}),
    "zotero.ris": (8, {NOTICE: 2}),
    "scopus.ris": (10, {}),
}


@pytest.fixture
def folder(shared):
    return shared / "data/formats/documents"


def test_every_sample_has_its_count(folder):
    paths = list(folder.glob("*/*"))
    assert COUNTS.keys() <= {path.name for path in paths}
    for path in paths:
        records = list(read_documents([path]))
        documents = [each for each in records if isinstance(each, Document)]
        others = Counter(each.reason for each in records if not isinstance(each, Document))
        assert (len(documents), others) == COUNTS.get(path.name, (1, {})), path
        assert all(each.id and each.source for each in documents), path


def test_exports_of_one_search_name_the_same_papers(folder):
    def papers(name):
        found = (each for each in read_documents([folder / name]) if isinstance(each, Document))
        return {(i, d.text) for d in found for i in (d.id, *d.aliases) if i.startswith("DOI:")}

    exports = "ris/embase.ris", "ris/endnote.ris", "ris/zotero.ris", "csv/zotero-export.csv"
    first, *others = map(papers, exports)
    assert len(first) == 8 and all(other == first for other in others)


def test_the_whole_corpus_is_read(shared):
    kinds = Counter(map(type, read_documents([shared / "data/corpus"])))
    assert kinds == {Document: 102_485, Deletion: 2, Skipped: 12}
