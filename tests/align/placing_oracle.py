"""The default selection of docs/method.md in sets and loops. It shares no code with the product.

Documents are those of `synthetic.snapshot`: four phrases to a sentence, no title, and short.
"""

import itertools
import math
from collections import Counter

from tests.align.oracle import Oracle, Table

MOST, TIED = 2 / 3, 4.5


def least_share(part, whole, z=1.6448536269514722):
    reach = z * math.sqrt(part * (1 - part / whole) + z * z / 4)
    return (part + z * z / 2 - reach) / (whole + z * z)


def enriched(inside, every, chance, times=3):
    least = least_share(inside, every)
    return least * (1 - chance) > times * chance * (1 - least)


def log_ratio(seen, expected):
    return sum(s * math.log(s / e) for s, e in zip(seen, expected, strict=True) if s > 0 and e > 0)


def excess(hits, trials, expected):
    if not 0 < expected < hits:
        return 0
    return log_ratio([hits, trials - hits], [expected, trials - expected])


def by_chance(table):
    more = table.both - float(table.expected())
    return [cell + sign * more for cell, sign in zip(table, (-1, 1, 1, -1), strict=True)]


def shrunken_odds(table):
    def log_odds(a, b, c, d):
        return math.log((a + 0.5) * (d + 0.5) / ((b + 0.5) * (c + 0.5)))

    return log_odds(*table) - log_odds(*by_chance(table)), sum(1 / (cell + 0.5) for cell in table)


def crossed(one, other, among):
    one, other = one & among, other & among
    return Table(len(one & other), len(one - other), len(other - one), len(among - one - other))


