import json
import math
import shutil

import numpy as np
import pytest
from PIL import Image
from support import EXAMPLE, TWENTY, folder_of, run, written

import hanmo
from benchmarks.verification import equal_error_rate, rescanned
from hanmo.hand.hand import Hand, learn_hand
from hanmo.hand.store import save_hand
from hanmo.judge.verifier.model import Rows, calibrated, compare, shipped


def kept(entries, path):
    save_hand(Hand(tuple(entries)), path)
    return path


@pytest.fixture(scope="module")
def halves(hand, tmp_path_factory):
    folder = tmp_path_factory.mktemp("halves")
    return kept(hand.entries[:14], folder / "a.hanmo"), kept(hand.entries[14:], folder / "b.hanmo")


@pytest.fixture(scope="module")
def stranger(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stranger")
    pictures = folder_of(folder / "pen", TWENTY[:8], pen=0.06)
    return hanmo.learn(pictures, folder / "pen.hanmo").path


def test_a_writer_is_known_by_other_characters_and_a_stranger_is_not(halves, stranger):
    own, other = hanmo.verify(*halves), hanmo.verify(halves[0], stranger)
    assert (own.known, own.characters, own.shared) == (14, 10, "")
    assert own.probability > 0.9 and other.probability < 0.02
    assert other.verdict == "Very unlike this writer"
    for report in (own, other):
        total = sum(item.log_ratio for item in report.evidence)
        assert report.probability == pytest.approx(1 / (1 + math.exp(-total)))
        assert 0.0009 < report.probability < 0.9991


def test_another_scanner_and_pen_do_not_make_another_writer(hand, halves, tmp_path):
    again = learn_hand([rescanned(sample) for sample, _ in hand.entries[14:]])
    assert hanmo.verify(halves[0], kept(again.entries, tmp_path / "c.hanmo")).probability > 0.5


def test_the_evidence_names_what_differs(stranger, tmp_path):
    leaning = folder_of(tmp_path / "leaning", TWENTY[8:14], pen=0.06, slant=0.3)
    ratios = {item.trait: item.log_ratio for item in hanmo.verify(stranger, leaning).evidence}
    assert min(ratios, key=ratios.get) in ("slant", "direction")
    assert ratios["slant"] < 0 < ratios["pressure"]


def test_more_characters_say_more_and_the_sides_can_be_swapped(hand):
    rows, model = Rows.of(hand.examples), shipped()

    def score(known, questioned):
        return calibrated(model, compare(model, known, questioned)[0]).sum()

    singles = [score(rows[:14], rows[n : n + 1]) for n in range(14, 24)]
    assert np.isfinite(singles).all() and np.mean(singles) < score(rows[:14], rows[14:])
    assert score(rows[:14], rows[14:]) == pytest.approx(score(rows[14:], rows[:14]))


def test_a_single_stroke_can_be_questioned(saved, tmp_path):
    written("一", pen=0.07).save(tmp_path / "一.png")
    report = hanmo.verify(saved, tmp_path / "一.png")
    assert report.characters == 1 and all(math.isfinite(e.log_ratio) for e in report.evidence)


def test_mistakes_are_explained_and_no_sample_is_overwritten(hand, saved, tmp_path):
    with pytest.raises(hanmo.HanmoError, match=r"few\.hanmo gives too few .* at least 5"):
        hanmo.verify(kept(hand.entries[:4], tmp_path / "few.hanmo"), saved)
    with pytest.raises(hanmo.HanmoError, match=r"end it in \.png"):
        hanmo.verify(saved, saved, output=tmp_path / "a.jpg")
    sample = shutil.copy(EXAMPLE / "永.png", tmp_path)
    for questioned in (sample, tmp_path):
        with pytest.raises(hanmo.HanmoError, match="would be lost"):
            hanmo.verify(saved, questioned, output=sample)


def test_the_command_gives_its_evidence_and_needs_no_torch(halves, tmp_path):
    (tmp_path / "torch.py").write_text("raise ImportError")
    done = run("verify", *halves, "-o", "why.png", "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["probability"] == pytest.approx(
        hanmo.verify(*halves).probability
    )
    assert Image.open(tmp_path / "why.png").convert("L").getextrema()[0] < 50


def test_the_equal_error_rate():
    assert equal_error_rate(np.arange(10, 20), np.arange(10)) == 0
    assert equal_error_rate(np.arange(8, 18), np.arange(10)) == pytest.approx(0.1)
