import json
import shutil
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from support import DATA, EXAMPLE, folder_of, overlap, picture_ink, written

import hanmo
from hanmo.hand import cache
from hanmo.hand.store import load_hand

FORMAT_1 = DATA / "format-1.hanmo"


def edited(source, target, change):
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        files = {name: old.read(name) for name in old.namelist()}
        manifest = json.loads(files["hand.json"])
        change(manifest, files)
        for name, data in (files | {"hand.json": json.dumps(manifest)}).items():
            new.writestr(name, data)
    return target


def stages_of_loading(path):
    stages = set()
    load_hand(path, lambda stage, done, total: stages.add(stage))
    return stages


def test_a_saved_hand_gives_the_same_font_as_its_samples(saved, chars, tmp_path):
    fonts = [
        hanmo.font(s, tmp_path / "a.ttf", chars=chars).path.read_bytes() for s in (saved, EXAMPLE)
    ]
    assert fonts[0] == fonts[1]


def test_format_1_opens_whole():
    hand = load_hand(FORMAT_1)
    assert [sample.character for sample, _ in hand.entries] == list("和天永𠮷")
    assert hand.written.keys() == set("和永𠮷")
    assert (
        overlap(hand.written["永"][0].ink > 127, picture_ink(Image.open(EXAMPLE / "永.png"))) > 0.95
    )


def test_format_2_opens_whole():
    written = load_hand(DATA / "format-2.hanmo").written
    assert {c: (s.confirmed, s.drop) for c, (s,) in written.items()} == {
        "永": (False, None),
        "赢": (True, None),
        "。": (True, 0.25),
    }


def test_the_cache_is_used_only_while_it_holds(tmp_path, monkeypatch):
    path = hanmo.learn(folder_of(tmp_path / "in", "永和"), tmp_path / "a.hanmo").path
    assert stages_of_loading(path) == set()
    for change in (
        lambda manifest, files: files.pop("learned.safetensors"),
        lambda manifest, files: files.update({"learned.safetensors": b"junk"}),
        lambda manifest, files: manifest["samples"].reverse(),
    ):
        assert stages_of_loading(edited(path, tmp_path / "b.hanmo", change)) == {"Learning"}
    monkeypatch.setattr(cache, "VERSION", cache.VERSION + 1)
    assert stages_of_loading(path) == {"Learning"}


def test_a_hand_grows_in_place_and_keeps_everything_once(tmp_path):
    first = folder_of(tmp_path / "first", "永和")
    written("林").save(first / "天.png")
    written("吉").save(first / "𠮷.png")
    path = hanmo.learn(first, tmp_path / "a.hanmo").path
    report = hanmo.learn([path, first, folder_of(tmp_path / "second", "九")], path)
    assert report.written == "九和永𠮷"
    assert len(report.skipped) == 1
    assert len(load_hand(path).entries) == 5


def test_a_confirmed_sample_stays_so_when_it_is_added_again(tmp_path):
    folder = folder_of(tmp_path / "in", "永")
    written("林").save(folder / "天!.png")
    path = hanmo.learn(folder, tmp_path / "a.hanmo").path
    (folder / "天!.png").rename(folder / "天.png")
    report = hanmo.learn([path, folder], path)
    assert (report.written, report.skipped) == ("天永", ())


def test_a_saved_hand_does_not_name_its_owners_folders(saved):
    with ZipFile(saved) as archive:
        assert {entry["source"] for entry in json.loads(archive.read("hand.json"))["samples"]} == {
            path.name for path in EXAMPLE.iterdir()
        }


def test_a_newer_hand_asks_for_an_upgrade(tmp_path):
    path = edited(FORMAT_1, tmp_path / "a.hanmo", lambda manifest, _: manifest.update(version=4))
    with pytest.raises(hanmo.HanmoError, match="saved by a newer hanmo"):
        load_hand(path)


@pytest.mark.parametrize(
    "entry",
    [
        {"character": "永和"},
        {"character": 5},
        {"character": "。"},
        {"character": "。", "drop": float("nan")},
        {"character": "\n", "drop": 0},
        {"px_per_em": 0},
        {"px_per_em": float("nan")},
        {"px_per_em": 0.001},
        {"file": "gone.png"},
        {"file": "learned.safetensors"},
    ],
)
def test_a_bad_entry_is_damage(tmp_path, entry):
    path = edited(
        FORMAT_1, tmp_path / "a.hanmo", lambda manifest, _: manifest["samples"][0].update(entry)
    )
    with pytest.raises(hanmo.HanmoError, match=r"a\.hanmo is damaged"):
        load_hand(path)


@given(where=st.floats(0, 1, exclude_max=True), cut=st.booleans())
def test_a_corrupted_hand_opens_whole_or_not_at_all(tmp_path_factory, where, cut):
    path = shutil.copy(FORMAT_1, tmp_path_factory.mktemp("corrupt") / "a.hanmo")
    data = bytearray(path.read_bytes())
    index = int(where * len(data))
    data[index] ^= 0xFF
    path.write_bytes(data[:index] if cut else data)
    try:
        assert len(load_hand(path).entries) == 4
    except hanmo.HanmoError as error:
        assert "a.hanmo" in str(error)
