"""`--complete`: a designer's font keeps all that it had."""

import os
import shutil

import numpy as np
import pytest
import ufo2ft
import ufoLib2
from fontTools.pens.boundsPen import BoundsPen, ControlBoundsPen
from fontTools.pens.recordingPen import RecordingPen
from fontTools.ttLib import TTFont
from support import path_of, run

import hanmo
from hanmo.api import matching
from hanmo.ink.curves import refine
from hanmo.ink.raster import sweep

DRAWN, ADDED = "永和九年我明", "天地林都"
EM, ADVANCE, SIZE, DROP = 2048, 1900, 1500, 250  # a small, low face on an unusual body
FEATURES = "feature liga { sub A A by A.alt; } liga;\n"


def draw(glyph, character):
    glyph.clearContours()
    lines = (refine(path_of(character))[:, ::4] - 0.5) * (SIZE, -SIZE) + (ADVANCE / 2, 780 - DROP)
    pen = glyph.getPen()
    for outline in sweep(lines, np.full((len(lines), 1), 35)).round().tolist():
        pen.moveTo(tuple(outline[0]))
        for point in outline[1:]:
            pen.lineTo(tuple(point))
        pen.closePath()


def design(**info):
    ufo = ufoLib2.Font()
    facts = {"familyName": "Partial", "styleName": "Bold", "unitsPerEm": EM, "openTypeOS2Type": [2]}
    facts |= {"copyright": "© A Designer", "openTypeNameLicense": "Mine", "ascender": 1600}
    facts |= {f"openTypeVheaVertTypo{key}": 0 for key in ("Ascender", "Descender", "LineGap")}
    for key, value in (facts | info).items():
        setattr(ufo.info, key, value)
    for name, shape, code in [
        *((f"c{ord(c)}", c, c) for c in DRAWN),
        ("A", "人", "A"),
        ("A.alt", "入", ""),
        ("todo", "", "天"),
    ]:
        glyph = ufo.newGlyph(name)
        glyph.width, glyph.height, glyph.unicodes = ADVANCE, 2100, [*map(ord, code)]
        glyph.verticalOrigin = 1650
        if shape:
            draw(glyph, shape)
    ufo.features.text, ufo.kerning[("A", "A.alt")] = FEATURES, -50
    return ufo


@pytest.fixture
def chars(tmp_path):
    (tmp_path / "chars.txt").write_text(DRAWN + ADDED + "Ab，", "utf-8")
    return tmp_path / "chars.txt"


def drawing(font, name):
    font.getGlyphSet()[name].draw(pen := RecordingPen())
    return pen.value


def extent(glyph, pen=BoundsPen):
    glyph.draw(pen := pen(None))
    return np.reshape(pen.bounds, (2, 2))


def assert_matches(glyph, character):
    draw(model := ufoLib2.objects.Glyph(), character)
    assert extent(glyph).mean(0) == pytest.approx(extent(model).mean(0), abs=0.025 * EM)
    assert np.ptp(extent(glyph), axis=0).max() == pytest.approx(
        np.ptp(extent(model), axis=0).max(), rel=0.1
    )


