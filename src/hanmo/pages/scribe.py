"""Put lines on the paper as a hand does: never quite level, and never quite one size."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from hanmo.core.data import Array
from hanmo.pages.lines import Measure
from hanmo.pages.page import Colour, Letter, Line
from hanmo.pages.signs import Sign

# Along the line, across it, in size and in turn. Drift is slow, and jitter is each sign's own.
DRIFT, JITTER = np.array([0, 0.028, 0.028, 0.006]), np.array([0.01, 0.014, 0.02, 0.016])
MOST_STRETCH = 0.12  # of each gap, to fill a line
EDGE = 0.05  # that ink keeps from the page's


@dataclass(frozen=True, slots=True)
class Scribe:
    measure: Measure
    ink: Colour
    looseness: float
    random: np.random.Generator

    def line(
        self,
        signs: list[Sign],
        start: tuple[float, float],
        page: Array,
        size: float = 1,
        fill: float = 0,
    ) -> Line:
        """Write from `start`, at `size`, and stretch toward the length `fill` if that is near."""
        measure, vertical = self.measure, self.measure.vertical
        starts, reached = [], 0.0
        for sign in signs:
            starts.append(measure.start(reached, sign))
            reached = starts[-1] + measure.slot(sign).length
        edges = size * np.array([*starts, reached])
        if fill and not measure.cell:
            gives = np.r_[0, [_gives(a, b) for a, b in pairwise(signs)], 0]
            edges += gives.cumsum() * np.clip(
                (fill - edges[-1]) / max(gives.sum(), 1), 0, MOST_STRETCH
            )
        rows = [row for row, sign in enumerate(signs) if sign.glyph]
        drawn = [signs[row] for row in rows]
        matrices = self._matrices(drawn, edges[rows], start, size) if drawn else np.zeros((0, 3, 2))
        letters = [
            Letter(sign.glyph, matrix, sign.colour or self.ink)
            for sign, matrix in zip(drawn, _on_the_page(matrices, drawn, page), strict=True)
            if sign.glyph
        ]
        edges *= min(1, (page[int(vertical)] - start[vertical]) / max(edges[-1], 1))  # many spaces
        text = list(zip((sign.text for sign in signs), np.diff(edges).tolist(), strict=True))
        return Line(letters, text, start, vertical, size)

    def _matrices(
        self, signs: list[Sign], starts: Array, start: tuple[float, float], size: float
    ) -> Array:
        """Points are complex here, and so a turn and a change of size are one factor."""
        way = 1j if self.measure.vertical else 1
        slots = [self.measure.slot(sign) for sign in signs]
        origin, squeeze = np.array([(slot.origin, slot.squeeze) for slot in slots]).T
        narrow = np.array([sign.narrow for sign in signs])
        waves = self.random.uniform(0.15, 0.7, (2, 1, 4)) * starts[:, None]
        drift = np.sin(waves + self.random.uniform(0, 7, (2, 1, 4))).mean(0) * DRIFT
        jitter = self.random.normal(size=(len(signs), 4)).clip(-2, 2) * JITTER
        along, across, growth, turn = self.looseness * (drift + jitter / (1 + narrow[:, None])).T

        middle = np.array([sign.box.mean(0) for sign in signs]) @ (1, 1j)
        upright = ~narrow & self.measure.vertical  # Latin lies on its side in a column
        offset = np.where(upright, middle.imag - 1j * (middle.real - 0.5), middle - 0.5j)
        offset = squeeze * offset.real + origin + along + 1j * (offset.imag + across)
        centre = complex(*start) + way * (starts + size * offset)
        down = 1j * size * np.exp(growth + 1j * turn) * np.where(upright, 1, way)
        right = -1j * down * squeeze
        corner = centre - right * middle.real - down * middle.imag
        return np.stack([right, down, corner], 1).view(float).reshape(-1, 3, 2)


def _gives(sign: Sign, after: Sign) -> bool:
    """Whether the gap between two signs may widen."""
    return sign.text.isspace() or not (
        sign.narrow or after.narrow or sign.text == after.text in "—…"
    )


def _on_the_page(matrices: Array, signs: list[Sign], page: Array) -> Array:
    """Move any glyph that would cross the page's edge, and shrink it if it must be."""
    boxes = np.array([sign.box for sign in signs]).reshape(-1, 2, 2)
    half = (np.diff(boxes, axis=1) / 2 @ np.abs(matrices[:, :2]))[:, 0]
    middle = boxes.mean(1, keepdims=True)
    centre = (middle @ matrices[:, :2])[:, 0] + matrices[:, 2]
    zoom = np.minimum((page / 2 - EDGE) / (half + 1e-9), 1).min(1, keepdims=True)
    linear, reach = matrices[:, :2] * zoom[..., None], zoom * half + EDGE
    corner = centre.clip(reach, page - reach)[:, None] - middle @ linear
    return np.concatenate([linear, corner], 1)
