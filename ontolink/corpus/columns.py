"""Rows whose columns the user named: spreadsheets and JSON objects."""

import dataclasses
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from ontolink.corpus.dates import year_of
from ontolink.corpus.document import Skipped
from ontolink.corpus.entry import Item, RawEntry
from ontolink.corpus.headings import NAMES, Layout, is_apparatus, layout
from ontolink.corpus.identifiers import accession, numbered, standard_id
from ontolink.errors import InputError
from ontolink.io.files import TextFile
from ontolink.io.tables import listing, match_columns
from ontolink.notes import log

Row = Mapping[str, Any]

_TEXTS = "title", "text", "full_text"
_SINGLE = {field: field for field in ("pmid", "doi", "pmcid", "title", "source")} | {"year": "date"}
"""The fields that take one cell, and their names in an entry."""
_AT_ONCE = 64
"""Rows whose columns are judged together, before any of them is given out."""
_LONG = 200
_ABSENT = {"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", "-", r"\N"}
_ABSENT |= {"[No abstract available]"}
_UNDATED = re.compile(r"\D*|0")


@dataclass
class Wanted:
    """What one run asks of all its files."""

    columns: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """The user's own column for a field, such as "text"."""
    given: bool = False
    """Whether to fill `Document.given` with the mentions that a file marks."""
    keywords: bool = True
    """If not, a reader may leave them out."""
    told: set[str] = dataclasses.field(default_factory=set)
    """The layouts that have been reported."""


@dataclass
class DocumentFile(TextFile):
    wanted: Wanted

    @property
    def columns(self) -> Mapping[str, str]:
        return self.wanted.columns

    def lacks(self, header: Sequence[str], fields: Layout) -> InputError | None:
        """The error to raise if these columns cannot make documents."""
        absent = [
            name
            for field, choice in self.columns.items()
            if choice and not match_columns(header, {field: [choice]})
            for name in choice.split("+")
            if not match_columns(header, {field: [name]})
        ]
        if absent:
            problem = f"no column is named {absent[0]!r}"
        elif not has_text(fields):
            problem = "no column is known as the title or the text. Head them so, or name one "
            problem += "with `--column text=NAME`"
        else:
            return None
        return InputError(self.name, f"{problem}; it has {listing(header, 30)}")


def has_text(fields: Layout) -> bool:
    return not fields.keys().isdisjoint(_TEXTS)


def read_rows(file: DocumentFile, rows: Iterator[tuple[str, Row] | Skipped]) -> Iterator[Item]:
    """Entries from rows, each given with its place. Their columns may differ."""
    fields_of = lru_cache(lambda keys: layout(keys, file.columns))
    unwanted = "" if file.wanted.keywords else "keywords"
    wanted_of = lru_cache(lambda keys: {f: n for f, n in fields_of(keys).items() if f != unwanted})
    header: dict[str, Any] = {}
    doubted: set[str] = set()
    told = False
    while batch := list(islice(rows, _AT_ONCE)):
        sound = [each[1] for each in batch if not isinstance(each, Skipped)]
        keys = dict.fromkeys(chain.from_iterable(sound))
        fields = fields_of(tuple(keys))
        if len(header) < 1000:  # Ids as keys would fill memory.
            header |= keys
        if has_text(fields):
            used = {name for field in NAMES for name in fields.get(field, ())}
            unread = [name for name in keys if name not in used]
            _refuse_unread_text(file, sound, fields, unread)
            if not told:
                _tell(file, fields, unread)
                told = True
        for each in batch:
            if isinstance(each, Skipped):
                yield each
            else:
                place, row = each
                yield _doubting(file, _entry(row, wanted_of(tuple(row)), place), doubted)
    if header and (error := file.lacks(list(header), fields_of(tuple(header)))):
        raise error


def _tell(file: DocumentFile, fields: Layout, unread: list[str]) -> None:
    taken = "; ".join(
        f"{field} from {listing(fields[field])}" for field in NAMES if field in fields
    )
    if taken not in file.wanted.told:
        file.wanted.told.add(taken)
        rest = f" Not read: {listing(filter(None, unread), 6)}." if any(unread) else ""
        log.info("%s: %s.%s", file.name, taken, rest, extra={"topic": taken})


