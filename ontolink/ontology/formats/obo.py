"""OBO flat files. Only the tags that affect a result are parsed, so that a malformed date or
cross-reference cannot cost a release."""

import re
from collections import defaultdict

import polars as pl

from ontolink.errors import InputError
from ontolink.io.files import CUT_SHORT, NOT_UTF8, TextFile
from ontolink.io.sniffing import Fit
from ontolink.ontology.mappings import EXACT, PREDICATES, XREF
from ontolink.ontology.prefixes import curie
from ontolink.ontology.statements import Statements, chunks

NAME = "OBO"

_TAGS = {
    **{tag: tag for tag in ("name", "namespace", "subset", "alt_id", "replaced_by")},
    "id": "term",
    "def": "definition",
    "is_a": "parent",
    "relationship": "parent",
    "is_obsolete": "obsolete",
    **dict.fromkeys(("xref", "xref_analog", "equivalent_to", "property_value"), "reference"),
    **{f"{scope}synonym": "synonym" for scope in ("", "exact_", "narrow_", "broad_", "related_")},
}
_WORD = r"^[^\s!{]+"
_MAPPING = rf"(?:\S*[:#])?({'|'.join(PREDICATES)})"
_QUOTED = r'^"(?:[^"\\]|\\.)*"'
_ESCAPES = {r"\n": "\n", r"\t": "\t", r"\W": " "} | {f"\\{c}": c for c in '\\":,!()[]{}'}
_UNFINISHED = re.compile(r'\s*(\[\w*|[\w-]+:?\s*|(def|synonym): *"(?:[^"\\]|\\.)*+)')
_VALUE = pl.col("value")
_CONDITIONAL = _VALUE.str.contains(r'^[^!{]*\{(?:[^"}]|"[^"]*")*\bgci_(?:relation|filler) *=')


def fit(file: TextFile) -> Fit:
    signs = r"(?m)^[ \t]*(\[(Term|Typedef)\]\s*(!.*\n\s*)*+[\w-]+ *:|format-version *:)"
    return Fit.GENERAL.when(re.search(signs, file.head))


def read(file: TextFile) -> Statements:
    clauses = re.findall(r"(?m)^([\w-]+): *(.*\S)", re.split(r"(?m)^\s?\[", file.head)[0])
    header = dict(clauses)
    declared = (value.split() for tag, value in clauses if tag == "idspace")
    spaces = {words[0]: words[1] for words in declared if len(words) > 1}
    tagged = []
    for text in chunks(file):
        tagged.append(_tagged(_encoded(text, file)))
    last = text[text.rfind("\n") + 1 :].strip()
    if _UNFINISHED.fullmatch(last):
        raise InputError(file.name, CUT_SHORT)
    lines = _by_stanza(pl.concat(tagged), spaces)
    parts: dict[str, list[pl.DataFrame]] = defaultdict(list)
    for (key,), part in lines.filter(stanza="[Term]").partition_by("key", as_dict=True).items():
        if _TAGS.get(key) == "parent":
            parts["conditional"].append(_parse(key, part.filter(_CONDITIONAL), spaces))
            part = part.filter(~_CONDITIONAL)
        if key in _TAGS:
            parts[_TAGS[key]].append(_parse(key, part, spaces))
    if (default := header.get("default-namespace")) and "term" in parts:
        parts["namespace"].append(parts["term"][0].with_columns(value=pl.lit(default)))
    tables = {tag: pl.concat(frames) for tag, frames in parts.items()}
    # A relation's cross-reference says which standard one it is.
    standard = (pl.col("key") == "xref") & _VALUE.str.contains("^(BFO|RO):")
    names = lines.filter((pl.col("key") == "name") | standard, stanza="[Typedef]")
    tables["relation_name"] = names.with_columns(_VALUE.str.replace(r'\s+["!{].*', ""))
    open_ended = bool(last) and lines["stanza"].last() == "[Term]"
    return Statements(
        tables,
        version := header.get("data-version", ""),
        header.get("date", ""),
        open_ended,
        claims=[*header.get("ontology", "").split()[:1], version],
        imports=[value for tag, value in clauses if tag == "import"],
    )


