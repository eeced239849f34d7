import numpy as np
import pytest
from PIL import Image
from support import EXAMPLE, path_of
from test_pad import pad_of

import hanmo
from hanmo.cli.teaching import tutor
from hanmo.samples.pad import read_pad


@pytest.fixture
def taught(tmp_path):
    """The lesson for some strokes, written small and off centre, on a pad or as a picture."""

    def taught(character, paths, kind="pad", **options):
        data = pad_of(character, [0.7 * np.array(path) + 0.1 for path in paths], pen=0.03)
        file = tmp_path / f"{character}.{kind}"
        if kind == "pad":
            file.write_bytes(data)
        else:
            Image.fromarray(255 - np.pad(read_pad(data, "").ink, 30)).save(file)
        (lesson,) = hanmo.tutor(file, tmp_path / "out.png", **options).lessons
        return lesson

    return taught


def faults(lesson):
    return [(item.stroke, item.fault) for item in lesson.advice]


def turned(path, degrees):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return (path - path.mean(0)) @ [(cos, sin), (-sin, cos)] + path.mean(0)


@pytest.mark.parametrize(
    ("kind", "character", "stroke", "fault", "spoil"),
    [
        ("png", "国", 7, "missing", lambda path: []),
        ("pad", "字", 6, "missing", lambda path: []),
        ("png", "来", 5, "short", lambda path: [path[:15]]),
        ("pad", "生", 3, "long", lambda path: [1.6 * path - 0.6 * path.mean(0)]),
        ("png", "言", 2, "steep", lambda path: [turned(path, -18)]),
        ("pad", "休", 2, "tilted", lambda path: [turned(path, 20)]),
        ("png", "江", 2, "left", lambda path: [path - (0.1, 0)]),
        ("pad", "心", 3, "high", lambda path: [path - (0, 0.1)]),
    ],
)
def test_a_planted_fault_is_the_only_one_named(taught, kind, character, stroke, fault, spoil):
    paths = list(path_of(character))
    paths[stroke - 1 : stroke] = spoil(paths[stroke - 1])
    lesson = taught(character, paths, kind)
    assert faults(lesson) == [(stroke, fault)] and 40 < lesson.score < 93
    assert lesson.advice[0].text.startswith(f"Stroke {stroke} ")


@pytest.mark.parametrize(("character", "kind"), [("一", "pad"), ("谢", "png")])
def test_a_good_copy_draws_no_advice(taught, character, kind):
    lesson = taught(character, path_of(character), kind)
    assert (lesson.character, lesson.advice, lesson.remarks) == (character, (), ())
    assert lesson.score > 95


def test_only_a_pad_shows_order_and_direction(taught):
    a, b, c, d, e = path_of("正")
    assert faults(taught("正", [a, e, b, c[::-1], d])) == [(3, "backwards"), (5, "order")]
    assert faults(taught("正", [a, e, b, c[::-1], d], "png")) == []


def test_strokes_on_a_pad_may_be_broken_joined_or_added(taught):
    a, b, c = path_of("口")
    assert faults(taught("口", [a, b[:12], b[12:], c])) == []
    bar, sweep, press = path_of("大")
    assert faults(taught("大", [np.r_[bar, sweep], press])) == [(1, "joined")]
    assert [f for _, f in faults(taught("大", path_of("犬")))] == ["extra"]


def test_a_lean_is_remarked_on_once_and_a_wrong_character_scores_low(taught):
    leaning = taught("重", path_of("重", slant=0.2))
    assert leaning.remarks == ("The whole character leans to the right.",) and not leaning.advice
    assert taught("重", path_of("心")).score < 30
    assert taught("重", [[(0.5, 0.5)], [(0.9, 0.5)], [(0.1, 0.1), (0.1, 0.9)]]).score < 15


def test_a_master_is_the_model_even_for_what_they_never_wrote(saved, taught, tmp_path):
    own = [EXAMPLE / "永.png", EXAMPLE / "山.png"]
    copies, plain = (hanmo.tutor(own, tmp_path / "a.png", master=m).lessons for m in (saved, None))
    for copy, other in zip(copies, plain, strict=True):
        assert not copy.advice and copy.score > max(95, other.score + 5)
    assert (4, "missing") in faults(taught("玉", path_of("玉")[[0, 1, 2, 4]], master=saved))


def test_the_command_prints_advice_and_draws_the_fault_in_red(tmp_path, capsys):
    (tmp_path / "a.pad").write_bytes(pad_of("永", path_of("永")[1:]))
    (tmp_path / "b.pad").write_bytes(pad_of("永"))
    (tmp_path / "c.pad").write_bytes(pad_of("?", [[(0.5, 0.5)]]))
    tutor([tmp_path], output=tmp_path / "out.png")
    said = capsys.readouterr()
    assert "Stroke 1 is missing." in said.out and "c.pad shows ?" in said.err
    red, green, _ = np.asarray(Image.open(tmp_path / "out.png"), int).T
    faulty, good = np.array_split(red - green > 100, 2)
    assert faulty.sum() > 200 and not good.any()


def test_no_sample_is_overwritten_and_a_blot_is_refused(tmp_path):
    picture = tmp_path / "永.png"
    picture.write_bytes((EXAMPLE / "永.png").read_bytes())
    for samples, master in ((picture, None), (tmp_path, None), (EXAMPLE, picture)):
        with pytest.raises(hanmo.HanmoError, match="would be lost"):
            hanmo.tutor(samples, picture, master=master)
    (tmp_path / "a.pad").write_bytes(pad_of("永", [[(0.5, 0.5)]]))
    with pytest.raises(hanmo.HanmoError, match="is a blot"):
        hanmo.tutor(tmp_path / "a.pad", tmp_path / "out.png")
