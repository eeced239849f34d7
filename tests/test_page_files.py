"""Pages as people bring them: formats, wording, the read folder and the commands."""

import io
import json
import shutil
import sys
from zipfile import ZipFile

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from photos import POEM, photo, saved_photo, writer_of
from PIL import Image
from reportlab.pdfgen.canvas import Canvas
from support import DATA, EXAMPLE, TINY, folder_of, font_ink, overlap, picture_ink, run, written

import hanmo
from hanmo.gan.run import open_run
from hanmo.hand.store import load_hand
from hanmo.ink.separate import pen_width
from hanmo.samples.read import read_samples
from hanmo.samples.wording import wording

LINE, OTHER = POEM[:5], POEM[5:10]
SMALL = {"size": (10, 3.5)}


def characters(paths, **options):
    return "".join(sample.character for sample in read_samples(paths, **options)[0])


@pytest.fixture(scope="module")
def read_folder(tmp_path_factory):
    """A page with an extra character, through the command."""
    folder = tmp_path_factory.mktemp("read")
    saved_photo(folder / "页 1.jpg", f"{LINE}，朋{OTHER}。日", f"{LINE},\n{OTHER}。日楼")
    return folder / "out", run("read", "页 1.jpg", "-o", "out", cwd=folder)


def test_read_saves_each_character_and_reports_the_rest(read_folder):
    out, result = read_folder
    assert result.stdout.splitlines() == [
        "Samples: out (13 pictures of 12 characters)",
        f"Report: {out.relative_to(out.parent) / 'report/页 1.png'}",
    ]
    assert "朋 on 页 1.jpg is not in the wording" in result.stderr
    assert "楼 of the wording could not be found on 页 1.jpg" in result.stderr
    pictures = {path.stem: Image.open(path) for path in out.glob("*.png")}
    assert pictures.keys() == {*LINE, *OTHER, "日-2", "U+FF0C", "U+3002"}
    assert len({picture.size for picture in pictures.values()}) == 1
    assert pictures["河"].getextrema() == (0, 255) and pictures["河"].getpixel((0, 0)) == 255
    colours = {colour for _, colour in Image.open(out / "report/页 1.png").getcolors(1 << 20)}
    assert {(0xCD, 0x1E, 0x1E), (0x00, 0x6E, 0x46)} <= colours


def test_the_folder_is_mended_by_renaming_moving_and_deleting(read_folder, tmp_path):
    out = shutil.copytree(read_folder[0], tmp_path / "out")
    (out / "山.png").unlink()
    (out / "河.png").rename(out / "赢.png")  # nothing like it, but the person says so
    (out / "U+3002.png").rename(out / "o.png")
    (out / "report/页 1-rejected/朋.png").rename(out / "朋.png")
    report = hanmo.learn(out, tmp_path / "a.hanmo")
    assert set(report.written) == set(LINE + OTHER + "赢朋，o") - set("山河")
    assert not report.skipped

    (tmp_path / "chars.txt").write_text("赢，o", "utf-8")
    font = hanmo.font(report.path, tmp_path / "a.ttf", chars=tmp_path / "chars.txt").path
    assert overlap(font_ink(font, "赢"), picture_ink(Image.open(out / "赢.png"))) > 0.8
    rows, columns = np.nonzero(font_ink(font, "，"))
    assert rows.min() > 200 and columns.max() < 200  # at the lower left of its square
    advances = TTFont(font)["hmtx"]
    assert advances["uniFF0C"][0] == 1000 and advances["o"][0] < 500


def test_the_folder_gives_the_same_samples_as_its_page(read_folder):
    out = read_folder[0]
    direct, again = (read_samples([path])[0] for path in (out.parent / "页 1.jpg", out))
    for one, other in zip(
        *(sorted(s, key=lambda s: s.character) for s in (direct, again)), strict=True
    ):
        assert one.character == other.character
        assert one.px_per_em == pytest.approx(other.px_per_em, 1e-3)
        assert (one.drop or 0) == pytest.approx(other.drop or 0, abs=0.02)
        assert overlap(one.ink > 127, other.ink > 127) > 0.97


def test_read_never_replaces_a_folder_that_may_have_been_mended(read_folder):
    with pytest.raises(hanmo.HanmoError, match="exists already and would be lost"):
        hanmo.read(EXAMPLE, read_folder[0])


def test_passing_through_read_confirms_no_label_but_a_mark_does(tmp_path):
    folder = folder_of(tmp_path / "in", "永和")
    written("林").save(folder / "天.png")
    written("林").save(folder / "赢!.png")
    report = hanmo.learn(hanmo.read(folder, tmp_path / "out").path, tmp_path / "a.hanmo")
    assert set(report.written) == set("永和赢")
    assert ["天.png" in skipped.source for skipped in report.skipped] == [True]


def test_a_folder_of_the_first_stamp_version_opens_whole():
    samples, skipped = read_samples([DATA / "read-format-1.zip"])
    assert {(s.character, s.confirmed, s.drop is None) for s in samples} == {
        ("永", True, True),
        ("和", False, True),
        ("。", True, False),
    }
    assert not skipped and {s.px_per_em for s in samples} == {100}


@pytest.mark.parametrize("suffix", [".pdf", ".tiff"])
def test_pages_of_one_file_share_its_wording_and_come_out_at_one_scale(tmp_path, suffix):
    near, far = (
        Image.fromarray(photo(text, px_per_em=size, **SMALL).colours)
        for text, size in ((OTHER, 150), (LINE, 60))
    )
    blank = Image.new("RGB", (600, 400), "white")
    near.save(tmp_path / f"a{suffix}", save_all=True, append_images=[blank, far])
    samples, skipped = read_samples([tmp_path / f"a{suffix}"], text=LINE + OTHER)
    assert "".join(sample.character for sample in samples) == OTHER + LINE
    assert [str(s).startswith("page 2 of") for s in skipped] == [True]
    pens = [pen_width(sample.ink / 255) / sample.px_per_em for sample in samples]
    assert np.mean(pens[:5]) == pytest.approx(np.mean(pens[5:]), rel=0.2)


