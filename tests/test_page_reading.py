"""What is found on a photo, against the truth of how it was made."""

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from photos import PARTS, POEM, photo, writer_of

from hanmo.samples.page.align import Span, align
from hanmo.samples.page.errors import PageError
from hanmo.samples.page.read import read_photo
from hanmo.samples.page.view import moved
from tools.synthetic.sheet import STRUCK
from tools.synthetic.truth import outcomes, tally

HARDSHIPS = {
    "ruled, in blue": {"paper": "ruled", "ink": "blue"},
    "squared, in pencil": {"paper": "squared", "ink": "pencil"},
    "dotted, in red": {"paper": "dotted", "ink": "red"},
    "米 cells, in columns": {"paper": "米", "vertical": True, "size": (12, 10)},
    "a rubbing": {"ink": "rubbing", "vertical": True},
    "askew on a desk": {"desk": 0.4, "tilt": 20, "shade": 0.6, "curl": 0.06, "turns": 1},
    "upside down": {"turns": 2},
    "columns on their side": {"turns": 3, "vertical": True},
    "from a chat app": {"px_per_em": 40, "quality": 55},
    "worn": {"wear": ("stains", "folds", "show-through", "fading", "specks")},
    "sealed": {"wear": ("seals", "codes")},
}


def kept(reading):
    return "".join(finding.character for finding in reading.findings if not finding.fault)


@pytest.mark.parametrize("name", HARDSHIPS)
def test_a_hard_page_comes_out_whole_and_rightly_labelled(name):
    page = photo(POEM + PARTS, **HARDSHIPS[name])
    counts = tally(page, read_photo(page.colours, page.wording))
    assert len(page.wording) >= 24
    assert counts["right"] >= 0.95 * len(page.wording) and not counts["mislabelled"]


def test_with_no_wording_what_is_kept_is_right():
    page = photo(POEM + "，" + PARTS, paper="ruled", size=(12, 12))
    counts = tally(page, read_photo(page.colours))
    assert counts["right"] >= 0.8 * len(POEM + PARTS) and not counts["mislabelled"]


@pytest.mark.parametrize(
    ("text", "wording", "lost"),
    [
        (POEM.replace("河", ""), POEM, "河"),
        (POEM.replace("河", "河朋"), POEM, ""),
        (POEM.replace("河", f"{STRUCK}何河"), POEM, ""),
        (POEM.replace("河", "朋"), POEM, "河"),
        (POEM[5:15], POEM, POEM[:5] + POEM[15:]),
    ],
    ids=["skipped", "added", "crossed out", "replaced", "a part"],
)
def test_a_slip_costs_only_its_own_character(text, wording, lost):
    page = photo(text)
    reading = read_photo(page.colours, wording)
    assert kept(reading) == "".join(c for c in wording if c not in lost)
    assert tally(page, reading).keys() == {"right"}


def test_a_traditional_form_is_filed_under_what_was_written():
    assert (
        kept(read_photo(photo("學而時习之不亦說乎").colours, "学而时习之不亦说乎"))
        == "學而時习之不亦說乎"
    )


def test_marks_and_unknown_characters_are_placed_by_their_neighbours():
    known = writer_of("白日依山尽黄河吉")
    page = photo(
        "白日，依𠮷山“尽黄”河。", writer=lambda c: known("吉" if c == "𠮷" else c), size=(20, 4)
    )
    reading = read_photo(page.colours, page.wording)
    assert tally(page, reading) == {"right": 12}
    drops = {finding.character: finding.drop for finding in reading.findings}
    assert drops["。"] > 0.1 and drops["“"] < -0.1 and drops["𠮷"] is None


def test_perspective_is_undone():
    page = photo(POEM * 2, paper="squared", desk=0.5, tilt=25, seed=3)
    flat = photo(POEM * 2, paper="squared", seed=3)
    reading = read_photo(page.colours, page.wording)
    found = {mark: f.lifted.bounds.mean(0) for f, mark, _ in outcomes(page, reading)}
    truth = [np.reshape(cv2.boundingRect(np.uint8(flat.owner == mark)), (2, 2)) for mark in found]
    truth = np.array([corner + size / 2 for corner, size in truth]) @ (1, 1j)

    def distortion(points):
        """How far they are from a turned and scaled copy of the truth, in ems."""
        terms = np.c_[points @ (1, 1j), np.ones(len(points))]
        return np.abs(terms @ np.linalg.lstsq(terms, truth)[0] - truth).mean() / 60

    points = np.array(list(found.values()))
    assert distortion(points) < 0.4 * distortion(moved(points, reading.view.to_photo))


def unrelated():
    noise = np.random.default_rng(0).integers(0, 255, (24, 32, 3), np.uint8)
    return cv2.resize(noise, (640, 480), interpolation=cv2.INTER_CUBIC)


@pytest.mark.parametrize(
    ("make", "wording", "said"),
    [
        (lambda: np.full((480, 640, 3), 230, np.uint8), "", "no Chinese writing"),
        (lambda: photo("", paper="米", writer=writer_of("永")).colours, "", "no Chinese writing"),
        (unrelated, "", "no Chinese writing"),
        (unrelated, POEM, "no Chinese writing|does not say"),
        (lambda: photo(POEM, blur=4).colours, POEM, "too blurred"),
        (lambda: photo(POEM).colours, "床前明月光疑是地上霜举头望明月低头思故乡", "does not say"),
        (lambda: np.zeros((1, 1, 3), np.uint8), "", "no Chinese writing"),
        (lambda: unrelated().reshape(8, -1, 3), "", "no Chinese writing"),
    ],
    ids=[
        "blank",
        "empty cells",
        "unrelated",
        "worded",
        "blurred",
        "other wording",
        "a pixel",
        "a sliver",
    ],
)
def test_a_useless_photo_is_refused(make, wording, said):
    with pytest.raises(PageError, match=said):
        read_photo(make(), wording)


@given(st.lists(st.sampled_from(["same"] * 4 + ["skipped", "added"]), min_size=1, max_size=30))
def test_alignment_never_shifts_a_label(fates):
    shown, length = [], 0
    for fate in ["same", *(f for slip in fates for f in (slip, "same"))]:
        shown += {"same": [length], "skipped": [], "added": [None]}[fate]
        length += fate != "added"
    spans = [Span(n, n + 1, -2) for n in range(len(shown))]
    _, path = align(spans, lambda n: np.where(np.arange(length) == shown[n], 9, -1.5), length, ())
    assert [place for _, place in path] == shown