def _refuse_unread_text(
    file: DocumentFile, rows: list[Row], fields: Layout, unread: list[str]
) -> None:
    """Beside a column of text, another counts if its long passages come to a tenth of what is
    read. Beside titles alone, sentences are enough. A user who names the text has decided."""
    names = [name for name in unread if not is_apparatus(name, fields)]
    if not names or file.columns.keys() & {"text", "full_text"}:
        return
    texts = fields.get("text", []) + fields.get("full_text", [])
    read = sum(len(_text(row.get(name))) for row in rows for name in texts)
    titles = sum(len(_text(row.get(name))) for row in rows for name in fields.get("title", ()))
    missed = []
    for name in names:
        cells = (_text(row.get(name)) for row in rows)
        passages = (cell for cell in cells if len(cell) >= _LONG or (not texts and _ends(cell)))
        if sum(map(len, filter(_is_prose, passages))) > (read or titles) / 10:
            missed.append(name)
    if missed:
        raise InputError(
            file.name,
            f"the text in {listing(missed)} would go unread. Read it with "
            f"`--column {'text=' + '+'.join(texts + missed)!r}`, or leave it out with "
            f"`--column {'text=' + '+'.join(texts)!r}`",
        )


def _ends(text: str) -> bool:
    """Whether it has the length or the full stop of a sentence."""
    return text.count(" ") >= (2 if text.endswith(".") else 12)


def _is_prose(text: str) -> bool:
    """Unlike a list of names, numbers or addresses, or a sequence."""
    words = text[:1000].split()
    plain = sum(word[0].isalpha() and not word.istitle() and "/" not in word for word in words)
    spaced = len(words) > 2 or not text.isascii()  # Chinese has no spaces.
    return spaced and 2 * plain > len(words)


def _entry(row: Row, fields: Layout, place: str) -> RawEntry:
    entry = RawEntry(place)
    cells: dict[str, list[str]] = {}
    for field, names in fields.items():
        for name in names:
            value = row[name]
            cell = value if type(value) is str else _cell(name, value)
            # The length comes first, so that no long text is hashed.
            if len(cell) > 30 or (cell and cell not in _ABSENT):
                if field in cells:
                    cells[field].append(cell)
                else:
                    cells[field] = [cell]
                    if field in _SINGLE:
                        setattr(entry, _SINGLE[field], cell)
    for part in cells.get("text", []) + cells.get("full_text", []):
        text = entry.text  # A full text may start with its abstract.
        entry.text = part if text in part else text if part in text else f"{text}\n{part}"
    entry.full_text = "full_text" in cells
    entry.keywords = _listed(cells["keywords"]) if "keywords" in cells else ()
    entry.kinds = _listed(cells["type"]) if "type" in cells else ()
    for id_ in cells.get("id", ()):
        id_ = accession(id_.strip(), cells["database"]) if "database" in cells else id_.strip()
        if not entry.take(id_):
            entry.local_id = entry.local_id or id_
    return entry.taking(*cells["note"]) if "note" in cells else entry


def _listed(cells: list[str]) -> list[str]:
    return "\n".join(cells).replace(";", "\n").replace("|", "\n").split("\n")


def _doubting(file: DocumentFile, entry: RawEntry, doubted: set[str]) -> RawEntry:
    """Report the first value of each kind that is lost."""
    doubts = []
    if entry.pmid and not standard_id(numbered(entry.pmid, "PMID:")):
        doubts.append((entry.pmid, "is not a PMID"))
    if year_of(entry.date) is None and not _UNDATED.fullmatch(entry.date):
        doubts.append((entry.date, "has no clear year (write it as 2019 or 2019-03-15)"))
    for value, doubt in doubts:
        if doubt not in doubted:
            doubted.add(doubt)
            log.warning("%s, %s: %.30r %s, and is not used.", file.name, entry.place, value, doubt)
    return entry


def _cell(name: str, value: Any) -> str:
    if name == "abstract_inverted_index" and isinstance(value, dict):  # OpenAlex's.
        lists = ((word, places) for word, places in value.items() if isinstance(places, list))
        words = {at: word for word, places in lists for at in places if isinstance(at, int)}
        return " ".join(words[at] for at in sorted(words))
    return _text(value)


def _text(value: Any, depth: int = 3) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return "\n".join([p if type(p) is str else _text(p, depth - 1) for p in value if depth])
    # A data frame writes an absent value as NaN, which is not equal to itself.
    return "" if value is None or value != value else str(value)
