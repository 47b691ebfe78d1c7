"""One configuration of the paper's framework: train on one past window, apply to the latest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ontolink.compute.compiled import Array
from ontolink.errors import OntolinkError
from ontolink.forecast.differences import Difference
from ontolink.forecast.paper.features import FEATURE_SETS, available
from ontolink.forecast.paper.usage import Usage
from ontolink.forecast.prediction import Prediction
from ontolink.forecast.releases import Release
from ontolink.forecast.target import check_choice
from ontolink.forecast.term_sets import TermSet
from ontolink.notes import log

LEARNERS = "decision-table", "naive-bayes", "svm", "mlp", "bayes-net"

Measure = Callable[[Release], dict[str, Array]]


class NothingToLearn(OntolinkError):
    """All of the training terms are in one class."""


@dataclass(frozen=True)
class Paper:
    learner: str = "bayes-net"
    features: str = "all"
    """The name of a feature set, or of one feature."""
    versions: int = 1
    """nVer: how many releases give features."""
    ahead: int = 1
    """ΔFC: how many releases later the label is."""
    shift: int = 1
    """ΔTT: how many releases before the forecast's window the training window is."""

    def __post_init__(self) -> None:
        check_choice("learner", self.learner, LEARNERS)
        check_choice("feature set", self.features, FEATURE_SETS)
        if min(self.versions, self.ahead, self.shift) < 1:
            raise OntolinkError(f"each time parameter is at least 1, unlike {self.time}")
        if self.shift < self.ahead:
            raise OntolinkError(
                f"with ΔTT {self.shift} below ΔFC {self.ahead}, the training labels would come "
                "from a release after the forecast; make ΔTT at least ΔFC"
            )

    @property
    def time(self) -> str:
        return f"{self.versions},{self.ahead},{self.shift}"

    @property
    def releases_needed(self) -> int:
        return self.versions + self.shift

    @property
    def uses_citations(self) -> bool:
        return "PubMed" in FEATURE_SETS[self.features]

    def columns(self, usage: Usage) -> list[str]:
        """The features of the set that there is data for."""
        if names := [name for name in FEATURE_SETS[self.features] if available(name, usage)]:
            return names
        need = "a workspace with this ontology and documents"
        if self.features != "PubMed":
            need = "GAF files (--annotations)"
        raise OntolinkError(f"the feature set {self.features} needs {need}")

    def predict(
        self,
        series: Sequence[Release],
        terms: TermSet,
        extension: str,
        mode: str,
        usage: Usage,
        measure: Measure,
    ) -> Prediction:
        """Terms outside the set have probability 0."""
        from ontolink.forecast.paper.learners import learn  # scikit-learn takes a second to load.

        if len(series) < self.releases_needed:
            raise OntolinkError(
                f"the time parameters {self.time} need {self.releases_needed} releases; "
                f"found {len(series)}"
            )
        past, names = series[: -self.shift], self.columns(usage)
        step = Difference(past[-1], series[len(past) - 1 + self.ahead])
        known, wanted = terms.members(past[-1], series), terms.members(series[-1], series)
        grew = step.growth(extension, mode)[known] > 0
        if grew.all() or not grew.any():
            raise NothingToLearn(
                f"{'every' if grew.any() else 'no'} term of the set ({terms}) grew between "
                f"{step.earlier.date} and {step.later.date}, so the paper's method has nothing "
                "to learn from; the default method uses every step"
            )
        probability = np.zeros(len(wanted))
        if wanted.any():
            train, test = (_window(end[-self.versions :], names, measure) for end in (past, series))
            probability[wanted] = learn(self.learner, train[known], grew, test[wanted])
        return Prediction(probability, probability > 0.5)


def note_missing(methods: Sequence[Paper], usage: Usage) -> None:
    wanted = {name: None for method in methods for name in FEATURE_SETS[method.features]}
    if missing := [name for name in wanted if not available(name, usage)]:
        log.warning("Left out for lack of annotations or citations: %s.", ", ".join(missing))


def _window(releases: Sequence[Release], names: list[str], measure: Measure) -> Array:
    """The last release's terms, with their features in each release; 0 before they existed."""
    blocks = []
    for release in releases:
        survivor, features = Difference(release, releases[-1]).survivor, measure(release)
        block = np.zeros((len(releases[-1]) + 1, len(names)))
        block[survivor] = np.column_stack([features[name] for name in names])
        blocks.append(block[:-1])
    return np.hstack(blocks)
