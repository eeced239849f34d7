"""What became of each thing found on a page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from hanmo.core.progress import Progress
from hanmo.core.workers import spread, threaded
from hanmo.recognise.odds import odds
from hanmo.recognise.specks import without_specks
from hanmo.recognise.verdict import AGREED, Claim, Verdict, verdict
from hanmo.samples.page.candidates import Candidate
from hanmo.samples.page.finder import PX_PER_EM
from hanmo.samples.page.lift import Lifted, lift
from hanmo.samples.page.lines import is_small
from hanmo.script.charsets import is_chinese
from hanmo.script.marks import look_alikes, usual_drop
from hanmo.script.variants import other_forms

PRINTED, STRAY = "is printed", "is a stray mark"  # nobody would miss these
GUESSES = 4


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """A candidate, and the character that it should be: none, or None if there is no wording.

    It is `anchored` as in `Claim`. `middle` is the height of its row in the view, if it has one.
    """

    candidate: Candidate
    wanted: str | None
    anchored: bool
    middle: float | None


@dataclass(frozen=True, slots=True, eq=False)
class Finding:
    """With no `fault`, it is kept as `character`. `drop` is as in `Sample`."""

    lifted: Lifted
    character: str
    fault: str
    drop: float | None

    @property
    def rejected(self) -> bool:
        """Whether it is handwriting that was left out."""
        return self.fault not in ("", PRINTED, STRAY)


def findings(entries: Sequence[Entry], progress: Progress) -> list[Finding]:
    inks = threaded(lift, [entry.candidate.patch for entry in entries])
    print_from = _print_threshold(entries)
    entries = _looked_at_again(entries, inks)
    cases = [
        _at_sight(entry, print_from) or _claim(entry, ink)
        for entry, ink in zip(entries, inks, strict=True)
    ]
    hard = [case for case in cases if isinstance(case, Claim) and not case.plain]
    judged = dict(zip(hard, spread(verdict, hard, "Checking", progress, 0.035), strict=True))
    verdicts = [judged.get(c) or verdict(c) if isinstance(c, Claim) else c for c in cases]
    return [
        _finding(ink, found, entry)
        for entry, ink, found in zip(entries, inks, verdicts, strict=True)
    ]


def _finding(lifted: Lifted, found: Verdict, entry: Entry) -> Finding:
    if not found.fault and entry.candidate.patch.marks.view.inverted:  # stone is pitted
        lifted = lifted.with_ink(without_specks(found.character, lifted.ink, lifted.px_per_em))
    return Finding(
        lifted, found.character, found.fault, _drop(found.character, lifted, entry.middle)
    )


def _print_threshold(entries: Sequence[Entry]) -> float:
    """How printed a character must look to be left out."""
    if worded := [entry.candidate.printed for entry in entries if entry.wanted]:
        return 1 if np.median(worded) > 0.4 else 0.9  # the wording may be a printed copybook's
    printed = [entry.candidate.printed > 0.5 for entry in entries if entry.anchored]
    return 0.1 if sum(printed) > 0.25 * len(printed) else 0.5


def _looked_at_again(entries: Sequence[Entry], inks: Sequence[Lifted]) -> list[Entry]:
    """Unless OCR bears out the wording, it also reads the lifted ink, upright and turned."""
    again = [
        n
        for n, entry in enumerate(entries)
        if entry.wanted != ""
        and not is_small(entry.candidate.patch)
        and entry.candidate.odds_of(entry.wanted or "") < AGREED
    ]
    found = list(entries)
    covers = [inks[n].ink / np.float32(255) for n in again]
    upright, turned = (odds([np.rot90(c, k) for c in covers], inks[0].px_per_em) for k in (0, 1))
    for n, more in zip(again, upright + turned, strict=True):
        candidate = entries[n].candidate
        found[n] = replace(
            entries[n], candidate=Candidate(candidate.patch, (candidate.odds + more) / 3)
        )
    return found


def _at_sight(entry: Entry, print_from: float) -> Verdict | None:
    candidate, patch = entry.candidate, entry.candidate.patch
    character = entry.wanted or candidate.best
    plausible = is_chinese(character) and patch.size.min() > 0.35 and candidate.sureness > -0.5
    if not entry.wanted and (patch.size.max() < 0.42 or not (entry.anchored or plausible)):
        return Verdict("", STRAY)
    if candidate.printed > (print_from if entry.wanted != "" else 0.5):
        return Verdict(character, PRINTED)
    if candidate.struck > 0.5 and not is_small(patch):
        return Verdict(character, "is crossed out")
    if entry.wanted == "":
        return Verdict(character, "is not in the wording")
    if patch.marks.view.cuts_off(patch.bounds):
        return Verdict(character, "is cut off by the picture's edge")
    return None


def _claim(entry: Entry, lifted: Lifted) -> Claim:
    candidate, wanted = entry.candidate, entry.wanted or ""
    guesses = candidate.guesses(GUESSES)
    forms = wanted and (wanted + other_forms(wanted) if is_chinese(wanted) else look_alikes(wanted))
    known = {c: candidate.odds_of(c) for c in guesses + other_forms(guesses[0]) + forms}
    return Claim(lifted.ink, lifted.px_per_em, forms, known, entry.anchored)


def _drop(character: str, lifted: Lifted, middle: float | None) -> float | None:
    if not character or is_chinese(character):
        return None
    if middle is None:
        return usual_drop(character)
    return float(np.clip((lifted.bounds[:, 1].mean() - middle) / PX_PER_EM, -0.4, 0.4))
