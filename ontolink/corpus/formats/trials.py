"""ClinicalTrials.gov studies, as JSON or in the older XML. Eligibility criteria are left out,
as they list the conditions that a trial is not about."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from ontolink.corpus.entry import Item, RawEntry
from ontolink.corpus.markup import Element, read_elements, texts
from ontolink.corpus.objects import has_key, json_values, string, strings
from ontolink.io.files import TextFile
from ontolink.io.sniffing import Fit, xml_root

NAME = "ClinicalTrials.gov"

# Each path in JSON, with the same in XML.
_TEXT = {
    "identificationModule.officialTitle": "official_title",
    "descriptionModule.briefSummary": "brief_summary",
    "descriptionModule.detailedDescription": "detailed_description",
    "conditionsModule.conditions": "condition",
    "armsInterventionsModule.interventions.name": "intervention/intervention_name",
    "outcomesModule.primaryOutcomes.measure": "primary_outcome/measure",
}
_KEYWORDS = {
    "protocolSection.conditionsModule.keywords": "keyword",
    "derivedSection.conditionBrowseModule.meshes.term": "condition_browse/mesh_term",
    "derivedSection.interventionBrowseModule.meshes.term": "intervention_browse/mesh_term",
}


def fit(file: TextFile) -> Fit:
    return Fit.CERTAIN.when(has_key(file, "protocolSection") or xml_root(file) == "clinical_study")


def read(file: TextFile) -> Iterator[Item]:
    if xml_root(file):
        return read_elements(file, "clinical_study", _from_xml)
    return (from_json(study, place) for place, study in json_values(file, "studies"))


def from_json(study: Any, place: str) -> RawEntry:
    status = "protocolSection.statusModule"
    return RawEntry(
        place,
        id=string(study, "protocolSection.identificationModule.nctId"),
        title=string(study, "protocolSection.identificationModule.briefTitle"),
        text="\n\n".join(t for path in _TEXT for t in strings(study, f"protocolSection.{path}")),
        keywords=[word for path in _KEYWORDS for word in strings(study, path)],
        date=string(study, f"{status}.startDateStruct.date", f"{status}.studyFirstSubmitDate"),
        revised=string(
            study, f"{status}.lastUpdateSubmitDate", f"{status}.lastUpdatePostDateStruct.date"
        ),
        source="clinicaltrials",
    )


def _from_xml(study: Element, place: str) -> Iterator[Item]:
    yield RawEntry(
        place,
        id="".join(texts(study, "id_info/nct_id")),
        title="".join(texts(study, "brief_title")),
        text="\n\n".join(texts(study, *_TEXT.values())),
        keywords=texts(study, *_KEYWORDS.values()),
        date=" ".join(texts(study, "start_date", "study_first_submitted")),
        revised=_iso("".join(texts(study, "last_update_submitted", "lastchanged_date")[:1])),
        source="clinicaltrials",
    )


def _iso(day: str) -> str:
    try:
        return datetime.strptime(day, "%B %d, %Y").date().isoformat()
    except ValueError:
        return ""
