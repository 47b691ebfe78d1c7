"""A tiny corpus whose papers make claims about drugs, in one disease."""

from tests.world import write_documents, write_ontologies

ONTOLOGIES = {
    "CHEBI": {
        1: ("medicament", []),
        2: ("metformin", [1]),
        3: ("statin", [1]),
        4: ("lovastatin", [3]),
        5: ("insulin", [1]),
    },
    "HP": {
        1: ("abnormality", []),
        2: ("hyperglycemia", [1]),
        3: ("lactic acidosis", [1]),
        4: ("hypoglycemia", [1]),
        5: ("myopathy", [1]),
        6: ("insulin resistance", [1]),
        7: ("ocular myopathy", [1]),
    },
    "GO": {8150: ("bioprocess", []), 2: ("apoptosis", [8150])},
    "DOID": {1: ("pathosis", []), 2: ("diabetes", [1]), 3: ("asthma", [1])},
}
FINDINGS = {
    "Metformin effectively reduced hyperglycemia in {} patients.": 12,
    "We tested whether metformin reduces hyperglycemia in {} patients.": 2,
    "Metformin had no effect on hyperglycemia in {} patients.": 1,
    "Lactic acidosis was caused by metformin in {} patients.": 12,
    "Metformin did not cause hypoglycemia in {} patients.": 30,
    "Lovastatin induced myopathy in {} patients.": 12,
    "Apoptosis was inhibited by insulin in {} samples.": 12,
}


def documents(findings=FINDINGS):
    stated = [text.format(n + 20) for text, count in findings.items() for n in range(count)]
    texts = [f"They had diabetes. {each}" for each in stated + ["We saw nothing."] * 300]
    texts += ["They had asthma."] * 500
    return [
        {"id": f"PMID:{n}", "title": f"Study {n}", "text": text + " So it went." * (n * 7 % 30)}
        for n, text in enumerate(texts, 1)
    ]


def fill(workspace, folder, findings=FINDINGS):
    workspace.load(write_ontologies(folder, ONTOLOGIES))
    workspace.index(write_documents(folder / "claims.jsonl", documents(findings)))
    return workspace
