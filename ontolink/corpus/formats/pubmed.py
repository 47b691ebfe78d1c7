"""PubMed XML: baseline and update files, and what E-utilities return."""

from collections import defaultdict
from collections.abc import Iterator

from ontolink.corpus.document import Deletion, Skipped
from ontolink.corpus.entry import Item, RawEntry
from ontolink.corpus.identifiers import standard_id
from ontolink.corpus.markup import Element, read_elements, text_of
from ontolink.io.files import TextFile
from ontolink.io.sniffing import Fit, xml_root

NAME = "PubMed XML"

_RECORDS = "PubmedArticle|PubmedBookArticle|DeleteCitation|DeleteDocument"
_TITLES = "ArticleTitle", "VernacularTitle", "BookTitle"
_WANTED = (
    *_TITLES,
    *(
        "PMID",
        "PubDate",
        "DateRevised",
        "Abstract",
        "OtherAbstract",
        "ELocationID",
        "ArticleIdList",
    ),
    *("DescriptorName", "Keyword", "PublicationType", "CommentsCorrections"),
)
_UNWANTED = "AuthorList", "GrantList", "ChemicalList", "History", "ReferenceList"


def fit(file: TextFile) -> Fit:
    roots = "PubmedArticleSet", "PubmedBookArticleSet", "PubmedArticle"
    return Fit.CERTAIN.when(xml_root(file) in roots)


def read(file: TextFile) -> Iterator[Item]:
    return read_elements(file, _RECORDS, _convert, _trim)


def revision(version: str, day: str) -> str:
    """An older version may be corrected later than a newer one, and is still older."""
    return f"{version:0>3} {day}" if day or version != "1" else ""


def _trim(record: str) -> str:
    """These lists are most of an article's bytes. A book has some of them twice."""
    if record.startswith("<PubmedArticle"):
        for tag in _UNWANTED:
            end = record.rfind(f"</{tag}>")
            if end > 0 and (start := record.find(f"<{tag}", 0, end)) > 0:
                record = record[:start] + record[end + len(tag) + 3 :]
    return record


def _convert(record: Element, place: str) -> Iterator[Item]:
    parts: dict[object, list[Element]] = defaultdict(list)
    for element in record.iter(_WANTED):
        parts[element.tag].append(element)
    pmids = [standard_id(f"PMID:{text_of(pmid)}") for pmid in parts["PMID"]]
    if record.tag in ("DeleteCitation", "DeleteDocument"):
        yield from (Deletion(pmid) if pmid else Skipped("no PMID", place) for pmid in pmids)
        return
    ids = {id_.get("EIdType"): id_ for id_ in parts["ELocationID"] if id_.get("ValidYN") != "N"}
    for listed in parts["ArticleIdList"]:
        if (owner := listed.getparent()) is not None and owner.tag != "Reference":
            ids |= {id_.get("IdType"): id_ for id_ in listed}
    translated = [each for each in parts["OtherAbstract"] if each.get("Language", "eng") == "eng"]
    sections = (
        text_of(section)
        for abstract in parts["Abstract"][:1] or translated
        for section in abstract.iter("AbstractText")
    )
    titles = (text_of(title) for tag in _TITLES for title in parts[tag])
    title = next((title for title in titles if title not in ("", "[Not Available].")), "")
    kinds = [text_of(kind) for kind in parts["PublicationType"]]
    if any(note.get("RefType") == "RetractionIn" for note in parts["CommentsCorrections"]):
        kinds.append("retracted")
    version = parts["PMID"][0].get("Version", "1") if pmids else "1"
    day = "".join((part.text or "").zfill(2) for date in parts["DateRevised"][:1] for part in date)
    yield RawEntry(
        place,
        pmid=pmids[0] if pmids else "",
        doi=text_of(ids.get("doi")),
        pmcid=text_of(ids.get("pmc")),
        title=title,
        text="\n".join(filter(None, sections)),
        date=" ".join(text_of(part) for date in parts["PubDate"] for part in date),
        keywords=[text_of(word) for word in parts["DescriptorName"] + parts["Keyword"]],
        kinds=kinds,
        revised=revision(version, day),
        source="pubmed",
    )
