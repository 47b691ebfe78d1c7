"""The rules that remove a significant pair. Raise `SELECTION` when their results change."""

from ontolink.align.pairs import Bar, Counts
from ontolink.compute.compiled import kernel
from ontolink.statistics.score import score

RULES = "kept", "negative", "tautology", "echo", "artefact"
KEPT, NEGATIVE, TAUTOLOGY, ECHO, ARTEFACT = range(len(RULES))


@kernel
def is_negative(table: Counts) -> bool:
    """The terms share no more documents than chance predicts."""
    return table.both * table.total <= table.subject * table.object


@kernel
def is_tautology(table: Counts, own: int, bar: Bar) -> bool:
    """The `own` documents, which have each term in words of its own, are no link. A term and its
    ancestor have none, as every mention of the one is a mention of the other."""
    return not _holds(_with_only(table, own), bar)


@kernel
def is_echo(table: Counts, own: int, fresh: int, bar: Bar) -> bool:
    """The `fresh` documents, which no link below has, are no link. Or they are under half of the
    pair's own: in a large context a small remainder is significant, yet adds little to read."""
    return 2 * fresh < own or not _holds(_with_only(table, fresh), bar)


@kernel
def is_artefact(table: Counts, fresh: int, expected: float, bar: Bar) -> bool:
    """The `fresh` documents are no link once `neither` is shrunk, so that chance predicts as much
    more as is `expected` among documents of one source and length."""
    inflation = expected / (table.subject * (table.object / table.total))
    both, subject, object, total = _with_only(table, fresh)
    if inflation > 1:
        total = max(round(total / inflation), subject + object - both)
    return not _holds(Counts(both, subject, object, total), bar)


@kernel
def _with_only(table: Counts, both: int) -> Counts:
    """The table with all but `both` of its shared documents left out."""
    dropped = table.both - both
    return Counts(both, table.subject - dropped, table.object - dropped, table.total - dropped)


@kernel
def _holds(table: Counts, bar: Bar) -> bool:
    """Whether the table is positive and significant."""
    return (
        table.both >= bar.min_documents
        and not is_negative(table)
        and score(table.both, table.subject, table.object, table.total, bar.ln) > bar.min_score
    )
