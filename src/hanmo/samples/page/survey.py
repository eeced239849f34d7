"""A first look at a photo: where its text is, about how large, and whether light or dark."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from scipy import ndimage

from hanmo.core import workers
from hanmo.core.data import Array
from hanmo.recognise.models import pp_ocr
from hanmo.samples.page.tone import FAINTEST, resized

SIDES = (800, 320, 96)  # to look at, in pixels: for a full page, a few lines, and one character
EM_PER_CORE = 2.2  # the detector marks only the core of a line


@dataclass(frozen=True, slots=True, eq=False)
class Survey:
    """`text` is a small mask of the whole photo, and `px_per_em` is in the photo's pixels."""

    text: Array
    px_per_em: float
    light_ink: bool


def surveys(photo: Array) -> Iterator[Survey]:
    """From looks at several scales, the likeliest first. A whole page can pass for a character."""
    small = resized(photo, SIDES[0] / max(photo.shape))
    if np.ptp(small, axis=(0, 1)).max() < 255 * FAINTEST:
        return
    looks = [(cores, _em(cores)) for side in SIDES if (cores := _cores(small, side)).any()]
    tried: list[float] = []
    for cores, em in sorted(looks, key=lambda look: -look[0].mean() / look[1] ** 0.5):
        if all(abs(np.log(em / other)) > 0.4 for other in tried):
            tried.append(em)
            text = cv2.resize(cores, small.shape[1::-1], interpolation=cv2.INTER_NEAREST) > 0
            yield Survey(text, em * max(photo.shape), _ink_is_light(small, text, em * SIDES[0]))


def _em(cores: Array) -> float:
    """The size of most characters, as a share of the picture's longer side."""
    patches, count = ndimage.label(cores)
    depths = cv2.distanceTransform(np.pad(cores, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
    thick = ndimage.maximum(depths, patches, np.arange(1, count + 1))
    lengths = np.bincount(patches.ravel())[1:] / thick
    usual = np.quantile(thick, 0.5, weights=lengths, method="inverted_cdf")
    return float(EM_PER_CORE * (2 * usual - 1) / max(cores.shape))


def _cores(photo: Array, side: int) -> Array:
    size = [max(1, round(side * n / max(photo.shape) / 32)) * 32 for n in photo.shape[1::-1]]
    seen = cv2.resize(photo, size, interpolation=cv2.INTER_AREA)[..., ::-1] / np.float32(127.5) - 1
    likelihood = pp_ocr("det", workers.cores()).run(None, {"x": seen.transpose(2, 0, 1)[None]})[0][
        0, 0
    ]
    return (likelihood > 0.3).astype(np.uint8)


def _ink_is_light(photo: Array, text: Array, px_per_em: float) -> bool:
    """Paper is what most of a character's surroundings show, and ink is what departs from it."""
    grey = cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY)
    paper = cv2.medianBlur(grey, min(int(1.2 * px_per_em), 127) * 2 + 1)
    return bool(((grey[text] - paper[text].astype(float)) ** 3).mean() > 0)
