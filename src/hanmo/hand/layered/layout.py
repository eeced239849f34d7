"""Layout: where this writer puts any stroke.

A network that learned from many fonts gives each stroke's usual place, the ways in which writers
move it, and traits by which strokes are alike. The samples then settle how far this writer goes
each way, by ridge regression; what that leaves over in alike strokes is their habit.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from hanmo.core.data import Array
from hanmo.hand.bank import Bank
from hanmo.hand.layered.context import context, key_points
from hanmo.hand.layered.frame import Frame
from hanmo.ink.curves import spline, squared_distances
from hanmo.recognise.models import network
from hanmo.script.standard import POINTS, Standard

WEIGHTS = Path(__file__).with_name("layout.onnx")
KEYS = np.arange(0, POINTS, 2)
BETWEEN = spline(KEYS / POINTS, np.arange(POINTS) / POINTS)
NO_HABIT = 0.1  # strokes less alike than this, all together, count for less than none


@dataclass(frozen=True, slots=True, eq=False)
class Prior:
    """Stroke by stroke: key points, their moves for each way of writing, and two sets of traits."""

    usual: Array
    ways: Array
    traits: Array
    whitening: Array

    @classmethod
    def of(cls, form: Standard) -> "Prior":
        usual, ways, traits, whitening = network(WEIGHTS, 1).run(None, context(form))
        usual, ways = usual.reshape(len(usual), -1, 2), ways.reshape(len(usual), len(KEYS), 2, -1)
        return cls(usual - usual.mean((0, 1)), ways - ways.mean((0, 1)), traits, whitening)

    def evidence(self, written: Array, trust: Array) -> Array:
        """The regression's normal equations for one sample, with the right side last."""
        rows = np.concatenate([self.ways, (written - self.usual)[..., None]], -1)
        rows = self.whitening @ rows.reshape(len(rows), 2 * len(KEYS), -1)
        rows = (rows * np.sqrt(trust)[:, None, None]).reshape(-1, rows.shape[-1])
        return rows[:, :-1].T @ rows


class Layout:
    """`habits` holds how far each written key point is from where the other samples put it."""

    def __init__(self, bank: Bank) -> None:
        self.trust = np.exp(-3 * bank.flaws).astype(np.float32)
        written = [key_points(bank.strokes[rows]) for rows in bank.rows]
        self.manner, self.habits, self.traits, expected = bank.recall(
            "layout", lambda: self._study(bank, written)
        )
        self.frame = Frame([expected[rows] for rows in bank.rows], written)
        self.shifts = self.habits.mean(1)
        self.bends = (self.habits - self.shifts[:, None]).reshape(len(self.habits), -1)

    def _study(self, bank: Bank, written: list[Array]) -> list[Array]:
        samples = list(zip(bank.forms, written, bank.rows, strict=True))
        evidence = (Prior.of(form).evidence(keys, self.trust[rows]) for form, keys, rows in samples)
        total = sum(evidence, np.zeros(()))
        habits, traits, expected = [], [], []
        for form, keys, rows in samples:  # a second pass saves keeping every sample's prior
            prior = Prior.of(form)
            placed = prior.usual + prior.ways @ _solve(
                total - prior.evidence(keys, self.trust[rows])
            )
            habits.append(keys - placed * (placed * keys).sum() / (placed**2).sum())
            expected.append(placed)
            traits.append(prior.traits)
        parts = (np.concatenate(part, dtype=np.float32) for part in (habits, traits, expected))
        return [_solve(total), *parts]

    def place(self, form: Standard, usable: Array | bool = True) -> Array:
        """The likeliest strokes, around 0. Habits come only from the bank's `usable` rows."""
        prior = Prior.of(form)
        unlike = 1 + np.stack(
            [squared_distances(prior.traits[:, k], self.traits[:, k]) for k in (0, 1)]
        )
        alike = self.trust * usable / (unlike * unlike * unlike)
        in_place, in_shape = alike / (alike.sum(2, keepdims=True) + NO_HABIT)
        habit = (in_place @ self.shifts)[:, None] + (in_shape @ self.bends).reshape(
            prior.usual.shape
        )
        return BETWEEN @ self.frame.fit(prior.usual + prior.ways @ self.manner + habit)


def _solve(equations: Array) -> Array:
    return np.linalg.solve(equations[:, :-1] + np.eye(len(equations)), equations[:, -1]).astype(
        np.float32
    )
