"""What a glyph costs in each set: `sets.py HAND SET...`, on an idle machine."""

import json
import os
import sys
import tempfile
from pathlib import Path

import ots
from fontTools.ttLib import TTFont
from measure import measure

if __name__ == "__main__":
    hand, *sets = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        for name in sets:
            row = measure("font", hand, "--chars", name, "-o", path := Path(folder, "a.ttf"))
            glyphs = TTFont(path)["maxp"].numGlyphs
            row |= {"glyphs": glyphs, "ms_each": round(1000 * row["seconds"] / glyphs, 1)}
            row["font_mb"] = round(path.stat().st_size / 1e6, 1)
            row["sanitized"] = not ots.sanitize(
                str(path), os.devnull, capture_output=True
            ).returncode
            print(json.dumps({"set": name} | row))
