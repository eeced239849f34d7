"""Text on sheets: a card, a letter on plain, ruled or squared paper, and a copybook."""

from dataclasses import dataclass, replace

import numpy as np

from hanmo.core.data import Array
from hanmo.core.errors import HanmoError
from hanmo.pages.book import Book, Copy, signs_of
from hanmo.pages.lines import SLIGHT, Measure
from hanmo.pages.page import Line, Page, Patch, frame, mixed, rule
from hanmo.pages.scribe import Scribe
from hanmo.pages.signs import Sign
from hanmo.pages.style import LONGEST_MM, PAPER_SIZES, Style

CARD_SIGNS, CARD_LINES, CARD_MM = 160, 16, 16  # a card holds no more, and has characters this large
LEAST_MARGIN, MARGIN_SHARE = 1.3, 0.09
SIGNATURE_SIZE = 0.8


@dataclass(frozen=True, slots=True)
class Row:
    signs: list[Sign]
    wraps: bool = False
    closing: bool = False
    traced: bool = False


@dataclass(frozen=True, slots=True)
class Sheet:
    """So many lines, each `room` long, in the middle of a page."""

    style: Style
    size: Array
    room: float
    lines: int

    def at(self, along: float, across: float) -> Array:
        """From the start of the first line's outer edge, which for columns is the right."""
        along, across = along - self.room / 2, across - self.lines * self.style.pitch / 2
        return self.size / 2 + ((-across, along) if self.style.vertical else (along, across))

    def band(self, along: float, across: float, length: float, depth: float) -> Array:
        corners = ((0, 0), (length, 0), (length, depth), (0, depth))
        return np.array([self.at(along + a, across + b) for a, b in corners])


def on_sheets(copy: Copy, style: Style, seed: int) -> Book:
    measure = Measure(style.vertical, style.cell)
    sheet = _card(copy, style, measure) or _sheet(style)
    rows, patches = _rows(copy, sheet.style, measure, sheet.room), _ruling(sheet)
    body = sum(not row.closing for row in rows)
    if copy.closing and body % sheet.lines == 0 and sheet.lines > 2 and style.name != "copybook":
        rows.insert(body - 1, Row([]))  # a signature is not left alone on a page

    def page(number: int) -> Page:
        scribe = Scribe(measure, style.ink, style.looseness, np.random.default_rng([seed, number]))
        own = rows[number * sheet.lines : (number + 1) * sheet.lines]
        lines = [_line(scribe, sheet, row, nth) for nth, row in enumerate(own)]
        return Page(sheet.size, sheet.style.size_mm, style.paper, patches, lines)

    return Book(-(-len(rows) // sheet.lines), page)


def _card(copy: Copy, style: Style, measure: Measure) -> Sheet | None:
    """A sheet cut to fit a short text."""
    paragraphs = [*map(signs_of, copy.paragraphs)]
    if style.name != "card" or style.page_mm or sum(map(len, paragraphs)) > CARD_SIGNS:
        return None
    lengths = [measure.length(signs) for signs in paragraphs]
    closing = SIGNATURE_SIZE * measure.length(signs_of(copy.closing))
    longest = max(*lengths, closing, 1)
    room = longest if longest < 17 else max(10, np.sqrt(2.2 * sum(lengths)))
    lines = len(_rows(copy, style, measure, room))
    size = np.array([room + 2 * LEAST_MARGIN, (lines - 0.3) * style.pitch + 2 * LEAST_MARGIN])
    style = style if style.sized else replace(style, size_mm=CARD_MM)
    if lines > CARD_LINES or size.max() * style.size_mm > LONGEST_MM:
        return None
    return Sheet(style, size[::-1] if style.vertical else size, room, lines)


def _sheet(style: Style) -> Sheet:
    width, height = style.page_mm or PAPER_SIZES["a4"]
    if not style.sized:
        style = replace(style, size_mm=min(style.size_mm, min(width, height) / 10))
    size = np.array([width, height]) / style.size_mm
    margin = max(LEAST_MARGIN, MARGIN_SHARE * size.min())
    room, depth = (size[::-1] if style.vertical else size) - 2 * margin
    room = room // style.cell * style.cell if style.cell else room
    group = 3 if style.name == "copybook" else 1
    lines = int(depth / style.pitch / group + SLIGHT) * group
    if room < 2 or lines < 1:
        raise HanmoError(
            f"Characters of {style.size_mm:g} mm do not fit a page of {width:g}x{height:g} mm; "
            "choose a smaller --size or a larger --page."
        )
    return Sheet(style, size, room, lines)


def _rows(copy: Copy, style: Style, measure: Measure, room: float) -> list[Row]:
    rows = []
    for paragraph in copy.paragraphs:
        *wrapped, last = measure.lines(paragraph, room)
        rows += [*(Row(signs, wraps=True) for signs in wrapped), Row(last)]
    if style.name == "copybook":  # a model, a pale copy to trace, and a row to write alone
        rows = [part for row in rows for part in (row, replace(row, traced=True), Row([]))]
    if copy.closing:
        lines = measure.lines(copy.closing, room / _closing_size(style))
        rows += [Row(signs, closing=True) for signs in lines]
    return rows


def _closing_size(style: Style) -> float:
    return 1 if style.cell else SIGNATURE_SIZE


def _line(scribe: Scribe, sheet: Sheet, row: Row, nth: int) -> Line:
    style = sheet.style
    size = _closing_size(style) if row.closing else 1
    indent = max(0, sheet.room - size * scribe.measure.length(row.signs)) * row.closing
    indent = (indent + SLIGHT) // style.cell * style.cell if style.cell else indent
    low = 0.1 * (style.name == "ruled" and not style.vertical)  # it sits on its rule
    x, y = sheet.at(indent, (nth + 0.5) * style.pitch + low).tolist()
    if row.traced:
        scribe = replace(scribe, ink=mixed(style.paper, style.ink, 0.2))
    line = scribe.line(row.signs, (x, y), sheet.size, size, sheet.room * row.wraps)
    return replace(line, text=[]) if row.traced else line


def _ruling(sheet: Sheet) -> list[Patch]:
    style, room, pitch = sheet.style, sheet.room, sheet.style.pitch
    strong, faint = (mixed(style.paper, style.rules, share) for share in (0.75, 0.3))
    depth, patches = sheet.lines * pitch, []
    if style.name == "ruled":
        for n in range(sheet.lines + 1):
            ends = sheet.at(-0.45, n * pitch), sheet.at(room + 0.45, n * pitch)
            patches.append(Patch([rule(*ends, 0.07 if n in (0, sheet.lines) else 0.022)], strong))
        if style.vertical:
            sides = frame(sheet.band(-0.45, 0, room + 0.9, depth), 0.07)
            patches += [Patch([side], strong) for side in sides]
    if cell := style.cell:
        for n in range(sheet.lines):
            across, guides, walls = n * pitch + (pitch - cell) / 2, [], []
            for along in np.arange(0, room - SLIGHT, cell):
                corners = sheet.band(along, across, cell, cell)
                points = np.r_[corners, (corners + np.roll(corners, 1, 0)) / 2]
                guides += [rule(points[k], points[k + 2], 0.012) for k in (0, 1, 4, 5)]
                walls.append(rule(corners[0], corners[3], 0.022))
            patches += [Patch(guides, faint)] * (style.name == "copybook")
            patches.append(Patch(walls + frame(sheet.band(0, across, room, cell), 0.022), strong))
        sides = frame(sheet.band(0, 0, room, depth), 0.05)
        patches += [Patch([side], strong) for side in sides]
    return patches
