"""The presets, and a page's settings as a person gives them."""

import re
from dataclasses import dataclass, replace

from PIL import ImageColor

from hanmo.core.errors import HanmoError
from hanmo.pages.page import Colour

PAPER_SIZES = {"a3": (297, 420), "a4": (210, 297), "a5": (148, 210), "letter": (215.9, 279.4)}
UNITS = {"mm": 1, "cm": 10, "in": 25.4}
SHORTEST_MM, LONGEST_MM = 20, 5000  # a PDF page may be 5,080 mm
SMALLEST_MM, LARGEST_MM = 1, 1000  # of a character


@dataclass(frozen=True, slots=True)
class Style:
    """`size_mm` is a character's. `pitch`, from line to line, and any `cell` are in ems."""

    name: str
    size_mm: float
    pitch: float
    cell: float | None = None
    looseness: float = 1
    vertical: bool = False
    paper: Colour = (252, 250, 244)
    ink: Colour = (28, 25, 23)
    rules: Colour = (196, 74, 60)
    seal: Colour = (190, 42, 34)
    page_mm: tuple[float, float] | None = None
    sized: bool = False  # whether the size was asked for


PRESETS = {
    style.name: style
    for style in (
        Style("card", 9, 1.45),
        Style("letter", 9, 1.5),
        Style("ruled", 9, 1.5, looseness=0.8),
        Style("squared", 8, 1.55, 1.2, 0.7, rules=(70, 140, 100)),
        Style("copybook", 14, 1.2, 1.2, 0, paper=(255, 255, 255)),
        Style("scroll", 70, 1.35, None, 1.1, True, paper=(244, 236, 217)),
        Style("couplet", 130, 1.12, 1.12, 0.5, True, paper=(190, 34, 32), seal=(112, 12, 16)),
    )
}


def style_of(
    preset: str,
    vertical: bool,
    page: str | None,
    size_mm: float | None,
    ink: str | None,
    paper: str | None,
) -> Style:
    if preset not in PRESETS:
        raise HanmoError(f"There is no preset called {preset}; choose {', '.join(PRESETS)}.")
    if size_mm is not None and not SMALLEST_MM <= size_mm <= LARGEST_MM:
        raise HanmoError(
            f"Characters cannot be {size_mm:g} mm; "
            f"choose a --size from {SMALLEST_MM} to {LARGEST_MM:,}."
        )
    style = PRESETS[preset]
    return replace(
        style,
        vertical=vertical or style.vertical,
        page_mm=None if page is None else _page_size(page),
        size_mm=size_mm or style.size_mm,
        sized=size_mm is not None,
        ink=style.ink if ink is None else _colour(ink),
        paper=style.paper if paper is None else _colour(paper),
    )


def _page_size(text: str) -> tuple[float, float]:
    plain = "".join(text.lower().split())
    if plain in PAPER_SIZES:
        return PAPER_SIZES[plain]
    if match := re.fullmatch(r"(\d+\.?\d*)[x×*](\d+\.?\d*)(mm|cm|in)?", plain):
        width, height = (float(side) * UNITS[match[3] or "mm"] for side in match.group(1, 2))
        if min(width, height) >= SHORTEST_MM and max(width, height) <= LONGEST_MM:
            return width, height
    raise HanmoError(
        f"A page cannot be {text}; choose {', '.join(PAPER_SIZES)}, or a size like 100x150, "
        f"with sides from {SHORTEST_MM} to {LONGEST_MM:,} mm."
    )


def _colour(text: str) -> Colour:
    try:
        red, green, blue, *_ = ImageColor.getrgb(re.sub("^(?=[0-9a-fA-F]{6}$)", "#", text.strip()))
    except ValueError as error:
        raise HanmoError(f"{text} is not a colour; give a name like navy, or #1a2b3c.") from error
    return min(red, 255), min(green, 255), min(blue, 255)
