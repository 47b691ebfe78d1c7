"""Concept recognition beside OGER.

    python benchmarks/recognition.py DATA

ontolink has GO, DOID, Uberon, HPO and ChEBI loaded. OGER has HPO alone: names and exact synonyms,
lower-cased and Porter-stemmed.

- Matching is the CPU time of one thread over the PubMed abstracts, with the dictionary ready.
- The whole job is the wall-clock time to read the ontologies and all of the corpus, match it, and
  write the mentions. ontolink runs as the `annotate` command, on all cores, with its dictionary
  cached. OGER runs inside this process, so it is spared the start-up.
- With genes, ontolink has NCBI's human genes loaded as well.
- The dictionary's time is wall-clock, into an empty cache, with the kernels already compiled.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import polars as pl
from oger.ctrl.parameters import ERParams
from oger.er.entity_recognition import EntityRecognizer

from ontolink.corpus.document import Document
from ontolink.ontology import read_ontology
from ontolink.recognize import Recognizer

ONTOLOGIES = "go-basic", "doid", "uberon-basic", "chebi", "hp"


def timed(work, clock=time.perf_counter):
    started = clock()
    result = work()
    return result, clock() - started


def read_texts(paths):
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for record in map(json.loads, lines):
                yield Document(record["id"], record.get("title") or "", record["text"])


def build_oger(source, scratch):
    hpo = read_ontology(source)
    labels = hpo.labels().filter(pl.col("scope").is_in(["NAME", "EXACT"]))
    terms = hpo.terms[labels["term"]]
    table = terms.select("id", labels["text"], pl.lit("term"), "name")
    table.write_csv(scratch / "terms.tsv", separator="\t", include_header=False)
    settings = {"field_format": "4", "normalize": "lowercase stem-porter"}
    return EntityRecognizer(ERParams(path=str(scratch / "terms.tsv"), **settings))


def run_oger(oger, documents, output):
    for document in documents:
        for text in document.title, document.text:
            for (start, end), entry in oger.recognize_entities(text):
                output.write(f"{document.id}\t{start}\t{end}\t{entry[3]}\n")


def main(data, scratch, nowhere):
    os.environ["ONTOLINK_CACHE"] = str(scratch)
    sources = [next((data / "ontologies").glob(f"{name}-*.obo.gz")) for name in ONTOLOGIES]
    corpus = sorted((data / "corpus").iterdir())
    abstracts = list(read_texts(path for path in corpus if path.name.startswith("pubmed2")))
    millions = sum(len(each.title) + len(each.text) for each in abstracts) / 1e6

    ontologies = [read_ontology(source) for source in sources]
    Recognizer(ontologies[1:2]).annotate(abstracts[:10])
    recognizer, building = timed(lambda: Recognizer(ontologies))
    _, matching = timed(lambda: recognizer.annotate(abstracts), time.process_time)
    command = [sys.executable, "-m", "ontolink", "annotate", *corpus, "--ontology", *sources]

    def run(*more):
        subprocess.run([*command, *more, "--format=tsv"], stdout=nowhere, check=True)

    _, job = timed(run)
    genes = data / "vocabularies" / "Homo_sapiens.gene_info.gz"
    Recognizer([*ontologies, read_ontology(genes)]).annotate(abstracts[:10])
    _, job_with_genes = timed(lambda: run(genes))

    oger, oger_building = timed(lambda: build_oger(sources[-1], scratch))
    _, oger_matching = timed(lambda: run_oger(oger, abstracts, nowhere), time.process_time)
    _, oger_job = timed(lambda: run_oger(oger, read_texts(corpus), nowhere))

    print(f"{'':42}{'ontolink':>10}{'OGER':>10}")
    for measure, ours, theirs in [
        ("Matching, million characters a second", millions / matching, millions / oger_matching),
        ("Whole job, seconds", job, oger_building + oger_job),
        ("Whole job with genes, seconds", job_with_genes, oger_building + oger_job),
        ("Building the dictionary, seconds", building, oger_building),
    ]:
        print(f"{measure:42}{ours:10.1f}{theirs:10.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Path(os.devnull).open("w") as sink:
        main(Path(sys.argv[1]), Path(folder), sink)
