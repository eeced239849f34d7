"""From a photo to its findings."""

from dataclasses import dataclass

from hanmo.core.data import Array
from hanmo.core.progress import Progress, silent
from hanmo.samples.page import free
from hanmo.samples.page.errors import PageError
from hanmo.samples.page.finder import Marks
from hanmo.samples.page.findings import PRINTED, STRAY, Finding, findings
from hanmo.samples.template.photo import filled_cells, locate


@dataclass(frozen=True, slots=True, eq=False)
class Reading:
    """A flat page and what was found on it. `places` are those of its wording that it shows."""

    marks: Marks
    findings: list[Finding]
    places: set[int]


def read_photo(photo: Array, wording: str = "", progress: Progress = silent) -> Reading:
    """Of uint8 RGB. A page that gives nothing to rely on raises `PageError`."""
    if located := locate(photo):
        marks, entries = filled_cells(photo, located)
        places = set[int]()
        if wording:
            cells = [[entry.candidate.patch] for entry in entries]
            entries, places = free.entries(cells, wording)
    else:
        marks = free.flat_page(photo)
        entries, places = free.entries(free.groups(marks), wording)
    found = findings(entries, progress)
    _require_handwriting(found, recognised=not (wording or located))
    return Reading(marks, found, places)


def _require_handwriting(found: list[Finding], recognised: bool) -> None:
    kept = sum(not finding.fault for finding in found)
    printed = sum(finding.fault == PRINTED for finding in found)
    written = sum(finding.fault not in (PRINTED, STRAY) for finding in found)
    if recognised and kept <= 0.1 * printed and printed:
        raise PageError("shows print, not handwriting; to use it even so, give its wording")
    if recognised and kept < max(0.25 * written, 1):
        raise PageError(
            "shows no Chinese that hanmo can read for certain; if it is a page of yours, give its wording with --text"
        )
