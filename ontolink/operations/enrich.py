"""The terms that a list of genes is enriched in, directly or over stored links."""

import logging
from pathlib import Path

import numpy as np
import polars as pl

from ontolink.analysis.enrichment import Genes, carried_enrichment, distinct, enrichment
from ontolink.analysis.genes import Annotations, GeneList, KnownGenes, LoadedGenes, some
from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged, group, unions
from ontolink.errors import OntolinkError
from ontolink.notes import log
from ontolink.ontology.vocabulary import Scope, Vocabulary
from ontolink.operations.shared.reader import Reader
from ontolink.operations.shared.usable_links import usable_links
from ontolink.options import MAX_GENES
from ontolink.statistics.discoveries import FALSE_DISCOVERY_RATE


def enrich(
    reader: Reader,
    genes: GeneList,
    *,
    gaf: str | Path | None = None,
    to: str,
    context: str | None = None,
    background: GeneList | None = None,
    max_genes: int = MAX_GENES,
    all: bool = False,
) -> pl.DataFrame:
    """The terms of `to` that are enriched in a file or list of genes, or `all` tests. Annotations
    in a `gaf` that are to another ontology are carried over stored links. With no `gaf`, the
    loaded genes have the terms that they are linked to."""
    vocabulary, scope = reader.vocabulary, reader.names.scope(to, "object")
    if sum(isinstance(x, str | Path) and str(x) == "-" for x in (genes, gaf, background)) > 1:
        raise OntolinkError("only one file can come from standard input")
    if gaf is None:
        chosen = _linked_genes(reader, genes, background, scope, context)
        tested = distinct(chosen, scope.members, vocabulary.hierarchy)
        rows = enrichment(chosen, tested, len(vocabulary))
    else:
        annotations = Annotations(Path(gaf), vocabulary)
        chosen = _genes(
            annotations, annotations.terms, *_lists(annotations, genes, background), vocabulary
        )
        if annotations.ontologies.isdisjoint(vocabulary.owners(scope)):
            links = _carriers(reader, chosen, scope, context, max_genes)
            rows = carried_enrichment(chosen, links, scope.members, vocabulary.hierarchy)
            rows = vocabulary.named_lists(rows, "via")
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


def _lists(known: KnownGenes, genes: GeneList, background: GeneList | None) -> tuple[Array, Array]:
    """The study and the background."""
    study = known.find(genes, "the gene list")
    everyone = known.everyone if background is None else known.find(background, "the background")
    outside = known.symbols.gather(np.setdiff1d(study, everyone)).to_list()
    if len(outside) == len(study):
        raise OntolinkError("none of the genes is in the background, which must include them")
    if outside:
        log.warning("Left out, as they are not in the background: %s.", some(outside))
    return np.intersect1d(study, everyone), everyone


def _genes(
    known: KnownGenes, terms: Ragged, study: Array, everyone: Array, vocabulary: Vocabulary
) -> Genes:
    closed = unions(terms.take(everyone), vocabulary.hierarchy.ancestors)
    return Genes(known.symbols.gather(everyone), closed, np.flatnonzero(np.isin(everyone, study)))


def _linked_genes(
    reader: Reader, genes: GeneList, background: GeneList | None, to: Scope, context: str | None
) -> Genes:
    """Only genes that have a term count, on both sides. Against all genes, a list of well-known
    ones would be enriched in whatever is written about."""
    vocabulary = reader.vocabulary
    known = LoadedGenes(vocabulary)
    study, everyone = _lists(known, genes, background)
    parents = vocabulary.hierarchy.parents
    pairs = pl.DataFrame({"source": parents.owners(), "target": parents.values})
    wanted = pl.lit(pl.Series(known.members)).gather("source"), pl.col("target").is_in(to.members)
    having = f"a group in {to.label}"
    if context or (pairs := pairs.filter(wanted)).is_empty():
        having = f"a link to {to.label}"
        if (pairs := _both_ways(reader, context).filter(wanted)).is_empty():
            cure = f"Run `ontolink align {known.vocabularies[0]} {to.label}`, or give a --gaf"
            raise OntolinkError(f"no link here joins a gene to {to.label}. {cure}")
    pairs = pairs.select("target", source=vocabulary.concepts[pairs["source"].to_numpy()])
    target, source = (column.to_numpy() for column in pairs.unique().sort("source"))
    bare = known.symbols.gather(np.setdiff1d(study, source)).to_list()
    if len(bare) == len(study):
        raise OntolinkError(f"none of the genes ({some(bare)}) has {having}")
    if bare:
        log.info("Only genes with %s count. Left out: %s.", having, some(bare))
    terms = group(source, target, len(vocabulary))
    return _genes(known, terms, study, np.intersect1d(everyone, source), vocabulary)


def _both_ways(reader: Reader, context: str | None) -> pl.DataFrame:
    """Each link from a `source` to a `target`, with the `share` of the source's documents that
    have the target."""
    stored = usable_links(reader, context)[0].filter(pl.col("relation") != "no_effect")
    return pl.concat(
        stored.select(source=source, target=target, share=f"of_{source}")
        for source, target in (("subject", "object"), ("object", "subject"))
    )


def _carriers(
    reader: Reader, genes: Genes, to: Scope, context: str | None, most: int
) -> pl.DataFrame:
    """The links from a `source` that has genes to a `target` in the scope."""
    vocabulary, links = reader.vocabulary, _both_ways(reader, context)
    sizes = genes.tables(len(vocabulary)).object
    links = links.with_columns(genes=sizes[links["source"].to_numpy()])
    here = links.filter(pl.col("genes") > 0, pl.col("target").is_in(to.members))
    narrow = here.filter(pl.col("genes") <= (most or len(genes.symbols)))
    kept = narrow.group_by("source", "target").agg(pl.max("share"))
    if here.height:
        broad = here.n_unique(["source", "target"]) - kept.height
        left = f" {broad:,} more start from a term with over {most:,} genes (--max-genes)."
        log.info(f"{kept.height:,} links carry the annotations." + left * bool(broad))
    elif links.height:
        log.warning("No link here joins an annotated term to %s; see `ontolink align`.", to.label)
    return kept
