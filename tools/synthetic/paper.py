"""What is on a sheet besides its text. Each function returns a layer of cover from 0 to 1."""

import cv2
import numpy as np

from hanmo.script.charsets import gb2312
from tools.synthetic import writers
from tools.synthetic.noise import between, field

PAPERS = ("plain", "ruled", "dotted", "squared", "cells", "田", "米")
WITH_CELLS = PAPERS[-3:]


def rules(shape, kind, layout, random):
    layer, em = np.zeros(shape, np.uint8), layout.em
    (left, top), (width, _) = layout.corner, layout.size
    thick, faint = max(1, round(em * between(0.008, 0.04, random))), int(random.uniform(110, 255))
    dash, duty = em * between(0.05, 0.2, random), random.choice([0.4, 0.6, 1])

    def line(start, end, inner=False):
        start, end = np.array(start), np.array(end)
        count = int(np.hypot(*(end - start)) / dash) + 1 if inner else 1
        steps = (np.arange(count)[:, None] + (0, duty if inner else 1)) / count
        parts = np.int32(16 * (start + steps[..., None] * (end - start)))
        tone, wide = (faint, max(1, thick * 2 // 3)) if inner else (255, thick)
        cv2.polylines(layer, list(parts), False, tone, wide, cv2.LINE_AA, 4)

    if kind == "ruled":
        shift, dashed = (
            random.uniform(-0.5, 0.05) * (layout.leading - 0.6 * em),
            random.random() < 0.2,
        )
        for at in np.arange(-2, max(shape) / layout.leading) * layout.leading:
            x, y = left + width - at, top + at + shift
            line(*(((x, 0), (x, shape[0])) if layout.vertical else ((0, y), (shape[1], y))), dashed)
        margin = left + em * random.uniform(-0.5, 0.5)
        line((margin, 0), (margin, shape[0] * (random.random() < 0.5)))
    elif kind in ("dotted", "squared"):
        pitch = em * random.uniform(0.3, 1.1)
        xs, ys = (np.arange(random.uniform(0, pitch), side, pitch) for side in shape[::-1])
        if kind == "dotted":
            for x, y in np.stack(np.meshgrid(xs, ys), -1).reshape(-1, 2):
                cv2.circle(layer, (int(x), int(y)), thick, 255, -1, cv2.LINE_AA)
        else:
            for start, end in [((x, 0), (x, shape[0])) for x in xs] + [
                ((0, y), (shape[1], y)) for y in ys
            ]:
                line(start, end)
    elif kind in WITH_CELLS:
        corners = layout.cell / 2 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
        sides = (corners + np.roll(corners, 1, 0)) / 2
        inside = {"cells": [], "田": [*sides[:2]], "米": [*sides[:2], *corners[:2]]}[kind]
        for centre in cell_centres(layout):
            for end in inside:
                line(centre - end, centre + end, inner=True)
            for start, end in zip(corners, np.roll(corners, 1, 0), strict=True):
                line(centre + start, centre + end)
    return layer / np.float32(255)


def cell_centres(layout):
    (left, top), (width, height) = layout.corner, layout.size
    length, breadth = (height, width) if layout.vertical else (width, height)
    return [
        np.array(
            (left + width - across, top + along)
            if layout.vertical
            else (left + along, top + across)
        )
        for across in (np.arange(int((breadth + 1) / layout.leading)) + 0.5) * layout.leading
        for along in (np.arange(int(length / layout.cell)) + 0.5) * layout.cell
    ]


def seals(shape, em, random):
    layer, carve = (
        np.zeros(shape, np.float32),
        writers.pen(between(0.025, 0.1, random), 0.004, 0, random),
    )
    for _ in range(random.integers(2, 6)):
        four = [carve(gb2312()[row]) for row in random.integers(3755, size=4)]
        face = np.block([four[:2], four[2:]])
        if random.random() < 0.3:
            face = cv2.circle(face, (160, 160), 153, 255, 12) & cv2.circle(
                0 * face, (160, 160), 159, 255, -1
            )
        else:
            face = 255 - face if random.random() < 0.4 else face
            cv2.rectangle(face, (0, 0), (319, 319), 255, int(random.integers(8, 40)))
        _stamp(layer, face, em * random.uniform(0.8, 2.6), random)
    for _ in range(random.integers(-3, 4)):  # a teacher's ticks
        path = random.random(2) * shape[::-1] + em * np.array([(0, 0), (0.4, 0.5), (1.5, -0.8)])
        cv2.polylines(
            layer, [np.int32(path + random.normal(0, em / 5, (3, 2)))], False, 1, int(em / 25)
        )
    return layer * (1 - 0.2 * np.abs(field(shape, em / 10, random))).clip(0)


def codes(shape, em, clear, random):
    """Barcodes, markers and blots, where the mask `clear` leaves room for them."""
    layer = np.zeros(shape, np.float32)
    disc = np.hypot(*np.indices((40, 40)) - 19.5) < 20
    for _ in range(random.integers(10, 90)):
        kind, side = (
            random.integers(4),
            em * random.choice([between(0.2, 0.5, random), between(0.5, 3, random)]),
        )
        rings = np.abs(np.indices((7, 7)) - 3).max(0)
        count = int(side / em * random.uniform(6, 35)) + 5
        face = [
            rings != 2,
            rings != 2,
            random.choice([np.ones((40, 40)), disc]),
            random.random((count, count)) < 0.5,
        ][kind]
        face = cv2.resize(np.uint8(255 * face), (280, 280), interpolation=cv2.INTER_NEAREST)
        _stamp(layer, face, side, random, clear & (layer == 0))
    return layer


def _stamp(layer, face, side, random, clear=None):
    side = int(min(side, min(layer.shape) - 1))
    top, left = random.integers(0, np.array(layer.shape) - side)
    box = np.s_[top : top + side, left : left + side]
    if clear is None or clear[box].all():
        layer[box] = cv2.resize(face, (side, side), interpolation=cv2.INTER_AREA) / 255


def stains(shape, em, random):
    depth = field(shape, em * between(1, 5, random), random) + 0.15 * field(shape, em / 4, random)
    depth = (depth - random.uniform(0.8, 1.8)) * between(1, 25, random)
    return 0.5 * depth.clip(0, 1) + random.random() * 0.5 * (1 - np.abs(depth - 1)).clip(0)


def specks(shape, em, random):
    """Dust on paper, or the pitting of a stone."""
    patches = field(shape, 1.5 * em, random) * random.uniform(0, 0.5)
    grain = em * between(0.012, 0.1, random)
    pits = 0.8 * field(shape, max(grain, 1.5), random) + 0.6 * field(
        shape, max(grain / 2, 1), random
    )
    return (1.5 * (pits + patches - random.uniform(1.7, 3.2))).clip(0, 1)


def folds(shape, em, random):
    layer = np.zeros(shape, np.uint8)
    for _ in range(random.integers(1, 4)):
        ends = random.random(2) + np.outer((-1, 1), random.permutation([1, random.normal(0, 0.2)]))
        path = np.linspace(*(ends * shape[::-1]), 40) + random.normal(0, 0.04 * em, (40, 2))
        cv2.polylines(
            layer, [np.int32(path)], False, 255, int(em * between(0.01, 0.08, random)) + 1
        )
    return cv2.blur(layer, (int(em * between(0.01, 0.1, random)) + 1,) * 2) / np.float32(255)
