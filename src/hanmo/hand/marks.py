"""Punctuation, digits and letters, planned in the writer's slant and size."""

import unicodedata
from dataclasses import replace

import numpy as np

from hanmo.core.data import Array, Glyph
from hanmo.hand.bank import Bank
from hanmo.ink.curves import boxes, lengths, norm
from hanmo.ink.trace import bounds
from hanmo.ink.warp import ripple
from hanmo.script.compose import moved_to
from hanmo.script.lettering import BASELINE, design, is_designed
from hanmo.script.marks import FOOT, is_narrow
from hanmo.script.standard import USUAL_CENTRE
from hanmo.script.stroke_types import TYPES

SIDE_BEARING = 0.035
UNSTEADY = 0.009  # how far a mark strays from its design
BROADEST = 0.029  # the radius past which a pen is eased
LEVEL = "—…‥～_-–=□○△◇☆→←↑↓"  # these would look wrong askew


class Marks:
    def __init__(self, bank: Bank) -> None:
        chords = (bank.strokes[:, -1] - bank.strokes[:, 0]) @ (1, 1j)
        bar, upright = (
            np.median(np.r_[0, np.angle(chords[bank.types == TYPES.index(name)] / way)])
            for name, way in (("横", 1), ("竖", 1j))
        )
        sizes = [np.ptp(bank.strokes[r], axis=(0, 1)).max() for r in bank.rows]
        size = np.median(np.divide(sizes, [form.size.max() for form in bank.forms]))
        self.size = float(np.clip(size, 0.75, 1.05))
        self.lean, self.rise = np.tan(np.clip([upright, -bar / 2], -0.3, 0.3)).tolist()

    def plan(self, mark: str, random: np.random.Generator) -> Array:
        """Its centrelines. A letter keeps its foot on the baseline, and other marks their place."""
        strokes = design(mark)
        middle = boxes(strokes.reshape(-1, 2)).mean(0)
        strokes = ripple(random, UNSTEADY)(strokes)
        if mark not in LEVEL:
            strokes = strokes @ (self.size * np.array([(1, -self.rise), (-self.lean, 1)]))
        strokes += middle - boxes(strokes.reshape(-1, 2)).mean(0)
        if is_narrow(mark) and not unicodedata.combining(mark):
            strokes[..., 1] += (1 - self.size) * (BASELINE - middle[1])
        return strokes


def seated(glyph: Glyph, drop: float | None = None) -> Glyph:
    """A mark where it belongs in its cell, or with the width that it needs if it is Latin.

    `drop` says where a written one was on its page, which counts only if the mark has no design.
    """
    mark, (low, high) = glyph.character, bounds(glyph.outline)
    (x, y), (width, height) = (low + high) / 2, high - low
    if drop is not None:
        x, y = np.add(USUAL_CENTRE, (0, drop))
        if is_designed(mark):
            x, y = boxes(design(mark).reshape(-1, 2)).mean(0)
    if is_designed(mark) and abs(design(mark)[..., 1].max() - BASELINE) < 0.025 and is_narrow(mark):
        y = FOOT + 0.005 - height / 2
    if unicodedata.combining(mark):
        return replace(moved_to(glyph, (-0.22, 0.3)), advance=0.0)
    advance = min(width + 2 * SIDE_BEARING, 1) if is_narrow(mark) else 1.0
    return replace(moved_to(glyph, (advance / 2 if is_narrow(mark) else x, y)), advance=advance)


def mark_radii(strokes: Array, pen_radius: float) -> Array:
    """(strokes, 1): a broad pen is eased, or small loops would fill; a dot is pressed."""
    length, closed = lengths(strokes), norm(strokes[:, -1] - strokes[:, 0]) < 0.05
    radii = np.full(len(strokes), min(pen_radius, (pen_radius + 2 * BROADEST) / 3))
    radii = np.where(closed, np.minimum(radii, length / 28), radii)
    return np.where(length < 0.04, 0.9 * pen_radius + 0.016, radii)[:, None]


def plain_types(strokes: Array) -> Array:
    """Each stroke's type by its heading; -1 if it is curved, or goes no way that a type does."""
    chords, length = (strokes[:, -1] - strokes[:, 0]) @ (1, 1j), lengths(strokes)
    degrees = np.angle(chords, deg=True)
    kinds = {
        "点": (length < 0.3) & (degrees > 20) & (degrees < 70),
        "横": np.abs(degrees) < 20,
        "竖": (degrees > 45) & (degrees < 108),
        "撇": degrees >= 108,
    }
    types = np.select([*kinds.values()], [*map(TYPES.index, kinds)], -1)
    return np.where((np.abs(chords) > 0.96 * length) & (length > 0.1), types, -1)
