"""A sheet of the learner's characters, each laid over its model."""

from collections.abc import Sequence

import numpy as np
import scipy
from PIL import Image, ImageDraw

from hanmo.core.data import Array
from hanmo.ink.raster import Picture
from hanmo.judge.tutor.lesson import Lesson, Model
from hanmo.judge.tutor.match import Match
from hanmo.judge.tutor.pose import as_pairs, length, spaced

SIDE_PX, CAPTION_PX, GAP_PX, ACROSS = 400, 60, 24, 4
VIEW = 1.1  # ems across a cell, unless the writing needs more
FINE = 2  # lines and numbers are drawn this much larger, and then reduced
PAPER, GRID, MODEL, INK, WRONG, RIGHT = (
    "#fbf8f1",
    "#e4dccb",
    "#a9cfd6",
    "#1c1917",
    "#c8321e",
    "#2c6e7a",
)
BADGE_PX = 10
NAMED = 4  # so many faults are spelt out under a character


def overlay(lesson: Lesson, model: Model, found: Match) -> Image.Image:
    """The model is pale. Strokes that drew advice are red, with a dotted line where they belong."""
    side = FINE * SIDE_PX
    cell = Image.new("RGB", (side, side + FINE * CAPTION_PX), PAPER)
    draw = ImageDraw.Draw(cell)
    for line in ((0, side / 2, side, side / 2), (side / 2, 0, side / 2, side)):
        draw.line(line, GRID, FINE)
    draw.rectangle((0, 0, side - 1, side - 1), None, GRID, 2 * FINE)

    plain = found.pose.plain
    written = plain.undone(found.strokes)
    faulty = np.isin(
        np.arange(len(written)) + 1, [a.stroke for a in lesson.advice if a.fault != "extra"]
    )
    view = max(VIEW, 2 * np.abs(as_pairs(written[found.present]) - 0.5).max(initial=0) + 0.16)
    across = (np.arange(side) + 0.5 - side / 2) * view / side + 0.5
    places = across + 1j * across[:, None]
    ink = _seen(found.picture, plain(places))
    cell.paste(MODEL, (0, 0), _mask(_seen(model.picture, places)))
    cell.paste(INK, (0, 0), _mask(0.88 * ink))
    blamed = [*written[faulty & found.present], *map(plain.undone, found.strays)]
    cell.paste(WRONG, (0, 0), _mask(ink * _nearer(places, ink > 0, blamed, written[~faulty])))

    for stroke in model.strokes[faulty]:
        for point in _px(_dotted(stroke), view).tolist():
            draw.circle(point, 2.6 * FINE, WRONG, PAPER, FINE)
    shown = np.where(found.present[:, None], written, model.strokes)
    for number, (point, wrong) in enumerate(
        zip(_px(_badges(shown, view), view).tolist(), faulty, strict=True), 1
    ):
        draw.circle(
            point, BADGE_PX * FINE, WRONG if wrong else PAPER, WRONG if wrong else RIGHT, FINE
        )
        draw.text(point, str(number), PAPER if wrong else RIGHT, anchor="mm", font_size=13 * FINE)
    _caption(draw, lesson, side)
    return cell.reduce(FINE)


def sheet(cells: Sequence[Image.Image]) -> Image.Image:
    step = np.add(cells[0].size, GAP_PX)
    width, height = step * (min(len(cells), ACROSS), -(-len(cells) // ACROSS)) + GAP_PX
    page = Image.new("RGB", (width, height), PAPER)
    for nth, cell in enumerate(cells):
        page.paste(cell, (step * divmod(nth, ACROSS)[::-1] + GAP_PX).tolist())
    return page


def _seen(picture: Picture, places: Array) -> Array:
    """Enlarged, and with its edges made sharp again."""
    return (2.5 * picture.look_up(picture.cover, as_pairs(places)) - 0.75).clip(0, 1)


def _mask(cover: Array) -> Image.Image:
    return Image.fromarray((255 * cover).astype(np.uint8))


def _px(points: Array, view: float) -> Array:
    return FINE * SIDE_PX * ((as_pairs(points) - 0.5) / view + 0.5)


def _nearer(
    places: Array, inked: Array, these: Sequence[Array], others: Sequence[Array] | Array
) -> Array:
    """Which of the inked places are nearer to these strokes than to the others."""

    def distances(strokes: Sequence[Array] | Array) -> Array:
        points = np.concatenate([[9j], *(_dotted(stroke, 0.005) for stroke in strokes)])
        return scipy.spatial.KDTree(as_pairs(points)).query(as_pairs(places[inked]))[0]

    nearer = np.zeros(places.shape, bool)
    nearer[inked] = distances(these) < distances(others)
    return nearer


def _dotted(stroke: Array, spacing: float = 0.028) -> Array:
    return spaced(as_pairs(stroke), int(length(stroke) / spacing) + 2)


def _badges(strokes: Array, view: float) -> Array:
    """A place for each stroke's number: just before its head, and as clear of others as may be."""
    radius = BADGE_PX * view / SIDE_PX
    ink, places = np.concatenate([_dotted(stroke) for stroke in strokes]), [9j]
    for stroke in strokes:
        back, turns = np.angle(stroke[0] - stroke[3]), np.linspace(-2.4, 2.4, 13)
        tried = stroke[0] + 2 * radius * np.exp(1j * (back + turns))
        room = np.abs(tried[:, None] - ink).min(1)
        crowding = (2.1 * radius - np.abs(tried[:, None] - places).min(1)).clip(0)
        places.append(tried[np.argmax(room - 3 * crowding - 0.004 * np.abs(turns))])
    return np.array(places[1:])


def _caption(draw: ImageDraw.ImageDraw, lesson: Lesson, top: int) -> None:
    draw.text((4 * FINE, top + 10 * FINE), f"{lesson.score:.0f}", INK, font_size=40 * FINE)
    faults = [f"{item.stroke}: {item.fault}" for item in lesson.advice]
    if faults[NAMED:]:
        faults[NAMED - 1 :] = [f"{len(faults) - NAMED + 1} more"]
    for nth, fault in enumerate(faults):
        row, column = divmod(nth, 2)
        corner = FINE * (110 + 140 * column), top + FINE * (12 + 24 * row)
        draw.text(corner, fault, WRONG, font_size=18 * FINE)
