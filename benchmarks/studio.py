"""How soon the studio shows writing: `PYTHONPATH=tests python benchmarks/studio.py`.

Lines are 14 characters that have not been typed before, drawn as ordinary text is.
"""

import json
import tempfile
import time
from pathlib import Path

import numpy as np
from studios import Studio, until
from writing import prose

PHOTO = Path(__file__).parents[1] / "examples/page.jpg"
LINE, LINES = 14, 12


def previews(studio, hand, lines):
    times = []
    for _ in range(LINES):
        start = time.perf_counter()
        studio.call("POST", f"{hand}/preview", json={"text": next(lines)})
        times.append(1000 * (time.perf_counter() - start))
        time.sleep(1)
    return {"median_ms": round(np.median(times)), "worst_ms": round(max(times))}


if __name__ == "__main__":
    lines = iter(prose(2000, LINE).split())
    with tempfile.TemporaryDirectory() as folder, Studio(Path(folder)) as studio:
        start = time.perf_counter()
        hand = studio.hand(PHOTO)
        studio.call("POST", f"{hand}/preview", json={"text": next(lines)})
        results = {"first_seconds": round(time.perf_counter() - start, 1)}
        results["at once"] = previews(studio, hand, lines)
        font = studio.start(hand, kind="font")
        until(lambda: (studio.job(hand, font)["progress"] or [""])[0] == "Writing")
        results["while a font builds"] = previews(studio, hand, lines)
        studio.call("DELETE", f"{hand}/jobs/{font}")
        print(json.dumps(results))
