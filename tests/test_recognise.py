import numpy as np
import pytest
from PIL import Image
from support import path_of, written

from hanmo.core.data import Sample
from hanmo.ink.raster import fill
from hanmo.recognise.decompose import Decomposition, decompose
from hanmo.recognise.label import Misfit
from hanmo.recognise.specks import without_specks
from hanmo.script.standard import standard


def sample(label, image):
    ink = 255 - np.asarray(image)
    return Sample(
        label, np.asarray(Image.fromarray(ink).crop(Image.fromarray(ink).getbbox())), 160, ""
    )


@pytest.mark.parametrize("character", "永我春谢都")
def test_strokes_are_found_in_order_with_their_width(character):
    manner = {"slant": 0.2, "squash": 0.85}
    found, truth = (
        decompose(sample(character, written(character, 0.04, **manner))),
        path_of(character, **manner),
    )
    truth += standard(character).centre - (truth.min((0, 1)) + truth.max((0, 1))) / 2
    assert (
        np.linalg.norm(found.strokes - truth, axis=-1).mean(1).max() < 0.04
    )  # within a pen's width
    assert (found.radii[found.flaws < 0.5][:, [0, -1]] > 0.008).all()  # ends stop inside the ink
    assert np.median(found.radii) == pytest.approx(0.02, 0.15)
    assert np.median(found.flaws) < 0.3


def test_a_crossing_belongs_to_both_strokes_and_leaves_no_lump():
    found = decompose(sample("十", written("十", 0.06)))
    upright = fill([found.outlines[1]], 300).cover.sum(1) / 300
    assert upright[25:-25] == pytest.approx(0.06, abs=0.008)


@pytest.mark.parametrize(
    ("label", "truth"), [("永", "和"), ("时", "時"), ("河", "林"), ("一", "三")]
)
def test_a_wrong_label_is_caught_and_the_right_one_named(label, truth):
    assert decompose(sample(label, written(truth))) == Misfit(truth)
    assert isinstance(decompose(sample(truth, written(truth))), Decomposition)


def test_blots_and_noise_are_misfits():
    noise = np.random.default_rng(0).random((150, 150)) > 0.5
    for ink in (np.ones((130, 130)), noise):
        assert isinstance(decompose(Sample("永", np.uint8(255 * ink), 160, "")), Misfit)


@pytest.mark.parametrize(("character", "is_dot"), [("王", False), ("主", True)])
def test_a_blot_is_erased_only_if_the_character_has_no_dot_there(character, is_dot):
    ink = 255 - np.asarray(written("主", pen=0.06))
    top = np.flatnonzero(ink.any(1))[0]
    rows, columns = np.indices(ink.shape)
    ink = np.where(rows < top + 32, 255 * (np.hypot(rows - top - 12, columns - 102) < 6), ink)
    kept = without_specks(character, np.uint8(ink), 160)
    assert kept[top + 12, 102] == 255 * is_dot
    assert (kept[top + 32 :] == ink[top + 32 :]).all()
