"""How fast pages are written: `writing.py poem|handright|long HAND`, on an idle machine.

`poem` and `long` take a saved hand. `handright` takes a font, and needs
`pip install --no-deps handright==8.2.0`. Every time is of a whole process.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from measure import measure

from hanmo.script.charsets import commonest, gb2312

POEM = "朝辞白帝彩云间千里江陵一日还两岸猿声啼不住轻舟已过万重山"
RUNS = 5
HANDRIGHT = """
import sys
from handright import Template, handwrite
from PIL import Image, ImageFont
font, text, output = sys.argv[1:]
template = Template(
    Image.new("{mode}", (2480, 3508), "white"), ImageFont.truetype(font, 64), line_spacing=88,
    left_margin=180, right_margin=180, top_margin=150, bottom_margin=150,
)
(page,) = handwrite(open(text, encoding="utf-8").read(), template, seed=0)
page.save(output)
"""


def prose(length, paragraph=180):
    """Simplified characters by Zipf's law, with a stop after about every tenth."""
    random, simplified = np.random.default_rng(0), set(gb2312())
    ranked = [c for c in dict.fromkeys(commonest() + gb2312()) if c in simplified]
    odds = 1 / (np.arange(len(ranked)) + 12) ** 1.2
    text = random.choice(ranked, length, p=odds / odds.sum())
    text[9::10] = random.choice(list("，，。"), len(text[9::10]))
    return "\n".join("".join(text[n : n + paragraph]) for n in range(0, length, paragraph))


def medians(**commands):
    """The commands take turns, so that each sees the same machine."""
    times = {name: [] for name in commands}
    for _ in range(RUNS):
        for name, command in commands.items():
            start = time.perf_counter()
            subprocess.run([sys.executable, *map(str, command)], check=True, capture_output=True)
            times[name].append(time.perf_counter() - start)
    return {name: round(float(np.median(seconds)), 2) for name, seconds in times.items()}


def poem(hand, folder):
    write = ["-m", "hanmo", "write", hand, POEM, "-o"]
    return medians(**{kind: [*write, folder / f"a.{kind}"] for kind in ("png", "svg", "pdf")})


def handright(font, folder):
    (text := folder / "a.txt").write_text(prose(1000, 1000), "utf-8")
    page = ["--page", "a4", "--size", 5.2, "--dpi", 300, "-o", folder / "a.png"]
    times = medians(
        hanmo=["-m", "hanmo", "write", font, "--from", text, *page],
        handright_colour=["-c", HANDRIGHT.format(mode="RGB"), font, text, folder / "b.png"],
        handright_one_bit=["-c", HANDRIGHT.format(mode="1"), font, text, folder / "c.png"],
    )
    assert not (folder / "a-page2.png").exists()
    fastest = min(times["handright_colour"], times["handright_one_bit"])
    return times | {"ratio": round(fastest / times["hanmo"], 1)}


def long(hand, folder):
    results = {}
    for length in (10_000, 100_000):
        (folder / "a.txt").write_text(prose(length), "utf-8")
        results[length] = measure("write", hand, "--from", folder / "a.txt", "-o", folder / "a.pdf")
        results[length]["pdf_mb"] = round((folder / "a.pdf").stat().st_size / 1e6, 1)
    return results


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        trial = {"poem": poem, "handright": handright, "long": long}[sys.argv[1]]
        print(json.dumps(trial(sys.argv[2], Path(scratch))))
