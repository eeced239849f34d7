"""Score generated characters against true ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL import Image

from hanmo.api.comparison import held_out_of, shared_by
from hanmo.api.hands import PathName, as_paths
from hanmo.core.data import Array, Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.extras import needing
from hanmo.core.files import reading, replacing, require_new_folder, require_writable
from hanmo.core.progress import Progress, silent
from hanmo.gan.run import Run, is_run, open_run
from hanmo.ink.squares import evenly
from hanmo.ink.squares import sheet as draw_sheet
from hanmo.samples.names import file_stem
from hanmo.script.charsets import character_set

if TYPE_CHECKING:
    from hanmo.judge.scores import Scores

SHEET_PICTURES = 60


@dataclass(frozen=True, slots=True)
class Evaluation:
    """`scores` has rows for `generated`, `truth` and a run's untouched `source`.

    `run` states a run's method, preset, supervision and step, and `inception` names FID's weights.
    """

    characters: int
    size: int
    scores: dict[str, "Scores"]
    run: dict[str, Any] | None
    inception: str | None
    sheet: Path
    skipped: tuple[Skipped, ...]


def evaluate(
    truth: PathName,
    generated: PathName | None = None,
    *,
    chars: PathName | None = None,
    text: str | None = None,
    sheet: PathName | None = None,
    export: PathName | None = None,
    step: int | None = None,
    target: str | None = None,
    fid: bool = True,
    inception: PathName | None = None,
    device: str | None = None,
    progress: Progress = silent,
) -> Evaluation:
    """Score a run, font or set of pictures on the characters that it shares with the truth.

    The arguments are those of `hanmo evaluate`. A mistake raises `HanmoError`.
    """
    (true_path,), (made_path,) = as_paths(truth), as_paths(generated or truth)
    run = open_run(made_path) if is_run(made_path) else None
    if not run and (generated is None or step is not None or target):
        raise HanmoError(
            f"{made_path} is not a training run; give the truth and then what was generated, "
            "with no --step or --target."
        )
    if is_run(true_path) and not true_path.samefile(made_path):
        raise HanmoError(f"{true_path} is a training run; give the truth first and the run second.")
    picture = Path(sheet or f"{made_path.resolve().stem}-comparison.png")
    _require_room(picture, [path for path in (true_path, made_path) if not is_run(path)])
    if export:
        require_new_folder(Path(export))
    with needing("evaluate"):
        from hanmo.gan.devices import find_device
        from hanmo.judge.compare import Judge
        from hanmo.judge.fid import Inception
    place = find_device(device)

    with reading():
        wanted = None if chars is None else character_set(chars)
        if run:
            other = None if true_path.samefile(made_path) else true_path
            comparison = held_out_of(run, other, wanted, text, step, target, device, progress)
        else:
            comparison = shared_by(true_path, made_path, wanted, text, progress)
        network = Inception(Path(inception) if inception else None, place) if fid else None
    keys, rows = comparison.keys, comparison.rows
    judge = Judge(keys, rows["truth"], network, progress)
    scores = {name: judge.score(name, rows[name]) for name in rows if name != "truth"}

    facts = _facts(run, step) if run else None
    caption = "{description}, step {step:,}".format(**facts) if facts else ""
    some = evenly(range(len(keys)), SHEET_PICTURES)
    shown = {name.title(): row[some] for name, row in rows.items()}
    with replacing(picture) as draft:
        draw_sheet(shown, caption).save(draft)
    if export:
        _export(keys, rows, Path(export))
    return Evaluation(
        len(keys),
        rows["truth"].shape[-1],
        scores | {"truth": judge.own_scores},
        facts,
        network.name if network else None,
        picture,
        tuple(comparison.skipped),
    )


def _require_room(sheet: Path, inputs: Sequence[Path]) -> None:
    if sheet.suffix.lower() != ".png":
        raise HanmoError(f"{sheet} is not a name for a sheet; end it in .png.")
    if any(sheet.resolve().is_relative_to(path.resolve()) for path in inputs):
        raise HanmoError(f"{sheet} would lie among the pictures to score; give another --sheet.")
    require_writable(sheet)


def _facts(run: Run, step: int | None) -> dict[str, Any]:
    settings = run.settings
    return {
        "description": settings.description,
        "method": settings.method,
        "skeleton": settings.skeleton,
        "preset": settings.preset,
        "supervision": "paired" if settings.paired else "unpaired",
        "step": step or run.done()[0],
    }


def _export(keys: Sequence[str], rows: dict[str, Array], folder: Path) -> None:
    with replacing(folder) as draft:
        for name, row in rows.items():
            (draft / name).mkdir(parents=True)
            for key, pixels in zip(keys, row, strict=True):
                Image.fromarray(pixels).save(draft / name / f"{file_stem(key)}.png")
