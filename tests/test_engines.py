import numpy as np
import pytest
from PIL import Image
from scipy import ndimage
from support import (
    EXAMPLE,
    HARD,
    counters,
    cropped,
    folder_of,
    glyph_ink,
    overlap,
    picture_ink,
    written,
)

from hanmo.hand.hand import learn_hand
from hanmo.hand.writer import Writer
from hanmo.ink.curves import lengths
from hanmo.ink.separate import pen_width
from hanmo.samples.read import read_samples
from hanmo.script.standard import standard, standard_characters


def learned(folder):
    return learn_hand(read_samples([folder])[0])


@pytest.fixture(scope="module")
def writer(hand):
    return Writer(hand)


@pytest.fixture(scope="module", params=["default", "xu"])
def either(hand, request):
    return Writer(hand, request.param)


def test_written_characters_appear_as_written(either):
    for character in "永我都":
        original = picture_ink(Image.open(EXAMPLE / f"{character}.png"))
        assert overlap(glyph_ink(either.write(character)), original) > 0.9


@pytest.mark.parametrize("character", "㬎" + standard_characters()[::400])
def test_every_stroke_is_inked_within_the_em(either, character):
    glyph = either.write(character, variant=1)
    points = np.concatenate(glyph.outline)
    assert points.min() >= 0 and points.max() <= 1
    assert len(glyph.strokes) == len(standard(character).strokes)
    x, y = np.moveaxis((glyph.strokes * 400).astype(int), -1, 0)
    assert ndimage.binary_dilation(glyph_ink(glyph), iterations=3)[
        y, x
    ].all()  # corners are rounded


def test_a_seed_repeats_and_variants_differ(either):
    for character in "永谢":
        first, again, second = (glyph_ink(either.write(character, v, 5)) for v in (0, 0, 1))
        assert (first == again).all()
        assert 0.3 < overlap(first, second) < 0.97
    assert overlap(glyph_ink(either.write("谢", 0, 5)), glyph_ink(either.write("谢", 0, 6))) < 0.97


@pytest.mark.parametrize("character", HARD + "回田目")
def test_counters_stay_open(writer, character):
    plain = picture_ink(written(character, 0.03, side=400, size=1))
    assert counters(glyph_ink(writer.write(character))) >= counters(plain, least=300)


@pytest.mark.parametrize(
    ("character", "pieces"), [("三", 3), ("川", 3), ("小", 3), ("王", 1), ("井", 1), ("汁", 4)]
)
def test_strokes_neither_fuse_nor_fall_apart(writer, character, pieces):
    assert ndimage.label(glyph_ink(writer.write(character)))[1] == pieces


def test_near_twins_stay_distinct(writer):
    for variant in range(4):
        bars = {c: lengths(writer.write(c, variant).strokes) for c in "土士未末"}
        assert bars["土"][0] < bars["土"][2] and bars["士"][0] > bars["士"][2]
        assert bars["未"][0] < bars["未"][1] and bars["末"][0] > bars["末"][1]
        assert [counters(glyph_ink(writer.write(c, variant))) for c in "己已巳"] == [0, 0, 1]


def test_generated_characters_match_written_ones_in_size_and_weight(writer):
    def measure(characters):
        inks = [cropped(glyph_ink(writer.write(c))) for c in characters]
        return np.median([(max(ink.shape), pen_width(ink)) for ink in inks], 0)

    assert measure("松波念佳香别法妈草明星起") == pytest.approx(
        measure("林河思信秋到好地春都家建"), 0.12
    )


@pytest.mark.parametrize("pen", [0.015, 0.07])
def test_slant_proportion_and_pen_are_learned(tmp_path, pen):
    manner = {"pen": pen, "slant": 0.25, "squash": 0.75}
    writer = Writer(learned(folder_of(tmp_path, "永和我春山好地信", **manner)))
    scores = []
    for character in "李字的村天":
        truth, ours = picture_ink(written(character, **manner)), glyph_ink(writer.write(character))
        scores.append((overlap(ours, truth), overlap(picture_ink(written(character, pen)), truth)))
        weights = [pen_width(ink) / max(cropped(ink).shape) for ink in (ours, truth)]
        assert weights[0] == pytest.approx(weights[1], 0.25)
    ours, standard_form = np.mean(scores, 0)
    assert ours > 2 * standard_form


@pytest.mark.parametrize(("method", "only"), [("default", "永"), ("xu", "永"), ("xu", "一")])
def test_one_sample_is_enough(tmp_path, method, only):
    writer = Writer(learned(folder_of(tmp_path, only)), method)
    assert overlap(glyph_ink(writer.write("国")), picture_ink(written("国"))) > 0.4


def test_one_stroke_is_enough_though_the_layout_is_then_the_priors(tmp_path):
    glyph = Writer(learned(folder_of(tmp_path, "一"))).write("国")
    assert overlap(glyph_ink(glyph), picture_ink(written("国", pen=0.08))) > 0.25
    assert counters(glyph_ink(glyph), least=10_000) == 1 and not glyph.faults


def test_a_misfit_is_reported_and_teaches_nothing(tmp_path):
    samples, _ = read_samples([folder_of(tmp_path / "good", "永和我")])
    (tmp_path / "bad").mkdir()
    written("林", pen=0.08).save(tmp_path / "bad/天.png")
    clean, mixed = learn_hand(samples), learn_hand(samples) + learned(tmp_path / "bad")
    (misfit,) = mixed.misfits
    assert "天.png does not fit the strokes of 天, and looks more like 林" in str(misfit)
    for character in "天村":
        assert (
            glyph_ink(Writer(mixed).write(character)) == glyph_ink(Writer(clean).write(character))
        ).all()
