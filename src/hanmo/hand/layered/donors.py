"""What each written stroke has to give, beyond what the layout and the pen already predict."""

from dataclasses import dataclass

import numpy as np

from hanmo.core.data import Array
from hanmo.hand.bank import Bank
from hanmo.hand.layered.contacts import HOOKED, Contacts
from hanmo.hand.layered.layout import BETWEEN, Layout
from hanmo.hand.layered.pen import Pen
from hanmo.hand.layered.retrieval import Description
from hanmo.ink.curves import lengths, norm, refine, smooth, spans, squared_distances
from hanmo.ink.raster import sweep
from hanmo.ink.warp import Warp, bend, stretch_middles
from hanmo.script.standard import CORNERS
from hanmo.script.stroke_types import TYPES

UPRIGHT = TYPES.index("竖")
OWN_BEND = 0.3  # how much of a donor's own bend is kept, besides its small shapes
EVENNESS = 0.45  # how much of a donor's lighter or heavier pressure is taken out
MOODINESS = 0.8  # how much of the samples' spread in weight is kept
FINEST_RADIUS = 0.0035


@dataclass(frozen=True, slots=True, eq=False)
class Loan:
    """For each stroke of a character: its row of the bank or -1, by how much that is widened, and
    the radii and bulks that result. Without a donor, those are the pen's."""

    chosen: Array
    widening: Array
    radii: Array
    bulks: Array


class Donors:
    """Row by row, as in the bank:

    - `paths`: its centreline, less the tremor, which stays in its outline;
    - `expected`: where the layout would have put that;
    - `bends`: the difference in shape, tamed where it is far more than the writer's usual;
    - `usual_radii` and `pressures`: its predicted mean radius, and how many times that it is;
    - `bulks`: its radii, enlarged where a head or shoulder juts out;
    - `doubts`: what counts against reusing it.

    `moods` holds, for each sample, how much more heavily than usual it was written.
    """

    def __init__(self, bank: Bank, layout: Layout, pen: Pen) -> None:
        self.bank, self.paths = bank, smooth(bank.strokes, 1.0)
        joined, self.bulks, usual = bank.recall("donors", lambda: self._study(pen))
        self.description = Description.of(bank.standard, bank.types, joined, bank.owner)
        self.expected = self.paths - BETWEEN @ layout.habits
        bends = BETWEEN @ (layout.habits - layout.habits.mean(1, keepdims=True))
        strays = norm(bends).max(1) / (lengths(self.expected) + 0.1)
        oddness = strays / max(float(np.median(strays)), 0.03)
        self.bends = bends / np.maximum(1, oddness / 1.5)[:, None, None]

        self.usual_radii = usual.mean(1)
        self.pressures = bank.radii.mean(1) / self.usual_radii
        inks = np.log(bank.areas / np.bincount(bank.owner, (usual * spans(bank.strokes)).sum(1)))
        self.moods = np.exp(MOODINESS * (inks - np.median(inks)).clip(-0.4, 0.4))

        jut = (self.bulks / usual).max(1)  # large for a blot
        # Many hands hook the upright of 木; lent to 干, that would make it 于.
        hook = (bank.types == UPRIGHT) * self.bulks[:, -3:].max(1) / np.median(self.bulks, axis=1)
        # A hook that points the wrong way is mostly the next stroke, taken for a hook.
        ours, theirs = ((s[:, -1] - s[:, -4]) @ (1, 1j) for s in (self.paths, bank.standard))
        astray = HOOKED[bank.types] * np.abs(np.angle(ours * theirs.conj()))
        self.doubts = (
            1.5 * bank.flaws
            + 4 * bank.flaws**2
            + 0.3 * oddness**2
            + 4 * (jut / np.median(jut) - 1).clip(0) ** 2
            + 16 * (astray - 0.6).clip(0)
            + 20 * (hook - 1.2).clip(0)
        )

    def _study(self, pen: Pen) -> list[Array]:
        bank = self.bank
        return [
            np.concatenate([Contacts(form).joined_ends for form in bank.forms]),
            np.array([*map(_bulk, bank.outlines, self.paths, bank.radii)]),
            np.concatenate([pen.radii(bank.strokes[r], bank.types[r]) for r in bank.rows]),
        ]

    def handicaps(self, mood: float) -> Array:
        return (self.doubts + 4 * np.log(self.pressures / mood) ** 2).astype(np.float32)

    def shaped(self, layout: Array, chosen: Array) -> Array:
        """The chosen strokes, each brought to its place in a layout."""
        found = (chosen >= 0)[:, None, None]
        scale = (lengths(layout) / lengths(self.expected[chosen])).clip(0.5, 1.2)[:, None, None]
        wanted = layout + OWN_BEND * found * scale * self.bends[chosen]
        return bend(np.where(found, self.paths[chosen], layout), wanted)

    def lend(self, chosen: Array, pen: Array, mood: float) -> Loan:
        """Bring the chosen strokes toward the radii that the pen would have, in this mood."""
        evening = (mood / self.pressures[chosen]) ** EVENNESS
        widening = (pen.mean(1) / self.usual_radii[chosen] * evening)[:, None]
        radii, bulks = (
            np.where(chosen[:, None] >= 0, own[chosen] * widening, mood * pen)
            for own in (self.bank.radii, self.bulks)
        )
        return Loan(chosen, widening, radii, bulks)

    def carry(self, loan: Loan, strokes: Array, types: Array, lighter: Array) -> list[Array]:
        """The donors' real ink on these centrelines, or the pen's, `lighter` point by point."""
        paths, found = self.paths[loan.chosen], loan.chosen >= 0
        onto = stretch_middles(paths, strokes, CORNERS[types])
        warp = Warp(paths, onto, loan.widening * lighter)
        carried = [
            polygon
            for i in np.flatnonzero(found).tolist()
            for polygon in warp(i, self.bank.ink(loan.chosen[i]))
        ]
        # A fine line runs under carried ink too, so that no stroke can break.
        fine = np.where(found, 0.2, 1)[:, None] * loan.radii * lighter
        lines = refine(np.dstack([strokes, np.maximum(fine, FINEST_RADIUS)]))
        return [*sweep(lines[..., :2], lines[..., 2]), *carried]


def _bulk(outline: Array, path: Array, radii: Array) -> Array:
    apart, reach = squared_distances(outline, path), np.zeros(len(path))
    np.maximum.at(reach, apart.argmin(1), np.sqrt(apart.min(1)))
    return np.maximum(radii, 0.92 * reach)
