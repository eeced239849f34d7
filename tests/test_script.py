import numpy as np
import pytest

from hanmo import HanmoError
from hanmo.script.charsets import character_set, gb2312
from hanmo.script.standard import has_standard, standard, standard_characters
from hanmo.script.stroke_types import TYPES


def test_every_gb2312_character_has_a_standard_form():
    assert len(set(gb2312())) == 6763
    assert all(map(has_standard, gb2312()))
    assert len(standard_characters()) == 9574


def test_standard_forms_lie_in_the_em_and_use_all_32_types():
    forms = [standard(character) for character in standard_characters()]
    points = np.concatenate([form.strokes for form in forms])
    assert points.min() > -0.05 and points.max() < 1.05
    assert set(np.concatenate([form.types for form in forms])) == set(range(32))


@pytest.mark.parametrize(
    ("character", "names"),
    [
        ("永", "点 横折钩 横撇 撇 捺"),
        ("心", "点 卧钩 点 点"),
        ("飞", "横斜钩 撇 点"),
        ("九", "撇 横折弯钩"),
        ("买", "横钩 点 点 横 撇 点"),
        ("专", "横 横 竖折撇 点"),
        ("阝", "横撇弯钩 竖"),
    ],
)
def test_stroke_types(character, names):
    assert [TYPES[kind] for kind in standard(character).types] == names.split()


def test_y_runs_down_and_strokes_run_as_written():
    top, _, bottom = standard("三").strokes
    assert top[:, 1].max() < bottom[:, 1].min()
    assert top[0, 0] < top[-1, 0]


def test_radicals_and_contacts():
    assert standard("河").in_radical.tolist() == [True] * 3 + [False] * 5
    assert standard("十").meets[0, 1]
    assert not standard("二").meets[0, 1]


@pytest.mark.parametrize("text", ["永和", "\ufeff永\r\n和\r\n", " 永 \u3000\t和\u200b永\n\n"])
def test_a_file_asks_for_exactly_its_characters(tmp_path, text):
    path = tmp_path / "chars.txt"
    path.write_bytes(text.encode())
    assert character_set(path) == {"永", "和"}


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-16-le"])
def test_a_file_in_another_encoding_is_refused_with_the_fix(tmp_path, encoding):
    path = tmp_path / "chars.txt"
    path.write_text("永和九年", encoding)
    with pytest.raises(HanmoError, match="as UTF-8"):
        character_set(path)


def test_a_character_file_may_hold_decomposed_hangul(tmp_path):
    (tmp_path / "chars.txt").write_text("\u1112\u1161\u11ab글\r\n", "utf-8")
    assert character_set(tmp_path / "chars.txt") == set("한글")
    assert len(character_set("hangul") - set(" \u3000")) == 2350
