"""Give a sheet its colours: paper, rules, wear and ink."""

import cv2
import numpy as np

from tools.synthetic import paper
from tools.synthetic.noise import between, field

# The share of red, green and blue light that each absorbs.
INKS = {
    "black": (0.88, 0.88, 0.86),
    "blue": (0.85, 0.78, 0.4),
    "blue-black": (0.85, 0.8, 0.65),
    "pencil": (0.5, 0.5, 0.48),
    "red": (0.2, 0.8, 0.78),
    "green": (0.85, 0.45, 0.7),
}
RULES = [(1, 1, 1), (1, 1, 1), (0.15, 1, 1), (0.15, 1, 0.9), (1, 0.6, 0.15), (1, 0.4, 0.85)]
WEAR = ("stains", "folds", "specks", "show-through", "fading", "seals", "codes", "tracing")


def coloured(sheet, layout, kind, ink, wear, random, traced=None):
    """Float RGB from 0 to 1. An `ink` of "rubbing" gives light on dark."""
    shape, em = sheet.written.shape, layout.em
    pen = np.array(INKS.get(ink, INKS["black"])) * random.uniform(0.75, 1.1) + random.normal(
        0, 0.02, 3
    )
    tint = random.choice(
        [(0, 0, 0), (0.02, 0.04, 0.15), (0.2, 0.3, 0.45), (0.15, 0.75, 0.75)],
        p=(0.5, 0.3, 0.16, 0.04),
    )
    tint = tint if ink not in ("red", "rubbing") else (0.03, 0.03, 0.08)
    grain = between(0.002, 0.03, random) * (
        field(shape, between(1.2, 5, random), random) + 0.5 * field(shape, em / 2, random)
    )
    colours = cv2.merge([(1 - grain) * np.float32(0.95 - t) for t in tint])

    def absorb(layer, colour):
        cv2.multiply(
            colours, 1 - cv2.merge([layer * np.float32(min(c, 0.97)) for c in colour]), colours
        )

    rule = np.array(RULES[random.integers(len(RULES))]) * random.uniform(0.12, 0.85)
    absorb(paper.rules(shape, kind, layout, random), rule)
    if "show-through" in wear:
        behind = np.roll(sheet.written[:, ::-1], random.integers(0, em, 2), (0, 1))
        absorb(
            cv2.blur(behind, (int(em * between(0.02, 0.1, random)) + 1,) * 2),
            pen * between(0.06, 0.3, random),
        )
    if "stains" in wear:
        absorb(paper.stains(shape, em, random), np.array([0.5, 0.7, 1]) * random.uniform(0.1, 0.6))
    if "folds" in wear:
        absorb(paper.folds(shape, em, random), np.ones(3) * random.uniform(0.08, 0.4))
    if "specks" in wear or ink == "rubbing":
        absorb(
            paper.specks(shape, em, random),
            pen * random.uniform(0.3, 1 if ink == "rubbing" else 0.6),
        )
    if "codes" in wear:
        clear = cv2.dilate(np.uint8(sheet.owner > 0), np.ones((int(em / 5),) * 2)) == 0
        absorb(paper.codes(shape, em, clear, random), np.ones(3) * random.uniform(0.75, 0.95))
    if traced is not None:
        absorb(traced, rule / rule.max() * pen.max() * random.uniform(0.1, 0.4))
    absorb(
        sheet.printed,
        rule / rule.max() * 0.8 if random.random() < 0.3 else np.full(3, random.uniform(0.6, 0.95)),
    )

    flow = 1 - between(0.02, 0.2, random) * np.abs(field(shape, em / 4, random))
    flow -= (0.2 if ink == "pencil" else between(0.01, 0.12, random)) * np.abs(
        field(shape, 1 + em / 60, random)
    )
    if "fading" in wear:
        flow *= 1 - random.uniform(0.3, 0.62) * field(
            shape, em * between(1, 5, random), random
        ).clip(0, 1)
    absorb(sheet.written * flow.clip(0.15), pen)
    if ink == "rubbing":
        colours = (1 - colours) * np.float32(1 - np.array([0, 0.1, 0.35]) * random.random())
    elif "seals" in wear and ink != "red":
        red = paper.seals(shape, em, random) * np.float32(random.uniform(0.5, 1))
        under = colours.copy()
        paste = np.float32(
            random.uniform(0.6, 1) * np.array([1, *[random.uniform(0.25, 0.55)] * 2])
        )
        absorb(red, [random.uniform(0.05, 0.4), 0.8, random.uniform(0.7, 0.85)])
        hides = (red * np.float32(random.uniform(-0.4, 1)).clip(0))[..., None]
        colours += hides * (np.median(under[::8, ::8], (0, 1)) * paste - colours)
    return colours.clip(0, 1)
