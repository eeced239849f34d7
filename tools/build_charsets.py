"""Rebuild two lists of characters from Unihan: `python -m tools.build_charsets UNIHAN`.

The kHanyuPinlu field counts each reading of a character in a corpus of modern Chinese, and gives a
traditional form the count of its simplified one.
The kTGH field numbers the characters of the Table of General Standard Chinese Characters.
"""

import sys
from pathlib import Path

from tools.unihan import field

DATA = Path(__file__).parent.parent / "src/hanmo/script/data"


def save(name, characters):
    lines = ("".join(characters[n : n + 50]) + "\n" for n in range(0, len(characters), 50))
    (DATA / name).write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    counts = field(sys.argv[1], "Readings", "kHanyuPinlu")
    places = field(sys.argv[1], "OtherMappings", "kTGH")
    save("commonest.txt", sorted(counts, key=lambda c: (-sum(counts[c]), c)))
    save("tgh.txt", sorted(places, key=places.get))
