"""The saved hand: a zip of JSON, PNG and safetensors, described in docs/saved-hand.md."""

import hashlib
import io
import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path, PureWindowsPath
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import numpy as np
from PIL import Image

from hanmo.core.archive import MOST_FILES, Archive
from hanmo.core.data import Array, Glyph, Sample
from hanmo.core.errors import HanmoError
from hanmo.core.files import replacing
from hanmo.core.progress import Progress, silent
from hanmo.hand import cache
from hanmo.hand.hand import Hand, learn_hand
from hanmo.hand.manner import Manner
from hanmo.ink.raster import area
from hanmo.script.charsets import is_chinese, is_visible

SUFFIX = ".hanmo"
FORMAT, VERSION = "hanmo-hand", 3
MANIFEST, CACHE, NOTES = "hand.json", "learned.safetensors", "studied.safetensors"
MOST_SAMPLES = MOST_FILES - 3
MOST_PIXELS = 4_000_000_000  # of all samples together
LONGEST_SIDE_PX = 4096
MOST_POINTS = 100_000  # of a pick or a trajectory


def is_saved_hand(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX and not path.is_dir()


def has_picks(path: Path) -> bool:
    """Whether this is a readable hand whose owner has picked any glyph."""
    try:
        with Archive(path) as archive:
            return bool(json.loads(archive.read(MANIFEST))["picks"])
    except (HanmoError, ValueError, TypeError, KeyError, RecursionError):
        return False


def save_hand(hand: Hand, path: Path) -> None:
    samples = [sample for sample, _ in hand.entries]
    if len(samples) > MOST_SAMPLES or sum(sample.ink.size for sample in samples) > MOST_PIXELS:
        raise HanmoError(f"{path} would hold too many samples to open again; learn from fewer.")
    listed = [
        {
            "character": sample.character,
            "file": f"samples/{index:05}.png",
            "px_per_em": sample.px_per_em,
            "source": PureWindowsPath(sample.source).name,  # its folders are private
            "confirmed": sample.confirmed,
            "drop": sample.drop,
            "trajectory": sample.trajectory and _written(sample.trajectory, 2),
        }
        for index, sample in enumerate(samples)
    ]
    manifest = {"format": FORMAT, "version": VERSION, "samples": listed}
    manifest |= {"manner": asdict(hand.manner), "picks": [*map(_pick_entry, hand.picks.values())]}
    digest = _digest(samples)
    with replacing(path) as draft, ZipFile(draft, "w") as archive:

        def add(name: str, data: bytes) -> None:
            packing = ZIP_DEFLATED if name == MANIFEST else ZIP_STORED  # the rest hardly shrinks
            archive.writestr(ZipInfo(name), data, packing)  # undated: one hand, one file

        add(MANIFEST, json.dumps(manifest, ensure_ascii=False, indent=1).encode(errors="replace"))
        add(CACHE, cache.pack([reading for _, reading in hand.entries], digest))
        add(NOTES, cache.pack_notes(hand.notes, digest))
        for entry, sample in zip(listed, samples, strict=True):
            picture = io.BytesIO()
            Image.fromarray(255 - sample.ink).save(picture, "PNG")
            add(str(entry["file"]), picture.getvalue())


def load_hand(path: Path, progress: Progress = silent) -> Hand:
    """Learn the samples again if the cache is absent, from another release, or out of date."""
    with Archive(path) as archive:
        try:
            manifest = json.loads(archive.read(MANIFEST))
            samples = _samples(archive, manifest)
            picks = {pick.character: pick for pick in map(_pick, manifest.get("picks", ()))}
            manner = Manner().changed(**manifest.get("manner", {}))
        except (
            ValueError,
            TypeError,
            KeyError,
            OSError,
            SyntaxError,
            ArithmeticError,
            RecursionError,
            Image.DecompressionBombError,
        ) as error:
            raise archive.damaged() from error
        names, digest = {member.filename for member in archive.members}, _digest(samples)
        learned, studied = (archive.read(n) if n in names else b"" for n in (CACHE, NOTES))
    if (readings := cache.unpack(learned, digest)) is None:
        return Hand(learn_hand(samples, progress).entries, picks, manner)
    entries = tuple(zip(samples, readings, strict=True))
    return Hand(entries, picks, manner, cache.unpack_notes(studied, digest))


def _written(lines: Iterable[Array], decimals: int = 5) -> list[str]:
    return [" ".join(f"{value:.{decimals}f}" for value in line.ravel()) for line in lines]


def _lines(written: Any) -> list[Array]:
    return [np.array(str(line).split(), float).reshape(-1, 2) for line in written or ()]


def _pick_entry(glyph: Glyph) -> dict[str, Any]:
    return {
        "character": glyph.character,
        "advance": glyph.advance,
        "outline": _written(glyph.outline),
        "strokes": None if glyph.strokes is None else _written(glyph.strokes),
    }


def _pick(entry: Any) -> Glyph:
    outline, strokes = _lines(entry["outline"]), _lines(entry["strokes"])
    points, advance = np.concatenate(outline + strokes), float(entry["advance"])
    sound = len(points) <= MOST_POINTS and np.abs(points).max() < 4 and 0 <= advance < 4
    if not (sound and is_visible(entry["character"]) and min(map(len, outline + strokes)) > 2):
        raise ValueError("not a glyph")
    if not sum(map(area, outline)) > 0:
        raise ValueError("no ink")
    return Glyph(
        entry["character"], 0, tuple(outline), np.stack(strokes) if strokes else None, advance
    )


def _samples(archive: Archive, manifest: Any) -> list[Sample]:
    if manifest["format"] != FORMAT or manifest["version"] < 1:
        raise archive.damaged()
    if manifest["version"] > VERSION:
        raise HanmoError(
            f"{archive.path} was saved by a newer hanmo (format {manifest['version']}; "
            f"this one reads {VERSION}); upgrade hanmo to open it."
        )
    samples: list[Sample] = []
    pixels = 0
    for entry in manifest["samples"]:
        image = Image.open(io.BytesIO(archive.read(str(entry["file"]))), formats=["PNG"])
        pixels += image.width * image.height
        if (
            max(image.size) > LONGEST_SIDE_PX
            or pixels > MOST_PIXELS
            or len(samples) == MOST_SAMPLES
        ):
            raise archive.damaged()
        character, px_per_em = entry["character"], float(entry["px_per_em"])
        ink = 255 - np.asarray(image.convert("L"))
        drop = None if is_chinese(character) else float(entry["drop"])
        if not (
            is_visible(character) and 0.01 < max(ink.shape) / px_per_em < 4 and abs(drop or 0) < 2
        ):
            raise archive.damaged()
        source, confirmed = f"{archive.path}/{entry['source']}", bool(entry.get("confirmed"))
        trajectory = _trajectory(entry.get("trajectory"), px_per_em)
        samples.append(Sample(character, ink, px_per_em, source, confirmed, drop, trajectory))
    return samples


def _trajectory(written: Any, px_per_em: float) -> tuple[Array, ...] | None:
    if not (paths := _lines(written)):
        return None
    points = np.concatenate(paths)
    if not (all(map(len, paths)) and len(points) <= MOST_POINTS):
        raise ValueError("not a trajectory")
    if not np.abs(points).max() < 4 * px_per_em:
        raise ValueError("off the paper")
    return tuple(paths)


def _digest(samples: Iterable[Sample]) -> bytes:
    digest = hashlib.sha256()
    for sample in samples:
        digest.update(f"{sample.character} {sample.px_per_em} {sample.ink.shape}".encode())
        digest.update(sample.ink.tobytes())
    return digest.digest()
