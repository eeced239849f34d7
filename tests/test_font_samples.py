import pytest
from fontTools.fontBuilder import buildCmapSubTable
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables._g_l_y_f import Glyph
from support import font_ink, overlap

import hanmo
from hanmo.samples.read import read_samples


@pytest.fixture(scope="module")
def source(saved, tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    (folder / "chars.txt").write_text("永和天", "utf-8")
    return hanmo.font(saved, folder / "source.ttf", chars=folder / "chars.txt").path


def read(font, path):
    font.save(path)
    return {sample.character: sample for sample in read_samples([path])[0]}


@pytest.mark.parametrize(
    ("kind", "platform", "encoding_id", "encoding"),
    [
        (4, 3, 1, None),
        (12, 0, 4, None),
        (2, 3, 3, "gb2312"),
        (4, 3, 4, "big5"),
        (2, 1, 25, "gb2312"),
    ],
)
def test_chinese_is_found_in_any_subtable(source, tmp_path, kind, platform, encoding_id, encoding):
    font = TTFont(source)
    mapping = {
        int.from_bytes(chr(code).encode(encoding)) if encoding else code: name
        for code, name in font.getBestCmap().items()
    }
    latin_only = buildCmapSubTable({0x41: "uni6C38"}, 12, 3, 10)
    font["cmap"].tables = [latin_only, buildCmapSubTable(mapping, kind, platform, encoding_id)]
    samples = read(font, tmp_path / "a.ttf")
    assert samples.keys() == set("永和天")
    assert overlap(samples["天"].ink > 127, font_ink(source, "天")) > 0.9


def test_a_blank_glyph_is_not_a_character(source, tmp_path):
    font = TTFont(source)
    font["glyf"]["uni5929"] = Glyph()
    assert read(font, tmp_path / "a.ttf").keys() == set("永和")


def test_web_fonts_and_collections(source, tmp_path):
    collection, web = TTCollection(), TTFont(source)
    collection.fonts, web.flavor = [TTFont(source)], "woff2"
    assert read(collection, tmp_path / "a.ttc").keys() == set("永和天")
    assert read(web, tmp_path / "a.woff2").keys() == set("永和天")


def test_a_truncated_font_is_named(source, tmp_path):
    (tmp_path / "a.ttf").write_bytes(source.read_bytes()[:700])
    with pytest.raises(hanmo.HanmoError, match=r"a\.ttf is damaged"):
        read_samples([tmp_path / "a.ttf"])
