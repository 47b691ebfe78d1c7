import random

import pytest


def stanzas(terms):
    """Each term is `number: (name, parents, *extra lines)`."""
    for number, (name, parents, *extra) in terms.items():
        lines = [f"id: T:{number:04}", f"name: {name}", *(f"is_a: T:{p:04}" for p in parents)]
        yield "\n".join(["[Term]", *lines, *extra, ""])


@pytest.fixture
def write(tmp_path):
    """Write one release into the folder `releases`."""

    def write(name, terms, header="", tail=""):
        path = tmp_path / "releases" / f"{name}.obo"
        path.parent.mkdir(exist_ok=True, parents=True)
        path.write_text("\n".join([f"format-version: 1.2\n{header}\n", *stanzas(terms), tail]))
        return path

    return write


@pytest.fixture
def growing(write):
    """Seven half-yearly releases. Branches 2 to 11 start alike; then 2 and 3 get most growth."""
    chance = random.Random(1)
    terms = {1: ("root", [], "subset: slim")}
    terms |= {top: (f"area {top}", [1], "subset: slim") for top in range(2, 12)}
    inside = {top: [top] for top in range(2, 12)}

    def add(top):
        parent, number = chance.choice(inside[top][:6]), len(terms) + 1
        terms[number] = f"kind {number} of {terms[parent][0]}", [parent]
        inside[top].append(number)

    for top in [*inside] * 12:
        add(top)
    paths = []
    for half in range(7):
        paths.append(write(f"{2020 + half // 2}-{1 + half % 2 * 6:02}-01", terms))
        for top in [2, 2, 2, 3, 3, chance.randrange(4, 12)]:
            add(top)
    return paths


@pytest.fixture
def gaf(tmp_path):
    """Write annotations, each `(gene, term number, evidence, date, qualifier)`."""

    def gaf(name, *rows):
        lines = ["!gaf-version: 2.2"]
        for gene, term, evidence, date, *qualifier in rows:
            first = ["DB", gene, gene.upper(), "".join(qualifier), f"T:{term:04}", "PMID:1"]
            rest = [evidence, "", "P", "", "", "protein", "taxon:1", date, "DB"]
            lines.append("\t".join(first + rest))
        (path := tmp_path / name).write_text("\n".join(lines) + "\n")
        return path

    return gaf
