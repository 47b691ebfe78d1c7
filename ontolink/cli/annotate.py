from pathlib import Path
from typing import Annotated, Any

from typer import BadParameter
from typer.core import TyperCommand

from ontolink.cli.shared.parameters import Format
from ontolink.options import ReadOptions

_OPTION = "--ontology"


class SeveralOntologies(TyperCommand):
    """Reads `--ontology a b` as `--ontology a --ontology b`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        words: list[str] = []
        for word in args:
            listing = words[-2:-1] == [_OPTION] or (
                words[-1:] and words[-1].startswith(f"{_OPTION}=")
            )
            words += [_OPTION, word] if listing and not word.startswith("-") else [word]
        return super().parse_args(ctx, words)


def annotate(
    workspace: Path,
    paths: Annotated[list[Path] | None, "PATH...", 'Files or folders of documents, or "-".'] = None,
    *,
    ontology: Annotated[
        list[str], "FILE_OR_NAME...", "Files, URLs, OBO Foundry ids or loaded names."
    ],
    phrases: Annotated[
        Path | None, "FILE", "Phrases to block or add. Default: the workspace's phrases.tsv."
    ] = None,
    format: Format = "table",
    **options: Annotated[Any, ReadOptions],
) -> None:
    """Print the terms that documents mention. Stores nothing, and needs no workspace."""
    if not paths:
        raise BadParameter(f"name the documents before {_OPTION}", param_hint="PATH")
    from ontolink.operations.annotate import annotate
    from ontolink.output.tables import write_all

    write_all(annotate(workspace, paths, ontology, phrases, **options), format)