def test_a_short_stroke_is_not_blown_up_to_the_usual_size(tmp_path):
    full = writer_of(LINE + "一")
    short = np.where(np.abs(np.arange(160) - 80) < 30, full("一"), 0)
    saved_photo(tmp_path / "a.png", "白日一依山", writer=lambda c: short if c == "一" else full(c))
    samples = read_samples([tmp_path / "a.png"], text="白日一依山")[0]
    assert len(samples) == 5 and len({sample.px_per_em for sample in samples}) == 1


def test_a_transparent_page_from_a_tablet(tmp_path):
    grey = Image.fromarray(photo(LINE, **SMALL).colours).convert("L")
    page = Image.new("RGBA", grey.size)
    page.putalpha(grey.point(lambda value: 255 * (value < 110)))
    page.save(tmp_path / "a.png")
    assert characters([tmp_path / "a.png"], text=LINE) == LINE


def test_an_iphone_picture(monkeypatch):
    assert characters([DATA / "page.heic"], text=LINE) == LINE
    monkeypatch.setitem(sys.modules, "pi_heif.as_plugin", None)
    with pytest.raises(hanmo.HanmoError, match=r"export it as a JPEG.*\[heic\]"):
        read_samples([DATA / "page.heic"])


def test_a_zip_of_photos_with_their_wording_and_a_specimen(tmp_path):
    with ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.write(saved_photo(tmp_path / "a.jpg", LINE, **SMALL), "诗.JPG")
        archive.writestr("诗.TXT", "\ufeff白日\r\n\r\n依 山　尽\r\n")
        archive.write(tmp_path / "a.jpg", "me-specimen.png")
    assert characters([tmp_path / "a.zip"]) == LINE


def test_given_text_comes_before_the_file_beside(tmp_path):
    page = saved_photo(tmp_path / "a.png", LINE, OTHER, **SMALL)
    (tmp_path / "right.txt").write_text(LINE, "utf-8")
    assert characters([page], text=str(tmp_path / "right.txt")) == LINE
    with pytest.raises(hanmo.HanmoError, match=r"a\.png does not say what its wording says; give"):
        hanmo.font(page, tmp_path / "a.ttf")
    assert not (tmp_path / "a.ttf").exists()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("你好, 世界!\r\n(是)", "你好，世界！（是）"),
        ("３.14 or 2,000", "3.14or2,000"),
        ("⼀\u200b葛\U000e0100\ufeff", "一葛"),
    ],
)
def test_wording_as_people_type_it(typed, meant):
    assert wording(typed, "") == meant


def encrypted():
    file = io.BytesIO()
    pdf = Canvas(file, encrypt="secret")
    pdf.showPage()
    pdf.save()
    return file.getvalue()


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"a.pdf": encrypted()}, r"a\.pdf is encrypted"),
        ({"a.pdf": b"%PDF-1.4 and no more"}, r"a\.pdf is damaged"),
        ({"a.heic": b"\0\0\0\x18ftypheic"}, r"a\.heic is damaged"),
        ({"a.jpg": b"", "a.txt": LINE.encode("gbk")}, r"a\.txt is not UTF-8"),
        ({"a.jpg": b"", "a.txt": LINE.encode("utf-16")}, r"a\.txt is not UTF-8"),
        ({"a.jpg": b"", "a.txt": "永".encode() * 50_001}, "over the limit of 50,000 characters"),
    ],
    ids=["encrypted", "cut PDF", "cut HEIC", "GBK", "UTF-16", "long wording"],
)
def test_a_bad_file_is_named_and_leaves_nothing(tmp_path, files, said):
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    with pytest.raises(hanmo.HanmoError, match=said):
        hanmo.read(tmp_path / next(iter(files)), tmp_path / "out")
    assert {path.name for path in tmp_path.iterdir()} == files.keys()


def test_too_many_pages_are_refused_before_any_is_read(tmp_path):
    pdf = Canvas(str(tmp_path / "a.pdf"))
    for _ in range(1001):
        pdf.showPage()
    pdf.save()
    with pytest.raises(hanmo.HanmoError, match="over 1,000"):
        read_samples([tmp_path / "a.pdf"])


def test_text_with_no_page_is_a_mistake():
    with pytest.raises(hanmo.HanmoError, match="no page was given"):
        read_samples([EXAMPLE], text=LINE)


def test_the_example_page_gives_the_characters_of_the_example(tmp_path, hand):
    path = hanmo.learn(EXAMPLE.parent / "page.jpg", tmp_path / "a.hanmo").path
    found = load_hand(path).written
    assert found.keys() == hand.written.keys()
    assert (
        np.mean([overlap(s[0].ink > 127, hand.written[c][0].ink > 127) for c, s in found.items()])
        > 0.65
    )
    with ZipFile(path) as archive:
        assert {s["source"] for s in json.loads(archive.read("hand.json"))["samples"]} == {
            "page.jpg"
        }


def test_a_page_can_be_a_training_target(tmp_path, pens):
    page = saved_photo(tmp_path / "a.jpg", "天地玄黄宇宙洪荒日月")
    hanmo.train([pens[0], page], tmp_path / "run", text="天地玄黄宇宙洪荒日月", steps=1, **TINY)
    assert set(open_run(tmp_path / "run").fonts()[1].keys) == set("天地玄黄宇宙洪荒日月")
