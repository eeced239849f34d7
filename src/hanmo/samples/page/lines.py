"""Put a flat page's characters in reading order."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial import KDTree

from hanmo.core.data import Array
from hanmo.samples.page.finder import PX_PER_EM
from hanmo.samples.page.pieces import Patch, joined

REACH = 0.55  # in ems: how far a character's centre may be from its line's
SMALL_REACH = 0.8  # and a smaller mark's
SMALL = 0.5
ABREAST = 0.62


def is_small(patch: Patch) -> bool:
    return bool(patch.size.max() < SMALL)


def lines(patches: Sequence[Patch], vertical: bool) -> list[list[int]]:
    """Indices into `patches`: rows from the top, or columns from the right."""
    along, across = _places(patches, vertical).T
    small = np.array([is_small(patch) for patch in patches])
    chains: list[list[int]] = []
    levels: list[float] = []
    for index in np.flatnonzero(~small)[np.argsort(along[~small])]:
        misses = np.abs(np.array(levels) - across[index])
        if len(misses) and misses.min() < REACH:
            best = int(misses.argmin())
            chains[best].append(index)
            levels[best] += 0.4 * (across[index] - levels[best])
        else:
            chains.append([index])
            levels.append(across[index])

    # Punctuation sits low in a row, and to the right in a column.
    wanted = across[small] + (0.15 if vertical else -0.15)
    misses = np.array(
        [np.abs(np.interp(along[small], along[chain], across[chain]) - wanted) for chain in chains]
    )
    misses += 0.2 / np.array([[len(chain)] for chain in chains])
    for index, miss in zip(np.flatnonzero(small), misses.T, strict=True):
        if miss.min() < SMALL_REACH:
            chains[miss.argmin()].append(index)
    chains.sort(key=lambda chain: float(np.median(across[chain])))
    return [sorted(chain, key=along.__getitem__) for chain in chains]


def side_by_side(clusters: Sequence[Sequence[Patch]], vertical: bool) -> list[list[Patch]]:
    """Join clusters that lie across a line from each other, too close to be in different lines."""
    patches = [joined(cluster) for cluster in clusters]
    axis, owner = int(vertical), np.arange(len(patches))
    votes = np.array([patch.vote for patch in patches])
    for one, other in sorted(KDTree(votes).query_pairs(ABREAST * PX_PER_EM)):
        low, high = np.transpose([patches[one].bounds, patches[other].bounds], (1, 2, 0))
        shared = high.min(1) - low.max(1)
        if shared[axis] > 0.6 * (high - low)[axis].min() and shared[1 - axis] > -0.25 * PX_PER_EM:
            owner[owner == owner[other]] = owner[one]
    groups: dict[int, list[Patch]] = {}
    for number, cluster in zip(owner.tolist(), clusters, strict=True):
        groups.setdefault(number, []).extend(cluster)
    return list(groups.values())


def closer_in_columns(patches: Sequence[Patch]) -> bool:
    """Whether characters are nearer to those above and below than to those beside them."""
    centres = np.array([patch.centre for patch in patches if not is_small(patch)])
    if len(centres) < 2:
        return False
    across, down = np.abs(centres[KDTree(centres).query(centres, 2)[1][:, 1]] - centres).T
    return bool(np.mean(down > across) > 0.6)


def _places(patches: Sequence[Patch], vertical: bool) -> Array:
    """In ems, along a line and towards the next one."""
    x, y = np.transpose([(patch.centre + patch.vote) / 2 for patch in patches]) / PX_PER_EM
    return np.c_[y, -x] if vertical else np.c_[x, y]
