"""A brief in words: one outline, set for the terminal, as Markdown or as HTML."""

import html
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from ontolink.io.atomic import drafted
from ontolink.output.addresses import document_url
from ontolink.output.quotes import Piece, pieces, printable, styled
from ontolink.output.statements import statement

SUFFIXES = ".md", ".html"
_IN_THE_TERMINAL = 200
"""Characters of a quote."""
_STYLE = Path(__file__).with_name("static") / "brief.css"


class Line(NamedTuple):
    what: str
    facts: str
    quote: list[Piece]
    document: str


class Heading(NamedTuple):
    level: int
    text: str
    note: str = ""


def outline(rows: pl.DataFrame, longest: int | None = None) -> Iterator[Heading | Line]:
    context, part = None, None
    for row in rows.rows(named=True):
        if row["context"] != context and row["section"] != "reverse":
            context, part = row["context"], None
            size = f"{context}, {_papers(row['context_documents'])}"
            yield Heading(1, row["context_name"], size)
        if part != (part := _heading(row)):
            yield part
        quote = pieces(row["quote"], row, longest) if row["quote"] else []
        yield Line(_what(row), _facts(row), quote, row["document"] or "")


def _what(row: Mapping[str, Any]) -> str:
    """What the papers agree on, or else just the terms."""
    if row["actor"]:
        ends = {**row, "object_name": row["object_name"] or row["context_name"]}
        return statement(ends, row["relation"], row["actor"].replace("context", "object"))
    names = " and ".join(filter(None, [row["subject_name"], row["object_name"]]))
    return f"{names}, with no effect" if row["relation"] == "no_effect" else names


def _heading(row: Mapping[str, Any]) -> Heading:
    if row["section"] == "term":
        return Heading(2, f"Terms of {row['ontology'].upper()}")
    if row["section"] == "pair":
        return Heading(2, "Pairs")
    others = f"{row['against_documents']:,} other papers on {row['against_name']}"
    return Heading(2, f"More in {row['context_name']}", f"than in the {others}")


def _facts(row: Mapping[str, Any]) -> str:
    facts = ("only " if row["thin"] and row["both"] <= 2 else "") + _papers(row["both"])
    if row["thin"] and row["both"] > 2:
        facts += ", only one or two by name"
    if (row["against_documents"] or 0) >= row["context_documents"] or row["against"]:
        here = _share(row["both"], row["context_documents"])
        there = _share(row["against_both"], row["against_documents"])
        facts += f"; {here} against {there}" + " elsewhere" * (not row["against"])
    return facts


def _papers(count: int) -> str:
    return f"{count:,} paper{'s' * (count != 1)}"


def _share(part: int, whole: int) -> str:
    percent = 100 * part / max(whole, 1)
    if percent < 0.01:
        return "under 0.01%" if part else "none"
    return f"{percent:.0f}%" if percent >= 1 else f"{percent:.1g}%"


def print_brief(rows: pl.DataFrame) -> None:
    from rich.console import Console
    from rich.padding import Padding
    from rich.text import Text

    console = Console(highlight=False, markup=False, emoji=False)
    for at, each in enumerate(outline(rows, _IN_THE_TERMINAL)):
        if isinstance(each, Heading):
            style = "bold underline" if each.level == 1 else "bold"
            text = Text.assemble(
                "\n" * bool(at), (printable(each.text), style), (f" {_bracketed(each.note)}", "dim")
            )
            console.print(text, soft_wrap=True)
            continue
        console.print(
            Text.assemble("  ", printable(each.what), (f"  {each.facts}", "dim")), soft_wrap=True
        )
        if each.quote:
            quote = Text.assemble(
                styled(each.quote, console.is_terminal), (f" {printable(each.document)}", "dim")
            )
            if console.is_terminal:
                console.print(Padding(quote, (0, 0, 0, 6)))
            else:
                console.print(Text("      ") + quote, soft_wrap=True)


def write_report(rows: pl.DataFrame, path: Path) -> None:
    lines = _markdown(rows) if path.suffix.lower() == ".md" else _html(rows)
    with drafted(path) as draft:
        draft.write_text("\n".join(lines) + "\n", encoding="utf-8")


def _markdown(rows: pl.DataFrame) -> Iterator[str]:
    def plain(text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>&|~#!$])", r"\\\1", printable(text))

    for each in outline(rows):
        if isinstance(each, Heading):
            yield (
                f"{'#' * each.level} {plain(each.text)} {plain(_bracketed(each.note))}".rstrip()
                + "\n"
            )
            continue
        yield f"- **{plain(each.what)}**: {plain(each.facts)}"
        if each.quote:
            quote = "".join(
                f"**{plain(text)}**" if role else plain(text) for text, role in each.quote
            )
            url, name = document_url(each.document), plain(each.document)
            yield f"  > “{quote}” {f'[{name}]({url})' if url else name}"
        yield ""


def _html(rows: pl.DataFrame) -> Iterator[str]:
    plain = html.escape
    yield '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{plain(next(iter(rows['context_name']), 'Brief'))}</title>"
    yield f"<style>\n{_STYLE.read_text('utf-8')}</style>\n<main>"
    for each in outline(rows):
        if isinstance(each, Heading):
            tag = f"h{each.level}"
            yield f"<{tag}>{plain(each.text)} <small>{plain(each.note)}</small></{tag}>"
            continue
        yield f"<p><b>{plain(each.what)}</b> <small>{plain(each.facts)}</small></p>"
        if each.quote:
            quote = "".join(
                f'<mark class="{role}">{plain(text)}</mark>' if role else plain(text)
                for text, role in each.quote
            )
            url, name = document_url(each.document), plain(each.document)
            source = f'<a href="{plain(url)}">{name}</a>' if url else name
            yield f"<blockquote>{quote} <small>{source}</small></blockquote>"
    yield "</main>"


def _bracketed(note: str) -> str:
    return f"({printable(note)})" if note else ""