@pytest.mark.parametrize("suffix", ["ttf", "otf"])
def test_a_font_keeps_what_it_had_and_gains_glyphs_that_match(tmp_path, chars, suffix):
    source = tmp_path / f"partial.{suffix}"
    (ufo2ft.compileTTF if suffix == "ttf" else ufo2ft.compileOTF)(design()).save(source)
    report = hanmo.font(source, tmp_path / f"whole.{suffix}", chars=chars, complete=True)
    assert (set(report.written), set(report.generated)) == (set(DRAWN + "A"), set(ADDED + "b，"))
    old, new = TTFont(source), TTFont(report.path)
    assert new.getGlyphOrder()[: len(old.getGlyphOrder())] == old.getGlyphOrder()
    for name in old.getGlyphOrder():
        assert drawing(new, name) == drawing(old, name)
        assert all(new[table][name] == old[table][name] for table in ("hmtx", "vmtx"))
    assert all(new.reader[tag] == old.reader[tag] for tag in ("GSUB", "GPOS"))
    assert all(
        str(new["name"].getName(r.nameID, 3, 1, r.langID)) == str(r) for r in old["name"].names
    )
    for table, field in (("OS/2", "fsType"), ("OS/2", "usWinAscent"), ("hhea", "ascent")):
        assert getattr(new[table], field) == getattr(old[table], field)
    glyphs, cmap = new.getGlyphSet(), new.getBestCmap()
    for character in ADDED:
        name = cmap[ord(character)]
        assert_matches(glyphs[name], character)
        assert (glyphs[name].width, new["vmtx"][name][0]) == (ADVANCE, 2100)
        assert new["vmtx"][name][1] + extent(glyphs[name])[1, 1] == pytest.approx(1650, abs=15)
    assert extent(glyphs[cmap[ord("b")]])[0, 1] == pytest.approx(0, abs=30)
    result = pytest.importorskip("ots").sanitize(str(report.path), os.devnull, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_reserved_name_is_dropped_and_the_licence_kept(tmp_path, chars):
    notice = 'Copyright A Designer, with Reserved Font Name "Partial".'
    ufo2ft.compileTTF(design(copyright=notice)).save(tmp_path / "a.ttf")
    result = run("font", "a.ttf", "--complete", "-o", "全.woff2", "--chars", chars, cwd=tmp_path)
    names = TTFont(tmp_path / "全.woff2")["name"]
    assert "Renamed 全" in result.stderr and str(names.getName(1, 3, 1, 0x804)) == "全"
    assert [str(record) for record in names.names if "Partial" in str(record)] == [notice]
    with pytest.raises(hanmo.HanmoError, match="reserves this font's name"):
        hanmo.font(tmp_path / "a.ttf", tmp_path / "partial-2.ttf", complete=True)


@pytest.fixture(scope="module")
def completed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ufo")
    design().save(folder / "a.ufo")
    (folder / "chars.txt").write_text(ADDED, "utf-8")
    hanmo.font(folder / "a.ufo", folder / "b.ufo", chars=folder / "chars.txt", complete=True)
    return folder


@pytest.fixture
def folder(completed, tmp_path):
    return shutil.copytree(completed, tmp_path / "work")


def again(folder, source, **options):
    chars = folder / "chars.txt"
    return hanmo.font(folder / source, folder / "b.ufo", chars=chars, complete=True, **options)


def test_a_ufo_gains_marked_cubic_glyphs_with_points_at_their_extremes(completed):
    old, new = (ufoLib2.Font.open(completed / name, validate=True) for name in ("a.ufo", "b.ufo"))
    for file in [
        *(completed / "a.ufo/glyphs").glob("[cA]*.glif"),
        completed / "a.ufo/features.fea",
    ]:
        assert (
            completed / "b.ufo" / file.relative_to(completed / "a.ufo")
        ).read_bytes() == file.read_bytes()
    assert (new.kerning, new.info.copyright, new.info.familyName) == (
        old.kerning,
        "© A Designer",
        "Partial",
    )
    marked = {chr(glyph.unicode): glyph for glyph in new if glyph.markColor}
    assert marked.keys() == set(ADDED) and marked["天"].name == "todo"
    for character, glyph in marked.items():
        assert_matches(glyph, character)
        assert (glyph.width, glyph.height, glyph.verticalOrigin) == (ADVANCE, 2100, 1650)
        assert {point.type for contour in glyph for point in contour} == {"curve", None}
        for contour in glyph:
            assert np.array_equal(extent(contour), extent(contour, ControlBoundsPen))
    assert len(ufo2ft.compileOTF(new, optimizeCFF=0).getBestCmap()) == len(DRAWN + ADDED) + 1


@pytest.mark.parametrize("source", ["a.ufo", "b.ufo", "a.ufo, changed"])
def test_a_rerun_keeps_edits_and_learns_only_from_people(folder, monkeypatch, source):
    ufo = ufoLib2.Font.open(folder / "b.ufo", lazy=False)
    draw(ufo["uni6797"], "林")
    ufo["uni90FD"].appendAnchor({"x": 1, "y": 2, "name": "top"})
    ufo["uni5730"].contours.reverse()  # as an editor may, in only saving
    ufo.save()
    if "changed" in source:
        more = ufoLib2.Font.open(folder / "a.ufo")
        more.kerning[("A", "A")] = 7
        more.save()
    taught, learn = [], matching.learn_hand
    monkeypatch.setattr(matching, "learn_hand", lambda s, p: taught.extend(s) or learn(s, p))
    report = again(folder, source[:5], seed=1)
    after = ufoLib2.Font.open(folder / "b.ufo")
    assert {sample.character for sample in taught} == set(DRAWN + "林")
    assert set(report.generated) == set("天地")
    assert all(after[name] == ufo[name] for name in ("uni6797", "uni90FD"))
    assert after["todo"].contours != ufo["todo"].contours
    assert (("A", "A") in after.kerning) == ("changed" in source)


def test_a_rerun_refuses_to_choose_between_two_edited_copies(folder):
    for name, value in (("a.ufo", 1), ("b.ufo", 2)):
        ufo = ufoLib2.Font.open(folder / name)
        ufo.kerning[("A", "A")] = value
        ufo.save()
    with pytest.raises(hanmo.HanmoError, match=r"b\.ufo holds work that"):
        again(folder, "a.ufo")
    assert ufoLib2.Font.open(folder / "b.ufo").kerning[("A", "A")] == 2


def test_a_new_font_does_not_replace_a_ufo_whose_glyphs_were_edited(folder, saved):
    ufo = ufoLib2.Font.open(folder / "b.ufo")
    draw(ufo["uni6797"], "林")
    ufo.save()
    with pytest.raises(hanmo.HanmoError, match="holds edited glyphs"):
        hanmo.font(saved, folder / "b.ufo")


def test_a_ufo_is_samples_too_without_its_generated_glyphs(completed, tmp_path):
    assert set(hanmo.learn(completed / "b.ufo", tmp_path / "a.hanmo").written) == set(DRAWN)


@pytest.mark.parametrize(
    ("source", "output", "options", "said"),
    [
        ("a.ufo", "c.ttf", {}, "end it in .ufo"),
        ("a.ttf", "c.otf", {}, "end it in .ttf or .woff2"),
        ("a.ttf", "a.ttf", {}, "would be lost"),
        ("a.ttf", "c.ttf", {"licence": "Other"}, "keeps a font's licence"),
        ("chars.txt", "c.ttf", {}, "not a font or a UFO"),
    ],
)
def test_what_cannot_be_kept_as_it_is_is_refused(folder, source, output, options, said):
    ufo2ft.compileTTF(design()).save(folder / "a.ttf")
    with pytest.raises(hanmo.HanmoError, match=said):
        hanmo.font(folder / source, folder / output, complete=True, **options)
