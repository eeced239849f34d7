"""Plan every stroke of a character, then ink the plan."""

import numpy as np

from hanmo.core.data import Array
from hanmo.hand.bank import Bank
from hanmo.hand.layered.contacts import Contacts
from hanmo.hand.layered.donors import Donors
from hanmo.hand.layered.frame import Frame
from hanmo.hand.layered.layout import Layout
from hanmo.hand.layered.pen import Pen
from hanmo.hand.layered.retrieval import NEVER, Costs, Description, choose
from hanmo.hand.layered.spacing import arrange, keep_longer_bars, thinning
from hanmo.ink.curves import lengths, refine, smooth
from hanmo.ink.raster import fill, sweep
from hanmo.ink.warp import Warp, bend, stretch_middles
from hanmo.script.standard import CORNERS, Standard, standard

CHANCE = 0.3  # blurs the choice of donors, so that variants differ
OWN_SHAPE, OWN_PLACE = 0.6, 0.25  # how much of a donor's own bend, and place in its run, is kept
EVENNESS = 0.8  # how much of a donor's lighter or heavier pressure is taken out
REHEARSALS = 32
THINNEST_RADIUS = 0.0035


class Layered:
    def __init__(self, bank: Bank) -> None:
        self.bank, self.layout, self.pen = bank, Layout(bank), Pen(bank)
        self.donors, self.frame = Donors(bank, self.layout, self.pen), Frame(bank)
        self.weight = 1.0  # for the rehearsal
        self.weight = self._rehearse()

    def draw(self, form: Standard, random: np.random.Generator) -> tuple[Array, list[Array]]:
        chance = CHANCE * random.standard_normal(len(self.bank.types), np.float32)
        return self._draw(form, self.donors.handicaps + chance)

    def _rehearse(self) -> float:
        """Write some samples again from the others' strokes: how much more ink has the original?"""
        bank, ratios = self.bank, []
        for sample in range(0, len(bank.rows), -(-len(bank.rows) // REHEARSALS)):
            handicaps = np.where(bank.owner == sample, NEVER, self.donors.handicaps)
            _, ink = self._draw(standard(bank.characters[sample]), handicaps)
            ratios.append(bank.areas[sample] * 96**2 / fill(ink, 96).cover.sum())
        return float(np.mean(ratios).clip(0.85, 1.12))

    def _draw(self, form: Standard, handicaps: Array) -> tuple[Array, list[Array]]:
        contacts = Contacts(form)
        wanted = Description.of(
            form.strokes, form.types, contacts.joined_ends, np.zeros(len(form.types))
        )
        costs = Costs.between(wanted, self.donors.description)
        chosen = choose(costs, handicaps)
        return self._ink(form, contacts, self._plan(form, costs, chosen), chosen)

    def _plan(self, form: Standard, costs: Costs, chosen: Array) -> Array:
        """The layout, plus the habits of all similar strokes, plus those of the chosen one."""
        donors, found = self.donors, chosen >= 0
        base = self.layout.place(form.strokes, form.types)
        scale = (lengths(base)[:, None] / donors.lengths).clip(0.5, 1.2)
        weights = np.exp(-np.minimum(costs.in_context() + 2 * self.bank.flaws, 40))
        weights /= weights.sum(1, keepdims=True) + 1
        habit = np.tensordot(weights * scale, donors.habits, 1)

        own = donors.habits[chosen] * scale[np.arange(len(chosen)), chosen, None, None] - habit
        shift = own.mean(1)
        run = np.r_[0, np.cumsum(np.diff(chosen) != 1)]
        together = np.equal.outer(run, run)
        within_run = shift - together @ shift / together.sum(1, keepdims=True)
        own = OWN_SHAPE * (own - shift[:, None]) + OWN_PLACE * within_run[:, None]
        trust = found / np.maximum(1, donors.oddness[chosen] / 1.5)

        paths = np.where(found[:, None, None], donors.paths[chosen], smooth(form.strokes, 1.0))
        return bend(paths, base + habit + own * trust[:, None, None])

    def _ink(
        self, form: Standard, contacts: Contacts, plan: Array, chosen: Array
    ) -> tuple[Array, list[Array]]:
        """Carry each donor's ink onto the plan, at an even weight; use the pen for the rest."""
        donors, found = self.donors, (chosen >= 0)[:, None]
        pen = self.weight * self.pen.radii(plan, form.types)
        widening = pen.mean(1) / donors.usual_radii[chosen] / donors.pressures[chosen] ** EVENNESS
        radii = np.where(found, self.bank.radii[chosen] * widening[:, None], pen)

        bulks = np.where(found, donors.bulks[chosen] * widening[:, None], pen)
        plan = keep_longer_bars(self.frame.fit(plan, form), form, contacts)
        plan = self.frame.fit(arrange(plan, radii, bulks, contacts), form)
        lighter = thinning(plan, bulks, contacts)
        paths = donors.paths[chosen]
        warp = Warp(
            paths, stretch_middles(paths, plan, CORNERS[form.types]), widening[:, None] * lighter
        )
        carried = [warp(i, self.bank.outlines[row]) for i, row in enumerate(chosen) if row >= 0]
        # A fine line runs under carried ink too, so that no stroke can break.
        fine = np.where(found, np.minimum(0.35 * pen, radii), pen) * lighter
        lines = refine(np.dstack([plan, np.maximum(fine, THINNEST_RADIUS)]))
        return plan, [*sweep(lines[..., :2], lines[..., 2]), *carried]
