"""What was learned from a hand's samples, as safetensors. It can always be learned again."""

import hashlib
from collections.abc import Mapping, Sequence
from itertools import islice

import numpy as np
import safetensors.numpy
from safetensors import SafetensorError

from hanmo.core.data import Array
from hanmo.hand.hand import Reading
from hanmo.hand.notes import Notes
from hanmo.recognise.decompose import Decomposition
from hanmo.recognise.label import Misfit

VERSION = 2  # raise it whenever `decompose` or the standard strokes change
NOTES_VERSION = 1  # and this whenever what an engine notes would
NO_STANDARD, MISFIT = 0, -1  # in place of a stroke count


def pack(readings: Sequence[Reading], samples_digest: bytes) -> bytes:
    parts = [reading for reading in readings if isinstance(reading, Decomposition)]
    if not parts:  # there is little to learn again
        return b""
    outlines = [outline for part in parts for outline in part.outlines]
    tensors = {
        "counts": np.array([_count(reading) for reading in readings], np.int32),
        "rivals": np.array(
            [ord(r.rival or "\0") for r in readings if isinstance(r, Misfit)], np.int32
        ),
        "areas": np.array([part.area for part in parts]),
        "dry": np.array([part.dry for part in parts]),
        "strokes": np.concatenate([part.strokes for part in parts]),
        "radii": np.concatenate([part.radii for part in parts]),
        "flaws": np.concatenate([part.flaws for part in parts]),
        "links": np.concatenate([part.links for part in parts]),
        "outline_sizes": np.array([len(outline) for outline in outlines], np.int32),
        "outlines": np.concatenate(outlines),
    }
    return _sealed(tensors, samples_digest)


def unpack(data: bytes, samples_digest: bytes) -> list[Reading] | None:
    """The readings, unless they were packed by another version or for other samples."""
    if (tensors := _opened(data, samples_digest)) is None:
        return None
    outlines = iter(np.split(tensors["outlines"], tensors["outline_sizes"].cumsum()[:-1]))
    rivals, start = iter(tensors["rivals"]), 0
    wholes = zip(tensors["areas"].tolist(), tensors["dry"].tolist(), strict=True)
    readings: list[Reading] = []
    for count in tensors["counts"]:
        if count == NO_STANDARD:
            readings.append(None)
        elif count == MISFIT:
            readings.append(Misfit(chr(next(rivals)).strip("\0")))
        else:
            strokes, radii, flaws, links = (
                tensors[k][start : start + count] for k in ("strokes", "radii", "flaws", "links")
            )
            own = tuple(islice(outlines, count))
            readings.append(Decomposition(strokes, radii, flaws, own, links, *next(wholes)))
            start += count
    return readings


def pack_notes(notes: Notes, samples_digest: bytes) -> bytes:
    return _sealed(notes.kept, samples_digest + b"notes %d" % NOTES_VERSION)


def unpack_notes(data: bytes, samples_digest: bytes) -> Notes:
    return Notes(_opened(data, samples_digest + b"notes %d" % NOTES_VERSION))


def _sealed(tensors: Mapping[str, Array], digest: bytes) -> bytes:
    tensors = {name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()}
    return safetensors.numpy.save(tensors | {"seal": _seal(tensors, digest)})


def _opened(data: bytes, digest: bytes) -> dict[str, Array] | None:
    try:
        tensors = safetensors.numpy.load(data)
        return tensors if np.array_equal(tensors.pop("seal"), _seal(tensors, digest)) else None
    except (SafetensorError, KeyError):
        return None


def _count(reading: Reading) -> int:
    if reading is None:
        return NO_STANDARD
    return MISFIT if isinstance(reading, Misfit) else len(reading.strokes)


def _seal(tensors: dict[str, Array], samples_digest: bytes) -> Array:
    seal = hashlib.sha256(f"{VERSION}".encode() + samples_digest)
    for name, tensor in sorted(tensors.items()):
        seal.update(f"{name} {tensor.dtype} {tensor.shape}".encode() + tensor.tobytes())
    return np.frombuffer(seal.digest(), np.uint8)
