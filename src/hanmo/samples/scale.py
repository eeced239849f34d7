"""Bring one source's characters to one scale, so that relative size and pen weight survive."""

from collections.abc import Sequence

import numpy as np

from hanmo.core.data import Array, Sample
from hanmo.samples.cutout import Cutout
from hanmo.script.standard import has_standard, standard

USUAL_SIZE = 0.82  # of a character with no standard form
LARGEST_SIZE = 0.96  # nine in ten characters are kept within this
ODD_SIZE = 1.9  # times larger or smaller than usual: a picture taken from another distance


def to_one_scale(cutouts: Sequence[Cutout], one_page: bool = False) -> list[Sample]:
    """Marks have no usual size, so they take the scale of the characters on their page."""
    if not cutouts:
        return []
    full = [cutout for cutout in cutouts if cutout.drop is None]
    scales = dict(zip(full, _scales(full, one_page), strict=True)) if full else {}
    usual = np.median([scale / cutout.file_px for cutout, scale in scales.items()] or 0)
    return [
        Sample(
            c.character,
            c.ink,
            float(scales.get(c) or usual * c.file_px or c.canvas),
            c.source,
            c.confirmed,
            c.drop,
            c.trajectory,
        )
        for c in cutouts
    ]


def _scales(cutouts: Sequence[Cutout], one_page: bool) -> Array:
    pens = np.array([cutout.pen for cutout in cutouts])
    # Crops of one scan share a pixel size; cells saved at several resolutions share a canvas.
    # The pen is the same throughout, so it shows which of the two is the true ruler.
    rulers = np.array([(cutout.file_px, cutout.canvas) for cutout in cutouts]).T
    ruler = min(rulers, key=lambda ruler: round(np.log(pens / ruler).std(), 6))

    sizes_px = np.array([max(cutout.ink.shape) for cutout in cutouts])
    as_standard = sizes_px / [_expected_size(cutout.character) for cutout in cutouts]
    px_per_em = ruler * np.sort(as_standard / ruler)[len(cutouts) // 2]
    odd = as_standard > ODD_SIZE * px_per_em
    if not one_page:  # there, a title may be too large, but what is small was written so
        odd |= as_standard < px_per_em / ODD_SIZE
    px_per_em = np.where(odd, as_standard, px_per_em)
    return px_per_em * max(1, np.percentile(sizes_px / px_per_em, 90) / LARGEST_SIZE)


def _expected_size(character: str) -> float:
    return standard(character).size.max() + 0.03 if has_standard(character) else USUAL_SIZE
