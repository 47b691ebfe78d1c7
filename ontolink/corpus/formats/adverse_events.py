"""The FDA's adverse event reports, as openFDA JSON or in the ICH form's XML. A report's text
lists its drugs, what they were taken for, and the reactions."""

from collections.abc import Callable, Iterator
from functools import partial

from ontolink.corpus.entry import Item, RawEntry
from ontolink.corpus.markup import Element, read_elements, texts
from ontolink.corpus.objects import has_key, json_values, strings
from ontolink.io.files import TextFile
from ontolink.io.sniffing import Fit, xml_root

NAME = "openFDA adverse events"

_TEXT = (
    "patient.drug.medicinalproduct",
    "patient.drug.activesubstance.activesubstancename",
    "patient.drug.openfda.generic_name",
    "patient.drug.drugindication",
    "patient.reaction.reactionmeddrapt",
)


def fit(file: TextFile) -> Fit:
    as_json = has_key(file, "safetyreportid|reactionmeddrapt|medicinalproduct")
    return Fit.CERTAIN.when(as_json or xml_root(file) == "ichicsr")


def read(file: TextFile) -> Iterator[Item]:
    if xml_root(file):
        return read_elements(file, "safetyreport", _from_xml)
    reports = json_values(file, "results")
    return (_entry(partial(strings, report), place) for place, report in reports)


def _from_xml(report: Element, place: str) -> Iterator[Item]:
    yield _entry(lambda path: texts(report, path.replace(".", "/")), place)


def _entry(at: Callable[[str], list[str]], place: str) -> RawEntry:
    return RawEntry(
        place,
        id="".join(f"FAERS:{id_}" for id_ in at("safetyreportid")),
        text="\n\n".join(dict.fromkeys(text for path in _TEXT for text in at(path) if text)),
        date=" ".join(at("receivedate") + at("receiptdate")),
        revised="".join(version.zfill(4) for version in at("safetyreportversion")),
        source="faers",
    )
