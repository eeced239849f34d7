"""What shapes and layouts share: stability, weighted averages and the random draw."""

from collections.abc import Callable

import numpy as np
import scipy

from hanmo.core.data import Array

CANDIDATES = 5
SOURCES = 4  # in one weighted average
MOST_PEERS = 32  # that stability is counted against, which keeps its cost linear
EPSILON = 1e-6


def stability(cases: Array, peers: Array, distance: Callable[[Array, Array], Array]) -> Array:
    """φ: the share of its peers, itself included, within δ of each case [R].

    δ is a tenth of the largest distance, so habitual forms score higher.
    """
    peers = peers[:: -(-len(peers) // MOST_PEERS)]
    case, peer = np.divmod(np.arange(len(cases) * len(peers)), len(peers))
    apart = distance(cases[case], peers[peer]).reshape(len(cases), len(peers))
    return np.maximum((apart <= 0.1 * apart.max()).sum(1), 1) / len(peers)


def average(weights: Array, sources: Array) -> Array:
    """S = Σ wₖSₖ for shapes, and F = Σ wₖFₖ for topologies."""
    return np.tensordot(weights, sources, 1)


def fit_weights(wanted: Array, sources: Array) -> Array:
    """The non-negative weights, summing to 1, whose average is nearest to `wanted` [R]."""
    offsets = (sources - wanted).reshape(len(sources), -1).T
    weights = scipy.optimize.nnls(
        np.vstack([offsets, np.ones(len(sources))]), np.r_[np.zeros(len(offsets)), 1]
    )[0]
    return weights / weights.sum()


def distinctive(cases: Array, tolerance: float, most: int) -> list[int]:
    """The cases worth storing: those that no average of the ones before them reproduces."""
    kept = [0]
    for index in range(1, len(cases)):
        if len(kept) == most:
            break
        case, stored = cases[index], cases[kept]
        sources = stored[((stored - case) ** 2).reshape(len(kept), -1).sum(1).argsort()[:SOURCES]]
        if np.abs(average(fit_weights(case, sources), sources) - case).max() > tolerance:
            kept.append(index)
    return kept


def draw(distances: Array, stabilities: Array, random: np.random.Generator) -> tuple[Array, Array]:
    """Pick among the five nearest cases, with odds φ / (θ + ε); return indices and weights.

    The case drawn first leads an average with up to three drawn after it [R].
    """
    nearest = distances.argsort(kind="stable")[:CANDIDATES]
    odds = stabilities[nearest] / (distances[nearest] + EPSILON)
    picked = random.choice(len(nearest), min(SOURCES, len(nearest)), False, odds / odds.sum())
    weights = odds[picked] * random.uniform(0.5, 1, len(picked))
    weights[0] += 2 * weights.sum()
    return nearest[picked], weights / weights.sum()
