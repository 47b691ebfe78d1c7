"""PubTator text. Its own annotations are left out: documents are annotated afresh."""

import re
from collections.abc import Iterator

from ontolink.corpus.document import Skipped
from ontolink.corpus.entry import Item, corpus_entry
from ontolink.io.files import MAX_RECORD, TextFile
from ontolink.io.sniffing import Fit

NAME = "PubTator"

_PASSAGE = re.compile(r"([^\s|]+)\|([a-z]\w*)\|(.*)")


def fit(file: TextFile) -> Fit:
    return Fit.CERTAIN.when(re.match(r"\s*[^\s|]+\|t\|", file.head))


def read(file: TextFile) -> Iterator[Item]:
    entry, id_, size = None, "", 0
    passages: list[str] = []
    for number, line in file.lines():
        found = _PASSAGE.match(line)
        if not found:
            if line.strip() and "\t" not in line:
                yield Skipped("not a PubTator line", f"line {number}")
            continue
        if found[1] != id_ or found[2] == "t":
            if entry:
                entry.text = "\n".join(passages)
                yield entry
            entry, id_, size, passages = corpus_entry(found[1], f"line {number}"), found[1], 0, []
        if (size := size + len(line)) > MAX_RECORD:
            raise file.oversized(f"line {number}")
        if entry and found[2] == "t":
            entry.title = found[3].rstrip()
        else:
            passages.append(found[3].rstrip())
    if entry:
        entry.text = "\n".join(passages)
        yield entry
