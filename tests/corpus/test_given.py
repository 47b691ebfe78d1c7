"""The mentions that PubTator and BioC files mark."""

import json

import pytest

from ontolink.corpus import read_documents
from ontolink.corpus.document import FIELDS

TITLE, FIRST, SECOND = "BRCA1 in asthma", "TNF-α and IL-1β rose.", "So did TNF."
PUBTATOR = f"""\
12345|t|{TITLE}
12345|a|{FIRST} {SECOND}
12345\t9\t15\tasthma\tDisease\tMESH:D001249
12345\t0\t5\tBRCA1\tGene\t672
12345\t45\t48\tTNF\tGene\t7124;7125
12345\tAssociation\t672\t7124\tNovel

12346|t|Nothing is marked
12346|a|
"""
EXPECTED = [
    ("BRCA1", "Gene", "672"),
    ("asthma", "Disease", "MESH:D001249"),
    ("TNF", "Gene", "7124;7125"),
]


def mention(words, start, type_, id_):
    return (
        f'<annotation><infon key="type">{type_}</infon><infon key="NCBI Gene">{id_}</infon>'
        f'<location offset="{start}" length="{len(words)}"/><text>{words}</text></annotation>'
    )


BIOC_XML = f"""<collection><document><id>12345</id>
<passage><infon key="type">title</infon><offset>0</offset><text>{TITLE}</text>
{mention("BRCA1", 0, "Gene", "672")}{mention("asthma", 9, "Disease", "MESH:D001249")}</passage>
<passage><offset>16</offset><sentence><offset>16</offset><text>{FIRST}</text></sentence>
<sentence><offset>90</offset><text>{SECOND}</text>{mention("TNF", 97, "Gene", "7124;7125")}
</sentence></passage></document>
<document><id>12346</id><passage><text>Nothing is marked</text></passage></document></collection>"""


def passage(kind, offset, text, *marks):
    annotations = [
        {
            "infons": {"type": type_, "identifier": id_},
            "text": words,
            "locations": [{"offset": start, "length": len(words)}],
        }
        for start, (words, type_, id_) in marks
    ]
    return {"infons": {"type": kind}, "offset": offset, "text": text, "annotations": annotations}


PASSAGES = [
    passage("title", 0, TITLE, (0, EXPECTED[0]), (9, EXPECTED[1])),
    passage("abstract", 16, f"{FIRST} {SECOND}", (47, EXPECTED[2])),  # It counts bytes.
    passage("ref", 60, "BRCA1 again", (60, EXPECTED[0])),
]
BIOC_JSON = json.dumps(
    [
        {"id": "12345", "passages": PASSAGES},
        {"id": "12346", "passages": [passage("title", 0, "Nothing is marked")]},
    ]
)


@pytest.mark.parametrize("content", [PUBTATOR, BIOC_XML, BIOC_JSON], ids=["text", "xml", "json"])
def test_marked_mentions_are_read_only_on_request(tmp_path, content):
    (path := tmp_path / "marked").write_text(content, encoding="utf-8")
    marked, unmarked = read_documents([path], given=True)
    found = [
        (getattr(marked, FIELDS[g.field])[g.start : g.end], g.type, g.id) for g in marked.given
    ]
    assert found == EXPECTED
    assert marked.text[marked.given[-1].end :] == "."
    assert unmarked.given == ()
    assert [document.given for document in read_documents([path])] == [None, None]
