"""XML, one record at a time. Records are cut from the text and parsed apart, so that memory stays
flat, a malformed one costs only itself, and no parser ever sees a document type."""

import re
from collections.abc import Callable, Iterable, Iterator
from html.entities import html5
from typing import TYPE_CHECKING, TypeAlias

from ontolink.corpus.document import Skipped
from ontolink.corpus.entry import Item
from ontolink.errors import InputError
from ontolink.io.files import CUT_SHORT, MAX_RECORD, TextFile
from ontolink.io.sniffing import xml_start

if TYPE_CHECKING:
    from lxml.etree import _Element

Element: TypeAlias = "_Element"

_CHUNK = 1 << 18
_TAIL = 1 << 12
# Figures are declared as NDATA entities, which nothing expands.
_ENTITY = re.compile(r"<!ENTITY(?![^<>]*\sNDATA\s+\w+\s*>)")
# NLM's document types declare these prefixes, so files need not.
_IMPLIED_PREFIXES = "ali", "mml", "xlink", "xsi"


def read_elements(
    file: TextFile,
    tags: str,
    convert: Callable[[Element, str], Iterable[Item]],
    trim: Callable[[str], str] = str,
) -> Iterator[Item]:
    """What `convert` makes of each element named in `tags` ("a|b"), given with its place. `trim`
    may drop unwanted parts of its text, to save parsing them."""
    from lxml import etree

    root = xml_start(file)
    assert root
    if _ENTITY.search(file.head):
        raise InputError(file.name, "it declares XML entities, which are refused in documents")
    prefixes = {*_IMPLIED_PREFIXES, *re.findall(r"xmlns:(\w+)=", root[2] or "")}
    wrapper = "<_ " + " ".join(f'xmlns:{prefix}="{prefix}:"' for prefix in prefixes) + ">{}</_>"
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)

    def parse(text: str) -> "Element | None":
        try:
            return etree.fromstring(text.encode(), parser)
        except etree.XMLSyntaxError:
            try:
                text = wrapper.format(re.sub(r"&(\w+;)", _numbered_character, text))
                return etree.fromstring(text.encode(), parser)[0]
            except etree.XMLSyntaxError:
                return None

    for number, text in enumerate(_cut(file, tags, root), 1):
        place = f"record {number}"
        element = parse(trim(text))
        if element is None:
            yield Skipped("malformed XML", place)
        else:
            yield from convert(element, place)


def text_of(element: "Element | None") -> str:
    """All the text inside, on one line."""
    if element is None:
        return ""
    text = ("".join(element.itertext()) if len(element) else element.text or "").strip()
    return " ".join(text.split()) if "\n" in text else text


def texts(element: Element, *paths: str) -> list[str]:
    return [text for path in paths for found in element.iterfind(path) if (text := text_of(found))]


def _numbered_character(name: re.Match[str]) -> str:
    characters = html5.get(name[1])
    return "".join(f"&#{ord(each)};" for each in characters) if characters else name[0]


def _cut(file: TextFile, tags: str, root: re.Match[str]) -> Iterator[str]:
    """Each record runs to its closing tag or, if it has none, to the next record."""
    boundary = re.compile(rf"<(?:(?:{tags})[\s>]|/(?:{tags})\s*>|!--|!\[CDATA\[)")
    text, at, start, tail = "", 0, None, ""
    while chunk := file.stream.read(max(_CHUNK, len(text) // 2)):
        text, tail = text + chunk, (tail + chunk[-_TAIL:])[-_TAIL:]
        while found := boundary.search(text, at):
            if found[0][1] == "!":
                end = text.find("-->" if found[0] == "<!--" else "]]>", found.end())
                if end < 0:
                    at = found.start()
                    break
                at = end
                continue
            at, closes = found.end(), found[0][1] == "/"
            if start is not None:
                if at - start > MAX_RECORD:
                    raise file.oversized()
                yield text[start : at if closes else found.start()]
            elif closes:
                yield found[0]  # All that is left of a record whose opening tag is damaged.
            start = None if closes else found.start()
            if not closes:  # Most records name their tag only once more, and hold no comment.
                end = text.find(found[0][1:-1], at) - 2
                if end > at and text.startswith("</", end) and text.find("!", at, end) < 0:
                    at = end
        else:
            at = max(at, len(text) - 100)  # A tag may straddle two chunks.
        keep = at if start is None else start
        text, at, start = text[keep:], at - keep, None if start is None else start - keep
        if len(text) > MAX_RECORD:
            raise file.oversized()
    ending = rf"</{re.escape(root[1])}\s*>\s*(<!--[^<]*-->\s*)*\Z"
    if not (re.search(ending, tail) or root[0].endswith("/>")):
        raise InputError(file.name, CUT_SHORT)
    if start is not None:
        yield text[start:]
