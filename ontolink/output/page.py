"""A network as one HTML file that needs nothing else."""

import hashlib
import html
import json
from base64 import b64encode
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

import numpy as np
import polars as pl

from ontolink.io.atomic import drafted
from ontolink.options import Colouring
from ontolink.output.addresses import document_url
from ontolink.output.network import Drawing, places_of
from ontolink.output.statements import summary

_SCRIPTS = (
    "vendor/cytoscape.min.js",
    "common.js",
    "names.js",
    "graph.js",
    "table.js",
    "panel.js",
    "main.js",
)
_LINK_COLUMNS = (
    *("source", "target", "pair", "context", "context_name", "avoided", "stale"),
    *("kind", "context_score", "relation", "actor", "sign", "evidence_claims"),
    *("both", "subject_only", "object_only", "neither", "expected", "score", "relevance"),
    *("odds_ratio", "odds_ratio_low", "odds_ratio_high", "log10_p"),
    *("specificity", "specificity_low", "specificity_high", "evidence"),
)


def write_page(
    network: Drawing,
    sentences: pl.DataFrame,
    provenance: Mapping[str, Any],
    colouring: Colouring,
    path: Path,
) -> None:
    data = _data(network, sentences) | {"provenance": provenance, "colouring": colouring}
    script = "\n".join(map(_static, _SCRIPTS))
    page = Template(_static("page.html")).substitute(
        title=html.escape(network.title),
        caption=html.escape(network.caption),
        style=_static("page.css"),
        # With no "<" in it, no text can end the element that holds the data.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    with drafted(path) as draft:
        draft.write_text(page, encoding="utf-8", newline="\n")


def _data(network: Drawing, sentences: pl.DataFrame) -> dict[str, Any]:
    links = network.links.select(_LINK_COLUMNS).fill_nan(None).to_dicts()
    for link, whole in zip(links, network.links.iter_rows(named=True), strict=True):
        link["summary"] = summary(whole)
    documents = {id: {"url": document_url(id)} for link in links for id in link["evidence"]}
    quotes: list[dict[str, Any]] = [{} for _ in links]
    for row in sentences.iter_rows(named=True):
        documents[row["document"]] |= {"title": row["title"], "year": row["year"]}
        spans = [[(s["start"], s["end"]) for s in row[f"{e}_spans"]] for e in ("subject", "object")]
        quotes[row["link"]][row["document"]] = row["sentence"], *spans
    layouts = {}
    if len(contexts := network.links.partition_by("context", as_dict=True)) > 1:
        for (context,), own in contexts.items():
            terms, places = places_of(own)
            layouts[context] = np.column_stack([terms, places.real, places.imag]).round(2).tolist()
    return {
        "terms": network.terms.with_columns(pl.col("x", "y").round(2)).to_dicts(),
        "links": links,
        "quotes": quotes,
        "documents": list(documents.items()),
        "layouts": list(layouts.items()),
        "legends": network.legends,
    }


def _static(name: str) -> str:
    return files("ontolink.output").joinpath("static", name).read_text(encoding="utf-8")
