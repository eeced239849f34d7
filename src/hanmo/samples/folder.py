"""The folder that `hanmo read` fills: a picture for each sample, stamped with its scale.

A stamped picture has been checked, by hanmo or by the person who then named it. Only one that came
unchecked from another source says what it was taken for, so that a new name can confirm it.
"""

import io
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, PngImagePlugin

from hanmo.core.data import Sample
from hanmo.core.errors import HanmoError
from hanmo.core.workers import threaded
from hanmo.samples.cutout import from_ink
from hanmo.samples.names import file_stem
from hanmo.script.charsets import is_chinese

KEY, VERSION = "hanmo", 1
MARGIN = 1.25  # a picture's side, in ems
LONGEST_SIDE = 4096


def save_samples(samples: Sequence[Sample], folder: Path) -> None:
    """All at one scale, in squares of one size unless a character overflows."""
    if not samples:
        return
    folder.mkdir(exist_ok=True)
    px_per_em = round(np.quantile([sample.px_per_em for sample in samples], 0.75), 3)
    seen, paths = Counter[str](), []
    for sample in samples:
        seen[sample.character] += 1
        repeat = f"-{seen[sample.character]}" * (seen[sample.character] > 1)
        paths.append(folder / f"{file_stem(sample.character)}{repeat}.png")
    threaded(lambda job: save_sample(*job, px_per_em), zip(samples, paths, strict=True))


def save_sample(sample: Sample, path: Path, px_per_em: float) -> None:
    stamp = {"version": VERSION, "px_per_em": px_per_em}
    unchecked = {} if sample.confirmed else {"unchecked": sample.character}
    info = PngImagePlugin.PngInfo()
    info.add_text(KEY, json.dumps(stamp | unchecked))
    ImageOps.invert(_square(sample, px_per_em)).save(path, pnginfo=info)


def _square(sample: Sample, px_per_em: float) -> Image.Image:
    ink = Image.fromarray(sample.ink)
    size = [max(1, round(side * px_per_em / sample.px_per_em)) for side in ink.size]
    ink, drop = ink.resize(size, Image.Resampling.BICUBIC), round(px_per_em * (sample.drop or 0))
    side = max(round(MARGIN * px_per_em), ink.width + 8, ink.height + 2 * abs(drop) + 8)
    square = Image.new("L", (side, side))
    square.paste(ink, ((side - ink.width) // 2, (side - ink.height) // 2 + drop))
    return square


def is_stamped(data: bytes) -> bool:
    return data.startswith(b"\x89PNG") and f"tEXt{KEY}\0".encode() in data[:4096]


def stamped_sample(character: str, data: bytes, source: str, among: int) -> Sample | None:
    """None if it has been changed so much that it is best read as any other picture."""
    try:
        with PngImagePlugin.PngImageFile(io.BytesIO(data)) as image:
            stamp = json.loads(image.info[KEY])
            if stamp["version"] > VERSION:
                raise HanmoError(f"{source} was saved by a newer hanmo; upgrade hanmo to read it.")
            px_per_em = float(stamp["px_per_em"])
            if (
                image.mode != "L"
                or max(image.size) > LONGEST_SIDE
                or not 0.99 * MARGIN < min(image.size) / px_per_em < 3
            ):
                return None
            ink = 255 - np.asarray(image)
    except (ValueError, TypeError, KeyError, OSError, SyntaxError, ArithmeticError, RecursionError):
        return None
    rows, columns = (np.flatnonzero((ink > 127).any(axis)) for axis in (1, 0))
    if len(rows) + len(columns) < 0.04 * px_per_em or np.median(ink) > 127:
        return None
    drop = float((rows[0] + rows[-1] + 1 - len(ink)) / 2 / px_per_em)
    ink = ink[max(rows[0] - 1, 0) : rows[-1] + 2, max(columns[0] - 1, 0) : columns[-1] + 2].copy()
    cutout, confirmed = from_ink(character, ink, source, among), stamp.get("unchecked") != character
    scale, placed = px_per_em * cutout.file_px, None if is_chinese(character) else drop
    return Sample(character, cutout.ink, scale, source, confirmed, placed)
