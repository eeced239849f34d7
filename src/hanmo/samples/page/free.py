"""Find the characters on a page of any layout."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from hanmo.core.data import Array
from hanmo.samples.page.candidates import Wording
from hanmo.samples.page.errors import NO_WRITING, PageError
from hanmo.samples.page.finder import PX_PER_EM, Marks, find
from hanmo.samples.page.findings import Entry
from hanmo.samples.page.flatten import flattened
from hanmo.samples.page.lines import is_small
from hanmo.samples.page.pieces import Patch, clusters, joined
from hanmo.samples.page.segment import Match, segment
from hanmo.samples.page.survey import survey
from hanmo.samples.page.view import View

MOST_VIEW_PIXELS = 24_000_000  # a photo about 100 characters wide and high
AGREEING = 4.0  # evidence with which a match vouches for its neighbours


def flat_page(photo: Array) -> Marks:
    first = survey(photo)
    if first is None:
        raise PageError(NO_WRITING)
    view = View.whole(255 - photo if first.light_ink else photo)
    marks = _found(view.zoomed(0.9 * PX_PER_EM / first.px_per_em), first.text)
    for _ in range(2):
        if abs(np.log(marks.zoom)) > 0.4:
            marks = _found(marks.view.zoomed(marks.zoom), first.text, marks.ink)
    characters = [patch for patch in map(joined, groups(marks)) if not is_small(patch)]
    by_hand = [patch for patch in characters if patch.mean(marks.printed) < 0.5]
    view = flattened(marks, characters, by_hand or characters)
    return _found(view, None, marks.ink)


def _found(view: View, text: Array | None, ink: Array | None = None) -> Marks:
    if np.prod(view.size) > MOST_VIEW_PIXELS:
        raise PageError("has writing that is too small for it; photograph it in parts, from closer")
    return find(view, text, ink)


def groups(marks: Marks) -> list[list[Patch]]:
    found = clusters(marks)
    if all(is_small(joined(cluster)) for cluster in found):
        raise PageError(NO_WRITING)
    return found


def entries(groups: Sequence[Sequence[Patch]], text: str) -> tuple[list[Entry], set[int]]:
    """Each thing on the page in reading order, and the places in the wording that were found."""
    matches, vertical = segment(groups, Wording(text))
    anchored = _anchored(matches, len(text))
    middles = [None] * len(matches) if vertical else _middles(matches)
    found = [
        Entry(
            match.candidate,
            None if not text else "" if match.place is None else text[match.place],
            fixed,
            middle,
        )
        for match, fixed, middle in zip(matches, anchored, middles, strict=True)
    ]
    if text:
        _require_agreement(matches, len(text))
    return found, {match.place for match in matches if match.place is not None}


def _require_agreement(matches: Sequence[Match], length: int) -> None:
    evidence = [match.evidence for match in matches if match.place is not None]
    legible = sum(
        m.candidate.sureness > -1 and m.candidate.printed < 0.5 and not is_small(m.candidate.patch)
        for m in matches
    )
    if np.clip(evidence, -1, AGREEING).sum() < 0.4 * AGREEING * max(
        min(legible, length), len(evidence), 1
    ):
        raise PageError("does not say what its wording says; give the text of this page, or none")


def _anchored(matches: Sequence[Match], length: int) -> list[bool]:
    """Whether each lies in a stretch that follows the wording one for one, between sure ends."""
    solid = [
        n
        for n, match in enumerate(matches)
        if match.place is not None
        or not (is_small(match.candidate.patch) or match.candidate.printed > 0.5)
    ]
    sure = [(k, matches[n].place) for k, n in enumerate(solid) if matches[n].evidence >= AGREEING]
    ends = [(-1, -1), *sure, (len(solid), length)]
    anchored = [False] * len(matches)
    for (first, start), (last, end) in zip(ends, ends[1:], strict=False):
        between = solid[first + 1 : last]
        if [start, *(matches[n].place for n in between), end] == list(
            range(start or 0, (end or 0) + 1)
        ):
            for n in between:
                anchored[n] = True
    for k, _ in sure:
        anchored[solid[k]] = True
    return anchored


def _middles(matches: Sequence[Match]) -> list[float | None]:
    """The height of each one's row, from its nearest full-sized neighbours."""
    middles: list[float | None] = []
    for _, row in groupby(matches, lambda match: match.line):
        patches = [match.candidate.patch for match in row]
        full = np.array([p.centre for p in patches if p.size.min() > 0.5]).reshape(-1, 2)
        for patch in patches:
            nearest = np.argsort(np.abs(full[:, 0] - patch.centre[0]))[:4]
            middles.append(float(full[nearest, 1].mean()) if len(full) else None)
    return middles
