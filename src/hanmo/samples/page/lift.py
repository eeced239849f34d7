"""Lift one character's ink from the photo, in all the detail that the photo has."""

from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from hanmo.core.data import Array
from hanmo.ink.separate import without_dust
from hanmo.samples.cutout import LARGEST_PX
from hanmo.samples.page.finder import PX_PER_EM
from hanmo.samples.page.pieces import Patch
from hanmo.samples.page.tone import tone

MARGIN = PX_PER_EM // 5
LEAST_PX_PER_EM = 128  # coarser ink is enlarged, for smooth edges
PALEST = 0.45  # of its character's darkest ink: a stroke this pale is still a whole stroke
SHARPENING = 2.2
TINTED = 0.08  # more foreign colour than this is not noise


@dataclass(frozen=True, slots=True, eq=False)
class Lifted:
    """`ink` is as in `Sample`, and `bounds` as in `Patch`. `blur` is its edges' width in ems."""

    ink: Array
    px_per_em: float
    bounds: Array
    blur: float

    def with_ink(self, ink: Array) -> Self:
        """Other ink in the same place, cropped."""
        left, top, width, height = cv2.boundingRect((ink > 127).astype(np.uint8))
        low = np.maximum((left - 1, top - 1), 0)
        ink = ink[low[1] : top + height + 1, low[0] : left + width + 1]
        corners = np.array([low, low + ink.shape[::-1]]) * PX_PER_EM / self.px_per_em
        return replace(self, ink=ink, bounds=self.bounds[0] + corners)


def lift(patch: Patch) -> Lifted:
    """The finder says where the ink is; the photo says what shape it has."""
    marks, box = patch.marks, patch.box(MARGIN)
    px_per_em = float(np.clip(marks.view.detail * PX_PER_EM, LEAST_PX_PER_EM, LARGEST_PX))
    zoom = px_per_em / PX_PER_EM
    view = marks.view.zoomed(zoom, box)
    light = tone(view.colours(), px_per_em)
    amount = cv2.GaussianBlur(light.amount(marks.ink), (0, 0), max(0.55 / view.detail, 0.15 * zoom))
    own = cv2.dilate((patch.cover(MARGIN) > 0).astype(np.uint8), np.ones((3, 3)))
    found = cv2.resize(own * marks.cover[box], view.size, interpolation=cv2.INTER_CUBIC)
    share = _share(amount, found, zoom)
    shape = _mended(share, found, light.tint(marks.ink), zoom)
    believed = _believed(shape, found, marks.cover[box], zoom)
    cover = np.minimum(0.5 + SHARPENING * (shape - 0.5), believed).clip(0, 1)
    if cover.max() <= 0.5:
        cover = found.clip(0) / found.max()
    cover *= cv2.dilate(without_dust(cover).astype(np.uint8), np.ones((5, 5)))

    steepest = np.quantile(np.hypot(*np.gradient(share))[cover > 0.1], 0.9)
    blur = 0.4 / max(steepest * px_per_em, 1)
    bounds = np.array([(box[1].start, box[0].start), (box[1].stop, box[0].stop)])
    ink = np.rint(255 * cover).astype(np.uint8)
    return Lifted(ink, px_per_em, bounds, float(blur)).with_ink(ink)


def _believed(shape: Array, found: Array, text: Array, zoom: float) -> Array:
    """Over a half where the finder saw enough of the ink that the photo shows.

    A little is enough, so that hairlines survive, unless dark rules lie around the `text`.
    """
    coarse = cv2.GaussianBlur(shape.clip(0, 1), (0, 0), 0.55 * zoom)
    bare = cv2.dilate(text, np.ones((3, 3))) < 0.2
    around = cv2.resize(coarse, text.shape[::-1], interpolation=cv2.INTER_AREA)[bare]
    enough = np.interp(np.quantile(around, 0.97) if len(around) else 0, (0.2, 0.45), (0.35, 0.9))
    return 0.5 + 5 * (found - np.maximum(enough * coarse, 0.17))


def _mended(share: Array, found: Array, tint: Array, zoom: float) -> Array:
    """Under a seal or a coloured rule the photo misleads, and the finder's guess is the better.

    Near one, the finder may only fill gaps: a seal's paste shows less on ink than on paper.
    """
    near, around = (int(zoom) * 2 + 1,) * 2, (int(5 * zoom) * 2 + 1,) * 2
    foreign = np.abs(cv2.blur(tint[..., 0] - tint[..., 1], near))  # JPEG keeps blue too coarsely
    noise = max(TINTED, 3 * np.median(foreign[found > 0.5 * found.max()]))
    under = cv2.blur(cv2.dilate((foreign > noise).astype(np.float32), np.ones(near)), near)
    share = np.maximum(share, 0.95 * found * cv2.dilate(under, np.ones(around)))
    return share + under * (found - share)


def _share(amount: Array, found: Array, zoom: float) -> Array:
    """How far each pixel is from what lies beside its stroke to that stroke's own darkest."""
    core, bare = found > min(0.5, 0.8 * found.max()), (found < 0.05).astype(np.float32)
    reach = int(2.5 * zoom) * 2 + 1
    around = (3 * reach, 3 * reach)
    amount = amount - cv2.blur(amount * bare, around) / (cv2.blur(bare, around) + 0.02)
    darkest = max(float(np.quantile(amount[core], 0.8)), 0.02)
    peak = cv2.blur(cv2.dilate(amount * core, np.ones((reach, reach))), (reach // 2 + 1,) * 2)
    return amount / peak.clip(PALEST * darkest, darkest)
