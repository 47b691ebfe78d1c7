"""Learn what acronyms usually stand for, from the definitions in unlabelled documents.

    python scripts/short_forms.py CORPUS... --without HELD_OUT...

It rewrites `recognize/wordlists/short_forms.tsv`, which then needs a new `recognize.VERSION`.
Documents that share an id or their last words with one of HELD_OUT are left out.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from ontolink.compute.workers import batches
from ontolink.corpus import read_documents
from ontolink.corpus.document import Document
from ontolink.recognize.abbreviations import find_definitions
from ontolink.recognize.characters import characters
from ontolink.recognize.short_forms import SHORT_FORMS, squashed
from ontolink.recognize.tokens import tokenize

LEAST_DOCUMENTS = 2
LEAST_SHARE = 0.02


def documents(paths: list[Path]) -> Iterator[Document]:
    return (each for each in read_documents(paths) if isinstance(each, Document))


def ending(document: Document) -> str:
    return "".join(filter(str.isalpha, document.text[-200:]))[-60:]


def definitions(texts: list[str]) -> set[tuple[int, str, str]]:
    """The number of a text, a short form that it defines, and the long form."""
    text, joined = characters(texts), "\n".join(texts)
    tokens = tokenize(text)
    starts, ends = tokens["start"], tokens["end"]
    return {
        (
            tokens["text"][long],
            joined[starts[short] : ends[close - 1]],
            joined[starts[long] : ends[end - 1]],
        )
        for *_, long, end, bracket, close in find_definitions(text, tokens).tolist()
        if end == bracket and (short := bracket + 1)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+", type=Path)
    parser.add_argument("--without", nargs="*", type=Path, default=[])
    arguments = parser.parse_args()
    held_out = {key for each in documents(arguments.without) for key in (each.id, ending(each))}
    texts = (
        each.text for each in documents(arguments.corpus) if not {each.id, ending(each)} & held_out
    )
    pairs = [pair for batch in batches(texts, 2_000_000, len) for _, *pair in definitions(batch)]
    short, long, count = pl.col("short"), pl.col("long"), pl.col("documents")
    words = long.str.to_lowercase().str.extract_all(r"[\p{L}0-9]+").list.join(" ")
    table = (
        pl.DataFrame(pairs, ["short", "long"], orient="row")
        .group_by(
            short=squashed(short.str.replace("([A-Z])s$", "$1")),
            long=words.str.replace("([^isu])s$", "$1"),
        )
        .agg(documents=pl.len())
        .with_columns(of=count.sum().over("short"))
        .filter(pl.col("of") >= LEAST_DOCUMENTS)
        .sort(short, count, long, descending=[False, True, False])
        # The commonest long form stands for its short form even where all are rare.
        .filter(
            short.is_first_distinct()
            | (count >= (LEAST_SHARE * pl.col("of")).clip(2))
            | (pl.col("of") < 5)
        )
    )
    table.write_csv(SHORT_FORMS, separator="\t")
    print(f"{table['short'].n_unique():,} short forms from {len(pairs):,} definitions")


if __name__ == "__main__":
    main()
