"""An explanation as text for people, or as one row for programs."""

import math
from collections.abc import Mapping
from typing import Any

import polars as pl
from rich.console import Console
from rich.text import Text

from ontolink.output.quotes import STYLES, pieces, styled
from ontolink.output.statements import statement, summary


def as_one_row(
    link: pl.DataFrame, contributors: pl.DataFrame, sentences: pl.DataFrame
) -> pl.DataFrame:
    return link.with_columns(
        contributors=contributors.to_struct().implode(), sentences=sentences.to_struct().implode()
    )


def print_explanation(
    link: pl.DataFrame, contributors: pl.DataFrame, sentences: pl.DataFrame
) -> None:
    row = link.row(0, named=True)
    console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
    where = f"{row['context_name']} ({row['context']})" if row["context"] else "the whole corpus"
    console.print(
        Text.assemble(
            (f"{row['subject_name']} ({row['subject']})", STYLES["subject"]),
            " with ",
            (f"{row['object_name']} ({row['object']})", STYLES["object"]),
            f" in {where}",
        )
    )
    if claimed := summary(row):
        console.print(claimed, style="bold")
    verdict = f"A link ({row['kind']})" if row["kind"] else f"Not a link ({row['verdict']})"
    console.print(Text.assemble((f"{verdict}. ", "bold"), row["reason"]))
    console.print(_numbers(row))
    if contributors.height:
        console.print("\nMentioned as (documents)", style="bold")
    for (role,), terms in contributors.group_by("role", maintain_order=True):
        named = (f"{name} ({count:,})" for name, count in terms["term_name", "documents"].rows())
        console.print(f"  {role:8} {', '.join(named)}")
    for (relation, actor), group in sentences.group_by("relation", "actor", maintain_order=True):
        console.print(f"\nEvidence that {statement(row, relation, actor)}", style="bold")
        for each in group.rows(named=True):
            source = each["document"] + (f" ({each['year']})" if each["year"] else "")
            quote = styled(pieces(each["sentence"], each), console.is_terminal)
            console.print(Text.assemble(("  " + source, "dim"), "  ", quote))


def _numbers(row: Mapping[str, Any]) -> str:
    p = f"{row['p']:.2g}" if row["p"] else f"1e{row['log10_p']:.0f}"
    interval = "{odds_ratio:,.2f} ({odds_ratio_low:,.2f} to {odds_ratio_high:,.2f})".format(**row)
    context = ""
    if row["context"]:
        context = f"\n  context score {row['context_score']:,.1f}"
    if row["specificity"] is not None:
        times = (math.exp(row[f"specificity{end}"]) for end in ("", "_low", "_high"))
        context += (
            "\n  specificity   {:,.1f} times as frequent as outside ({:,.1f} to {:,.1f})".format(
                *times
            )
        )
    return f"""
  documents     {"object":>10} {"no object":>10}
  subject       {row["both"]:>10,} {row["subject_only"]:>10,}
  no subject    {row["object_only"]:>10,} {row["neither"]:>10,}

  expected      {row["expected"]:,.2f} with both, by chance
  score         {row["score"]:,.1f} (log Bayes factor {row["log_bayes_factor"]:,.1f})
  odds ratio    {interval if row["both"] else "none, as no document has both"}
  Fisher's p    {p}
  NPMI          {row["npmi"]:.2f}
  relevance     {row["relevance"]:.3g}{context}"""
