"""Adding, replacing and removing ontologies."""

import re
from collections.abc import Sequence

import polars as pl

from ontolink.compute.progress import progress
from ontolink.compute.workers import workers
from ontolink.errors import OntolinkError
from ontolink.ontology.hierarchy import hierarchy
from ontolink.ontology.model import Ontology
from ontolink.operations.annotating import Annotator
from ontolink.operations.arguments import ALL
from ontolink.stores.locks import lock
from ontolink.stores.pair import Stores

# A release retires ids and does not drop them, so a file that lacks this many is no successor.
_MOST_DROPPED = 0.1
_RELEASE = re.compile(r"(\d{4})-(\d\d)-(\d\d)|^(\d+)$")


def load(
    stores: Stores, ontologies: Sequence[Ontology], replace: bool, scheduler: str | None
) -> pl.DataFrame:
    """Everything is checked before anything is written."""
    with lock(stores.path, "links"), lock(stores.path, "documents"), workers(scheduler) as pool:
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
            hierarchy(len(new), *(end.to_numpy() for end in new.numbered_edges()))
            if new.name in loaded and not loaded[new.name].loading and not replace:
                _check_successor(stored[new.name], new)
        with progress("Storing ontologies", sum(map(len, changed))) as advance:
            for new in changed:
                graph.write_ontology(new)
                advance(len(new))
        Annotator(stores, pool, *stored.values(), *ontologies).catch_up()
    return pl.DataFrame(
        {
            "ontology": new.name,
            "version": new.version,
            "terms": len(new),
            "edges": new.edges.height,
            "outcome": "unchanged"
            if new not in changed
            else "replaced"
            if new.name in loaded
            else "added",
            "skipped": ", ".join(f"{count:,} {reason}" for reason, count in new.skipped.items()),
        }
        for new in ontologies
    )


def remove_ontology(stores: Stores, name: str) -> None:
    with lock(stores.path, "links"), lock(stores.path, "documents"), workers() as pool:
        stores.graph.remove_ontology(name)
        for run in stores.graph.runs():
            if [name] in run.roles.values():
                stores.graph.remove_run(run.id)
        Annotator(stores, pool).catch_up()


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