class PlacingOracle(Oracle):
    def verdicts(self, subjects, objects, contexts):
        """The rule that removes each triple that either test finds, or the kind of its link."""
        says = [c for c in contexts if len(self.below[c]) < len(contexts) or len(contexts) < 3]
        self.contexts = [c for c in says if len(self.holders[c]) >= self.min_documents]
        self.kept, verdicts, general = {}, {}, set()
        pairs = sorted(
            itertools.product(subjects, objects), key=lambda p: sum(len(self.below[t]) for t in p)
        )
        for context in [*sorted(self.contexts, key=lambda c: len(self.below[c])), None]:
            for pair in pairs:
                if context is None and len(says) == len(contexts) and pair not in general:
                    continue
                first, second = self.both_tests((*pair, context))
                if first == "general":
                    general.add(pair)
                kinds = {"dependent": first, "characteristic": second}
                if kinds := [kind for kind in kinds if kinds[kind] == "kept"]:
                    verdicts[*pair, context] = kinds[0] if len(kinds) == 1 else "both"
                    self.kept[*pair, context] = self.own_documents(*pair, context)
                elif first or second:
                    verdicts[*pair, context] = first or second
        return verdicts

    def both_tests(self, triple):
        subject, object, context = triple
        table, own = self.table(*triple), self.own_documents(*triple)
        fresh = set(own)
        for link, documents in self.kept.items():
            if all(term is None or t in self.below[term] for t, term in zip(link, triple)):  # noqa: B905
                fresh -= documents
        first = self.judge(triple, {triple: own - fresh}) if self.significant(table) else None
        second = early = None if context is None else self.characteristic(*triple)
        if second == "kept" and len(own) < self.min_documents:
            second = "tautology"
        if second == "kept" and len(fresh) < max(len(own) / 2, self.min_documents):
            second = "echo"
        if "kept" not in (first, second):
            return first, second
        below = [
            c for c in self.contexts if context is None or c in self.below[context] - {context}
        ]
        held = {c: len(own & self.own_documents(subject, object, c)) for c in below}
        elsewhere = early == "misplaced" or self.has_rival(context, own)
        elsewhere = elsewhere or self.stands_in(subject, own) or self.stands_in(object, own)
        if second == "kept" and (elsewhere or max(held.values(), default=0) >= MOST * len(own)):
            second = "misplaced"
        if first == "kept" and (elsewhere or not self.holds_apart(triple, held, own, fresh)):
            first = "misplaced"
        if first == "kept" and second != "kept" and context is not None and self.general(*triple):
            first = "general"
        return first, second

    def characteristic(self, subject, object, context):
        everything, inside = self.holders[None], self.holders[context]
        if len(self.naming(subject) & self.naming(object) & inside) < self.min_documents:
            return None
        pair = self.holders[subject] & self.holders[object]
        table = crossed(pair, inside, everything)
        if not self.holds(table):
            return None
        if not (
            enriched(table.both, len(pair), len(inside) / len(everything))
            and least_share(table.both, len(pair)) >= 0.02
            and least_share(table.both, len(inside)) >= 0.002
        ):
            return "general"
        named = {d for d in pair if all(self.sentences(d, subject, object, context))}
        if len(named & inside) < self.min_documents:
            return "tautology"
        classes = self.classes(everything)
        expected = sum(len(named & each) * len(inside & each) / len(each) for each in classes)
        if not enriched(len(named & inside), len(named), expected / len(named)):
            return "artefact"
        above = [c for c in self.contexts if context in self.below[c]]
        ends, share = (self.holders[subject], self.holders[object]), len(inside) / len(everything)
        marking = all(enriched(len(end & inside), len(end), share, 2) for end in ends)
        if self.tie(subject, object, context, named, above) < (TIED if marking else 1.5 * TIED):
            return "untied"
        wider = [self.holders[c] for c in above if len(self.holders[c]) >= 1.5 * len(inside)]
        family = min(wider, key=len, default=inside)
        here, kin = len(named & inside), len(named & family)
        stays = here >= MOST * kin or enriched(here, kin, len(inside) / len(family), 2)
        return "kept" if stays else "misplaced"

    def tie(self, subject, object, context, named, above):
        shared = trials = chance = 0
        for document in named:
            one, other = self.sentences(document, subject, object, context)
            shared, trials = shared + len(one & other), trials + min(len(one), len(other))
            chance += len(one) * len(other) / math.ceil(len(self.documents[document].phrases) / 4)

        def table(among):
            plain, both = crossed(self.naming(subject), self.naming(object), among), named & among
            lost = plain.both - len(both)
            return Table(len(both), plain[1] + lost, plain[2] + lost, plain[3] - lost)

        here = table(self.holders[context])
        far = table(self.holders[None].difference(*(self.holders[c] for c in above)))
        dependent = here.both * here.neither > 2 * here.subject_only * here.object_only
        inside = log_ratio(here, by_chance(here)) if dependent else 0
        outside = far.both and excess(far.both, far.both + min(far[1:3]), 2 * far.expected())
        return (
            excess(shared, trials, chance)
            + min(inside, 3 * (here.both - 1))
            + min(outside, 3 * far.both)
        )

    def sentences(self, document, subject, object, context):
        """Those in which each term itself is named, in words of its own."""
        phrases = list(enumerate(self.documents[document].phrases))
        return [
            {at // 4 for at, p in phrases if term in p and not {other, *self.below[context]} & {*p}}
            for term, other in ((subject, object), (object, subject))
        ]

    def naming(self, term):
        return {d for d in self.holders[term] if any(term in p for p in self.documents[d].phrases)}

    def has_rival(self, context, own):
        mentions = Counter(t for d in own for p in self.documents[d].phrases for t in p)
        weight = {c: sum(mentions[t] for t in self.below[c]) for c in self.contexts}
        return context is not None and any(
            len(own & self.naming(c)) >= MOST * len(own) and weight[c] > 1.5 * weight[context]
            for c in self.contexts
            if c not in self.below[context] and context not in self.below[c]
        )

    def stands_in(self, term, own):
        held = (len(own & self.holders[t]) for t in self.below[term] - {term} if self.frequent(t))
        return 2 * len(own & self.naming(term)) < len(own) and max(held, default=0) >= MOST * len(
            own
        )

    def frequent(self, term):
        return len(self.holders[term]) >= self.min_documents

    def holds_apart(self, triple, held, own, fresh):
        subject, object, context = triple
        table, inside = self.table(*triple), self.holders[context]
        more = {c: held[c] - len(own) * len(self.holders[c]) / len(inside) for c in held}
        leading = max(
            sorted(more, key=lambda c: (len(self.below[c]), c)), key=more.get, default=None
        )
        if leading is None or more[leading] <= 0:
            return True
        parts = filter(None, [self.holders[leading], inside - self.holders[leading]])
        ends = self.holders[subject], self.holders[object]
        expected = sum(crossed(*ends, part).expected() for part in parts)
        rest = table._replace(both=len(fresh))
        lost = sum(rest) - round(sum(rest) * min(1, table.expected() / expected))
        return self.holds(rest._replace(neither=max(0, rest.neither - lost)))

    def general(self, subject, object, context):
        ends, inside = (self.holders[subject], self.holders[object]), self.holders[context]
        often = len(self.naming(subject) & self.naming(object)) >= self.min_documents
        if not (often or self.significant(crossed(*ends, self.holders[None]))):
            return False
        outside = crossed(*ends, self.holders[None] - inside)
        if not self.holds(outside):
            return False
        (here, one), (there, other) = map(shrunken_odds, (crossed(*ends, inside), outside))
        return here - there - 1.959963984540054 * math.sqrt(one + other) < math.log(2)
