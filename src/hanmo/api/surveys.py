"""Make a Turing test of a hand's imitations, and score the answers to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from os import PathLike
from pathlib import Path
from statistics import median

import numpy as np

from hanmo.api.authors import require_seed
from hanmo.api.hands import PathName, Sources, as_paths, require_apart
from hanmo.api.trials import gather_some, picture_path
from hanmo.core.data import Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.files import reading, replacing, require_writable
from hanmo.core.progress import Progress, one_step, silent
from hanmo.core.workers import one_thread
from hanmo.hand.writer import Writer
from hanmo.judge.survey.design import FEWEST, JUDGED, Design, design
from hanmo.judge.survey.histogram import histogram
from hanmo.judge.survey.interval import interval
from hanmo.judge.survey.page import name_of, page
from hanmo.judge.survey.pictures import picture
from hanmo.judge.survey.records import Answers, Key, read_answers, read_key

MOST_SAMPLES, MOST_JUDGES = 1000, 10_000


@dataclass(frozen=True, slots=True)
class SurveyReport:
    """The page and its key; how many characters are shown, judged, and `learned` from."""

    path: Path
    key: Path
    shown: int
    judged: int
    skipped: tuple[Skipped, ...]
    learned: int

    @property
    def scaled_down(self) -> bool:
        return self.judged < JUDGED


@dataclass(frozen=True, slots=True)
class SurveyScores:
    """Shares of right answers, where 0.5 is guessing, with a 95% `interval` for the whole.

    `histogram[k]` judges got k right. `imitations` says which `characters` were imitated.
    """

    accuracy: float
    interval: tuple[float, float]
    people: dict[str, float]
    characters: dict[str, float]
    histogram: list[int]
    imitations: str
    path: Path | None
    skipped: tuple[Skipped, ...]


def survey(
    samples: Sources,
    output: PathName,
    *,
    text: str | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> SurveyReport:
    """Write a page for judges, and beside it the key, which they must not see."""
    path, sources = Path(output), as_paths(samples)
    require_seed(seed)
    if path.suffix.lower() not in (".html", ".htm"):
        raise HanmoError(f"{path} is not a name for a page; end it in .html.")
    key_path = path.with_name(f"{path.stem}-key.json")
    for file in (path, key_path):
        require_apart(file, sources)
        require_writable(file)
    hand, skipped = gather_some(sources, text, MOST_SAMPLES, progress)
    if len(hand.written) < FEWEST:
        raise HanmoError(
            f"{sources[0]} gives too few different characters ({len(hand.written)}) for a survey; "
            f"give at least {FEWEST}, or 70 for the full test."
        )
    plan = design(hand, seed)
    shown, judged = _pictures(plan, seed, progress)
    key = Key(name_of(judged), "".join(s.character for s in plan.judged), tuple(plan.imitated))
    if key_path.exists() and not _holds(key_path, key):
        raise HanmoError(
            f"{key_path} exists, and answers to an earlier survey may depend on it; "
            "choose another name for the page."
        )
    with replacing(path) as page_draft, replacing(key_path) as key_draft:
        page_draft.write_text(page(shown, judged), "utf-8")
        key_draft.write_text(key.as_json(), "utf-8")
    return SurveyReport(path, key_path, len(shown), len(judged), skipped, len(plan.teacher.entries))


def score_survey(
    key: PathName,
    answers: Sources,
    output: PathName | None = None,
    *,
    progress: Progress = silent,
) -> SurveyScores:
    """Score files of answers, or folders of them. `output` is a PNG of the histogram."""
    truth, files = read_key(Path(key)), _answer_files(answers, Path(key))
    path = picture_path(output, [Path(key), *files])
    judges, skipped = _judges(files, truth, progress)
    imitated = np.array(truth.imitated)
    right = np.array([given.imitated for given in judges.values()]) == imitated
    accuracy, bounds = float(right.mean()), interval(right, imitated)
    counts = np.bincount(right.sum(1), minlength=len(imitated) + 1).tolist()
    if path:
        with replacing(path) as draft:
            histogram(counts, accuracy, bounds).save(draft, "PNG")
    return SurveyScores(
        accuracy,
        bounds,
        dict(zip(judges, right.mean(1).tolist(), strict=True)),
        dict(zip(truth.characters, right.mean(0).tolist(), strict=True)),
        counts,
        "".join(np.compress(imitated, [*truth.characters])),
        path,
        tuple(skipped),
    )


def _pictures(plan: Design, seed: int, progress: Progress) -> tuple[list[bytes], list[bytes]]:
    with one_step("Studying", progress):
        writer = Writer(plan.teacher)
    samples, pictures = [*plan.shown, *plan.judged], []
    scan_px_per_em = median(sample.px_per_em for sample in samples)
    with one_thread():
        for sample, imitated in zip(
            samples, [False] * len(plan.shown) + [*plan.imitated], strict=True
        ):
            if imitated:
                glyph = writer.write(sample.character, 0, seed)
            else:
                glyph = writer.finished(writer.as_written(sample))
            pictures.append(picture(glyph, scan_px_per_em))
            progress("Writing", len(pictures), len(samples))
    return pictures[: len(plan.shown)], pictures[len(plan.shown) :]


def _holds(path: Path, key: Key) -> bool:
    try:
        return read_key(path) == key
    except HanmoError:
        return False


def _answer_files(answers: Sources, key: Path) -> list[Path]:
    given = [answers] if isinstance(answers, str | PathLike) else list(answers)
    files: list[Path] = []
    with reading():
        for path in map(Path, given):
            found = sorted(path.glob("[!.]*.json")) if path.is_dir() else [path]
            files += [file for file in found if not file.samefile(key)]
    if not 0 < len(files) <= MOST_JUDGES:
        raise HanmoError(
            f"{len(files):,} files of answers were found for {key}; "
            f"give from 1 to {MOST_JUDGES:,} of the .json files that judges saved."
        )
    return files


def _judges(
    files: Sequence[Path], key: Key, progress: Progress
) -> tuple[dict[str, Answers], list[Skipped]]:
    """By name, or else by file. Namesakes are numbered, and a sitting saved twice counts once."""
    judges, skipped, sittings = dict[str, Answers](), [], dict[tuple[str, str], Path]()
    for done, file in enumerate(files, 1):
        given = read_answers(file, key)
        first = sittings.setdefault((given.judge, given.sitting), file)
        if first is file:
            name = given.judge or file.stem
            names = (f"{name} ({nth})" if nth > 1 else name for nth in count(1))
            judges[next(name for name in names if name not in judges)] = given
        else:
            skipped.append(Skipped(str(file), f"is from the same judge and sitting as {first}"))
        progress("Scoring", done, len(files))
    return judges, skipped
