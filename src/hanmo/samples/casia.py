"""CASIA's files: one writer's characters, as records laid end to end.

A `.gnt` holds scans, and a `.pot` the paths of a pen.
"""

import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from hanmo.core.archive import MOST_FILES
from hanmo.core.data import Array
from hanmo.core.errors import HanmoError
from hanmo.ink.curves import boxes

GNT_HEADER = struct.Struct("<I2sHH")  # the record's length, its GBK label, width and height
POT_HEADER = struct.Struct("<H4sH")  # its length, its GBK label reversed, and its strokes
LONGEST_SIDE = 4096
MOST_POINTS = 16_384  # in a character: all that its length field can describe
DRAWN_PX, PEN_PX = 160, 7  # a usual character, and the pen that draws it


@dataclass(frozen=True, slots=True, eq=False)
class Record:
    """`ink` is a grey picture, or else strokes in pixels."""

    label: str
    ink: Array | list[Array]
    source: str

    def colours(self) -> Array:
        """Records are cropped to their ink, so give it paper to stand on."""
        grey = _drawn(self.ink) if isinstance(self.ink, list) else self.ink
        padded = np.pad(grey, max(grey.shape) // 4 + 2, constant_values=255)
        return padded[..., None].astype(np.float32) / 255

    def trajectory(self, zoom: float) -> tuple[Array, ...] | None:
        """As in `Sample`, for ink that was cropped and then scaled by `zoom`."""
        if not isinstance(self.ink, list):
            return None
        centre = boxes(np.concatenate(self.ink)).mean(0)
        return tuple(zoom * (stroke - centre) for stroke in self.ink)


def read_gnt(data: bytes, source: str) -> Iterator[Record]:
    offset = 0
    for _ in range(MOST_FILES + 1):
        if offset == len(data):
            return
        if offset + GNT_HEADER.size > len(data):
            raise _bad(source, offset, "is cut short")
        length, code, width, height = GNT_HEADER.unpack_from(data, offset)
        if length != GNT_HEADER.size + width * height or not width * height:
            raise _bad(source, offset, "has a length that does not match its size")
        if max(width, height) > LONGEST_SIDE:
            raise _bad(source, offset, f"is over the limit of {LONGEST_SIDE:,} pixels across")
        if offset + length > len(data):
            raise _bad(source, offset, "is cut short")
        grey = np.frombuffer(data, np.uint8, width * height, offset + GNT_HEADER.size)
        yield _record(code, grey.reshape(height, width), source, offset)
        offset += length


def read_pot(data: bytes, source: str) -> Iterator[Record]:
    """Tablets have their own units, so the file's usual character sets the scale."""
    paths = list(_paths(data, source))
    sizes = [max(np.ptp(np.concatenate(strokes), axis=0).max(), 1) for _, _, strokes in paths]
    usual = np.median(sizes or 1)
    for (offset, code, strokes), size in zip(paths, sizes, strict=True):
        zoom = DRAWN_PX / max(usual, size / 4)
        yield _record(code[::-1], [zoom * stroke for stroke in strokes], source, offset)


def _paths(data: bytes, source: str) -> Iterator[tuple[int, bytes, list[Array]]]:
    offset = 0
    for _ in range(MOST_FILES + 1):
        if offset == len(data):
            return
        start = offset + POT_HEADER.size
        room = min((len(data) - start) // 4, MOST_POINTS)
        if room < 1:
            raise _bad(source, offset, "is cut short")
        _, code, count = POT_HEADER.unpack_from(data, offset)
        ends = np.flatnonzero(np.frombuffer(data, "<i4", room, start) == -1)  # (−1, −1)
        if not len(ends):
            raise _bad(source, offset, "is cut short" if room < MOST_POINTS else "has no end")
        points = np.frombuffer(data, "<i2", 2 * ends[0], start).reshape(-1, 2).astype(np.float32)
        *lifted, rest = np.split(points, np.flatnonzero((points == (-1, 0)).all(1)) + 1)
        strokes = [stroke[:-1] for stroke in lifted if len(stroke) > 1]
        if len(lifted) != count or len(rest) or not strokes:
            raise _bad(source, offset, "does not have the strokes that it announces")
        yield offset, code, strokes
        offset = start + 4 * (int(ends[0]) + 1)


def _drawn(strokes: list[Array]) -> Array:
    points, fine = np.concatenate(strokes), 3
    corner = points.min(0) - PEN_PX
    image = Image.new("L", (fine * (points.max(0) + PEN_PX - corner)).astype(int).tolist(), 255)
    draw = ImageDraw.Draw(image)
    for stroke in strokes:
        path = fine * (stroke - corner)
        draw.line(path.ravel().tolist(), 0, fine * PEN_PX)
        for point in path.tolist():
            draw.circle(point, fine * PEN_PX / 2 - 0.5, 0)
    return np.asarray(image.reduce(fine))


def _record(code: bytes, ink: Array | list[Array], source: str, offset: int) -> Record:
    return Record(code.strip(b"\0").decode("gbk", "ignore"), ink, f"{source} (byte {offset:,})")


def _bad(source: str, offset: int, fault: str) -> HanmoError:
    return HanmoError(f"The record at byte {offset:,} of {source} {fault}; copy the file again.")


READERS: dict[str, Callable[[bytes, str], Iterator[Record]]] = {".gnt": read_gnt, ".pot": read_pot}
