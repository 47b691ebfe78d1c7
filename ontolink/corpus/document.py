"""What readers yield."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

FIELDS = ("title", "text", "keywords")
"""The annotated fields. A mention's `field` is a position in this tuple."""


class Given(Struct, array_like=True, gc=False, frozen=True, order=True):
    """A mention that the file itself marks, with its identifier as written."""

    field: int
    start: int
    end: int
    id: str
    type: str = ""
    """Such as Gene or Disease, as written."""


class Document(Struct, gc=False, omit_defaults=True):
    """Stored as JSON without its defaults, so a new field changes no stored document."""

    id: str
    """The best identifier: `PMID:1`, else `DOI:10.1/x` (lower case), else `PMC:PMC1`, else the
    record's own. Empty when the record has none."""
    title: str = ""
    text: str = ""
    keywords: str = ""
    """MeSH headings and authors' keywords, one on each line."""
    year: int | None = None
    source: str = ""
    """The collection that it belongs to. Links are checked within each source."""
    aliases: tuple[str, ...] = ()
    """Its other identifiers, spelt as `id` is."""
    full_text: bool = False
    """Whether `text` is more than an abstract."""
    revised: str = ""
    """The record's own revision, as text that sorts by age."""
    given: tuple[Given, ...] | None = None
    """The file's own mentions, in order, which may be none. None where they were not read."""


class Deletion(Struct):
    """A record that withdraws a document, for as long as its origin is indexed."""

    id: str
    reason: str = "deleted by the source"
    aliases: tuple[str, ...] = ()
    """Other identifiers that the document may be stored under."""
    document: Document | None = None
    """The record itself, where it has no id that another file would share."""


class Skipped(Struct):
    """A record that was left out. Skips are counted by `reason`."""

    reason: str
    place: str = ""


Record = Document | Deletion | Skipped


class Origin(NamedTuple):
    """A file or a query. Each stored document keeps its `name`."""

    name: str
    records: Iterable[Record]
    """Lazy. Raises `InputError` if the whole is unreadable or cut short."""
