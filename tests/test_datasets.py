"""What `hanmo train` takes from each kind of source, and how it splits it."""

import json
import shutil

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from support import TINY, TWENTY, folder_of, font_ink, gnt_of, overlap, picture_ink, written

import hanmo
from hanmo.gan.run import open_run
from hanmo.ink.squares import square
from hanmo.samples.casia import read_gnt
from hanmo.samples.read import read_samples

HANGUL = "가나다라마바사아자차"


class Started(Exception):
    pass


def started(fonts, path, **options):
    """The run as it stands before its first step."""

    def progress(stage, done, total):
        if stage == "Training":
            raise Started

    with pytest.raises(Started):
        hanmo.train(fonts, path, progress=progress, **TINY | {"size": 64} | options)
    return open_run(path)


def shows(font, key, character, **manner):
    return overlap(font.of([key])[0] < 128, picture_ink(written(character, **manner))) > 0.6


@pytest.fixture(scope="module")
def korean(saved, tmp_path_factory):
    """A font that files ten Chinese glyphs under Hangul syllables."""
    folder = tmp_path_factory.mktemp("korean")
    (folder / "chars.txt").write_text(TWENTY[:10], "utf-8")
    font = TTFont(hanmo.font(saved, folder / "a.ttf", chars=folder / "chars.txt").path)
    names = list(font.getBestCmap().values())
    for table in font["cmap"].tables:
        table.cmap = dict(zip(map(ord, HANGUL), names, strict=True))
    font.save(folder / "korean.ttf")
    return folder / "korean.ttf"


def test_the_split_is_seeded_and_a_fifth_of_a_small_target_too(pens, tmp_path):
    fonts = [pens[0], folder_of(tmp_path / "few", TWENTY[:10])]
    first, again, other = (
        started(fonts, tmp_path / f"run{k}", seed=seed).split() for k, seed in enumerate((1, 1, 2))
    )
    assert first == again != other
    assert (len(first.test), len(first.test & set(TWENTY[:10]))) == (4, 2)
    assert first.train == set(TWENTY) - first.test
    imported = started(fonts, tmp_path / "imported", seed=2, split=tmp_path / "run0/split.json")
    assert imported.split() == first


def test_held_out_pictures_teach_nothing(pens, tmp_path):
    split = tmp_path / "split.json"
    split.write_text(
        "\ufeff" + json.dumps({"train": [*TWENTY[2:]], "test": [*TWENTY[:2]]}), "utf-8"
    )
    learned = []
    for name, order in (("same", TWENTY), ("swapped", TWENTY[1::-1] + TWENTY[2:])):
        for folder, pen in (("trainA", 0.04), ("trainB", 0.1)):
            (tmp_path / name / folder).mkdir(parents=True)
            for label, drawn in zip(TWENTY, order, strict=True):
                written(drawn, pen, 32).save(tmp_path / name / folder / f"{label}.png")
        options = TINY | {"batch": 40, "steps": 1, "split": split}
        path = hanmo.train(tmp_path / name, tmp_path / f"{name}-run", **options).path
        learned.append(json.loads((path / "log.jsonl").read_text())["losses"])
    assert learned[0] == learned[1]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[]", "is not a split"),
        ('{"train": [1], "test": []}', "is not a split"),
        ("[" * 100_000, "is not a split"),
        ('{"train": ["天"], "test": ["天"]}', "has 天 in both"),
        ('{"train": ["한"], "test": ["\u1112\u1161\u11ab"]}', "has 한 in both"),
        ('{"train": [],\n}', "line 2"),
    ],
    ids=range(6),
)
def test_a_bad_split_is_refused(pens, tmp_path, text, said):
    (tmp_path / "split.json").write_text(text, "utf-8")
    with pytest.raises(hanmo.HanmoError, match=said):
        hanmo.train(pens, tmp_path / "run", split=tmp_path / "split.json")


def test_gnt_files_and_saved_hands(saved, tmp_path):
    (tmp_path / "writer.gnt").write_bytes(gnt_of(TWENTY, pen=0.08))
    source, target = started([saved, tmp_path / "writer.gnt"], tmp_path / "run").fonts()
    assert len(source.keys) == 24 and target.keys == tuple(TWENTY)
    assert all(shows(target, character, character, pen=0.08) for character in TWENTY)


def test_a_gnt_is_samples_for_a_hand_too_without_its_symbols(tmp_path):
    data = gnt_of("永和")
    (tmp_path / "a.gnt").write_bytes(data + data[:4] + b"A\0" + data[6 : len(gnt_of("永"))])
    samples, (skipped,) = read_samples([tmp_path / "a.gnt"])
    assert [sample.character for sample in samples] == ["永", "和"]
    assert f"byte {len(data):,}" in skipped.source


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda d: d[:-1], "is cut short"),
        (lambda d: d[:5], "is cut short"),
        (lambda d: b"\1" + d, "has a length"),
    ],
)
def test_a_bad_gnt_record_is_named_by_its_offset(pens, tmp_path, damage, said):
    good = gnt_of("永")
    (tmp_path / "a.gnt").write_bytes(good + damage(gnt_of("和")))
    with pytest.raises(hanmo.HanmoError, match=f"byte {len(good):,} of .*a.gnt {said}"):
        hanmo.train([pens[0], tmp_path / "a.gnt"], tmp_path / "run")


