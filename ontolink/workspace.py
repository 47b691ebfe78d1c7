"""The public operations. Each resolves its arguments and hands over to `operations`."""

import os
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
import polars as pl

from ontolink.compute.progress import progress
from ontolink.corpus import background_origin, file_origins, pubmed_origin, trials_origin
from ontolink.errors import OntolinkError, TermError
from ontolink.ontology import DEFAULT_RELATIONS, Ontology, read_ontology
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.operations import (
    aligning,
    analysing,
    asking,
    indexing,
    loading,
    moving,
    querying,
    reading,
    status,
)
from ontolink.operations.annotating import current_snapshot, up_to_date
from ontolink.operations.arguments import Names, Sources, Years, restriction
from ontolink.operations.explaining import Explanation, explain
from ontolink.operations.query_files import read_queries
from ontolink.operations.reading import Selection
from ontolink.options import AlignOptions, Significance
from ontolink.stores import identity
from ontolink.stores.connections import Connections, find_connections
from ontolink.stores.pair import Stores

Paths = str | Path | Iterable[str | Path]


class Workspace:
    """Ontologies, documents and links, in a folder or on the servers that it points to.

    The folder is `path`, else `ONTOLINK_WORKSPACE`, else `.ontolink`. The first write makes it.
    A term is given by id, name or synonym, and a scope by an ontology's name or by a term, which
    stands for all below it too.
    """

    def __init__(
        self, path: str | Path | None = None, *, connections: Connections | None = None
    ) -> None:
        self.path = Path(path or os.environ.get("ONTOLINK_WORKSPACE") or ".ontolink").absolute()
        self._stores = Stores(self.path, connections or find_connections(self.path))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections to servers. They open again if they are needed."""
        self._stores.close()

    # Ontologies and documents in

    def load(
        self,
        *sources: Paths,
        name: str | None = None,
        relations: Sequence[str] = DEFAULT_RELATIONS,
        replace: bool = False,
        scheduler: str | None = None,
    ) -> pl.DataFrame:
        """Store ontologies from files, URLs or OBO Foundry ids, and annotate the stored documents
        with them. A slim, a subset or an older release goes over another only with `replace`."""
        given = _flat(sources)
        if not given or (name and len(given) > 1):
            raise OntolinkError("give one ontology with --as, and one or more without")
        ontologies = []
        with progress("Reading ontologies", len(given)) as advance:
            for source in given:
                ontologies.append(read_ontology(source, name=name, relations=relations))
                advance(1)
        identity.create(self.path)
        return loading.load(self._stores, ontologies, replace, scheduler)

    def index(
        self,
        *paths: Paths,
        pubmed: str | None = None,
        trials: str | None = None,
        background: int = 0,
        keywords: bool = False,
        columns: Mapping[str, str] | None = None,
        keep_retracted: bool = False,
        scheduler: str | None = None,
    ) -> pl.DataFrame:
        """Annotate and store documents from files, folders and globs, from a `pubmed` or `trials`
        query, and from a random `background` of that many PubMed records. Returns how many records
        were added, replaced, unchanged, deleted and skipped, and why."""
        spool = self.path / "downloads"
        origins = file_origins(_flat(paths), columns=columns or {}, keep_retracted=keep_retracted)
        files = len(origins)
        if pubmed:
            origins.append(pubmed_origin(pubmed, spool=spool, keep_retracted=keep_retracted))
        if trials:
            origins.append(trials_origin(trials, spool=spool))
        if background:
            origins.append(background_origin(background, spool=spool))
        if not origins:
            raise OntolinkError("give files or folders to index, or --pubmed or --trials")
        identity.create(self.path)
        counts = indexing.index(self._stores, origins, keywords, scheduler)
        if len(origins) > files:
            shutil.rmtree(spool, ignore_errors=True)
        return counts

    def remove_ontology(self, name: str) -> None:
        """Remove an ontology, with the links that use its terms."""
        loading.remove_ontology(self._stores, self._loaded(name))

    def remove_documents(self, origin: str | Path) -> int:
        """Remove the documents that came only from this file, folder or query, and count them."""
        return indexing.remove_origin(self._stores, str(origin))

    # Links

    def align(
        self,
        subjects: str,
        objects: str,
        context: str | None = None,
        *,
        all: bool = False,
        method: Literal["exhaustive", "paper"] = "exhaustive",
        prune: float = 0.0,
        min_score: float = 20.0,
        min_documents: int = 3,
        years: Years = None,
        sources: Sources = (),
        replace: bool = False,
        output: str | Path | None = None,
        scheduler: str | None = None,
    ) -> pl.DataFrame:
        """Find the links between two scopes, within each term of a third, and store them in place
        of those in the same scope, or only write them to `output`. `objects` may be "all".
        Returns how many triples were tested, were significant, fell to each rule and are links."""
        restricted = restriction(self._stores, years, sources)
        options = AlignOptions(
            all=all,
            method=method,
            prune=prune,
            min_score=min_score,
            min_documents=min_documents,
            **vars(restricted),
        )
        request = subjects, objects, context
        if output is None:
            return aligning.align(self._stores, request, options, replace, scheduler)
        if replace:
            raise OntolinkError("--output stores nothing, so it cannot go with --replace")
        return aligning.align_to_file(self._stores, request, options, Path(output), scheduler)

    def links(
        self,
        term: str | None = None,
        context: str | None = None,
        *,
        below: bool = False,
        specific: bool = False,
        limit: int | None = None,
    ) -> pl.DataFrame:
        """Stored links, best first: those of `term` (and the terms `below` it), within `context`
        and all below that. `specific` keeps those that are stronger there than outside."""
        return reading.links(self._stores, Selection(term, context, below, specific), limit)

    def cypher(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False
    ) -> pl.DataFrame:
        """Run Cypher, or a saved query by name. It may change the graph only with `write`."""
        return querying.cypher(self._stores, query, parameters or {}, write)

    # Questions that need no alignment

    def count(
        self, *terms: str, context: str | None = None, years: Years = None, sources: Sources = ()
    ) -> int:
        """The number of documents that mention all of these terms, or terms below them."""
        vocabulary = up_to_date(self._stores)
        names = Names(self._stores, vocabulary)
        numbers = [*map(names.end, terms), *{names.context(context)} - {NO_CONTEXT}]
        restricted = restriction(self._stores, years, sources)
        return int(self._stores.index.count(np.array([numbers], int), vocabulary, restricted)[0])

    def related(
        self,
        term: str | None = None,
        *,
        to: str,
        context: str | None = None,
        top: int = 10,
        from_file: str | Path | None = None,
        years: Years = None,
        sources: Sources = (),
    ) -> pl.DataFrame:
        """The `top` objects in the scope `to`, significant or not, for one term or for each row
        of a file with the columns `subject` and, optionally, `context`."""
        if (term is None) == (from_file is None) or top < 0:
            raise OntolinkError("give either a term or --from-file, and a --top of 0 (all) or more")
        snapshot = current_snapshot(self._stores)
        names = Names(self._stores, snapshot.vocabulary)
        if term is None:
            queries = read_queries(Path(from_file or ""), names, context)
        else:
            queries = [(names.end(term), names.context(context))]
        objects = names.objects(to, [snapshot.vocabulary.ontology(query[0]) for query in queries])
        restricted = restriction(self._stores, years, sources)
        return asking.related(snapshot, queries, objects, restricted, top)

    def explain(
        self,
        subject: str,
        object: str,
        context: str | None = None,
        *,
        min_score: float = 20.0,
        min_documents: int = 3,
        years: Years = None,
        sources: Sources = (),
    ) -> Explanation:
        """One pair's statistics, whether it is a link and why, and its evidence."""
        snapshot = current_snapshot(self._stores)
        names = Names(self._stores, snapshot.vocabulary)
        triple = names.end(subject), names.end(object, "object"), names.context(context)
        restricted = restriction(self._stores, years, sources)
        return explain(
            self._stores,
            snapshot,
            triple,
            restricted,
            Significance(min_documents=min_documents, min_score=min_score).thresholds,
        )

    def compare(
        self,
        subjects: str,
        objects: str,
        first: str,
        second: str,
        *,
        all: bool = False,
        min_score: float = 20.0,
        min_documents: int = 3,
        years: Years = None,
        sources: Sources = (),
    ) -> pl.DataFrame:
        """Recount in two contexts each pair that is a link in either, or `all` pairs, and test
        whether its odds ratio differs."""
        snapshot = current_snapshot(self._stores)
        names = Names(self._stores, snapshot.vocabulary)
        return asking.compare(
            snapshot,
            names.scopes(subjects, objects, None),
            (names.context(first), names.context(second)),
            restriction(self._stores, years, sources),
            Significance(min_documents=min_documents, min_score=min_score).thresholds,
            all,
        )

    # Trends, bridges and enrichment

    def trend(
        self,
        subject: str,
        object: str,
        context: str | None = None,
        *,
        min_score: float = 20.0,
        min_documents: int = 3,
        years: Years = None,
        sources: Sources = (),
    ) -> pl.DataFrame:
        """A pair's documents in each year, with its table and score up to that year."""
        thresholds = Significance(min_documents=min_documents, min_score=min_score).thresholds
        return analysing.trend(self._stores, (subject, object), context, years, sources, thresholds)

    def emerging(
        self,
        context: str | None = None,
        *,
        all: bool = False,
        years: Years = None,
        sources: Sources = (),
    ) -> pl.DataFrame:
        """The stored links whose share of their context's documents is rising, or `all` tests."""
        return analysing.emerging(self._stores, context, years, sources, all)

    def bridge(
        self,
        term: str | None = None,
        context: str | None = None,
        *,
        to: str | None = None,
        limit: int | None = 20,
    ) -> pl.DataFrame:
        """Pairs that are not linked but share linked terms, best first, with those terms."""
        return analysing.bridge(self._stores, term, context, to, limit)

    def enrich(
        self,
        genes: str | Path | Iterable[str],
        *,
        gaf: str | Path,
        to: str,
        context: str | None = None,
        background: str | Path | Iterable[str] | None = None,
        max_genes: int = 500,
        all: bool = False,
    ) -> pl.DataFrame:
        """The terms of `to` that are enriched in a file or list of genes, or `all` tests. Unless
        the annotations are to that ontology, they are carried to it over stored links."""
        return analysing.enrich(self._stores, genes, gaf, to, context, background, max_genes, all)

    # What the workspace holds

    def status(self) -> pl.DataFrame:
        """The stores, ontologies, documents and runs, and any that are stale or unfinished."""
        return status.overview(self._stores)

    def ontologies(self) -> pl.DataFrame:
        """The name, version and size of each loaded ontology."""
        return status.ontologies(self._stores)

    def ontology(self, name: str) -> Ontology:
        """A loaded ontology's terms, edges and retired ids."""
        return self._stores.graph.read_ontology(self._loaded(name))

    def runs(self) -> pl.DataFrame:
        """Each stored alignment, with the command that repeats it."""
        return status.runs(self._stores)

    def origins(self) -> pl.DataFrame:
        """The files and queries that documents came from."""
        return status.sizes(self._stores.index.origins(), "origin")

    def sources(self) -> pl.DataFrame:
        """The collections that documents belong to."""
        return status.sizes(self._stores.index.sources(), "source")

    def matches(self, top: int = 25) -> pl.DataFrame:
        """The phrases that each ontology matches most often."""
        return status.matches(self._stores, current_snapshot(self._stores), top)

    # Pictures and exports

    def view(
        self,
        term: str | None = None,
        context: str | None = None,
        *,
        output: str | Path,
        below: bool = False,
        specific: bool = False,
        limit: int | None = None,
        colour: Literal["ontology", "cluster"] = "ontology",
    ) -> int:
        """Draw the best of `links` as a page (.html) or a figure (.svg, .pdf, .png), and count
        them. The `limit` is 500 for a page and 30 for a figure, unless it is given."""
        from ontolink.operations import viewing

        selection = Selection(term, context, below, specific)
        return viewing.view(self._stores, selection, limit, colour, Path(output))

    def export(
        self,
        term: str | None = None,
        context: str | None = None,
        *,
        output: str | Path,
        format: str | None = None,
        below: bool = False,
        specific: bool = False,
    ) -> int:
        """Write all of `links`, with their provenance, and count them. The `format` is tsv, csv,
        parquet, graphml, kgx or rdf, or else what the file's name says."""
        from ontolink.operations import exporting

        selection = Selection(term, context, below, specific)
        return exporting.export(self._stores, selection, format, Path(output))

    def browser_url(self, term: str | None = None, context: str | None = None) -> str:
        """The address that opens Neo4j Browser on the best of `links`. It holds no password."""
        from ontolink.operations import viewing

        return viewing.browser_url(self._stores, Selection(term, context))

    # Forecasts

    def citations(self, ontology: str) -> pl.DataFrame:
        """How many documents of each year mention each term, or one below it."""
        snapshot = current_snapshot(self._stores)
        return asking.citations(snapshot, snapshot.vocabulary.whole(self._loaded(ontology)))

    def store_forecast(self, ontology: str, rows: pl.DataFrame) -> None:
        """Set `growth_probability` on the terms, from the columns `term` and `probability`."""
        known = self._stores.vocabulary().numbers(rows["term"]).is_not_null()
        self._stores.graph.write_growth(self._loaded(ontology), rows.filter(known))

    # Servers

    def copy_to_servers(self) -> pl.DataFrame:
        """Copy what the embedded stores hold to the servers, and count what is there then."""
        return moving.copy_to_servers(self._stores)

    def attach(self, id: str | None = None) -> str:
        """Share the servers' data with the workspace that made it, and return that one's id."""
        return moving.attach(self._stores, id)

    def _loaded(self, name: str) -> str:
        names = [each.name for each in self._stores.graph.ontologies()]
        if name.lower() not in names:
            raise TermError(f'"{name}" is not a loaded ontology ({", ".join(names) or "none is"})')
        return name.lower()


def _flat(given: Iterable[Paths]) -> list[str | Path]:
    return [path for each in given for path in ([each] if isinstance(each, str | Path) else each)]
