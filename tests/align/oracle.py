"""The selection of docs/method.md in sets and loops. It shares no code with the product."""

import itertools
import math
from fractions import Fraction
from typing import NamedTuple


class Document(NamedTuple):
    phrases: list[tuple[int, ...]]
    """Each has the terms of one mention, or of several that overlap."""
    source: str
    length: int


class Table(NamedTuple):
    both: int
    subject_only: int
    object_only: int
    neither: int

    def expected(self):
        return Fraction((self.both + self.subject_only) * (self.both + self.object_only), sum(self))

    def score(self):
        def likelihood(*counts):
            share = 4 / len(counts)
            parts = sum(math.lgamma(share + count) - math.lgamma(share) for count in counts)
            return math.lgamma(4) - math.lgamma(4 + sum(counts)) + parts

        a, b, c, d = self
        factor = likelihood(a, b, c, d) - likelihood(a + b, c + d) - likelihood(a + c, b + d)
        return 2 * factor - math.log(sum(self))


class Oracle:
    """`parents` has each term's parents, and no cycle. The context `None` is the whole corpus."""

    def __init__(self, parents, documents, min_documents, min_score):
        self.documents, self.min_documents, self.min_score = documents, min_documents, min_score

        def above(term):
            return {term}.union(*map(above, parents[term]))

        self.below = {t: {other for other in parents if t in above(other)} for t in parents}
        self.holders = {
            term: {d for d in range(len(documents)) if self.phrases(d, term)} for term in parents
        }
        self.below[None], self.holders[None] = {None}, set(range(len(documents)))

    def verdicts(self, subjects, objects, contexts):
        """The rule that removes each significant triple, or "kept"."""
        verdicts, kept = {}, {}
        triples = itertools.product(subjects, objects, contexts)
        for triple in sorted(triples, key=lambda terms: sum(len(self.below[t]) for t in terms)):
            if self.significant(self.table(*triple)):
                verdicts[triple] = self.judge(triple, kept)
                if verdicts[triple] == "kept":
                    kept[triple] = self.own_documents(*triple)
        return verdicts

    def judge(self, triple, kept):
        subject, object, _ = triple
        table, own = self.table(*triple), self.own_documents(*triple)
        if table.both <= table.expected():
            return "negative"
        lineal = subject in self.below[object] or object in self.below[subject]
        if lineal or not self.holds(table._replace(both=len(own))):
            return "tautology"
        fresh = set(own)
        for link, documents in kept.items():
            if all(lower in self.below[term] for lower, term in zip(link, triple, strict=True)):
                fresh -= documents
        rest = table._replace(both=len(fresh))
        if len(fresh) < len(own) / 2 or not self.holds(rest):
            return "echo"
        total = round(sum(rest) * min(1, table.expected() / self.expected_in_classes(*triple)))
        neither = max(0, rest.neither - (sum(rest) - total))
        return "kept" if self.holds(rest._replace(neither=neither)) else "artefact"

    def significant(self, table):
        return table.both >= self.min_documents and table.score() > self.min_score

    def holds(self, table):
        return self.significant(table) and table.both > table.expected()

    def table(self, subject, object, context):
        inside = self.holders[context]
        a, b = self.holders[subject] & inside, self.holders[object] & inside
        return Table(len(a & b), len(a - b), len(b - a), len(inside - a - b))

    def phrases(self, document, term):
        return {p for p in self.documents[document].phrases if self.below[term].intersection(p)}

    def own_documents(self, subject, object, context):
        own = set()
        for document in self.holders[subject] & self.holders[object] & self.holders[context]:
            a, b, c = (self.phrases(document, term) for term in (subject, object, context))
            if a - b - c and b - a - c:
                own.add(document)
        return own

    def expected_in_classes(self, subject, object, context):
        a, b = self.holders[subject], self.holders[object]
        classes = self.classes(self.holders[context])
        return sum(Fraction(len(a & each) * len(b & each), len(each)) for each in classes)

    def classes(self, inside):
        classes = {}
        for source in {self.documents[d].source for d in inside}:
            members = [d for d in inside if self.documents[d].source == source]
            members.sort(key=lambda d: self.documents[d].length)
            small = len(members) < max(10, len(inside) // 500)
            count = max(1, min(10, len(members) // 40))
            for rank, document in enumerate(members):
                name = "small" if small else (source, rank * count // len(members))
                classes.setdefault(name, set()).add(document)
        return classes.values()
