"""`hanmo write`: pages in every format, and what must hold for any text."""

import re
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PIL import Image
from scipy import ndimage
from support import font_ink, needs_chromium, overlap, picture_ink, run, screenshot

import hanmo
from hanmo.hand.writer import Writer
from hanmo.ink.curves import boxes
from hanmo.pages.setting import Manuscript
from hanmo.pages.signs import Casting
from hanmo.pages.style import PRESETS, style_of
from hanmo.script.compose import Composer
from hanmo.script.standard import standard

SVG = "{http://www.w3.org/2000/svg}"
POEM = "朝辞白帝彩云间，千里江陵一日还。"
AWKWARD = "永<b>&amp;\"和'\t😀e\u0332a\u0304葛\U000e0100𠮷——九]]>"
CLUSTERS = [*"永和一赢，。、：！“”（）《》·—…aW1 \t\n<&😀", "\u0304", "\ufe0f", "\u200d", "\u3000"]
texts = st.lists(st.sampled_from(CLUSTERS), max_size=90).map(lambda parts: "永" + "".join(parts))


@pytest.fixture(scope="module")
def set_text(hand):
    """The pages of a text, before they have a format."""
    writer = Composer(Writer(hand))
    write = cache(writer.write)

    def set_text(text, preset="letter", vertical=False, page=None, size=None, seed=0, **closing):
        manuscript = Manuscript(text, style_of(preset, vertical, page, size, None, None), **closing)
        casting = Casting(writer.can_write, 8)
        book = manuscript.set(casting, lambda forms: [write(*form) for form in forms], seed, 0)
        return [*map(book.page, range(book.count))]

    return set_text


def said(line):
    return "".join(text for text, _ in line.text)


def inks(line):
    return np.array([boxes(letter.place(letter.glyph.points)) for letter in line.letters])


@settings(max_examples=120)
@given(
    text=texts,
    preset=st.sampled_from(sorted(PRESETS.keys() - {"couplet"})),
    vertical=st.booleans(),
    page=st.sampled_from([None, "20x20", "40x90", "200x30"]),
    signature=st.sampled_from(["", "和a", "永和一" * 9]),
)
def test_no_text_is_dropped_or_reordered_and_no_glyph_clipped(
    set_text, text, preset, vertical, page, signature
):
    pages = set_text(
        text, preset, vertical, page, signature=signature, seal_text="一" * bool(signature)
    )
    lines = [line for page in pages for line in page.lines if line.text]
    expected = (
        "".join(line.rstrip() for line in text.split("\n")) + signature + "一" * bool(signature)
    )
    assert "".join(map(said, lines)) == expected
    drawn = [letter.glyph.character[:1] for line in lines for letter in line.letters]
    assert [c for c in drawn if c and c in "永和一赢W"] == [
        c for c in expected[: -1 if signature else None] if c in "永和一赢W"
    ]
    for page in pages:
        for line in (line for line in page.lines if line.letters):
            assert (inks(line) > 0.06).all() and (inks(line) < page.size - 0.06).all()
            assert (np.diff(inks(line).mean(1)[:, int(line.vertical)]) > 0).all()


@given(
    parts=st.lists(
        st.sampled_from(
            ["永和", "永，", "一。", "“永”", "（和）", "和·永", "永——", "和……", "aW1 "]
        ),
        min_size=9,
    ),
    width=st.integers(85, 130),
    preset=st.sampled_from(["letter", "squared"]),
    vertical=st.booleans(),
)
def test_lines_break_as_clreq_says(set_text, parts, width, preset, vertical):
    pages = set_text("".join(parts), preset, vertical, f"{width}x{width}", 9)
    lines = [said(line) for page in pages for line in page.lines]
    assume(lines[1:])
    assert not any(line[0] in "，。”）· " or line.rstrip()[-1] in "“（" for line in lines)
    assert all(line.count("—") % 2 == line.count("…") % 2 == 0 for line in lines)
    assert all(line.count("a") == line.count("1") for line in lines)


def test_one_stop_hangs_past_the_end(set_text):
    (page,) = set_text("永" * 5 + "。" + "永" * 5 + "！", "squared", page="90x90", size=10)
    assert [*map(said, page.lines)] == ["永永永永永。", "永永永永", "永！"]


def test_columns_run_from_the_right_with_latin_on_its_side(set_text):
    (page,) = set_text("永。W\n和", vertical=True)
    (character, stop, letter), (second,) = map(inks, page.lines)
    assert second[1, 0] < character[0, 0] and stop[0, 0] > character[:, 0].mean()
    assert page.lines[0].letters[2].matrix[0] == pytest.approx((0, 1), abs=0.1)
    assert letter[0, 1] > stop[1, 1] > stop[0, 1] > character[1, 1]


