"""From text and a source of glyphs to pages."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from hanmo.core.data import Glyph
from hanmo.core.errors import HanmoError
from hanmo.pages import seal
from hanmo.pages.book import Book, Copy, signs_of
from hanmo.pages.hangings import couplet, scroll
from hanmo.pages.sheets import CARD_SIGNS, on_sheets
from hanmo.pages.signs import Casting, Form, Paragraph, Sign, shown_part
from hanmo.pages.style import Style
from hanmo.pages.text import as_verse, paragraphs, words

LONGEST_SIGNATURE = 200


class Manuscript:
    """A text, checked and split as its preset wants it."""

    def __init__(self, text: str, style: Style, signature: str = "", seal_text: str = "") -> None:
        lines = paragraphs(text)
        if not any(shown_part(character).strip() for character in set(text)):
            raise HanmoError("The text is empty; give something to write.")
        self.style, self.signature = style, " ".join(signature.split())
        self.seal = [cluster for word in words("".join(seal_text.split())) for cluster in word]
        if len(self.signature) > LONGEST_SIGNATURE or len(self.seal) > seal.MOST_CHARACTERS:
            raise HanmoError(
                f"A signature holds up to {LONGEST_SIGNATURE} characters, and a seal "
                f"{seal.MOST_CHARACTERS}; shorten it."
            )
        if style.name == "couplet":
            lines = [line.strip() for line in lines if line.strip()]
            lines = lines if lines[1:] else lines[0].split()
            lines = lines if lines[1:] else _halves(lines[0])
        elif style.name in ("card", "scroll") and len(text) <= CARD_SIGNS and not style.page_mm:
            lines = as_verse(lines)
        self.paragraphs = [*map(words, lines)]

    @property
    def shown(self) -> set[str]:
        """Everything in it that needs a glyph."""
        parts = [*self.paragraphs, words(self.signature), [self.seal]]
        clusters = {cluster for part in parts for word in part for cluster in word}
        return {shown for cluster in clusters if (shown := shown_part(cluster).strip())}

    def set(
        self,
        casting: Casting,
        draw: Callable[[Sequence[Form]], list[Glyph]],
        seed: int,
        neatness: float,
    ) -> Book:
        style = replace(self.style, looseness=self.style.looseness * (1 - neatness))

        def cast(paragraph: list[list[str]], vertical: bool) -> Paragraph:
            return casting.paragraph(paragraph, vertical, spaced=not style.cell)

        body = [
            cast(paragraph, style.vertical and (style.name, nth) != ("couplet", 2))
            for nth, paragraph in enumerate(self.paragraphs)
        ]
        closing = cast(words(self.signature), style.vertical)
        cut = signs_of(cast([self.seal], vertical=False))
        casting.draw_as(draw(casting.forms))
        if not any(sign.glyph for sign in casting.signs.values()):
            raise HanmoError(
                f"None of {''.join(casting.missing)[:20]} can be written in this hand; "
                "give Chinese or Latin text."
            )
        if glyphs := [sign.glyph for sign in cut if sign.glyph]:
            stamp = Sign("".join(sign.text for sign in cut), ("印", 0), colour=style.seal)
            stamp.draw_as(seal.seal(glyphs, np.random.default_rng(seed)))
            closing.append([Sign("", blank=0.25)] * (bool(closing) and not style.cell) + [stamp])
        arrange = {"scroll": scroll, "couplet": couplet}.get(style.name, on_sheets)
        return arrange(Copy(body, closing), style, seed)


def _halves(line: str) -> list[str]:
    """A couplet that was typed in one, cut after the stop in its middle."""
    cuts = [stop.end() for stop in re.finditer("[，；。,;]", line)]
    return next(([line[:n], line[n:]] for n in cuts if 0 <= 2 * n - len(line) <= 1), [line])
