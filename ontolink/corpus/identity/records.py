"""One origin's record of a paper, with the keys that find others like it."""

import re
from collections.abc import Iterable

from msgspec import Struct, msgpack
from msgspec.structs import replace
from xxhash import xxh3_64_hexdigest, xxh3_64_intdigest

from ontolink.corpus.document import Document
from ontolink.corpus.identity.likeness import letters
from ontolink.corpus.identity.versions import Entry

PMID, PMC, NAME, ROW = "PMID", "PMC", "name", "row"
"""Kinds of id, beside DOI and the registries'. A name or a row number is of the user's making."""
_KIND = re.compile(r"(PMID|PMC|DOI|FAERS|WOS):|(NCT|GSE|GDS|CN-|2-s2\.0-)\d|(\d{1,6}$)")
_MADE_UP = re.compile(r"^TITLE:\w+$|^text@\w+$|@[0-9a-f]{12}$")
_ABSTRACT = 8000
"""A longer text is a full text, whatever its file calls it."""
_encode = msgpack.Encoder().encode


class Held(Struct, gc=False):
    origin: str
    document: Document
    withdrawn: str
    number: int
    ids: dict[str, str]
    """Its id of each kind."""
    mark: str
    """A digest of its title or, if it has none, of its text."""
    hashed: int
    """Of its origin and all that it says, but not of its position."""
    entry: Entry | None = None
    """Where it was stored, unless it has just arrived."""

    @property
    def is_identified(self) -> bool:
        """Two such records are one paper only if they share an id."""
        return PMID in self.ids or self.ids.keys() == {NAME}

    @property
    def level(self) -> int:
        document = self.document
        return 2 if document.full_text or len(document.text) > _ABSTRACT else bool(document.text)

    @property
    def place(self) -> str:
        """What its successor in the same file would share with it, should the title be mended."""
        if self.shared_ids() or not (self.ids.get(ROW) or self.document.text):
            return ""
        return "at " + short_hash(f"{self.origin} {self.ids.get(ROW) or self.document.text}")

    def shared_ids(self) -> list[str]:
        """Every file has a row 7, so that finds nothing."""
        ids = self.ids
        return [ids[kind] for kind in ids if kind != ROW] if ROW in ids else list(ids.values())

    def keys(self) -> list[str]:
        """What finds it."""
        if self.is_identified:
            return [*self.shared_ids(), self.mark]
        return [*self.shared_ids(), f"?{self.mark}", self.place]

    def lookups(self) -> list[str]:
        """The keys of the records that it could be one paper with."""
        marks = [f"?{self.mark}"] if self.is_identified else [f"?{self.mark}", self.mark]
        return self.shared_ids() + marks * bool(self.mark)


def held(origin: str, document: Document, withdrawn: str = "", number: int = 0) -> Held:
    ids: dict[str, str] = {}
    for id in document.id, *document.aliases:
        if id := _MADE_UP.sub("", id) if "@" in id or id.startswith("TITLE:") else id:
            found = _KIND.match(id)
            ids.setdefault((found[1] or found[2] or ROW) if found else NAME, id)
    words = letters(document.title) or letters(document.text[:400])[:200] or document.keywords
    whole = xxh3_64_intdigest(_encode((origin, withdrawn, document)))
    return Held(origin, document, withdrawn, number, ids, words and short_hash(words), whole)


def held_in(entries: Iterable[Entry]) -> list[Held]:
    found = []
    for entry in entries:
        for version in entry.versions:
            document = version.document or entry.document
            document = document if version.id is None else replace(document, id=version.id)
            found.append(held(version.origin, document, version.withdrawn, version.number))
            found[-1].entry = entry
    return found


def keys_of(records: Iterable[Held], id: str) -> tuple[str, ...]:
    """Those of the entry that has this id."""
    return tuple(sorted(set().union(*map(Held.keys, records)) - {id, "", "?"}))


def short_hash(text: str) -> str:
    """Stored in keys and in made-up ids, so it must never change."""
    return xxh3_64_hexdigest(text.encode())