def test_repeats_differ_in_form_and_place_and_room_follows_ink(set_text):
    (page,) = set_text("永" * 12 + "\n" + "一" * 12, vertical=True)
    tall, flat = page.lines
    assert len({letter.glyph for letter in tall.letters[:8]}) == 8
    assert len({letter.glyph for letter in tall.letters}) == 8
    sizes, sides = (
        [np.linalg.det(x.matrix[:2]) ** 0.5 for x in tall.letters],
        [x.place(np.array([0.5, 0.5]))[0] for x in tall.letters],
    )
    assert 0.005 < np.std(sizes) < 0.06 and 0.005 < np.std(sides) < 0.06
    assert np.ptp(inks(flat)[..., 1]) < 0.65 * np.ptp(inks(tall)[..., 1])
    assert (inks(tall)[1:, 0, 1] > inks(tall)[:-1, 1, 1]).all()


def test_what_cannot_be_written_leaves_a_gap(set_text):
    (page,) = set_text("永😀永\n永\u200b永")
    gap, none = (inks(line)[1, 0, 0] - inks(line)[0, 1, 0] for line in page.lines)
    assert gap > 0.9 and none < 0.3


@pytest.mark.parametrize("text", ["天增岁 春满乾", "天增岁\r\n\r\n春满乾", "天增岁，春满乾。"])
def test_a_couplet_hangs_its_first_line_on_the_right(set_text, text):
    (page,) = set_text(text, "couplet")
    first, second = page.lines
    assert said(first).startswith("天增岁") and first.start[0] > second.start[0]


def test_a_poem_on_a_card_takes_a_line_for_each_clause(set_text):
    assert [*map(said, set_text(POEM, "card")[0].lines)] == [POEM[:8], POEM[8:]]


def text_of(path):
    if path.suffix == ".pdf":
        return "".join(
            page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(path)
        )
    if path.suffix == ".png":
        return Image.open(path).text["Description"]
    return "".join(
        e.text for e in ElementTree.parse(path).iter() if e.tag in (SVG + "text", SVG + "desc")
    )


@pytest.mark.parametrize("vertical", [False, True])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.png", {}),
        ("a.pdf", {}),
        ("a.svg", {}),
        ("a.svg", {"plotter": True}),
        ("a.svg", {"animate": True}),
    ],
)
def test_awkward_text_stays_text_and_the_seed_fixes_the_page(
    saved, tmp_path, name, options, vertical
):
    def write(seed):
        text = AWKWARD + "\n年\0"
        return hanmo.write(saved, text, tmp_path / name, vertical=vertical, seed=seed, **options)

    report = write(1)
    assert report.missing == ("😀", "e\u0332", "𠮷", "\0")
    assert re.sub("[\r\n ]", "", text_of(report.path)) == AWKWARD + "年\ufffd"
    if not vertical:
        first = report.path.read_bytes()
        assert write(1).path.read_bytes() == first != write(2).path.read_bytes()


def shrunk(image, size):
    return np.asarray(image.convert("RGB").resize(size, Image.Resampling.BOX), float)


@pytest.mark.parametrize("preset", ["ruled", "copybook", "scroll", "couplet"])
def test_the_pdf_is_vectors_that_look_like_the_png(saved, tmp_path, preset):
    options = {"preset": preset, "page": "100x150", "seal": "永", "ink": "navy"}
    for name in ("a.png", "a.pdf"):
        hanmo.write(saved, "永和 九年", tmp_path / name, **options)
    picture, (page,) = Image.open(tmp_path / "a.png"), pypdfium2.PdfDocument(tmp_path / "a.pdf")
    assert picture.size == (1181, 1772) and page.get_size() == pytest.approx(
        (283.5, 425.2), abs=0.1
    )
    assert b"/Subtype /Image" not in (tmp_path / "a.pdf").read_bytes()
    assert {(0, 0, 128), PRESETS[preset].seal} <= {colour for _, colour in picture.getcolors(10**6)}
    difference = shrunk(picture, (100, 150)) - shrunk(
        page.render(scale=300 / 72).to_pil(), (100, 150)
    )
    assert np.abs(difference).max() < 45


@needs_chromium
def test_the_svg_looks_like_the_png_and_the_animation_starts_blank(saved, tmp_path):
    for name, animate in (("a.png", False), ("a.svg", False), ("b.svg", True)):
        hanmo.write(saved, POEM, tmp_path / name, page="100x100", animate=animate)
    (tmp_path / "a.html").write_text("<img src=a.svg width=400><img src=b.svg width=400>")
    still, begun = np.hsplit(picture_ink(screenshot(tmp_path / "a.html", 900))[:420, :820], 2)
    assert overlap(still, picture_ink(Image.open(tmp_path / "a.png"))) > 0.8
    assert begun.sum() < 0.5 * still.sum()


