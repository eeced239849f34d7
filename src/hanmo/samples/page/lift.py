"""Lift one character's ink from the photo, in all the detail that the photo has."""

import cv2
import numpy as np

from hanmo.core.data import Array
from hanmo.samples.cutout import LARGEST_PX
from hanmo.samples.page.finder import PX_PER_EM
from hanmo.samples.page.pieces import Patch
from hanmo.samples.page.tone import tone

MARGIN = PX_PER_EM // 5
LEAST_PX_PER_EM = 128  # coarser ink is enlarged, for smooth edges
PALEST = 0.45  # of its character's darkest ink: a stroke this pale is still a whole stroke
SHARPENING = 2.2


def fitting_zoom(patch: Patch) -> float:
    """From the finder's pixels to those of the lifted ink."""
    seen = patch.marks.view.detail * PX_PER_EM
    return float(np.clip(seen, LEAST_PX_PER_EM, LARGEST_PX)) / PX_PER_EM


def lift(patch: Patch, zoom: float) -> Array:
    """uint8 ink, cropped. The finder says where ink is; the photo says what shape it has."""
    view = patch.marks.view.zoomed(zoom, patch.box(MARGIN))
    amount = tone(view.colours(), zoom * PX_PER_EM).amount(patch.marks.ink)
    amount = cv2.GaussianBlur(amount, (0, 0), max(0.55 / view.detail, 0.2 * zoom))
    own = cv2.dilate(np.uint8(patch.cover(MARGIN) > 0), np.ones((3, 3)))
    found = cv2.resize(
        own * patch.marks.cover[patch.box(MARGIN)], view.size, None, 0, 0, cv2.INTER_CUBIC
    )
    core = found > min(0.5, 0.8 * found.max())

    # Measure from what lies beside the stroke up to the stroke's own darkest.
    bare, reach = np.float32(found < 0.05), int(2.5 * zoom) * 2 + 1
    ground = cv2.blur(amount * bare, (3 * reach,) * 2) / (cv2.blur(bare, (3 * reach,) * 2) + 0.02)
    amount -= ground
    darkest = max(float(np.quantile(amount[core], 0.8)), 0.02)
    peak = cv2.blur(cv2.dilate(amount * core, np.ones((reach, reach))), (reach // 2 + 1,) * 2)
    share = amount / peak.clip(PALEST * darkest, darkest)
    cover = np.minimum(0.5 + SHARPENING * (share - 0.5), 5 * found - 0.6).clip(0, 1)
    left, top, width, height = cv2.boundingRect(np.uint8(cover > 0.5))
    return np.uint8(
        255 * cover[max(top - 1, 0) : top + height + 1, max(left - 1, 0) : left + width + 1]
    )
