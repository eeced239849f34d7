"""How wide the writer's pen runs along any path."""

import numpy as np

from hanmo.core.data import Array
from hanmo.hand.bank import Bank
from hanmo.ink.curves import arc_lengths, smooth, tangents
from hanmo.script.stroke_types import ENDS_IN_A_POINT, TYPES

PRESSED = [TYPES.index(name) for name in ("捺", "点")]  # these swell towards their end


class Pen:
    """A ridge regression of the radius on direction, nearness to each end, and density."""

    def __init__(self, bank: Bank) -> None:
        trust = np.exp(-3 * bank.flaws)[:, None] * (bank.radii > 0.004) + 1e-3
        self.radius = float(np.average(bank.radii, weights=trust))
        gram, moment = np.zeros(()), np.zeros(())
        for rows in bank.rows:
            features = _features(bank.strokes[rows], bank.types[rows])
            weighted = (features * trust[rows, :, None]).reshape(-1, features.shape[-1]).T
            gram = gram + weighted @ features.reshape(weighted.T.shape)
            moment = moment + weighted @ (bank.radii[rows].ravel() / self.radius - 1)
        self.weights = np.linalg.solve(gram + 10 * np.eye(len(gram)), moment)

    def radii(self, strokes: Array, types: Array) -> Array:
        return self.radius * (1 + _features(strokes, types) @ self.weights).clip(0.3, 2)


def _features(strokes: Array, types: Array) -> Array:
    travelled = arc_lengths(strokes)
    length = travelled[:, -1:] + 1e-3
    heading = tangents(smooth(strokes, 1)) @ (1, 1j)
    pointed = np.array(ENDS_IN_A_POINT)[types, None]
    start = [np.exp(-travelled / reach) for reach in (0.02, 0.07)]
    end = [np.exp((travelled - length) / reach) for reach in (0.02, 0.07)]
    share = travelled / length
    columns = [
        3.0,
        0.5 * np.log(length.sum() / 3.5),
        np.log(length / 0.3),
        *(part for turn in (heading, heading**2) for part in (turn.real, turn.imag)),
        np.abs(np.gradient(heading, axis=1)),
        *start,
        *(near * kind for near in (*end, share) for kind in (pointed, ~pointed)),
        *(
            (types == kind)[:, None] * v
            for kind in PRESSED
            for v in (share, share**2, *start, *end)
        ),
    ]
    return np.stack(np.broadcast_arrays(*columns), -1)