def _encoded(text: str, file: TextFile) -> bytes:
    """Old releases have a stray Latin-1 byte here and there, which does no harm outside names."""
    try:
        return text.encode()
    except UnicodeEncodeError:
        if label := re.search(r"(?m)^(name|\w*synonym):.*[\udc80-\udcff]", text):
            raise InputError(file.name, NOT_UTF8, f"at {label[0]!a:.100}") from None
        return text.encode(errors="replace")


def _tagged(content: bytes) -> pl.DataFrame:
    """The lines that matter, as `key` and `value`. A stanza's heading has no value."""
    tags = "|".join(tag for tag in _TAGS if tag != "property_value")
    wanted = rf"^[ \t]*(?:\[|(?:{tags}) *:|property_value: *{_MAPPING}\s)"
    line = pl.col("line").str.strip_chars()
    return (
        pl.read_lines(content, name="line")
        .filter(pl.col("line").str.contains(wanted))
        .select(line.str.splitn(":", 2).struct.rename_fields(["key", "value"]).struct.unnest())
        .select(pl.col("key").str.strip_chars_end(), _VALUE.str.strip_chars_start())
    )


def _by_stanza(lines: pl.DataFrame, spaces: dict[str, str]) -> pl.DataFrame:
    """Each line with the `id` and the kind of its `stanza`."""
    heads = pl.col("key").str.starts_with("[")
    lines = lines.with_columns(number=heads.cum_sum())
    ids = lines.filter(key="id").unique("number", keep="first")
    ids = ids.select("number", id=_id(_VALUE, spaces))
    stanzas = (
        lines.filter(heads)
        .select("number", stanza=pl.col("key").str.extract(r"^\[\w*\]", 0))
        .join(ids, on="number")
    )
    lines = lines.drop_nulls().join(stanzas, on="number", maintain_order="left")
    # Of several stanzas with one id, the last says whether it is obsolete.
    last = ids.group_by("id").agg(pl.col("number").max())["number"]
    return lines.filter((pl.col("key") != "is_obsolete") | pl.col("number").is_in(last.implode()))


def _id(text: pl.Expr, spaces: dict[str, str]) -> pl.Expr:
    """An id in a declared `idspace` stands for an IRI. If that has a CURIE, the id is the same as
    in the ontology's OWL. Otherwise the short form is the better one."""
    written = text.str.extract(_WORD, 0).str.replace_many(_ESCAPES)
    if not spaces:
        return curie(written)

    def resolved(ids: pl.Series) -> pl.Series:
        parts = pl.col("id").str.splitn(":", 2).struct
        rows = ids.to_frame("id").with_columns(
            iri=parts[0].replace_strict(spaces, default=None) + parts[1]
        )
        rows = rows.with_columns(short=curie(pl.col("iri")))
        id_ = pl.when(pl.col("short") != pl.col("iri")).then("short").otherwise(curie(pl.col("id")))
        return rows.select(id_).to_series()

    return written.map_batches(resolved, pl.String)


def _parse(key: str, lines: pl.DataFrame, spaces: dict[str, str]) -> pl.DataFrame:
    lines = lines.select("id", "value")
    value, more = _id(_VALUE, spaces), {}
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
        case "reference", "property_value":
            more["relation"] = _VALUE.str.extract(_MAPPING).replace_strict(PREDICATES, default=XREF)
            value = _id(_VALUE.str.replace(r'^\S+\s+"?', "").str.replace('".*', ""), spaces)
        case "reference", "equivalent_to":
            more["relation"] = pl.lit(EXACT)
        case "reference", _:
            # Mondo marks its exact ones. A prefix may have spaces, as in "KEGG COMPOUND:C00031".
            marked = _VALUE.str.contains('"MONDO:equivalentTo"', literal=True)
            more["relation"] = pl.when(marked).then(pl.lit(EXACT)).otherwise(pl.lit(XREF))
            value = _VALUE.str.replace(r'\s+["!{].*', "").str.replace_many(_ESCAPES)
        case "parent", "is_a":
            more["relation"] = pl.lit("is_a")
        case "parent", _:
            value, more["relation"] = _id(_VALUE.str.replace(r"^\S+\s+", ""), spaces), value
    return lines.select("id", value=value.str.strip_chars(), **more).drop_nulls("value")
