"""What the papers claim about links, and the sentences that say so."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from ontolink.claims import relations, shown
from ontolink.claims.claim import ASSOCIATED, OBJECT, SUBJECT
from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged, group
from ontolink.compute.workers import HERE, Workers
from ontolink.links.schema import CLAIMS, ENDS, EVIDENCE, in_column_order
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.operations.shared.quoting import QUOTE
from ontolink.operations.shared.reader import Reader
from ontolink.operations.shared.testimony import Hearing, Testimony
from ontolink.operations.shared.witnesses import MOST_READ, shared_documents
from ontolink.options import Filters
from ontolink.output.addresses import document_url

SENTENCES = pl.Schema(
    {
        "link": pl.Int64(),
        "document": pl.String(),
        "year": pl.Int64(),
        "title": pl.String(),
        **QUOTE,
        **dict.fromkeys(["relation", "actor"], pl.String()),
        "confidence": pl.Float64(),
    }
)
"""One document of one link, which `link` numbers from 0, with its claim."""
_DENIAL = (pl.col("increases") + pl.col("decreases") + pl.col("associated") / 10 + 2) / (
    pl.col("no_effect") + 1
)
CREDIT = _DENIAL.clip(upper_bound=1) * (1 - pl.col("listed")) ** 3
"""The factor on the relevance of a pair, from its sentences. It is low where most of them deny
it, or only list the two terms."""
_SHOWN_ONLY = "document", "year", "subject_spans", "object_spans"
_OF_NARROWER = 0.5
_WITNESSES_IN_MEMORY = 500_000


class Evidence:
    """Links are rows with the ids of a `subject`, an `object` and a `context`, which may be empty.
    At most `most` documents of each are read."""

    def __init__(
        self, reader: Reader, filters: Filters, pool: Workers = HERE, most: int = MOST_READ
    ) -> None:
        self._reader, self._hearing, self._most = reader, Hearing(reader, pool), most
        self._allowed = reader.snapshot.allowed(filters)

    def summed(self, links: pl.DataFrame) -> pl.DataFrame:
        """A row for each link: `relation`, `actor`, the documents that make each of the `CLAIMS`,
        `evidence` with its `evidence_claims` and `evidence_confidences`, and from the first of
        those a `quote`, `quote_url`, `document`, `year`, `subject_spans` and `object_spans`. Of
        its sentences, a share are `listed`."""
        return pl.concat(self._summed(testimony) for _, testimony in self._heard(links))

    def added(self, links: pl.DataFrame) -> pl.DataFrame:
        """Whole links, with what is stored of their claims, and with `CREDIT` applied."""
        rows = links.with_columns(self.summed(links).drop(_SHOWN_ONLY))
        return in_column_order(rows.with_columns(pl.col("relevance") * CREDIT).drop("listed"))

    def by_document(self, links: pl.DataFrame) -> pl.DataFrame:
        """A row for each document that is read: `link`, `document`, `year`, its `claim` as one of
        the `CLAIMS` and as a `relation`, `actor` and `confidence`."""
        return pl.concat(
            _claims(self._reader, testimony).with_columns(pl.col("link") + first)
            for first, testimony in self._heard(links)
        )

    def sentences(self, links: pl.DataFrame, each: int = EVIDENCE) -> pl.DataFrame:
        """`SENTENCES` of up to `each` documents of each link, grouped by claim."""
        parts = []
        for first, testimony in self._heard(links, each):
            rows = _chosen(self._reader, testimony, each)[1].with_columns(pl.col("link") + first)
            parts.append(_quoted(self._hearing, testimony, rows))
        return pl.concat(parts)

    def _heard(self, links: pl.DataFrame, least: int = 0) -> Iterator[tuple[int, Testimony]]:
        """Some links at a time, with the number of the first. There is always one portion."""
        triples, most = _triples(self._reader, links), max(self._most, least)
        documents = shared_documents(self._reader.snapshot, triples, self._allowed, most)
        cuts = np.flatnonzero(np.diff(documents.starts[:-1] // _WITNESSES_IN_MEMORY)) + 1
        for first, some in zip([0, *cuts], np.split(np.arange(len(triples)), cuts), strict=True):
            yield int(first), self._hearing.testimony(triples[some], documents.take(some))

    def _summed(self, testimony: Testimony) -> pl.DataFrame:
        summed, rows = _chosen(self._reader, testimony, EVIDENCE)
        lists = rows.group_by("link").agg(
            evidence="document", evidence_claims="relation", evidence_confidences="confidence"
        )
        best = _quoted(self._hearing, testimony, rows.filter(pl.col("link").is_first_distinct()))
        urls = {id: document_url(id) for id in best["document"].unique()}
        url = pl.col("document").replace_strict(urls, default=None, return_dtype=pl.String)
        best = best.select(
            "link", pl.col("sentence").alias("quote"), url.alias("quote_url"), *_SHOWN_ONLY
        )
        for part in lists, best:
            summed = summed.join(part, on="link", how="left", maintain_order="left")
        owners = testimony.claims.owners()
        listed, stated = (
            np.bincount(owners, each, summed.height)
            for each in (testimony.listed, testimony.clarity > 0)
        )
        filled = pl.col("^evidence.*$").fill_null([])
        return summed.with_columns(filled, listed=listed / (stated + 2)).drop("link")


def sentences(reader: Reader, links: pl.DataFrame) -> pl.DataFrame:
    """`SENTENCES` for the documents that links already have as their `evidence`, in that order."""
    hearing, triples = Hearing(reader), _triples(reader, links)
    listed = links.select(id="evidence").with_row_index("link").explode("id")
    known = reader.snapshot.ids.to_frame().with_row_index("document")
    listed = listed.join(known, on="id", maintain_order="left")
    documents = group(listed["link"].to_numpy(), listed["document"].to_numpy(), len(triples))
    testimony = hearing.testimony(triples, documents)
    _, subjects, objects = testimony.witnesses
    rows = _claims(reader, testimony).with_row_index("row")
    return _quoted(hearing, testimony, rows.filter(subjects.sizes() * objects.sizes() > 0))


def _triples(reader: Reader, links: pl.DataFrame) -> Array:
    numbers = reader.vocabulary.numbers(pl.concat([links[end].cast(pl.String) for end in ENDS]))
    return numbers.fill_null(NO_CONTEXT).to_numpy().reshape(len(ENDS), -1).T.copy()


def _claims(reader: Reader, testimony: Testimony) -> pl.DataFrame:
    facts, read = testimony.witnesses.facts, testimony.claims.values
    categories = reader.vocabulary.categories[testimony.triples[facts["link"], :2]].T
    documents = reader.snapshot.table.select("id", "year")[facts["document"].copy()]
    return pl.DataFrame(
        {
            "link": facts["link"].astype(np.int64),
            "document": documents["id"],
            "year": documents["year"].cast(pl.Int64),
            "claim": pl.Series(CLAIMS).gather(read["kind"].copy()),
            **shown(read["kind"].copy(), read["actor"].copy(), *categories).to_dict(),
            "confidence": read["confidence"].astype(np.float64).round(3),
        }
    )


def _weighed(reader: Reader, testimony: Testimony) -> Ragged:
    """An effect on a narrower term says less of the term itself: what treats epilepsy does not
    treat brain disease."""
    (facts, *sides), read = testimony.witnesses, testimony.claims.values.copy()
    for role, (side, actor) in enumerate(zip(sides, (OBJECT, SUBJECT), strict=True)):
        owners, terms = side.owners(), reader.snapshot.mentions.values["term"][side.values]
        own = owners[terms == testimony.triples[facts["link"][owners], role]]
        narrower = np.bincount(own, minlength=len(facts)) == 0
        read["confidence"][narrower & (read["actor"] == actor)] *= _OF_NARROWER
    return testimony.claims._replace(values=read)


def _merit(testimony: Testimony) -> Array:
    """How well each document shows its link. One sentence comes before two, and the terms
    themselves before narrower ones. Then come a sure claim, plain words and the right topic."""
    facts, read = testimony.witnesses.facts, testimony.claims.values
    stated = np.where(read["kind"] == ASSOCIATED, 0.4, read["confidence"]) ** 2
    worth = (testimony.clarity + 0.01) * stated * (1 + facts["topical"]) * 3.0 ** facts["exact"]
    return np.asarray(np.log(worth) + 100 * (testimony.clarity > 0) + 100 * facts["distinct"])


def _chosen(reader: Reader, testimony: Testimony, each: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each link's sums, and the best of its documents, with their `row` of the testimony. The best
    that bears out the relation is first, and the best of each other claim is sure of a place."""
    categories = reader.vocabulary.categories[testimony.triples[:, :2]].T
    summed = relations(_weighed(reader, testimony), *categories)
    rows = _claims(reader, testimony).with_row_index("row")
    rows = rows.with_columns(
        merit=_merit(testimony), wording=testimony.wording, apart=testimony.clarity == 0
    )
    verdicts = summed.select("relation", "actor")[rows["link"]]
    agrees = (rows["relation"] == verdicts["relation"]) & rows["actor"].eq_missing(
        verdicts["actor"]
    )
    rows = rows.with_columns(agrees=agrees | (verdicts["relation"] == "associated"))
    rows = rows.sort("link", "agrees", "merit", "document", descending=[False, True, True, False])
    stance = pl.struct("link", "relation", "actor")
    voice = stance.is_first_distinct() & (pl.col("claim") != "associated")
    rows = rows.with_columns(later=~(voice | pl.col("link").is_first_distinct()))
    repeats = ~pl.struct("link", "wording").is_first_distinct()
    worse = "later", ~pl.col("agrees"), "apart", repeats
    rows = rows.with_row_index("place").sort("link", *worse, "place")
    rows = rows.filter(pl.int_range(pl.len()).over("link") < each)
    rows = rows.sort(pl.min("place").over("link", "relation", "actor"), "place")
    return summed.with_columns(link=pl.int_range(pl.len())), rows


def _quoted(hearing: Hearing, testimony: Testimony, rows: pl.DataFrame) -> pl.DataFrame:
    quoted = rows.hstack(hearing.quotes(testimony, rows["row"].to_numpy()))
    return quoted.drop_nulls("sentence").select(SENTENCES.names())
