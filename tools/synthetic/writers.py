"""Sources of characters. Each maps a character to a uint8 em square, or None if it lacks it."""

from functools import cache

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from hanmo.ink.separate import pen_width
from hanmo.samples.page.tone import resized
from hanmo.script.lettering import lettering
from hanmo.script.marks import PUNCTUATION
from hanmo.script.standard import has_standard, standard
from tools.synthetic.noise import field

SIDE = 160


@cache
def typeface(path):
    face = ImageFont.truetype(path, int(0.92 * SIDE))
    mapped = TTFont(path, fontNumber=0, lazy=True).getBestCmap()

    def write(character):
        if ord(character) not in mapped:
            return None
        square = Image.new("L", (SIDE, SIDE))
        ImageDraw.Draw(square).text((SIDE / 2, 0.85 * SIDE), character, 255, face, "ms")
        return np.asarray(square) if square.getbbox() else None

    return write


def pen(width, untidy, joins, random):
    """Standard centrelines, each a little misplaced, with some of them joined up."""

    def write(character):
        if not has_standard(character):
            return None
        strokes = standard(character).strokes
        middles = strokes.mean(1, keepdims=True)
        twist = np.eye(2) + random.normal(0, 4 * untidy, (len(strokes), 2, 2))
        moved = middles + (strokes - middles) @ twist + random.normal(0, untidy, middles.shape)
        paths = np.rint(moved.clip(0.03, 0.97) * SIDE * 3).astype(np.int32)
        square, thick = np.zeros((3 * SIDE, 3 * SIDE), np.uint8), max(2, round(3 * SIDE * width))
        for path, after in zip(paths, [*paths[1:], paths[-1, -1:]], strict=True):
            cv2.polylines(square, [path], False, 255, max(2, int(thick * random.uniform(0.8, 1.2))))
            if random.random() < joins and np.hypot(*(after[0] - path[-1])) < SIDE:
                cv2.line(square, path[-1].tolist(), after[0].tolist(), 255, thick // 2 + 1)
        return cv2.resize(square, (SIDE, SIDE), interpolation=cv2.INTER_AREA)

    return write


def unsteady(write, tremor, weight, random):
    """The same writer with a wavering hand, and a pen `weight` ems wider."""
    ys, xs = np.mgrid[:SIDE, :SIDE].astype(np.float32)
    waves = [
        tremor * SIDE * (field(xs.shape, 55, random) + 0.2 * field(xs.shape, 14, random))
        for _ in range(8)
    ]
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(weight * SIDE) + 1,) * 2)

    def wavering(character):
        square = write(character)
        if square is None:
            return None
        across, down = random.choice(len(waves), 2, replace=False)
        return cv2.dilate(cv2.remap(square, xs + waves[across], ys + waves[down], 1), disc)

    return wavering


def struck_out(square, width, random):
    """Crossed out, by a slash or two, a cross, a scribble or loops."""
    kind, count = random.integers(4), random.integers(5, 12)
    if kind == 0:
        paths = [np.array([(0.9, 0.1), (0.1, 0.9)]) + d for d in (-0.06, 0.06)[: count % 2 + 1]]
        paths = [
            (path - 0.5) * random.choice([(1, 1), (-1, 1), (1.2, 0.1)], 1) + 0.5 for path in paths
        ]
    elif kind == 1:
        paths = [np.array([(0.1, 0.1), (0.9, 0.9)]), np.array([(0.9, 0.1), (0.1, 0.9)])]
    elif kind == 2:
        zigzag = np.c_[np.arange(count) % 2 * 0.8 + 0.1, np.linspace(0.12, 0.88, count)]
        paths = [zigzag[:, :: random.choice([1, -1])]]
    else:
        turn = np.linspace(0, 4 * count, 12 * count)
        paths = [
            0.5 + np.c_[np.cos(turn), np.sin(turn)] * np.linspace(0.4, 0.1, len(turn))[:, None]
        ]
    shaky = [np.int32(SIDE * (p + random.normal(0, 0.05 / len(p) ** 0.3, p.shape))) for p in paths]
    return cv2.polylines(square.copy(), shaky, False, 255, max(2, round(width)), cv2.LINE_AA)


def from_samples(samples):
    """A real hand. It is given punctuation in a plain pen of its own weight."""
    squares = {}
    for sample in samples:
        zoom = SIDE / max(sample.px_per_em, *sample.ink.shape)
        ink = Image.fromarray(resized(sample.ink, zoom))
        square = Image.new("L", (SIDE, SIDE))
        square.paste(ink, ((SIDE - ink.width) // 2, (SIDE - ink.height) // 2))
        squares[sample.character] = np.asarray(square)
    width = round(np.median([pen_width(square / 255) for square in squares.values()]))
    for mark in PUNCTUATION:
        paths = [np.int32(SIDE * path) for path in lettering(mark)]
        blank = np.zeros((SIDE, SIDE), np.uint8)
        squares[mark] = cv2.polylines(blank, paths, False, 255, max(width, 4), cv2.LINE_AA)
    return squares.get
