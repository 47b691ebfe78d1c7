"""The rules that remove a significant pair. Raise `SELECTION` when their results change."""

from ontolink.align.pairs import Bar, Counts
from ontolink.compute.compiled import kernel
from ontolink.statistics.score import score

RULES = "kept", "negative", "tautology", "echo", "artefact", "untied", "general", "misplaced"
KEPT, NEGATIVE, TAUTOLOGY, ECHO, ARTEFACT, UNTIED, GENERAL, MISPLACED = range(len(RULES))
UNTESTED = len(RULES)
"""The verdict of one test on a pair that only the other finds significant."""
MOST = 2 / 3
"""A term or a context holds most of a link's documents if it has this share of them."""


@kernel
def is_negative(table: Counts) -> bool:
    """The terms share no more documents than chance predicts."""
    return table.both * table.total <= table.subject * table.object


@kernel
def is_tautology(table: Counts, own: int, bar: Bar) -> bool:
    """The `own` documents, which have each term in words of its own, are no link. A term and its
    ancestor have none, as every mention of the one is a mention of the other."""
    return not holds(_with_only(table, own), bar)


@kernel
def is_echo(table: Counts, own: int, fresh: int, bar: Bar) -> bool:
    """The `fresh` documents, which no link below has, are no link. Or they are under half of the
    pair's own: in a large context a small remainder is significant, yet adds little to read."""
    return 2 * fresh < own or not holds(_with_only(table, fresh), bar)


@kernel
def is_repeat(own: int, fresh: int, bar: Bar) -> bool:
    """The echo of a characteristic link, whose own table need not be significant."""
    return 2 * fresh < own or fresh < bar.min_documents


@kernel
def is_artefact(table: Counts, fresh: int, expected: float, bar: Bar) -> bool:
    """The `fresh` documents are no link once `neither` is shrunk, so that chance predicts as much
    more as is `expected` among documents that are alike."""
    inflation = expected / (table.subject * (table.object / table.total))
    both, subject, object, total = _with_only(table, fresh)
    if inflation > 1:
        total = max(round(total / inflation), subject + object - both)
    return not holds(Counts(both, subject, object, total), bar)


@kernel
def _with_only(table: Counts, both: int) -> Counts:
    """The table with all but `both` of its shared documents left out."""
    dropped = table.both - both
    return Counts(both, table.subject - dropped, table.object - dropped, table.total - dropped)


@kernel
def holds(table: Counts, bar: Bar) -> bool:
    """Whether the table is positive and significant."""
    return (
        table.both >= bar.min_documents
        and not is_negative(table)
        and score(table.both, table.subject, table.object, table.total, bar.ln) > bar.min_score
    )
