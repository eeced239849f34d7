"""Forms of one character: simplified, traditional and regional."""

from collections import defaultdict
from functools import cache

from opencc import OpenCC

from hanmo.script.charsets import big5
from hanmo.script.standard import standard_characters


@cache
def _families() -> dict[str, str]:
    characters = list(dict.fromkeys(standard_characters() + big5()))
    listed = "\n".join(characters)  # apart, so that they are not taken for phrases
    related: dict[str, set[str]] = defaultdict(set)
    for scheme in ("t2s", "t2tw", "t2hk"):
        for one, other in zip(characters, OpenCC(scheme).convert(listed).split("\n"), strict=True):
            if one != other:
                related[one].add(other)
                related[other].add(one)
    return {character: "".join(sorted(others)) for character, others in related.items()}


def other_forms(character: str) -> str:
    return _families().get(character, "")
