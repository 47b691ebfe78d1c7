"""The command that prints mentions."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from ontolink.cli.options import (
    Format,
    FormatOption,
    WorkspaceOption,
    open_workspace,
    pairs,
    workspace_path,
)

if TYPE_CHECKING:
    import polars as pl

    from ontolink.ontology import Ontology

app = typer.Typer()

_OPTION = "--ontology"


class _SeveralOntologies(TyperCommand):
    """Reads `--ontology a b` as `--ontology a --ontology b`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        words: list[str] = []
        for word in args:
            listing = words[-2:-1] == [_OPTION] or (
                words[-1:] and words[-1].startswith(f"{_OPTION}=")
            )
            words += [_OPTION, word] if listing and not word.startswith("-") else [word]
        return super().parse_args(ctx, words)


@app.command(cls=_SeveralOntologies)
def annotate(
    ontology: Annotated[
        list[str],
        typer.Option(
            _OPTION,
            metavar="FILE_OR_NAME...",
            help="Files, URLs, OBO Foundry ids, or names of loaded ontologies.",
        ),
    ],
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH...", help='Files or folders of documents, or "-".'),
    ] = None,
    keywords: Annotated[
        bool, typer.Option("--keywords", help="Also read MeSH headings and authors' keywords.")
    ] = False,
    phrases: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Phrases to block or add. Default: the workspace's phrases.tsv."
        ),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD=NAME", help="The column that holds a field, as text=Summary."),
    ] = None,
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Print the terms that documents mention. Stores nothing, and needs no workspace."""
    if not paths:
        raise typer.BadParameter(f"name the documents before {_OPTION}", param_hint="PATH")
    from ontolink.corpus import read_documents
    from ontolink.recognize import Phrases, annotate_batches, read_phrases

    records = read_documents(paths, columns=pairs(column, "--column"), keep_retracted=True)
    folder = workspace_path(workspace)
    if phrases is None and (folder / "phrases.tsv").exists():
        phrases = folder / "phrases.tsv"
    corrections = read_phrases(phrases) if phrases else Phrases()
    ontologies = [_read(source, folder) for source in dict.fromkeys(ontology)]
    _print(annotate_batches(records, ontologies, corrections, keywords=keywords), format)


def _read(source: str, folder: Path) -> "Ontology":
    from ontolink.ontology import read_ontology

    if folder.is_dir() and not Path(source).is_file():
        with open_workspace(folder) as workspace:
            if source.lower() in workspace.ontologies()["name"]:
                return workspace.ontology(source.lower())
    return read_ontology(source)


def _print(batches: Iterable["pl.DataFrame"], format: Format) -> None:
    from ontolink.output.tables import write_rows

    if format != Format.json:
        for number, rows in enumerate(batches):
            write_rows(rows, format, header=number == 0)
        return
    mark = "["
    for rows in batches:
        if rows.height:
            sys.stdout.write(mark + rows.write_json()[1:-1])
            mark = ","
    sys.stdout.write("[]\n" if mark == "[" else "]\n")
