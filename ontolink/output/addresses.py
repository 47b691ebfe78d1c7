"""Where terms and documents are on the web."""

import re
from urllib.parse import quote

from ontolink.ontology.iris import OBO
from ontolink.ontology.prefixes import IRI_STEMS

_OUTSIDE_OBO = {"EFO": "http://www.ebi.ac.uk/efo/", "Orphanet": "http://www.orpha.net/ORDO/"}
_DOCUMENTS = {
    r"PMID:(\d+)": "https://pubmed.ncbi.nlm.nih.gov/{}/",
    r"PMC:(PMC\d+)": "https://pmc.ncbi.nlm.nih.gov/articles/{}/",
    r"DOI:(10\..+?)(?:@[0-9a-f]{12})?": "https://doi.org/{}",
    r"(NCT\d{8})(?:@\w+)?": "https://clinicaltrials.gov/study/{}",
}


def term_iri(id: str) -> str:
    """By the OBO format's rule, unless the id is an IRI already or its vocabulary has its own."""
    if re.match(r"https?://|urn:", id):
        return re.sub(r'[\x00-\x20<>"{}|\\^`]', lambda found: quote(found[0]), id)
    prefix, colon, local = id.partition(":")
    if not colon:
        return f"urn:ontolink:term:{quote(id, safe='')}"
    if prefix in IRI_STEMS:
        return IRI_STEMS[prefix] + quote(local, safe="")
    return f"{_OUTSIDE_OBO.get(prefix, OBO)}{quote(prefix, safe='')}_{quote(local, safe='')}"


def document_url(id: str) -> str | None:
    for pattern, url in _DOCUMENTS.items():
        if found := re.fullmatch(pattern, id):
            return url.format(quote(found[1]))
    return None
