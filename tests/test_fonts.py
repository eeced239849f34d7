import os
import shutil

import numpy as np
import pytest
import ufo2ft
import ufoLib2
import uharfbuzz as hb
from fontTools.pens.areaPen import AreaPen
from fontTools.pens.boundsPen import BoundsPen
from fontTools.ttLib import TTFont
from support import counters, font_ink, glyph_ink, needs_chromium, overlap, picture_ink, screenshot

import hanmo
from hanmo.core.data import Glyph
from hanmo.fonts.formats import save_font
from hanmo.fonts.naming import Naming
from hanmo.fonts.typeface import Typeface
from hanmo.hand.writer import Writer
from hanmo.script.charsets import big5, gb2312

FAMILY = "小明手写"
DOT = (np.array([(0.4, 0.4), (0.6, 0.4), (0.6, 0.6), (0.4, 0.6)]),)


def make(saved, chars, path):
    return hanmo.font(saved, path, chars=chars, name=FAMILY, variants=2, copyright="© 小明").path


@pytest.fixture(scope="module", params=["ttf", "otf", "woff2", "ufo"])
def made(request, saved, chars, tmp_path_factory):
    return make(saved, chars, tmp_path_factory.mktemp("font") / f"a.{request.param}")


@pytest.fixture(scope="module")
def path(made):
    """A font file; the UFO is judged by what it compiles to."""
    if made.suffix != ".ufo":
        return made
    ufo2ft.compileOTF(ufoLib2.Font.open(made, validate=True), optimizeCFF=0).save(
        made.with_suffix(".otf")
    )
    return made.with_suffix(".otf")


@pytest.fixture
def font(path):
    return TTFont(path)


def dots(tmp_path, characters, outline=DOT):
    save_font(
        Typeface([Glyph(c, 0, outline) for c in characters], Naming("Dots")), tmp_path / "a.ttf"
    )
    return TTFont(tmp_path / "a.ttf")


