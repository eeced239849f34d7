"""Print templates as a PDF, which needs no Chinese font."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import zxingcpp
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from hanmo.core.data import Array
from hanmo.core.progress import Progress
from hanmo.samples.template.sheet import AREA, CODE, MARKER, MARKERS, Sheet
from hanmo.script.lettering import lettering

PAPERS = {"a4": A4, "letter": LETTER}
PROMPT_GREY, CELL_GREY = 0.3, 0.72
ADVICE = {
    "照着每格上方的字，在格内写一遍。不会写或写错的，留空或划掉即可。": (
        "Write each character in the box below it. Leave any box empty, or cross it out."
    ),
    "拍照时，请把右上角的码和四周的方块都拍进去。": (
        "Photograph it with the code and all ten black squares in view."
    ),
}


def save_templates(sheets: Sequence[Sheet], paper: str, path: Path, progress: Progress) -> None:
    width, height = PAPERS[paper]
    with path.open("wb") as file:
        pdf = Canvas(file, (width, height), invariant=True)
        pdf.setTitle("hanmo template")
        for number, sheet in enumerate(sheets, 1):
            pdf.transform(mm, 0, 0, -mm, (width - AREA[0] * mm) / 2, (height + AREA[1] * mm) / 2)
            pdf.setLineCap(1)
            pdf.setLineJoin(1)
            _heading(pdf, f"hanmo   {number} / {len(sheets)}")
            _cells(pdf, sheet)
            _description(pdf, sheet)
            pdf.showPage()
            progress("Drawing", number, len(sheets))
        pdf.save()


def _heading(pdf: Canvas, title: str) -> None:
    _chinese(pdf, "翰墨", 0, 3, 10)
    _latin(pdf, title, 24, 11, 5)
    for line, (chinese, english) in enumerate(ADVICE.items()):
        _chinese(pdf, chinese, 0, 18 + 12 * line, 4.3)
        _latin(pdf, english, 0, 26.5 + 12 * line, 3.1)


def _cells(pdf: Canvas, sheet: Sheet) -> None:
    side, size = sheet.grid.cell, sheet.grid.prompt - 2.2
    pdf.setFillGray(PROMPT_GREY)
    for character, (left, top) in zip(sheet.characters, sheet.cells, strict=True):
        pdf.setStrokeGray(CELL_GREY)
        pdf.setLineWidth(0.15)
        pdf.rect(left, top, side, side)
        pdf.setStrokeGray(PROMPT_GREY)
        if character.isascii():
            _latin(pdf, character, left + side / 2 - 0.3 * size, top - 1.6, size, "Courier")
        else:
            _chinese(pdf, character, left + (side - size) / 2, top - size - 0.6, size)


def _description(pdf: Canvas, sheet: Sheet) -> None:
    pdf.setFillGray(0)
    code = zxingcpp.create_barcode(sheet.code(), zxingcpp.BarcodeFormat.QRCode, ec_level="M")
    _modules(pdf, np.asarray(code.to_image(add_quiet_zones=False)), *CODE)
    for number, corners in sheet.markers.items():
        marker = cv2.aruco.generateImageMarker(MARKERS, number, MARKERS.markerSize + 2)
        _modules(pdf, marker, corners[0, 0], corners[0, 1], MARKER)


def _modules(pdf: Canvas, picture: Array, left: float, top: float, side: float) -> None:
    """As one path, so that no seam shows between black squares."""
    step, path = side / len(picture), pdf.beginPath()
    for row, line in enumerate(picture):
        for start, end in np.flatnonzero(np.diff(np.r_[0, line == 0, 0])).reshape(-1, 2):
            path.rect(left + step * start, top + step * row, step * (end - start), step)
    pdf.drawPath(path, stroke=0, fill=1)


def _chinese(pdf: Canvas, text: str, left: float, top: float, size: float) -> None:
    pdf.setLineWidth(0.045 * size)
    path = pdf.beginPath()
    for place, character in enumerate(text):
        for stroke in lettering(character):
            first, *rest = (size * np.add(stroke, (place, 0)) + (left, top)).round(2).tolist()
            path.moveTo(*first)
            for point in rest:
                path.lineTo(*point)
    pdf.drawPath(path)


def _latin(
    pdf: Canvas, text: str, x: float, y: float, size: float, font: str = "Helvetica"
) -> None:
    pdf.saveState()
    pdf.scale(1, -1)
    pdf.setFont(font, size)
    pdf.drawString(x, -y, text)
    pdf.restoreState()
