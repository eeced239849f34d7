"""What hangs on a wall or a door: a mounted scroll, and a couplet."""

from dataclasses import dataclass, replace

import numpy as np

from hanmo.core.data import Array
from hanmo.core.errors import HanmoError
from hanmo.pages.book import Book, Copy, signs_of
from hanmo.pages.lines import Measure
from hanmo.pages.page import Line, Page, Patch, box, frame, mixed, rule
from hanmo.pages.scribe import Scribe
from hanmo.pages.signs import Paragraph
from hanmo.pages.style import LONGEST_MM, Style

WALL, SILK, BROCADE, WOOD = (250, 248, 243), (176, 184, 170), (122, 104, 78), (74, 48, 34)
GOLD = (226, 178, 84)
SCROLL_LINES, COUPLET_LENGTH = 12, 24
LONGEST_UNASKED_MM = 2000


@dataclass(frozen=True, slots=True)
class Wall:
    """The page that a hanging is centred on."""

    size: Array
    corner: Array
    mm_per_em: float

    @classmethod
    def around(cls, width: float, height: float, style: Style) -> "Wall":
        own = np.array([width, height])
        page = np.array(style.page_mm or (LONGEST_MM if style.sized else LONGEST_UNASKED_MM,) * 2)
        largest = float((page / own).min())
        if style.sized and style.size_mm > largest:
            raise HanmoError(
                f"Characters of {style.size_mm:g} mm do not fit a page of {page[0]:g}x{page[1]:g} "
                f"mm; choose a --size up to {int(largest)}."
            )
        mm = largest if style.page_mm and not style.sized else min(largest, style.size_mm)
        size = page / mm if style.page_mm else own
        return cls(size, (size - own) / 2, mm)

    def at(self, x: float, y: float) -> tuple[float, float]:
        return float(self.corner[0] + x), float(self.corner[1] + y)

    def page(self, patches: list[Patch], lines: list[Line]) -> Page:
        moved = [
            Patch([p + self.corner for p in patch.polygons], patch.colour) for patch in patches
        ]
        return Page(self.size, self.mm_per_em, WALL, moved, lines)


