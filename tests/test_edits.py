"""Weight, slant, neatness and picks, and that a saved hand remembers them."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage
from support import DATA, counters, folder_of, glyph_ink, overlap, picture_ink, run, written
from test_saved_hand import edited

import hanmo
from hanmo.hand import cache
from hanmo.hand.layered.engine import Layered
from hanmo.hand.manner import Manner
from hanmo.hand.store import load_hand
from hanmo.hand.writer import Writer
from hanmo.ink.curves import norm
from hanmo.ink.separate import pen_width
from hanmo.script.standard import standard


@pytest.fixture
def mine(saved, tmp_path):
    return shutil.copy(saved, tmp_path / "me.hanmo")


def ink(path, character, variant=0, seed=0):
    return glyph_ink(Writer(load_hand(path)).write(character, variant, seed))


def in_manner(hand, **manner):
    return Writer(replace(hand, manner=Manner(**manner)))


@pytest.mark.parametrize("character", "永天e")
def test_weight_changes_written_generated_and_latin_alike(hand, character):
    light, usual, heavy = (
        pen_width(glyph_ink(in_manner(hand, weight=w).write(character))) for w in (0.7, 1, 1.3)
    )
    assert (light / usual, heavy / usual) == pytest.approx((0.7, 1.3), abs=0.1)


@pytest.mark.parametrize("weight", [0.5, 2])
def test_no_weight_breaks_a_stroke_or_fills_a_counter(hand, weight):
    for character in "曲赢囊洲":
        usual, changed = (
            glyph_ink(in_manner(hand, weight=w).write(character), 600) for w in (1, weight)
        )
        assert counters(usual) - 1 <= counters(changed) <= counters(usual) + 2
        assert ndimage.label(changed)[1] == pytest.approx(ndimage.label(usual)[1], abs=1)


def test_slant_leans_by_its_angle(hand):
    def lean(slant):
        x, y = np.diff(in_manner(hand, slant=slant).write("十").strokes[1, [0, -1]], axis=0)[0]
        return np.degrees(np.arctan(-x / y))

    assert [lean(10) - lean(0), lean(-15) - lean(0)] == pytest.approx([10, -15], abs=1)


def test_neatness_moves_ink_toward_the_standard(tmp_path):
    folder = folder_of(tmp_path / "in", "永和九年", slant=0.3, squash=0.75)
    hand = load_hand(hanmo.learn(folder, tmp_path / "a.hanmo").path)
    for character in "永林":
        glyphs = [in_manner(hand, neatness=n).write(character) for n in (0, 0.5, 1)]
        far, nearer, near = (norm(g.strokes - standard(character).strokes).mean() for g in glyphs)
        assert near < 0.5 * far < nearer < 0.8 * far
        plain = picture_ink(written(character))
        assert overlap(glyph_ink(glyphs[2]), plain) > overlap(glyph_ink(glyphs[0]), plain) + 0.2


def test_a_hand_remembers_its_manner_until_it_is_changed(mine, saved, chars, tmp_path):
    hanmo.learn(mine, mine, weight=1.2, slant=5)
    hanmo.learn([mine, folder_of(tmp_path / "more", "天")], mine, slant=0, neatness=0.5)
    assert load_hand(mine).manner == Manner(1.2, 0, 0.5)
    hanmo.learn(saved, mine, weight=1.2)
    jobs = (mine, {}), (saved, {"weight": 1.2}), (mine, {"weight": 1}), (saved, {})
    a, b, c, d = (
        hanmo.write(h, "永天", tmp_path / "a.svg", **o).path.read_bytes() for h, o in jobs
    )
    assert a == b != c == d


@pytest.mark.parametrize("setting", [{"weight": 0}, {"slant": 45}, {"neatness": float("nan")}])
def test_a_setting_out_of_range_is_refused(saved, tmp_path, setting):
    with pytest.raises(hanmo.HanmoError, match=f"The {next(iter(setting))} cannot be"):
        hanmo.font(saved, tmp_path / "a.ttf", **setting)


def test_candidates_are_the_samples_and_then_the_least_strained(hand):
    writer = Writer(hand)
    own, *drawn = writer.candidates("永", 0)
    assert np.array_equal(writer.finished(own).points, writer.write("永").points)
    assert len({glyph.points.tobytes() for glyph in drawn}) == 8
    assert (
        drawn == sorted(drawn, key=lambda glyph: glyph.strain)
        and drawn[0].strain < drawn[-1].strain
    )


def test_a_pick_outlasts_seeds_and_more_samples_until_it_is_forgotten(mine, hand, tmp_path):
    usual, writer = ink(mine, "赢"), Writer(hand)
    shown = run("pick", mine.name, "赢", cwd=tmp_path)
    assert shown.stdout == "Candidates: me-赢-candidates.png\n"
    assert picture_ink(Image.open(tmp_path / "me-赢-candidates.png")).mean() > 0.05
    hanmo.pick(mine, "赢", number=3)
    hanmo.learn([mine, folder_of(tmp_path / "more", "月贝")], mine)
    third = glyph_ink(writer.finished(writer.candidates("赢", 0)[2]))
    assert overlap(ink(mine, "赢", seed=5), third) > 0.98 > overlap(usual, third)
    with pytest.raises(hanmo.HanmoError, match="holds picked glyphs"):
        hanmo.learn(tmp_path / "more", mine)
    hanmo.pick(mine, "赢", forget=True)
    assert not load_hand(mine).picks


@pytest.mark.parametrize("character", "永㐀")
def test_ones_own_picture_is_swapped_in_at_the_usual_size(mine, tmp_path, character):
    size = np.ptp(np.argwhere(ink(mine, "永")), axis=0).max()
    picture = written("永", side=700, size=0.4, slant=0.2)
    picture.save(tmp_path / "IMG_1.jpg")
    assert not hanmo.pick(mine, character, own=tmp_path / "IMG_1.jpg").doubt
    assert overlap(ink(mine, character), picture_ink(picture)) > 0.85
    assert np.ptp(np.argwhere(ink(mine, character)), axis=0).max() == pytest.approx(size, rel=0.12)
    if character == "永":  # its next form is the earlier sample, and not this one again
        assert (
            overlap(ink(mine, "永", 1), ink(mine, "永", 2))
            < 0.8
            > overlap(ink(mine, "永", 2), ink(mine, "永"))
        )
        assert hanmo.pick(mine, "林", own=tmp_path / "IMG_1.jpg").doubt


@pytest.mark.parametrize(
    ("character", "options", "said"),
    [
        ("永和", {}, "not one character"),
        ("永", {"number": 10}, "choose 1 to 9"),
        ("㐀", {}, "give yours with --own"),
        ("永", {"number": 1, "forget": True}, "give one"),
        ("永", {"own": "gone.png"}, "cannot be read"),
    ],
)
def test_a_bad_pick_changes_nothing(mine, saved, character, options, said):
    with pytest.raises(hanmo.HanmoError, match=said):
        hanmo.pick(mine, character, **options)
    assert mine.read_bytes() == saved.read_bytes()


def test_format_3_opens_whole():
    hand = load_hand(DATA / "format-3.hanmo")
    assert (hand.written.keys(), hand.manner) == ({"永"}, Manner(1.25, -4, 0.5))
    assert overlap(glyph_ink(hand.picks["木"]), picture_ink(written("木"))) > 0.3
    assert hand.picks["木"].strokes.shape == (4, 25, 2) and hand.picks["a"].advance < 0.6


@pytest.mark.parametrize(
    "change",
    [
        {"outline": []},
        {"outline": ["0 0 1"]},
        {"outline": ["nan 0 1 1 0 1"]},
        {"advance": -1},
        {"strokes": ["0 0"]},
        {"character": "\n"},
    ],
)
def test_a_bad_pick_is_damage(tmp_path, change):
    path = edited(
        DATA / "format-3.hanmo", tmp_path / "a.hanmo", lambda m, _: m["picks"][0].update(change)
    )
    with pytest.raises(hanmo.HanmoError, match="damaged"):
        load_hand(path)


def test_a_saved_hand_is_not_studied_again_while_its_notes_hold(mine, monkeypatch):
    rehearsals = []
    monkeypatch.setattr(Layered, "_rehearse", lambda self: rehearsals.append(self))
    Writer(load_hand(mine))
    assert not rehearsals
    monkeypatch.setattr(cache, "NOTES_VERSION", cache.NOTES_VERSION + 1)
    Writer(load_hand(mine))
    assert rehearsals
