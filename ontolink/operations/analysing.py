"""Trends, bridges and enrichment: what the documents and the stored links suggest."""

import logging
from pathlib import Path

import numpy as np
import polars as pl

from ontolink.analysis.emergence import rising
from ontolink.analysis.enrichment import Genes, carried_enrichment, enrichment
from ontolink.analysis.genes import Annotations, GeneList, some
from ontolink.analysis.trends import by_year, significant
from ontolink.compute.compiled import Array
from ontolink.compute.ragged import unions
from ontolink.errors import OntolinkError
from ontolink.links.schema import ENDS
from ontolink.notes import log
from ontolink.ontology.vocabulary import NO_CONTEXT, Scope, Vocabulary
from ontolink.operations import reading
from ontolink.operations.advice import about_context
from ontolink.operations.annotating import current_snapshot
from ontolink.operations.arguments import Names, Sources, Years, restriction
from ontolink.options import Filters, Thresholds
from ontolink.snapshot.snapshot import NO_YEAR, Snapshot
from ontolink.statistics.discoveries import FALSE_DISCOVERY_RATE
from ontolink.statistics.tables import CELLS, Tables, describe, npmi
from ontolink.stores.pair import Stores

_FIRST_CANDIDATES = 1000
_USUAL = Thresholds(min_documents=3, min_score=20.0)


def trend(
    stores: Stores,
    pair: tuple[str, str],
    context: str | None,
    years: Years,
    sources: Sources,
    thresholds: Thresholds,
) -> pl.DataFrame:
    snapshot = current_snapshot(stores)
    vocabulary, restricted = snapshot.vocabulary, restriction(stores, years, sources)
    names = Names(stores, vocabulary)
    triple = names.end(pair[0]), names.end(pair[1], "object"), names.context(context)
    documents = snapshot.documents(triple[2:], restricted)
    subject, object = (snapshot.holds(term)[documents] for term in triple[:2])
    rows = by_year(snapshot.years[documents], subject, object, thresholds)
    undated = snapshot.documents(triple[2:], Filters(sources=restricted.sources))
    undated = undated[snapshot.years[undated] == NO_YEAR]
    if len(undated):
        shared = (snapshot.holds(triple[0]) & snapshot.holds(triple[1]))[undated].sum()
        where = "--years leaves them out" if restricted.years else "They are in the last row"
        log.warning(f"{len(undated):,} documents have no year ({shared:,} with both). {where}.")
    if rows["both"].max():
        log.info("%s", _verdict(rows))
    else:
        chosen = " of these years and sources" * bool(restricted.conditions())
        size = about_context(snapshot, triple[2], Filters())
        log.warning("No document%s has both. %s", chosen, size)
    ends = pl.DataFrame([triple], dict.fromkeys(ENDS, pl.Int32), orient="row")
    return vocabulary.named(ends, *ENDS).join(rows, how="cross", maintain_order="right")


def _verdict(rows: pl.DataFrame) -> str:
    first, now = rows["first_significant"][0], rows["significant"][-1]
    if first is None:
        return "Significant only with the undated documents." if now else "Never significant."
    return f"First significant in {first}" + ("." if now else ", but not over all documents.")


def emerging(
    stores: Stores, context: str | None, years: Years, sources: Sources, all: bool
) -> pl.DataFrame:
    snapshot = current_snapshot(stores)
    links, within = _stored_links(stores, snapshot.vocabulary, context)
    restricted = restriction(stores, years, sources)
    dated = snapshot.allowed(restricted) & (snapshot.years != NO_YEAR)
    rows = rising(snapshot, dated, links.select(ENDS))
    found = rows.filter(pl.col("q") <= FALSE_DISCOVERY_RATE)
    inside = snapshot.documents((within,), Filters(sources=restricted.sources))
    if undated := (snapshot.years[inside] == NO_YEAR).sum():
        log.warning(f"{undated:,} of {len(inside):,} documents have no year and are left out.")
    if links.height:
        summary = f"{found.height:,} of {links.height:,} links are rising, at q ≤ 0.05."
        if found.height:
            log.info("%s", summary)
        else:
            log.warning("%s %s", summary, _why_none_rise(snapshot, inside[dated[inside]]))
    rows = snapshot.vocabulary.named(rows if all else found, *ENDS)
    return rows.sort("log10_p", *ENDS)


def _why_none_rise(snapshot: Snapshot, documents: Array) -> str:
    dates = pl.DataFrame({"source": snapshot.sources[documents], "year": snapshot.years[documents]})
    if dates["year"].n_unique() < 2:
        return "A trend needs documents from two years or more."
    if dates.n_unique() == dates["source"].n_unique():
        return (
            "Years are compared within each source, and no source has more than one. If the files "
            "are parts of one collection, give their records the same `source`."
        )
    first, last = snapshot.years[documents].min(), snapshot.years[documents].max()
    return f"There are {len(documents):,} documents from {first} to {last}; --all shows each test."


