import pytest

from ontolink.corpus import read_documents


@pytest.fixture
def read(tmp_path):
    """The records of a file with this content."""

    def run(content, name="file", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_documents([path], **options))

    return run
