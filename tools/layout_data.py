"""Where many fonts put each stroke: what the layout prior learns from."""

from functools import partial

import numpy as np

from hanmo.core.files import replacing
from hanmo.core.progress import silent
from hanmo.core.workers import spread
from hanmo.hand.bank import Bank
from hanmo.hand.hand import learn_hand
from hanmo.hand.layered.layout import Layout
from hanmo.ink.curves import smooth, spans, turning
from hanmo.ink.raster import place
from hanmo.ink.skeleton import depth, skeleton
from hanmo.recognise.decompose import CHECK_PX_PER_EM, SKELETON_SPACING
from hanmo.recognise.fit import Fit
from hanmo.recognise.settle import settle
from hanmo.samples.font_file import FontFile
from hanmo.script.charsets import big5, gb2312
from hanmo.script.standard import standard, standard_characters

KEPT = 0.88  # the worst fits are mostly regional forms
GUIDES = 24


def fitted(path, count, work, guided=False):
    """A font's characters, their strokes laid end to end, and each stroke's flaws. It is cached.

    `guided` takes other characters, and starts each fit from where the package's prior expects it.
    """
    saved = work / f"{path.stem}{'-guided' * guided}.npz"
    if not saved.exists():
        font = FontFile(path)
        characters = _shuffled(font)[:: -1 if guided else 1]
        layout = None
        if guided:
            layout = Layout(Bank(learn_hand(font.samples(characters[:GUIDES], silent)).examples))
        samples = font.samples(characters[:count], silent)
        fits = spread(partial(_fit, layout), samples, "Fitting", silent, seconds_each=0.05)
        _, characters, strokes, flaws = zip(*sorted(fits)[: int(KEPT * len(fits))], strict=True)
        with replacing(saved) as draft, draft.open("wb") as file:
            np.savez(file, characters, np.concatenate(strokes), np.concatenate(flaws))
    with np.load(saved) as arrays:
        return tuple(arrays.values())


def _shuffled(font):
    """Common characters. A Japanese or traditional font gives the forms that Chinese shares."""
    simplified = font.characters.issuperset("汉见")
    common = gb2312()[:3755] + ("" if simplified else big5()[:5401])
    shared = font.characters.intersection(common, standard_characters())
    return np.random.default_rng(list(font.path.stem.encode())).permutation(sorted(shared)).tolist()


def _fit(layout, sample):
    form = standard(sample.character)
    picture = place(sample.ink, sample.px_per_em, form.centre, CHECK_PX_PER_EM)
    depths = depth(picture)
    start = layout.place(form) if layout else form.strokes
    fit = Fit(start, skeleton(picture, SKELETON_SPACING))
    corners = turning(smooth(form.strokes, 2)) > 0.15
    strokes, _, clear = settle(fit.strokes(), corners, picture, depths)
    length = spans(strokes) + 1e-9
    dry = np.average(picture.look_up(depths, strokes) < 0, 1, length)
    flaws = 2 * dry + np.average(~clear, 1, length) ** 3
    return fit.cost, sample.character, strokes.astype(np.float32), flaws.astype(np.float32)
