"""XML, one record at a time."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeAlias

from ontolink.corpus.document import Skipped
from ontolink.corpus.entry import Item
from ontolink.errors import InputError
from ontolink.files import MAX_RECORD, TextFile

if TYPE_CHECKING:
    from lxml.etree import _Element

Element: TypeAlias = "_Element"

_ROOT = re.compile(r"<([A-Za-z_][\w.:-]*)([^<>]*)>")


def root(file: TextFile) -> str:
    found = file.head.lstrip().startswith("<") and _ROOT.search(file.head)
    return found[1] if found else ""


def read_elements(
    file: TextFile, tags: str, convert: Callable[[Element, str], Iterable[Item]]
) -> Iterator[Item]:
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    for number, text in enumerate(_split(file, tags), 1):
        try:
            element = etree.fromstring(text, parser)
        except (etree.XMLSyntaxError, ValueError):
            yield Skipped("malformed XML", f"record {number}")
        else:
            yield from convert(element, f"record {number}")


def _split(file: TextFile, tags: str) -> Iterator[str]:
    opening, text, at = re.compile(rf"<({tags})[\s>]"), "", 0
    while chunk := file.stream.read(max(1 << 18, len(text) - at)):
        text, at = text[at:] + chunk, 0
        while found := opening.search(text, at):
            end = text.find(f"</{found[1]}>", found.end())
            if end < 0:
                break
            at = end + len(found[1]) + 3
            yield text[found.start() : at]
        if len(text) - at > MAX_RECORD:
            raise file.oversized()
    if not text.rstrip().endswith(f"</{root(file)}>"):
        raise InputError(file.name, "the file is cut short; download it again")


def text_of(element: "Element | None") -> str:
    if element is None:
        return ""
    return ("".join(element.itertext()) if len(element) else element.text or "").strip()
