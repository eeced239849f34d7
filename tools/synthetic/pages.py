"""A whole photo of a page, with its truth."""

from dataclasses import dataclass

import cv2
import numpy as np

from hanmo.script.charsets import commonest, gb2312
from tools.synthetic import camera, paper, printing
from tools.synthetic.noise import between
from tools.synthetic.sheet import Sheet, any_layout, heading, write

FINEST_PX_PER_EM = 80  # a sheet is drawn at least this finely, then shrunk


@dataclass(frozen=True)
class Conditions:
    """`size` is the sheet's (width, height) in ems."""

    px_per_em: float = 60
    size: tuple[float, float] = (12, 9)
    paper: str = "plain"
    ink: str = "black"
    vertical: bool = False
    wear: tuple[str, ...] = ()
    desk: float = 0
    tilt: float = 0
    curl: float = 0
    shade: float = 0
    blur: float = 0.4
    quality: int = 90
    turns: int = 0
    headings: int = 0
    guides: bool = False


def any_conditions(px_per_em, size, random):
    def maybe(chance):
        return bool(random.random() < chance)

    inks = [*printing.INKS, "rubbing"]
    ink = str(random.choice(inks, p=(0.42, 0.16, 0.07, 0.15, 0.07, 0.03, 0.1)))
    stone = ink == "rubbing"
    return Conditions(
        px_per_em,
        size,
        paper=str(
            random.choice(("plain", "plain", "ruled") if stone else ("plain", *paper.PAPERS))
        ),
        ink=ink,
        vertical=maybe(0.8 if stone else 0.3),
        wear=tuple(kind for kind in printing.WEAR if maybe(0.22)),
        desk=random.uniform(0.1, 0.35) * maybe(0.4),
        tilt=18 * maybe(0.7),
        curl=random.uniform(-0.1, 0.1) * maybe(0.3),
        shade=0.7 * maybe(0.7),
        blur=between(0.3, 0.6 + px_per_em / 120, random),
        quality=random.integers(45, 96),
        turns=random.integers(4) * maybe(0.3),
        headings=random.integers(1, 4) * (maybe(0.35) and not stone),
        guides=maybe(0.15) and not stone,
    )


@dataclass(frozen=True)
class Photo:
    """uint8 RGB, how much of each pixel is text, whose text it is, and `Sheet.marks`."""

    colours: np.ndarray
    cover: np.ndarray
    owner: np.ndarray
    marks: list

    @property
    def wording(self):
        return "".join(character for character, kind in self.marks if kind == "written")


def photo_of(text, writer, printer, conditions, random):
    c = conditions
    em = max(c.px_per_em, FINEST_PX_PER_EM)
    width, height = em * np.array(c.size)
    sheet, top = Sheet.blank((int(height), int(width))), 0.6 * em
    size = em
    for line in range(c.headings):
        if line < 2:
            size = em * random.choice([between(0.3, 1.1, random), random.uniform(0.7, 1.1)])
        words = [*random.choice(list(commonest()[:2000]), 20), *"，。"]
        words += [*"：（）_ No.2027 Date"] * (random.random() < 0.4)
        words = random.permutation(words)[: random.integers(4, 26)]
        heading(sheet, words, printer, (em * random.uniform(0.5, 3), top + size / 2), size)
        top += 1.4 * size
    area = (width - 1.2 * em, max(height - top - 0.6 * em, 0))
    layout = any_layout(em, (0.6 * em, top), area, c.paper in paper.WITH_CELLS, c.vertical, random)
    write(sheet, text, writer, layout, random, printer if c.guides else None)
    traced = None
    if "tracing" in c.wear and layout.cell and printer:
        under = Sheet.blank(sheet.owner.shape)
        for centre in paper.cell_centres(layout):
            if (square := printer(gb2312()[random.integers(3755)])) is not None:
                under.put(square, "", "printed", centre, em * np.eye(2))
        traced = under.printed
    colours = printing.coloured(sheet, layout, c.paper, c.ink, c.wear, random, traced)
    return photographed(sheet, colours, em, c, random)


def photographed(sheet, colours, em, conditions, random):
    c = conditions
    view = camera.any_view(sheet.owner.shape, c.desk, c.tilt, c.curl, random)
    lit = camera.photograph(colours, view, em, c.shade, random)
    pixels = camera.developed(lit, c.px_per_em / em, c.blur, c.quality, random)
    size = pixels.shape[1::-1]
    cover = cv2.resize(
        view(np.maximum(sheet.written, sheet.printed)), size, interpolation=cv2.INTER_AREA
    )
    owner = cv2.resize(view(sheet.owner, exact=True), size, interpolation=cv2.INTER_NEAREST_EXACT)
    turned = (np.ascontiguousarray(np.rot90(layer, c.turns)) for layer in (pixels, cover, owner))
    return Photo(*turned, sheet.marks)
