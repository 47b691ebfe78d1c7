"""The terms that a list of genes is enriched in, directly or over stored links."""

import logging
from pathlib import Path

import numpy as np
import polars as pl

from ontolink.analysis.enrichment import Genes, carried_enrichment, enrichment
from ontolink.analysis.genes import Annotations, GeneList, some
from ontolink.compute.ragged import unions
from ontolink.errors import OntolinkError
from ontolink.notes import log
from ontolink.ontology.vocabulary import NO_CONTEXT, Scope, Vocabulary
from ontolink.operations.shared.reader import Reader
from ontolink.operations.shared.selection import positive_links
from ontolink.options import MAX_GENES
from ontolink.statistics.discoveries import FALSE_DISCOVERY_RATE


def enrich(
    reader: Reader,
    genes: GeneList,
    *,
    gaf: str | Path,
    to: str,
    context: str | None = None,
    background: GeneList | None = None,
    max_genes: int = MAX_GENES,
    all: bool = False,
) -> pl.DataFrame:
    """The terms of `to` that are enriched in a file or list of genes, or `all` tests. Unless
    the annotations are to that ontology, they are carried to it over stored links."""
    vocabulary, scope = reader.vocabulary, reader.names.scope(to, "object")
    if sum(isinstance(x, str | Path) and str(x) == "-" for x in (genes, gaf, background)) > 1:
        raise OntolinkError("only one file can come from standard input")
    annotations = Annotations(Path(gaf), vocabulary)
    chosen = _genes(annotations, genes, background, vocabulary)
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


def _genes(
    annotations: Annotations, genes: GeneList, background: GeneList | None, vocabulary: Vocabulary
) -> Genes:
    study = annotations.find(genes, "the gene list")
    everyone = annotations.everyone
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
    reader: Reader, genes: Genes, to: Scope, context: str | None, most: int
) -> pl.DataFrame:
    """The links from a `source` that has genes to a `target` in the scope, each with the
    `share` of the source's documents that have the target."""
    vocabulary, (stored, _) = reader.vocabulary, positive_links(reader, context)
    sizes = genes.tables(len(vocabulary)).object
    links = pl.concat(
        stored.select("context", source=source, target=target, share=f"of_{source}")
        for source, target in (("subject", "object"), ("object", "subject"))
    )
    links = links.with_columns(genes=sizes[links["source"].to_numpy()])
    usable = links.filter(pl.col("genes") > 0, pl.col("target").is_in(to.members))
    here = usable if context else usable.filter(context=NO_CONTEXT)
    narrow = here.filter(pl.col("genes") <= (most or len(genes.symbols)))
    kept = narrow.group_by("source", "target").agg(pl.max("share"))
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
