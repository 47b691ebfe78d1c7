"""Small documents of the project's own, in each format."""

import json


def article(pmid=1, title="Asthma", abstract="Wheeze.", date="<Year>2020</Year>", more="", ids=""):
    if "<AbstractText" not in abstract:
        abstract = f"<AbstractText>{abstract}</AbstractText>"
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="1">{pmid}</PMID><Article><Journal>'
        f"<JournalIssue><PubDate>{date}</PubDate></JournalIssue></Journal>"
        f"<ArticleTitle>{title}</ArticleTitle><Abstract>{abstract}</Abstract>"
        f"<AuthorList><Author><LastName>Doe</LastName></Author></AuthorList>{more}</Article>"
        f"</MedlineCitation><PubmedData><ArticleIdList>{ids}</ArticleIdList>"
        "<ReferenceList><Reference><ArticleIdList><ArticleId IdType='doi'>10.9999/cited</ArticleId>"
        "</ArticleIdList></Reference></ReferenceList></PubmedData></PubmedArticle>\n"
    )


def article_set(*records, prolog='<?xml version="1.0"?>\n'):
    return f"{prolog}<PubmedArticleSet>\n{''.join(records)}</PubmedArticleSet>\n"


def study(number, summary="Wheeze."):
    identification = {"nctId": f"NCT{number:08}", "briefTitle": "Asthma"}
    return {
        "protocolSection": {
            "identificationModule": identification,
            "statusModule": {"startDateStruct": {"date": "2020-01"}},
            "descriptionModule": {"briefSummary": summary},
            "eligibilityModule": {"eligibilityCriteria": "No diabetes."},
        }
    }


_ROW = {"pmid": 12345, "title": "Asthma", "abstract": "Wheeze.", "year": 2020}
_PASSAGES = [
    {"infons": {"type": "title"}, "text": "Asthma"},
    {"infons": {"type": "abstract"}, "text": "Wheeze."},
    {"infons": {"type": "ref"}, "text": "A cited paper"},
]
FILES = {
    "pubmed.xml": article_set(article(12345)),
    "rows.jsonl": json.dumps(_ROW) + "\n",
    "rows.json": json.dumps([_ROW], indent=1),
    "rows.csv": 'PMID,Title,Abstract,Year\n12345,Asthma,"Wheeze.",2020\n',
    "rows.tsv": "PMID\tTitle\tAbstract\tYear\n12345\tAsthma\tWheeze.\t2020\n",
    "medline.nbib": "PMID- 12345\nDP  - 2020 Jan\nTI  - Asthma\nAB  - Wheeze.\nSO  - J. 2020\n",
    "export.ris": "TY  - JOUR\nTI  - Asthma\nAB  - Wheeze.\nDB  - Embase\nC5  - 12345\nER  - \n",
    "wos.txt": "FN Clarivate Analytics Web of Science\nVR 1.0\nPT J\nAU Doe, J\n   Roe, R\n"
    "TI Asthma\nID CELLS; MICE\nAB Wheeze.\nPM 12345\nUT WOS:000001\nER\n\nEF",
    "wos.tsv": "PT\tTI\tID\tAB\tPM\nJ\tAsthma\tCELLS\tWheeze.\t12345\t\n",
    "ovid.txt": "<1. >\nDB  - Ovid MEDLINE(R)\nUI  - 12345\nTI  - Asthma\nAB  - Wheeze.\n",
    "ovid-labels.txt": "Database: Ovid MEDLINE(R) ALL\n1  asthma/ (9)\n\n<1>\nUnique Identifier\n"
    "  12345\nTitle\n  Asthma\nAbstract\n  Wheeze.\nYear of Publication\n  2020\n",
    "ovid.ris": "1.\nTY  - JOUR\nDB  - Ovid MEDLINE(R)\nID  - 12345\nT1  - Asthma\n"
    "N2  - Wheeze.\nER  -\n",
    "cochrane.txt": "Record #1 of 1\nID: CN-00000001\nTI: Asthma\nXR: EMBASE 9,PUBMED 12345\n"
    "AB: Wheeze.\nUS: https://example.org/\n",
    "cochrane.ris": "Record #1 of 1\nProvider: Us\n\nTY  -  JOUR\nT1  -  Asthma\nN2  -  Wheeze.\n"
    "C3  -  PUBMED 12345,EMBASE 9\nER  -\n",
    "endnote.enw": "%0 Journal Article\n%T Asthma\n%X Wheeze.\n%M 12345\n%W NLM\n",
    "endnote.xml": "<xml><records><record><titles><title><style>Asth</style><style>ma</style>"
    "</title></titles><abstract>Wheeze.</abstract><accession-num>12345</accession-num>"
    "<remote-database-provider>NLM</remote-database-provider></record></records></xml>",
    "library.bib": "% Mine\n@article{doe,\n title = {{A}sthma},\n abstract = {Wheeze.},\n"
    " pmid = 12345\n}\n",
    "csl.json": json.dumps(
        [{"id": "doe", "title": "Asthma", "abstract": "Wheeze.", "note": "PMID: 12345"}], indent=1
    ),
    "corpus.pubtator": "12345|t|Asthma\n12345|a|Wheeze.\n12345\t0\t6\tAsthma\tDisease\tD1\n\n",
    "bioc.json": json.dumps({"documents": [{"id": "12345", "passages": _PASSAGES}], "key": ""}),
    "bioc.xml": "<collection><document><id>12345</id><passage><infon key='type'>title</infon>"
    "<text>Asthma</text></passage><passage><sentence><text>Wheeze.</text></sentence></passage>"
    "</document></collection>",
    "jats.nxml": "<article><front><article-meta><article-id pub-id-type='pmid'>12345</article-id>"
    "<title-group><article-title>Asthma</article-title></title-group></article-meta></front>"
    "<body><p>Wheeze.</p></body><back><ref-list><ref>Cited</ref></ref-list></back></article>",
    "trials.json": json.dumps({"studies": [study(1)], "totalCount": 1}),
    "trial.xml": "<clinical_study><id_info><nct_id>NCT00000001</nct_id></id_info><brief_title>"
    "Asthma</brief_title><brief_summary><textblock>\n Wheeze.\n</textblock></brief_summary>"
    "</clinical_study>",
    "series.soft": "^SERIES = GSE1\n!Series_title = Asthma\n!Series_summary = Wheeze.\n"
    "^SAMPLE = GSM1\n!Sample_title = Lung\n",
    "series.xml": "<MINiML xmlns='http://example.org/'><Series><Title>Asthma</Title><Accession>"
    "GSE1</Accession><Summary>Wheeze.</Summary></Series></MINiML>",
}
"""Each holds one document, titled "Asthma", whose text is "Wheeze."."""
EVENTS = json.dumps(
    {
        "meta": {"results": {"total": 1}},
        "results": [
            {
                "safetyreportid": "7",
                "receivedate": "20200131",
                "patient": {
                    "drug": [{"medicinalproduct": "ASPIRIN", "drugindication": "PAIN"}] * 2,
                    "reaction": [{"reactionmeddrapt": "Asthma"}],
                },
            }
        ],
    }
)
