from typing import Annotated

from typer import BadParameter

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.printing import say


def remove(
    work: Work,
    ontology: Annotated[str | None, "Its links go with it."] = None,
    *,
    origin: Annotated[
        str | None, "NAME", "A file, folder or query that documents came from."
    ] = None,
) -> None:
    """Remove an ontology, or the documents from one origin."""
    if not ontology and not origin:
        raise BadParameter("give an ontology or --origin")
    if ontology:
        work.remove_ontology(ontology)
        say(f"Removed {ontology}.")
    if origin:
        say(f"Removed {work.remove_documents(origin):,} documents.")
