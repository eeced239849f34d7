"""What the default engine carries over from a writer, beyond strokes and slant."""

import numpy as np
import pytest
from scipy import ndimage
from support import counters, cropped, dry_brushed, glyph_ink, picture_ink, rough, written

from hanmo.hand.bank import Bank
from hanmo.hand.hand import learn_hand
from hanmo.hand.layered.layout import Layout
from hanmo.hand.store import load_hand, save_hand
from hanmo.hand.writer import Writer
from hanmo.ink.curves import norm
from hanmo.samples.read import read_samples
from hanmo.script.standard import standard


def hand_of(folder, characters, draw):
    for character in characters:
        draw(character).save(folder / f"{character}.png")
    return learn_hand(read_samples([folder])[0])


def test_the_layout_of_unseen_characters_is_nearer_than_the_standard(hand):
    layout = Layout(Bank(hand.examples[::2]))

    def miss(place):
        errors = [place(standard(s.character)) - part.strokes for s, part in hand.examples[1::2]]
        return np.mean([np.median(norm(error - error.mean((0, 1)))) for error in errors])

    assert miss(layout.place) < 0.75 * miss(lambda form: form.strokes)


@pytest.mark.parametrize(("joined", "dots"), [((-3, -2, -1), 1), ((), 4)])
def test_dots_are_linked_only_by_a_writer_who_links_them(tmp_path, joined, dots):
    writer = Writer(hand_of(tmp_path, "点杰热烈", lambda c: written(c, 0.03, joined=joined)))
    found = []
    for character in "照煮焦":
        glyph = writer.write(character)
        pieces, _ = ndimage.label(glyph_ink(glyph))
        x, y = (400 * glyph.strokes[-4:, 12]).astype(int).T
        found.append(len(set(pieces[y, x])))
    assert np.median(found) == dots


def roughness(ink):
    """The share of the edge that a little blurring wears off."""
    worn = ndimage.gaussian_filter(ink.astype(float), 3) > 0.5
    return (worn ^ ink).sum() / (ink ^ ndimage.binary_erosion(ink)).sum()


def test_generated_edges_are_as_rough_as_written_ones(tmp_path_factory):
    levels = []
    for draw in (written, lambda character: rough(written(character), ord(character))):
        writer = Writer(hand_of(tmp_path_factory.mktemp("pen"), "永和我好", draw))
        real, made = (
            np.mean([roughness(glyph_ink(writer.write(c, variant))) for c in "永和我好"])
            for variant in (0, 1)
        )
        levels.append((real, made))
    (_, smooth), (real, made) = levels
    assert made == pytest.approx(real, 0.1) and smooth < 0.75 * real


def test_weight_varies_as_much_as_the_writers_and_no_more(tmp_path_factory):
    spreads = []
    for pens in ([0.04] * 6, [0.03, 0.04, 0.055] * 2):
        pen = dict(zip("永和我好山信", pens, strict=True)).get
        hand = hand_of(
            tmp_path_factory.mktemp("pen"), "永和我好山信", lambda c, pen=pen: written(c, pen(c))
        )
        writer = Writer(hand)
        spreads.append(np.log([glyph_ink(writer.write("村", v)).sum() for v in range(8)]).std())
    assert spreads[0] < 0.05 and 0.1 < spreads[1] < 0.3


def test_dry_streaks_and_tips_hold_at_a_thousand_pixels(tmp_path):
    save_hand(hand_of(tmp_path, "木人大", dry_brushed), tmp_path / "dry.hanmo")
    glyph = Writer(load_hand(tmp_path / "dry.hanmo")).write("本")
    ours, truth = glyph_ink(glyph, 1000), picture_ink(dry_brushed("本", 1000))
    assert not glyph.faults
    assert counters(ours, least=200) >= 0.7 * counters(truth, least=200) > 5
    streaked = [
        1 - ink.sum() / ndimage.binary_closing(ink, iterations=6).sum() for ink in (ours, truth)
    ]
    assert streaked[0] == pytest.approx(streaked[1], 0.35)
    tip, shaft = (cropped(ours)[row].sum() for row in (-8, 20))
    assert tip < 0.6 * shaft
