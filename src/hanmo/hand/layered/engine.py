"""Plan every stroke of a character, then ink the plan."""

import numpy as np

from hanmo.core.data import Array
from hanmo.hand.bank import Bank
from hanmo.hand.layered.layout import Layout
from hanmo.hand.layered.pen import Pen
from hanmo.hand.layered.retrieval import Costs, Description, choose
from hanmo.hand.layered.spacing import Spacing
from hanmo.hand.layered.tune import T
from hanmo.ink.curves import lengths, norm, smooth
from hanmo.ink.raster import sweep
from hanmo.ink.warp import Warp
from hanmo.script.standard import Standard


class Layered:
    def __init__(self, bank: Bank) -> None:
        self.bank, self.layout, self.pen = bank, Layout(bank), Pen(bank)
        self.written = Description.of(bank.standard, bank.types, bank.owner)
        self.paths = smooth(bank.strokes, 1.0)
        self.expected = np.concatenate([self._expected(rows) for rows in bank.rows])
        self.habits = self.paths - self.expected
        self.lengths = lengths(self.expected)
        usual = np.concatenate([self.pen.radii(bank.strokes[r], bank.types[r]) for r in bank.rows])
        self.usual = usual.mean(1)
        self.pressure = bank.radii.mean(1) / self.usual
        self.oddness = norm(self.habits - self.habits.mean(1, keepdims=True)).max(1) / (
            self.lengths + 0.1
        )
        self.oddness /= np.median(self.oddness) + 1e-9
        self.handicaps = np.float32(
            T["flaw"] * bank.flaws
            + T["stray"] * self.oddness**2
            + T.get("press", 4) * np.log(self.pressure) ** 2
        )

    def _expected(self, rows: slice) -> Array:
        """A sample's predicted strokes, at the place and size it happened to be written."""
        predicted = self.layout.place(smooth(self.bank.standard[rows], 1.0), self.bank.types[rows])
        predicted, path = predicted - predicted.mean((0, 1)), self.paths[rows]
        return predicted * (predicted * path).sum() / (predicted**2).sum() + path.mean((0, 1))

    def draw(self, form: Standard, random: np.random.Generator) -> tuple[Array, list[Array]]:
        wanted = Description.of(form.strokes, form.types, np.zeros(len(form.types)))
        costs = Costs.between(wanted, self.written)
        chance = T["noise"] * random.standard_normal(len(self.handicaps), np.float32)
        donors = choose(costs, self.handicaps + chance)
        found = donors >= 0

        base = self.layout.place(smooth(form.strokes, 1.0), form.types)
        scale = (lengths(base)[:, None] / self.lengths).clip(0.5, 1.2)
        weights = np.exp(-costs.in_context() - 2 * self.bank.flaws)
        weights /= weights.sum(1, keepdims=True) + T["shrink"]
        habit = ((weights * scale) @ self.habits.reshape(len(self.habits), -1)).reshape(base.shape)
        own = self.habits[donors] * scale[np.arange(len(donors)), donors, None, None] - habit
        shift = own.mean(1, keepdims=True)
        run = np.r_[0, np.cumsum(np.diff(donors) != 1)]
        same = np.equal.outer(run, run)
        run_shift = (same @ shift[:, 0] / same.sum(1, keepdims=True))[:, None]
        own = T["shape"] * (own - shift) + T["place"] * (shift - run_shift)
        trust = found / np.maximum(1, self.oddness[donors] / 1.5)
        plan = base + habit + own * trust[:, None, None]

        radii = T["weight"] * self.pen.radii(plan, form.types)
        widening = (radii.mean(1) / self.usual[donors] / self.pressure[donors] ** T["even"])[
            :, None
        ]
        radii = np.where(found[:, None], self.bank.radii[donors] * widening, radii)
        spacing = Spacing(form.strokes)
        if T.get("arrange", 1):
            plan = spacing.arrange(plan, radii)
        thinning = spacing.thinning(plan, radii)

        warp = Warp(self.paths[donors], plan, widening * thinning)
        swept = sweep(plan, radii * thinning)
        return plan, [
            warp(i, self.bank.outlines[donor]) if donor >= 0 else swept[i]
            for i, donor in enumerate(donors)
        ]
