"""Made-up people who write on several occasions: what the verifier is fitted on."""

import cv2
import numpy as np

from hanmo.core.progress import silent
from hanmo.hand import store
from hanmo.hand.hand import learn_hand
from hanmo.samples.cutout import Cutout, cut_out
from hanmo.samples.font_file import FontFile
from hanmo.samples.scale import to_one_scale
from hanmo.script.charsets import big5, gb2312
from hanmo.script.standard import standard_characters
from tools.synthetic.noise import between, field

PEOPLE, SITTINGS, CHARACTERS = 2, 3, 32  # to a font, to a person, and to a sitting
PX_PER_EM, SIDE = 200, 280


def people(path, work):
    """For each person who is made from this font, a hand from each sitting. They are cached."""
    files = [
        [work / f"{path.stem}-{person}-{sitting}.hanmo" for sitting in range(SITTINGS)]
        for person in range(PEOPLE)
    ]
    if not files[-1][-1].exists():
        font, random = FontFile(path), np.random.default_rng(list(path.stem.encode()))
        common = set(gb2312()[:3755] + big5()[:5401] * (not font.characters >= set("汉见")))
        known = sorted(font.characters & common & set(standard_characters()))
        characters = iter(random.permutation(known).tolist())
        draw = font.pen(PX_PER_EM)
        for sittings in files:
            habit, unsteadiness = _distortion(0.06, random), between(0.5, 1.5, random)
            for file in sittings:
                pictures = {c: draw(c).cover for c in [next(characters) for _ in range(CHARACTERS)]}
                store.save_hand(learn_hand(_sitting(pictures, habit, unsteadiness, random)), file)
    return [[store.load_hand(file, silent) for file in sittings] for sittings in files]


def _distortion(amount, random):
    return np.eye(2) + random.normal(0, amount, (2, 2))


def _sitting(pictures, habit, unsteadiness, random):
    """Each sitting has its own pen, paper and scanner, so that those say little of the writer."""
    mood, zoom = _distortion(0.015, random), between(60, 200, random) / PX_PER_EM
    blur, grain = random.uniform(0.7, 2), random.uniform(0, 0.08)
    wider_px = random.normal(0, 1.0)
    cutouts = []
    for character, cover in pictures.items():
        slip = _distortion(0.04 * unsteadiness, random) * random.normal(1, 0.05 * unsteadiness)
        ink = _warped(cover, habit @ mood @ slip, 0.012 * unsteadiness, random)
        ink = cv2.GaussianBlur(_widened(ink, wider_px + random.normal(0, 0.4)), None, blur)
        ink = (0.5 + 2 * (ink - 0.5 + grain * field(ink.shape, 4, random))).clip(0, 1)
        scan = cv2.resize(ink, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        cutouts.append(cut_out(character, 1 - scan[..., None], 1, character, CHARACTERS))
    return to_one_scale([cutout for cutout in cutouts if isinstance(cutout, Cutout)])


def _warped(cover, matrix, tremor, random):
    grid = np.stack(np.meshgrid(*[np.arange(SIDE) - SIDE / 2] * 2), -1) @ matrix
    across, down = (
        grid[..., axis]
        + cover.shape[1 - axis] / 2
        + tremor
        * PX_PER_EM
        * (field(grid.shape, 60, random) + 0.15 * field(grid.shape, 18, random))
        for axis in (0, 1)
    )
    return cv2.remap(np.float32(cover), np.float32(across), np.float32(down), cv2.INTER_LINEAR)


def _widened(cover, by_px):
    """On each side. A thin line is never thinned away."""
    inside, outside = (
        cv2.distanceTransform(np.uint8(side), cv2.DIST_L2, 3)
        for side in (cover > 0.5, cover <= 0.5)
    )
    return np.float32((0.5 + inside - outside + max(by_px, -0.2 * inside.max())).clip(0, 1))
