"""A page as SVG: inked, being written, or as the single lines that a pen plotter follows."""

from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, tostring

import numpy as np

from hanmo.core.data import Array, Glyph
from hanmo.ink.curves import lengths, refine, squared_distances
from hanmo.pages.page import Colour, Letter, Line, Page
from hanmo.pages.paths import UNITS, curves, matrix

EMS_PER_SECOND, LIFT_SECONDS, LONGEST_SECONDS = 2.2, 0.09, 120
PLOTTER_PEN = 0.04

# Without animation, the page shows finished.
ANIMATION = """
.pen{fill:none;stroke-linecap:round;stroke-linejoin:round;stroke-dasharray:1 2}
.pen path{animation:draw linear backwards}
.dry{animation:dry .15s backwards}
@keyframes draw{from{stroke-dashoffset:1;visibility:hidden}to{stroke-dashoffset:0}}
@keyframes dry{from{opacity:0}}
@media (prefers-reduced-motion){.pen path,.dry{animation:none}}
"""


def save_svg(page: Page, path: Path, animated: bool = False) -> None:
    root = _root(page)
    shapes = SubElement(root, "defs")
    glyphs = dict.fromkeys(letter.glyph for line in page.lines for letter in line.letters)
    ids = {glyph: f"g{number}" for number, glyph in enumerate(glyphs)}
    for glyph, name in ids.items():
        SubElement(shapes, "path", id=name, d=_outline(glyph))
    SubElement(root, "rect", width="100%", height="100%", fill=_hex(page.paper))
    for patch in page.patches:
        outline = (f"M{_numbers(polygon * UNITS)}Z" for polygon in patch.polygons)
        SubElement(root, "path", d="".join(outline), fill=_hex(patch.colour))
    pen = _Pen(page, shapes, ids) if animated else None
    for line in page.lines:
        group = SubElement(root, "g")
        for letter in line.letters:
            placed = {"transform": f"matrix({matrix(letter)})", "fill": _hex(letter.colour)}
            if pen and line.text:
                placed |= pen.write(group, letter)
            SubElement(group, "use", {"xlink:href": f"#{ids[letter.glyph]}"} | placed)
        if line.text:
            group.append(_unseen_text(line))
    ElementTree(root).write(path, "utf-8", xml_declaration=True)


def glyph_svg(glyph: Glyph) -> str:
    """One glyph in the middle of its square."""
    view = _numbers(np.array([(glyph.advance - 1) / 2 - 0.06, -0.06, 1.12, 1.12]) * UNITS)
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=view)
    SubElement(root, "path", d=_outline(glyph), fill="#1c1917")
    return tostring(root, "unicode")


def _outline(glyph: Glyph) -> str:
    return "".join(f"M{x} {y}C{_numbers(np.array(steps))}Z" for (x, y), steps in curves(glyph))


def save_plot(page: Page, path: Path) -> None:
    """Plotters draw every element, so it has no paper, and its text is only described."""
    root = _root(page)
    SubElement(root, "desc").text = page.text
    pens: dict[Colour, Element] = {}
    for letter in (letter for line in page.lines if line.text for letter in line.letters):
        if letter.colour not in pens:
            nib = {"stroke-width": f"{PLOTTER_PEN * UNITS:.0f}", "stroke": _hex(letter.colour)}
            ends = {"stroke-linecap": "round", "stroke-linejoin": "round", "fill": "none"}
            pens[letter.colour] = SubElement(root, "g", nib | ends)
        for stroke in letter.place(refine(_strokes(letter.glyph))[:, ::2]):
            SubElement(pens[letter.colour], "path", d=f"M{_numbers(stroke * UNITS)}")
    ElementTree(root).write(path, "utf-8", xml_declaration=True)


class _Pen:
    """Uncovers each glyph by broad lines along its strokes, one after another."""

    def __init__(self, page: Page, shapes: Element, ids: dict[Glyph, str]) -> None:
        self.ids, self.seconds = ids, 0.0
        letters = (letter for line in page.lines if line.text for letter in line.letters)
        total = sum(_seconds(letter.glyph).sum() for letter in letters)
        self.haste = max(1, total / LONGEST_SECONDS)
        SubElement(shapes, "style").text = ANIMATION
        for name in ids.values():
            SubElement(
                SubElement(shapes, "clipPath", id=f"c{name}"), "use", {"xlink:href": f"#{name}"}
            )

    def write(self, group: Element, letter: Letter) -> dict[str, str]:
        """Add its strokes, and return what holds back the whole glyph until they are done."""
        strokes, inked = _strokes(letter.glyph), {"class": "pen", "stroke": _hex(letter.colour)}
        inked |= {
            "transform": f"matrix({matrix(letter)})",
            "clip-path": f"url(#c{self.ids[letter.glyph]})",
        }
        pen = SubElement(group, "g", inked)
        apart = squared_distances(letter.glyph.points, strokes.reshape(-1, 2))
        nearest, reach = apart.argmin(1) // strokes.shape[1], np.sqrt(apart.min(1))
        for nth, seconds in enumerate(_seconds(letter.glyph) / self.haste):
            width = 2.2 * np.quantile(np.r_[0.01, reach[nearest == nth]], 0.9) * UNITS
            moving = seconds - LIFT_SECONDS / self.haste
            style = f"animation-duration:{moving:.3f}s;animation-delay:{self.seconds:.3f}s"
            path = {"d": f"M{_numbers(strokes[nth] * UNITS)}", "stroke-width": f"{width:.0f}"}
            SubElement(pen, "path", path, pathLength="1", style=style)
            self.seconds += seconds
        return {"class": "dry", "style": f"animation-delay:{self.seconds:.3f}s"}


def _strokes(glyph: Glyph) -> Array:
    assert glyph.strokes is not None, "they are found first"
    return glyph.strokes


def _seconds(glyph: Glyph) -> Array:
    return (lengths(_strokes(glyph)) + 0.1) / EMS_PER_SECOND + LIFT_SECONDS


def _root(page: Page) -> Element:
    width, height = (f"{side:.2f}mm" for side in page.size_mm)
    spaces = {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink"}
    view = f"0 0 {_numbers(page.size * UNITS)}"
    return Element("svg", spaces, width=width, height=height, viewBox=view)


def _unseen_text(line: Line) -> Element:
    """Over its glyphs, so that it can be found, copied and read aloud. Browsers cap font sizes."""
    place = f"translate({_numbers(np.array(line.baseline) * UNITS)}) rotate({90 * line.vertical})"
    length = max(sum(length for _, length in line.text), 0.01) / line.size * 100
    facts = {"xml:space": "preserve", "fill-opacity": "0", "font-size": "100"}
    scale = f"scale({line.size * UNITS / 100:g})"
    text = Element("text", facts, transform=f"{place} {scale}", textLength=f"{length:.0f}")
    text.text = "".join(piece for piece, _ in line.text)
    return text


def _numbers(values: Array) -> str:
    return " ".join(map(str, np.rint(values).astype(int).ravel().tolist()))


def _hex(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"
