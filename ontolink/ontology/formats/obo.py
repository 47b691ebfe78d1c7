"""OBO flat files. Only the tags that affect a result are parsed, so that a malformed date or
cross-reference cannot cost a release."""

import polars as pl

from ontolink.ontology.statements import STATEMENTS, Statements

_TAGS = {
    **{tag: tag for tag in ("id", "name", "namespace", "subset", "alt_id", "replaced_by")},
    "def": "definition",
    "is_a": "parent",
    "relationship": "parent",
    "is_obsolete": "obsolete",
    **{f"{scope}synonym": "synonym" for scope in ("", "exact_", "narrow_", "broad_", "related_")},
}
_QUOTED = r'^"((?:[^"\\]|\\.)*)"'
_ESCAPES = {r"\n": "\n", r"\t": "\t", r"\W": " "} | {f"\\{c}": c for c in '\\":,!()[]{}'}


def read(text: str) -> Statements:
    lines = pl.Series("line", [text]).str.split("\n").explode().str.strip_chars().to_frame()
    starts = pl.col("line").str.starts_with("[")
    lines = lines.select(
        pl.col("line").str.splitn(":", 2).struct.rename_fields(["key", "value"]).struct.unnest(),
        stanza=starts.cum_sum(),
        is_term=pl.when(starts).then(pl.col("line").str.starts_with("[Term]")).forward_fill(),
    ).with_columns(pl.col("value").str.strip_chars_start())
    header = dict(lines.filter(stanza=0).select("key", "value").drop_nulls().rows())
    parts = lines.filter("is_term", pl.col("key").is_in(list(_TAGS))).partition_by(
        "key", as_dict=True
    )
    if ("id",) not in parts:
        return Statements(STATEMENTS.to_frame())
    parsed = {str(key): _parse(str(key), part) for (key,), part in parts.items()}
    ids = parsed["id"].unique("stanza", keep="first").select("stanza", id="value")
    rows = pl.concat(parsed.values()).join(ids, on="stanza", maintain_order="left")
    rows = rows.select(STATEMENTS.names()).drop_nulls(["id", "value"])
    return Statements(rows, header.get("data-version", ""), header.get("date", ""))


def _parse(key: str, lines: pl.DataFrame) -> pl.DataFrame:
    raw = pl.col("value")
    value = raw.str.extract(r"^([^\s!{]+)")
    qualifier = kind = pl.lit(None, pl.String)
    match _TAGS[key], key:
        case "name", _:
            value = raw.str.replace(r"\s+(\{\w[^{}]*=[^{}]*\}\s*)?(! .*)?$", "")
        case "definition", _:
            value = raw.str.extract(_QUOTED)
        case "synonym", _:
            value, rest = raw.str.extract(_QUOTED), raw.str.replace(_QUOTED, "")
            scope = key.removesuffix("synonym").strip("_").upper() or "RELATED"
            qualifier = rest.str.extract(r"^\s*(EXACT|NARROW|BROAD|RELATED)").fill_null(scope)
            kind = rest.str.extract(r"^\s*[A-Z]+\s+([^\s\[{!]+)")
        case "parent", "is_a":
            qualifier = pl.lit("is_a")
        case "parent", _:
            value, qualifier = raw.str.extract(r"^\S+\s+([^\s!{]+)"), value
        case "obsolete", _:
            value = pl.when(value.str.to_lowercase() == "true").then(value)
    return lines.select(
        "stanza",
        tag=pl.lit(_TAGS[key]),
        value=value.str.replace_many(_ESCAPES),
        qualifier=qualifier,
        kind=kind,
    )
