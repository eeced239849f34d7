"""Every stroke that the writer has shown, laid end to end in writing order."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from hanmo.recognise.decompose import Decomposition
from hanmo.script.standard import standard


class Bank:
    """Row by row: a stroke as written, its standard form and type, and the sample that owns it.

    `characters`, `areas` and `rows` go sample by sample.
    """

    def __init__(self, examples: Sequence[tuple[str, Decomposition]]) -> None:
        self.characters = [character for character, _ in examples]
        self.areas = [part.area for _, part in examples]
        forms = [standard(character) for character in self.characters]
        parts = [part for _, part in examples]
        self.standard = np.concatenate([form.strokes for form in forms])
        self.types = np.concatenate([form.types for form in forms])
        self.strokes = np.concatenate([part.strokes for part in parts])
        self.radii = np.concatenate([part.radii for part in parts])
        self.flaws = np.concatenate([part.flaws for part in parts])
        self.outlines = [outline for part in parts for outline in part.outlines]
        counts = [len(form.types) for form in forms]
        self.owner = np.repeat(np.arange(len(counts)), counts)
        self.rows = [slice(*ends) for ends in pairwise(np.r_[0, np.cumsum(counts)])]
