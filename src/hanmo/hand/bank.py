"""Every stroke that the writer has shown, laid end to end in writing order."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from hanmo.core.data import Array, Sample
from hanmo.hand.notes import Notes
from hanmo.recognise.decompose import Decomposition
from hanmo.recognise.streaks import streaks
from hanmo.script.standard import standard


class Bank:
    """Row by row: a stroke as written, its standard form and type, and the sample that owns it.

    `samples`, `characters`, `forms`, `areas`, `dry` and `rows` go sample by sample.
    """

    def __init__(
        self, examples: Sequence[tuple[Sample, Decomposition]], notes: Notes | None = None
    ) -> None:
        self.recall = (notes or Notes()).recall
        self.samples = [sample for sample, _ in examples]
        self.characters = [sample.character for sample in self.samples]
        self.areas = [part.area for _, part in examples]
        self.dry = np.array([part.dry for _, part in examples])
        self.forms = forms = [standard(character) for character in self.characters]
        parts = [part for _, part in examples]
        self.standard = np.concatenate([form.strokes for form in forms])
        self.types = np.concatenate([form.types for form in forms])
        self.strokes = np.concatenate([part.strokes for part in parts])
        self.radii = np.concatenate([part.radii for part in parts])
        self.flaws = np.concatenate([part.flaws for part in parts])
        self.links = np.concatenate([part.links for part in parts])
        self.outlines = [outline for part in parts for outline in part.outlines]
        counts = [len(form.types) for form in forms]
        self.owner = np.repeat(np.arange(len(counts)), counts)
        self.rows = [slice(*ends) for ends in pairwise(np.r_[0, np.cumsum(counts)])]
        self._streaks: dict[int, list[list[Array]]] = {}

    def ink(self, row: int) -> list[Array]:
        """Polygons whose union is a stroke's ink: its outline, or every streak of a dry brush."""
        owner = self.owner[row]
        if not self.dry[owner]:
            return [self.outlines[row]]
        if owner not in self._streaks:
            self._streaks[owner] = streaks(self.samples[owner], self.outlines[self.rows[owner]])
        return self._streaks[owner][row - self.rows[owner].start]
