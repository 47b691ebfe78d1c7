"""Records made of lines that each start with a tag."""

import re
from collections.abc import Iterator

from ontolink.io.files import MAX_RECORD, TextFile


class Tagged(dict[str, list[list[str]]]):
    """For each tag its values, and for each value its lines."""

    place: str
    unfinished = False
    """Whether the file ended in the middle of one of its lines."""

    def all(self, *tags: str) -> list[str]:
        return [" ".join(lines).strip() for tag in tags for lines in self.get(tag, ())]

    def lines(self, *tags: str) -> list[str]:
        return [line for tag in tags for lines in self.get(tag, ()) for line in lines if line]

    def split(self, *tags: str) -> list[str]:
        return [part for value in self.all(*tags) for part in value.split(";")]

    def first(self, *tags: str) -> str:
        return next(filter(None, self.all(*tags)), "")


def tagged_records(file: TextFile, tagged_line: re.Pattern[str], opener: str) -> Iterator[Tagged]:
    """A record starts at each `opener` tag. A line with no tag continues the value before it. The
    tag is the last group of `tagged_line` that matches."""
    record, size, line = None, 0, ""
    lines: list[str] = []
    for number, line in file.lines():
        found = tagged_line.match(line)
        tag = found[found.lastindex or 0] if found else ""
        if tag == opener:
            if record:
                yield record
            record, size = Tagged(), 0
            record.place = f"line {number}"
        if record is None or line.isspace():
            continue
        size += len(line) + 100  # A line costs more memory than its characters.
        if size > MAX_RECORD:
            raise file.oversized(record.place)
        if found:
            lines = [line[found.end() :].strip()]
            record.setdefault(tag, []).append(lines)
        else:
            lines.append(line.strip())
    if record:
        record.unfinished = not line.endswith("\n")
        yield record