def scroll(copy: Copy, style: Style, seed: int) -> Book:
    """A text too long for one becomes a set of scrolls, with the signature on the last."""
    measure, small = Measure(vertical=True), 0.5
    lengths = [measure.length(signs_of(paragraph)) for paragraph in copy.paragraphs]
    shapely = min(np.sqrt(5 * sum(lengths)), 3 * SCROLL_LINES)
    room = max(1, *lengths) if max(lengths) < max(1.5 * shapely, 9) else shapely
    columns = [
        (signs, room * (n < len(lines)))
        for lines in (list(measure.lines(paragraph, room)) for paragraph in copy.paragraphs)
        for n, signs in enumerate(lines, 1)
    ]
    count = -(-len(columns) // SCROLL_LINES)
    each = -(-len(columns) // count)
    closing = list(measure.lines(copy.closing, max(room, 2) / small)) if copy.closing else []
    block = each * style.pitch + len(closing) * small * 1.5
    width = block + 0.8 + 0.04 * room
    height = max(room + 1.7 + 0.06 * room, 1.7 * width)
    side = 0.13 * width + 0.1  # the mounting's measures are in these
    left, top = 2.2 * side, 3.2 * side + 0.3 * height
    bottom = top + height + 0.17 * height
    wall = Wall.around(width + 2 * left, bottom + 1.6 * side, style)
    patches = _mounting(box(left, top, left + width, top + height), side, bottom, style)

    def page(number: int) -> Page:
        scribe = Scribe(measure, style.ink, style.looseness, np.random.default_rng([seed, number]))
        right, head = left + (width + block) / 2, top + 0.46 * (height - room)
        lines = [
            scribe.line(signs, wall.at(right - (n + 0.5) * style.pitch, head), wall.size, fill=fill)
            for n, (signs, fill) in enumerate(columns[number * each : (number + 1) * each])
        ]
        for n, signs in enumerate(closing if number == count - 1 else ()):
            x = right - each * style.pitch - (n + 0.5) * small * 1.5
            y = head + 0.75 * max(0, room - small * measure.length(signs))
            lines.append(scribe.line(signs, wall.at(x, y), wall.size, small))
        return wall.page(patches, lines)

    return Book(count, page)


def _mounting(paper: Array, side: float, bottom: float, style: Style) -> list[Patch]:
    """Silk around the paper, a stave and a cord above it, and a roller below."""
    (left, top), (right, foot) = paper[0], paper[2]
    outer, stave, pad = (left - side, right + side), 2.6 * side, 0.2 * side
    peak = np.array([(left + right) / 2, 0.7 * side])
    cord = [
        rule(peak, np.array([peak[0] + way * 0.28 * (right - left), stave]), 0.05 * side)
        for way in (-1, 1)
    ]
    roller = box(outer[0], bottom - pad, outer[1], bottom + 1.6 * pad)
    bands = [box(left, top - 1.8 * pad, right, top), box(left, foot, right, foot + 1.3 * pad)]
    return [
        *(Patch([strand], BROCADE) for strand in cord),
        Patch([box(outer[0], stave, outer[1], bottom)], SILK),
        Patch(
            [box(outer[0], top - 1.6 * side, outer[1], foot + 1.1 * side)], mixed(SILK, WALL, 0.45)
        ),
        *(Patch([band], BROCADE) for band in bands),
        Patch([paper], style.paper),
        Patch([box(outer[0], stave - pad / 2, outer[1], stave + pad / 2)], WOOD),
        Patch(
            [
                box(
                    outer[0] - 2.4 * pad,
                    bottom - 0.8 * pad,
                    outer[1] + 2.4 * pad,
                    bottom + 1.4 * pad,
                )
            ],
            WOOD,
        ),
        Patch([roller], mixed(SILK, WOOD, 0.22)),
    ]


def couplet(copy: Copy, style: Style, seed: int) -> Book:
    """The first line hangs on the right. A third goes across the top."""
    halves = [signs_of(paragraph) for paragraph in copy.paragraphs if paragraph]
    down, across = Measure(True, style.cell), Measure(False, style.cell)
    if len(halves) not in (2, 3) or max(map(down.length, halves)) > COUPLET_LENGTH * style.pitch:
        raise HanmoError(
            f"A couplet is two lines of up to {COUPLET_LENGTH} characters, and perhaps a third for "
            "its top; part them with spaces or line breaks."
        )
    strip, edge, end, small = 1.62, 0.5, 0.4, 0.16
    height = max(map(down.length, halves[:2])) + 2 * end
    banner = 0.8 * across.length(halves[2]) + 2 * end if halves[2:] else 0
    width, top = 2 * strip + max(banner - strip, 1.4), edge + (strip * 0.8 + 0.45) * bool(banner)
    wall = Wall.around(width + 2 * edge, top + height + edge, style)
    lefts, middle = (edge + width - strip, edge), edge + width / 2
    strips = [box(left, top, left + strip, top + height) for left in lefts]
    strips += [box(middle - banner / 2, edge, middle + banner / 2, edge + 0.8 * strip)] * bool(
        banner
    )

    def page(_: int) -> Page:
        random = np.random.default_rng(seed)
        scribe = Scribe(down, style.ink, style.looseness, random)
        lines = [
            scribe.line(signs, wall.at(left + strip / 2, top + end), wall.size)
            for signs, left in zip(halves, lefts, strict=False)
        ]
        if banner:
            start = wall.at(middle - banner / 2 + end, edge + 0.4 * strip)
            lines.append(replace(scribe, measure=across).line(halves[2], start, wall.size, 0.8))
        lines += _signed(
            copy.closing, scribe, wall, (edge + 0.24, top + end), height - 2 * end, small
        )
        return wall.page([patch for s in strips for patch in _red_paper(s, style, random)], lines)

    return Book(1, page)


def _signed(
    closing: Paragraph,
    scribe: Scribe,
    wall: Wall,
    head: tuple[float, float],
    room: float,
    size: float,
) -> list[Line]:
    """One small column, low in its room."""
    signs, scribe = signs_of(closing), replace(scribe, measure=Measure(vertical=True))
    length = max(scribe.measure.length(signs), 1)
    size = min(size, room / length)
    start = wall.at(head[0], head[1] + 0.8 * (room - size * length))
    return [scribe.line(signs, start, wall.size, size)] if signs else []


def _red_paper(strip: Array, style: Style, random: np.random.Generator) -> list[Patch]:
    """Flecked with gold, within a gold line."""
    low, high = strip[0] + 0.08, strip[2] - 0.08
    count = round(9 * np.prod(high - low))
    turns = (np.arange(5) + random.uniform(0, 0.8, (count, 5))) * 2 * np.pi / 5
    reach = random.uniform(0.5, 1, (count, 5)) * random.uniform(0.08, 0.17, (count, 1)) ** 2
    flecks = np.dstack([reach * np.cos(turns), reach * np.sin(turns)])
    flecks += random.uniform(low, high, (count, 1, 2))
    return [
        Patch([strip], style.paper),
        *(Patch([fleck], mixed(style.paper, GOLD, 0.7)) for fleck in flecks),
        *(Patch([side], GOLD) for side in frame(box(*low, *high), 0.018)),
    ]
