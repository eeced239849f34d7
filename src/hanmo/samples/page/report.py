"""A picture of what was taken from a page, and of what was left and why."""

from collections.abc import Sequence
from itertools import groupby

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hanmo.samples.page.finder import Marks
from hanmo.samples.page.findings import PRINTED, STRAY, Finding
from hanmo.script.lettering import lettering

LONGEST_PX, MOST_ZOOM = 3200, 2.5
KEPT = ((0, 110, 70), (20, 70, 190))  # neighbours take turns, to show whose ink is whose
REJECTED, IGNORED = (205, 30, 30), (135, 135, 135)
LINE_PX, NOTE_PX = 40, 26


def report(marks: Marks, findings: Sequence[Finding]) -> Image.Image:
    """Rejected characters are numbered, in the order given, and explained below the page."""
    zoom = min(MOST_ZOOM, LONGEST_PX / max(marks.view.size))
    view = marks.view.zoomed(zoom)
    pale = cv2.convertScaleAbs(view.colours(), None, 0.4, 153)
    pale[~view.within_photo()] = 255
    page = Image.fromarray(pale)
    rejected = [finding for finding in findings if finding.rejected]
    notes = [
        (f"{n}  {f.character} {f.fault}".replace("   ", "  "), REJECTED)
        for n, f in enumerate(rejected, 1)
    ]
    if any(finding.fault in (PRINTED, STRAY) for finding in findings):
        notes.append(("Grey boxes hold print or stray marks.", IGNORED))
    columns = max(1, page.width // 640)
    rows = -(-len(notes) // columns)
    picture = Image.new("RGB", (max(page.width, 640), page.height + LINE_PX * (rows + 1)), "white")
    picture.paste(page)
    draw = ImageDraw.Draw(picture)

    colours = [
        REJECTED if f.rejected else IGNORED if f.fault else KEPT[n % 2]
        for n, f in enumerate(findings)
    ]
    for finding, colour in zip(findings, colours, strict=True):
        left, top, right, bottom = np.rint(zoom * finding.patch.bounds).astype(int).ravel().tolist()
        picture.paste(
            colour, (left, top), Image.fromarray(finding.ink).resize((right - left, bottom - top))
        )
        draw.rectangle((left - 2, top - 2, right + 2, bottom + 2), outline=colour)
    for finding, colour in zip(findings, colours, strict=True):
        if colour != IGNORED:
            text = f"{rejected.index(finding) + 1}" if finding.rejected else finding.character
            _label(
                picture, text, zoom * finding.patch.bounds[0] - 6 * zoom, max(12 * zoom, 14), colour
            )
    for number, (note, colour) in enumerate(notes):
        column, row = divmod(number, rows)
        _label(
            picture, note, (20 + 640 * column, page.height + LINE_PX * (row + 0.5)), NOTE_PX, colour
        )
    return picture


def _label(
    picture: Image.Image, text: str, corner: Sequence[float], size: float, colour: tuple[int, ...]
) -> None:
    """White on a colour. A character whose form is unknown is shown by its code."""
    fine, x = 3 * round(size), 4.0
    mask = Image.new("L", (fine * (4 * len(text) + 1), fine))
    draw, font = ImageDraw.Draw(mask), ImageFont.load_default(0.8 * fine)
    for drawn, run in groupby(text, lambda character: bool(lettering(character))):
        if drawn:
            for character in run:
                for stroke in lettering(character):
                    draw.line(
                        (fine * stroke + (x, 0)).ravel().tolist(), 255, fine // 15 + 1, "curve"
                    )
                x += fine
        else:
            words = "".join(c if c.isascii() else f"U+{ord(c):04X}" for c in run)
            draw.text((x, fine / 2), words, 255, font, "lm")
            x += font.getlength(words)
    mask = mask.crop((0, 0, int(x) + 4, fine)).reduce(3)
    left, top = (max(0, round(value)) for value in corner)
    picture.paste(colour, (left, top, left + mask.width, top + mask.height))
    picture.paste("white", (left, top), mask)
