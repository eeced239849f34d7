"""Rebuild two lists of characters from Unihan: `build_charsets.py /usr/share/unicode`.

That folder is from Debian's unicode-data. The kHanyuPinlu field counts each reading of a character
in a corpus of modern Chinese, and gives a traditional form the count of its simplified one. The
kTGH field numbers the characters of the Table of General Standard Chinese Characters.
"""

import bz2
import re
import sys
from pathlib import Path

DATA = Path(__file__).parent.parent / "src/hanmo/script/data"


def field(part, name):
    """The numbers in a field, by character."""
    with bz2.open(Path(sys.argv[1], f"Unihan_{part}.txt.bz2"), "rt", encoding="utf-8") as file:
        rows = re.findall(rf"^U\+(\w+)\t{name}\t(.*)", file.read(), re.MULTILINE)
    return {chr(int(code, 16)): [*map(int, re.findall(r"\d+", text))] for code, text in rows}


def save(name, characters):
    lines = ("".join(characters[n : n + 50]) + "\n" for n in range(0, len(characters), 50))
    (DATA / name).write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    counts, places = field("Readings", "kHanyuPinlu"), field("OtherMappings", "kTGH")
    save("commonest.txt", sorted(counts, key=lambda c: (-sum(counts[c]), c)))
    save("tgh.txt", sorted(places, key=places.get))
