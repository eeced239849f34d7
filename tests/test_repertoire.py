"""Whole sets, marks, vertical forms and repeats, as a font has them."""

import os
import shutil

import numpy as np
import pytest
import ufo2ft
import ufoLib2
import uharfbuzz as hb
from fontTools.pens.boundsPen import BoundsPen
from fontTools.ttLib import TTFont
from support import (
    counters,
    cropped,
    folder_of,
    font_ink,
    glyph_ink,
    needs_chromium,
    overlap,
    picture_ink,
    screenshot,
    written,
)

import hanmo
from hanmo.api import font_work
from hanmo.core.data import Glyph, Sample
from hanmo.hand.hand import Hand
from hanmo.hand.repertoire import Repertoire
from hanmo.hand.writer import Writer
from hanmo.ink.separate import pen_width
from hanmo.ink.trace import bounds
from hanmo.script.charsets import big5, gb2312, gbk, tgh
from hanmo.script.compose import Composer
from hanmo.script.marks import IN_A_FONT, VERTICAL

DOT = (np.array([(0.4, 0.4), (0.6, 0.4), (0.6, 0.6), (0.4, 0.6)]),)
TEXT = "的谢一书赢，。：（《“”…iWg1ǚ"


def font_of(saved, folder, text, name="a.ttf", **options):
    (folder / "chars.txt").write_text(text, "utf-8")
    return hanmo.font(saved, folder / name, chars=folder / "chars.txt", **options).path


@pytest.fixture(scope="module", params=["ttf", "ufo"])
def path(request, saved, tmp_path_factory):
    made = font_of(saved, tmp_path_factory.mktemp("marks"), TEXT, f"a.{request.param}")
    if request.param == "ufo":
        ufo2ft.compileTTF(ufoLib2.Font.open(made)).save(made := made.with_suffix(".ttf"))
    return made


def shaped(path, text, direction="ltr"):
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    buffer.direction = direction
    hb.shape(hb.Font(hb.Face(path.read_bytes())), buffer)
    return [info.codepoint for info in buffer.glyph_infos]


def box(path, character, direction="ltr"):
    """Left, bottom, right and top of the glyph that HarfBuzz chooses."""
    font = TTFont(path)
    pen = BoundsPen(glyphs := font.getGlyphSet())
    glyphs[font.getGlyphName(shaped(path, character, direction)[0])].draw(pen)
    return pen.bounds


def test_the_named_sets_are_whole_and_can_all_be_written():
    assert [len(set(named())) for named in (gb2312, tgh, big5, gbk)] == [6763, 8105, 13053, 20924]
    assert all(map(Repertoire().has, gbk() + tgh() + big5()))


@pytest.fixture
def dotted(monkeypatch):
    """Whole sets are quick if each Chinese character is a dot."""
    real = font_work.write_all

    def write_all(engine, forms, seed, progress):
        marks = [form for form in forms if form[0] in "，︐ "]
        others = [Glyph(*form, DOT) for form in forms if form not in marks]
        return real(engine, marks, seed, progress) + others

    monkeypatch.setattr(font_work, "write_all", write_all)


