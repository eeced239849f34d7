"""Show a hand's writing at once."""

import tempfile
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query

import hanmo
from hanmo.web.foresight import Foresight
from hanmo.web.forms import Key, Preview
from hanmo.web.shelf import Json, Shelf

PREVIEWED, SHEET = 300, 48  # characters


def ink_routes(shelf: Shelf, foresight: Foresight) -> APIRouter:
    routes = APIRouter(prefix="/api/hands/{hand}")

    @routes.post("/preview")
    def preview(hand: Key, form: Preview) -> Json:
        """The first page of the start of the text."""
        held, options = shelf[hand].hand, form.model_dump()
        with foresight, tempfile.TemporaryDirectory() as folder:
            text = options.pop("text").lstrip("\r\n")[:PREVIEWED]
            report = hanmo.write(held, text, Path(folder, "a.svg"), **options)
            svg = report.path.read_text("utf-8")
        foresight.follow(held)
        return {"svg": svg, "missing": report.missing, "cut": len(form.text) > PREVIEWED}

    @routes.get("/glyphs")
    def glyphs(
        hand: Key,
        first: Annotated[str, Query(max_length=2000)] = "",
        only: bool = False,
        start: Annotated[int, Query(ge=0)] = 0,
    ) -> Json:
        """A sheet of the font: these characters `first`, and then unless `only` all the others."""
        held = shelf[hand].hand
        order = list(dict.fromkeys("".join(first.split()) + held.repertoire * (not only)))
        sheet = []
        for character in order[start : start + SHEET]:
            with foresight:
                sheet.append({"character": character, "svg": held.glyph(character)})
        return {"glyphs": sheet, "total": len(order), "step": SHEET}

    @routes.get("/candidates")
    def candidates(hand: Key, character: str) -> Json:
        desk = shelf[hand]
        stamp = desk.record["stamp"]
        with foresight:
            return {"stamp": stamp, "candidates": desk.hand.candidates(character)}

    @routes.get("/prompts")
    def prompts(hand: Key, traditional: bool = False) -> Json:
        return {"characters": shelf[hand].hand.most_useful(60, traditional)}

    return routes
