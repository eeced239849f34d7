"""The check of each glyph's strokes, and the redrawing that follows it."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import ndimage
from support import EXAMPLE, folder_of, glyph_ink

import hanmo
from hanmo.cli import fonts as commands
from hanmo.hand.hand import learn_hand
from hanmo.hand.layered import engine
from hanmo.hand.layered.check import faults
from hanmo.hand.writer import Writer
from hanmo.ink.curves import norm
from hanmo.samples.read import read_samples
from hanmo.script.charsets import gb2312
from hanmo.script.standard import standard
from tools.synthetic.faults import broken, fused, missing


@pytest.fixture(scope="module")
def method(hand):
    return Writer(hand).method


def sound(method, character):
    attempts = method.attempts(standard(character), np.random.default_rng(0))
    return next((plan, ink) for _, plan, ink in attempts if not faults(plan, ink))


@pytest.mark.parametrize(
    ("plant", "named"), [(missing, "missing"), (broken, "broken"), (fused, "run together")]
)
def test_planted_faults_are_caught_and_named(method, plant, named):
    random, caught = np.random.default_rng(0), []
    for character in gb2312()[::450]:
        plan, ink = sound(method, character)
        for spoiled in filter(None, (plant(plan, ink, random) for _ in range(3))):
            caught.append(any(named in fault for fault in faults(plan, spoiled)))
    assert len(caught) >= 10 and np.mean(caught) >= 0.9


def test_a_hook_that_closes_its_box_is_caught(method):
    plan, ink = sound(method, "肚")
    point, wall = plan.strokes[1, -1], plan.strokes[0]
    floor = np.linspace(point, wall[norm(wall - point).argmin()], 40)
    x, y = np.rint(ink.to_px(floor)).astype(int).T
    line = np.zeros_like(ink.cover)
    line[y, x] = 1
    closed = replace(ink, cover=np.maximum(ink.cover, ndimage.maximum_filter(line, 11)))
    assert "strokes 1 and 2 run together" in faults(plan, closed)


def test_a_filled_counter_is_caught(method):
    plan, ink = sound(method, "口")
    blot = ndimage.binary_fill_holes(ndimage.maximum_filter(ink.cover > 0.5, 9))
    assert faults(plan, replace(ink, cover=blot.astype(np.float32))) == ("a counter is filled in",)


@pytest.mark.parametrize(
    ("character", "twin"), ["未末", "末未", "土士", "日曰", "曰日", "己巳", "巳己", "天夫"]
)
def test_a_twin_drawn_in_place_of_a_character_is_caught(method, character, twin):
    (plan, _), (other, ink) = sound(method, character), sound(method, twin)
    mistaken = replace(plan, strokes=other.strokes, radii=other.radii)
    assert f"it is too like {twin}" in faults(mistaken, ink)


def test_a_thick_marker_is_redrawn_until_its_strokes_part(tmp_path):
    writer = Writer(learn_hand(read_samples([folder_of(tmp_path, "大人山工力", pen=0.11)])[0]))
    first = [next(writer.method.attempts(standard(c), np.random.default_rng(0))) for c in "赢囊蠢"]
    assert any(faults(plan, ink) for _, plan, ink in first)
    assert not any(writer.write(character).faults for character in "赢囊蠢")
    assert ndimage.label(glyph_ink(writer.write("洲")))[1] >= 7


def test_what_retreats_or_still_fails_is_reported(tmp_path, monkeypatch, capsys):
    (chars := tmp_path / "chars.txt").write_text("永一赢", "utf-8")
    monkeypatch.setattr(engine, "ATTEMPTS", (engine.Attempt(-0.1, 1, retreat=1),))
    report = hanmo.font(EXAMPLE / "永.png", tmp_path / "a.ttf", chars=chars, variants=1)
    assert report.retreated == "一赢" and list(report.faulty) == ["赢"]
    commands.font([EXAMPLE / "永.png"], output=tmp_path / "b.ttf", chars=[str(chars)], variants=1)
    warned = capsys.readouterr().err
    assert "keep their strokes right: 2" in warned and "Look at 赢" in warned
