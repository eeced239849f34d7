"""Find the text on a page with a small network, which `tools/train_finder.py` trains.

It tells ink from rules, seals, stains and the desk, and each inked pixel votes for the centre of
its character.
"""

from dataclasses import dataclass
from itertools import product
from pathlib import Path

import cv2
import numpy as np
from scipy.special import expit

from hanmo.core.data import Array
from hanmo.core.workers import cores
from hanmo.recognise.models import network
from hanmo.samples.page.tone import tone
from hanmo.samples.page.view import View

PX_PER_EM = 48  # the size of character that the network expects
WEIGHTS = Path(__file__).with_name("finder.onnx")
LEANINGS = (1.5, -0.7)  # log odds for print, which Kai barely shows, and against crossing out
INKED = 0.3  # the least cover of an inked pixel
TILE, OVERLAP, STRIDE = 960, 96, 16


@dataclass(frozen=True, slots=True, eq=False)
class Marks:
    """What the network found in a view. Below `cover` there is a row for each inked pixel.

    `points` and `votes` are (x, y) in the view. `printed` and `struck` are probabilities. `zoom`
    would bring the handwriting to the expected size, and `ink` is its density in each colour.
    """

    view: View
    colours: Array
    ink: Array
    zoom: float
    cover: Array
    points: Array
    votes: Array
    printed: Array
    struck: Array


def find(view: View, text: Array | None, ink: Array | None = None) -> Marks:
    """`text` is a rough mask of the text, of any size, or None if it is in the view's middle."""
    colours = view.colours()
    light = tone(colours, PX_PER_EM)
    light.density[~view.within_photo()] = 0
    mask = np.pad([[1]], 1) if text is None else text
    where = cv2.resize(mask.astype(np.uint8), view.size, interpolation=cv2.INTER_NEAREST) > 0
    ink = light.ink(where) if ink is None else ink
    cover, rest = _answers(light.channels(ink, where, PX_PER_EM))
    rows, columns = np.nonzero(cover > INKED)
    points, answers = np.c_[columns, rows], rest[:, rows // 2, columns // 2].T
    printed, struck = expit(answers[:, 3:] + LEANINGS).T
    votes = points // 2 * 2 + 0.5 + PX_PER_EM * answers[:, :2]
    by_hand = printed < 0.5
    if by_hand.sum() <= max(PX_PER_EM, len(rows) / 20):  # too little to go by, so use the print
        by_hand[:] = True
    zoom = 1.0
    if len(rows):
        zoom = float(np.exp(-np.median(answers[by_hand, 2])))
        written = np.zeros(cover.shape, np.uint8)
        written[rows[by_hand], columns[by_hand]] = 1
        ink = light.ink(cv2.dilate(written, np.ones((5, 5))) > 0)
    return Marks(view, colours, ink, zoom, cover, points, votes, printed, struck)


def _answers(channels: Array) -> tuple[Array, Array]:
    """Cover at full size, and at half size: the way to the centre, size, printed and struck."""
    height, width = channels.shape[1:]
    page = np.pad(channels, ((0, 0), (0, -height % STRIDE), (0, -width % STRIDE)))
    cover, rest = np.empty(page.shape[1:], np.float32), np.empty_like(page[:5, ::2, ::2])
    for y, x in product(range(0, height, TILE), range(0, width, TILE)):
        top, left = min(y, OVERLAP), min(x, OVERLAP)
        tile = page[None, :, y - top : y + TILE + OVERLAP, x - left : x + TILE + OVERLAP]
        fine, coarse = network(WEIGHTS, cores()).run(None, {"page": np.ascontiguousarray(tile)})
        cover[y : y + TILE, x : x + TILE] = fine[0, 0, top:, left:][:TILE, :TILE]
        inner = coarse[0, :, top // 2 :, left // 2 :][:, : TILE // 2, : TILE // 2]
        rest[:, y // 2 : (y + TILE) // 2, x // 2 : (x + TILE) // 2] = inner
    return expit(cover[:height, :width]), rest
