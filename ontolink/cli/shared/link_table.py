"""Links as a table for people: each row is a sentence, with where it holds and what it rests on."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import polars as pl

Row = dict[str, Any]
_CONTEXTS_OF_A_PAIR = 3
_VERBS = {"associated": "goes with", "no_effect": "has no effect on"}
_CLAIMS = {"increases": "up", "decreases": "down", "no_effect": "no effect"}
_SENTENCE = "subject", "relation", "object"
_COLUMNS = {
    **dict.fromkeys([*_SENTENCE, "context"], str),
    "documents": int,
    **dict.fromkeys(["claims", "vs_elsewhere"], str),
    "relevance": float,
    "stale": bool,
}


def link_table(links: pl.DataFrame) -> pl.DataFrame:
    """Rows that have the same `pair` are folded under the first of them."""
    rows = (links if "pair" in links else links.with_row_index("pair")).iter_rows(named=True)
    lines = [line for _, own in groupby(rows, lambda row: row["pair"]) for line in _folded([*own])]
    table = pl.DataFrame(lines, _COLUMNS).with_columns(pl.col(pl.String).fill_null(""))
    return table.with_columns(pl.col("stale").fill_null(False))


def bridge_table(bridges: pl.DataFrame) -> pl.DataFrame:
    verbs = {"associated": "may go with", "treats": "may treat"}
    rows = bridges.with_columns(pl.col("relation").replace(verbs)).iter_rows(named=True)
    table = pl.DataFrame(list(map(sentence, rows)), dict.fromkeys(_SENTENCE, str), orient="row")
    return table.hstack(
        bridges.select(context="context_name", score="bridge_score", via="via_names")
    )


def comparison_table(pairs: pl.DataFrame) -> pl.DataFrame:
    """Its headings name the two contexts."""
    names = [next(iter(pairs[f"context_{n}_name"]), "") for n in (1, 2)]
    documents = {f"in {name}" + " " * n: f"both_{n + 1}" for n, name in enumerate(names)}
    findings = pl.Series([_finding(row) for row in pairs.iter_rows(named=True)], dtype=pl.String)
    ends = {"subject": "subject_name", "object": "object_name"}
    return pairs.select(**ends, **documents, verdict="verdict", how=findings)


def _finding(row: Row) -> str:
    ahead = 1 if row["higher_in"] == row["context_1"] else 2
    here, there = (row[f"context_{n}_name"] for n in (ahead, 3 - ahead))
    if row["differs_by"] == "sign":
        up, down = claims(row, f"_{ahead}"), claims(row, f"_{3 - ahead}")
        actor = row[f"{row['actor']}_name"]
        return f"{actor} raises the other in {here} ({up}), and lowers it in {there} ({down})"
    if row["differs_by"] == "frequency":
        ratio = row["frequency_ratio"] ** (1 if ahead == 1 else -1)
        return (
            f"{times(ratio)} as frequent in {here}"
            if row[f"both_{3 - ahead}"]
            else f"only in {here}"
        )
    return f"more closely tied in {here}" if row["differs_by"] else ""


def reversal_table(reversals: pl.DataFrame) -> pl.DataFrame:
    """The first context is the one in which the actor raises the other term."""
    lines = []
    for row in reversals.iter_rows(named=True):
        actor, _, other = sentence(row)
        sides = (f"{row[f'context_{n}_name']} ({claims(row, f'_{n}')})" for n in (1, 2))
        lines.append((actor, other, *sides, row["q"]))
    texts = dict.fromkeys(["actor", "target", "raised_in", "lowered_in"], str)
    return pl.DataFrame(lines, {**texts, "q": float}, orient="row")


def sentence(row: Row) -> tuple[str, str, str]:
    """The term that acts comes first."""
    relation = row.get("relation") or "associated"
    # Only the paper's test can show this. A characteristic link may have any direction.
    if (
        relation == "associated"
        and row.get("kind") == "dependent"
        and row["direction"] == "negative"
    ):
        relation = "avoids"
    first, second = row["subject_name"], row["object_name"]
    verb = _VERBS.get(relation, relation)
    return (second, verb, first) if row.get("actor") == "object" else (first, verb, second)


def claims(row: Row, suffix: str = "") -> str:
    counts = ((row.get(claim + suffix), word) for claim, word in _CLAIMS.items())
    return ", ".join(f"{count:,} {word}" for count, word in counts if count)


def times(ratio: float) -> str:
    return f"{float(f'{ratio:.2g}'):,.10g}x"


def _folded(links: Sequence[Row]) -> Iterator[Row]:
    """Twins' links in one context are one. Names are repeated only if the actor changes."""
    contexts = list({row["context"]: None for row in links})
    best = {row["context"]: row for row in reversed(links)}
    shown = contexts[: _CONTEXTS_OF_A_PAIR + (len(contexts) == _CONTEXTS_OF_A_PAIR + 1)]
    first = None
    for row in (best[context] for context in shown):
        actor, verb, other = sentence(row)
        if first is None or (row.get("actor") and other == first):
            first = actor
        else:
            actor = other = ""
        specificity = row["specificity"]
        yield {
            **dict(zip(_SENTENCE, (actor, verb, other), strict=True)),
            "context": row["context_name"] or ("(any)" if len(contexts) > 1 else ""),
            "documents": row["both"],
            "claims": claims(row),
            "vs_elsewhere": "" if specificity is None else times(math.exp(specificity)),
            "relevance": row["relevance"],
            "stale": row.get("stale"),
        }
    if rest := len(contexts) - len(shown):
        yield {"context": f"and {rest:,} more contexts"}
