"""An invented clinic, whose papers say what raises and lowers what."""

import random

from tests.world import obo, write_documents

# Each term is `number: (name, parents)`. The prefixes give the terms their categories.
ONTOLOGIES = {
    "CHEBI": {
        1: ("fenoxadil", []),
        2: ("tralozine", []),
        3: ("bexomycin", []),
        4: ("cortavir", []),
        5: ("dulapram", [7]),
        6: ("sertapram", [7]),
        7: ("pramoid", []),
        8: ("dulapram acetate", []),
    },
    "HP": {
        1: ("acidosis", []),
        2: ("tremor", []),
        3: ("pruritus", []),
        4: ("vertigo", []),
        5: ("porphyria", []),
    },
    "GO": {1: ("glycolysis", [])},
    "CL": {1: ("astrocyte", [])},
    "DOID": {
        **{n: (name, []) for n, name in enumerate(["asthma", "ataxia", "gout", "melas"], 1)},
        5: ("porphyria", []),
    },
}
UP = "{} caused {} in these patients.", "{} increased {} in these patients."
DOWN = "{} significantly reduced {} in these patients.", "Treatment with {} prevented {}."
NEITHER = ("We looked at {} and {}.",)
FINDINGS = {
    "asthma": [
        ("fenoxadil", UP, "tremor"),
        ("tralozine", UP, "acidosis"),
        ("cortavir", DOWN, "pruritus"),
        *((drug, NEITHER, "vertigo") for drug in ("dulapram", "sertapram", "dulapram acetate")),
    ],
    "ataxia": [
        ("fenoxadil", DOWN, "tremor"),
        ("bexomycin", DOWN, "acidosis"),
        ("cortavir", DOWN, "pruritus"),
        ("tralozine", NEITHER, "vertigo"),
    ],
    "gout": [("cortavir", UP + DOWN, "vertigo"), ("bexomycin", NEITHER, "porphyria")],
    "melas": [("melas", NEITHER, "acidosis")] * 4,
}
PAPERS, CONTEXT_SIZE = 16, 400


def texts():
    rng, found = random.Random(0), []
    for context, findings in FINDINGS.items():
        said = [
            wordings[n % len(wordings)].format(first, second).capitalize()
            for first, wordings, second in findings
            for n in range(PAPERS)
        ]
        said += ["We saw nothing."] * (CONTEXT_SIZE - len(said)) * (context != "melas")
        if context == "asthma":  # Typical of it, and less often together than chance predicts.
            both = ["Glycolysis was found in the astrocyte."] * 20
            said[-280:] = both + ["We saw glycolysis.", "We saw an astrocyte."] * 130
        found += [f"They had {context}. {each}" for each in said]
    found += ["We saw nothing."] * 3000
    return [text + " So it went." * rng.randrange(40) for text in found]


def fill(workspace, folder):
    for prefix, terms in ONTOLOGIES.items():
        (path := folder / f"{prefix.lower()}.obo").write_text(obo(prefix, terms))
        workspace.load(path)
    documents = [
        {"id": f"PMID:{number}", "text": text, "year": 2000 + number % 10}
        for number, text in enumerate(texts(), 1)
    ]
    workspace.index(write_documents(folder / "documents.jsonl", documents))
    return workspace
