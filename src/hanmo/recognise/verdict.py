"""Decide what a character on a page is, from its wording, OCR and the fit of its strokes."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from hanmo.core.data import Array
from hanmo.ink.raster import place
from hanmo.ink.skeleton import depth
from hanmo.recognise.decompose import thinned
from hanmo.recognise.fit import Fit
from hanmo.recognise.label import HOPELESS, doubt
from hanmo.script.charsets import is_chinese
from hanmo.script.standard import has_standard, standard

PX_PER_EM = 160
ODDS_PER_COST = 30.0  # a fit that costs 0.1 less counts as log odds of 3
AGREED = -0.7  # the log probability at which OCR plainly bears a label out
OUTREAD = 7.0  # log odds by which another character must beat the wording's to displace it
OTHER_FORM = 3.0  # or another form of the same one
CLEAR = 3.0  # and by which a recognised character must beat every other
LEAST_SURE = -0.5
NEAT, BEYOND_CURSIVE = 0.15, 0.45  # costs of a fit
STRUCK = 0.5


@dataclass(frozen=True, slots=True, eq=False)
class Claim:
    """`forms` is the wording's character and then its other forms, or empty with no wording.

    `odds` holds OCR's log probability for those and for its own best guesses. A claim is
    `anchored` if nothing else could be meant: its neighbours agree, or it fills a template's cell.
    `struck` is how much it looks crossed out.
    """

    ink: Array
    px_per_em: float
    forms: str
    odds: dict[str, float]
    anchored: bool
    struck: float

    @property
    def plain(self) -> bool:
        """Whether it is settled without fitting any strokes."""
        return (
            bool(self.forms)
            and self.struck < STRUCK
            and self.odds[self.forms[0]] > AGREED
            and all(self.odds[form] < self.odds[self.forms[0]] - 5 for form in self.forms[1:])
        )


@dataclass(frozen=True, slots=True)
class Verdict:
    """The likeliest character, if any, and why it is not kept, if it is not."""

    character: str
    fault: str = ""


def verdict(claim: Claim) -> Verdict:
    if claim.plain:
        return Verdict(claim.forms[0])
    best = max(claim.odds, key=claim.odds.__getitem__)
    if claim.forms and not has_standard(claim.forms[0]):
        return _without_strokes(claim, best)
    if not claim.forms and not has_standard(best):
        return Verdict(best, "has no strokes to confirm it by")
    picture = place(claim.ink, claim.px_per_em, np.full(2, 0.5), PX_PER_EM)
    ink = thinned(picture, depth(picture))
    if ink is None:
        return Verdict(claim.forms[:1], "is a blot")

    @cache
    def fit(character: str) -> Fit:
        return Fit(standard(character).strokes, ink)

    def score(character: str) -> float:
        return claim.odds[character] - ODDS_PER_COST * fit(character).cost

    near = [c for c in claim.odds if has_standard(c) and claim.odds[c] > claim.odds[best] - 6]
    if not claim.forms:
        first, *rest = sorted(near, key=score, reverse=True)
        if claim.struck > STRUCK:
            return Verdict(first, "is crossed out")
        if claim.odds[first] < LEAST_SURE or (rest and score(first) - score(rest[0]) < CLEAR):
            return Verdict(first, "could not be read for certain")
        return Verdict(first, "does not fit its strokes" if doubt(first, fit(first), ink) else "")

    forms = [form for form in claim.forms if has_standard(form)]
    form = max(forms, key=lambda form: score(form) + OTHER_FORM * (form == forms[0]))
    if claim.struck > STRUCK and fit(form).cost > 0.25:
        return Verdict(form, "is crossed out")
    rivals = [c for c in near if c not in forms and fit(c).cost < min(fit(form).cost, HOPELESS)]
    rival = max(rivals, key=score, default=form)
    scrawl = max(fit(rival).cost - NEAT, 0)  # if even the rival fits badly, anything may be meant
    if score(rival) - score(form) > OUTREAD + 2 * ODDS_PER_COST * scrawl * claim.anchored:
        return Verdict(form, f"looks more like {rival}")
    unread = max(claim.odds[form] for form in claim.forms) < -7
    if (
        unread
        and (not claim.anchored or fit(form).cost > BEYOND_CURSIVE)
        and doubt(form, fit(form), ink)
    ):
        return Verdict(form, "does not fit its strokes")
    return Verdict(form)


def _without_strokes(claim: Claim, best: str) -> Verdict:
    """A mark or a rare character stands on OCR's word, or on its neighbours'."""
    character = claim.forms[0]
    if max(claim.odds[form] for form in claim.forms) > -4:
        return Verdict(character)
    large = (
        max(claim.ink.shape) > 0.6 * claim.px_per_em
        and min(claim.ink.shape) > 0.5 * claim.px_per_em
    )
    if large and is_chinese(best) and not is_chinese(character) and claim.odds[best] > -0.1:
        return Verdict(character, f"looks more like {best}")
    return Verdict(character, "" if claim.anchored else "could not be placed for certain")
