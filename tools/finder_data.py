"""Synthetic pages as the finder sees them, with what it should answer."""

from dataclasses import replace

import cv2
import numpy as np
from scipy import ndimage

from hanmo.samples.page.finder import PX_PER_EM
from hanmo.samples.page.tone import resized, tone
from hanmo.script.charsets import gb2312
from hanmo.script.standard import standard_characters
from tools.synthetic import writers
from tools.synthetic.noise import between
from tools.synthetic.pages import any_conditions, photo_of
from tools.synthetic.sheet import STRUCK

AWKWARD = "一一一二三川儿小八心以北非门叫引旧州明好的们什计巡少六立云元旦乙人入了上下十工口日回品"
OTHERS = "，，，，。。。、、！？：；“”（）《》…0123456789abcdefghkmnrstyABEGHMRST"


def example(hands, prints, random):
    """In 14 channels: the finder's 7, then cover, owned, offset (2), size, printed and struck."""
    px_per_em = PX_PER_EM * np.exp(
        np.clip(random.normal(0, random.choice([0.2, 0.2, 0.45])), -0.8, 0.8)
    )
    taken_at = min(px_per_em, between(34, 110, random))
    conditions = any_conditions(taken_at, (max(480 / px_per_em, 7),) * 2, random)
    conditions = replace(conditions, turns=conditions.turns * (random.random() < 0.5))
    if random.random() < 0.1 and conditions.ink != "rubbing":  # a page that is mostly print
        conditions = replace(conditions, headings=random.integers(4, 12))
    printer = writers.typeface(random.choice(prints))
    photo = photo_of(_text(random), _writer(hands, random), printer, conditions, random)

    colours = resized(photo.colours, px_per_em / taken_at)
    cover = resized(photo.cover, px_per_em / taken_at).clip(0, 1)
    owner = cv2.resize(photo.owner, cover.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT)
    kinds = np.array([kind for _, kind in photo.marks])
    printed, struck = (kinds == "printed")[owner], (kinds == "struck")[owner]
    light = tone(255 - colours if conditions.ink == "rubbing" else colours, PX_PER_EM)
    text = (owner > 0) & ~(printed & (random.random() < 0.5))
    where = cv2.dilate(np.uint8(text), np.ones((random.integers(3, 12),) * 2)) > 0
    ink = light.ink(where) * np.float32(np.exp(random.normal(0, 0.12)))
    inputs = light.channels(ink, where, PX_PER_EM).transpose(1, 2, 0)

    centres = np.zeros((len(kinds), 2))
    for mark, box in enumerate(ndimage.find_objects(owner), 1):
        centres[mark] = [(side.start + side.stop - 1) / 2 for side in box[::-1]] if box else 0
    offsets = (centres[owner] - np.indices(owner.shape)[::-1].transpose(1, 2, 0)) / PX_PER_EM
    size = np.full(owner.shape, np.log(px_per_em / PX_PER_EM))
    return np.dstack([inputs, cover, owner > 0, offsets, size, printed, struck]).astype(np.float16)


def _text(random):
    pool = gb2312()[:3755] if random.random() < 0.6 else standard_characters()
    marks, slips, breaks = (
        random.choice([0, 0.15, 0.25]),
        random.choice([0, 0.06]),
        between(0.005, 0.15, random),
    )
    text = ""
    for chance, slip, end in random.random((400, 3)):
        source = OTHERS if chance < marks else AWKWARD if chance > 0.8 else pool
        text += (
            STRUCK * bool(slip < slips and source is pool) + source[random.integers(len(source))]
        )
        text += "\n" * bool(end < breaks / 2)
    return text


def _writer(hands, random):
    face = writers.typeface(random.choice(hands))
    weight = between(0.005, 0.05, random) * (random.random() < 0.3)
    if random.random() < 0.5:
        return writers.unsteady(face, between(0.003, 0.02, random), weight, random)
    pen = writers.pen(
        between(0.016, 0.07, random), random.uniform(0.003, 0.022), random.random() ** 2, random
    )

    def either(character):
        square = pen(character)
        return face(character) if square is None else square

    return writers.unsteady(either, between(0.004, 0.022, random), 0, random)
