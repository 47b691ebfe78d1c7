"""From gene lists and annotations, as users bring them, to numbered genes and terms."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from pathlib import Path

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.compute.ragged import group
from ontolink.errors import InputError, OntolinkError
from ontolink.io.files import TextFile, label, text_files
from ontolink.io.tables import listing, loose_rows
from ontolink.notes import log
from ontolink.ontology.annotations import read_gaf
from ontolink.ontology.categories import CALLED, Category
from ontolink.ontology.genes import SYMBOL
from ontolink.ontology.vocabulary import Vocabulary

GeneList = str | Path | Iterable[str]
"""A file, `-` for standard input, or the ids and symbols themselves."""
_NAMED = 10
_NO_DATA = "ND"
"""The evidence code of a placeholder, which says that nothing is known of the gene."""
_HEADING = re.compile(r"(?i)x|(.*[\W_])?(gene|symbol|name|id)s?|gene(id|name|symbol)s?")
_OWN_HEADING = re.compile(
    r"(?i)((hgnc|official|gene|entrez|ncbi)[\W_]?)*(gene|symbol|name|id|entrez)s?"
)
"""Unlike "nearest gene" or "target symbol"."""
_DATE = re.compile(r"(?i)\d\d?-(mar|sep|oct|dec)|(mar|sep|oct|dec)-\d\d|\d{4}-\d\d-\d\d.*")


class KnownGenes:
    """Numbered genes, and the reading of lists that name them."""

    def __init__(self, source: str, symbols: pl.Series, names: pl.DataFrame) -> None:
        """`names` has each `name` with its gene's `number` and `species`. Later rows win."""
        self._name, self.symbols = source, symbols
        self._others: dict[str, int] = {}
        """Names, in lower case, too easily met by chance to show which column holds genes."""
        self._know(names)

    def _know(self, names: pl.DataFrame) -> None:
        self._names, self.everyone = names, names["number"].unique().sort().to_numpy()
        self._exact: dict[str, int] = dict(names.select("name", "number").rows())
        self._folded = {name.lower(): number for name, number in self._exact.items()}

    def _keep_one_species(self, names: Sequence[str]) -> None:
        """The one that knows most of these genes. Against several, what sets their species
        apart would seem enriched in any list."""
        name, folded = pl.col("name"), pl.col("name").str.to_lowercase()
        exact = name.filter(name.is_in(names)).n_unique()
        alike = folded.filter(folded.is_in([each.lower() for each in names])).n_unique()
        fits = self._names.group_by("species").agg(known=exact + alike, size=pl.len())
        species = fits.sort("known", "size", "species")["species"][-1]
        log.info("%s has several species. The genes are taken as taxon %s.", self._name, species)
        self._name += f" for taxon {species}"
        self._know(self._names.filter(species=species))

    def find(self, given: GeneList, role: str) -> Array:
        """The numbers of the distinct genes in a list. Those that are unknown are reported.
        The first list decides the species, and `everyone` then has its genes."""
        if isinstance(given, str | Path):
            role, names = label(Path(given)), self._read(Path(given))
        else:
            names = [str(name).strip() for name in given]
        if self._names["species"].n_unique() > 1:
            self._keep_one_species(names)
        found = {name: self._number(name) for name in names if name}
        loose = {name: self._others.get(name.lower()) for name in found if found[name] is None}
        found |= loose
        aliases = [
            f"{name} as {self.symbols[number]}"
            for name, number in loose.items()
            if number is not None and not name.isdigit()
        ]
        if aliases:
            log.info("%s: taken by an alias or a former symbol: %s.", role, some(aliases))
        unknown = [name for name, number in found.items() if number is None]
        if not found:
            raise InputError(role, "it names no gene")
        if len(unknown) == len(found):
            example = f"{next(iter(self._exact))} or {next(reversed(self._exact))}"
            raise InputError(
                role,
                f"none of its genes ({some(unknown)}) is in {self._name}, which knows "
                f"them by names such as {example}. Check the species and the kind of id",
            )
        if unknown:
            dates = " A spreadsheet has turned some into dates." * any(
                map(_DATE.fullmatch, unknown)
            )
            log.warning(
                "%s: %s of %s genes are not in %s and are left out: %s.%s",
                *(role, f"{len(unknown):,}", f"{len(found):,}", self._name, some(unknown), dates),
            )
        return np.unique([number for number in found.values() if number is not None])

    def _number(self, name: str) -> int | None:
        """Case can tell two genes apart, as it does `dl` and `Dl` in the fly."""
        return self._exact.get(name, self._folded.get(name.lower()))

    def _read(self, path: Path) -> list[str]:
        """Sheets are different lists, such as those up and down, so only one is taken."""
        lists = {file.name: self._listed(file) for file in text_files(path)}
        chosen = next((name for name in lists if self._known(lists[name])), next(iter(lists), ""))
        if others := [Path(name).name for name in lists if name != chosen]:
            log.warning("The genes are taken from %s, and not from %s.", chosen, listing(others))
        return lists.get(chosen, [])

    def _listed(self, file: TextFile) -> list[str]:
        """A list with any separator, or one column of a table."""
        rows = [
            # A symbol may hold a separator, as yeast's ADE5,7 does.
            [whole] if self._known([whole]) else [cell.strip(",;'\"") for cell in cells]
            for whole, cells in loose_rows(file)
        ]
        first = next((at for at, row in enumerate(rows) if self._known(row)), 0)
        headings = [at for at in range(first) if any(map(_HEADING.fullmatch, rows[at]))]
        # A header may have a gene in it, as "Set" and "Impact" are; but IDS is no heading.
        unknown = (cell for row in rows[first:][:1] for cell in row if not self._known([cell]))
        if len(rows) > first + 1 and any(map(_OWN_HEADING.fullmatch, unknown)):
            headings.append(first)
        header, rows = (rows[headings[-1]], rows[headings[-1] + 1 :]) if headings else ([], rows)
        columns = [[cell for cell in column if cell] for column in zip_longest(*rows)]
        known = list(map(self._known, columns))
        if len(header) == len(columns) - 1 > 1:  # R gives row names no heading.
            header = ["", *header]
        if len(columns) < 2 or (len(rows) < 2 and not any(known)):
            return [cell for column in columns for cell in column]
        if not any(known):  # Numbers are NCBI's ids only under a heading that says so.
            own = [
                at for at, cell in enumerate(header[: len(columns)]) if _OWN_HEADING.fullmatch(cell)
            ]
            return (
                columns[own[0]] if own else [c for each in columns for c in each if not c.isdigit()]
            )
        if len(header) >= len(columns):
            holding = [at for at, count in enumerate(known) if 2 * count >= max(known)]
            own = [at for at in holding if _OWN_HEADING.fullmatch(header[at])]
            chosen = [max(own or holding, key=known.__getitem__)]
            names = [header[at] or str(at + 1) for at in chosen]
        else:
            share = max(known) / len(columns[known.index(max(known))])
            enough = [
                len(c) < 2 or n >= share * len(c) / 2 for c, n in zip(columns, known, strict=True)
            ]
            chosen = [at for at, taken in enumerate(enough) if taken]
            names = [str(at + 1) for at in chosen]
        if len(chosen) < len(columns):
            noun = "column" + "s" * (len(names) > 1)
            log.info("%s: the genes are taken from %s %s.", file.name, noun, listing(names))
        return [cell for at in chosen for cell in columns[at]]

    def _known(self, names: Sequence[str]) -> int:
        return sum(self._number(name) is not None for name in names)


