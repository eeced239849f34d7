"""What each character on a page should be, and how far its neighbours vouch for that."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, groupby, pairwise, takewhile

import numpy as np

from hanmo.samples.page.candidates import Wording
from hanmo.samples.page.errors import NO_WRITING, OTHER_WORDING, PageError
from hanmo.samples.page.finder import PX_PER_EM
from hanmo.samples.page.findings import Entry
from hanmo.samples.page.lines import is_small
from hanmo.samples.page.pieces import Patch
from hanmo.samples.page.segment import Match, segment
from hanmo.script.charsets import is_chinese

AGREEING = 4.0  # evidence with which a match vouches for its neighbours
LEAST_AGREEMENT = 0.5  # of the most that a page and its wording could show


def entries_of(clusters: Sequence[Sequence[Patch]], text: str) -> tuple[list[Entry], set[int]]:
    """Each thing on the page in reading order, and the places in the wording that were found."""
    wording = Wording(text)
    matches, vertical = segment(clusters, wording)
    wanted: list[str | None] = [None] * len(matches)
    if text:
        matches = _with_copies(_without_flukes(matches, text), wording)
        _require_agreement(matches, len(text))
        wanted = ["" if match.place is None else text[match.place] for match in matches]
    vouched = zip(wanted, _anchored(matches, len(text)), _in_company(matches), strict=True)
    anchored = [
        by_wording if character else by_sight for character, by_wording, by_sight in vouched
    ]
    middles = [None] * len(matches) if vertical else _middles(matches)
    found = map(Entry, [match.candidate for match in matches], wanted, anchored, middles)
    return list(found), {match.place for match in matches if match.place is not None}


def _without_flukes(matches: Sequence[Match], text: str) -> list[Match]:
    """A line may be written twice. But a lone second match, or a lone mark, is something else."""
    placed = [(match, match.place) for match in matches if match.place is not None]
    best = {
        place: m
        for m, place in sorted(placed, key=lambda p: p[0].evidence - 4 * p[0].candidate.foreign)
    }
    runs = {
        match
        for (one, place), (other, later) in pairwise(placed)
        if 0 < later - place <= 2
        and abs(other.line - one.line)
        <= (2 if is_chinese(text[place]) or is_chinese(text[later]) else 1)
        and (best[place] is one) == (best[later] is other)
        and (best[place] is one or min(one.evidence, other.evidence) > 2 * AGREEING)
        for match in (one, other)
    }
    kept = runs | {match for place, match in best.items() if is_chinese(text[place])}
    return [m if m in kept else replace(m, place=None, evidence=0.0) for m in matches]


def _with_copies(matches: Sequence[Match], wording: Wording) -> list[Match]:
    """Where a character stands more often than it should, the first is a model or a bad try."""
    found = list(matches)
    solid = [n for n, match in enumerate(matches) if not is_small(match.candidate.patch)]
    for at, number in enumerate(solid):
        place = matches[number].place
        if place is None:
            continue
        run = {number: matches[number].evidence}
        for step in (-1, 1):
            for other in takewhile(lambda k: 0 <= k < len(solid), count(at + step, step)):
                match = matches[solid[other]]
                evidence = wording.evidence_at(match.candidate, place)
                if match.place is not None or evidence < AGREEING / 2:
                    break
                run[solid[other]] = evidence
        copies = [n for n in sorted(run)[1:] if matches[n].candidate.foreign < 0.5]
        for n, evidence in run.items() if copies else ():
            kept = n in copies and (evidence >= AGREEING or n == copies[0])
            found[n] = replace(matches[n], place=place if kept else None, evidence=kept * evidence)
    return found


def _is_legible(match: Match) -> bool:
    candidate = match.candidate
    solid = candidate.patch.size.min() > 0.35 and not is_small(candidate.patch)
    return solid and candidate.sureness > -1 and is_chinese(candidate.best)


def _require_agreement(matches: Sequence[Match], length: int) -> None:
    evidence = [match.evidence / AGREEING for match in matches if match.place is not None]
    legible = [match for match in matches if _is_legible(match)]
    by_hand = sum(match.candidate.printed < 0.5 for match in legible)
    possible = max(min(by_hand, length), len(evidence), 1)
    if np.clip(evidence, -0.25, 1).sum() < LEAST_AGREEMENT * possible:
        raise PageError(OTHER_WORDING if len(legible) > 0.1 * len(matches) else NO_WRITING)


def _anchored(matches: Sequence[Match], length: int) -> list[bool]:
    """Whether each is sure, or in a stretch between sure ones that follows the wording exactly."""
    solid = [
        m
        for m in matches
        if m.place is not None or not (is_small(m.candidate.patch) or m.candidate.printed > 0.5)
    ]
    sure = [
        (n, m.place) for n, m in enumerate(solid) if m.place is not None and m.evidence >= AGREEING
    ]
    anchored = {solid[n] for n, _ in sure}
    for (first, start), (last, end) in pairwise([(-1, -1), *sure, (len(solid), length)]):
        between = solid[first + 1 : last]
        if len(between) == end - start - 1 and all(
            m.place == n for n, m in enumerate(between, start + 1)
        ):
            anchored.update(between)
    return [match in anchored for match in matches]


def _in_company(matches: Sequence[Match]) -> list[bool]:
    """Whether each has a legible neighbour in its line, as a mark on the desk has not."""
    company = []
    for _, row in groupby(matches, lambda match: match.line):
        line = list(row)
        legible = [match for match in line if _is_legible(match)]
        centres = np.reshape([match.candidate.patch.centre for match in legible], (-1, 2))
        for match in line:
            apart = np.linalg.norm(centres - match.candidate.patch.centre, axis=1) / PX_PER_EM
            company.append(bool(((apart > 0) & (apart < 3)).any()))
    return company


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
