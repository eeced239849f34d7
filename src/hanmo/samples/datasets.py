"""Pictures that are already framed for a network: CycleGAN folders, zi2zi pairs and results."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from PIL import Image

from hanmo.core.data import PAIR, UNNAMED, Array, Squares
from hanmo.core.errors import HanmoError
from hanmo.core.progress import Progress
from hanmo.core.workers import spread
from hanmo.ink.squares import stacked
from hanmo.samples.images import SUFFIXES, decode
from hanmo.samples.listing import File, Listing
from hanmo.samples.names import key

CYCLEGAN_FOLDERS = ("trainA", "trainB", "testA", "testB")


@dataclass(frozen=True, slots=True)
class Dataset:
    """A source and its targets, with the keys that it holds out itself, if it does."""

    fonts: list[Squares]
    held_out: frozenset[str] = frozenset()


def read_dataset(listing: Listing, side: int, progress: Progress) -> Dataset | None:
    """A CycleGAN or zi2zi folder, or None if it is neither."""
    files = _pictures(listing)
    if {"trainA", "trainB"} <= set(map(_cyclegan_folder, files)):
        return _read_cyclegan(listing, side, progress)
    if files and _is_twice_as_wide(listing, files[0]):
        return _read_zi2zi(listing, side, progress)
    return None


def read_framed(listing: Listing, side: int, progress: Progress) -> tuple[Squares, bool]:
    """Pictures as they are, and whether they were all squares of one size."""
    files = _pictures(listing)
    read = _resized(listing, files, 1, side, progress)
    shapes = {shape for shape, _ in read}
    pictures = [(key(file.name), parts[0]) for file, (_, parts) in zip(files, read, strict=True)]
    return _dark_on_white("", pictures, side), len(shapes) == 1 and len(set(*shapes)) == 1


def _read_cyclegan(listing: Listing, side: int, progress: Progress) -> Dataset:
    files = [file for file in _pictures(listing) if _cyclegan_folder(file)]
    folders = list(map(_cyclegan_folder, files))
    tested = any(folder.startswith("test") for folder in folders)
    found: dict[str, list[tuple[str, Array]]] = {"A": [], "B": []}
    held_out = set()
    read = _resized(listing, files, 1, side, progress)
    for file, folder, (_, parts) in zip(files, folders, read, strict=True):
        name = key(file.name)
        if folder.startswith("test"):
            held_out.add(name)
        elif tested:  # train/1.png and test/1.png are different pictures
            name = name.replace(UNNAMED, f"{UNNAMED}train/")
        found[folder[-1]].append((name, parts[0]))
    return Dataset([_dark_on_white(name, found[name], side) for name in "AB"], frozenset(held_out))


def _read_zi2zi(listing: Listing, side: int, progress: Progress) -> Dataset:
    """Each picture has its target on the left. One named 3_0042.jpg is of style 3."""
    files = _pictures(listing)
    source, styles = [], dict[str, list[tuple[str, Array]]]()
    read = _resized(listing, files, 2, side, progress)
    for file, (shape, (left, right)) in zip(files, read, strict=True):
        if shape[1] != 2 * shape[0]:
            raise HanmoError(f"{file.source} is not two squares side by side; remove it.")
        style = re.fullmatch(r"(\d+)_\d+", file.name.stem)
        name = PAIR + file.name.stem
        source.append((name, right))
        styles.setdefault(style[1] if style else "0", []).append((name, left))
    targets = [_dark_on_white(style, styles[style], side) for style in sorted(styles, key=int)]
    return Dataset([_dark_on_white("source", source, side), *targets])


def _pictures(listing: Listing) -> list[File]:
    return [file for file in listing.files if file.name.suffix.lower() in SUFFIXES]


def _cyclegan_folder(file: File) -> str:
    return next((part for part in file.name.parts[::-1] if part in CYCLEGAN_FOLDERS), "")


def _is_twice_as_wide(listing: Listing, file: File) -> bool:
    rows, columns, _ = decode(listing.fetch(file.location), file.source)[0].shape
    return columns == 2 * rows


def _resized(
    listing: Listing, files: Sequence[File], parts: int, side: int, progress: Progress
) -> list[tuple[tuple[int, ...], list[Array]]]:
    return spread(partial(_resize, listing.fetch, parts, side), files, "Reading", progress, 0.002)


def _resize(
    fetch: Callable[[Any], bytes], parts: int, side: int, file: File
) -> tuple[tuple[int, ...], list[Array]]:
    """A picture's shape, and each of its side-by-side parts as a square."""
    colours, _ = decode(fetch(file.location), file.source)
    grey = np.rint(255 * colours.mean(-1)).astype(np.uint8)
    halves = np.array_split(grey, parts, 1) if grey.shape[1] >= parts else [grey] * parts
    size, bicubic = (side, side), Image.Resampling.BICUBIC
    return grey.shape, [np.asarray(Image.fromarray(half).resize(size, bicubic)) for half in halves]


def _dark_on_white(name: str, pictures: Sequence[tuple[str, Array]], side: int) -> Squares:
    squares = stacked(name, pictures, side)
    if pictures and np.median(squares.pixels[:, [0, -1]]) < 128:
        np.invert(squares.pixels, out=squares.pixels)
    return squares
