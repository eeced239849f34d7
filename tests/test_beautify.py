from itertools import pairwise

import numpy as np
import pytest
from PIL import Image
from support import folder_of, overlap, path_of, picture_ink, written
from test_pad import pad_of

import hanmo
from hanmo.hand.beauty import beautified
from hanmo.hand.store import load_hand
from hanmo.ink.separate import pen_width


def test_ink_moves_by_degrees_and_keeps_its_pen(hand):
    sample, parts = next(example for example in hand.examples if example[0].character == "永")
    model = path_of("永", slant=0.3, squash=0.7)
    steps = [beautified(sample, parts, model, amount) for amount in np.linspace(0, 1, 11)]
    assert steps[0] is sample
    assert min(overlap(a.ink > 127, b.ink > 127) for a, b in pairwise(steps)) > 0.75
    goal = picture_ink(written("永", pen=0.07, slant=0.3, squash=0.7))
    far, nearer, near = (overlap(step.ink > 127, goal) for step in steps[::5])
    assert far + 0.05 < nearer < near - 0.05
    before, *after = (pen_width(step.ink / 255) / step.px_per_em for step in steps)
    assert after == pytest.approx([before] * 10, rel=0.12)


def test_a_hand_moves_toward_the_standard_or_a_master(tmp_path):
    mine = folder_of(tmp_path / "mine", "永九", slant=0.3, joined=[1])
    (mine / "stop.pad").write_bytes(pad_of("。", [[(0.2, 0.8)]]))
    master = folder_of(tmp_path / "master", "永九", slant=-0.3, pen=0.08)
    for model, slant in ((None, 0), (master, -0.3)):
        report = hanmo.beautify(mine, tmp_path / "me.hanmo", master=model, amount=1)
        assert (report.written, report.skipped, report.unmoved) == ("。九永", (), "")
        examples = load_hand(report.path).examples
        assert len(examples) == 2
        for sample, _ in examples:
            goal = picture_ink(written(sample.character, slant=slant))
            assert overlap(sample.ink > 127, goal) > 0.55
    assert report.sheet == tmp_path / "me-beautified.png" and Image.open(report.sheet).height > 300


def test_a_bad_amount_or_an_input_as_output_is_refused(saved, tmp_path):
    for amount in (-0.1, 2, float("nan")):
        with pytest.raises(hanmo.HanmoError, match="choose 0 to 1"):
            hanmo.beautify(saved, tmp_path / "a.hanmo", amount=amount)
    for samples, master in ((saved, None), (tmp_path, saved)):
        with pytest.raises(hanmo.HanmoError, match="would be lost"):
            hanmo.beautify(samples, saved, master=master)
