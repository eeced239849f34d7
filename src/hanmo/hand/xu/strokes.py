"""Retrieve a shape for each stroke from the writer's strokes of its type."""

import numpy as np

from hanmo.core.data import Array
from hanmo.hand.bank import Bank
from hanmo.hand.xu.cases import average, distinctive, draw, stability
from hanmo.hand.xu.shapes import kinds, parametrise, shape_distance
from hanmo.hand.xu.topology import context_distance, contexts, into_boxes
from hanmo.ink.curves import boxes
from hanmo.script.standard import Standard

POOR_FIT = 0.6  # strokes with more flaws than this are rejected
TOLERANCE = 0.004  # a stroke that an average of others matches this well is not stored
MOST_STORED = 48  # of each type
SHORTLIST = 8  # θsha is dear, so it is measured only for the nearest by θctx [R]


class Strokes:
    def __init__(self, bank: Bank, shapes: Array) -> None:
        self.radius = float(np.median(bank.radii))
        self.shapes = shapes.copy()
        self.shapes[..., :2] -= boxes(shapes).mean(1, keepdims=True)
        self.contexts = np.concatenate([contexts(shapes[rows]) for rows in bank.rows])
        self.stability = np.zeros(len(shapes))
        self.stored: dict[int, Array] = {}
        kind_of = kinds(bank.standard, bank.types)
        cleanest = np.argsort(bank.flaws, kind="stable")[: (bank.flaws < POOR_FIT).sum()]
        for kind in np.unique(kind_of[cleanest]):
            rows = cleanest[kind_of[cleanest] == kind]
            kept = self.stored[kind] = rows[distinctive(self.shapes[rows], TOLERANCE, MOST_STORED)]
            self.stability[kept] = stability(self.shapes[kept], self.shapes[rows], shape_distance)

    def draw(self, form: Standard, layout: Array, random: np.random.Generator) -> Array:
        """Strokes in the layout's boxes. A type never written is Kai's, at the writer's width."""
        drawn = parametrise(form.strokes, self.radius)
        context = contexts(drawn)
        pairs = [
            (index, row)
            for index, kind in enumerate(kinds(form.strokes, form.types))
            if (rows := self.stored.get(kind)) is not None
            for row in rows[
                context_distance(context[index], self.contexts[rows]).argsort()[:SHORTLIST]
            ]
        ]
        if pairs:
            wanted, rows = np.array(pairs).T
            overall = context_distance(context[wanted], self.contexts[rows])
            overall += shape_distance(drawn[wanted], self.shapes[rows])  # θovl = θctx + θsha
            for index in np.unique(wanted):
                own = rows[wanted == index]
                picked, weights = draw(overall[wanted == index], self.stability[own], random)
                drawn[index] = average(weights, self.shapes[own[picked]])
        drawn[..., :2] = into_boxes(drawn[..., :2], boxes(drawn), layout)
        return drawn
