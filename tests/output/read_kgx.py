"""Stream a folder's TSV files through the `kgx` package and its validator, into JSON Lines.

kgx downloads the Biolink Model when it is imported. Here it gets the copy installed with it.
"""

import json
import socket
import sys
from importlib.resources import files

import bmt
from linkml_runtime import SchemaView

MODEL = files("biolink_model")


def offline(*_):
    raise OSError("this test uses no network")


def installed_model(toolkit, *_, **__):
    toolkit.view, toolkit.pmap = SchemaView(str(MODEL / "schema" / "biolink_model.yaml")), {}


def main(folder):
    socket.getaddrinfo, bmt.Toolkit.__init__ = offline, installed_model
    from kgx import config

    prefixes = json.loads((MODEL / "prefixmaps" / "biolink-model-prefix-map.json").read_text())
    config.jsonld_context_map |= {"biolink": prefixes, "monarch_context": {}, "obo_context": {}}
    from kgx.transformer import Transformer
    from kgx.validator import Validator

    validator = Validator()
    source = {"filename": [f"{folder}/nodes.tsv", f"{folder}/edges.tsv"], "format": "tsv"}
    sink = {"filename": f"{folder}/read", "format": "jsonl"}
    Transformer(stream=True).transform(source, sink, inspector=validator)
    print(json.dumps(validator.get_errors()))


if __name__ == "__main__":
    main(sys.argv[1])
