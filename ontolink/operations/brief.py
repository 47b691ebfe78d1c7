"""What is particular to one context, with the sentences that say so."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import polars as pl

from ontolink.align import highlights
from ontolink.align.briefing import Briefing, Marks
from ontolink.align.contrast import contrast, family
from ontolink.align.portrait import Portrait, Studio
from ontolink.align.ranking.measuring import Measured
from ontolink.align.ranking.model import relevance
from ontolink.align.rows import once_each
from ontolink.compute.compiled import Array
from ontolink.compute.progress import progress
from ontolink.errors import OntolinkError
from ontolink.io.atomic import check_path
from ontolink.links.schema import ENDS
from ontolink.notes import log
from ontolink.ontology.vocabulary import NO_CONTEXT, Scopes
from ontolink.operations.shared.advice import about_context, note_lists
from ontolink.operations.shared.evidence import CREDIT, Evidence
from ontolink.operations.shared.outputs import check_not_emptied, check_outputs
from ontolink.operations.shared.query_files import read_contexts
from ontolink.operations.shared.reader import Reader
from ontolink.options import Filters
from ontolink.output import briefs, row_files

TERMS, PAIRS = 5, 10
"""How many of each a brief has, unless the caller says."""
_SPARE = 5
"""More pairs are read than are shown, as their claims change their order."""
_READ_FOR_A_TERM = 40
_SAID = (
    *("relation", "actor", "evidence", "quote", "quote_url"),
    *("document", "year", "subject_spans", "object_spans"),
)
_ROWS = pl.Schema(
    {
        "section": pl.String(),
        **dict.fromkeys(["context", "subject", "object"], pl.Int32()),
        "ontology": pl.String(),
        **dict.fromkeys(["both", "context_documents"], pl.Int64()),
        "relevance": pl.Float64(),
        "thin": pl.Boolean(),
        "against": pl.Int32(),
        **dict.fromkeys(["against_both", "against_documents"], pl.Int64()),
    }
)


def brief(
    reader: Reader,
    /,
    context: str | None = None,
    *,
    against: str | None = None,
    between: Sequence[str] | None = None,
    top: int | None = None,
    from_file: str | Path | None = None,
    output: str | Path | None = None,
    **filters: Annotated[Any, Filters],
) -> pl.DataFrame:
    """What marks a context, or each in a file's column `context`. It needs no alignment.

    A row's `section` is `term` for a term that marks it, `pair` for two that its papers tie
    together, or `contrast` for a term that sets it apart from its siblings or from `against`.
    With `between`, two scopes, there are only their pairs. Each list has `top` rows, or all for 0.
    `output` is a report (.md, .html) or the rows (.tsv, .csv, .json, .parquet)."""
    if (context is None) == (from_file is None) or (top or 0) < 0:
        raise OntolinkError("give either a context or --from-file, and a --top of 0 (all) or more")
    if between is not None and (len(between) != 2 or against):
        raise OntolinkError("--between takes two ontologies or terms, and cannot go with --against")
    if output:
        check_path(Path(output), (*briefs.SUFFIXES, *row_files.SUFFIXES))
        check_outputs(reader.stores, Path(output))
    names = reader.names
    terms = read_contexts(Path(from_file), names) if from_file else [names.context(context)]
    other = names.context(against)
    if NO_CONTEXT in terms or other in terms:
        raise OntolinkError("name a context, and for --against another one")
    scopes = names.scopes(between[0], between[1], None) if between else None
    studio = Studio(reader.snapshot, reader.counting(Filters(**filters)))
    note_lists(reader.snapshot)
    parts, pairs = [_ROWS.to_frame()], PAIRS if top is None else top
    with progress("Briefing", len(terms)) as advance:
        for term in dict.fromkeys(terms):
            portrait = Portrait(studio, term)
            own = list(
                _between(portrait, scopes, pairs) if scopes else _whole(portrait, other, top)
            )
            _remark(portrait, sum(map(len, own)), len(terms) == 1)
            parts += own
            advance(1)
    rows = _quoted(reader, pl.concat(parts), studio.filters)
    rows = _best_pairs(rows, pairs, by_relevance=bool(scopes))
    if output:
        _write(rows, Path(output))
    return rows


def _between(portrait: Portrait, scopes: Scopes, most: int) -> Iterator[pl.DataFrame]:
    snapshot, sides = portrait.studio.snapshot, (scopes[0].members, scopes[1].members)
    found = Briefing(portrait, np.union1d(*sides)).between(*sides)
    rows = _pairs(portrait, found, relevance(snapshot, found))
    rows = rows.sort("relevance", "subject", "object", descending=[True, False, False])
    rows = once_each(snapshot, rows, "subject", "object", among="context")
    yield rows.head(most + _SPARE if most else rows.height)


def _whole(portrait: Portrait, other: int, top: int | None) -> Iterator[pl.DataFrame]:
    studio, vocabulary = portrait.studio, portrait.studio.snapshot.vocabulary
    everything = np.arange(len(vocabulary), dtype=np.int32)
    marks = highlights.notable(briefing := Briefing(portrait, everything))
    terms, pairs = (TERMS, PAIRS) if top is None else (top, top)
    yield _terms(portrait, highlights.first_of_each(vocabulary, marks, terms))
    marks = highlights.in_other_words(portrait, marks)
    yield _pairs(portrait, *highlights.best_pairs(briefing, marks, pairs and pairs + _SPARE))
    if other != NO_CONTEXT:
        theirs = Portrait(studio, other)
        if not len(theirs.documents):
            log.warning("%s", about_context(studio.snapshot, other, studio.filters))
        yield _contrast(portrait, marks, other, pairs)
        marks = highlights.in_other_words(theirs, highlights.notable(Briefing(theirs, everything)))
        reverse = _contrast(theirs, marks, portrait.context, pairs)
        yield reverse.with_columns(section=pl.lit("reverse"))
    elif (above := family(portrait)) is not None:
        yield _contrast(portrait, marks, above, pairs)


def _terms(portrait: Portrait, marks: Marks) -> pl.DataFrame:
    studio, bonds = portrait.studio, marks.bonds
    rows = _rows(
        portrait,
        "term",
        subject=bonds.term,
        ontology=studio.snapshot.vocabulary.terms["ontology"].gather(bonds.term),
        both=bonds.both,
        relevance=np.exp(marks.strength),
        thin=marks.named <= highlights.THIN,
        against_both=studio.totals[bonds.term] - bonds.both,
        against_documents=np.full(len(bonds.term), len(studio.documents) - len(portrait.documents)),
    )
    return rows.sort("ontology", maintain_order=True)


def _pairs(portrait: Portrait, pairs: Measured, ranks: Array) -> pl.DataFrame:
    return _rows(
        portrait,
        "pair",
        subject=pairs.subject,
        object=pairs.object,
        both=pairs.inside.both,
        relevance=ranks,
        thin=highlights.is_thin(pairs),
    )


def _contrast(portrait: Portrait, marks: Marks, other: int, most: int) -> pl.DataFrame:
    """The other side is the documents of `other` that are not also the context's."""
    snapshot = portrait.studio.snapshot
    others = np.setdiff1d(snapshot.documents((other,), portrait.studio.filters), portrait.documents)
    concepts, terms = snapshot.vocabulary.concepts, marks.bonds.term
    found = contrast(portrait, terms[concepts[terms] != concepts[other]], others, most)
    return _rows(
        portrait,
        "contrast",
        subject=found.term,
        ontology=snapshot.vocabulary.terms["ontology"].gather(found.term),
        both=found.here,
        thin=found.here <= highlights.THIN,
        against=np.full(len(found.term), other),
        against_both=found.there,
        against_documents=np.full(len(found.term), len(others)),
    )


