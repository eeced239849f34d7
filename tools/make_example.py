"""Redraw the examples from the OFL font Yuji Syuku: `python -m tools.make_example FONT`.

The font is `files/yuji-syuku-japanese-400-normal.woff` in the npm package @fontsource/yuji-syuku.
"""

import sys
import textwrap
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tools.synthetic import paper, writers
from tools.synthetic.pages import Conditions, photographed
from tools.synthetic.sheet import Layout, Sheet, write

EXAMPLES = Path(__file__).parent.parent / "examples"
CHARACTERS = "永和九年春山水我心地好明都家林河思信秋到公起建民"  # written alike in China and Japan
EM = 150


def page(path):
    """A simulated photo of the characters on red 米 paper."""
    random, cell = np.random.default_rng(3), 1.25 * EM
    layout = Layout(EM, (EM, EM), (6 * cell + 1, 4 * cell), cell, cell, 0, False, 0.015, np.eye(2))
    sheet = Sheet.blank((int(4 * cell + 2 * EM), int(6 * cell + 2 * EM)))
    write(sheet, CHARACTERS, writers.typeface(path), layout, random)
    rules = paper.rules(sheet.owner.shape, "米", layout, random)[..., None]
    colours = (
        (0.95, 0.92, 0.83) * (1 - rules * (0.1, 0.5, 0.5)) * (1 - 0.88 * sheet.written[..., None])
    )
    conditions = Conditions(EM, desk=0.22, tilt=14, shade=0.4, blur=0.7)
    return photographed(sheet, np.float32(colours), EM, conditions, random).colours


if __name__ == "__main__":
    font = ImageFont.truetype(sys.argv[1], 224)
    for character in CHARACTERS:
        picture = Image.new("L", (256, 256), 255)
        ImageDraw.Draw(picture).text((16, 213), character, 0, font, "ls")
        picture.save(EXAMPLES / f"brush/{character}.png", optimize=True)
    Image.fromarray(page(sys.argv[1])).save(EXAMPLES / "page.jpg", quality=80)
    (EXAMPLES / "page.txt").write_text(textwrap.fill(CHARACTERS, 6) + "\n", "utf-8")
