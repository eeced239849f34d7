"""Standard forms from a typeface: the bundled rare ones, and `--reference`."""

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw
from support import font_ink, glyph_ink, overlap

import hanmo
from hanmo.core.data import Glyph
from hanmo.fonts.formats import save_font
from hanmo.fonts.naming import Naming
from hanmo.fonts.typeface import Typeface
from hanmo.hand.writer import Writer
from hanmo.ink.curves import lengths, norm, refine
from hanmo.ink.raster import Picture, fill, sweep
from hanmo.ink.trace import trace
from hanmo.recognise.extract.extract import extract
from hanmo.script.standard import rare_forms, standard
from hanmo.script.stroke_types import TYPES

UNSEEN = "田地到估新言成"  # their code points end in 0, so the network never learned them


def printed(strokes):
    return fill(list(sweep(refine(strokes), np.full((len(strokes), 1), 0.02))), 224)


@pytest.mark.parametrize("character", UNSEEN)
def test_strokes_come_out_in_order_with_their_types(character):
    true = standard(character)
    found = extract(character, printed(true.strokes))
    assert found.types.tolist() == true.types.tolist()
    assert norm(found.strokes - found.centre - true.strokes + true.centre).mean(1).max() < 0.06


@pytest.mark.parametrize("shape", ["blank", "dot", "ring", "square", "noise"])
def test_what_is_no_character_gives_sound_strokes_or_none(shape):
    image = Image.new("L", (200, 200))
    pen = ImageDraw.Draw(image)
    {
        "blank": lambda: None,
        "dot": lambda: pen.circle((99, 99), 9, 255),
        "ring": lambda: pen.circle((99, 99), 80, None, 255, 9),
        "square": lambda: pen.rectangle((9, 9, 190, 190), 255),
        "noise": lambda: pen.point(np.random.default_rng(0).integers(5, 195, 9000).tolist(), 255),
    }[shape]()
    form = extract("㐀", Picture(np.asarray(image) / 255, np.zeros(2), 224))
    assert (form is None) == (shape in ("blank", "noise"))
    assert form is None or lengths(form.strokes).min() > 0.01


def test_the_bundled_rare_forms_are_sound():
    def types(form):
        return [TYPES[kind] for kind in form.types]

    forms = rare_forms()
    assert types(forms["孖"]) == types(standard("孔"))[:3] + types(standard("子"))
    assert types(forms["玥"]) == types(standard("玩"))[:4] + types(standard("月"))
    for form in forms.values():
        assert form.strokes.min() > -0.1 and form.strokes.max() < 1.1, form.character
        assert lengths(form.strokes).min() > 0.01 and np.array_equal(form.meets, form.meets.T)


def test_rare_characters_pass_the_check_in_the_writers_hand(hand):
    writer = Writer(hand)
    assert not any(writer.write(character).faults for character in "玥孖犇泃硔髙")


def test_a_reference_gives_rare_characters_and_its_own_forms(saved, hand, tmp_path):
    shapes = {"㐀": "丘", "𠮷": "吉", "骨": "田"}
    glyphs = [Glyph(c, 0, trace(printed(standard(like).strokes))) for c, like in shapes.items()]
    save_font(Typeface(glyphs, Naming("Face")), face := tmp_path / "face.otf")
    (chars := tmp_path / "chars.txt").write_text("㐀𠮷骨天㐁", "utf-8")
    assert hanmo.font(saved, tmp_path / "a.ttf", chars=chars).missing == "㐀㐁𠮷"
    report = hanmo.font(saved, tmp_path / "a.ttf", chars=chars, reference=face)
    assert (report.generated, report.missing) == ("㐀天骨𠮷", "㐁")
    assert "skeletons of face" in TTFont(report.path)["name"].getDebugName(10)
    for character, like in shapes.items():
        ink = font_ink(report.path, character)
        assert overlap(ink, glyph_ink(Writer(hand).write(like))) > 0.4
        assert ink.sum() > 1.2 * font_ink(face, character).sum()  # the brush, not the face's pen
    assert not hanmo.write(saved, "㐀𠮷", tmp_path / "a.svg", reference=face).missing
    whole = hanmo.font(saved, tmp_path / "a.ttf", chars=face, reference=face, engine="xu")
    assert set("㐀𠮷骨，A") < set(whole.generated) and "天" not in whole.generated


def test_a_reference_must_be_a_chinese_font(saved, chars, tmp_path):
    save_font(
        Typeface([Glyph("A", 0, trace(printed(standard("人").strokes)))], Naming("A")),
        face := tmp_path / "latin.ttf",
    )
    for reference, said in (
        (face, "no Chinese"),
        (chars, "not a font"),
        ("gone", "cannot be read"),
    ):
        with pytest.raises(hanmo.HanmoError, match=said):
            hanmo.font(saved, tmp_path / "a.ttf", chars=chars, reference=reference)
