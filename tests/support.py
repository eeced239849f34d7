"""A made-up writer, and ways to compare ink that use Pillow rather than hanmo."""

import os
import shutil
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps
from scipy import ndimage

from hanmo.core.data import Squares
from hanmo.ink.curves import refine, smooth, tangents
from hanmo.ink.trace import flatten
from hanmo.script.standard import standard

EXAMPLE = Path(__file__).parent.parent / "examples/brush"
DATA = Path(__file__).parent / "data"
HARD = "曲曙曾赢藏囊鼻"
TWENTY = "天地玄黄宇宙洪荒日月盈辰宿列张寒来暑往秋"
METHODS = ["sgce", "cyclegan", "strokegan", "sqgan", "skegan", "ugatit", "attentiongan", "funit"]
TINY = {"size": 32, "width": 4, "blocks": 1, "batch": 2, "device": "cpu"}


def path_of(character, slant=0.0, squash=1.0):
    x, y = np.moveaxis(standard(character).strokes - 0.5, -1, 0)
    return np.stack([x - slant * y, y * squash], -1) + 0.5


def written(character, pen=0.04, side=200, size=0.8, joined=(), **manner):
    """The character in a plain round pen, black on white. Thin lines lead to `joined` strokes."""
    image = Image.new("L", (3 * side, 3 * side), 255)
    draw, radius = ImageDraw.Draw(image), pen * size * 1.5 * side
    strokes = ((path_of(character, **manner) - 0.5) * size + 0.5) * 3 * side
    for nth in joined:
        draw.line([*strokes[nth - 1, -1], *strokes[nth, 0]], 0, round(radius))
    for stroke in strokes:
        draw.line(stroke.ravel().tolist(), 0, round(2 * radius))
        for point in stroke.tolist():
            draw.circle(point, radius - 0.5, 0)
    return image.reduce(3)


def rough(image, seed):
    """The same picture in a scratchy pen."""
    noise = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=image.size[::-1]), 1)
    soft = ndimage.gaussian_filter(np.asarray(image, float), 1.5)
    return Image.fromarray(
        np.uint8((128 + 4 * (soft - 128 + 90 * noise * (soft < 245))).clip(0, 255))
    )


def dry_brushed(character, side=900, bristles=9):
    """In a broad, tapering brush whose inner bristles run dry, one here and one there."""
    image, random = Image.new("L", (side, side), 255), np.random.default_rng(ord(character))
    draw = ImageDraw.Draw(image)
    for path in refine(path_of(character)) * side:
        share = np.linspace(0, 1, len(path))
        normals = tangents(smooth(path, 4))[:, ::-1] * (1, -1) * 0.028 * side
        normals *= np.minimum(1, 4.2 - 4 * share)[:, None]
        for nth, across in enumerate(np.linspace(-1, 1, bristles)):
            line, dry_from = path + across * normals, random.uniform(0.15, 0.4)
            wet = (nth % 2 == 0) | (share < dry_from) | (share > dry_from + 0.45)
            for a, b in zip(line[:-1][wet[1:]].tolist(), line[1:][wet[1:]].tolist(), strict=True):
                draw.line([*a, *b], 0, round(0.009 * side))
                draw.circle(b, 0.004 * side, 0)
    return image


def folder_of(folder, characters, **manner):
    folder.mkdir(parents=True, exist_ok=True)
    for character in characters:
        written(character, **manner).save(folder / f"{character}.png")
    return folder


def squares_of(characters, side, **manner):
    pictures = [written(character, side=side, **manner) for character in characters]
    return Squares("made up", tuple(characters), np.array(pictures))


def gnt_of(characters, **manner):
    """The bytes of a CASIA file, with each picture cropped to its ink."""
    data = b""
    for character in characters:
        image = written(character, side=90, **manner)
        image = image.crop(ImageOps.invert(image).getbbox())
        label = character.encode("gbk").ljust(2, b"\0")
        data += struct.pack("<I2sHH", 10 + image.width * image.height, label, *image.size)
        data += image.tobytes()
    return data


def run(*arguments, cwd, **environment):
    command = [sys.executable, "-m", "hanmo", *map(str, arguments)]
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"} | environment
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")


needs_chromium = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")


def screenshot(page, side=700):
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    flags += ["--disable-background-networking", "--disable-component-update"]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    flags += [f"--user-data-dir={page.parent / 'profile'}", f"--window-size={side},{side}"]
    picture = page.with_suffix(".shot.png")
    command = ["chromium", *flags, f"--screenshot={picture}", page.as_uri()]
    subprocess.run(command, check=True, capture_output=True, timeout=90)
    return Image.open(picture)


def glyph_ink(glyph, side=400):
    ink = np.zeros((side, side), bool)
    for contour in glyph.outline:
        image = Image.new("1", (3 * side, 3 * side))
        ImageDraw.Draw(image).polygon((flatten(contour) * 3 * side).ravel().tolist(), 1)
        ink ^= np.asarray(image)[1::3, 1::3]
    return ink


def font_ink(path, character, side=400):
    image = Image.new("L", (side, side))
    ImageDraw.Draw(image).text(
        (0, 0.88 * side), character, 255, ImageFont.truetype(path, side), "ls"
    )
    return np.asarray(image) > 127


def picture_ink(image):
    return np.asarray(image.convert("L")) < 128


def cropped(ink):
    return ink[ndimage.find_objects(ink.astype(int))[0]]


def overlap(a, b):
    """Intersection over union, with both centred and their longer sides made equal."""

    def framed(ink):
        image = Image.fromarray(np.uint8(255 * cropped(ink)))
        square = Image.new("L", (max(image.size),) * 2)
        square.paste(
            image, ((square.width - image.width) // 2, (square.height - image.height) // 2)
        )
        return np.asarray(square.resize((160, 160), Image.Resampling.BILINEAR)) > 127

    a, b = framed(a), framed(b)
    return (a & b).sum() / (a | b).sum()


def counters(ink, least=30):
    """How many patches of paper, of at least this many pixels, the ink encloses."""
    patches, _ = ndimage.label(~np.pad(ink, 1))
    return int((np.bincount(patches.ravel())[2:] >= least).sum())
