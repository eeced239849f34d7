"""The pen's path through a glyph that came without one."""

from dataclasses import replace

import numpy as np

from hanmo.core.data import Glyph, Sample
from hanmo.ink.curves import resample, smooth
from hanmo.ink.pieces import middle_lines
from hanmo.ink.raster import PX_PER_EM
from hanmo.ink.trace import painted
from hanmo.recognise.decompose import Decomposition, decompose
from hanmo.script.standard import POINTS, has_standard, standard


def with_strokes(glyph: Glyph) -> Glyph:
    """In standard order where those strokes fit its ink; otherwise its middle lines, top first."""
    if glyph.strokes is not None or not glyph.outline:
        return glyph
    ink, character = painted(glyph.outline, PX_PER_EM), glyph.character
    if has_standard(character):
        found = decompose(Sample(character, (255 * ink.cover).astype(np.uint8), PX_PER_EM, ""))
        if isinstance(found, Decomposition):
            middle = ink.corner + np.array(ink.cover.shape[::-1]) / PX_PER_EM / 2
            return replace(glyph, strokes=found.strokes + middle - standard(character).centre)
    lines = [resample(line[None], POINTS)[0] for line in middle_lines(ink)]
    lines = [line if line[0].sum() <= line[-1].sum() else line[::-1] for line in lines]
    lines = lines or [np.tile(glyph.points.mean(0), (POINTS, 1))]
    return replace(glyph, strokes=smooth(np.array(sorted(lines, key=lambda s: s[0].sum())), 0.7))
