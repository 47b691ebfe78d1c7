import shutil

import pytest

from ontolink import Workspace
from ontolink.stores.connections import Connections
from tests import claimed_world
from tests.output import odd_world
from tests.world import write_documents


@pytest.fixture(scope="session")
def odd(tmp_path_factory):
    """The odd world, aligned. Tests only read it."""
    folder = tmp_path_factory.mktemp("odd")
    with Workspace(folder / "workspace", connections=Connections()) as workspace:
        yield odd_world.fill(workspace, folder)


@pytest.fixture(scope="session")
def claimed(tmp_path_factory):
    """Links with each kind of relation, and one on which the object acts."""
    folder = tmp_path_factory.mktemp("claimed")
    with Workspace(folder / "workspace", connections=Connections()) as workspace:
        claimed_world.fill(workspace, folder).align("chebi", "hp", "doid")
        workspace.align("go", "chebi", "doid")
        yield workspace


@pytest.fixture
def own(odd, tmp_path):
    """A copy to change."""
    with Workspace(shutil.copytree(odd.path, tmp_path / "own"), connections=Connections()) as copy:
        yield copy


@pytest.fixture
def stale(own, tmp_path):
    own.index(write_documents(tmp_path / "more.jsonl", [{"id": "new", "text": "More ataxia."}]))
    return own
