"""Read Unihan, from a folder such as Debian's unicode-data installs."""

import bz2
import re
from pathlib import Path


def field(folder, part, name):
    """The numbers in a field, by character."""
    with bz2.open(Path(folder, f"Unihan_{part}.txt.bz2"), "rt", encoding="utf-8") as file:
        rows = re.findall(rf"^U\+(\w+)\t{name}\t(.*)", file.read(), re.MULTILINE)
    return {chr(int(code, 16)): [*map(int, re.findall(r"\d+", text))] for code, text in rows}
