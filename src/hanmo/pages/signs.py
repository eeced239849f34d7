"""Which glyph stands for each cluster of the text."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from hanmo.core.data import Array, Glyph
from hanmo.ink.curves import boxes
from hanmo.pages.page import Colour
from hanmo.pages.text import Word
from hanmo.script.charsets import is_visible
from hanmo.script.marks import SPACE_WIDTHS, VERTICAL, is_narrow

RECALL = 500  # a form may come again after so many clusters
GAP, TAB, BETWEEN_SCRIPTS = 1.0, 2.0, 0.12

_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_NOT_TEXT = re.compile("[\0-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

Form = tuple[str, int]  # what is drawn, and its variant


@dataclass(slots=True, eq=False)
class Sign:
    """A cluster and its glyph, with the `box` around that; or else the `blank` that it leaves."""

    text: str
    form: Form | None = None
    blank: float = 0
    colour: Colour | None = None
    glyph: Glyph | None = None
    box: Array = field(init=False)

    def draw_as(self, glyph: Glyph) -> None:
        self.glyph, self.box = glyph, boxes(glyph.points)

    @property
    def narrow(self) -> bool:
        return is_narrow(self.form[0]) if self.form else self.blank < GAP

    @property
    def is_space(self) -> bool:
        return not self.form and (self.blank < GAP or self.text.isspace())


Paragraph = list[list[Sign]]  # words, between which a line may break


class Casting:
    """Gives each cluster a `Sign`, in a form that has not been seen for a while.

    `missing` gathers the clusters that cannot be written whole.
    """

    def __init__(self, can_write: Callable[[str], bool], variants: int) -> None:
        self._can_write, self._variants = cache(can_write), variants
        self._last_seen: dict[str, list[int]] = {}
        self._count = 0
        self.signs: dict[tuple[str, str, bool, int], Sign] = {}
        self.missing: dict[str, None] = {}

    def paragraph(self, words: Sequence[Word], vertical: bool, spaced: bool) -> Paragraph:
        """If `spaced`, there is a little more room where Latin and Chinese meet."""
        cast = [[self._sign(cluster, vertical) for cluster in word] for word in words]
        for word, after in pairwise(cast if spaced else ()):
            ends = word[-1], after[0]
            if ends[0].narrow != ends[1].narrow and all(end.text[0].isalnum() for end in ends):
                word.append(Sign("", blank=BETWEEN_SCRIPTS))
        for word in cast:
            for nth in range(1, len(word) - 1):
                if word[nth].text == "’" and word[nth - 1].narrow and word[nth + 1].narrow:
                    word[nth] = self._sign("’", vertical, "'")
        return cast

    def _sign(self, cluster: str, vertical: bool, shown: str = "") -> Sign:
        self._count += 1
        seen = self._last_seen.setdefault(cluster, [-RECALL] * self._variants)
        variant = min(range(len(seen)), key=lambda n: max(seen[n], self._count - RECALL))
        seen[variant] = self._count
        if (key := (cluster, shown, vertical, variant)) not in self.signs:
            self.signs[key] = self._new(*key)
        return self.signs[key]

    @property
    def forms(self) -> list[Form]:
        return sorted({sign.form for sign in self.signs.values() if sign.form})

    def draw_as(self, glyphs: Iterable[Glyph]) -> None:
        """Take a glyph for each of `forms`."""
        drawn = dict(zip(self.forms, glyphs, strict=True))
        for sign in self.signs.values():
            if sign.form and drawn[sign.form].outline:
                sign.draw_as(drawn[sign.form])
            elif sign.form:  # a generator may draw a blank
                self.missing[sign.text], sign.form, sign.blank = None, None, GAP

    def _new(self, cluster: str, shown: str, vertical: bool, variant: int) -> Sign:
        text, shown = _NOT_TEXT.sub("\ufffd", cluster), shown or shown_part(cluster)
        if not shown:
            return Sign(text)
        if shown.isspace():
            return Sign(text, blank=TAB if shown == "\t" else SPACE_WIDTHS.get(shown, 0.5))
        if vertical and self._can_write(VERTICAL.get(shown, shown)):
            shown = VERTICAL.get(shown, shown)
        if is_visible(shown[0]) and not unicodedata.combining(shown[0]) and self._can_write(shown):
            return Sign(text, (shown, variant))
        self.missing[cluster] = None
        if shown[1:] and is_visible(shown[0]) and self._can_write(shown[0]):
            return Sign(text, (shown[0], variant))
        return Sign(text, blank=GAP)


def shown_part(cluster: str) -> str:
    """A cluster without what only steers its neighbours, and with its accents joined to it."""
    shown = "".join(c for c in _SELECTORS.sub("", cluster) if unicodedata.category(c) != "Cf")
    return unicodedata.normalize("NFC", shown) if shown[1:] else shown
