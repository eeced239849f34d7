"""How wide and tall the writer makes a character, which keeps a font even in size."""

import numpy as np

from hanmo.core.data import Array
from hanmo.hand.bank import Bank
from hanmo.ink.curves import lengths
from hanmo.script.standard import Standard


class Frame:
    """A ridge regression of a character's size on its standard size and density."""

    def __init__(self, bank: Bank) -> None:
        features = np.array([_features(bank.standard[rows]) for rows in bank.rows])
        growth = np.log(
            [_size(bank.strokes[rows]) / _size(bank.standard[rows]) for rows in bank.rows]
        )
        ridge = np.diag([1e-5, 0.05, 0.05, 0.2])
        self.weights = np.linalg.solve(features.T @ features + ridge, features.T @ growth)

    def fit(self, plan: Array, form: Standard) -> Array:
        """Stretch a plan towards that size, around the standard's centre."""
        size = _size(form.strokes) * np.exp(_features(form.strokes) @ self.weights)
        stretch = (size / _size(plan)).clip(0.8, 1.25) ** 0.8
        return (plan - (plan.min((0, 1)) + plan.max((0, 1))) / 2) * stretch + form.centre


def _size(strokes: Array) -> Array:
    return np.ptp(strokes, axis=(0, 1)) + 0.05


def _features(form: Array) -> Array:
    return np.r_[
        1, np.log(_size(form).clip(0.5) / 0.83), np.log(lengths(form).sum() / 3.5).clip(-1)
    ]
