import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import glyph_ink, overlap, picture_ink, written

from hanmo.core.data import Glyph
from hanmo.ink.curves import lengths, mend, resample
from hanmo.ink.raster import SCANLINES, Picture, area, fill, sweep
from hanmo.ink.trace import flatten, trace
from hanmo.ink.warp import Warp
from hanmo.script.charsets import gb2312

SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)


def inked_area(picture):
    return picture.cover.sum() / picture.px_per_em**2


def test_overlaps_count_once_and_reversed_polygons_cut_holes():
    assert inked_area(fill([SQUARE, SQUARE + 0.5], 50)) == pytest.approx(1.75, 0.01)
    assert inked_area(fill([SQUARE, 0.25 + SQUARE[::-1] / 2], 50)) == pytest.approx(0.75, 0.01)


@given(st.floats(0, 6.28), st.floats(0.01, 0.08))
def test_a_swept_disc_covers_a_capsule(angle, radius):
    line = np.linspace(0, 0.5, 9)[None, :, None] * (np.cos(angle), np.sin(angle))
    expected = radius + np.pi * radius**2
    scanline = (0.5 + 2 * radius) / (300 * SCANLINES)  # by which a level edge may be off
    assert inked_area(fill(list(sweep(line, np.full((1, 9), radius))), 300)) == pytest.approx(
        expected, 0.02, abs=scanline
    )


@given(st.sampled_from(gb2312()), st.floats(0.025, 0.06))
def test_an_outline_drawn_again_covers_its_ink(character, pen):
    image = written(character, pen, side=400)
    outline = trace(Picture(1 - np.asarray(image) / 255, np.zeros(2), 400))
    ink, again = picture_ink(image), glyph_ink(Glyph(character, 0, outline))
    assert (ink & again).sum() / (ink | again).sum() > 0.9
    assert sum(map(len, outline)) < 900


def test_outlines_run_clockwise_and_counters_the_other_way():
    outline = trace(fill([SQUARE, 0.25 + SQUARE[::-1] / 2], 200))
    assert sorted(area(flatten(c)) for c in outline) == pytest.approx([-0.25, 1], 0.01)


def test_resampling_spaces_points_evenly():
    corner = resample(np.array([[(0, 0), (3, 0), (3, 1.0)]]), 5)
    assert corner[0] == pytest.approx(np.array([(0, 0), (1, 0), (2, 0), (3, 0), (3, 1)]), abs=1e-6)
    assert lengths(corner) == pytest.approx([4])


def test_mending_bridges_an_untrusted_bump():
    line = np.c_[np.arange(20.0), np.zeros(20)]
    bump = (np.abs(np.arange(20) - 10) < 3)[:, None] * (0, 1)
    assert mend(line + bump, 1.0 - bump[:, 1]) == pytest.approx(line, abs=0.01)


def test_a_warp_stretches_a_stroke_but_not_its_width():
    old = np.linspace((0.3, 0.5), (0.6, 0.5), 25)[None]
    new = np.linspace((0.5, 0.1), (0.5, 0.9), 25)[None]
    radii = np.full((1, 25), 0.04)
    moved = fill(Warp(old, new, np.ones((1, 25)))(0, list(sweep(old, radii))), 300)
    assert overlap(moved.cover > 0.5, fill(list(sweep(new, radii)), 300).cover > 0.5) > 0.9
