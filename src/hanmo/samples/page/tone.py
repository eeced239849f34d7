"""How much light the marks on a page absorb, whatever its lighting and colours."""

from dataclasses import dataclass

import cv2
import numpy as np

from hanmo.core.data import Array

PAPER_PX_PER_EM = 24  # enough to see paper between strokes
FAINTEST = 0.06


@dataclass(frozen=True, slots=True, eq=False)
class Tone:
    """A picture's `paper`, as if nothing were on it, and the share of light that marks absorb."""

    paper: Array
    density: Array

    def ink(self, where: Array) -> Array:
        """The density, in each colour, of the stronger marks within a mask."""
        marks = self.density[where][:: where.sum() // 50_000 + 1]
        if not len(marks):
            return np.full(3, FAINTEST, np.float32)
        strength = marks.sum(1)
        colour = marks[strength >= np.quantile(strength, 0.93)].mean(0).clip(1e-3)
        return colour * max(1, FAINTEST / colour.max())

    def amount(self, ink: Array) -> Array:
        """How much of this ink each pixel holds: 0 on paper and about 1 in a stroke."""
        return cv2.transform(self.density, (ink / (ink @ ink))[None])

    def channels(self, ink: Array, where: Array) -> Array:
        """What the finder sees: ink, colour that is not the ink's, and how unlike paper it is."""
        unit = ink / np.linalg.norm(ink)
        mix = np.vstack([unit, np.eye(3) - np.outer(unit, unit)]) / np.linalg.norm(ink)
        light = self.paper.mean(2)
        shade = light / (np.median(light[where]) if where.any() else 255) - 1
        return np.dstack([cv2.transform(self.density, mix), shade]).clip(-2, 2).astype(np.float32)


def tone(colours: Array, px_per_em: float) -> Tone:
    """Of uint8 RGB with dark ink. Paper is whatever is lightest within most of a character."""
    zoom = min(1, PAPER_PX_PER_EM / px_per_em)
    small = cv2.GaussianBlur(resized(colours, zoom), (0, 0), 0.6)
    reach = int(0.4 * zoom * px_per_em) * 2 + 1
    bare = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8))
    paper = cv2.resize(bare, colours.shape[1::-1], interpolation=cv2.INTER_LINEAR).clip(12)
    return Tone(paper, 1 - cv2.divide(colours, paper, dtype=cv2.CV_32F))


def resized(picture: Array, zoom: float) -> Array:
    size = [max(1, round(zoom * side)) for side in picture.shape[1::-1]]
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC)
