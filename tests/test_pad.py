import json
import shutil
import zipfile

import numpy as np
import pytest
from support import DATA, overlap, path_of, picture_ink, written
from test_pen_paths import pot_of

import hanmo
from hanmo.hand.store import load_hand
from hanmo.samples.pad import read_pad
from hanmo.samples.read import read_samples


def pad_of(character, paths=None, pressure=0.5, **more):
    """The bytes of a pad's file, by default with the standard strokes."""
    paths = path_of(character) if paths is None else paths
    strokes = [[[*point, pressure] for point in np.array(path).tolist()] for path in paths]
    pad = {"format": "hanmo-pad", "version": 1, "character": character, "strokes": strokes}
    return json.dumps(pad | more, ensure_ascii=False).encode()


def ink_under_the_pen(sample):
    points = np.concatenate(sample.trajectory) + np.array(sample.ink.shape[::-1]) / 2
    return sample.ink[tuple(points.astype(int).T[::-1])]


def test_a_pad_is_a_confirmed_sample_at_its_own_scale():
    small = read_pad(pad_of("永", path_of("永") / 2), "a.pad")
    side = np.ptp(path_of("永"), axis=(0, 1)).max() / 2 + 0.045
    assert max(small.ink.shape) / small.px_per_em == pytest.approx(side, abs=0.015)
    assert small.confirmed and small.drop is None and len(small.trajectory) == 5
    assert ink_under_the_pen(small).min() == 255
    whole = read_pad(pad_of("永"), "a.pad")
    assert overlap(whole.ink > 127, picture_ink(written("永", pen=0.045))) > 0.8
    assert len(np.unique(whole.ink)) > 100  # its edges are soft


@pytest.mark.parametrize(("pressure", "width"), [(0, 0.04), (0.5, 0.1), (1, 0.16)])
def test_pressure_sets_the_width_even_of_one_point(pressure, width):
    dot = read_pad(pad_of("。", [[(0.2, 0.8)]], pressure, pen=0.1), "a.pad")
    assert dot.ink.sum() / 255 / dot.px_per_em**2 == pytest.approx(np.pi * width**2 / 4, rel=0.02)
    assert dot.drop == pytest.approx(0.31, abs=0.005)


def test_pads_are_read_alone_or_in_a_folder_or_zip(tmp_path):
    (folder := tmp_path / "pads").mkdir()
    (folder / "1.pad").write_bytes(pad_of("永"))
    (folder / "2.PAD").write_bytes(pad_of("A", [[(0.2, 0.8), (0.5, 0.2), (0.8, 0.8)]]))
    (folder / "3.pad").write_bytes(pad_of("和", []))
    with zipfile.ZipFile(tmp_path / "pads.zip", "w") as archive:
        for file in folder.iterdir():
            archive.write(file, file.name)
    for sources in ([folder], [tmp_path / "pads.zip"], sorted(folder.iterdir())):
        samples, (skipped,) = read_samples(sources)
        assert [sample.character for sample in samples] == ["永", "A"]
        assert "3.pad has no strokes" in str(skipped)


def test_a_saved_hand_keeps_the_trajectories_of_pads_and_pots(tmp_path):
    (tmp_path / "a.pad").write_bytes(pad_of("永"))
    (tmp_path / "b.pot").write_bytes(pot_of("口九"))
    shutil.copy(DATA / "format-3.hanmo", tmp_path)
    report = hanmo.learn(sorted(tmp_path.iterdir()), tmp_path / "me.hanmo")
    kept = [sample for sample, _ in load_hand(report.path).entries]
    assert [len(sample.trajectory) for sample in kept[-3:]] == [5, 3, 2]
    assert all(ink_under_the_pen(sample).min() > 200 for sample in kept[-3:])
    assert kept[0].trajectory is None


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (pad_of("永")[:-9], "is cut short"),
        (b"[" * 100_000, "is not JSON"),
        (pad_of("永").decode().encode("gbk"), "is not UTF-8"),
        (b"[]", "is not a drawing pad's"),
        (pad_of("永", version=2), "upgrade hanmo"),
        (pad_of("永", version="1"), "does not say its version"),
        (pad_of("永和", []), "does not name one character"),
        (pad_of("永", pen=3), "0.01 to 0.2"),
        (pad_of("永", [[]]), "not lists of points"),
        (pad_of("永", [[(0, 0)], [(1.5, 0)]]), "bad point in stroke 2"),
        (pad_of("永", [[(float("nan"), 0)]]), "bad point in stroke 1"),
        (pad_of("永", [[(0, 0)]] * 101), "limit of 100 strokes"),
        (pad_of("永", [[(0, 0), (1, 1)] * 30]), "limit of 50 times"),
        (pad_of("永") + b" " * 2**21, "limit of 2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_pad_is_refused_with_the_reason(data, said):
    with pytest.raises(hanmo.HanmoError, match=f"^a.pad .*{said}|^a.pad {said}"):
        read_pad(data, "a.pad")
