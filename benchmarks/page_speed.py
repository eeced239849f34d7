"""Time `hanmo read` on synthetic photos: `python -m benchmarks.page_speed SAMPLES FOLDER`.

The photos are written in the hand of SAMPLES, and kept in FOLDER for the next run.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.measure import measure
from hanmo.samples.read import read_samples
from hanmo.script.charsets import commonest
from tools.synthetic import writers
from tools.synthetic.pages import Conditions, photo_of

PAGES = 60
SHEETS = {
    24: (9, 12),
    100: (15, 20),
    300: (24, 32),
}  # characters, and a size in ems that holds them


def make_photos(samples: Path, folder: Path) -> None:
    writer = writers.from_samples(read_samples([samples])[0])
    common = [character for character in commonest() if writer(character) is not None][:1000]
    folder.mkdir()
    for count, size in SHEETS.items():
        random = np.random.default_rng(3)
        conditions = Conditions(2500 / size[0], size, "ruled", desk=0.2, tilt=10, shade=0.4, blur=1)
        page = photo_of("".join(random.choice(common, count)), writer, None, conditions, random)
        (folder / f"{count}.txt").write_text(page.wording, "utf-8")
        Image.fromarray(page.colours).save(folder / f"{count}.jpg", quality=92)
    with Image.open(folder / "100.jpg") as photo:
        photo.resize((6000, 8000)).save(folder / "48mp.jpg", quality=92)
        photo.save(folder / "many.pdf", save_all=True, append_images=[photo] * (PAGES - 1))


if __name__ == "__main__":
    samples, folder = map(Path, sys.argv[1:])
    if not folder.exists():
        make_photos(samples, folder)
    jobs = [
        (f"{count}.jpg", f"{count}.txt", worded) for count in SHEETS for worded in (True, False)
    ]
    for name, text, worded in [*jobs, ("48mp.jpg", "100.txt", True), ("many.pdf", "100.txt", True)]:
        out = Path(tempfile.mkdtemp())
        figures = measure(
            "read", folder / name, "-o", out, "--text", folder / text if worded else ""
        )
        counts = {
            "written": len((folder / text).read_text("utf-8")),
            "kept": len([*out.glob("*.png")]),
        }
        print(json.dumps({"photo": name, "wording": worded, **counts, **figures}), flush=True)
        shutil.rmtree(out)
