"""GraphML, with an edge of its own for each context of a pair."""

import shutil
from pathlib import Path
from tempfile import TemporaryFile

import polars as pl

from ontolink.output.exports.contents import Contents, link_ids, text_file, write_lines
from ontolink.output.tables import flatten

_TYPES = {pl.String: "string", pl.Int64: "long", pl.Float64: "double", pl.Boolean: "boolean"}
# Parsers change literal white space in attributes, and carriage returns anywhere.
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"} | {c: f"&#{ord(c)};" for c in '"\t\n\r'}
_NOT_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"


def write_graphml(contents: Contents, path: Path) -> None:
    with (
        text_file(path) as stream,
        TemporaryFile("w+", encoding="utf-8", dir=path.parent) as edges,
    ):
        # Some readers need the nodes first, and which there are is known only after the edges.
        for rows in map(flatten, contents.links()):
            ends = _text("subject"), _text("object")
            start = pl.format('<edge id="{}" source="{}" target="{}">', "id", *ends)
            parts = start, *_data("edge", rows), pl.lit("</edge>")
            write_lines(rows.with_columns(link_ids(rows)), parts, edges)
        terms = contents.terms("subject", "object").with_columns(label="name")
        graph = pl.DataFrame({"provenance": [contents.provenance_json()]})
        stream.write('<?xml version="1.0" encoding="UTF-8"?>\n')
        stream.write('<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        for owner, frame in ("graph", graph), ("node", terms.drop("id")), ("edge", rows):
            stream.writelines(
                f'<key id="{owner}_{name}" for="{owner}" attr.name="{name}" '
                f'attr.type="{_TYPES[type(kind)]}"/>\n'
                for name, kind in frame.schema.items()
            )
        stream.write('<graph id="links" edgedefault="undirected">\n')
        write_lines(graph, _data("graph", graph), stream)
        start = pl.format('<node id="{}">', _text("id"))
        write_lines(terms, [start, *_data("node", terms.drop("id")), pl.lit("</node>")], stream)
        edges.seek(0)
        shutil.copyfileobj(edges, stream)
        stream.write("</graph>\n</graphml>\n")


def _data(owner: str, rows: pl.DataFrame) -> list[pl.Expr]:
    return [
        pl.format(f'<data key="{owner}_{name}">{{}}</data>', _text(name) if text else name)
        for name, kind in rows.schema.items()
        for text in [kind == pl.String]
    ]


def _text(column: str) -> pl.Expr:
    return pl.col(column).str.replace_many(_ESCAPES).str.replace_all(_NOT_XML, "\ufffd")
