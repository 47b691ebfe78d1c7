"""Where the terms of a network go. A place is a complex number, and a link is about 1 long."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components, shortest_path

from ontolink.compute.compiled import Array, kernel

_BETWEEN_CLUSTERS = 1.9
_BETWEEN_ISLANDS = 1.0
_ELBOW_ROOM = 0.75
_OFF_A_LINE = 0.33
_ROUNDS = 30


def layout(ends: Array, clusters: Array, aspect: float) -> Array:
    """`ends` has two rows of term numbers, with each pair once; `clusters` has one per term.
    `aspect` is the width to aim for, over the height."""
    size = len(clusters)
    degree = np.bincount(ends.ravel(), minlength=size)
    # A hub's neighbours need a wider ring.
    lengths = 0.75 + 0.2 * np.sqrt(degree[ends].sum(axis=0))
    lengths *= np.where(clusters[ends[0]] == clusters[ends[1]], 1, _BETWEEN_CLUSTERS)
    graph = coo_array((lengths, ends.astype(np.int32)), shape=(size, size)).tocsr()
    island = connected_components(graph, directed=False)[1]
    places = np.zeros(size, complex)
    for number in range(island.max() + 1):
        members = np.flatnonzero(island == number)
        own = graph[members][:, members]
        settled = _settle(shortest_path(own, directed=False))
        places[members] = _level(_uncrowd(settled, *own.nonzero()))
    places = places.real * aspect**0.5 + 1j * places.imag
    return _packed(places, island, ends, aspect)


@kernel
def _settle(distances: Array) -> Array:
    """Make distances on the page match those in the graph, one pair at a time (Zheng, Pawar and
    Goodman, "Graph drawing by stochastic gradient descent")."""
    size = len(distances)
    np.random.seed(0)
    places, order = np.empty(size, np.complex128), np.arange(size)
    longest = max(1.0, distances.max())
    for one in range(size):
        places[one] = complex(np.random.random(), np.random.random())
    for round in range(_ROUNDS):
        step = longest**2 * (0.05 / longest**2) ** (round / (_ROUNDS - 1))
        for at in range(size):
            other = np.random.randint(at, size)
            order[at], order[other] = order[other], order[at]
        for at in range(size):
            for other in range(at):
                one, two = order[at], order[other]
                apart = places[one] - places[two]
                length = np.sqrt(apart.real**2 + apart.imag**2) + 1e-9
                wanted = distances[one, two]
                excess = min(step / wanted**2, 1.0) * (length - wanted)
                places[one] -= apart * (excess / length / 2)
                places[two] += apart * (excess / length / 2)
    return places


@kernel
def _uncrowd(places: Array, starts: Array, stops: Array) -> Array:
    """Move terms apart, and off the lines of others, where they would seem to be linked."""
    for _ in range(20):
        for one in range(len(places)):
            push = 0j
            for line in range(len(starts)):
                if one != starts[line] and one != stops[line]:
                    start, along = places[starts[line]], places[stops[line]] - places[starts[line]]
                    share = min(max(((places[one] - start) / along).real, 0.0), 1.0)
                    push += _away(places[one] - start - share * along, _OFF_A_LINE)
            # In a thicket no place is off every line, so their push is limited.
            places[one] += push * min(0.5, 0.08 / (abs(push) + 1e-9))
            for two in range(len(places)):
                if one != two:
                    places[one] += _away(places[one] - places[two], _ELBOW_ROOM) / 2
    return places


@kernel
def _away(apart: complex, wanted: float) -> complex:
    """What to add to `apart` to make it at least `wanted` long."""
    square = apart.real**2 + apart.imag**2
    return 0j if square >= wanted**2 else apart * (wanted / (square**0.5 + 1e-9) - 1)


def _level(places: Array) -> Array:
    """Centred, with the long axis across the page. Small islands tilt, to leave room for names."""
    centred = places - places.mean()
    tilt = 1.0 if len(places) < 4 else 0
    return centred * np.exp(1j * (tilt - np.angle((centred**2).sum()) / 2))  # type: ignore[no-any-return]


def _packed(places: Array, island: Array, ends: Array, aspect: float) -> Array:
    """Each island, the largest first, takes the free spot that is nearest the middle."""
    sizes = np.bincount(island)
    radii = np.zeros(len(sizes))
    np.maximum.at(radii, island, abs(places))
    reach = 2 * np.sqrt(((radii + _BETWEEN_ISLANDS) ** 2).sum())
    steps = np.linspace(-reach, reach, 2 * min(int(2 * reach), 90) + 1)
    spots = np.add.outer(steps, 1j * steps).ravel()
    # The fourth power makes the whole a rounded rectangle.
    spots = spots[np.argsort((spots.real / aspect) ** 4 + spots.imag**4, kind="stable")]
    room = np.full(len(spots), np.inf)
    for number in np.argsort(-sizes, kind="stable"):
        members = island == number
        places[members] += spots[np.argmax(np.minimum(room, radii[number] + _BETWEEN_ISLANDS))]
        for taken in (*places[members], *places[ends[:, members[ends[0]]]].mean(axis=0)):
            np.minimum(room, abs(spots - taken), out=room)
    return places
