"""The user's own corrections: phrases to block and phrases to add."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path

from ontolink.errors import InputError
from ontolink.io.cache import digest
from ontolink.io.files import NOT_UTF8, text_files

_LONGEST_LINE = 10_000
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Phrases:
    """Pairs of phrase and term id. A blocked phrase with an empty id is blocked for all terms."""

    blocked: tuple[tuple[str, str], ...] = ()
    added: tuple[tuple[str, str], ...] = ()

    @property
    def digest(self) -> str:
        return digest(sorted(set(self.blocked)), sorted(set(self.added)))


def read_phrases(path: Path) -> Phrases:
    """Read lines of `block PHRASE [TERM]` and `add PHRASE TERM`, with tabs between the cells."""
    pairs: dict[str, list[tuple[str, str]]] = {"block": [], "add": []}
    for number, line in (line for file in text_files(Path(path)) for line in file.lines()):
        if len(line) > _LONGEST_LINE:
            raise InputError(path, "the line is too long to be a phrase", f"line {number}")
        cells = [cell.strip() for cell in next(csv.reader([line], delimiter="\t"))]
        action, phrase, term, *_ = *cells, "", "", ""
        action = action.lower()
        if not any(cells) or action.startswith("#") or action == "action":
            continue
        if _UNDECODED.search(line):
            cause = NOT_UTF8
        elif action not in pairs:
            cause = "a line starts with `block` or `add`, then a tab"
        elif not any(map(str.isalnum, phrase)):
            cause = "the second cell holds no phrase"
        elif action == "add" and not term:
            cause = "`add` needs a term's id in the third cell"
        else:
            pairs[action].append((phrase, term))
            continue
        raise InputError(path, cause, f"line {number}")
    return Phrases(tuple(pairs["block"]), tuple(pairs["add"]))


NO_PHRASES = Phrases()
