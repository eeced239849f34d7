"""The `.pad` file: one character as a drawing pad recorded it, described in docs/teaching.md."""

import json
import unicodedata
from typing import Any

import numpy as np
import scipy

from hanmo.core.data import Array, Sample, Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.files import as_text
from hanmo.ink.curves import clearance, lengths, resample
from hanmo.samples.cutout import from_ink
from hanmo.script.charsets import is_chinese, is_visible
from hanmo.script.standard import USUAL_CENTRE

SUFFIX = ".pad"
FORMAT, VERSION = "hanmo-pad", 1
USUAL_PEN, FINEST_PEN, BROADEST_PEN = 0.045, 0.01, 0.2
MOST_BYTES, MOST_STROKES, MOST_POINTS, LONGEST_PATH = 2 * 2**20, 100, 20_000, 50
PX_PER_EM = 384
STEP = 0.005  # between the points that are inked; smoothing over one hides a mouse's pixels
RUN = 12  # steps that are inked at once


def read_pad(data: bytes, source: str, among: int = 1) -> Sample | Skipped:
    """A confirmed sample at the pad's own scale, one of `among` that share the memory."""
    character, strokes, pen = _parsed(data, source)
    if not strokes:
        return Skipped(source, "has no strokes")
    ink, centre = inked(strokes, pen)
    cutout = from_ink(character, ink, source, among)
    px_per_em = PX_PER_EM * cutout.file_px
    drop = None if is_chinese(character) else float(centre[1] - USUAL_CENTRE[1])
    trajectory = tuple((stroke[:, :2] - centre) * px_per_em for stroke in strokes)
    return Sample(character, cutout.ink, px_per_em, source, True, drop, trajectory)


def inked(strokes: list[Array], pen: float) -> tuple[Array, Array]:
    """The uint8 ink that strokes of (x, y, pressure) leave, and where on the pad its centre is."""
    paths = [_steadied(stroke) for stroke in strokes]
    for path in paths:
        path[:, 2] = pen * (0.4 + 1.2 * path[:, 2]) / 2
    corner, far = _box_px(np.concatenate(paths) * PX_PER_EM)
    cover = np.zeros((far - corner)[::-1], np.float32)
    for path in paths:
        discs = path * PX_PER_EM - (*corner, 0)
        for first in range(0, len(discs) - 1, RUN):
            _sweep(cover, discs[first : first + RUN + 1])
    return np.rint(255 * cover).astype(np.uint8), (corner + far) / 2 / PX_PER_EM


def _steadied(stroke: Array) -> Array:
    """Evenly spaced, and without the jitter of the device."""
    if (length := lengths(stroke)) < STEP:
        return np.c_[stroke[[0, -1], :2], np.full(2, stroke[:, 2].max())]
    even = resample(stroke[None], int(length / STEP) + 2)[0]
    places = scipy.ndimage.gaussian_filter1d(even[:, :2], 1.2, 0, mode="nearest")
    places[[0, -1]] = even[[0, -1], :2]
    return np.c_[places, scipy.ndimage.gaussian_filter1d(even[:, 2], 2, mode="nearest")]


def _box_px(discs: Array) -> tuple[Array, Array]:
    """Around (x, y, radius) discs, with a pixel to spare."""
    low, high = (discs[:, :2] - discs[:, 2:]).min(0), (discs[:, :2] + discs[:, 2:]).max(0)
    return np.floor(low).astype(int) - 1, np.ceil(high).astype(int) + 1


def _sweep(cover: Array, discs: Array) -> None:
    (left, top), (right, bottom) = np.clip(_box_px(discs), 0, cover.shape[::-1])
    window = cover[top:bottom, left:right]
    pixels = np.mgrid[top:bottom, left:right][::-1].reshape(2, -1).T + 0.5
    outside = clearance(pixels, discs[:, :2], discs[:, 2]).reshape(window.shape)
    np.maximum(window, (0.5 - outside).clip(0, 1), out=window)


def _parsed(data: bytes, source: str) -> tuple[str, list[Array], float]:
    def bad(fault: str, fix: str = "write the character again") -> HanmoError:
        return HanmoError(f"{source} {fault}; {fix}.")

    if len(data) > MOST_BYTES:
        raise bad(f"is over the limit of {MOST_BYTES >> 20} MB")
    try:
        pad = json.loads(as_text(data, source))
    except (ValueError, RecursionError) as error:
        raise bad("is cut short or is not JSON") from error
    if not isinstance(pad, dict) or pad.get("format") != FORMAT:
        raise bad("is not a drawing pad's file", f'it needs "format": "{FORMAT}"')
    if _is_number(pad.get("version"), VERSION + 1, np.inf):
        raise bad("was saved by a newer hanmo", "upgrade hanmo to read it")
    if not _is_number(pad.get("version"), VERSION, VERSION):
        raise bad("does not say its version", f'it needs "version": {VERSION}')

    character, strokes, pen = pad.get("character"), pad.get("strokes"), pad.get("pen", USUAL_PEN)
    character = unicodedata.normalize("NFC", character) if isinstance(character, str) else ""
    if len(character) != 1 or not is_visible(character):
        raise bad("does not name one character", 'give it one, as in "character": "永"')
    if not _is_number(pen, FINEST_PEN, BROADEST_PEN):
        raise bad('has a "pen" that is no width', f"give {FINEST_PEN} to {BROADEST_PEN} ems")
    if not isinstance(strokes, list) or not all(isinstance(s, list) and s for s in strokes):
        raise bad('has "strokes" that are not lists of points', "give each a point or more")
    if len(strokes) > MOST_STROKES or sum(map(len, strokes)) > MOST_POINTS:
        raise bad(f"is over the limit of {MOST_STROKES} strokes or {MOST_POINTS:,} points")
    for number, stroke in enumerate(strokes, 1):
        if not all(map(_is_point, stroke)):
            raise bad(f"has a bad point in stroke {number}", "give x, y and pressure, from 0 to 1")
    paths = [np.array(stroke, float) for stroke in strokes]
    if sum(map(lengths, paths)) > LONGEST_PATH:
        raise bad(f"has strokes over the limit of {LONGEST_PATH} times the pad's side")
    return character, paths, pen


def _is_point(point: Any) -> bool:
    return isinstance(point, list) and len(point) == 3 and all(_is_number(v, 0, 1) for v in point)


def _is_number(value: Any, least: float, most: float) -> bool:
    return type(value) in (int, float) and least <= value <= most
