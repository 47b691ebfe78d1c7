"""Adding and replacing ontologies."""

import re
from collections.abc import Sequence

import polars as pl

from ontolink.compute.progress import progress
from ontolink.compute.workers import workers
from ontolink.errors import OntolinkError
from ontolink.notes import log
from ontolink.ontology import Ontology, read_ontology
from ontolink.ontology.hierarchy import hierarchy
from ontolink.ontology.mappings import MAPPING_SET, mapped_terms, stated
from ontolink.ontology.vocabulary import OWN_ID, Vocabulary
from ontolink.operations.shared.annotator import Annotator
from ontolink.operations.shared.names import ALL, is_mapping_set
from ontolink.options import RELATIONS, Paths, flat
from ontolink.stores.stores import Stores

# A release retires ids and does not drop them, so a file that lacks this many is no successor.
_MOST_DROPPED = 0.1
_RELEASE = re.compile(r"(\d{4})-(\d\d)-(\d\d)|^(\d+)$")


def load(
    stores: Stores,
    *sources: Paths,
    name: str | None = None,
    relations: Sequence[str] = RELATIONS,
    prefixes: Sequence[str] = (),
    species: int | None = None,
    replace: bool = False,
    scheduler: str | None = None,
) -> pl.DataFrame:
    """Store ontologies, vocabularies and mappings from files, URLs or ids, and annotate the stored
    documents with them. A slim, a subset or an older release goes over another only with
    `replace`. `prefixes` are those of the terms to keep, if not each ontology's own, and `species`
    is the NCBI Taxonomy id of the genes to keep from a `gene_info` file."""
    given, started = flat(sources), []
    if not given or (name and len(given) > 1):
        raise OntolinkError("give one ontology with --as, and one or more without")
    with progress("Reading ontologies", len(given)) as advance, workers() as pool:
        for source in given:
            read = read_ontology(
                source, name=name, relations=relations, prefixes=prefixes, species=species
            )
            started.append(pool.submit(_checked, read))  # while the next is read
            advance(1)
        ontologies: list[Ontology] = [each.result() for each in started]
    stores.create()
    with stores.changing("links", "documents"), workers(scheduler) as pool:
        outcomes, stored = _store(stores, ontologies, replace)
        Annotator(stores, pool, *stored, *ontologies).catch_up()
    for new in ontologies:
        if new.kind == MAPPING_SET:
            _report_use(new, stores.vocabulary())
    return pl.DataFrame(
        {
            "ontology": new.name,
            "version": new.version,
            "terms": len(new),
            "edges": new.edges.height,
            "outcome": outcomes.get(new.name, "unchanged"),
            "skipped": ", ".join(f"{count:,} {reason}" for reason, count in new.skipped.items()),
            "mappings": stated(new).height,
        }
        for new in ontologies
    )


def _report_use(mappings: Ontology, vocabulary: Vocabulary) -> None:
    known = vocabulary.keys.filter(how=OWN_ID).select("key", "term")
    if terms := mapped_terms(known, [mappings])["term"].n_unique():
        log.info("%s maps %s of the loaded terms.", mappings.name, f"{terms:,}")
    else:
        example = " to ".join(stated(mappings).select("id", "target").row(0))
        log.warning(
            "%s maps no loaded term yet. One of its mappings is %s.", mappings.name, example
        )


def _checked(ontology: Ontology) -> Ontology:
    """Refuse a hierarchy that is too large to close."""
    hierarchy(len(ontology), *(end.to_numpy() for end in ontology.numbered_edges()))
    return ontology


def _store(
    stores: Stores, ontologies: Sequence[Ontology], replace: bool
) -> tuple[dict[str, str], list[Ontology]]:
    """Everything is checked before anything is written. Returns what became of those that
    changed, and the stored ones that the checks had to read."""
    graph = stores.graph
    stores.index.state()  # An unreachable index is found before the graph changes.
    loaded = {each.name: each for each in graph.ontologies()}
    changed = [
        new
        for new in ontologies
        if (old := loaded.get(new.name)) is None
        or old.loading
        or (old.digest, old.version) != (new.digest, new.version)
    ]
    _check_names(ontologies)
    stored = {name: graph.read_ontology(name) for name in loaded} if changed else {}
    _check_owners(list((stored | {new.name: new for new in changed}).values()))
    for new in changed:
        if (old := loaded.get(new.name)) and old.digest and is_mapping_set(old) == bool(len(new)):
            what = "a set of mappings" if len(new) else "an ontology"
            raise OntolinkError(f"{new.name} is the name of {what}; choose another with --as")
        if new.name in loaded and not loaded[new.name].loading and not replace:
            _check_successor(stored[new.name], new)
    with progress("Storing ontologies", sum(map(len, changed))) as advance:
        for new in changed:
            graph.write_ontology(new)
            advance(len(new))
    outcomes = {new.name: "replaced" if new.name in loaded else "added" for new in changed}
    return outcomes, list(stored.values())


def _check_names(ontologies: Sequence[Ontology]) -> None:
    digests: dict[str, str] = {}
    for ontology in ontologies:
        if ontology.name == ALL:
            raise OntolinkError(f'"{ALL}" means every ontology; choose another name with --as')
        if digests.setdefault(ontology.name, ontology.digest) != ontology.digest:
            raise OntolinkError(
                f"two of these files are the ontology {ontology.name}; load one release of it"
            )


def _check_owners(ontologies: Sequence[Ontology]) -> None:
    if not ontologies:
        return
    ids = pl.concat(each.terms.select("id", owner=pl.lit(each.name)) for each in ontologies)
    if (shared := ids.filter(pl.col("id").is_duplicated())).height:
        id = shared["id"][0]
        first, second, *_ = shared.filter(id=id)["owner"]
        raise OntolinkError(
            f"{id} is in both {first} and {second}, and an id can have only one owner. Load the "
            f"file as {first}, or first run `ontolink remove {first}`"
        )


def _check_successor(old: Ontology, new: Ontology) -> None:
    before, now = (_release(ontology.version) for ontology in (old, new))
    dropped = len(set(old.terms["id"]) - {*new.terms["id"], *new.retired["id"]})
    added = len(set(new.terms["id"]) - set(old.terms["id"]))
    if len(before) == len(now) and now < before:
        problem = f"is older ({new.version}) than the loaded release ({old.version})"
    elif dropped > _MOST_DROPPED * len(old) or (dropped and not added):
        problem = f"lacks {dropped:,} of the {len(old):,} loaded terms, as a slim or subset does"
    else:
        return
    raise OntolinkError(f"this {new.name} {problem}. Add --replace to load it all the same")


def _release(version: str) -> list[int]:
    """A date or a release number, as numbers that compare."""
    match = _RELEASE.search(version)
    return [int(part) for part in match.groups() if part] if match else []
