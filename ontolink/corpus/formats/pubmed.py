"""PubMed XML: baseline and update files, and what E-utilities return."""

from collections.abc import Iterator, Mapping

from ontolink.corpus.document import Deletion
from ontolink.corpus.entry import Entry, Item
from ontolink.corpus.markup import Element, read_elements, root, text_of
from ontolink.files import TextFile

NAME = "PubMed XML"


def fit(file: TextFile) -> int:
    return root(file) in {"PubmedArticleSet", "PubmedBookArticleSet", "PubmedArticle"}


def read(file: TextFile, columns: Mapping[str, str]) -> Iterator[Item]:
    return read_elements(file, "PubmedArticle|PubmedBookArticle|DeleteCitation", _convert)


def _convert(record: Element, place: str) -> Iterator[Item]:
    if record.tag.startswith("Delete"):
        yield from (Deletion(f"PMID:{text_of(pmid)}") for pmid in record.iter("PMID"))
        return
    ids = {id_.get("IdType"): text_of(id_) for id_ in record.iterfind("*/ArticleIdList/ArticleId")}
    yield Entry(
        place,
        pmid=text_of(record.find("*/PMID")),
        doi=ids.get("doi", ""),
        pmcid=ids.get("pmc", ""),
        title=text_of(record.find(".//ArticleTitle")),
        text="\n".join(map(text_of, record.iterfind(".//Abstract/AbstractText"))),
        date=text_of(record.find(".//PubDate/*")),
        keywords=[text_of(word) for word in record.iter("DescriptorName", "Keyword")],
        kinds=[text_of(kind) for kind in record.iter("PublicationType")],
        source="pubmed",
    )
