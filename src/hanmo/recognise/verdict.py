"""Decide what a character on a page is, from its wording, OCR and the fit of its strokes."""

from dataclasses import dataclass
from functools import cache

from hanmo.core.data import Array
from hanmo.ink.skeleton import Skeleton
from hanmo.recognise.decompose import skeleton_of
from hanmo.recognise.fit import Fit
from hanmo.recognise.label import HOPELESS, doubt
from hanmo.script.charsets import is_chinese
from hanmo.script.standard import has_standard, standard

ODDS_PER_COST = 30.0  # a fit that costs 0.1 less counts as log odds of 3
NEAT, BEYOND_CURSIVE = 0.15, 0.45  # costs of a fit

# Log probabilities from OCR: it bears a label out, may name one itself, or sees nothing of it.
AGREED, LEAST_SURE, UNREAD = -0.7, -0.5, -7.0

# Log odds by which one character must beat another.
NEAR = 5.5  # for the other not to be worth fitting
OUTREAD = 7.0  # to displace the wording's
OTHER_FORM = 1.2  # to displace another form of itself
CLEAR = 3.0  # to be recognised

MISFITS = "does not fit its strokes"


@dataclass(frozen=True, slots=True, eq=False)
class Claim:
    """`forms` is the wording's character and then its other forms, or empty with no wording.

    `odds` holds OCR's log probability for those and for its own best guesses. A claim is
    `anchored` if nothing else could be meant: its neighbours agree, or it fills a template's cell.
    """

    ink: Array
    px_per_em: float
    forms: str
    odds: dict[str, float]
    anchored: bool

    @property
    def plain(self) -> bool:
        """Whether it is settled without fitting any strokes."""
        return (
            bool(self.forms)
            and self.odds[self.forms[0]] > AGREED
            and all(self.odds[form] < self.odds[self.forms[0]] - NEAR for form in self.forms[1:])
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
    likeliest = _form_by_sight(claim) if claim.forms else best
    if not has_standard(likeliest):
        return _without_strokes(claim, likeliest, best)
    ink = skeleton_of(claim.ink, claim.px_per_em)
    if ink is None:
        return Verdict(likeliest, "is a blot")
    fits = _Fits(claim, ink)
    near = [c for c in claim.odds if has_standard(c) and claim.odds[c] > claim.odds[best] - NEAR]
    return _checked(claim, fits, near) if claim.forms else _recognised(claim, fits, near)


class _Fits:
    """Of any character's strokes to a claim's ink, each made when it is first needed."""

    def __init__(self, claim: Claim, ink: Skeleton) -> None:
        self._odds, self._ink = claim.odds, ink
        self._fit = cache(lambda character: Fit(standard(character).strokes, ink))

    def cost(self, character: str) -> float:
        return self._fit(character).cost

    def score(self, character: str) -> float:
        return self._odds[character] - ODDS_PER_COST * self.cost(character)

    def doubts(self, character: str) -> bool:
        return doubt(character, self._fit(character), self._ink) is not None


def _recognised(claim: Claim, fits: _Fits, near: list[str]) -> Verdict:
    first, *rest = sorted(near, key=fits.score, reverse=True)
    if claim.odds[first] < LEAST_SURE or any(
        fits.score(first) - fits.score(c) < CLEAR for c in rest
    ):
        return Verdict(first, "could not be read for certain")
    return Verdict(first, MISFITS if fits.doubts(first) else "")


def _checked(claim: Claim, fits: _Fits, near: list[str]) -> Verdict:
    forms = list(filter(has_standard, claim.forms))
    form = max(forms, key=lambda form: fits.score(form) + OTHER_FORM * (form == claim.forms[0]))
    rivals = [c for c in near if c not in forms and fits.cost(c) < min(fits.cost(form), HOPELESS)]
    rival = max(rivals, key=fits.score, default=form)
    scrawl = max(fits.cost(rival) - NEAT, 0)  # if even the rival fits badly, anything may be meant
    if fits.score(rival) - fits.score(form) > OUTREAD + 2 * ODDS_PER_COST * scrawl * claim.anchored:
        return Verdict(form, f"looks more like {rival}")
    unread = max(claim.odds[form] for form in claim.forms) < UNREAD
    unvouched = not claim.anchored or fits.cost(form) > BEYOND_CURSIVE
    return Verdict(form, MISFITS if unread and unvouched and fits.doubts(form) else "")


def _form_by_sight(claim: Claim) -> str:
    """The wording's character, unless OCR is sure of another Chinese form of it."""
    typed, seen = claim.forms[0], max(claim.forms, key=claim.odds.__getitem__)
    sure = claim.odds[seen] > max(claim.odds[typed] + NEAR, UNREAD / 2)
    return seen if sure and is_chinese(typed) and is_chinese(seen) else typed


def _without_strokes(claim: Claim, character: str, best: str) -> Verdict:
    """A mark or a rare character stands on OCR's word, or on its neighbours'."""
    if not claim.forms:
        return Verdict(character, "has no strokes to confirm it by")
    if max(claim.odds[form] for form in claim.forms) > UNREAD / 2:
        return Verdict(character)
    large = min(claim.ink.shape) > 0.5 * claim.px_per_em
    if large and is_chinese(best) and not is_chinese(character) and claim.odds[best] > -0.1:
        return Verdict(character, f"looks more like {best}")
    return Verdict(character, "" if claim.anchored else "could not be placed for certain")
