"""From a photo to its findings."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hanmo.core.data import Array
from hanmo.core.progress import Progress, silent
from hanmo.core.workers import threaded
from hanmo.samples.page.entries import entries_of
from hanmo.samples.page.errors import NO_WRITING, OTHER_WORDING, PageError
from hanmo.samples.page.findings import PRINTED, Finding, findings
from hanmo.samples.page.free import flat_page
from hanmo.samples.page.lift import lift
from hanmo.samples.page.lines import is_small
from hanmo.samples.page.pieces import Patch, joined
from hanmo.samples.page.view import View
from hanmo.samples.template.photo import filled_cells, locate

FEWEST = 3  # characters of a long wording; fewer may agree with it by chance
MISFILLED = "is a template with no cell that shows its character; fill in a new one"
MOST_BLUR = 0.022  # past this, strokes run together


@dataclass(frozen=True, slots=True, eq=False)
class Reading:
    """A flat page and what was found on it. `places` are those of its wording that it shows."""

    view: View
    findings: list[Finding]
    places: set[int]


def read_photo(photo: Array, wording: str = "", progress: Progress = silent) -> Reading:
    """Of uint8 RGB. A page that gives nothing to rely on raises `PageError`."""
    if located := locate(photo):
        marks, entries = filled_cells(photo, located)
        clusters, places = [[entry.candidate.patch] for entry in entries], set[int]()
    else:
        marks, clusters = flat_page(photo)
    patches = list(map(joined, clusters))
    if (wording or not located) and all(map(is_small, patches)):
        raise PageError(NO_WRITING)
    _require_sharp(patches)
    if wording or not located:
        entries, places = entries_of(clusters, wording)
    found = findings(entries, progress)
    if not (wording or located):
        _require_written(found)
    elif sum(not finding.fault for finding in found) < min(len(wording) // 2, FEWEST - 1) + 1:
        raise PageError(OTHER_WORDING if wording else MISFILLED)
    return Reading(marks.view, found, places)


def _require_sharp(patches: Sequence[Patch]) -> None:
    """Judge by the sharpest of what looks like characters: a desk may well be out of focus."""
    typical = sorted(patches, key=lambda patch: abs(np.log(patch.size / 0.85)).sum())[:16]
    if np.quantile([lifted.blur for lifted in threaded(lift, typical)], 0.15) > MOST_BLUR:
        raise PageError("is too blurred; take it again from closer, in good light, holding still")


def _require_written(found: Sequence[Finding]) -> None:
    """With no wording, a few lucky guesses are not a page."""
    kept = sum(not finding.fault for finding in found)
    rejected = sum(finding.rejected for finding in found)
    if kept < min(sum(finding.fault == PRINTED for finding in found) / 4, 12):
        raise PageError("shows print, not handwriting; to use it even so, give its wording")
    if not kept and rejected < 4:
        raise PageError(NO_WRITING)
    if kept < rejected / 3:
        raise PageError("cannot be read for certain; give what it says with --text")
