"""Time a GB2312 font from 1 to 5,000 samples: `scaling.py [FOLDER]`.

FOLDER holds pictures such as 永.png. Without it, they are drawn from the example's own font.
"""

import json
import random
import shutil
import sys
import tempfile
from pathlib import Path

from measure import EXAMPLE, measure
from PIL import Image, ImageDraw, ImageFont

import hanmo

COUNTS = (1, 24, 200, 1000, 5000)


def draw_samples(folder: Path) -> Path:
    report = hanmo.font(EXAMPLE, folder / "example.ttf")
    font = ImageFont.truetype(report.path, 160)
    (pictures := folder / "pictures").mkdir()
    for character in report.generated:
        picture = Image.new("L", (192, 192), 255)
        ImageDraw.Draw(picture).text((16, 157), character, 0, font, "ls")
        picture.save(pictures / f"{character}.png")
    return pictures


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        pictures = sorted((Path(sys.argv[1]) if sys.argv[1:] else draw_samples(work)).glob("*.png"))
        random.Random(0).shuffle(pictures)
        for count in (count for count in COUNTS if count <= len(pictures)):
            (folder := work / str(count)).mkdir()
            for picture in pictures[:count]:
                shutil.copy(picture, folder)
            figures = measure("font", folder, "--chars", "gb2312", "-o", work / "font.ttf")
            print(json.dumps({"samples": count, **figures}), flush=True)