def bridge(
    stores: Stores, term: str | None, context: str | None, to: str | None, limit: int | None
) -> pl.DataFrame:
    from ontolink.analysis.bridges import Network

    if limit and limit < 0:
        raise OntolinkError("--limit must be 0, for all pairs, or more")
    snapshot = current_snapshot(stores)
    vocabulary = snapshot.vocabulary
    names = Names(stores, vocabulary)
    start = names.end(term) if term else None
    targets = names.scope(to, "object").members if to else None
    links, _ = _stored_links(stores, vocabulary, context)
    overall = links.filter(context=NO_CONTEXT)
    if overall.height if start is None else _has(overall, start):
        links = overall
    network = Network(links, vocabulary.hierarchy)
    # Most of the work is in checking a pair, so only as many are checked as the limit needs.
    parts, checked, most = [], 0, max(limit, _FIRST_CANDIDATES) if limit else 1 << 62
    while True:
        pairs = network.candidates(start, targets, most).slice(checked)
        checked += pairs.height
        pairs = pairs.filter(network.apart(pairs["first"].to_numpy(), pairs["second"].to_numpy()))
        first, second = pairs["first"].to_numpy(), pairs["second"].to_numpy()
        triples = np.array([network.terms[first], network.terms[second], network.contexts[first]])
        parts.append(_unlinked(snapshot, pairs, triples))
        if checked < most or sum(map(len, parts)) >= (limit or 0):
            break
        most *= 4
    rows = pl.concat(parts).head(limit or checked)
    paths = network.paths(rows["first"].to_numpy(), rows["second"].to_numpy())
    via = paths.group_by("pair", maintain_order=True).agg("via")["via"]
    rows = rows.drop("first", "second").with_columns(paths=via.list.len(), via=via)
    if links.height and rows.is_empty():
        log.warning("No bridges. %s", _why_no_bridges(vocabulary, links, start, to, checked))
    return _with_names(vocabulary, vocabulary.named(rows, *ENDS))


def _unlinked(snapshot: Snapshot, pairs: pl.DataFrame, triples: Array) -> pl.DataFrame:
    """Count each pair. One that is significant is known, though it may never have been aligned."""

    def count(*ends: int) -> Array:
        conjunctions, inverse = np.unique(triples[list(ends)].T, axis=0, return_inverse=True)
        return snapshot.count(conjunctions, Filters())[inverse.ravel()]

    tables = describe(Tables.of(count(0, 1, 2), count(0, 2), count(1, 2), count(2)))
    ends = pl.DataFrame(dict(zip(ENDS, triples, strict=True)))
    rows = pl.DataFrame([*ends, *pairs, *tables]).with_columns(both_anywhere=count(0, 1))
    rows = rows.filter(~significant(_USUAL))
    return rows.select(*ENDS, *pairs.columns, *CELLS, "expected", "score", "both_anywhere")


def _has(links: pl.DataFrame, term: int) -> bool:
    return term in links["subject"] or term in links["object"]


def _why_no_bridges(
    vocabulary: Vocabulary, links: pl.DataFrame, term: int | None, to: str | None, checked: int
) -> str:
    if term is not None and not _has(links, term):
        return f"{vocabulary.describe(term)} has none of the {links.height:,} links here."
    if checked:
        return (
            f"All {checked:,} pairs that share a linked term are linked already, directly or "
            "through a near relative, or are each other's ancestors."
        )
    ends = ("" if term is None else f" from {vocabulary.describe(term)}") + f" to {to}" * bool(to)
    return f"The {links.height:,} links here form no path of two steps{ends}; align more."


def enrich(
    stores: Stores,
    genes: GeneList,
    gaf: str | Path,
    to: str,
    context: str | None,
    background: GeneList | None,
    max_genes: int,
    all: bool,
) -> pl.DataFrame:
    vocabulary = stores.vocabulary()
    scope = Names(stores, vocabulary).scope(to, "object")
    if sum(isinstance(x, str | Path) and str(x) == "-" for x in (genes, gaf, background)) > 1:
        raise OntolinkError("only one file can come from standard input")
    annotations = Annotations(Path(gaf), vocabulary)
    chosen = _genes(annotations, genes, background, vocabulary)
    if annotations.ontologies.isdisjoint(vocabulary.owners(scope)):
        links = _carriers(stores, vocabulary, chosen, scope, context, max_genes)
        rows = carried_enrichment(chosen, links, scope.members, vocabulary.hierarchy)
        rows = _with_names(vocabulary, rows)
    elif context:
        raise OntolinkError(
            f"--context chooses links, and none are used: the annotations are to {to} already"
        )
    else:
        rows = enrichment(chosen, scope.members, len(vocabulary))
        if rows.is_empty():
            log.warning("No gene of the background is annotated to %s.", scope.label)
    rows = vocabulary.named(rows, "term").sort("log10_p", "term")
    found = rows.filter(pl.col("q") <= FALSE_DISCOVERY_RATE, direction="positive")
    if rows.height:
        log.log(
            logging.INFO if found.height else logging.WARNING,
            f"{found.height:,} of {rows.height:,} terms are enriched at q ≤ 0.05, for "
            f"{len(chosen.study):,} genes against {len(chosen.symbols):,}."
            + " --all shows each test."
            * (not all and found.is_empty()),
        )
    return rows if all else found


