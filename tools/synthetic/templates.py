"""Fill in a printed template and photograph it."""

import numpy as np
import pypdfium2

from hanmo.samples.page.view import moved
from hanmo.samples.template.photo import locate
from tools.synthetic import printing
from tools.synthetic.pages import photographed
from tools.synthetic.sheet import Sheet, any_layout

PX_PER_MM = 7


def photo_of_template(path, index, writer, conditions, random):
    """A cell stays empty if the writer lacks its character."""
    with pypdfium2.PdfDocument(path) as document:
        page = np.asarray(document[index].render(PX_PER_MM * 25.4 / 72).to_pil().convert("RGB"))
    located = locate(page)
    side, sheet = located.sheet.grid.cell, Sheet.blank(page.shape[:2])
    em = PX_PER_MM * side * random.uniform(0.65, 0.95)
    layout = any_layout(em, (0, 0), page.shape[1::-1], False, False, random)
    middles = moved(located.sheet.cells + side / 2, located.to_photo)
    for character, middle in zip(located.sheet.characters, middles, strict=True):
        if (square := writer(character)) is not None:
            place = middle + em * random.normal(0, layout.untidy, 2)
            sheet.put(square, character, "written", place, em * np.eye(2))
    colours = printing.coloured(sheet, layout, "plain", conditions.ink, conditions.wear, random)
    return photographed(sheet, colours * (0.08 + page / np.float32(277)), em, conditions, random)