class Annotations(KnownGenes):
    """The genes of a GAF file, each with its live terms. A gene is a symbol in one species, and
    has the terms of all the ids under that symbol. Lists and backgrounds both count genes: if one
    counted ids, the much-studied genes, which have many, would seem enriched in any list."""

    def __init__(self, path: Path, vocabulary: Vocabulary) -> None:
        rows = _current(read_gaf(path), label(path), vocabulary)
        products = rows.group_by("database", "gene").agg(
            pl.col("symbol").replace("", None).drop_nulls().first(),
            pl.col("term").drop_nulls().unique(),
            species=pl.col("taxon").str.extract(r"(\d+)").first(),
        )
        species = pl.col("species").fill_null(pl.col("species").drop_nulls().mode().min())
        products = products.with_columns(species, symbol=pl.coalesce("symbol", "gene"))
        products = products.with_columns(number=pl.struct("symbol", "species").rank("dense") - 1)
        symbols = products.unique("number").sort("number")["symbol"]
        pairs = products.select("number", "term").explode("term").drop_nulls().unique()
        pairs = pairs.sort("number", "term")
        self.terms = group(pairs["number"].to_numpy(), pairs["term"].to_numpy(), len(symbols))
        self.ontologies = set(vocabulary.terms["ontology"].gather(pairs["term"].unique()))
        products = products.sort("database", "gene")
        forms = pl.col("symbol"), pl.col("gene"), pl.concat_str("database", "gene", separator=":")
        names = pl.concat(products.select("species", "number", name=form) for form in forms)
        super().__init__(label(path), symbols, names)


