"""The user's own corrections: phrases to block and phrases to add."""

from dataclasses import dataclass
from pathlib import Path

from ontolink.errors import InputError
from ontolink.io.cache import digest
from ontolink.io.tables import read_columns

_LONGEST_PHRASE = 10_000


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
    # No heading is looked for, since any word may be a phrase.
    for row in read_columns(Path(path), {"action": [], "phrase": [], "term": []}):
        action, phrase, term = row.cells
        action = action.lower()
        if action.startswith("#") or action == "action":
            continue
        if row.fault:
            cause = row.fault
        elif len(phrase) > _LONGEST_PHRASE or "\n" in phrase:
            cause = "the phrase is too long, or has an unmatched quotation mark"
        elif action not in pairs:
            cause = "a line starts with `block` or `add`, then a tab"
        elif not any(map(str.isalnum, phrase)):
            cause = "the second cell holds no phrase"
        elif action == "add" and not term:
            cause = "`add` needs a term's id in the third cell"
        else:
            pairs[action].append((phrase, term))
            continue
        raise InputError(path, cause, row.place)
    return Phrases(tuple(pairs["block"]), tuple(pairs["add"]))


NO_PHRASES = Phrases()
