"""Ontologies that are named, not at hand: a URL, an OBO Foundry id, `bioportal:ACRONYM`, or
one of `hgnc`, `ncbigene` and `mesh`."""

import json
import os
import re
from contextlib import suppress
from datetime import date
from pathlib import Path

from ontolink.errors import InputError
from ontolink.io.atomic import drafted
from ontolink.io.cache import digest, user_cache
from ontolink.io.web import Refused, Service, Unavailable, public, setting
from ontolink.notes import log

_GENES = {
    "hgnc": (
        "https://storage.googleapis.com/public-download-files/hgnc/tsv/tsv",
        "hgnc_complete_set.txt",
    ),
    "ncbigene": (
        "https://ftp.ncbi.nlm.nih.gov/gene/DATA/GENE_INFO",
        "Mammalia/Homo_sapiens.gene_info.gz",
    ),
}
_MESH = "https://nlmpubs.nlm.nih.gov/projects/mesh/MESH_FILES/xmlmesh"
_GZIP = b"\x1f\x8b"


def fetch(source: str) -> tuple[Path, str]:
    """The downloaded file, and what messages should call it."""
    if re.match("https?://", source, re.I):
        return _download(source, public(source)), public(source)
    if source.lower().startswith("bioportal:"):
        return _from_bioportal(source.partition(":")[2].upper()), source
    if source.lower() == "mesh":
        return _mesh(), source
    if source.lower() in _GENES:
        base, file = _GENES[source.lower()]
        base = setting(f"ONTOLINK_{source.upper()}_URL", base)
        return _download(f"{base}/{file}", source), source
    return _from_foundry(source), source


def _mesh() -> Path:
    """The file is named for its year, and next year's comes out before this one ends."""
    base, now = setting("ONTOLINK_MESH_URL", _MESH), date.today().year
    urls = [f"{base}/desc{year}.gz" for year in (now + 1, now, now - 1)]
    for url in urls:
        try:
            with (copy := _download(url, "mesh")).open("rb") as file:
                if file.read(len(_GZIP)) == _GZIP:
                    return copy
            copy.unlink()  # A page that says "not found".
        except Refused as error:
            if error.status != 404:
                raise
        except Unavailable as error:
            if not (copies := [copy for copy in map(_copy, urls) if copy.exists()]):
                raise
            log.warning("%s. Using the copy from an earlier download.", error)
            return copies[0]
    raise InputError("mesh", f"{public(base)} has no desc{now}.gz; give the file or its URL")


def _from_foundry(id_: str) -> Path:
    base = setting("ONTOLINK_OBO_URL", "https://purl.obolibrary.org/obo")
    urls = [f"{base}/{id_.lower()}.{suffix}" for suffix in ("obo", "owl")]
    # Where only the second exists, its copy must serve when there is no network.
    for url in sorted(urls, key=lambda url: not _copy(url).exists()):
        try:
            return _download(url, id_)
        except (Refused, Unavailable) as error:
            if getattr(error, "status", 0) != 404:
                cause = f"no such file, and the OBO Foundry failed: {error.cause}"
                raise InputError(id_, cause) from None
    raise InputError(id_, "no such file, and no ontology of the OBO Foundry has this id")


def _from_bioportal(acronym: str) -> Path:
    name = f"bioportal:{acronym}"
    if not (key := os.environ.get("BIOPORTAL_API_KEY", "").strip()):
        raise InputError(name, "set BIOPORTAL_API_KEY to the key of your BioPortal account")
    base = setting("ONTOLINK_BIOPORTAL_URL", "https://data.bioontology.org")
    url = f"{base}/ontologies/{acronym}/download"
    try:
        return _download(url, name, {"Authorization": f"apikey token={key}"})
    except Refused as error:
        causes = {
            401: "BioPortal does not accept BIOPORTAL_API_KEY",
            403: "its licence does not let BioPortal give it out; get the file from its publisher",
            404: "BioPortal has no ontology with this acronym",
        }
        raise InputError(name, causes.get(error.status, error.cause)) from None


def _copy(url: str) -> Path:
    return user_cache() / "ontologies" / digest(url) / "download"


def _download(url: str, name: str, headers: dict[str, str] | None = None) -> Path:
    """Always the current release: a copy is used only if it is that, or the host is down."""
    copy = _copy(url)
    validators, headers = copy.with_name("validators.json"), headers or {}
    if copy.exists():
        with suppress(OSError, ValueError):
            headers = headers | json.loads(validators.read_text())
    try:
        with Service(name, show_progress=True) as service:
            reply = service.save(url, copy, headers=headers)
    except Unavailable as error:
        if not copy.exists():
            raise
        log.warning("%s. Using the copy from an earlier download.", error)
        return copy
    if reply is not None:
        asks = {"If-None-Match": reply.get("etag"), "If-Modified-Since": reply.get("last-modified")}
        with drafted(validators) as draft:
            draft.write_text(json.dumps({ask: value for ask, value in asks.items() if value}))
    return copy