def _rows(portrait: Portrait, section: str, **columns: Any) -> pl.DataFrame:
    known = {
        "section": section,
        "context": portrait.context,
        "context_documents": len(portrait.documents),
    }
    known |= dict.fromkeys(["object", "against"], NO_CONTEXT)
    rows = pl.DataFrame(columns)
    missing = (pl.lit(known.get(name), kind).alias(name) for name, kind in _ROWS.items())
    rows = rows.with_columns(each for each in missing if each.meta.output_name() not in columns)
    return rows.select(_ROWS.names()).cast(_ROWS)


def _quoted(reader: Reader, rows: pl.DataFrame, filters: Filters) -> pl.DataFrame:
    """Each term and pair with what its papers claim, and its best sentence. A term's claims are
    those about it and the context."""
    rows = reader.vocabulary.named(rows, *ENDS, "against").with_row_index("row")
    terms, pairs = rows.filter(section="term"), rows.filter(section="pair")
    bonds = terms.select("subject", object="context", context=pl.lit(""))
    of_terms = Evidence(reader, filters, most=_READ_FOR_A_TERM).summed(bonds)
    claims = [
        of_terms.with_columns(
            pl.col("actor").replace("object", "context"), terms["row"], credit=1.0
        ),
        Evidence(reader, filters).summed(pairs).with_columns(pairs["row"], credit=CREDIT),
    ]
    said = pl.concat(each.select("row", "credit", *_SAID) for each in claims)
    rows = rows.join(said, on="row", how="left", maintain_order="left")
    return rows.with_columns(pl.col("relevance") * pl.col("credit")).drop("row", "credit")


def _best_pairs(rows: pl.DataFrame, most: int, by_relevance: bool) -> pl.DataFrame:
    """Cut each list of pairs to size, now that their claims are known. In a whole brief those with
    a sign come first."""
    block, is_pair = pl.struct("context", "section").rle_id(), pl.col("section") == "pair"
    rank = -pl.col("relevance") if by_relevance else 2 * pl.col("thin") + pl.col("actor").is_null()
    rows = rows.sort(block, pl.when(is_pair).then(rank), maintain_order=True)
    place = pl.int_range(pl.len()).over("context", "section")
    return rows.filter(~is_pair | (place < (most or rows.height)))


def _remark(portrait: Portrait, rows: int, alone: bool) -> None:
    studio, size = portrait.studio, len(portrait.documents)
    if not rows:
        log.warning(
            "Nothing to say. %s", about_context(studio.snapshot, portrait.context, studio.filters)
        )
    elif alone and size < highlights.SMALL:
        log.info("%s", about_context(studio.snapshot, portrait.context, studio.filters))
    elif alone and 2 * size > len(studio.documents):
        log.info(
            "This context is most of the corpus, so the brief has what is frequent in it. "
            "`ontolink index --background` adds other papers, to tell what is particular."
        )


def _write(rows: pl.DataFrame, path: Path) -> None:
    if rows.is_empty():
        check_not_emptied(path)
    if path.suffix.lower() in briefs.SUFFIXES:
        briefs.write_report(rows, path)
    else:
        row_files.write_batches([rows], path)
