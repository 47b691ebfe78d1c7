"""OBO flat files. Only the tags that affect a result are parsed, so that a malformed date or
cross-reference cannot cost a release."""

import re
from collections import defaultdict
from collections.abc import Iterator

import polars as pl

from ontolink.errors import InputError
from ontolink.io.files import CUT_SHORT, MAX_RECORD, NOT_UTF8, TextFile
from ontolink.io.sniffing import Fit
from ontolink.notes import log
from ontolink.ontology.iris import curie
from ontolink.ontology.statements import MAX_ONTOLOGY, Statements

NAME = "OBO"

_TAGS = {
    **{tag: tag for tag in ("name", "namespace", "subset", "alt_id", "replaced_by")},
    "id": "term",
    "def": "definition",
    "is_a": "parent",
    "relationship": "parent",
    "is_obsolete": "obsolete",
    **{f"{scope}synonym": "synonym" for scope in ("", "exact_", "narrow_", "broad_", "related_")},
}
_CHUNK = 1 << 22
_WORD = r"^[^\s!{]+"
_QUOTED = r'^"(?:[^"\\]|\\.)*"'
_ESCAPES = {r"\n": "\n", r"\t": "\t", r"\W": " "} | {f"\\{c}": c for c in '\\":,!()[]{}'}
_UNFINISHED = re.compile(r'\s*(\[\w*|[\w-]+:?\s*|(def|synonym): *"(?:[^"\\]|\\.)*+)')
_VALUE = pl.col("value")


def fit(file: TextFile) -> Fit:
    signs = r"(?m)^[ \t]*(\[(Term|Typedef)\]\s*(!.*\n\s*)*+[\w-]+ *:|format-version *:)"
    return Fit.GENERAL.when(re.search(signs, file.head))


def read(file: TextFile) -> Statements:
    header = dict(re.findall(r"(?m)^([\w-]+): *(.*\S)", re.split(r"(?m)^\s?\[", file.head)[0]))
    chunks = []
    for text in _chunks(file):
        chunks.append(_tagged(_encoded(text, file)))
    last = text[text.rfind("\n") + 1 :].strip()
    if _UNFINISHED.fullmatch(last):
        raise InputError(file.name, CUT_SHORT)
    lines = _by_stanza(pl.concat(chunks))
    parts: dict[str, list[pl.DataFrame]] = defaultdict(list)
    for (key,), part in lines.filter(stanza="[Term]").partition_by("key", as_dict=True).items():
        if key in _TAGS:
            parts[_TAGS[key]].append(_parse(key, part))
    if (default := header.get("default-namespace")) and "term" in parts:
        parts["namespace"].append(parts["term"][0].with_columns(value=pl.lit(default)))
    tables = {tag: pl.concat(frames) for tag, frames in parts.items()}
    names = lines.filter(pl.col("key").is_in(["name", "xref"]), stanza="[Typedef]")
    tables["relation_name"] = names.with_columns(_VALUE.str.replace(r'\s+["!{].*', ""))
    open_ended = bool(last) and lines["stanza"].last() == "[Term]"
    return Statements(tables, header.get("data-version", ""), header.get("date", ""), open_ended)


def _chunks(file: TextFile) -> Iterator[str]:
    size = 0
    while text := file.stream.read(_CHUNK):
        rest = file.stream.readline(MAX_RECORD)
        if len(rest) == MAX_RECORD:
            raise file.oversized()
        if (size := size + len(text) + len(rest)) > MAX_ONTOLOGY:
            raise InputError(file.name, f"it is over the limit of {MAX_ONTOLOGY >> 30} GB")
        yield text + rest


def _encoded(text: str, file: TextFile) -> bytes:
    """Old releases have a stray Latin-1 byte here and there, mostly where it does no harm."""
    try:
        return text.encode()
    except UnicodeEncodeError:
        if label := re.search(r"(?m)^(name|\w*synonym):.*[\udc80-\udcff]", text):
            log.warning("%s: %s, in %.100a", file.name, NOT_UTF8, label[0])
        return text.encode(errors="replace")


def _tagged(content: bytes) -> pl.DataFrame:
    """The lines that matter, as `key` and `value`. A stanza's heading has no value."""
    # A relation's cross-reference says which standard one it is. Those of terms are most lines.
    wanted = rf"^[ \t]*(?:\[|(?:{'|'.join(_TAGS)}) *:|xref: *(?:BFO|RO):)"
    line = pl.col("line").str.strip_chars()
    return (
        pl.read_lines(content, name="line")
        .filter(pl.col("line").str.contains(wanted))
        .select(line.str.splitn(":", 2).struct.rename_fields(["key", "value"]).struct.unnest())
        .select(pl.col("key").str.strip_chars_end(), _VALUE.str.strip_chars_start())
    )


def _by_stanza(lines: pl.DataFrame) -> pl.DataFrame:
    """Each line with the `id` and the kind of its `stanza`."""
    heads = pl.col("key").str.starts_with("[")
    lines = lines.with_columns(number=heads.cum_sum())
    ids = lines.filter(key="id").unique("number", keep="first").select("number", id=_id(_VALUE))
    stanzas = (
        lines.filter(heads)
        .select("number", stanza=pl.col("key").str.extract(r"^\[\w*\]", 0))
        .join(ids, on="number")
    )
    lines = lines.drop_nulls().join(stanzas, on="number", maintain_order="left")
    # Of several stanzas with one id, the last says whether it is obsolete.
    last = ids.group_by("id").agg(pl.col("number").max())["number"]
    return lines.filter((pl.col("key") != "is_obsolete") | pl.col("number").is_in(last.implode()))


def _id(text: pl.Expr) -> pl.Expr:
    return curie(text.str.extract(_WORD, 0).str.replace_many(_ESCAPES))


def _parse(key: str, lines: pl.DataFrame) -> pl.DataFrame:
    lines = lines.select("id", "value")
    value, more = _id(_VALUE), {}
    match _TAGS[key], key:
        case "term", _:
            return lines
        case "obsolete", _:
            return lines.filter(_VALUE.str.contains("(?i)^true"))
        case "name", _:
            bare = _VALUE.str.replace(r"\s+(\{\w[^{}]*=[^{}]*\}\s*)?(! .*)?$", "")
            value = bare.str.replace_many(_ESCAPES)
        case ("definition" | "synonym") as tag, _:
            lines = lines.with_columns(quoted=_VALUE.str.extract(_QUOTED, 0))
            value = pl.col("quoted").str.slice(1).str.strip_suffix('"').str.replace_many(_ESCAPES)
            if tag == "synonym":
                rest = _VALUE.str.strip_prefix(pl.col("quoted")).str.strip_chars_start()
                lines = lines.with_columns(rest=rest)
                rest, scopes = pl.col("rest"), "^(?:EXACT|NARROW|BROAD|RELATED)"
                scope = key.removesuffix("synonym").strip("_").upper() or "RELATED"
                more["scope"] = rest.str.extract(scopes, 0).fill_null(scope)
                more["kind"] = rest.str.extract(scopes + r"\s+([^\s\[{!]+)")
        case "parent", "is_a":
            more["relation"] = pl.lit("is_a")
        case "parent", _:
            value, more["relation"] = _id(_VALUE.str.replace(r"^\S+\s+", "")), value
    return lines.select("id", value=value.str.strip_chars(), **more).drop_nulls("value")
