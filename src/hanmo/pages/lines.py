"""Measure signs by their ink, or in cells, and break them into lines."""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from hanmo.pages.signs import Sign
from hanmo.pages.text import HANGING

USUAL_INK, INK_SHARE = 0.8, 0.7  # a character's room follows its own ink, and a little the usual
SPACING, AROUND_MARKS, AROUND_DASHES = 0.12, 0.42, 0.08
SLIGHT = 1e-6


@dataclass(frozen=True, slots=True)
class Slot:
    """The length of line that a sign takes, where its glyph's 0 lies in that, and its squeeze."""

    length: float
    origin: float = 0
    squeeze: float = 1


@dataclass(frozen=True)
class Measure:
    """With a `cell`, each character takes one, and each Latin letter half of one."""

    vertical: bool
    cell: float | None = None

    @cached_property
    def _slots(self) -> dict[Sign, Slot]:
        return {}

    def slot(self, sign: Sign) -> Slot:
        if sign not in self._slots:
            self._slots[sign] = self._in_cell(sign, self.cell) if self.cell else self._by_ink(sign)
        return self._slots[sign]

    def start(self, reached: float, sign: Sign) -> float:
        if self.cell and not sign.narrow:
            return self.cell * math.ceil(reached / self.cell - SLIGHT)
        return reached

    def length(self, signs: Sequence[Sign], reached: float = 0) -> float:
        for sign in signs:
            reached = self.start(reached, sign) + self.slot(sign).length
        return reached

    def lines(self, words: Sequence[list[Sign]], room: float) -> Iterator[list[Sign]]:
        """One paragraph's. Spaces, and one stop, may hang past the end."""
        line: list[Sign] = []
        reached = 0.0
        for word in words:
            fits_alone = self._fits(word, 0, room)
            for part in [word] if fits_alone else ([sign] for sign in word):
                if line and not self._fits(part, reached, room):
                    yield line
                    line, reached = [], 0
                line += part
                reached = self.length(part, reached)
        yield line

    def _fits(self, word: list[Sign], reached: float, room: float) -> bool:
        end = len(word)
        while end and word[end - 1].is_space:
            end -= 1
        hangs = end > 0 and word[end - 1].text in HANGING
        return not end or self.length(word[: end - hangs], reached) <= room + SLIGHT

    def _by_ink(self, sign: Sign) -> Slot:
        if not sign.glyph:
            return Slot(sign.blank)
        if sign.narrow:
            return Slot(sign.glyph.advance)
        low, high = sign.box[:, int(self.vertical)].tolist()
        ink = high - low
        if unicodedata.category(sign.text[0])[0] != "P":
            length = max(INK_SHARE * ink + (1 - INK_SHARE) * USUAL_INK, ink) + SPACING
            return Slot(length, (length - low - high) / 2)
        if sign.text in "—―─…⋯":  # two make one line
            return (
                Slot(1) if sign.text in "…⋯" else Slot(ink + AROUND_DASHES, AROUND_DASHES / 2 - low)
            )
        before = min(max(low / max(1 - ink, SLIGHT), 0.15), 0.85)
        return Slot(ink + AROUND_MARKS, before * AROUND_MARKS - low)

    def _in_cell(self, sign: Sign, cell: float) -> Slot:
        if not sign.glyph:
            return Slot(cell / 2 * math.ceil(2 * sign.blank))
        if not sign.narrow:
            return Slot(cell, (cell - 1) / 2)
        squeeze = min(1, cell / 2 / max(sign.glyph.advance, SLIGHT))
        return Slot(cell / 2, (cell / 2 - squeeze * sign.glyph.advance) / 2, squeeze)
