"""Check that some ink is the character it is said to be.

Running script fits its own strokes badly, but other characters' worse. So a label is doubted
mainly when a lookalike fits much better.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.skeleton import Skeleton
from hanmo.recognise.fit import Fit
from hanmo.script.standard import standard, standards

SURE, HOPELESS = 0.14, 0.38  # costs of a fit
MUCH_BETTER = 1.3
RIVALS = 4
CELLS = np.linspace(-1.75, 1.75, 8)  # in deviations from the ink's centre
AXES = np.exp(0.5j * np.pi * np.arange(4))


@dataclass(frozen=True, slots=True)
class Misfit:
    """The ink is not the character it is said to be. `rival` fits it better, if any does."""

    rival: str = ""


def doubt(character: str, fit: Fit, ink: Skeleton) -> Misfit | None:
    if fit.cost < SURE:
        return None
    characters, table = _glances()
    likeness = table @ _glance(ink.points[None], ink.axes[None], ink.spans[None])[0]
    nearest = "".join(characters[row] for row in np.argsort(-likeness, kind="stable")[:RIVALS])
    costs = {
        rival: Fit(standard(rival).strokes, ink).cost for rival in nearest.partition(character)[0]
    }
    if costs and MUCH_BETTER * min(costs.values()) < fit.cost:
        return Misfit(min(costs, key=costs.__getitem__))
    return Misfit() if fit.cost > HOPELESS else None


@cache
def _glances() -> tuple[str, Array]:
    """Every standard character, and a row of `_glance` for each."""
    characters, rows = "", []
    for count in np.unique(standards().counts):
        group, keys = standards().with_stroke_count(count, points=9)
        steps = (np.diff(keys, axis=2) @ (1, 1j)).reshape(len(group), -1) + 1e-9
        middles = (keys[:, :, 1:] + keys[:, :, :-1]).reshape(len(group), -1, 2) / 2
        rows.append(_glance(middles, (steps / np.abs(steps)) ** 2, np.abs(steps)))
        characters += group
    return characters, np.concatenate(rows)


def _glance(points: Array, axes: Array, spans: Array) -> Array:
    """For each of several characters, how much ink runs each of four ways in each grid cell."""
    share = (spans / spans.sum(1, keepdims=True))[:, None]
    points = points - share @ points
    points = points / np.sqrt(share @ points**2 + 0.003)
    offsets = (np.moveaxis(points, -1, 0)[..., None] - CELLS).astype(np.float32)
    across, down = np.exp(np.maximum(-4 * offsets**2, -30))
    ways = (((AXES.conj()[:, None] * axes[:, None]).real.clip(0) + 0.05) * share).astype(np.float32)
    rows = ways[:, :, None] * down.transpose(0, 2, 1)[:, None]
    amounts = np.sqrt(rows @ across[:, None]).reshape(len(points), -1)
    amounts -= amounts.mean(1, keepdims=True)
    return amounts / np.linalg.norm(amounts, axis=1, keepdims=True)
