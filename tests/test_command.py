import subprocess
import sys

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from support import EXAMPLE, folder_of, run, written

import hanmo
from hanmo.core.files import replacing
from hanmo.script.charsets import gb2312


def outlines(path):
    font = TTFont(path)
    return {
        chr(code): list(font["glyf"][name].getCoordinates(None)[0])
        for code, name in font.getBestCmap().items()
    }


@pytest.mark.parametrize("step", [24, pytest.param(1, marks=pytest.mark.slow)])
def test_the_example_becomes_a_font_that_a_subset_matches(tmp_path, saved, chars, step):
    own = {path.stem for path in EXAMPLE.glob("*.png")}
    wanted = own.union(gb2312()[::step], *chars.read_text("utf-8").split())
    (tmp_path / "some.txt").write_text("".join(wanted), "utf-8")
    result = run("font", EXAMPLE, "-o", "me.ttf", "--chars", "some.txt", cwd=tmp_path)
    assert result.stdout.splitlines() == [
        f"Font: me.ttf (24 written and {len(wanted) - 24:,} generated characters)",
        "Specimen: me-specimen.png",
    ]
    count = TTFont(tmp_path / "me.ttf")["maxp"].numGlyphs - 1
    assert f"{count}/{count}" in result.stderr and count < 1.3 * len(wanted)
    assert result.stderr.count("Look at") <= 1 + len(wanted) // 1000
    assert Image.open(tmp_path / "me-specimen.png").convert("L").getextrema()[0] < 50
    whole = outlines(tmp_path / "me.ttf")
    assert {character for character, points in whole.items() if points} == wanted
    # The subset is written in this process, and the whole font by workers.
    assert (
        outlines(hanmo.font(saved, tmp_path / "part.ttf", chars=chars).path).items()
        <= whole.items()
    )


def test_what_was_left_out_is_reported_even_on_an_ascii_console(tmp_path):
    folder = folder_of(tmp_path / "字 [red]", "永和")
    written("林").save(folder / "天.png")
    written("吉").save(folder / "𠮷.png")
    (tmp_path / "chars.txt").write_text("天𠮷㐀", "utf-8")
    result = run(
        "font",
        folder,
        "-o",
        "我.otf",
        "--chars",
        "chars.txt",
        "--engine",
        "xu",
        cwd=tmp_path,
        PYTHONIOENCODING="ascii",
    )
    assert result.returncode == 0
    assert "[red]" in result.stderr and "does not fit the strokes of \\u5929" in result.stderr
    assert "cannot write them: \\u3400" in result.stderr
    assert "Font: \\u6211.otf (1 written and 1 generated" in result.stdout
    assert set(map(chr, TTFont(tmp_path / "我.otf").getBestCmap())) == set("天𠮷")


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({}, "No usable samples in in: it holds no Chinese characters"),
        ({"scan.png": b""}, "scan.png is damaged"),
        ({"永.png": b"junk"}, "永.png is damaged"),
        ({f"永-{n}.png": b"junk" for n in range(2000)}, "永-0.png is damaged"),  # found by a worker
    ],
)
def test_bad_input_gets_one_sentence_and_loses_nothing(tmp_path, files, said):
    (tmp_path / "in").mkdir()
    for name, data in files.items():
        (tmp_path / "in" / name).write_bytes(data)
    (tmp_path / "me.ttf").write_bytes(b"old")
    result = run("font", "in", "-o", "me.ttf", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert said in line
    assert (tmp_path / "me.ttf").read_bytes() == b"old"
    assert {path.name for path in tmp_path.iterdir()} == {"in", "me.ttf"}


@pytest.mark.parametrize(
    ("output", "options", "said"),
    [
        ("gone/a.ttf", {}, "its folder does not exist"),
        ("a.pdf", {}, "names no font format"),
        ("folder.ttf", {}, "is not that kind of output"),
        ("folder.ufo", {}, "is not that kind of output"),
        ("a" * 300 + ".ttf", {"name": "A"}, "cannot be written"),
        ("a.ttf", {"chars": "gb9999"}, "neither a character set nor a file"),
        ("a.ttf", {"name": "x" * 32}, "over 31 characters"),
        ("a.ttf", {"name": "a\x1bb"}, "cannot be a font's name"),
        ("a.ttf", {"engine": "best"}, "no engine called best"),
        ("a.ttf", {"seed": -1}, "The seed cannot be -1"),
        ("a.ttf", {"variants": 9}, "choose 1 to 8"),
    ],
)
def test_mistakes_are_found_before_the_work_starts(tmp_path, output, options, said):
    (tmp_path / "folder.ttf").mkdir()
    (tmp_path / "folder.ufo").mkdir()
    with pytest.raises(hanmo.HanmoError, match=said):
        hanmo.font(
            EXAMPLE, tmp_path / output, progress=lambda *_: pytest.fail("work started"), **options
        )


def test_a_font_is_not_written_over_its_own_source(tmp_path):
    (tmp_path / "a.ttf").write_bytes(b"precious")
    with pytest.raises(hanmo.HanmoError, match="is one of the samples"):
        hanmo.font(tmp_path / "a.ttf", tmp_path / "a.ttf")


def test_a_missing_source_is_named(tmp_path):
    with pytest.raises(hanmo.HanmoError, match="gone cannot be read"):
        hanmo.learn(tmp_path / "gone", tmp_path / "a.hanmo")


def test_an_output_is_replaced_whole_or_not_at_all(tmp_path):
    path = tmp_path / "a.ufo"
    path.mkdir()
    (path / "old").touch()
    with pytest.raises(hanmo.HanmoError, match="No space"), replacing(path) as draft:
        draft.mkdir()
        raise OSError(28, "No space left on device")
    assert [p.name for p in tmp_path.rglob("*")] == ["a.ufo", "old"]
    with replacing(path) as draft:
        draft.mkdir()
        (draft / "new").touch()
    assert [p.name for p in tmp_path.rglob("*")] == ["a.ufo", "new"]


def test_a_script_needs_no_main_guard(tmp_path):
    (tmp_path / "a.py").write_text(
        f"import hanmo\nprint(len(hanmo.learn({str(EXAMPLE)!r}, 'a.hanmo').written))", "utf-8"
    )
    assert subprocess.check_output([sys.executable, "a.py"], cwd=tmp_path).split() == [b"24"]


def test_the_command_starts_without_the_heavy_libraries():
    code = "import sys, hanmo.cli; print(*sorted({'numpy', 'PIL', 'fontTools'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""


@pytest.mark.filterwarnings("error::RuntimeWarning")
@given(
    shape=st.tuples(st.integers(1, 12), st.integers(1, 12)),
    zoom=st.sampled_from([1, 3, 20]),
    inked=st.floats(0, 1),
    character=st.sampled_from("一丶口十𠮷"),
    engine=st.sampled_from(["default", "xu"]),
)
def test_any_picture_gives_a_font_or_a_clear_error(
    tmp_path_factory, shape, zoom, inked, character, engine
):
    folder = tmp_path_factory.mktemp("any")
    blocks = np.random.default_rng(shape).random(shape) > inked
    Image.fromarray(blocks.repeat(zoom, 0).repeat(zoom, 1)).save(folder / f"{character}.png")
    (folder / "chars.txt").write_text("一囊", "utf-8")
    try:
        report = hanmo.font(folder, folder / "a.ttf", chars=folder / "chars.txt", engine=engine)
    except hanmo.HanmoError as error:
        assert str(error).startswith("No usable samples")
    else:
        assert all(outlines(report.path).values())
