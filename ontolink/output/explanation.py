"""An explanation as text for people, or as one row for programs."""

from collections.abc import Mapping
from typing import Any

import polars as pl
from rich.console import Console
from rich.text import Text

_STYLES = {"subject_spans": "bold cyan", "object_spans": "bold magenta"}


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
            (f"{row['subject_name']} ({row['subject']})", _STYLES["subject_spans"]),
            " with ",
            (f"{row['object_name']} ({row['object']})", _STYLES["object_spans"]),
            f" in {where}",
        )
    )
    verdict = "A link" if row["verdict"] == "link" else f"Not a link ({row['verdict']})"
    console.print(Text.assemble((f"{verdict}. ", "bold"), row["reason"]))
    console.print(_numbers(row))
    if contributors.height:
        console.print("\nMentioned as (documents)", style="bold")
    for (role,), terms in contributors.group_by("role", maintain_order=True):
        named = (f"{name} ({count:,})" for name, count in terms["term_name", "documents"].rows())
        console.print(f"  {role:8} {', '.join(named)}")
    if sentences.height:
        console.print("\nEvidence", style="bold")
    for each in sentences.rows(named=True):
        source = each["document"] + (f" ({each['year']})" if each["year"] else "")
        console.print(
            Text.assemble(("  " + source, "dim"), "  ", _marked(each, console.is_terminal))
        )


def _numbers(row: Mapping[str, Any]) -> str:
    p = f"{row['p']:.2g}" if row["p"] else f"1e{row['log10_p']:.0f}"
    interval = "{odds_ratio:,.2f} ({odds_ratio_low:,.2f} to {odds_ratio_high:,.2f})".format(**row)
    specificity = "none, as the corpus has no real outside"
    if row["specificity"] is not None:
        specificity = "{specificity:.2f} ({specificity_low:.2f} to {specificity_high:.2f})".format(
            **row
        )
    return f"""
  documents     {"object":>10} {"no object":>10}
  subject       {row["both"]:>10,} {row["subject_only"]:>10,}
  no subject    {row["object_only"]:>10,} {row["neither"]:>10,}

  expected      {row["expected"]:,.2f} with both, by chance
  score         {row["score"]:,.1f} (log Bayes factor {row["log_bayes_factor"]:,.1f})
  odds ratio    {interval}
  Fisher's p    {p}
  NPMI          {row["npmi"]:.2f}
  relevance     {row["relevance"]:.3g}
  specificity   {specificity}"""


def _marked(row: Mapping[str, Any], coloured: bool) -> Text:
    """Mentions are in colour, or in brackets where there is none."""
    sentence = "".join(c if c.isprintable() else " " for c in row["sentence"])
    spans = [
        (span["start"], span["end"], style) for side, style in _STYLES.items() for span in row[side]
    ]
    if coloured:
        text = Text(sentence)
        for start, end, style in spans:
            text.stylize(style, start, end)
        return text
    brackets = [(start, "[") for start, _, _ in spans] + [(end, "]") for _, end, _ in spans]
    for at, bracket in sorted(brackets, key=lambda mark: (-mark[0], mark[1])):
        sentence = sentence[:at] + bracket + sentence[at:]
    return Text(sentence)
