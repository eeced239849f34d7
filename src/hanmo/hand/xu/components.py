"""Retrieve a character's radical, and the rest of it, from the ones that the writer wrote [R]."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from hanmo.core.data import Array
from hanmo.hand.bank import Bank
from hanmo.hand.xu.cases import average, draw
from hanmo.hand.xu.topology import into_boxes, topology, topology_distance
from hanmo.ink.curves import boxes
from hanmo.script.standard import Standard, standard

SAME = 0.17  # θtopo per stroke, between standard forms, within which two components are one


class Components:
    """The bank rows and standard topologies of written components, by their stroke types."""

    def __init__(self, bank: Bank, shapes: Array) -> None:
        self.bank, self.shapes = bank, shapes
        found = defaultdict(list)
        for character, rows in zip(bank.characters, bank.rows, strict=True):
            form = standard(character)
            for part in [*_parts(form), np.arange(len(form.types))]:
                if bank.flaws[rows][part].max() < 1:
                    found[tuple(form.types[part])].append(
                        (rows.start + part, _topology(form.strokes[part]))
                    )
        self.cases = {
            k: [np.array(c) for c in zip(*cases, strict=True)] for k, cases in found.items()
        }

    def draw(self, form: Standard, random: np.random.Generator) -> Iterator[tuple[Array, Array]]:
        """For each component that was written: its strokes' indices, and those strokes in place."""
        for part in _parts(form):
            if (cases := self.cases.get(tuple(form.types[part]))) is None:
                continue
            distances = topology_distance(_topology(form.strokes[part]), cases[1])
            if not (same := distances < SAME * len(part)).any():
                continue
            picked, weights = draw(distances[same], np.ones(same.sum()), random)
            rows = cases[0][same][picked]
            strokes = self.shapes[rows]
            old = boxes(self.bank.standard[rows].reshape(len(rows), -1, 2))
            new = boxes(form.strokes[part].reshape(1, -1, 2))
            points = strokes[..., :2].reshape(len(rows), -1, 2)
            strokes[..., :2] = into_boxes(points, old, new).reshape(*strokes.shape[:-1], 2)
            yield part, average(weights, strokes)


def _parts(form: Standard) -> list[Array]:
    parts = (np.flatnonzero(form.in_radical), np.flatnonzero(~form.in_radical))
    return [part for part in parts if 1 < len(part) < len(form.types)]


def _topology(strokes: Array) -> Array:
    """Within the component's own square."""
    return topology(boxes(strokes / (np.ptp(strokes, axis=(0, 1)) + 0.05)))
