"""How much light the marks on a page absorb, whatever its lighting and colours."""

from dataclasses import dataclass
from functools import reduce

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
        """How much of this ink each pixel may hold: 0 on paper and about 1 in a stroke.

        A mark that lets through a colour which the ink absorbs, as a red seal does, holds little.
        """
        absorbed = np.flatnonzero(ink > 0.7 * ink.max())
        shares = [self.density[..., colour] / ink[colour] for colour in absorbed]
        return np.minimum(
            reduce(np.add, shares) / len(shares), 1.15 * reduce(np.minimum, shares) + 0.05
        )

    def tint(self, ink: Array) -> Array:
        """The (rows, columns, 3) colour that this ink does not explain, in units of its density."""
        unit = ink / np.linalg.norm(ink)
        return cv2.transform(self.density, (np.eye(3) - np.outer(unit, unit)) / np.linalg.norm(ink))

    def channels(self, ink: Array, where: Array, px_per_em: float) -> Array:
        """What the finder sees: colour along and across the ink's, shade, amount and long lines."""
        darkness = cv2.transform(self.density, (ink / (ink @ ink))[None])
        light = cv2.cvtColor(self.paper, cv2.COLOR_RGB2GRAY)
        shade = light / np.float32(np.median(light[where]) if where.any() else 255) - 1
        lines = _long_lines(darkness, px_per_em)
        layers = [darkness, *cv2.split(self.tint(ink)), shade, self.amount(ink), lines]
        return np.array(layers, np.float32).clip(-2, 2)


def _long_lines(darkness: Array, px_per_em: float) -> Array:
    """The darkness that runs on, level or plumb, for further than any stroke does."""
    grey = (128 * darkness.clip(0, 1.99)).astype(np.uint8)
    thick, found = cv2.dilate(grey, np.ones((3, 3))), np.zeros_like(grey)
    reach = round(px_per_em)
    along = np.linspace(-reach, reach, 17)
    for slope in np.linspace(-0.12, 0.12, 9):
        probe = np.zeros((2 * reach + 1,) * 2, np.uint8)
        probe[np.rint(reach + slope * along).astype(int), np.rint(reach + along).astype(int)] = 1
        for kernel in (probe, probe.T.copy()):
            opened = cv2.morphologyEx(
                thick, cv2.MORPH_OPEN, kernel, borderType=cv2.BORDER_CONSTANT, borderValue=0
            )
            cv2.max(found, opened, found)
    return np.minimum(found, grey) / np.float32(128)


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
