"""Did this writer write these characters?"""

import math
from dataclasses import dataclass
from pathlib import Path

from hanmo.api.hands import PathName, Sources, as_paths
from hanmo.api.trials import gather_some, picture_path
from hanmo.core.data import Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.files import replacing
from hanmo.core.progress import Progress, one_step, silent
from hanmo.judge.verifier.chart import chart
from hanmo.judge.verifier.model import Rows, calibrated, compare, shipped

FEWEST_KNOWN, MOST_CHARACTERS = 5, 200
MEANINGS = {
    "slant": "How strokes lean",
    "proportion": "The shape and balance of characters",
    "reach": "How long strokes and hooks are",
    "curvature": "How strokes bow and turn",
    "pressure": "Where the line swells and thins",
    "joins": "Which strokes touch or run together",
    "direction": "Which ways the ink runs",
    "weight": "The width of the line",
}
VERDICTS = (
    (0.98, "Very like this writer"),
    (0.9, "Like this writer"),
    (0.1, "Inconclusive"),
    (0.02, "Unlike this writer"),
    (0, "Very unlike this writer"),
)


@dataclass(frozen=True, slots=True)
class Evidence:
    """`log_ratio` is natural, and above 0 speaks for one writer.

    `difference` is how far apart the two sides are in this trait, where about 1 is usual for one.
    """

    trait: str
    log_ratio: float
    difference: float
    meaning: str


@dataclass(frozen=True, slots=True)
class Verification:
    """`probability` is that of one writer, from even odds. The `evidence` sums to `log_ratio`.

    `characters` and `known` count the samples compared; `shared` are the characters on both sides.
    """

    probability: float
    characters: int
    evidence: tuple[Evidence, ...]
    log_ratio: float
    verdict: str
    known: int
    shared: str
    path: Path | None
    skipped: tuple[Skipped, ...]


def verify(
    hand: Sources,
    questioned: Sources,
    *,
    text: str | None = None,
    output: PathName | None = None,
    progress: Progress = silent,
) -> Verification:
    """Weigh whether the writer of `hand` wrote `questioned`. It is not forensic proof.

    `text` is the wording of the questioned pages, and `output` a PNG of the evidence.
    """
    trusted, doubted = as_paths(hand), as_paths(questioned)
    path = picture_path(output, trusted + doubted)
    known, skipped = gather_some(trusted, None, MOST_CHARACTERS, progress)
    if len(known.examples) < FEWEST_KNOWN:
        raise HanmoError(
            f"{trusted[0]} gives too few usable characters ({len(known.examples)}) to know a hand "
            f"by; give at least {FEWEST_KNOWN}, and two dozen if you can."
        )
    asked, unread = gather_some(doubted, text, MOST_CHARACTERS, progress)
    with one_step("Comparing", progress):
        model = shipped()
        raw, differences = compare(model, Rows.of(known.examples), Rows.of(asked.examples))
    ratios = calibrated(model, raw).tolist()
    evidence = sorted(
        map(Evidence, model, ratios, differences.tolist(), [MEANINGS[name] for name in model]),
        key=lambda item: -abs(item.log_ratio),
    )
    probability = 1 / (1 + math.exp(-sum(ratios)))
    verdict = next(words for least, words in VERDICTS if probability >= least)
    if path:
        first, second = ([sample for sample, _ in side.examples] for side in (known, asked))
        bars = {item.meaning: item.log_ratio for item in evidence}
        with replacing(path) as draft:
            chart(first, second, f"{verdict}: {probability:.1%}", bars).save(draft, "PNG")
    return Verification(
        probability,
        len(asked.examples),
        tuple(evidence),
        sum(ratios),
        verdict,
        len(known.examples),
        "".join(sorted(known.written.keys() & asked.written.keys())),
        path,
        skipped + unread,
    )
