"""Forms of one character: simplified, traditional and regional."""

import re
from collections import defaultdict
from functools import cache

from hanmo.core.errors import HanmoError
from hanmo.script.charsets import HANZI, big5
from hanmo.script.standard import standard_characters

SCHEMES = {"simplified": "t2s", "traditional": "s2tw"}


@cache
def _families() -> dict[str, str]:
    from opencc import OpenCC  # slow to load, and most pages need no converting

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


def converted(text: str, script: str | None) -> str:
    """By whole phrases, so that 头发 gives 頭髮. Whatever is not Chinese stays as it is."""
    if script is None:
        return text
    if script not in SCHEMES:
        raise HanmoError(f"Text cannot be made {script}; choose {' or '.join(SCHEMES)}.")
    from opencc import OpenCC

    converter = OpenCC(SCHEMES[script])
    return re.sub(f"[{HANZI}]+", lambda run: converter.convert(run[0]), text)
