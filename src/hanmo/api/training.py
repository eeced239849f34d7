"""Train SGCE-Font or one of its baselines."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from hanmo.api.hands import PathName, Sources, as_paths
from hanmo.api.squares import FEWEST, read_squares
from hanmo.core.data import UNNAMED, Skipped, Squares
from hanmo.core.errors import HanmoError
from hanmo.core.extras import needing
from hanmo.core.files import reading, require_new_folder, writing
from hanmo.core.progress import Progress, silent
from hanmo.gan.run import CURVES, SHEET, Inputs, Run, is_run, open_run
from hanmo.gan.settings import Settings, choose, flag, usual_steps
from hanmo.gan.split import Split, load_split, make_split
from hanmo.samples.datasets import Dataset, read_dataset
from hanmo.samples.listing import fingerprint, listed
from hanmo.samples.read import is_font
from hanmo.script.charsets import character_set
from hanmo.script.standard import has_standard


@dataclass(frozen=True, slots=True)
class RunReport:
    """A finished run. `description` names its method, preset and supervision.

    `seconds` is the time spent training, over every sitting. Under `torchrun`, `rank` is this
    process's number.
    """

    path: Path
    description: str
    steps: int
    seconds: float
    sheet: Path
    curves: Path
    skipped: tuple[Skipped, ...]
    rank: int


def train(
    fonts: Sources,
    output: PathName,
    *,
    method: str = "sgce",
    skeleton: bool | None = None,
    preset: str | None = None,
    paired: bool = False,
    steps: int | None = None,
    batch: int | None = None,
    chars: PathName | None = None,
    text: str | None = None,
    split: PathName | None = None,
    seed: int = 0,
    device: str | None = None,
    tuned: bool = True,
    compile: bool = False,
    follow: str = "code",
    skeleton_loss: str = "soft",
    size: int | None = None,
    width: int | None = None,
    blocks: int | None = None,
    rate: float | None = None,
    cycle_weight: float | None = None,
    skeleton_weight: float | None = None,
    paired_weight: float | None = None,
    progress: Progress = silent,
) -> RunReport:
    """Train a run from `fonts`, the source and then the targets, or resume or lengthen one.

    The arguments are those of `hanmo train`. A mistake in them, or in a file, raises `HanmoError`.
    """
    path, sources = Path(output), as_paths(fonts)
    if steps is not None and steps < 1:
        raise HanmoError(f"--steps cannot be {steps}; choose a whole number from 1 up.")
    _require_room(path, sources)
    with reading():
        wanted = None if chars is None else character_set(chars)
        given_split = None if split is None else load_split(Path(split))
    with needing("train"):
        from hanmo.gan.devices import find_device, teamed
        from hanmo.gan.loop import train_run
    place = find_device(device)
    if preset is None:
        usual = "fast" if place.type == "cpu" else "paper"
        preset = open_run(path).settings.preset if is_run(path) else usual

    with teamed(place) as team, ExitStack() as stack:
        options = {
            "method": method,
            "preset": preset,
            "paired": paired,
            "skeleton": skeleton,
            "batch": batch,
            "seed": seed,
            "processes": team.size,
            "follow": follow,
            "skeleton_loss": skeleton_loss,
            "size": size,
            "width": width,
            "blocks": blocks,
            "rate": rate,
            "cycle_weight": cycle_weight,
            "skeleton_weight": skeleton_weight,
            "paired_weight": paired_weight,
        }
        chosen: dict[str, Any] = {k: value for k, value in options.items() if value is not None}
        settings = choose(**chosen)
        if team.rank:
            progress = silent
        else:
            with reading():
                inputs = Inputs(list(map(fingerprint, sources)), _checksum(wanted), list(chosen))
                if not is_run(path):
                    run = Run(path, settings, steps or 0, inputs)
                    _start(run, sources, wanted, text, given_split, progress)
            stack.enter_context(_alone(path))
            _resume(open_run(path), settings, inputs, given_split, steps)
        team.follow(True, place)
        run = open_run(path)
        train_run(run, place, team, tuned, compile, progress)
    skipped = tuple(Skipped(*entry) for entry in run.inputs.skipped)
    pictures = path / SHEET, path / CURVES
    return RunReport(path, run.settings.description, *run.done(), *pictures, skipped, team.rank)


def _require_room(path: Path, sources: Sequence[Path]) -> None:
    if any(path.resolve().is_relative_to(source.resolve()) for source in sources):
        raise HanmoError(f"{path} lies among the pictures to train on; put the run elsewhere.")
    if not is_run(path):
        require_new_folder(path)


@contextmanager
def _alone(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(path / ".lock")
    with writing(path):
        try:
            lock.acquire(timeout=0)
        except Timeout as error:
            raise HanmoError(f"{path} is being trained already; stop that first.") from error
    try:
        yield
    finally:
        lock.release()


def _checksum(wanted: set[str] | None) -> str | None:
    return None if wanted is None else sha256("".join(sorted(wanted)).encode()).hexdigest()


def _start(
    run: Run,
    sources: list[Path],
    wanted: set[str] | None,
    text: str | None,
    split: Split | None,
    progress: Progress,
) -> None:
    settings, skipped, framed = run.settings, list[Skipped](), len(sources) == 1
    if framed:
        with listed(sources[0]) as listing:
            dataset = read_dataset(listing, settings.size, progress)
        if dataset is None:
            raise HanmoError(
                f"{sources[0]} is not a CycleGAN or zi2zi folder; give a source and then a target."
            )
        fonts = [font if wanted is None else font.only(wanted) for font in dataset.fonts]
        places = [f"{font.name} of {sources[0]}" for font in fonts]
    else:
        fonts, skipped = read_squares(sources, settings.size, wanted, text, progress)
        places = list(map(str, sources))
        if len({font.name for font in fonts[1:]}) < len(fonts[1:]):
            fonts = [replace(font, name=place) for font, place in zip(fonts, places, strict=True)]
        dataset = Dataset(fonts)
    split = split or make_split(fonts, settings.seed, dataset.held_out)
    training = [font.only(split.train) for font in fonts]
    _require_enough(training, places, settings)

    steps = run.steps or usual_steps(settings, max(len(font.keys) for font in training))
    inputs = replace(run.inputs, framed=framed, skipped=[(s.source, s.reason) for s in skipped])
    run = replace(run, steps=steps, inputs=inputs)
    run.create(fonts, split, sources[0] if is_font(sources[0]) else None)


def _require_enough(fonts: Sequence[Squares], places: Sequence[str], settings: Settings) -> None:
    if len(fonts) > 2 and settings.method != "funit":
        raise HanmoError(
            f"{settings.method} learns one target, and there are {len(fonts) - 1}; "
            "give one, or use --method funit."
        )
    known = {key for key in fonts[0].keys if not key.startswith(UNNAMED)}
    for font, place in zip(fonts, places, strict=True):
        if len(font.keys) < FEWEST - 1:
            raise HanmoError(
                f"{place} leaves {len(font.keys)} pictures to train on, and {FEWEST - 1} are "
                "needed; give more, or check --chars and --split."
            )
        if settings.paired and known.isdisjoint(font.keys):
            raise HanmoError(
                f"{place} has no named character in both the source and the target; "
                "name the pictures like 永.png, or leave out --paired."
            )
        if settings.method == "strokegan" and not any(map(has_standard, font.keys)):
            raise HanmoError(
                f"strokegan needs each character's strokes, and hanmo knows none in {place}; "
                "give Chinese characters named like 永.png, or use another method."
            )


def _resume(
    run: Run, settings: Settings, inputs: Inputs, split: Split | None, steps: int | None
) -> None:
    """A run keeps the settings that it took from its preset, even if the preset has changed."""
    before, done = asdict(run.settings), run.done()[0]
    changes = [
        f"{'processes' if name == 'processes' else flag(name)} {before[name]}, not {value}"
        for name, value in asdict(settings).items()
        if value != before[name] and name in inputs.chosen + run.inputs.chosen
    ]
    if inputs.sources != run.inputs.sources:
        changes.append("other fonts or pictures")
    if inputs.chars != run.inputs.chars:
        changes.append("other --chars")
    if split not in (None, run.split()):
        changes.append("another --split")
    if changes:
        raise HanmoError(
            f"{run.path} was started with {changes[0]}; repeat that to resume, or name a new run."
        )
    if steps is not None and steps < done:
        raise HanmoError(f"{run.path} has done {done:,} steps; give more --steps than {steps:,}.")
    if steps is not None and steps != run.steps:
        run.save_steps(steps)
