"""What is to be written, as signs, and the pages that come of it."""

from collections.abc import Callable
from dataclasses import dataclass

from hanmo.pages.page import Page
from hanmo.pages.signs import Paragraph, Sign


@dataclass(frozen=True, slots=True)
class Copy:
    """`closing` is the signature and the seal, of which either may be absent."""

    paragraphs: list[Paragraph]
    closing: Paragraph


@dataclass(frozen=True, slots=True)
class Book:
    """Pages are set one at a time, as they are asked for by their number from 0."""

    count: int
    page: Callable[[int], Page]


def signs_of(paragraph: Paragraph) -> list[Sign]:
    return [sign for word in paragraph for sign in word]
