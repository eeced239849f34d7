"""Rebuild the list of common characters from Unihan: `build_frequency.py Unihan_Readings.txt.bz2`.

That file is in Debian's unicode-data. Its kHanyuPinlu field counts each reading of a character in
a corpus of modern Chinese, and gives a traditional form the count of its simplified one.
"""

import bz2
import re
import sys
from pathlib import Path

OUTPUT = Path(__file__).parent.parent / "src/hanmo/script/data/commonest.txt"

if __name__ == "__main__":
    with bz2.open(sys.argv[1], "rt", encoding="utf-8") as file:
        rows = re.findall(r"^U\+(\w+)\tkHanyuPinlu\t(.*)", file.read(), re.MULTILINE)
    counts = {chr(int(code, 16)): sum(map(int, re.findall(r"\d+", text))) for code, text in rows}
    ordered = "".join(sorted(counts, key=lambda character: (-counts[character], character)))
    lines = (ordered[start : start + 50] + "\n" for start in range(0, len(ordered), 50))
    OUTPUT.write_text("".join(lines), "utf-8")
