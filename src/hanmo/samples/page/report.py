"""A picture of what was taken from a page, and of what was left and why."""

from itertools import count, groupby

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hanmo.samples.page.read import Reading
from hanmo.script.lettering import lettering

LONGEST_PX, MOST_ZOOM = 2800, 2.5
KEPT = ("#006e46", "#1446be")  # neighbours take turns, to show whose ink is whose
REJECTED, IGNORED = "#cd1e1e", "#878787"
NOTE_PX, NOTE_WIDTH_PX, NOTE_LEADING_PX = 26, 640, 36


def report(reading: Reading) -> Image.Image:
    """Rejected characters are numbered in reading order, and explained below the page."""
    zoom, findings = min(MOST_ZOOM, LONGEST_PX / max(reading.view.size)), reading.findings
    view = reading.view.zoomed(zoom / 2)
    pale = view.colours() // 16 * 6 + 165  # in few shades, which compress quickly
    pale[~view.within_photo()] = 255
    page = Image.fromarray(cv2.resize(pale, None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST))
    boxes = [np.rint(zoom * f.lifted.bounds).astype(int).ravel().tolist() for f in findings]
    colours = [
        REJECTED if finding.rejected else IGNORED if finding.fault else KEPT[n % 2]
        for n, finding in enumerate(findings)
    ]
    for finding, (left, top, right, bottom), colour in zip(findings, boxes, colours, strict=True):
        ink = Image.fromarray(finding.lifted.ink).resize((right - left or 1, bottom - top or 1))
        page.paste(colour, (left, top), ink)
        ImageDraw.Draw(page).rectangle((left - 2, top - 2, right + 2, bottom + 2), outline=colour)

    notes = [_label("Grey boxes hold print or stray marks.", NOTE_PX, IGNORED)] * (
        IGNORED in colours
    )
    numbers, size = count(1), max(round(11 * zoom), 14)
    for finding, (left, top, right, bottom), colour in zip(findings, boxes, colours, strict=True):
        text = finding.character
        if finding.rejected:
            text = str(next(numbers))
            notes.append(_label(f"{text}: {finding.character} {finding.fault}", NOTE_PX, colour))
        if colour != IGNORED:
            small = min(right - left, bottom - top) < 2 * size
            corner = (left, top - size - 2) if small else (left - size // 2, top - 2 * size // 3)
            page.paste(_label(text, size, colour), corner)
    return _with_notes(page, notes)


def _with_notes(page: Image.Image, notes: list[Image.Image]) -> Image.Image:
    rows = -(-len(notes) // max(1, page.width // NOTE_WIDTH_PX))
    size = max(page.width, NOTE_WIDTH_PX), page.height + NOTE_LEADING_PX * (rows + 1)
    picture = Image.new("RGB", size, "white")
    picture.paste(page)
    for number, note in enumerate(notes):
        column, row = divmod(number, rows)
        picture.paste(note, (16 + NOTE_WIDTH_PX * column, page.height + 16 + NOTE_LEADING_PX * row))
    return picture


def _label(text: str, size: int, colour: str) -> Image.Image:
    """White on a colour. A character whose form is unknown is shown by its code."""
    fine, x = 3 * size, 4.0
    label = Image.new("RGB", (fine * (len(text) + 8), fine), colour)
    draw, font = ImageDraw.Draw(label), ImageFont.load_default(0.8 * fine)
    for drawn, run in groupby(text, lambda character: bool(lettering(character))):
        if drawn:
            for character in run:
                for stroke in lettering(character):
                    points = np.add(fine * stroke, (x, 0)).ravel().tolist()
                    draw.line(points, "white", fine // 15 + 1)
                x += fine
        else:
            words = "".join(c if c.isascii() else f"U+{ord(c):04X}" for c in run)
            draw.text((x, fine / 2), words, "white", font, "lm")
            x += font.getlength(words)
    return label.crop((0, 0, int(x) + 4, fine)).reduce(3)
