"""Writes format-1.zip: one small workspace on each kind of store, as a release stored it.

Run it with a checkout of commit 96c7b15 first on the path, in an empty folder whose name may be
published, with the environment naming empty servers:

    PYTHONPATH=CHECKOUT python write_format_1.py format-1.zip
"""

import inspect
import json
import sys
import zipfile
from pathlib import Path

import msgspec
import polars as pl
import typer
from ontolink.servers.connections import Connections

from ontolink import Workspace
from ontolink.cli import app
from tests.world import TISSUES, documents, obo, write_documents, write_ontologies

EXTRA = """[Term]
id: TI:7
name: 3',5' "lobe"
def: "A part." []
synonym: "lobule" NARROW []
alt_id: TI:70
relationship: part_of TI:2
"""


def fill(workspace):
    write_ontologies(Path())
    Path("ti.obo").write_text(obo("TI", TISSUES, extra=EXTRA))
    workspace.load("pr.obo", "ti.obo", "di.obo")
    (workspace.path / "phrases.tsv").write_text("block\tporphyria\n")
    workspace.index(write_documents(Path("first.jsonl"), documents()))
    workspace.align("pr", "ti")  # It becomes stale.
    more = [
        {"pmid": 1, "doi": "10.1000/one", "title": "Study 1", "text": "Asthma, in a lobule."},
        {"title": "Ataxia and β-glycolysis", "year": 2020, "mesh": ["Thorax"]},
        *documents()[-10:],
    ]
    workspace.index(write_documents(Path("second.jsonl"), more), keywords=True)
    workspace.align("pr", "ti", "di", years="2001-", min_score=10)
    growth = pl.DataFrame({"term": ["TI:2", "TI:7"], "probability": [0.5, 0.25]})
    workspace.store_forecast("ti", growth)


def contents(workspace):
    entries = workspace._stores.index.entries()
    return {
        "documents": sorted([*msgspec.structs.astuple(e.document), e.origins] for e in entries),
        "ontologies": {n: workspace.ontology(n).digest for n in workspace.ontologies()["name"]},
        "origins": workspace.origins().rows(),
        "runs": workspace.runs().sort("run").drop("command").rows(),
        "links": workspace.links().to_dicts(),
        "growth": workspace.cypher("growth").rows(),
        "related": workspace.related("pyroptosis", to="ti", context="asthma").to_dicts(),
    }


def servers(workspace):
    graph, client = workspace._stores.graph._client, workspace._stores.index._client
    edges = "MATCH (a)-[e]->(b) RETURN a.id, type(e), properties(e), b.id"
    return {
        "nodes": graph.read("MATCH (n) RETURN labels(n), properties(n)"),
        "edges": graph.read(edges),
        "index": client.index,
        "mapping": client._api.indices.get_mapping(index=client.index)[client.index]["mappings"],
        "sources": {hit["_id"]: hit["_source"] for hits in client.scan({}) for hit in hits},
    }


def interface():
    commands = typer.main.get_command(app).commands
    methods = {n: m for n, m in vars(Workspace).items() if n[0] != "_" and callable(m)}
    return {
        "flags": {n: [f for p in c.params for f in p.opts] for n, c in commands.items()},
        "keywords": {n: list(inspect.signature(m).parameters)[1:] for n, m in methods.items()},
    }


with zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_LZMA) as archive:
    archive.writestr("interface.json", json.dumps(interface()))
    for name, connections in ("embedded", Connections()), ("on-servers", None):
        with Workspace(name, connections=connections) as workspace:
            fill(workspace)
            archive.writestr(f"{name}.json", json.dumps(contents(workspace)))
            if connections is None:
                archive.writestr("servers.json", json.dumps(servers(workspace)))
        for path in Path(name).iterdir():
            if path.is_file():
                archive.write(path)
