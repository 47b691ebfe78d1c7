"""The user's own corrections: phrases to block and phrases to add."""

import codecs
import csv
import io
from dataclasses import dataclass
from pathlib import Path

from ontolink.cache import digest
from ontolink.errors import InputError
from ontolink.files import open_binary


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
    with open_binary(Path(path)) as stream:
        content = stream.read()
    try:
        # A spreadsheet's "Unicode text" is UTF-16.
        wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = content.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(path, "it is not UTF-8 text; save it as UTF-8", f"line {line}") from error
    pairs: dict[str, list[tuple[str, str]]] = {"block": [], "add": []}
    for number, line_text in enumerate(io.StringIO(text, newline=None), 1):
        cells = [cell.strip() for cell in next(csv.reader([line_text], delimiter="\t"))]
        action, phrase, term, *_ = *cells, "", "", ""
        action = action.lower()
        if not any(cells) or action.startswith("#") or action == "action":
            continue
        if action not in pairs:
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
