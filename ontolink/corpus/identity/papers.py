"""Grouping records into papers.

A PMID or a PMCID settles it. Any other key only suggests it: a DOI can be a whole supplement's, a
user's id another file's too, and a title any case report's. The texts then have to agree.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from ontolink.corpus.identity.likeness import letters, overlap, same_text, same_title
from ontolink.corpus.identity.records import NAME, PMC, PMID, ROW, Held

Judge = Callable[[Held, Held], bool | None]
"""Whether two records that share a key are one paper, or None if they say too little."""
MOST_SHARING = 50
"""A key that more different records share says nothing, and comparing them all would be slow."""
_TELLING_CHARACTERS = 200


def papers(records: Sequence[Held]) -> list[list[Held]]:
    """The groups depend only on which records there are. Each keeps its records' order."""
    firsts: dict[tuple[str, str], int] = {}
    sharing: dict[tuple[str, str], list[int]] = {}
    for at, record in enumerate(records):
        for key in *record.ids.items(), ("title", record.mark):
            if (first := firsts.setdefault(key, at)) != at and key[1] and key[0] != ROW:
                sharing.setdefault(key, [first]).append(at)
    groups = _Groups(records)
    judged = []
    for kind, value in sorted(sharing, key=_strongest_first):
        members = groups.distinct(sharing[kind, value])
        if kind in (PMID, PMC):
            groups.join_all(members, certain=True)
            continue
        if kind not in (NAME, "title"):
            titled = defaultdict(list)
            for at in members:
                titled[letters(records[at].document.title)].append(at)
            for same in titled.values():
                groups.join_all(same, certain=True)
        if 1 < len(members) <= MOST_SHARING:
            judge = {NAME: _by_name, "title": _by_title}.get(kind, _by_registry)
            verdicts = {(a, b): judge(records[a], records[b]) for a, b in combinations(members, 2)}
            for pair in (pair for pair in verdicts if verdicts[pair]):
                groups.join(*pair, certain=kind not in (NAME, "title"))
            judged.append((kind, verdicts))
    # A record that says too little joins a paper only where there is no other that it could be.
    for kind, verdicts in judged:
        if all(verdicts[pair] is not False or groups.together(*pair) for pair in verdicts):
            for pair in verdicts:
                groups.join(*pair, certain=kind not in (NAME, "title"))
    return groups.all()


def _strongest_first(key: tuple[str, str]) -> tuple[int, tuple[str, str]]:
    return {PMID: 0, PMC: 1, NAME: 3, "title": 4}.get(key[0], 2), key


def _by_registry(one: Held, other: Held) -> bool | None:
    a, b = one.document, other.document
    if _differ_in(PMID, one, other):
        return False
    if same_text(a.text, b.text):
        return True
    # A title alone may have lost its subtitle.
    may_agree = not (a.text and b.text) and overlap(a.title, b.title) > 0.5
    return None if may_agree or not (a.title and b.title) else False


def _by_name(one: Held, other: Held) -> bool | None:
    a, b = one.document, other.document
    return bool(a.title and same_title(a.title, b.title)) or same_text(a.text, b.text)


def _by_title(one: Held, other: Held) -> bool | None:
    a, b = one.document, other.document
    # A paper is often online a year before it is in print.
    years_differ = a.year and b.year and abs(a.year - b.year) > (1 if a.text and b.text else 0)
    if (one.is_identified and other.is_identified) or years_differ:
        return False
    if any(_differ_in(kind, one, other) for kind in one.ids if kind != ROW):
        return False
    if not a.title and one.ids and other.ids and len(a.text) < _TELLING_CHARACTERS:
        return False
    if not same_title(a.title, b.title):
        return False
    return same_text(a.text, b.text) if a.text and b.text else None


def _differ_in(kind: str, one: Held, other: Held) -> bool:
    return kind in one.ids and kind in other.ids and one.ids[kind] != other.ids[kind]


class _Groups:
    """Disjoint sets of records, by position, none of which has two PMIDs."""

    def __init__(self, records: Sequence[Held]) -> None:
        self._records, self._parents = records, list(range(len(records)))
        self._ids: dict[int, dict[str, set[str]]] = {}

    def distinct(self, members: Iterable[int]) -> list[int]:
        """Join records that are the same, and give one of each, in an order of their own."""
        forms: dict[tuple[object, ...], int] = {}
        for at in members:
            record, document = self._records[at], self._records[at].document
            form = sorted(record.ids.items()), document.title, document.text, document.year or 0
            self.join(forms.setdefault((str(form[0]), *form[1:]), at), at, certain=True)
        return [forms[form] for form in sorted(forms)]

    def join(self, one: int, other: int, certain: bool) -> None:
        """Unless it is `certain`, any two ids of one kind keep them apart."""
        if (one := self._root(one)) == (other := self._root(other)):
            return
        ours, theirs = self._ids_of(one), self._ids_of(other)
        kinds = ours.keys() & ({PMID} & theirs.keys() if certain else theirs.keys())
        if not any(ours[kind].isdisjoint(theirs[kind]) for kind in kinds):
            self._parents[other] = one
            for kind, ids in theirs.items():
                ours.setdefault(kind, set()).update(ids)

    def join_all(self, members: Sequence[int], certain: bool) -> None:
        for other in members[1:]:
            self.join(members[0], other, certain)

    def together(self, one: int, other: int) -> bool:
        return self._root(one) == self._root(other)

    def all(self) -> list[list[Held]]:
        groups = defaultdict(list)
        for at, record in enumerate(self._records):
            groups[self._root(at)].append(record)
        return list(groups.values())

    def _ids_of(self, root: int) -> dict[str, set[str]]:
        """The ids that one origin made up are a kind of their own."""
        if root not in self._ids:
            ids, origin = self._records[root].ids, self._records[root].origin
            self._ids[root] = {kind: {id} for kind, id in ids.items() if kind != ROW}
            if own := ids.get(NAME) or ids.get(ROW):
                self._ids[root][f"of {origin}"] = {own}
        return self._ids[root]

    def _root(self, at: int) -> int:
        while self._parents[at] != at:
            at = self._parents[at]
        return at