def test_the_animation_takes_strokes_one_after_another(saved, tmp_path):
    svg = hanmo.write(saved, "永天", tmp_path / "a.svg", animate=True).path.read_text("utf-8")
    spans = np.array(re.findall(r"duration:([\d.]+)s;animation-delay:([\d.]+)s", svg), float)
    assert len(spans) == 5 + 4 and (spans[:-1].sum(1) <= spans[1:, 1]).all()


@pytest.fixture(scope="module")
def font(saved, tmp_path_factory):
    folder = tmp_path_factory.mktemp("font")
    (folder / "chars.txt").write_text("永和九年天。", "utf-8")
    return hanmo.font(saved, folder / "a.otf", chars=folder / "chars.txt").path


@pytest.mark.parametrize("source", ["saved", "font"])
def test_a_plotter_gets_single_lines_in_stroke_order(request, tmp_path, source):
    path = hanmo.write(
        request.getfixturevalue(source), "和天", tmp_path / "a.svg", plotter=True
    ).path
    (pen,) = ElementTree.parse(path).getroot().iter(SVG + "g")
    lines = [np.array(line.get("d")[1:].split(), float).reshape(-1, 2) / 2000 for line in pen]
    assert pen.get("fill") == "none" and len(lines) == 8 + 4
    for character, own in (("和", lines[:8]), ("天", lines[8:])):
        ends, true = (
            np.array([line[[0, -1]] for line in own]),
            standard(character).strokes[:, [0, -1]],
        )
        assert np.abs(ends - ends.mean((0, 1)) - true + true.mean((0, 1))).max() < 0.15


def test_a_fonts_glyphs_are_drawn_as_they_are_and_the_rest_to_match(font, tmp_path):
    stages = set()
    hanmo.write(
        font, "天", tmp_path / "a.png", neatness=0, progress=lambda stage, *_: stages.add(stage)
    )
    ink = picture_ink(Image.open(tmp_path / "a.png"))
    assert overlap(ink, font_ink(font, "天")) > 0.8 and "Learning" not in stages
    assert not hanmo.write(font, "大，", tmp_path / "b.png", vertical=True).missing
    made = picture_ink(Image.open(tmp_path / "b.png"))
    marks = ndimage.find_objects(ndimage.label(made)[0])
    assert marks[0][1].stop - marks[0][1].start == pytest.approx(
        np.ptp(np.nonzero(ink)[1]), rel=0.2
    )


def test_a_long_text_becomes_pages_from_the_command_line(saved, tmp_path):
    text = "头发永和。\r\n" * 7
    (tmp_path / "信.txt").write_text(text, "utf-8-sig", newline="")
    options = ["--from", "信.txt", "--page", "6x6cm", "--size", "9", "--convert", "traditional"]
    result = run("write", saved, *options, "-o", "a.png", cwd=tmp_path)
    assert result.stdout.split() == [
        "Page:",
        "a.png",
        "Page:",
        "a-page2.png",
        "Page:",
        "a-page3.png",
        "Page:",
        "a-page4.png",
    ]
    assert run("write", saved, *options, "-o", "a.pdf", cwd=tmp_path).stdout == "Pages: a.pdf (4)\n"
    assert "".join(text_of(tmp_path / "a.pdf").split()) == "頭髮永和。" * 7


@pytest.mark.parametrize(
    ("text", "options", "told"),
    [
        ("", {}, "text is empty"),
        (" \n\t\u200b\ufe0f", {}, "text is empty"),
        ("😀", {}, "None of 😀 can be written"),
        ("永" * 1_000_001, {}, "over 1,000,000 characters"),
        ("永", {"page": "0x100"}, "A page cannot be 0x100"),
        ("永", {"page": "99999x99"}, "A page cannot be"),
        ("永", {"page": "a5", "size": 60}, "do not fit a page of 148x210"),
        ("永", {"page": "a5", "size": 900, "preset": "scroll"}, "do not fit a page"),
        ("永", {"size": float("nan")}, "Characters cannot be nan"),
        ("永", {"dpi": 1e6}, "choose a --dpi from"),
        ("永", {"ink": "blurple"}, "not a colour"),
        ("永", {"preset": "couplet"}, "A couplet is two lines"),
        ("永", {"seal": "永" * 10}, "a seal 9"),
        ("永", {"plotter": True}, "make an SVG"),
        ("永\n" * 600, {"page": "40x40", "size": 8}, "end .* in .pdf"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_one_sentence_and_loses_nothing(saved, tmp_path, text, options, told):
    (tmp_path / "a.png").write_text("mine")
    with pytest.raises(hanmo.HanmoError, match=told) as caught:
        hanmo.write(saved, text, tmp_path / "a.png", **options)
    assert str(caught.value).count(". ") == 0
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
