"""CASIA's `.gnt` files: one writer's scanned characters, as records laid end to end."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from hanmo.core.archive import MOST_FILES
from hanmo.core.data import Array
from hanmo.core.errors import HanmoError

SUFFIX = ".gnt"
HEADER = struct.Struct("<I2sHH")  # the record's length, its GBK label, width and height
LONGEST_SIDE = 4096


@dataclass(frozen=True, slots=True, eq=False)
class Record:
    label: str
    grey: Array
    source: str

    def colours(self) -> Array:
        """Records are cropped to their ink, so give it paper to stand on."""
        padded = np.pad(self.grey, max(self.grey.shape) // 4 + 2, constant_values=255)
        return padded[..., None].astype(np.float32) / 255


def read_gnt(data: bytes, source: str) -> Iterator[Record]:
    offset = 0
    for _ in range(MOST_FILES + 1):
        if offset == len(data):
            return
        if offset + HEADER.size > len(data):
            raise _bad(source, offset, "is cut short")
        length, code, width, height = HEADER.unpack_from(data, offset)
        if length != HEADER.size + width * height or not width * height:
            raise _bad(source, offset, "has a length that does not match its size")
        if max(width, height) > LONGEST_SIDE:
            raise _bad(source, offset, f"is over the limit of {LONGEST_SIDE:,} pixels across")
        if offset + length > len(data):
            raise _bad(source, offset, "is cut short")
        grey = np.frombuffer(data, np.uint8, width * height, offset + HEADER.size)
        label = code.strip(b"\0").decode("gbk", "ignore")
        yield Record(label, grey.reshape(height, width), f"{source} (byte {offset:,})")
        offset += length


def _bad(source: str, offset: int, fault: str) -> HanmoError:
    return HanmoError(f"The record at byte {offset:,} of {source} {fault}; copy the file again.")
