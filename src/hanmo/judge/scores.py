"""The figures of `hanmo evaluate`. Row k of every set of pictures shows the same character."""

from dataclasses import dataclass

import numpy as np
from PIL import Image
from scipy.spatial.distance import pdist, squareform
from skimage.metrics import mean_squared_error, structural_similarity

from hanmo.core.data import Array

MOST_DECIBELS = 100.0  # identical pictures would have an infinite PSNR
THUMBNAIL_PX, MOST_COMPARED = 16, 2000


@dataclass(frozen=True, slots=True)
class Scores:
    """A figure is None where it has no meaning, or was not asked for."""

    fid: float | None
    mse: float | None
    psnr: float | None
    ssim: float | None
    legible: float | None
    variety: float | None


def pixel_scores(made: Array, truth: Array) -> tuple[float, float, float]:
    """The means over the pictures of MSE, PSNR and SSIM, on pixels from 0 to 1."""
    errors, similarities = [], []
    for picture, true in zip(made, truth, strict=True):
        pair = picture / 255, true / 255
        errors.append(mean_squared_error(*pair))
        similarities.append(
            structural_similarity(
                *pair, data_range=1, gaussian_weights=True, sigma=1.5, use_sample_covariance=False
            )
        )
    decibels = -10 * np.log10(np.maximum(errors, 10 ** (-MOST_DECIBELS / 10)))
    return float(np.mean(errors)), float(decibels.mean()), float(np.mean(similarities))


def variety(made: Array, truth: Array) -> float | None:
    """How far a picture is from its nearest fellow, against that for the truth. 0 is collapse."""
    among_true = _nearest_distance(truth)
    return _nearest_distance(made) / among_true if among_true else None


def _nearest_distance(pixels: Array) -> float:
    """Thumbnails ignore the faint noise by which a collapsed generator's pictures still differ."""
    some = pixels[:: -(-len(pixels) // MOST_COMPARED)]
    small = np.array([Image.fromarray(picture).resize((THUMBNAIL_PX,) * 2) for picture in some])
    distances = squareform(pdist(small.reshape(len(some), -1)))
    np.fill_diagonal(distances, np.inf)
    return float(distances.min(1).mean()) if len(some) > 1 else 0.0
