"""The paper's five learners, trained on classes that SMOTE has balanced."""

import warnings
from collections.abc import Callable
from itertools import combinations

import numpy as np
from scipy.sparse.csgraph import breadth_first_order, minimum_spanning_tree
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import NearestNeighbors
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from ontolink.compute.compiled import Array

BINS = 5


def learn(learner: str, x: Array, y: Array, test: Array) -> Array:
    """For each row of `test`, the chance of the positive class were both classes equally common."""
    scaler = StandardScaler().fit(np.log1p(x))
    x, test = scaler.transform(np.log1p(x)), scaler.transform(np.log1p(test))
    if not x.any():
        return np.full(len(test), y.mean())
    balanced, labels = smote(x, y)
    if learner in _ON_BINS:
        # Cuts come from the real rows: between whole numbers there are only synthetic ones.
        cuts = [_cuts(column, y) for column in x.T]
        return _ON_BINS[learner](_binned(balanced, cuts), labels.astype(int), _binned(test, cuts))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        return np.asarray(_ON_NUMBERS[learner](balanced, labels, test))


def smote(x: Array, y: Array, neighbours: int = 5) -> tuple[Array, Array]:
    """Fill up the smaller class with points between its rows and their nearest neighbours
    (Chawla et al. 2002)."""
    rare = y.mean() < 0.5
    few, random = x[y == rare], np.random.default_rng(0)
    missing = len(y) - 2 * len(few)
    start = end = np.arange(missing) % len(few)
    if neighbours := min(neighbours, len(few) - 1):
        nearest = NearestNeighbors(n_neighbors=neighbours).fit(few).kneighbors()[1]
        end = nearest[start, random.integers(neighbours, size=missing)]
    made = few[start] + random.random((missing, 1)) * (few[end] - few[start])
    return np.vstack([x, made]), np.concatenate([y, np.full(missing, rare)])


def decision_table(x: Array, y: Array, test: Array) -> Array:
    """A look-up table over the columns that most raise leave-one-out accuracy, added one at a
    time (Kohavi 1995). An empty cell has the overall share."""
    rows = np.vstack([x, test])
    cells, best = np.zeros(len(rows), np.int64), 0.0

    def tally(cells: Array) -> tuple[Array, Array]:
        known, size = cells[: len(y)], cells.max() + 1
        return np.bincount(known, y, size)[cells], np.bincount(known, minlength=size)[cells]

    def accuracy(cells: Array) -> float:
        positive, count = (column[: len(y)] for column in tally(cells))
        return float(np.mean((2 * (positive - y) > count - 1) == y))

    while True:
        finer = (np.unique(cells * BINS + column, return_inverse=True)[1] for column in rows.T)
        if (score := accuracy(split := max(finer, key=accuracy))) <= best:
            break
        cells, best = split, score
    positive, count = tally(cells)
    return np.asarray((positive + y.mean()) / (count + 1))[len(y) :]


def bayes_net(x: Array, y: Array, test: Array) -> Array:
    """Tree-augmented naive Bayes (Friedman et al. 1997): each column depends on the class and
    on its parent in the tree of greatest mutual information given the class."""

    def joint(first: int, second: int) -> Array:
        cells = (y * BINS + x[:, first]) * BINS + x[:, second]
        return np.bincount(cells, minlength=2 * BINS**2).reshape(2, BINS, BINS) + 0.1

    def information(counts: Array) -> float:
        apart = counts.sum(1, keepdims=True) * counts.sum(2, keepdims=True)
        together = counts * counts.sum((1, 2), keepdims=True)
        return float((counts * np.log(together / apart)).sum() / counts.sum())

    width = x.shape[1]
    distance = np.zeros((width, width))
    for first, second in combinations(range(width), 2):
        distance[first, second] = BINS - information(joint(first, second))
    _, parents = breadth_first_order(minimum_spanning_tree(distance), 0, directed=False)
    root = joint(0, 0).sum(axis=1)
    evidence = np.log(root[:, test[:, 0]])
    for column, parent in list(enumerate(parents))[1:]:
        counts = joint(parent, column)
        given_parent = counts / counts.sum(axis=2, keepdims=True)
        evidence += np.log(given_parent[:, test[:, parent], test[:, column]])
    return np.asarray(expit(evidence[1] - evidence[0]))


def naive_bayes(x: Array, y: Array, test: Array) -> Array:
    return np.asarray(GaussianNB(var_smoothing=1e-3).fit(x, y).predict_proba(test)[:, 1])


def svm(x: Array, y: Array, test: Array) -> Array:
    """Linear, with a logistic curve fitted to its margins."""
    margin = LinearSVC(dual=False).fit(x, y).decision_function
    curve = LogisticRegression().fit(margin(x)[:, None], y)
    return np.asarray(curve.predict_proba(margin(test)[:, None])[:, 1])


def perceptron(x: Array, y: Array, test: Array) -> Array:
    hidden = max(4, x.shape[1] // 2 + 1)
    network = MLPClassifier(
        (hidden,), "logistic", learning_rate_init=0.02, tol=1e-3, random_state=0
    )
    return np.asarray(network.fit(x, y).predict_proba(test)[:, 1])


def _cuts(column: Array, y: Array) -> Array:
    tree = DecisionTreeClassifier(
        criterion="entropy",
        max_leaf_nodes=BINS,
        min_weight_fraction_leaf=0.05,
        class_weight="balanced",
        random_state=0,
    ).fit(column[:, None], y)
    return np.sort(tree.tree_.threshold[tree.tree_.feature >= 0])


def _binned(x: Array, cuts: list[Array]) -> Array:
    return np.column_stack([np.searchsorted(*pair) for pair in zip(cuts, x.T, strict=True)])


_Learner = Callable[[Array, Array, Array], Array]
_ON_BINS: dict[str, _Learner] = {"decision-table": decision_table, "bayes-net": bayes_net}
_ON_NUMBERS: dict[str, _Learner] = {"naive-bayes": naive_bayes, "svm": svm, "mlp": perceptron}
