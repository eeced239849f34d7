"""Split text where a line may break, by Unicode's rules and those for Chinese (W3C's clreq)."""

import re
from functools import lru_cache

from uniseg.graphemecluster import grapheme_clusters
from uniseg.linebreak import line_break_units

from hanmo.core.errors import HanmoError
from hanmo.script.charsets import HANZI

MOST_CHARACTERS = 1_000_000
HANGING = set("、，。")
NO_START = set("、，。．；：！？,.;:!?）〕］｝〉》」』】〗)]}”’·・•‧～〜–-")
NO_END = set("（〔［｛〈《「『【〖([{“‘")

LONGEST_STRETCH = 64  # between sure breaks; uniseg's time can grow with the square of it

_HANZI = re.compile(f"[{HANZI}]")
_SURE_BREAKS = re.compile(f"(?<=[{HANZI}，。、])(?=[{HANZI}])|(?<= )(?=[A-Za-z])")
_AS_BRACKETS = str.maketrans("“”", "「」")  # Unicode cannot tell which way a quotation mark faces
_CLAUSE = re.compile(r"[^，。；！？,.;!?]+[，。；！？,.;!?]")

Word = list[str]  # clusters that stay on one line


def paragraphs(text: str) -> list[str]:
    if len(text) > MOST_CHARACTERS:
        raise HanmoError(f"The text is over {MOST_CHARACTERS:,} characters; write it in parts.")
    lines = [line.rstrip() for line in text.rstrip().removeprefix("\ufeff").splitlines()]
    first = next((n for n, line in enumerate(lines) if line.strip()), len(lines))
    return lines[first:]


def as_verse(lines: list[str]) -> list[str]:
    """A poem that was typed as one paragraph, a line to each clause; other text as it is."""
    clauses = _CLAUSE.findall(lines[0])
    regular = len(clauses) > 1 and len({len(clause) for clause in clauses}) == 1
    return clauses if regular and ["".join(clauses)] == lines else lines


def words(paragraph: str) -> list[Word]:
    found: list[Word] = []
    last = ""  # that is not a space
    for whole in _SURE_BREAKS.split(paragraph):
        for start in range(0, len(whole), LONGEST_STRETCH):
            stretch, at = whole[start : start + LONGEST_STRETCH], 0
            for sizes in _breaks(_HANZI.sub("永", stretch).translate(_AS_BRACKETS)):
                word = [stretch[at : (at := at + size)] for size in sizes]
                first = word[0][0]
                if last and (first in NO_START or last in NO_END or first == last in "—…"):
                    found[-1] += word
                else:
                    found.append(word)
                last = "".join(word).rstrip()[-1:] or last
    return found


@lru_cache(20_000)
def _breaks(stretch: str) -> list[list[int]]:
    """The lengths of each word's clusters. With its characters made alike, a stretch recurs."""
    return [[*map(len, grapheme_clusters(unit))] for unit in line_break_units(stretch)]
