"""Assemble a character from a retrieved layout, components and strokes."""

import numpy as np

from hanmo.core.data import Array, Glyph
from hanmo.hand.bank import Bank
from hanmo.hand.marks import mark_radii
from hanmo.hand.xu.cases import average
from hanmo.hand.xu.components import Components
from hanmo.hand.xu.layouts import Layouts
from hanmo.hand.xu.shapes import parametrise
from hanmo.hand.xu.strokes import Strokes
from hanmo.ink.curves import refine
from hanmo.ink.raster import PX_PER_EM, fill, sweep
from hanmo.ink.trace import trace
from hanmo.script.standard import Standard

REPEAT = np.array([0.65, 0.35])  # a written character is varied by this much of a generated one [R]


class Xu:
    def __init__(self, bank: Bank) -> None:
        shapes = parametrise(bank.strokes, bank.radii)
        self.written = {c: shapes[rows] for c, rows in zip(bank.characters, bank.rows, strict=True)}
        self.layouts = Layouts(bank)
        self.components = Components(bank, shapes)
        self.strokes = Strokes(bank, shapes)

    def draw(self, form: Standard, random: np.random.Generator, freely: bool = True) -> Glyph:
        """Its cases are always drawn at random, so every form is drawn freely."""
        layout, groups = self.layouts.draw(form.strokes, random)
        strokes = self.strokes.draw(form, layout, random)
        for part, component in self.components.draw(form, random):
            strokes[part] = component
        if form.character in self.written:
            strokes = average(REPEAT, np.stack([self.written[form.character], strokes]))

        # The pen stays down, lightly, between strokes that the layout fused.
        before = np.flatnonzero(np.diff(groups) == 0)
        links = np.linspace(strokes[before, -1], strokes[before + 1, 0], strokes.shape[1], axis=1)
        inked = refine(np.concatenate([strokes, links * (1, 1, 0.6)]))
        ink = fill(list(sweep(inked[..., :2], inked[..., 2] / 2)), PX_PER_EM)
        return Glyph(form.character, 0, trace(ink), strokes[..., :2])

    def draw_mark(self, strokes: Array, random: np.random.Generator) -> tuple[Array, ...]:
        """The paper has none, so they are plain lines of the writer's width."""
        lines = sweep(refine(strokes), mark_radii(strokes, self.strokes.radius))
        return trace(fill(list(lines), PX_PER_EM))
