"""Stroke: find the writer's strokes, and runs of strokes, that a character can reuse.

A component is nearly always a run of consecutive strokes, so matching runs of standard shapes
finds shared radicals with no table of components.
"""

from dataclasses import dataclass

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.curves import lengths, squared_distances
from hanmo.script.stroke_types import LEGS

LEG_COUNTS = np.array([len(legs) for legs in LEGS.values()])

# Costs. A clear difference in shape is 1.
OTHER_TYPE = 1.5  # a plain stroke may stand in for a plain stroke of another type
NEW_RUN = 1.0  # paid to start a run, and earned by continuing one
NO_DONOR = 12.0  # past this, the pen alone does better than any written stroke
NEVER = 50.0


@dataclass(frozen=True, slots=True, eq=False)
class Description:
    """Standard strokes as vectors in which a squared distance of 1 is a clear difference."""

    shape: Array
    place: Array
    step: Array  # from the stroke before
    types: Array
    follows: Array  # whether there is a stroke before, in the same character

    @classmethod
    def of(cls, strokes: Array, types: Array, joined_ends: Array, owner: Array) -> "Description":
        keys, length = strokes[:, ::4], lengths(strokes)[:, None] + 0.05
        centre = keys.mean(1)
        outline = (keys - centre[:, None]).reshape(len(keys), -1) / length
        shape = np.c_[outline / 0.17, np.log(length) / 0.35, 0.8 * joined_ends]
        step = (keys[:, [0, -1]] - np.roll(keys[:, [0, -1]], 1, 0)).reshape(-1, 4)
        step /= 0.18 * np.sqrt(length + np.roll(length, 1, 0))
        follows = np.r_[False, owner[1:] == owner[:-1]]
        return cls(
            shape.astype(np.float32),
            (centre / 0.12).astype(np.float32),
            step.astype(np.float32),
            types,
            follows,
        )


@dataclass(frozen=True, slots=True, eq=False)
class Costs:
    """(wanted, written) tables: how unlike two strokes are, and their steps from the one before."""

    shape: Array
    place: Array
    step: Array

    @classmethod
    def between(cls, wanted: Description, written: Description) -> "Costs":
        both_plain = np.outer(LEG_COUNTS == 1, LEG_COUNTS == 1)
        foreign = (np.where(both_plain, OTHER_TYPE, NEVER) * (1 - np.eye(len(LEGS)))).astype(
            np.float32
        )
        shape = (
            squared_distances(wanted.shape, written.shape) + foreign[wanted.types][:, written.types]
        )
        step = squared_distances(wanted.step, written.step)
        step[:, ~written.follows] = NEVER
        return cls(shape, squared_distances(wanted.place, written.place), step)


def choose(costs: Costs, handicaps: Array) -> Array:
    """The cheapest written stroke for each wanted one, favouring runs (Viterbi); -1 for none."""
    own = costs.shape + 0.3 * np.minimum(costs.place, 4) + handicaps
    totals = np.empty_like(own)
    totals[0] = own[0]
    none = [NO_DONOR]
    for i in range(1, len(own)):
        best = min(totals[i - 1].min(), none[-1]) + NEW_RUN
        totals[i] = best
        np.minimum(totals[i - 1, :-1] + costs.step[i, 1:] - NEW_RUN, best, out=totals[i, 1:])
        totals[i] += own[i]
        none.append(best + NO_DONOR)

    chosen = np.full(len(own) + 1, -1)
    for i in reversed(range(len(own))):
        later, best = chosen[i + 1], min(totals[i].min(), none[i])
        if later > 0 and totals[i, later - 1] + costs.step[i + 1, later] - NEW_RUN < best + NEW_RUN:
            chosen[i] = later - 1
        elif best < none[i]:
            chosen[i] = totals[i].argmin()
    return chosen[:-1]
