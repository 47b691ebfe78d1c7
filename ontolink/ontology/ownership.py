"""Which of a file's terms are its own, and which it only imports."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

ALL_PREFIXES = "*"
# Ontologies that others import, and may place below their own terms, as Uberon does with CL.
_PUBLIC = """bfo bspo bto caro chebi chmo cl clo cob doid eco ecto efo emapa envo eo fbbt fbdv fma
    foodon gaz geno go hancestro hgnc hp hsapdv iao ido ma maxo mesh mfomd mi mmusdv mod mondo mp
    mpath nbo ncbigene ncbitaxon ncit oba obi ogms omim omo opl orphanet pato pco peco po pr ro sio
    so stato symp to uberon uo upheno vo vt wbbt wbls xao zfa zfs"""
_SITE = r"^https?://([^/#]+)"
_FOUNDRY = "purl.obolibrary.org"


class Ownership(NamedTuple):
    name: str
    """Empty if only the file's name can tell."""
    owned: pl.DataFrame
    imported: dict[str, int]
    """How many terms that count each other prefix has."""


def prefix_of(column: str) -> pl.Expr:
    return pl.col(column).str.extract(r"^([A-Za-z][\w.-]*):[^/]").fill_null("")


def ownership(
    terms: pl.DataFrame, bases: pl.DataFrame, claims: Sequence[str], prefixes: Sequence[str]
) -> Ownership:
    """`terms` has each declared `id`, and whether it `counts`, which stubs and obsolete terms do
    not. `bases` leads from an `id` to the parent or successor that is its `value`. `claims` are
    the names and IRIs that the ontology goes by, the best first. `prefixes` overrule them."""
    site = _own_site(terms, claims)

    def space(column: str) -> pl.Expr:
        """The prefix. For a plain IRI it is empty, or a site that is not the header's."""
        if not site:
            return prefix_of(column)
        return pl.col(column).str.extract(_SITE).replace(site, "").fill_null(prefix_of(column))

    terms = terms.with_columns(prefix=space("id"))
    voters = terms.filter("counts") if terms["counts"].any() else terms
    counts = voters.group_by("prefix").len().sort("len", "prefix", descending=[True, False])
    sizes: dict[str, int] = dict(counts.rows())
    if ALL_PREFIXES in prefixes:
        return Ownership("", terms.select("id"), {})
    name, own = _claimed(list(sizes), claims)
    if prefixes:
        wanted = {prefix.lower().rstrip(":") for prefix in prefixes}
        chosen = [prefix for prefix in sizes if prefix.lower() in wanted]
        name, own = name if {*own} & {*chosen} else next(iter(chosen), ""), chosen
    elif len(sizes) > 1:
        steps = set(bases.select(space("id"), space("value")).unique().rows())
        claimed, main = own + [""] * bool(site), next(iter(sizes))
        own = _with_kin(claimed or [main], list(sizes), steps, bool(claimed))
        if not claimed:
            title = next((word for claim in claims for word in _words(claim)[-2:]), "")
            name = title if title and len(own) > 1 else main
    else:
        name, own = name or next(iter(sizes), ""), list(sizes)
    imported = {prefix or "plain IRIs": n for prefix, n in sizes.items() if prefix not in own}
    return Ownership(name, terms.filter(pl.col("prefix").is_in(own)).select("id"), imported)


def _own_site(terms: pl.DataFrame, claims: Sequence[str]) -> str:
    """The host of the header's IRI, if terms have plain IRIs there. The Foundry's is everyone's."""
    sites = [found[1] for claim in claims if (found := re.match(_SITE, claim))]
    if not (sites := [site for site in sites if site != _FOUNDRY]):
        return ""
    used = set(terms.filter("counts")["id"].str.extract(_SITE).unique())
    return next((site for site in sites if site in used), "")


def _claimed(present: list[str], claims: Sequence[str]) -> tuple[str, list[str]]:
    """The first word of a claim that is a prefix, or starts some, as `edam` does `EDAM_data`."""
    for word in (word for claim in claims for word in _words(claim)):
        if found := [p for p in present if re.match(rf"{re.escape(word)}($|[_.-])", p, re.I)]:
            return word, found
    return "", []


def _words(claim: str) -> list[str]:
    """What may name the ontology in `cl/cl-basic` or in an IRI's path: each part, and its start."""
    path = re.sub(rf"^.*/imports/|{_SITE}(/obo/)?", "", claim.lower())
    parts = [part.partition(".")[0] for part in re.split("[/#:]", path) if part[:1].isalpha()]
    return [word for part in parts for word in (part, re.split("[_-]", part)[0])]


def _with_kin(
    own: list[str], present: list[str], steps: set[tuple[str, str]], claimed: bool
) -> list[str]:
    """Add the prefixes that are no public ontology's and build on the own terms. If nothing says
    whose file it is, add also those that the own terms do not build on."""
    return own + [
        prefix
        for prefix in present
        if prefix not in ("", *own) and prefix.lower().partition("_")[0] not in _PUBLIC.split()
        if any((prefix, each) in steps for each in own)
        or not (claimed or any((each, prefix) in steps for each in present if each != prefix))
    ]
