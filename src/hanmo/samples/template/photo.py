"""Find the characters in a photo of a template."""

from dataclasses import dataclass

import cv2
import numpy as np
import zxingcpp

from hanmo.core.data import Array
from hanmo.samples.page.candidates import candidates
from hanmo.samples.page.errors import PageError
from hanmo.samples.page.finder import PX_PER_EM, Marks, find
from hanmo.samples.page.findings import Entry
from hanmo.samples.page.pieces import Patch, clusters, joined
from hanmo.samples.page.tone import resized, tone
from hanmo.samples.page.view import View, moved, scaling
from hanmo.samples.template.sheet import FIRST_MARKER, MAGIC, MARKERS, Sheet
from hanmo.script.charsets import is_chinese

SEARCH_PX = 2000
USUAL_FILL = 0.75  # an em, in cells
EMPTY = 0.1  # the darkest that an empty cell gets
RETAKE = "take it again, sharply, with the code and all the markers in view"


@dataclass(frozen=True, slots=True, eq=False)
class Located:
    """`to_photo` maps the sheet's millimetres to the photo's pixels."""

    sheet: Sheet
    to_photo: Array


def locate(photo: Array) -> Located | None:
    """None if the photo shows no template."""
    zoom = SEARCH_PX / max(photo.shape)
    full = cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY)
    grey = resized(full, zoom)
    settings = cv2.aruco.DetectorParameters()
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    corners, numbers, _ = cv2.aruco.ArucoDetector(MARKERS, settings).detectMarkers(grey)
    seen = {
        int(number): moved(square[0], scaling(1 / zoom))
        for number, square in zip(np.ravel(numbers) if corners else [], corners, strict=True)
        if 0 <= number - FIRST_MARKER < 10
    }
    codes = _codes(grey)
    if not codes and len(seen) < 2:
        return None
    codes = codes or _codes(full) or _codes(_crisp(grey))
    if len(codes) > 1 or len(seen) + 3 < len(corners):
        raise PageError("shows more than one template; photograph one sheet at a time")
    if not codes:
        raise PageError(f"is a template whose code is cut off or blurred; {RETAKE}")
    sheet = Sheet.from_code(codes[0])
    if len(seen) < 5:
        raise PageError(f"is a template whose markers are cut off or blurred; {RETAKE}")
    places = np.concatenate([sheet.markers[number] for number in seen])
    to_photo = cv2.findHomography(places, np.concatenate(list(seen.values())))[0]
    cells = moved(
        sheet.cells[:, None] + sheet.grid.cell * np.indices((2, 2)).reshape(2, 4).T, to_photo
    )
    if (cells < 0).any() or (cells > photo.shape[1::-1]).any():
        raise PageError(f"is a template with some cells cut off; {RETAKE}")
    return Located(sheet, to_photo)


def _codes(grey: Array) -> list[bytes]:
    found = zxingcpp.read_barcodes(grey, zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode))
    return [code.bytes for code in found if code.bytes.startswith(MAGIC)]


def _crisp(grey: Array) -> Array:
    """Evenly lit and sharpened."""
    even = cv2.divide(grey, cv2.blur(grey, (61, 61)), scale=128)
    return cv2.addWeighted(even, 3, cv2.GaussianBlur(even, (0, 0), 3), -2, 0)


def filled_cells(photo: Array, located: Located) -> tuple[Marks, list[Entry]]:
    sheet, side = located.sheet, located.sheet.grid.cell
    corner = sheet.cells.min(0) - side / 2
    width, height = np.ceil(sheet.cells.max(0) + 1.5 * side - corner).astype(int).tolist()
    in_mm = View(photo, located.to_photo @ scaling(1, corner), (width, height))
    px_per_mm, ink = PX_PER_EM / (USUAL_FILL * side), None
    for _ in range(2):
        view = in_mm.zoomed(px_per_mm)
        middles = moved(sheet.cells + side / 2 - corner, scaling(px_per_mm))
        marks = find(view, _inked(view, middles, px_per_mm * side), ink)
        pieces = _pieces_by_cell(marks, middles, px_per_mm * side)
        # Only Chinese characters show how large an em is.
        if abs(np.log(marks.zoom)) < 0.15 or not any(
            is_chinese(sheet.characters[n]) for n in pieces
        ):
            break
        px_per_mm, ink = px_per_mm * float(np.clip(marks.zoom, 0.6, 2)), marks.ink
    patches = {cell: joined(pieces[cell]) for cell in sorted(pieces)}
    written = {
        n: p
        for n, p in patches.items()
        if p.size.max() > (0.25 if is_chinese(sheet.characters[n]) else 0.06)
    }
    if not written:
        raise PageError("is a template with nothing written in it; fill in some cells first")
    read = candidates(list(written.values()))
    return marks, [
        Entry(candidate, sheet.characters[n], True, float(middles[n, 1]))
        for n, candidate in zip(written, read, strict=True)
    ]


def _inked(view: View, middles: Array, side: float) -> Array:
    """A rough mask of the writing within the cells."""
    inside = np.zeros(view.size[::-1], np.uint8)
    for middle in middles:
        low, high = np.add.outer((-0.42 * side, 0.42 * side), middle).astype(int).tolist()
        cv2.rectangle(inside, low, high, 1, -1)
    darkness = tone(view.colours(), PX_PER_EM).density.max(2) * inside
    inked = darkness > max(0.4 * darkness.max(), EMPTY)
    return cv2.dilate(inked.astype(np.uint8), np.ones((5, 5))) > 0


def _pieces_by_cell(marks: Marks, middles: Array, side: float) -> dict[int, list[Patch]]:
    """Ink belongs to the cell that it lies in, or else to the one that its character does."""
    found: dict[int, list[Patch]] = {}
    for piece in (piece for cluster in clusters(marks) for piece in cluster):
        away = np.abs(piece.centre - middles).max(1) / side
        cell = int(away.argmin())
        belongs = np.abs(piece.vote - middles[cell]).max() < 0.3 * side
        if away[cell] < 0.46 or (away[cell] < 0.62 and belongs):
            found.setdefault(cell, []).append(piece)
    return found
