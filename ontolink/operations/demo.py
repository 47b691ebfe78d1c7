"""The demo's data never goes into a workspace that holds a user's own."""

from typing import TYPE_CHECKING

from ontolink.errors import OntolinkError
from ontolink.io.sample_data import SampleData
from ontolink.stores import identity

if TYPE_CHECKING:
    from ontolink.workspace import Workspace


def check_unused(workspace: "Workspace", sample: SampleData) -> None:
    if not identity.exists(workspace.path):
        return
    names = {path.name for path in sample.documents}
    others = [o for o in workspace.origins()["origin"] if o.rpartition("/")[2] not in names]
    if others or not workspace.ontologies()["version"].str.contains("2019").all():
        raise OntolinkError(
            f"{workspace.path} holds other data; run the demo in a new folder, as with "
            "`ontolink demo --workspace demo`"
        )
