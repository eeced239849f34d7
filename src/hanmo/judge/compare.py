"""Score sets of pictures against the true ones."""

from collections.abc import Sequence

from hanmo.core.data import Array
from hanmo.core.progress import Progress
from hanmo.judge.fid import Inception, frechet
from hanmo.judge.scores import Scores, pixel_scores, variety
from hanmo.recognise.ocr import Reader
from hanmo.script.charsets import is_chinese


class Judge:
    """Measures the truth once. Row k of every set of pictures shows the character `keys[k]`."""

    def __init__(
        self, keys: Sequence[str], truth: Array, inception: Inception | None, progress: Progress
    ) -> None:
        self.truth, self.inception, self.progress = truth, inception, progress
        self.readable = {row: k for row, k in enumerate(keys) if len(k) == 1 and is_chinese(k)}
        self.reader = Reader()
        if inception:
            self.statistics = inception.statistics(truth, "Features of the truth", progress)
        self.own_scores = Scores(None, None, None, None, self._legible("truth", truth), None)

    def score(self, name: str, pictures: Array) -> Scores:
        fid = None
        if self.inception:
            statistics = self.inception.statistics(
                pictures, f"Features of the {name}", self.progress
            )
            fid = frechet(statistics, self.statistics)
        legible, varied = self._legible(name, pictures), variety(pictures, self.truth)
        return Scores(fid, *pixel_scores(pictures, self.truth), legible, varied)

    def _legible(self, name: str, pictures: Array) -> float | None:
        """The share of the Chinese characters that OCR reads rightly."""
        right = 0
        for done, (row, character) in enumerate(self.readable.items(), 1):
            right += self.reader(pictures[row]) == character
            self.progress(f"OCR of the {name}", done, len(self.readable))
        return right / len(self.readable) if self.readable else None
