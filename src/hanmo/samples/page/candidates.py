"""Ink that may be one character, and how well it passes for any given one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hanmo.core.data import Array
from hanmo.recognise.odds import alphabet, listed, odds
from hanmo.samples.page.finder import PX_PER_EM
from hanmo.samples.page.lines import SMALL, is_small
from hanmo.samples.page.pieces import Patch
from hanmo.script.charsets import is_chinese
from hanmo.script.marks import HIGH, LOW, look_alikes
from hanmo.script.variants import other_forms

CHANCE = -10.0  # the log probability that OCR gives to a character when it has no idea
LEAST_EVIDENCE = -1.5
ALSO_RANS = 60  # a guess this far down OCR's list is as good as chance


@dataclass(frozen=True, eq=False)
class Candidate:
    patch: Patch
    odds: Array

    @cached_property
    def sureness(self) -> float:
        """The log probability of OCR's best guess."""
        return float(self.odds.max())

    @cached_property
    def chance(self) -> float:
        """The odds that a wrong character may well get. They are higher if OCR is at a loss."""
        also_ran = np.partition(self.odds.astype(np.float32), -ALSO_RANS)[-ALSO_RANS]
        return max(CHANCE, float(also_ran) + 1)

    @cached_property
    def printed(self) -> float:
        return float(self.patch.mean(self.patch.marks.printed))

    @cached_property
    def struck(self) -> float:
        return float(self.patch.mean(self.patch.marks.struck))

    @property
    def foreign(self) -> float:
        """How likely it is to be no part of the text."""
        return max(self.printed, self.struck)

    @cached_property
    def best(self) -> str:
        return self.guesses(1)

    def guesses(self, count: int) -> str:
        characters = listed()
        best = np.argpartition(-self.odds.astype(np.float32), count)[:count]
        return "".join(characters[column] for column in best[np.argsort(-self.odds[best])])

    def odds_of(self, character: str) -> float:
        return float(self.odds[alphabet()[character]]) if character in alphabet() else CHANCE


def candidates(patches: Sequence[Patch]) -> list[Candidate]:
    rows = odds([patch.cover() for patch in patches], PX_PER_EM)
    return [Candidate(patch, row) for patch, row in zip(patches, rows, strict=True)]


class Wording:
    """What a page is said to say, without its spaces."""

    def __init__(self, text: str) -> None:
        self.text = text
        kinds = list(dict.fromkeys(text))
        numbers = {character: number for number, character in enumerate(kinds)}
        self.kinds = np.array([numbers[character] for character in text], int)
        columns = [
            [alphabet()[c] for c in look_alikes(kind) + other_forms(kind) if c in alphabet()]
            for kind in kinds
        ]
        most = max(map(len, [[0], *columns]))
        self._columns = np.array([np.resize(c or [0], most) for c in columns], int).reshape(
            -1, most
        )
        self._known = np.array([kind in alphabet() for kind in kinds], bool)
        self._chinese = np.array([is_chinese(kind) for kind in kinds], bool)
        self._tiny = np.array([kind in LOW + HIGH + "·" for kind in kinds], bool)

    def evidence_at(self, candidate: Candidate, place: int) -> float:
        return float(self.evidence(candidate)[self.kinds[place]])

    def evidence(self, candidate: Candidate) -> Array:
        """For each kind of character, the log of how much likelier it is than chance."""
        read = candidate.odds[self._columns].max(1).astype(np.float32)
        chance = np.minimum(candidate.chance, CHANCE - read.clip(-8) / 2)  # no luck makes OCR sure
        evidence = np.maximum(read - chance, np.where(self._known, LEAST_EVIDENCE, 0))
        # Size says more than shape about a comma, and a speck is no Chinese character.
        size = candidate.patch.size.max()
        if not is_small(candidate.patch):
            return evidence - self._tiny * min(8, 25 * (size - SMALL))
        shrunken = self._chinese * 30 * max(0.42 - size, 0)
        return np.where(self._tiny, 3 + evidence / 2, evidence - shrunken)
