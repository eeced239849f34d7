import random

import numpy as np
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from photos import writer_of
from PIL import Image
from support import DATA, run

import hanmo
from hanmo.samples.page.errors import PageError
from hanmo.samples.page.read import read_photo
from hanmo.samples.read import read_samples
from hanmo.samples.template.choose import most_useful, repertoire
from hanmo.samples.template.sheet import MAGIC, Sheet
from hanmo.script.charsets import big5, gb2312
from hanmo.script.marks import PUNCTUATION
from hanmo.script.standard import standard
from tools.synthetic.pages import Conditions
from tools.synthetic.templates import photo_of_template
from tools.synthetic.truth import tally


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    return hanmo.template(tmp_path_factory.mktemp("template") / "a.pdf", punctuation=True)


def filled(report, writer=None, index=0, **conditions):
    writer = writer or writer_of(set(report.characters) - set(PUNCTUATION))
    conditions = Conditions(**{"desk": 0.3, "tilt": 15, "shade": 0.5} | conditions)
    return photo_of_template(report.path, index, writer, conditions, np.random.default_rng(1))


def test_a_photographed_template_needs_no_wording(sheet):
    page = filled(sheet, turns=1, ink="blue")
    assert page.wording == sheet.characters
    assert tally(page, read_photo(page.colours)) == {"right": 24 + len(PUNCTUATION)}


def test_empty_cells_are_skipped_and_a_wrong_character_is_refused(sheet):
    first, second, third, *_ = sheet.characters
    writer, shown = writer_of([first, third, "永"]), {first: first, second: "永", third: third}
    page = filled(sheet, lambda character: writer(shown.get(character)), ink="pencil")
    found = [(f.character, f.fault) for f in read_photo(page.colours).findings]
    assert found == [(first, ""), (second, "looks more like 永"), (third, "")]


def test_brush_sheets_on_letter_paper_come_in_any_order(tmp_path):
    report = hanmo.template(tmp_path / "a.pdf", brush=True, traditional=True, paper="letter")
    assert report.pages == 2 and set(report.characters) <= set(big5())
    with pypdfium2.PdfDocument(report.path) as document:
        assert document[0].get_size() == (612, 792)
    for index, name in enumerate("ba"):
        page = filled(report, writer_of(report.characters, 0.06), index, px_per_em=130)
        Image.fromarray(page.colours).save(tmp_path / f"{name}.jpg")
    samples, skipped = read_samples([tmp_path / "a.jpg", tmp_path / "b.jpg"])
    assert sorted(sample.character for sample in samples) == sorted(report.characters)
    assert not skipped


def test_a_template_of_the_first_version_is_still_read():
    samples, _ = read_samples([DATA / "template-format-1.jpg"])
    assert "".join(sample.character for sample in samples) == "永和九年。"


@pytest.mark.parametrize(
    "part", [np.s_[:, :-500], np.s_[560:], np.s_[:, 420:]], ids=["right", "top", "left"]
)
def test_a_cut_off_template_says_so(sheet, part):
    page = filled(sheet, tilt=0, desk=0, px_per_em=90)
    with pytest.raises(PageError, match="cut off"):
        read_photo(np.ascontiguousarray(page.colours[part]))


def test_an_unfilled_template_makes_no_font(sheet, tmp_path):
    with pytest.raises(hanmo.HanmoError, match="nothing written in it; fill in"):
        hanmo.font(sheet.path, tmp_path / "a.ttf")


def runs_covered(characters):
    """The share of runs of three stroke types, over GB2312, that these characters show."""

    def runs(character):
        types = standard(character).types.tolist()
        return list(zip(types, types[1:], types[2:], strict=False))

    shown = {run for character in characters for run in runs(character)}
    return np.mean([run in shown for character in gb2312()[::9] for run in runs(character)])


def test_the_first_characters_cover_more_than_random_ones(sheet):
    others = [runs_covered(random.Random(seed).sample(gb2312()[:3755], 24)) for seed in range(5)]
    assert runs_covered(sheet.characters[:24]) > max(others)


def test_a_hand_is_asked_for_what_it_lacks(tmp_path, saved, hand, sheet):
    asked = hanmo.template(tmp_path / "a.pdf", hand=saved).characters
    assert len(set(asked) - hand.written.keys()) == 24 and asked != sheet.characters[:24]
    longer = most_useful(30, False)
    assert most_useful(6, False, longer[:24]) == longer[24:]


@pytest.mark.slow
def test_the_command_asks_for_thousands(tmp_path):
    result = run("template", "-o", "a.pdf", "--count", 1000, "--digits", "--latin", cwd=tmp_path)
    assert result.stdout == "Template: a.pdf (1,062 characters on 17 pages)\n"
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as document:
        assert len(document) == 17


@pytest.mark.parametrize(
    ("name", "options", "said"),
    [
        ("a.png", {}, "end it in .pdf"),
        ("a.pdf", {"count": 0}, "choose 1 to"),
        ("a.pdf", {"count": len(repertoire(False)) + 1}, "choose 1 to 6,763"),
        ("a.pdf", {"paper": "a3"}, "choose a4 or letter"),
    ],
)
def test_mistakes(tmp_path, name, options, said):
    with pytest.raises(hanmo.HanmoError, match=said):
        hanmo.template(tmp_path / name, **options)


@given(
    st.binary(max_size=8)
    | st.text(max_size=70).map(lambda text: b"\1\0" + text.encode("utf-16-be"))
)
def test_any_code_gives_a_sheet_or_a_clear_error(data):
    try:
        sheet = Sheet.from_code(MAGIC + data)
    except PageError as error:
        assert "template" in str(error)
    else:
        assert sheet.code()[6:] == data[1:] and len(sheet.cells) <= sheet.grid.most