def test_the_sanitizer_accepts_it(path):
    ots = pytest.importorskip("ots")
    result = ots.sanitize(str(path), os.devnull, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


def test_it_draws_what_the_engine_wrote(path, hand):
    for character in "永曙囊":
        ink, expected = font_ink(path, character), glyph_ink(Writer(hand).write(character))
        assert (ink & expected).sum() / (ink | expected).sum() > 0.93
        assert counters(ink) == pytest.approx(counters(expected), abs=1)


def test_names(font):
    names = font["name"]
    assert {record.platformID for record in names.names} == {3}
    assert [str(names.getName(1, 3, 1, language)) for language in (0x804, 0x404)] == [FAMILY] * 2
    assert str(names.getName(1, 3, 1, 0x409)) == "Hanmo 83964532"
    assert names.getDebugName(6) == "Hanmo83964532-Regular"
    assert names.getDebugName(0) == "© 小明"
    assert "Arphic" in names.getDebugName(10)
    assert names.getDebugName(13) is None


def test_line_metrics_embedding_and_baselines(font):
    os2, hhea = font["OS/2"], font["hhea"]
    assert font["head"].unitsPerEm == 1000
    assert (os2.version, os2.fsType, os2.fsSelection, os2.ulCodePageRange1) == (4, 0, 0xC0, 1 << 18)
    assert (os2.sTypoAscender, os2.sTypoDescender, os2.sTypoLineGap) == (940, -180, 0)
    assert (hhea.ascent, hhea.descent, hhea.lineGap) == (940, -180, 0)
    assert (os2.usWinAscent, os2.usWinDescent) == (940, 180)
    assert (font["vhea"].ascent, font["vhea"].descent) == (500, -500)
    for axis, ideo in ((font["BASE"].table.HorizAxis, -120), (font["BASE"].table.VertAxis, 0)):
        assert axis.BaseTagList.BaselineTag[0] == "ideo"
        assert (
            axis.BaseScriptList.BaseScriptRecord[0].BaseScript.BaseValues.BaseCoord[0].Coordinate
            == ideo
        )
    assert "glyf" in font or font["VORG"].defaultVertOriginY == 880


def test_glyph_metrics_order_and_winding(font):
    cmap, glyphs = font.getBestCmap(), font.getGlyphSet()
    assert [font.getGlyphID(cmap[code]) for code in sorted(cmap)] == list(range(1, len(cmap) + 1))
    for name in cmap.values():
        bounds, signed = BoundsPen(glyphs), AreaPen(glyphs)
        glyphs[name].draw(bounds)
        glyphs[name].draw(signed)
        left, bottom, right, top = bounds.bounds
        assert min(left, bottom + 120) >= 0 and right <= 1000 and top <= 880
        assert (signed.value < 0) == ("glyf" in font)
        if "glyf" in font:
            left, top = font["glyf"][name].xMin, font["glyf"][name].yMax
        assert font["hmtx"][name] == pytest.approx((1000, left), abs=1)
        assert font["vmtx"][name] == pytest.approx((1000, 880 - top), abs=1)


@pytest.mark.parametrize(("direction", "advance"), [("ltr", (1000, 0)), ("ttb", (0, -1000))])
def test_harfbuzz_shapes_it_and_repeats_take_turns(font, tmp_path, direction, advance):
    font.flavor = None
    font.save(tmp_path / "plain")
    text = hb.Buffer()
    text.add_str("谢谢谢")
    text.guess_segment_properties()
    text.direction = direction
    hb.shape(hb.Font(hb.Face((tmp_path / "plain").read_bytes())), text)
    first, second, third = (info.codepoint for info in text.glyph_infos)
    assert first == third == font.getGlyphID(font.getBestCmap()[ord("谢")]) != second
    assert {(p.x_advance, p.y_advance) for p in text.glyph_positions} == {advance}
    assert direction == "ltr" or {(p.x_offset, p.y_offset) for p in text.glyph_positions} == {
        (-500, -880)
    }


@needs_chromium
def test_chromium_renders_it(path, tmp_path):
    shutil.copy(path, tmp_path / "font")
    style = "@font-face{font-family:a;src:url(font)}body{font:300px a;margin:20px}"
    (tmp_path / "a.html").write_text(f"<meta charset=utf-8><style>{style}</style>曙", "utf-8")
    assert overlap(picture_ink(screenshot(tmp_path / "a.html")), font_ink(path, "曙")) > 0.85


def test_the_same_seed_gives_the_same_bytes(made, saved, chars, tmp_path):
    def contents(path):
        return [file.read_bytes() for file in sorted([path, *path.rglob("*")]) if file.is_file()]

    assert contents(make(saved, chars, tmp_path / made.name)) == contents(made)


@pytest.mark.parametrize(
    ("characters", "bits"),
    [
        (gb2312(), [18]),
        (big5()[:5401], [20]),
        ({*gb2312(), *big5()}, [18, 20]),
        ("永和", [18, 20]),
        ("谢永", [18]),
    ],
    ids=["simplified", "traditional", "both", "shared", "few"],
)
def test_code_pages_are_claimed_as_covered(characters, bits):
    assert Typeface([Glyph(c, 0, DOT) for c in characters], Naming("Dots")).code_pages == bits


def test_scattered_and_astral_characters_all_reach_the_cmap(tmp_path):
    codes = {*range(0x3400, 0x9FA0, 3), 0x20BB7}
    cmap = dots(tmp_path, map(chr, codes))["cmap"]
    assert (cmap.getcmap(3, 1).format, cmap.getcmap(3, 10).format) == (4, 12)
    assert cmap.getcmap(3, 10).cmap.keys() == codes
    assert codes & set(map(ord, gb2312())) <= cmap.getcmap(3, 1).cmap.keys()


def test_windows_metrics_grow_to_cover_tall_ink(tmp_path):
    os2 = dots(tmp_path, "永", ((DOT[0] - 0.5) * 7 + 0.5,))["OS/2"]
    assert (os2.usWinAscent, os2.usWinDescent, os2.sTypoAscender) == (1080, 320, 940)


def test_families_that_differ_keep_different_ascii_names():
    names = [
        Naming(family) for family in ("小明", "小红", "小明 2", "José", "Jose", "(%)", "My Hand")
    ]
    assert len({name.postscript for name in names}) == len({name.english for name in names}) == 7
    assert all(
        name.english.isascii() and name.postscript.replace("-", "").isalnum() for name in names
    )
    assert (names[-1].english, names[-1].local) == ("My Hand", {})
