import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import overlap, path_of, picture_ink, written

import hanmo
from hanmo.samples.casia import read_pot
from hanmo.samples.read import read_samples


def record(label, strokes):
    points = [point for stroke in strokes for point in [*np.rint(stroke), (-1, 0)]]
    body = np.array([*points, (-1, -1)], "<i2").tobytes()
    code = label.encode("gbk")[::-1].ljust(4, b"\0")
    return struct.pack("<H4sH", 8 + len(body), code, len(strokes)) + body


def pot_of(characters, units=3000):
    return b"".join(record(c, units * (path_of(c) + n % 3)) for n, c in enumerate(characters))


@pytest.mark.parametrize("units", [90, 6000])
def test_pen_paths_become_samples_at_one_scale(tmp_path, units):
    (tmp_path / "a.pot").write_bytes(pot_of("永口赢", units) + record("A", [[(5, 5), (9, 70)]]))
    samples, skipped = read_samples([tmp_path / "a.pot"])
    assert [sample.character for sample in samples] == list("永口赢") and len(skipped) == 1
    assert overlap(samples[0].ink > 127, picture_ink(written("永"))) > 0.7
    assert max(samples[1].ink.shape) < 0.7 * max(samples[2].ink.shape)


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda data: data[:-6], "is cut short"),
        (lambda data: data[:5], "is cut short"),
        (lambda data: data[:6] + b"\7\0" + data[8:], "does not have the strokes"),
    ],
)
def test_a_bad_record_is_named_by_its_offset(damage, said):
    first = pot_of("永")
    with pytest.raises(hanmo.HanmoError, match=f"byte {len(first):,} of a.pot {said}"):
        list(read_pot(first + damage(pot_of("和")), "a.pot"))


@given(where=st.floats(0, 1, exclude_max=True), value=st.integers(0, 255))
def test_a_corrupted_file_gives_pictures_of_bounded_size_or_a_clear_error(where, value):
    data = bytearray(pot_of("永和九"))
    data[int(where * len(data))] = value
    try:
        assert all(max(r.colours().shape) < 1200 for r in read_pot(bytes(data), "a.pot"))
    except hanmo.HanmoError as error:
        assert "a.pot" in str(error)
