"""XML entities. OWL files use small ones as prefixes; any other kind is an attack on the reader.
They are replaced here, so that the parser never sees a document type."""

import re
from collections.abc import Iterator

from ontolink.errors import InputError
from ontolink.io.files import CUT_SHORT, TextFile
from ontolink.io.sniffing import xml_start

MAX_ENTITY = 256
"""Characters in one entity, with those inside it replaced."""
MAX_GROWTH = 10
"""How many times longer entities may make the text."""
MAX_DEPTH = 10_000
"""The parser's time grows with the square of this."""

_CHUNK = 1 << 16
_DECLARATION = re.compile(r"""<!--.*?-->|<!ENTITY(?:\s+([\w.-]+)\s+("[^"]*"|'[^']*'))?""", re.S)
_REFERENCE = re.compile(r"&([\w.-]+);")


def plain_xml(file: TextFile) -> Iterator[str]:
    """The text from the root element on, in chunks."""
    root = xml_start(file)
    assert root
    entities: dict[str, str] = {}

    def replaced(text: str) -> str:
        return _REFERENCE.sub(lambda name: entities.get(name[1], name[0]), text)

    for declaration in _DECLARATION.finditer(file.stream.read(root.start())):
        if declaration[1]:
            value = entities[declaration[1]] = replaced(declaration[2][1:-1])
            if len(value) > MAX_ENTITY:
                raise InputError(file.name, f"an XML entity expands past {MAX_ENTITY} characters")
        elif declaration[0] == "<!ENTITY":
            raise InputError(file.name, "it declares an external or parameter XML entity")
    tail, depth = "", 0
    for text in _whole_tags(file):
        if "<!ENTITY" in text:
            raise InputError(file.name, "it declares an XML entity after its start")
        expanded = replaced(text) if entities else text
        if len(expanded) > MAX_GROWTH * len(text) + _CHUNK:
            raise InputError(file.name, f"XML entities expand it over {MAX_GROWTH} times")
        closed = 2 * expanded.count("</") + sum(map(expanded.count, ("/>", "<!", "<?")))
        if (depth := max(depth + expanded.count("<") - closed, 0)) > MAX_DEPTH:
            raise InputError(file.name, f"its elements are nested over {MAX_DEPTH:,} deep")
        tail = (tail + text)[-_CHUNK:]
        yield expanded
    # The parser takes the end of the input for the end of every open element.
    if not (root[0].endswith("/>") or re.search(rf"</{re.escape(root[1])}\s*>", tail)):
        raise InputError(file.name, CUT_SHORT)


def _whole_tags(file: TextFile) -> Iterator[str]:
    """Chunks that never end inside a reference or the start of a declaration."""
    rest = ""
    while more := file.stream.read(_CHUNK):
        text = rest + more
        unfinished = re.search(r"(&[\w.-]*|<!?[A-Z]*)\Z", text[-100:])
        end = len(text) - (len(unfinished[0]) if unfinished else 0)
        rest = text[end:]
        if end:
            yield text[:end]
    if rest:
        yield rest
