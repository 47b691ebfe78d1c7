import pytest

from ontolink.errors import InputError
from ontolink.ontology import read_ontology
from ontolink.ontology.mappings import stated

# Each file's own live terms, by the start of its name.
LIVE = {
    "ontologies": {
        "chebi": 41099, "cl-basic": 2644, "cl-craft": 2068, "doid": 11501, "eco": 1732,
        "edam": 2358, "go-basic": 43789, "goslim": 145, "hp": 19034, "pato": 1887, "so": 2404,
        "uberon": 13080,
    },
    "formats/ontologies": {
        "abox.json": 3, "aeo": 133, "basic": 4, "brenda": 1, "cio": 44, "dangling": 1,
        "dctype": 12, "equivNode": 2, "go-nucleus": 78, "go.obo": 2, "goslim_pombe": 54,
        "heartjogging": 33, "imagingMS": 80, "logical": 4, "milk": 3, "mini_obo": 10,
        "mini_slim": 4, "mondo": 7, "nucleus": 10, "obo-compliance": 1, "obsoletion_example": 2,
        "obsoletion_test.obo": 7, "obsoletion_test.owl": 6, "plana": 1, "soil": 17,
        "synonym-test.obo": 44, "synonym-test.owl": 46, "taxrank": 61, "test_import": 1, "uo": 378,
    },
}  # fmt: skip
REFUSED = {"abox.owl": "Manchester", "go-basic.owl": "no live terms"}


@pytest.mark.parametrize("folder", LIVE)
def test_every_sample_has_its_count(shared, folder):
    paths = [path for path in (shared / "data" / folder).rglob("*.*") if path.suffix != ".gaf"]
    assert len(paths) >= len(LIVE[folder])
    for path in paths:
        if path.name in REFUSED:
            with pytest.raises(InputError, match=REFUSED[path.name]):
                read_ontology(path)
        else:
            counts = [n for start, n in LIVE[folder].items() if path.name.startswith(start)]
            assert [len(read_ontology(path))] == counts, path


@pytest.mark.parametrize("start", ["pato", "so", "cl-basic"])
def test_the_formats_of_a_release_agree(shared, start):
    first, *others = map(read_ontology, (shared / "data/ontologies").glob(f"{start}-*"))
    assert others
    for other in others:
        assert (other.name, other.version) == (first.name, first.version)
        assert other.terms.drop("subsets").equals(first.terms.drop("subsets"))
        assert other.edges.equals(first.edges) and other.retired.equals(first.retired)
        assert stated(other).equals(stated(first))
