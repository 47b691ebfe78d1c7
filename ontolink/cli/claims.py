from pathlib import Path
from typing import Annotated, Any

from typer import BadParameter

from ontolink.cli.shared.parameters import Format
from ontolink.options import ReadOptions

_SHOWN = "document", "subject_name", "relation", "object_name", "confidence", "sentence"


def claims(
    workspace: Path,
    paths: Annotated[list[Path] | None, "PATH...", 'Files or folders of documents, or "-".'] = None,
    *,
    ontology: Annotated[
        list[str] | None, "FILE_OR_NAME...", "Files, URLs, OBO Foundry ids or loaded names."
    ] = None,
    phrases: Annotated[
        Path | None, "FILE", "Phrases to block or add. Default: the workspace's phrases.tsv."
    ] = None,
    associated: Annotated[bool, "Also print the pairs that only share a sentence."] = False,
    format: Format = "table",
    **options: Annotated[Any, ReadOptions],
) -> None:
    """Print what documents say that one term does to another. Stores nothing, and needs no
    workspace."""
    if not paths:
        raise BadParameter("name the documents before --ontology", param_hint="PATH")
    if bool(ontology) == bool(options.get("given")):
        raise BadParameter("give either --ontology or --given")
    from ontolink.operations.claims import claims
    from ontolink.output.tables import write_all

    batches = claims(workspace, paths, ontology or [], phrases, associated, **options)
    write_all((rows.select(_SHOWN) if format == "table" else rows for rows in batches), format)
