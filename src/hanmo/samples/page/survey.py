"""A first look at a photo: where its text is, about how large, and whether light or dark."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy import ndimage

from hanmo.core.data import Array
from hanmo.recognise.models import pp_ocr
from hanmo.samples.page.tone import resized

SIDES = (800, 320, 96)  # to look at, in pixels: for a full page, a few lines, and one character
EM_PER_CORE = 2.2  # the detector marks only the core of a line


@dataclass(frozen=True, slots=True, eq=False)
class Survey:
    """`text` is a small mask of the whole photo, and `px_per_em` is in the photo's pixels."""

    text: Array
    px_per_em: float
    light_ink: bool


def survey(photo: Array) -> Survey | None:
    small = resized(photo, SIDES[0] / max(photo.shape))
    looks = [_cores(small, side) for side in SIDES]
    cores = max(looks, key=lambda cores: cores.mean() * max(cores.shape) ** 0.35)
    patches, count = ndimage.label(cores)
    if not count:
        return None
    depths = cv2.distanceTransform(np.uint8(cores), cv2.DIST_L2, 3)
    numbers = np.arange(1, count + 1)
    thick, areas = ndimage.maximum(depths, patches, numbers), np.bincount(patches.ravel())[1:]
    usual = np.quantile(thick, 0.5, weights=areas / thick, method="inverted_cdf")
    em = EM_PER_CORE * (2 * float(usual) - 1) / max(cores.shape)
    text = cv2.resize(np.uint8(cores), small.shape[1::-1], interpolation=cv2.INTER_NEAREST) > 0
    return Survey(text, em * max(photo.shape), _ink_is_light(small, text, em * SIDES[0]))


def _cores(photo: Array, side: int) -> Array:
    size = [max(1, round(side * n / max(photo.shape) / 32)) * 32 for n in photo.shape[1::-1]]
    seen = cv2.resize(photo, size, interpolation=cv2.INTER_AREA)[..., ::-1] / np.float32(127.5) - 1
    return pp_ocr("det").run(None, {"x": seen.transpose(2, 0, 1)[None]})[0][0, 0] > 0.3


def _ink_is_light(photo: Array, text: Array, px_per_em: float) -> bool:
    """Paper is what most of a character's surroundings show, and ink is what departs from it."""
    grey = cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY)
    paper = cv2.medianBlur(grey, min(int(1.2 * px_per_em), 127) * 2 + 1)
    return bool(((grey[text] - paper[text].astype(float)) ** 3).mean() > 0)
