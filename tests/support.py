"""A made-up writer, and ways to compare ink that use Pillow rather than hanmo."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from hanmo.ink.trace import flatten
from hanmo.script.standard import standard

EXAMPLE = Path(__file__).parent.parent / "examples/brush"
HARD = "曲曙曾赢藏囊鼻"


def path_of(character, slant=0.0, squash=1.0):
    x, y = np.moveaxis(standard(character).strokes - 0.5, -1, 0)
    return np.stack([x - slant * y, y * squash], -1) + 0.5


def written(character, pen=0.04, side=200, size=0.8, **manner):
    """The character in a plain round pen, black on white."""
    image = Image.new("L", (3 * side, 3 * side), 255)
    draw, radius = ImageDraw.Draw(image), pen * size * 1.5 * side
    for stroke in ((path_of(character, **manner) - 0.5) * size + 0.5) * 3 * side:
        draw.line(stroke.ravel().tolist(), 0, round(2 * radius))
        for point in stroke.tolist():
            draw.circle(point, radius - 0.5, 0)
    return image.reduce(3)


def folder_of(folder, characters, **manner):
    folder.mkdir(parents=True, exist_ok=True)
    for character in characters:
        written(character, **manner).save(folder / f"{character}.png")
    return folder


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
