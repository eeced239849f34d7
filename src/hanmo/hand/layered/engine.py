"""Plan every stroke of a character, ink the plan, check the ink, and try again if it is wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from hanmo.core.data import Array, Glyph
from hanmo.hand.bank import Bank
from hanmo.hand.layered.check import Plan, faults
from hanmo.hand.layered.contacts import Contacts
from hanmo.hand.layered.donors import UPRIGHT, Donors
from hanmo.hand.layered.edge import Edge
from hanmo.hand.layered.layout import Layout
from hanmo.hand.layered.ligatures import Ligatures
from hanmo.hand.layered.pen import Pen
from hanmo.hand.layered.retrieval import NEVER, NO_DONOR, Costs, Description, choose
from hanmo.hand.layered.spacing import Care, arrange, thinning
from hanmo.hand.layered.twins import Twin, keep_longer_bars, set_apart
from hanmo.hand.marks import mark_radii, plain_types
from hanmo.ink.curves import smooth
from hanmo.ink.raster import FINE_PX_PER_EM, Picture, fill, place, sweep
from hanmo.ink.separate import pen_width
from hanmo.ink.trace import trace
from hanmo.script.standard import Standard

CHANCE = 0.3  # blurs the choice of donors, so that variants and attempts differ
FREEDOM = 2
REHEARSALS = 24


@dataclass(frozen=True, slots=True)
class Attempt:
    more_paper: float  # between strokes
    thinnest: float  # the least share of its width that a crowded stroke keeps
    weight: float = 1  # of the whole character's ink
    retreat: float = 0  # how far toward the standard form
    mend: bool = False  # whether to redraw the edge, which can wear a hairline through


ATTEMPTS = (
    Attempt(0, 0.6, mend=True),
    Attempt(0.004, 0.5, mend=True),
    Attempt(0.008, 0.45, 0.95),
    Attempt(0.012, 0.4, 0.88),
    Attempt(0.012, 0.4, 0.8),
    Attempt(0.012, 0.4, 0.75, retreat=0.3),
    Attempt(0.015, 0.3, 0.7, retreat=0.6),
    Attempt(0.015, 0.3, 0.6, retreat=1),
    Attempt(0.015, 0.3, 0.45, retreat=1),
    Attempt(0.030, 0.3, 0.45, retreat=0.6),
    Attempt(0.005, 0.3, 0.45, retreat=1),
    Attempt(0.030, 0.3, 0.45, retreat=1),
)


@dataclass(frozen=True, slots=True, eq=False)
class Brief:
    """What every attempt at a character starts from."""

    form: Standard
    layout: Array
    contacts: Contacts
    twins: list[Twin]
    costs: Costs


class Layered:
    def __init__(self, bank: Bank) -> None:
        self.bank, self.layout, self.pen = bank, Layout(bank), Pen(bank)
        self.donors, self.care = Donors(bank, self.layout, self.pen), Care.of(bank)
        self.ligatures = Ligatures(bank, self.donors.expected, self.pen.radius)
        self.edge = Edge(bank)
        self.size = self.weight = 1.0
        self.size, self.weight = bank.recall("rehearsal", self._calibrate)[0].tolist()

    def draw(self, form: Standard, random: np.random.Generator, freely: bool = False) -> Glyph:
        tried = []
        for attempt, plan, ink in self.attempts(form, random, freely):
            tried.append((faults(plan, ink), ink, plan, attempt))
            if not tried[-1][0]:
                break
        wrong, ink, plan, attempt = min(tried, key=lambda result: len(result[0]))
        return Glyph(
            form.character,
            0,
            trace(ink),
            plan.strokes,
            faults=wrong,
            retreated=attempt.retreat > 0,
            strain=len(tried) - 1 + plan.misfit,
        )

    def draw_mark(self, strokes: Array, random: np.random.Generator) -> tuple[Array, ...]:
        """Straight strokes borrow the writer's real ink; curves and dots have their pen's."""
        donors, types = self.donors, plain_types(strokes)
        plain, types = types >= 0, np.where(types >= 0, types, UPRIGHT)
        wanted = Description.of(strokes, types, np.zeros((len(types), 2)), np.arange(len(types)))
        costs = Costs.between(wanted, donors.description).shape + 2 * donors.handicaps(1)
        costs += random.standard_normal(costs.shape)
        chosen = np.where(plain & (costs.min(1) < NO_DONOR), costs.argmin(1), -1)
        pen = self.pen.radii(strokes, types)
        pen = (pen / pen.mean(1, keepdims=True)).clip(0.7, 1.25)
        pen *= mark_radii(strokes, self.weight * self.pen.radius)
        polygons = donors.carry(donors.lend(chosen, pen, 1), strokes, types, np.ones(pen.shape))
        return trace(self.edge.finish(polygons, random, mend=True))

    def attempts(
        self, form: Standard, random: np.random.Generator, freely: bool = False
    ) -> Iterator[tuple[Attempt, Plan, Picture]]:
        """Ever more careful drawings of a character, all in one mood."""
        brief, mood = self._brief(form), random.choice(self.donors.moods)
        for nth, attempt in enumerate(ATTEMPTS, 1):
            chance = (
                (nth + FREEDOM * freely)
                * CHANCE
                * random.standard_normal(len(self.bank.types), np.float32)
            )
            chosen = choose(brief.costs, self.donors.handicaps(mood) + chance)
            yield attempt, *self._ink(brief, chosen, mood, attempt, random)

    def _calibrate(self) -> list[list[float]]:
        for _ in range(2):  # crowded strokes are thinned again, so one round falls short
            self._rehearse()
        return [[self.size, self.weight]]

    def _rehearse(self) -> None:
        """Write some samples from the others, and make up what they lack in size and weight."""
        bank, random, lacks = self.bank, np.random.default_rng(0), []
        for row in range(0, len(bank.rows), -(-len(bank.rows) // REHEARSALS)):
            sample, own, mood = bank.samples[row], bank.owner == row, self.donors.moods[row]
            brief = self._brief(bank.forms[row], ~own)
            chosen = choose(brief.costs, self.donors.handicaps(mood) + NEVER * own)
            _, ink = self._ink(brief, chosen, mood, ATTEMPTS[0], random)
            real = place(sample.ink, sample.px_per_em, np.zeros(2), ink.px_per_em)
            lacks.append(_measure(real) - _measure(ink))
        size, area, width = np.mean(lacks, 0)
        self.size = float(np.clip(self.size * np.exp(size), 0.85, 1.15))
        self.weight = float(np.clip(self.weight * np.exp((area - size + width) / 2), 0.8, 1.25))

    def _brief(self, form: Standard, usable: Array | bool = True) -> Brief:
        contacts, owner = Contacts(form), np.zeros(len(form.types))
        wanted = Description.of(form.strokes, form.types, contacts.joined_ends, owner)
        layout, twins = set_apart(form, lambda form: self.size * self.layout.place(form, usable))
        return Brief(form, layout, contacts, twins, Costs.between(wanted, self.donors.description))

    def _ink(
        self,
        brief: Brief,
        chosen: Array,
        mood: float,
        attempt: Attempt,
        random: np.random.Generator,
    ) -> tuple[Plan, Picture]:
        form, donors = brief.form, self.donors
        care = replace(self.care, paper=self.care.paper + attempt.more_paper)
        if brief.twins:  # any liberty could make it the other character
            care = Care(care.paper)

        strokes = donors.shaped(brief.layout, chosen)
        plain = smooth(form.strokes, 1.0) - form.strokes.mean((0, 1))
        strokes = keep_longer_bars(
            strokes + attempt.retreat * (plain - strokes), form, brief.contacts
        )
        pen = attempt.weight * self.weight * self.pen.radii(strokes, form.types)
        loan = donors.lend(chosen, pen, mood)
        size = np.ptp(strokes, axis=(0, 1)) + 0.1
        strokes = arrange(strokes, loan.radii, loan.bulks, brief.contacts, care)
        strokes *= size / (np.ptp(strokes, axis=(0, 1)) + 0.1)
        strokes += form.centre - (strokes.min((0, 1)) + strokes.max((0, 1))) / 2

        contacts = brief.contacts.on(strokes)
        lighter = thinning(strokes, loan.bulks, contacts, care, attempt.thinnest)
        radii, links = loan.radii * lighter, np.zeros((0, 2, 3))
        if not (brief.twins or attempt.retreat):
            links = self.ligatures.draw(form, strokes, radii, chosen)
        touching = contacts.gaps(strokes) < contacts.room(loan.bulks * lighter) + care.paper / 2
        tips = strokes.reshape(-1, 2)[contacts.a[contacts.tip & care.tips_touch & touching]]
        joins = np.concatenate([tips, links[..., :2].reshape(-1, 2)])
        misfits = brief.costs.shape[np.arange(len(chosen)), chosen] + donors.doubts[chosen]
        misfit = float(
            np.where(chosen < 0, NO_DONOR, misfits).mean() / NO_DONOR + (1 - lighter).mean()
        )
        plan = Plan(strokes, radii, contacts, joins, brief.twins, misfit)

        polygons = donors.carry(loan, strokes, form.types, lighter)
        polygons.extend(sweep(links[..., :2], links[..., 2]))
        if self.bank.dry[self.bank.owner[chosen[chosen >= 0]]].any():  # its edges are real
            return plan, fill(polygons, FINE_PX_PER_EM)
        return plan, self.edge.finish(polygons, random, attempt.mend)


def _measure(ink: Picture) -> Array:
    """The logarithms of the ink's longer side, its area and its pen's width, in pixels."""
    inked = np.argwhere(ink.cover > 0.5)
    return np.log([np.ptp(inked, axis=0).max() + 1, len(inked), pen_width(ink.cover)])