@given(st.integers(0, 9), st.integers(0, 255), st.integers(0, 40))
def test_any_change_to_a_gnt_header_is_read_or_refused(place, value, length):
    data = bytearray(b"\x10\0\0\0\xb0\xa1\2\0\3\0" + bytes(6)) * 2
    data[place] = value
    try:
        records = list(read_gnt(bytes(data[:length]), "a.gnt"))
    except hanmo.HanmoError as error:
        assert "a.gnt" in str(error)
    else:
        assert sum(10 + record.grey.size for record in records) == min(length, 32)


@pytest.mark.parametrize("zipped", [False, True])
def test_a_cyclegan_folder_keeps_its_own_split(tmp_path, zipped):
    parts = {"trainA": TWENTY[:6], "trainB": TWENTY[6:11], "testA": "永和", "testB": "永和"}
    for name, characters in parts.items():
        (folder := tmp_path / "data" / name / "deeper").mkdir(parents=True)
        for number, character in enumerate(characters):
            written(character, 0.1 if "B" in name else 0.06).save(folder / f"{number}.jpg")
    data = (
        shutil.make_archive(tmp_path / "d", "zip", tmp_path, "data")
        if zipped
        else tmp_path / "data"
    )
    run = started(data, tmp_path / "run")
    source, target = run.fonts()
    assert (len(source.keys), len(target.keys)) == (8, 7)
    assert run.split().test == {"file:0", "file:1"}
    assert shows(source, "file:1", "和", pen=0.06) and shows(target, "file:1", "和", pen=0.1)
    for options, said in (({"paired": True}, "no named"), ({"method": "strokegan"}, "knows none")):
        with pytest.raises(hanmo.HanmoError, match=said):
            hanmo.train(data, tmp_path / "other", **options)


def test_zi2zi_pairs_have_the_target_on_the_left(tmp_path):
    (tmp_path / "pairs").mkdir()
    (tmp_path / "pairs/train.obj").write_bytes(b"never opened")
    for number, character in enumerate(TWENTY):
        halves = [written(character, 0.1, slant=0.3), written(character, 0.06)]
        Image.fromarray(np.hstack(halves)).save(tmp_path / f"pairs/{number % 2}_{number:04}.jpg")
    with pytest.raises(hanmo.HanmoError, match="learns one target, and there are 2"):
        hanmo.train(tmp_path / "pairs", tmp_path / "run")
    source, *targets = started(
        tmp_path / "pairs", tmp_path / "run", method="funit", paired=True
    ).fonts()
    assert [(target.name, len(target.keys)) for target in targets] == [("0", 10), ("1", 10)]
    assert shows(source, "pair:1_0003", "黄", pen=0.06)
    assert shows(targets[1], "pair:1_0003", "黄", pen=0.1, slant=0.3)


def test_a_plain_folder_is_not_both_source_and_target(pens, tmp_path):
    with pytest.raises(hanmo.HanmoError, match="give a source and then a target"):
        hanmo.train(pens[0], tmp_path / "run")


def test_any_script_trains_and_makes_a_font(korean, tmp_path):
    (tmp_path / "target").mkdir()
    for syllable, drawn in zip(["가", "나", "U+B2E4", "라-2", "마", "바"], TWENTY, strict=False):
        written(drawn).save(tmp_path / f"target/{syllable}.png")
    options = TINY | {"size": 64, "width": 8, "rate": 5e-3, "paired": True, "steps": 80}
    run = started([korean, tmp_path / "target"], tmp_path / "run", **options)
    source, target = run.fonts()
    assert set(source.keys) == set(HANGUL) and set(target.keys) == set(HANGUL[:6])
    assert overlap(source.of("가")[0] < 128, font_ink(korean, "가")) > 0.7

    hanmo.train([korean, tmp_path / "target"], run.path, **options)
    font = TTFont(hanmo.font(run.path, tmp_path / "k.ttf").path)
    assert set(map(chr, font.getBestCmap())) == {*HANGUL, " ", "\u3000"}
    assert font["OS/2"].ulCodePageRange1 == 1 << 19


@given(st.integers(1, 300), st.integers(1, 300), st.floats(-1, 2), st.floats(-1, 2))
def test_a_square_never_clips_its_character(width, height, x, y):
    pixels = square(np.full((height, width), 255, np.uint8), 120, np.array([x, y]), 128)
    zoom = 128 / max(128, width, height)
    assert (1 - pixels / 255).sum() == pytest.approx(width * height * zoom**2, rel=0.15, abs=1)
