"""Redraw examples/brush from the OFL font Yuji Syuku: `make_example.py FONT`.

The font is `files/yuji-syuku-japanese-400-normal.woff` in the npm package @fontsource/yuji-syuku.
"""

import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

FOLDER = Path(__file__).parent.parent / "examples/brush"
CHARACTERS = "永和九年春山水我心地好明都家林河思信秋到公起建民"  # written alike in China and Japan

if __name__ == "__main__":
    font = ImageFont.truetype(sys.argv[1], 224)
    for character in CHARACTERS:
        picture = Image.new("L", (256, 256), 255)
        ImageDraw.Draw(picture).text((16, 213), character, 0, font, "ls")
        picture.save(FOLDER / f"{character}.png", optimize=True)
