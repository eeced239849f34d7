"""What became of each thing found on a page."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hanmo.core.data import Array
from hanmo.core.progress import Progress
from hanmo.core.workers import spread
from hanmo.recognise.verdict import Claim, Verdict, verdict
from hanmo.samples.page.candidates import Candidate
from hanmo.samples.page.finder import PX_PER_EM
from hanmo.samples.page.lift import fitting_zoom, lift
from hanmo.samples.page.lines import is_small
from hanmo.samples.page.pieces import Patch
from hanmo.script.charsets import is_chinese
from hanmo.script.marks import look_alikes, usual_drop
from hanmo.script.variants import other_forms

PRINTED, STRAY = "is printed", "is a stray mark"  # nobody would miss these
GUESSES = 4


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """A candidate, and the character that it should be. `wanted` is None if there is no wording.

    `middle` is the height in the view of the middle of its row, where that is known.
    """

    candidate: Candidate
    wanted: str | None
    anchored: bool = False
    middle: float | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Finding:
    """With no `fault`, it is kept as `character`. `middle` is its entry's."""

    patch: Patch
    ink: Array
    px_per_em: float
    middle: float | None
    character: str
    fault: str

    @property
    def drop(self) -> float | None:
        """As in `Sample`."""
        if is_chinese(self.character):
            return None
        if self.middle is None:
            return usual_drop(self.character)
        return float(np.clip((self.patch.centre[1] - self.middle) / PX_PER_EM, -0.4, 0.4))

    @property
    def rejected(self) -> bool:
        """Whether it is handwriting that was left out."""
        return self.fault not in ("", PRINTED, STRAY)


def findings(entries: Sequence[Entry], progress: Progress) -> list[Finding]:
    zoom = fitting_zoom(entries[0].candidate.patch)
    inks = [lift(entry.candidate.patch, zoom) for entry in entries]
    worded = [entry.candidate.printed for entry in entries if entry.wanted]
    all_print = bool(worded) and np.median(worded) > 0.35  # a copybook, given with its wording
    verdicts = {n: v for n, entry in enumerate(entries) if (v := _at_sight(entry, all_print))}
    claims = {
        n: _claim(entry, inks[n], zoom) for n, entry in enumerate(entries) if n not in verdicts
    }
    hard = [n for n, claim in claims.items() if not claim.plain]
    judged = spread(verdict, [claims[n] for n in hard], "Checking", progress, seconds_each=0.03)
    verdicts |= zip(hard, judged, strict=True)
    found = [verdicts.get(n) or verdict(claims[n]) for n in range(len(entries))]
    return [
        Finding(entry.candidate.patch, ink, zoom * PX_PER_EM, entry.middle, v.character, v.fault)
        for entry, ink, v in zip(entries, inks, found, strict=True)
    ]


def _at_sight(entry: Entry, all_print: bool) -> Verdict | None:
    candidate, patch = entry.candidate, entry.candidate.patch
    character = entry.wanted or candidate.guesses(1)
    if candidate.printed > (0.85 if entry.wanted else 0.5) and not all_print:
        return Verdict(character, PRINTED)
    if candidate.struck > (0.75 if entry.wanted else 0.5) and not is_small(patch):
        return Verdict(character, "is crossed out")
    if not entry.wanted and (patch.size.max() < 0.35 or candidate.sureness < -2.5):
        return Verdict("", STRAY)
    if entry.wanted == "":
        return Verdict(character, "is not in the wording")
    if patch.marks.view.cuts_off(patch.bounds):
        return Verdict(character, "is cut off by the picture's edge")
    return None


def _claim(entry: Entry, ink: Array, zoom: float) -> Claim:
    wanted = entry.wanted or ""
    forms = wanted and (wanted + other_forms(wanted) if is_chinese(wanted) else look_alikes(wanted))
    odds = {c: entry.candidate.odds_of(c) for c in entry.candidate.guesses(GUESSES) + forms}
    return Claim(ink, zoom * PX_PER_EM, forms, odds, entry.anchored)
