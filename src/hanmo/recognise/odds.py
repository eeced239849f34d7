"""How likely OCR finds every character that it knows, for many pictures at once."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from hanmo.core.data import Array
from hanmo.core.workers import threaded
from hanmo.recognise.models import pp_ocr

HEIGHT, PITCH, LARGEST = 48, 40, 36  # in pixels: a line, a place in it, and the ink there
IN_A_LINE = 12


@cache
def listed() -> list[str]:
    """The character of each column in `odds`."""
    names = pp_ocr("rec").get_modelmeta().custom_metadata_map["character"]
    return list(filter(None, names.split("\n")))


@cache
def alphabet() -> dict[str, int]:
    return {character: column for column, character in enumerate(listed())}


def odds(inks: Sequence[Array], px_per_em: float) -> Array:
    """A row of log probabilities for each cropped cover. Neighbours are read as a phrase."""
    none = np.empty((0, len(alphabet())), np.float16)
    places = [_placed(ink, px_per_em) for ink in inks]
    lines = [places[first : first + IN_A_LINE] for first in range(0, len(places), IN_A_LINE)]
    return np.concatenate([none, *threaded(_read, lines)])


def _read(places: Sequence[Array]) -> Array:
    frames = pp_ocr("rec").run(None, {"x": np.tile(1 - 2 * np.hstack(places), (1, 3, 1, 1))})[0]
    best = frames.reshape(len(places), -1, frames.shape[-1]).max(1)
    known = best[:, 1 : len(alphabet()) + 1]  # CTC's blank is before them, and a space after
    return np.log(known + 1e-9).astype(np.float16)


def _placed(ink: Array, px_per_em: float) -> Array:
    """Characters fill their place; smaller marks keep their size."""
    zoom = LARGEST / max(*ink.shape, 0.7 * px_per_em)
    rows, columns = (max(1, round(zoom * side)) for side in ink.shape)
    small = cv2.resize(ink, (columns, rows), interpolation=cv2.INTER_AREA)
    place = np.zeros((HEIGHT, PITCH), np.float32)
    top, left = (HEIGHT - rows) // 2, (PITCH - columns) // 2
    place[top : top + rows, left : left + columns] = small / max(small.max(), 0.1)
    return place
