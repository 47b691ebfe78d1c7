"""A small invented world with known links, and workspaces that hold it on each kind of store."""

import json
import random

import pytest

from ontolink import Workspace
from ontolink.stores import elasticsearch_client, neo4j_client
from ontolink.stores.connections import Connections

# Each term is `number: (name, parents)`.
PROCESSES = {
    1: ("bioprocess", []),
    2: ("cytolysis", [1]),
    3: ("pyroptosis", [2]),
    4: ("ferroptosis", [2]),
    5: ("glycolysis", [1]),
    6: ("myelination", [1]),
    7: ("pleura morphogenesis", [1]),
}
TISSUES = {
    1: ("bodypart", []),
    2: ("thorax", [1]),
    3: ("pleura", [2]),
    4: ("bronchus", [2]),
    5: ("cerebellum", [1]),
    6: ("duodenum", [1]),
}
DISEASES = {
    1: ("pathosis", []),
    2: ("pneumopathy", [1]),
    3: ("asthma", [2]),
    4: ("emphysema", [2]),
    5: ("ataxia", [1]),
    6: ("porphyria", [1]),
}
ONTOLOGIES = {"PR": PROCESSES, "TI": TISSUES, "DI": DISEASES}
PLANTED = {
    ("pyroptosis", "bronchus", "asthma"): 30,
    ("glycolysis", "bronchus", "asthma"): 20,
    ("myelination", "cerebellum", "ataxia"): 25,
}
"""Each link, and how many documents state it."""
CONTEXT_SIZE = 300


def obo(prefix, terms, version="2024-01-01", extra=""):
    stanzas = [
        f"[Term]\nid: {prefix}:{number}\nname: {name}\n"
        + "".join(f"is_a: {prefix}:{parent}\n" for parent in parents)
        for number, (name, parents) in terms.items()
    ]
    return "\n".join([f"format-version: 1.2\ndata-version: {version}\n", *stanzas, extra])


def write_ontologies(folder, ontologies=ONTOLOGIES):
    paths = [folder / f"{prefix.lower()}.obo" for prefix in ontologies]
    for path, (prefix, terms) in zip(paths, ontologies.items(), strict=True):
        path.write_text(obo(prefix, terms), encoding="utf-8")
    return paths


def write_documents(path, documents):
    path.write_text("".join(json.dumps(each) + "\n" for each in documents), encoding="utf-8")
    return path


def documents():
    """The planted links, a tautology in emphysema, and scattered mentions."""
    rng, texts = random.Random(0), []
    for context in "asthma", "emphysema", "ataxia":
        findings = [
            f"We saw {subject} in the {object}."
            for (subject, object, where), count in PLANTED.items()
            if where == context
            for _ in range(count)
        ]
        findings += ["We saw pleura morphogenesis."] * 20 * (context == "emphysema")
        while len(findings) < CONTEXT_SIZE:
            process = rng.choice(["ferroptosis", "pyroptosis", *["nothing"] * 20])
            tissue = rng.choice(["duodenum", "bronchus", *["nothing"] * 20])
            findings.append(f"We saw {process}. We also saw {tissue}.")
        texts += [f"These patients had {context}. {finding}" for finding in findings]
    texts += ["These patients had porphyria."] * 4
    # Lengths are scattered, so that no link is one of long documents alone.
    return [
        {
            "id": f"PMID:{number}",
            "title": f"Study {number}",
            "text": text + " So it went." * rng.randrange(40),
            "year": 2000 + number % 20,
            "source": "even" if number % 2 == 0 else "odd",
        }
        for number, text in enumerate(texts, 1)
    ]


def fill(workspace, folder):
    """Load and index the world, writing its files into `folder`."""
    workspace.load(write_ontologies(folder))
    workspace.index(write_documents(folder / "documents.jsonl", documents()))
    return workspace


def triples(links):
    return set(links.select("subject_name", "object_name", "context_name").rows())


def wipe(connections):
    """Empty the test servers. Neo4j Community has one database, so tests take turns in it."""
    graph = neo4j_client.Client(connections.neo4j)
    while graph.write("MATCH (n) WITH n LIMIT 5000 DETACH DELETE n RETURN count(*)")[0][0]:
        pass
    graph.close()
    index = elasticsearch_client.IndexClient(connections.elasticsearch, "")
    for name in index._api.indices.get(index="ontolink-*"):
        index._api.indices.delete(index=name)
    index.close()


@pytest.fixture
def embedded(tmp_path):
    """An empty workspace on the embedded stores."""
    with Workspace(tmp_path / "embedded", connections=Connections()) as workspace:
        yield workspace


@pytest.fixture
def on_servers(tmp_path, servers):
    """An empty workspace on real Neo4j and Elasticsearch."""
    wipe(servers.connections)
    with Workspace(tmp_path / "on-servers", connections=servers.connections) as workspace:
        yield workspace
    wipe(servers.connections)


@pytest.fixture(params=["embedded", "on_servers"])
def workspace(request):
    """An empty workspace of each kind."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def world(workspace, tmp_path):
    """The world, loaded and indexed on each kind of store."""
    return fill(workspace, tmp_path)
