"""PubTator text. Its mentions are read on request, and its relations never."""

import re
from collections.abc import Iterator

from ontolink.corpus.columns import DocumentFile
from ontolink.corpus.document import Given, Skipped
from ontolink.corpus.entry import Item, RawEntry, corpus_entry
from ontolink.corpus.marks import Mark, placed
from ontolink.io.files import MAX_RECORD, TextFile
from ontolink.io.sniffing import Fit

NAME = "PubTator"

_PASSAGE = re.compile(r"([^\s|]+)\|([a-z]\w*)\|(.*)")
_MENTION = re.compile(r"(\S+)\t(\d{1,9})\t(\d{1,9})\t([^\t\n]*)\t?([^\t\n]*)\t?([^\t\n]*)")


def fit(file: TextFile) -> Fit:
    return Fit.CERTAIN.when(re.match(r"\s*[^\s|]+\|t\|", file.head))


def read(file: DocumentFile) -> Iterator[Item]:
    id_, place, size = "", "", 0
    passages: list[re.Match[str]] = []
    marks: list[Mark] = []
    for number, line in file.lines():
        if found := _PASSAGE.match(line):
            if found[1] != id_ or found[2] == "t":
                if passages:
                    yield _entry(place, passages, marks if file.wanted.given else None)
                id_, place, size, passages, marks = found[1], f"line {number}", 0, [], []
            passages.append(found)
        elif line.strip() and "\t" not in line:
            yield Skipped("not a PubTator line", f"line {number}")
        elif file.wanted.given and (found := _MENTION.match(line)):
            start, end = int(found[2]), int(found[3])
            if found[1] == id_:
                marks.append(Mark(start, end - start, found[4], found[6].strip(), found[5]))
            else:
                yield Skipped("a mention that does not follow its document", f"line {number}")
        if found and (size := size + len(line)) > MAX_RECORD:
            raise file.oversized(f"line {number}")
    if passages:
        yield _entry(place, passages, marks if file.wanted.given else None)


def _entry(place: str, passages: list[re.Match[str]], marks: list[Mark] | None) -> RawEntry:
    """Offsets run through all the passages, with one character between them."""
    entry = corpus_entry(passages[0][1], place)
    texts: list[str] = []
    given: list[Given] = []
    offset = shift = 0
    for _, kind, written in map(re.Match.groups, passages):
        end, text = offset + len(written) + 1, written.rstrip()
        own = (m._replace(start=m.start - offset) for m in marks or () if offset <= m.start < end)
        given += placed(own, text, "title" if kind == "t" else "text", shift)
        if kind == "t":
            entry.title = text
        else:
            texts.append(text)
            shift += len(text) + 1
        offset = end
    entry.text, entry.given = "\n".join(texts), None if marks is None else given
    return entry
