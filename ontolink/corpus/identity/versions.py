"""A stored document, with what each file or query said of it."""

from operator import attrgetter

from msgspec import Struct

from ontolink.corpus.document import Document

_withdrawal = attrgetter("withdrawn")


class Version(Struct, gc=False, omit_defaults=True):
    origin: str
    document: Document | None = None
    """As this origin gave it. None stands for the entry's own, so that one text is kept once."""
    withdrawn: str = ""
    """Why this origin takes the document back, if it does."""
    id: str | None = None
    """The id that it gave, where the entry's document differs in that alone."""
    number: int = 0
    """Its position in the origin, which orders the parts of one paper."""


class Entry(Struct, gc=False):
    document: Document
    """The one that is annotated and counted, made from the versions."""
    versions: tuple[Version, ...]
    keys: tuple[str, ...] = ()
    """What finds it beside its id: its other ids, and digests of its titles."""

    @property
    def origins(self) -> list[str]:
        return sorted({version.origin for version in self.versions})

    @property
    def withdrawn(self) -> bool:
        """Then it is kept, but in no batch, and so in no count."""
        return any(map(_withdrawal, self.versions))