class LoadedGenes(KnownGenes):
    """The genes among the loaded terms. A gene's number is that of its concept, so it is one gene
    in however many vocabularies."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.members = vocabulary.categories == Category.GENE
        """Whether each term is a gene, and no group of them."""
        self.members &= vocabulary.classes != CALLED["gene group"]
        if not self.members.any():
            raise OntolinkError(
                "give the genes' annotations with --gaf. To use the literature instead, load "
                "genes, as with `ontolink load hgnc`, and align them"
            )
        term, name = pl.col("term"), pl.col("name")
        own = pl.lit(pl.Series(self.members)).gather(term)
        number = pl.lit(pl.Series(vocabulary.concepts)).gather(term).alias("number")
        labels = vocabulary.labels.filter(own).select(number, "scope", "kind", name="written")
        ids = vocabulary.keys.filter(own).filter(pl.col("how") == pl.min("how").over("key"))
        ids = ids.select(number, name="key")
        bare = ids.with_columns(name.str.replace("^[^:]*:", ""))
        symbols = labels.filter(scope="NAME").select("number", "name")
        names = pl.concat(
            [symbols, _unshared(bare.filter(name.str.contains("^[a-z]"))), _unshared(ids)]
        )
        self.vocabularies = vocabulary.terms["ontology"].filter(self.members).unique().sort()
        source = " or ".join(self.vocabularies)
        super().__init__(source, vocabulary.terms["name"], names.with_columns(species=0))
        # "NA" is an alias of XK.
        aliases = labels.filter(pl.col("kind").is_in([SYMBOL, ""]), name.str.len_chars() > 2)
        numbers = bare.filter(ids["name"].str.starts_with("ncbigene:"))
        others = pl.concat([aliases.select("number", name.str.to_lowercase()), numbers])
        self._others = dict(_unshared(others).select("name", "number").rows())

    def _number(self, name: str) -> int | None:
        """Ensembl's ids often come with a version."""
        return super()._number(re.sub(r"^(ENS\w+)\.\d+$", r"\1", name))


def _unshared(names: pl.DataFrame) -> pl.DataFrame:
    return names.unique().filter(pl.col("name").is_unique()).sort("name")


def some(names: Sequence[str]) -> str:
    shown = ", ".join(ascii(name[:40])[1:-1] for name in names[:_NAMED])
    return shown + f" and {len(names) - _NAMED:,} more" * (len(names) > _NAMED)


def _current(rows: pl.DataFrame, name: str, vocabulary: Vocabulary) -> pl.DataFrame:
    """Number the terms, following `alt_id` and `replaced_by`. A row with no use keeps its gene."""
    ids = rows["term"].unique().sort()
    retired = vocabulary.retired.filter(pl.col("replacement") != "").unique("id")
    current = ids.replace(retired["id"], retired["replacement"])
    numbers = vocabulary.numbers(ids).fill_null(vocabulary.numbers(current))
    if numbers.null_count() == len(ids):
        raise InputError(
            name, f"its terms, such as {ids[0]}, are in no loaded ontology; see `ontolink load`"
        )
    followed = numbers.is_not_null() & (ids != current)
    for chosen, what, examples in (
        (followed, "follow alt_id or replaced_by to a current term", ids + " to " + current),
        (numbers.is_null(), "are left out, as their terms are obsolete or not loaded", ids),
    ):
        if chosen.any():
            count = rows["term"].is_in(ids.filter(chosen).implode()).sum()
            example = examples.filter(chosen)[0]
            log.warning("%s: %s annotations %s (such as %s).", name, f"{count:,}", what, example)
    term = pl.when(pl.col("evidence") != _NO_DATA).then(pl.col("term").replace_strict(ids, numbers))
    return rows.with_columns(term)
