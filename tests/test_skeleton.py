import cv2
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from support import HARD, picture_ink, written

from hanmo.gan.skeleton import expand, skeleton, skeleton_loss, soft_skeleton, thin


def textbook(ink):
    """Zhang and Suen's rules, pixel by pixel."""
    image = np.pad(ink, 1).astype(int)
    ring = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
    while True:
        before = image.sum()
        for first in (True, False):
            marked = []
            for y, x in np.argwhere(image):
                p2, _, p4, _, p6, _, p8, _ = p = [image[y + dy, x + dx] for dy, dx in ring]
                steps = sum(p[k - 1] == 0 and p[k] == 1 for k in range(8))
                products = (p2 * p4 * p6, p4 * p6 * p8) if first else (p2 * p4 * p8, p2 * p6 * p8)
                if 2 <= sum(p) <= 6 and steps == 1 and products == (0, 0):
                    marked.append((y, x))
            for place in marked:
                image[place] = 0
        if image.sum() == before:
            return image[1:-1, 1:-1] > 0


def bar(rows, columns, margin=3):
    """Black on white, as a batch of one."""
    ink = np.pad(np.ones((rows, columns), np.float32), margin)
    return 1 - 2 * torch.tensor(ink)[None, None]


@pytest.mark.parametrize(
    ("shape", "row", "columns"),
    [
        ((2, 10), 0, range(1, 9)),
        ((3, 10), 1, range(1, 8)),
        ((6, 20), 2, range(3, 17)),
        ((2, 2), 0, ()),
    ],
)
def test_bars_thin_as_in_the_textbook(shape, row, columns):
    assert thin(torch.ones(shape, dtype=torch.bool)).nonzero().tolist() == [
        [row, c] for c in columns
    ]


@given(arrays(bool, st.tuples(st.integers(1, 3), st.integers(1, 14), st.integers(1, 14))))
def test_any_batch_thins_as_its_pictures_do_alone(batch):
    assert np.array_equal(thin(torch.tensor(batch)), [textbook(ink) for ink in batch])


def test_characters_and_blots_thin_pixel_for_pixel():
    noise = np.random.default_rng(0).random((3, 64, 64))
    blots = [
        cv2.blur(field, (size, size)) > 0.49 for size, field in zip((1, 3, 7), noise, strict=True)
    ]
    batch = np.array([picture_ink(written(c, pen=0.08, side=64)) for c in HARD] + blots)
    assert np.array_equal(thin(torch.tensor(batch)), [textbook(ink) for ink in batch])


def test_the_channel_is_dark_on_white_and_carries_no_gradient():
    images = (0.01 * bar(3, 10)).repeat(1, 3, 1, 1).requires_grad_()  # just either side of mid-grey
    thinned = skeleton(images)
    channel = expand(images, thinned)[0, 3]
    assert not thinned.requires_grad
    assert (channel == -1).nonzero().tolist() == [[4, c] for c in range(4, 11)]
    assert (channel == 1).sum() == channel.numel() - 7


def test_the_soft_skeleton_of_a_bar_is_its_middle_row():
    found = soft_skeleton((1 - bar(3, 10)) / 2, rounds=3)[0, 0]
    assert found.nonzero().tolist() == [[4, c] for c in range(4, 12)]
    assert found.sum() == 8


@pytest.mark.parametrize(("mode", "pixels"), [("none", 7), ("straight-through", 7), ("soft", 8)])
def test_losing_a_stroke_costs_the_length_of_its_skeleton(mode, pixels):
    real = bar(3, 10)
    blank = torch.ones_like(real)
    assert skeleton_loss(blank, real, skeleton(real), mode) == pytest.approx(pixels / (9 * 16))
    assert skeleton_loss(real, real, skeleton(real), mode) == 0


def test_only_the_differentiable_modes_darken_a_faint_stroke():
    real = bar(3, 10)
    faint = (0.25 * real + 0.75).requires_grad_()
    assert not skeleton_loss(faint, real, skeleton(real), "none").requires_grad
    for mode in ("straight-through", "soft"):
        (slope,) = torch.autograd.grad(skeleton_loss(faint, real, skeleton(real), mode), faint)
        assert slope[real < 0].sum() > 0