@pytest.mark.parametrize(
    ("chars", "samples", "has", "lacks", "pages"),
    [
        (None, "永和", "玥喆堃𬇕，Aǎ︐①", "龍", [0, 18]),
        (None, "永龍", "玥龍鬱，", "丂", [0, 18, 20]),
        ("big5", "永和", "龍，", "龙", [0, 20]),
        (["gbk", "tgh"], "永和", "丂𬇕﨎", "㐀", [0, 18, 20]),
    ],
)
def test_a_set_brings_its_characters_and_marks(dotted, tmp_path, chars, samples, has, lacks, pages):
    report = hanmo.font(folder_of(tmp_path / "in", samples), tmp_path / "a.ttf", chars=chars)
    font = TTFont(report.path)
    cmap = font.getBestCmap()
    assert not report.missing and set(map(ord, has)) <= cmap.keys() and ord(lacks) not in cmap
    assert font["OS/2"].ulCodePageRange1 == sum(1 << bit for bit in pages)
    assert [font["hmtx"][cmap[ord(space)]] for space in " \u3000"] == [(320, 0), (1000, 0)]
    assert (box(report.path, "，")[0] > 350) == (chars == "big5")
    assert "WenKai" in font["name"].getDebugName(10)
    result = pytest.importorskip("ots").sanitize(str(report.path), os.devnull, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_file_gets_exactly_its_characters(path):
    assert set(map(chr, TTFont(path).getBestCmap())) == set(TEXT)


def test_punctuation_sits_where_it_belongs(path):
    for stop in "，。":
        assert box(path, stop)[2] < 500 and box(path, stop)[3] < 380
        assert box(path, stop, "ttb")[0] > 500 and box(path, stop, "ttb")[1] > 380
    assert box(path, "“")[0] > 480 and box(path, "”")[2] < 520 and box(path, "”")[1] > 380
    assert box(path, "：", "ttb")[0] > 500
    for opening in "（《“":
        left, bottom, right, top = box(path, opening, "ttb")
        assert top < 480 and right - left > top - bottom
    left, bottom, right, top = box(path, "…", "ttb")
    assert top - bottom > 3 * (right - left)


def test_latin_is_proportional_and_stands_on_the_baseline(path):
    font = TTFont(path)
    narrow, wide = (font["hmtx"][font.getBestCmap()[ord(c)]][0] for c in "iW")
    assert 100 < narrow < 300 < 600 < wide < 1000
    assert [box(path, c)[1] for c in "iW1ǚ"] == pytest.approx([0] * 4, abs=20)
    assert -180 <= box(path, "g")[1] < -100 and box(path, "ǚ")[3] <= 940


@pytest.mark.parametrize("direction", ["ltr", "ttb"])
def test_repeats_of_common_characters_differ_at_any_distance(path, direction):
    for character in "的谢":
        for gap in range(24):
            glyphs = shaped(path, character + ("一，赢书" * 6)[:gap] + character, direction)
            assert glyphs[0] != glyphs[-1]
    assert len(set(shaped(path, "的…的…的", direction))) == 4
    assert len(set(shaped(path, "赢赢", direction))) == 1


@needs_chromium
@pytest.mark.parametrize("mode", ["horizontal-tb", "vertical-lr"])
def test_chromium_takes_turns_and_turns_punctuation(saved, tmp_path, mode):
    path = font_of(saved, tmp_path, "谢的一。")
    shutil.copy(path, tmp_path / "font")
    style = "@font-face{font-family:a;src:url(font)}body{font:120px/120px a;margin:0;"
    style += f"white-space:pre;writing-mode:{mode}}}"
    page = tmp_path / "a.html"
    page.write_text(f"<meta charset=utf-8><style>{style}</style>谢谢的一的。", "utf-8")
    ink, down = picture_ink(screenshot(page, 1000)), mode != "horizontal-tb"
    cells = np.split(ink[:720, :120], 6) if down else np.split(ink[:120, :720], 6, 1)
    assert overlap(cells[0], font_ink(path, "谢")) > 0.8 < overlap(cells[2], font_ink(path, "的"))
    assert 0.4 < overlap(cells[0], cells[1]) < 0.9 and 0.4 < overlap(cells[2], cells[4]) < 0.9
    assert (np.argwhere(cells[5]).mean(0) > 60).tolist() == [not down, down]


@pytest.mark.parametrize("engine", ["default", "xu"])
def test_every_mark_is_drawn_within_its_line_with_its_loops_open(hand, engine):
    writer = Composer(Writer(hand, engine))
    for mark in {*IN_A_FONT, *VERTICAL.values()} if engine == "default" else "，︐ǎ①":
        glyph = writer.write(mark)
        (left, top), (right, bottom) = bounds(glyph.outline)
        assert top > -0.06 and bottom < 1.06, mark
        assert not glyph.advance or (left > -0.01 and right < glyph.advance + 0.01), mark
    loops = {"。": 1, "8": 2, "B": 2, "e": 1, "a": 1, "%": 2, "c": 0, "●": 0}
    assert {c: counters(glyph_ink(writer.write(c))) for c in loops} == loops


def test_marks_have_the_writers_pen_and_slant(tmp_path):
    def letter(name, **manner):
        folder = folder_of(tmp_path / name, "十中干丰王土", **manner)
        ink = font_ink(font_of(folder, tmp_path, "|o"), "|")
        rows, columns = np.nonzero(ink)
        return pen_width(font_ink(tmp_path / "a.ttf", "o")), -np.polyfit(rows, columns, 1)[0]

    (thin, upright), (thick, leaning) = letter("a", pen=0.025), letter("b", pen=0.06, slant=0.25)
    assert thick > 1.7 * thin and abs(upright) < 0.08 and leaning > 0.17


def test_a_persons_own_marks_give_their_other_forms(hand):
    ink = 255 * cropped(picture_ink(written("口"))).astype(np.uint8)
    own = [(Sample(mark, ink, 300, "", True, 0.0), None) for mark in "。a"]
    writer = Composer(Writer(Hand((*hand.entries, *own))))
    for form in "。︒aａ":
        assert overlap(glyph_ink(writer.write(form)), ink > 127) > 0.78
    assert np.sign(bounds(writer.write("。").outline).mean(0) - 0.5).tolist() == [-1, 1]
    plain, toned = (glyph_ink(writer.write(letter)) for letter in "aá")
    assert (plain & toned).sum() > 0.95 * plain.sum() and toned.sum() > 1.05 * plain.sum()
    again = glyph_ink(writer.write("a", 1))
    assert 0.35 < overlap(again, plain) < 0.95 and counters(again) == 1
