"""Reserved Font Names, which the Open Font License keeps from a modified font."""

import re
from collections.abc import Iterable
from pathlib import Path

from hanmo.core.errors import HanmoError
from hanmo.fonts.naming import LONGEST_FAMILY

FAMILY_IDS = (1, 3, 4, 6, 16, 17, 18, 20, 21, 22)  # of the names that change with the family
UNDECLARED = ("LXGW", "霞鹜", "霞鶩")  # reserved in a licence file, but not in the fonts themselves
_DECLARED = re.compile(
    r"with\s+(?:the\s+)?Reserved\s+Font\s+Names?:?([^.\n]{1,200})", re.IGNORECASE
)


def new_family(
    name: str | None, output: Path, families: Iterable[str], notices: Iterable[str]
) -> str | None:
    """The name that was asked for; else the output's, if the font's own is reserved; else None."""
    if name is not None:
        return name
    lists = (found for notice in notices for found in _DECLARED.findall(notice))
    listed = (word for text in lists for word in re.split(r"[\"'“”‘’,]|\b(?:and|or)\b", text))
    reserved = {*filter(None, map(_bare, listed)), *map(_bare, UNDECLARED)}
    if not any(word in _bare(family) for family in families for word in reserved):
        return None
    if any(word in _bare(output.stem) for word in reserved):
        raise HanmoError(
            f"The licence reserves this font's name, so {output.name} needs another; give --name."
        )
    return output.stem[:LONGEST_FAMILY]


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
