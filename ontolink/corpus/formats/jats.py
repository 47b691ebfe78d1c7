"""JATS full text, from PubMed Central and from publishers."""

import re
from collections.abc import Iterator

from ontolink.corpus.entry import Item, RawEntry
from ontolink.corpus.markup import Element, read_elements, text_of, texts
from ontolink.io.files import TextFile
from ontolink.io.sniffing import Fit, xml_root

NAME = "JATS"

_BLOCKS = "p", "title", "label", "term", "tr", "break"
_UNREAD = "ref-list", "tex-math", "object-id", "disp-formula", "alt-text"
_APPARATUS = re.compile(
    r"acknowledg|funding|conflict|competing|disclos|contribut|availab|ethic|\bcoi\b", re.I
)


def fit(file: TextFile) -> Fit:
    roots = "article", "articles", "pmc-articleset", "OAI-PMH"
    return Fit.CERTAIN.when(xml_root(file) in roots)


def read(file: TextFile) -> Iterator[Item]:
    return read_elements(file, "article", _convert)


def _convert(article: Element, place: str) -> Iterator[Item]:
    def find(path: str) -> list[Element]:
        return article.findall(path)

    for element in article.iter():  # Some publishers put the whole article in a namespace.
        element.tag = str(element.tag).rpartition("}")[2].rpartition(":")[2]
    meta = "front/article-meta"
    ids = {id_.get("pub-id-type"): text_of(id_) for id_ in find(f"{meta}/article-id")}
    parts = find(f"{meta}/abstract") + find("body") + find("floats-group")
    parts += [part for part in find("back/*") if _reports(part)]
    retracted = find(f"{meta}/related-article[@related-article-type='retraction-forward']")
    yield RawEntry(
        place,
        pmid=ids.get("pmid", ""),
        doi=ids.get("doi", ""),
        pmcid=ids.get("pmcid") or ids.get("pmc", ""),
        title=text_of(article.find(f"{meta}/title-group/article-title")),
        text="\n".join(line for part in parts for line in _lines(part)),
        date=min(texts(article, f"{meta}/pub-date/year"), default=""),
        keywords=texts(article, f"{meta}/kwd-group/kwd"),
        kinds=["retracted" if retracted else article.get("article-type", "")],
        full_text=any("".join(body.itertext()).strip() for body in find("body")),
        verbatim=True,
        source="pmc",
    )


def _reports(part: Element) -> bool:
    """Appendices and tables do. Thanks, funding and disclosures name diseases in passing."""
    label = f"{part.get('sec-type', '')} {part.findtext('title', '')}"
    return part.tag in ("sec", "app-group", "app") and not _APPARATUS.search(label)


def _lines(part: Element) -> Iterator[str]:
    """Each paragraph, heading or table row. A paragraph separator marks where they meet."""
    for element in list(part.iter(_UNREAD)):
        element.clear(keep_tail=True)
    for element in part.iter("xref", "td", "th"):  # Or "asthma" and citation 12 make one word.
        element.text = f" {element.text or ''}"
    for element in part.iter(_BLOCKS):
        element.text, element.tail = f"\u2029{element.text or ''}", f"\u2029{element.tail or ''}"
    lines = "".join(part.itertext()).split("\u2029")
    return filter(None, (" ".join(line.split()) for line in lines))