def _genes(
    annotations: Annotations, genes: GeneList, background: GeneList | None, vocabulary: Vocabulary
) -> Genes:
    study, everyone = annotations.find(genes, "the gene list"), np.arange(len(annotations.symbols))
    if background is not None:
        everyone = annotations.find(background, "the background")
    outside = annotations.symbols.gather(np.setdiff1d(study, everyone)).to_list()
    if len(outside) == len(study):
        raise OntolinkError("none of the genes is in the background, which must include them")
    if outside:
        log.warning("Left out, as they are not in the background: %s.", some(outside))
    terms = unions(annotations.terms.take(everyone), vocabulary.hierarchy.ancestors)
    symbols = annotations.symbols.gather(everyone)
    return Genes(symbols, terms, np.flatnonzero(np.isin(everyone, study)))


def _carriers(
    stores: Stores, vocabulary: Vocabulary, genes: Genes, to: Scope, context: str | None, most: int
) -> pl.DataFrame:
    """The links from a `source` that has genes to a `target` in the scope."""
    stored, _ = _stored_links(stores, vocabulary, context)
    sizes = genes.tables(len(vocabulary)).object
    links = pl.concat(
        stored.select("context", source=source, target=target)
        for source, target in (("subject", "object"), ("object", "subject"))
    )
    links = links.with_columns(genes=sizes[links["source"].to_numpy()])
    usable = links.filter(pl.col("genes") > 0, pl.col("target").is_in(to.members))
    here = usable if context else usable.filter(context=NO_CONTEXT)
    kept = here.filter(pl.col("genes") <= (most or len(genes.symbols))).unique(["source", "target"])
    if here.height:
        broad = here.n_unique(["source", "target"]) - kept.height
        left = f" {broad:,} more start from a term with over {most:,} genes (--max-genes)."
        log.info(f"{kept.height:,} links carry the annotations." + left * bool(broad))
    elif usable.height:
        example = vocabulary.describe(usable["context"].mode().sort()[0])
        log.warning("The links to %s all have a context; give one, such as %s.", to.label, example)
    elif stored.height:
        log.warning("No link here joins an annotated term to %s; see `ontolink align`.", to.label)
    return kept


def _stored_links(
    stores: Stores, vocabulary: Vocabulary, context: str | None
) -> tuple[pl.DataFrame, int]:
    """The positive links by number, with a `strength`, and the context that was asked for. That
    takes in the links below it, where an alignment leaves those that it would only echo."""
    stored = reading.links(stores, reading.Selection(context=context))
    rows = stored.filter(direction="positive")
    if stored.height and rows.is_empty():
        log.warning("None of the %s links here is positive.", f"{stored.height:,}")
    subject, object, own = (vocabulary.numbers(rows[end]).fill_null(NO_CONTEXT) for end in ENDS)
    whole = not context or context.strip().lower() in vocabulary.extents
    within = NO_CONTEXT if whole else Names(stores, vocabulary).context(context)
    a, b, c, d = rows.select(CELLS).to_numpy().T
    links = pl.DataFrame(
        {
            "subject": subject,
            "object": object,
            "context": own if whole else np.full(len(own), within, np.int32),
            "strength": npmi(Tables.of(a, a + b, a + c, a + b + c + d)),
        }
    )
    ends = pl.min_horizontal("subject", "object"), pl.max_horizontal("subject", "object")
    links = links.sort("strength", descending=True, maintain_order=True)
    return links.filter(pl.struct(a=ends[0], b=ends[1], c="context").is_first_distinct()), within


def _with_names(vocabulary: Vocabulary, rows: pl.DataFrame) -> pl.DataFrame:
    """Turn `via`, a list of term numbers, into their ids and their names."""
    used = rows["via"].explode().drop_nulls().unique()
    return rows.with_columns(
        pl.col("via")
        .list.eval(pl.element().replace_strict(used, labels.gather(used), return_dtype=pl.String))
        .alias(name)
        for name, labels in (
            ("via", vocabulary.terms["id"]),
            ("via_names", vocabulary.terms["name"]),
        )
    )
