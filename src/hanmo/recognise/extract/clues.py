"""What the extractor's network is told about the pieces of a skeleton."""

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.pieces import POINTS, Pieces

PX_PER_EM = 224
MIDDLE = POINTS // 2


def downhill(found: Pieces) -> tuple[Pieces, Array]:
    """The same pieces, each running right or down, and which of them were turned round."""
    turned = (found.lines[:, -1] - found.lines[:, 0]).sum(1) < 0
    lines, radii, ways = (values.copy() for values in (found.lines, found.radii, found.ways))
    for values in (lines, radii, ways):
        values[turned] = values[turned, ::-1]
    return Pieces(lines, radii, ways, found.blots), turned


def centre(found: Pieces) -> Array:
    return (found.lines.min((0, 1)) + found.lines.max((0, 1))) / 2


def clues(found: Pieces) -> dict[str, Array]:
    """A row for each piece, and one for each pair of pieces."""
    points = ((found.lines - centre(found)) @ (1, 1j)).astype(np.complex64)
    chords, middles = points[:, -1] - points[:, 0], points[:, MIDDLE]
    headings, length = _unit(chords), np.abs(chords)
    together = np.equal.outer(found.blots, found.blots)
    ends = points[:, [0, -1]]
    reach = [
        np.where(together, (way * ends.conj()).real.max(1), -1).max(1) for way in (1, 1j, -1, -1j)
    ]
    directed = np.c_[
        3 * ends,
        headings,
        headings**2,
        _unit(points[:, 2] - points[:, 0]),
        _unit(points[:, -1] - points[:, -3]),
        60 * (middles - ends.mean(1)),
    ]
    waves = np.exp(1j * np.c_[middles.real, middles.imag].repeat(2, 1) * (7, 16, 7, 16))
    each = np.c_[
        directed.real,
        directed.imag,
        waves.real,
        waves.imag,
        4 * length,
        np.log(length + 0.01) + 2.3,
        found.radii[:, ::MIDDLE] / np.median(found.radii) - 1,
        found.ways == 1,
        found.ways == 2,
        3 * np.transpose(reach),
        np.tile([*3 * np.ptp(found.lines, axis=(0, 1)) - 2, length.sum() / 2 - 2], (len(found), 1)),
    ]

    offsets = middles - middles[:, None]
    gaps = np.abs(ends[:, None, :, None] - ends[:, None]).reshape(*offsets.shape, 4)
    turns, aside = headings * headings[:, None].conj(), (offsets * headings[:, None].conj()).imag
    across = np.dstack([offsets.real, offsets.imag])
    pairs = [np.exp(-gaps / 0.035), np.exp(-gaps.min(2) / 0.12), np.exp(-np.abs(aside) / 0.03)]
    pairs += [np.tanh(6 * across), 3 * np.abs(across), turns.real, turns.imag, together]
    return {"each": each.astype(np.float32), "pairs": np.dstack(pairs).astype(np.float32)}


def _unit(steps: Array) -> Array:
    return steps / (np.abs(steps) + 1e-4)
