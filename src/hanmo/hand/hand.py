"""A hand: a person's samples, and the strokes that were found in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from hanmo.core.data import Glyph, Sample, Skipped
from hanmo.core.progress import Progress, silent
from hanmo.core.workers import spread
from hanmo.hand.manner import Manner
from hanmo.hand.notes import Notes
from hanmo.recognise.decompose import Decomposition, decompose
from hanmo.recognise.label import Misfit
from hanmo.script.standard import has_standard

Reading = Decomposition | Misfit | None
"""None stands for a character with no standard form: it is kept, but cannot teach."""


@dataclass(frozen=True, slots=True, eq=False)
class Hand:
    """`picks` holds the forms that its owner chose, before any `manner`."""

    entries: tuple[tuple[Sample, Reading], ...] = ()
    picks: Mapping[str, Glyph] = field(default_factory=dict)
    manner: Manner = field(default_factory=Manner)
    notes: Notes = field(default_factory=Notes)

    def __add__(self, other: "Hand") -> "Hand":
        """Both hands' samples. One that is in both is kept once, and stays confirmed.

        Where both have picked a character or set a manner, the later hand's stands.
        """
        unique: dict[object, tuple[Sample, Reading]] = {}
        for sample, reading in self.entries + other.entries:
            key = sample.character, sample.ink.shape, sample.ink.tobytes()
            if key not in unique or not unique[key][0].confirmed:
                unique[key] = sample, reading
        entries = tuple(unique.values())
        same = (hand.notes for hand in (self, other) if hand.entries == entries)
        manner = self.manner if other.manner == Manner() else other.manner
        return Hand(entries, {**self.picks, **other.picks}, manner, next(same, Notes()))

    @property
    def examples(self) -> list[tuple[Sample, Decomposition]]:
        return [(s, r) for s, r in self.entries if isinstance(r, Decomposition)]

    @property
    def written(self) -> dict[str, list[Sample]]:
        """The accepted samples of each character, with any that had to be insisted on last."""
        found: dict[str, list[Sample]] = {}
        for sample, reading in sorted(self.entries, key=lambda entry: isinstance(entry[1], Misfit)):
            if sample.confirmed or not isinstance(reading, Misfit):
                found.setdefault(sample.character, []).append(sample)
        return found

    @property
    def misfits(self) -> list[Skipped]:
        return [
            Skipped(
                s.source,
                f"does not fit the strokes of {s.character}"
                + (f", and looks more like {r.rival}" if r.rival else ""),
            )
            for s, r in self.entries
            if isinstance(r, Misfit) and not s.confirmed
        ]


def learn_hand(samples: Sequence[Sample], progress: Progress = silent) -> Hand:
    readings = spread(_read, samples, "Learning", progress, seconds_each=0.09)
    return Hand(tuple(zip(samples, readings, strict=True)))


def _read(sample: Sample) -> Reading:
    return decompose(sample) if has_standard(sample.character) else None
