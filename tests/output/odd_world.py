"""A tiny corpus whose terms have names that could break a page, a spreadsheet or a file format."""

import json
import random

from tests.world import write_documents

SCRIPT = "</script><script>window.hacked = 1</script><!-- <img src=x onerror='hacked = 1'>"
FORMULA = '=HYPERLINK("#A1", "x")'
QUOTED = "\"=1+1\" 3',5'-cyclic\tα & \\ $x^2$ 😀 a|b\nsecond line"
CONTEXT = '-<b>wheeze</b>, "severe"'
# Each term is `id: (name, the word that documents use, parent)`.
TERMS = {
    "GO:0008150": ("bioprocess", "bioprocess", None),
    "GO:0000001": (SCRIPT, "pyroptosis", "GO:0008150"),
    "GO:0000002": (FORMULA, "glycolysis", "GO:0008150"),
    "GO:0000003": ("myelination", "myelination", "GO:0008150"),
    "UBERON:0000001": (QUOTED, "bronchus", None),
    "UBERON:0000002": ("cerebellum", "cerebellum", None),
    "DOID:1": (CONTEXT, "asthma", None),
    "DOID:2": ("ataxia", "ataxia", None),
    "DOID:3": ("porphyria", "porphyria", None),
}
PLANTED = {
    ("GO:0000001", "UBERON:0000001", "DOID:1"): 40,
    ("GO:0000001", "UBERON:0000001", "DOID:2"): 12,
    ("GO:0000002", "UBERON:0000002", "DOID:1"): 18,
    ("GO:0000003", "UBERON:0000002", "DOID:2"): 25,
}
SENTENCE = "In 😀 <old-mice>mice</old-mice> we saw {} in the {}."


def fill(workspace, folder):
    """Four links, with one pair in two contexts."""
    for prefix in "GO", "UBERON", "DOID":
        workspace.load(_write_ontology(folder / f"{prefix}.json", prefix))
    rng, texts = random.Random(0), []
    for context in "DOID:1", "DOID:2":
        findings = [
            SENTENCE.format(TERMS[subject][1], TERMS[object][1])
            for (subject, object, where), count in PLANTED.items()
            for _ in range(count * (where == context))
        ]
        findings += ["We saw nothing."] * (300 - len(findings))
        texts += [f"These patients had {TERMS[context][1]}. {each}" for each in findings]
    texts += ["These patients had porphyria."] * 100
    documents = [
        {
            "id": f"PMID:{number}",
            "title": f"<u>Study</u> {number}",
            "text": text + " So it went." * rng.randrange(40),
            "year": 2020,
        }
        for number, text in enumerate(texts, 1)
    ]
    workspace.index(write_documents(folder / "documents.jsonl", documents))
    workspace.align("go", "uberon", "doid", kind="dependent")
    return workspace


def _write_ontology(path, prefix):
    def iri(id):
        return "http://purl.obolibrary.org/obo/" + id.replace(":", "_")

    own = {id: term for id, term in TERMS.items() if id.startswith(prefix)}
    nodes = [
        {
            "id": iri(id),
            "lbl": name,
            "type": "CLASS",
            "meta": {"synonyms": [{"pred": "hasExactSynonym", "val": word}]},
        }
        for id, (name, word, _) in own.items()
    ]
    edges = [{"sub": iri(id), "pred": "is_a", "obj": iri(t[2])} for id, t in own.items() if t[2]]
    graph = {"meta": {"version": "2024-01-01"}, "nodes": nodes, "edges": edges}
    path.write_text(json.dumps({"graphs": [graph]}))
    return path
