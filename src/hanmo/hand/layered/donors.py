"""What each written stroke has to give, beyond what the layout and the pen already predict."""

import numpy as np

from hanmo.core.data import Array
from hanmo.hand.bank import Bank
from hanmo.hand.layered.contacts import Contacts
from hanmo.hand.layered.layout import Layout
from hanmo.hand.layered.pen import Pen
from hanmo.hand.layered.retrieval import Description
from hanmo.ink.curves import lengths, norm, smooth, squared_distances
from hanmo.script.standard import standard
from hanmo.script.stroke_types import TYPES

UPRIGHT = TYPES.index("竖")


class Donors:
    """Row by row, as in the bank:

    - `paths`: its centreline, less the tremor, which stays in its outline;
    - `habits`: how that differs from the predicted one, whose length is `lengths`;
    - `oddness`: the size of that difference in shape, with 1 for the writer's usual;
    - `usual_radii` and `pressures`: its predicted mean radius, and how many times that it is;
    - `bulks`: its radii, enlarged where a head or shoulder juts out;
    - `handicaps`: what counts against reusing it.
    """

    def __init__(self, bank: Bank, layout: Layout, pen: Pen) -> None:
        joined = np.concatenate([Contacts(standard(c)).joined_ends for c in bank.characters])
        self.description = Description.of(bank.standard, bank.types, joined, bank.owner)
        self.paths = smooth(bank.strokes, 1.0)
        expected = np.concatenate(
            [
                _aligned(layout.place(bank.standard[r], bank.types[r]), self.paths[r])
                for r in bank.rows
            ]
        )
        self.habits, self.lengths = self.paths - expected, lengths(expected)
        bends = self.habits - self.habits.mean(1, keepdims=True)
        strays = norm(bends).max(1) / (self.lengths + 0.1)
        self.oddness = strays / max(float(np.median(strays)), 0.03)

        self.bulks = np.array([*map(_bulk, bank.outlines, self.paths, bank.radii)])
        usual = np.concatenate([pen.radii(bank.strokes[r], bank.types[r]) for r in bank.rows])
        self.usual_radii = usual.mean(1)
        self.pressures = bank.radii.mean(1) / self.usual_radii
        jut = (self.bulks / usual).max(1)  # large for a blot
        # Many hands hook the upright of 木; lent to 干, that would make it 于.
        hook = (bank.types == UPRIGHT) * self.bulks[:, -3:].max(1) / np.median(self.bulks, axis=1)
        self.handicaps = (
            3 * bank.flaws
            + 8 * bank.flaws**2
            + 0.5 * self.oddness**2
            + 4 * np.log(self.pressures) ** 2
            + 10 * (jut / np.median(jut) - 1).clip(0) ** 2
            + 20 * (hook - 1.2).clip(0)
        ).astype(np.float32)


def _aligned(predicted: Array, written: Array) -> Array:
    """Move a predicted character to the place and size at which it happened to be written."""
    predicted = predicted - predicted.mean((0, 1))
    return predicted * (predicted * written).sum() / (predicted**2).sum() + written.mean((0, 1))


def _bulk(outline: Array, path: Array, radii: Array) -> Array:
    apart, reach = squared_distances(outline, path), np.zeros(len(path))
    np.maximum.at(reach, apart.argmin(1), np.sqrt(apart.min(1)))
    return np.maximum(radii, 0.8 * reach)
