"""Find the writing on a page of any layout, and see it flat."""

import numpy as np

from hanmo.core.data import Array
from hanmo.samples.page.bearing import Bearing, bearing
from hanmo.samples.page.errors import NO_WRITING, PageError
from hanmo.samples.page.finder import PX_PER_EM, Marks, find
from hanmo.samples.page.flatten import flattened
from hanmo.samples.page.lines import is_small
from hanmo.samples.page.pieces import Patch, clusters, joined
from hanmo.samples.page.survey import Survey, surveys
from hanmo.samples.page.view import View

MOST_VIEW_PIXELS = 24_000_000  # a photo about 100 characters wide and high
FIRST_ZOOM, FIRST_PIXELS = 0.8, 4_000_000  # the first look can be coarser
CONVINCING = 5  # legible characters


def flat_page(photo: Array) -> tuple[Marks, list[list[Patch]]]:
    """What the finder sees on the flattened page, and its clusters."""
    looks: list[tuple[Marks, Bearing, Array]] = []
    for survey in surveys(photo):
        marks = _first_look(photo, survey)
        if characters := [patch for patch in map(joined, clusters(marks)) if not is_small(patch)]:
            text = np.argwhere(survey.text)[::5, ::-1] * marks.view.size[0] / survey.text.shape[1]
            around = np.vstack([text, [patch.centre for patch in characters]])
            looks.append((marks, bearing(characters), around))
            if looks[-1][1].legible > CONVINCING:
                break
    if not looks:
        raise PageError(NO_WRITING)
    marks, best, around = max(looks, key=lambda look: look[1].legible)
    marks = find(_bounded(flattened(marks, best, around)), None, marks.ink)
    return marks, clusters(marks)


def _first_look(photo: Array, survey: Survey) -> Marks:
    view = View.whole(photo, survey.light_ink)
    zoom = min(
        FIRST_ZOOM * PX_PER_EM / survey.px_per_em, (FIRST_PIXELS / np.prod(view.size)) ** 0.5
    )
    marks = find(view.zoomed(zoom), survey.text)
    for _ in range(2):
        if abs(np.log(marks.zoom)) > 0.45:
            marks = find(_bounded(marks.view.zoomed(marks.zoom)), survey.text, marks.ink)
    return marks


def _bounded(view: View) -> View:
    if np.prod(view.size) > MOST_VIEW_PIXELS:
        raise PageError("has writing that is too small for it; photograph it in parts, from closer")
    return view
