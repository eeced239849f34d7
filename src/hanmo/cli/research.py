"""The commands that train and score GANs. Their docstrings are the help text."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

import hanmo
from hanmo.cli.display import Output, progress_bars, say, warn_of_skipped

Method = Literal[
    "sgce", "cyclegan", "strokegan", "sqgan", "skegan", "ugatit", "attentiongan", "funit"
]
COLUMNS = {
    "FID": ".1f",
    "MSE": ".4f",
    "PSNR": ".2f",
    "SSIM": ".3f",
    "Legible": ".1%",
    "Variety": ".2f",
}


def train(
    fonts: list[Path],
    /,
    *,
    output: Output,
    method: Method = "sgce",
    skeleton: Annotated[bool | None, Parameter(negative="--no-skeleton")] = None,
    preset: Literal["paper", "fast"] | None = None,
    paired: bool = False,
    steps: int | None = None,
    batch: int | None = None,
    chars: str | None = None,
    text: str | None = None,
    split: Path | None = None,
    seed: int = 0,
    device: str | None = None,
    tuned: Annotated[bool, Parameter(negative="--untuned")] = True,
    compile: bool = False,
    follow: Literal["code", "text"] = "code",
    skeleton_loss: Literal["soft", "straight-through", "none"] = "soft",
    size: int | None = None,
    width: int | None = None,
    blocks: int | None = None,
    rate: float | None = None,
    cycle_weight: float | None = None,
    skeleton_weight: float | None = None,
    paired_weight: float | None = None,
) -> None:
    """Train SGCE-Font or one of its baselines. The same command resumes a run.

    Parameters
    ----------
    fonts
        The source, then the target (several for funit): fonts, folders or zips of pictures, .gnt
        files or saved hands. A CycleGAN or zi2zi folder is both in one.
    output
        The run's folder.
    method
        The model to train.
    skeleton
        Add SGCE's skeleton channel and loss. By default, only sgce has them.
    preset
        The published settings, or a smaller and quicker recipe. By default, fast on a CPU.
    paired
        Also learn from the same character in the source and the target.
    steps
        How long to train. A larger number lengthens a finished run.
    batch
        Pairs in each step, for each process.
    text
        What a photo or PDF of a page says, as for hanmo read.
    chars
        gb2312, hangul, or a UTF-8 text file. By default, gb2312 and the samples.
    split
        Another run's split.json, in place of a seeded 80/20 split.
    seed
        Decides the split, the first weights and the order of the pictures.
    device
        cpu, cuda, cuda:N or mps. By default, the best there is.
    tuned
        Untuned is plain fp32 PyTorch, to check the fast path against.
    compile
        Use torch.compile, with CUDA graphs on a GPU. It needs a C++ compiler, and minutes to start.
    follow
        Where SGCE-Font's released code and its paper's text differ, which to follow.
    skeleton_loss
        What stands in for the derivative of thinning.
    size
        The pictures' side in pixels.
    width
        Channels in the first layer.
    blocks
        Residual blocks in the generator.
    rate
        The learning rate.
    cycle_weight
        The weight of the cycle loss, or of FUNIT's reconstruction loss.
    skeleton_weight
        The weight of the skeleton loss.
    paired_weight
        The weight of the distance to the true character.
    """
    arguments = dict(locals())
    with progress_bars() as progress:
        report = hanmo.train(**arguments, progress=progress)
    if report.rank == 0:
        warn_of_skipped(report.skipped)
        say(f"Run: {report.path} ({report.description})")
        say(f"Trained: {report.steps:,} steps in {report.seconds / 60:,.1f} minutes")
        say(f"Sheet: {report.sheet}")
        say(f"Losses: {report.curves}")


def evaluate(
    truth: Path,
    generated: Path | None = None,
    /,
    *,
    chars: str | None = None,
    text: str | None = None,
    as_json: Annotated[bool, Parameter(name="--json")] = False,
    sheet: Path | None = None,
    export: Path | None = None,
    step: int | None = None,
    target: str | None = None,
    fid: Annotated[bool, Parameter(negative="--no-fid")] = True,
    inception: Path | None = None,
    device: str | None = None,
) -> None:
    """Score generated characters against true ones.

    Parameters
    ----------
    truth
        A font, a folder or zip of pictures, a .gnt file or a saved hand; or a training run alone,
        to score it against its own target.
    generated
        Any of those. A run is scored on its held-out characters.
    text
        What a photo or PDF of a page says, as for hanmo read.
    chars
        Score only these: gb2312, hangul, or a UTF-8 text file.
    as_json
        Print JSON in place of a table.
    sheet
        Where to save the comparison sheet. By default, NAME-comparison.png in the current folder.
    export
        A new folder for the scored pictures, as PNGs.
    step
        Score the generator that a run kept at this step.
    target
        For a run with several targets, the name of the one to draw.
    fid
        Measure FID, which takes most of the time.
    inception
        The standard FID weights, pt_inception-2015-12-05-6726825d.pth. By default, timm's are used.
    device
        cpu, cuda, cuda:N or mps. By default, the best there is.
    """
    arguments = {name: value for name, value in locals().items() if name != "as_json"}
    with progress_bars() as progress:
        report = hanmo.evaluate(**arguments, progress=progress)
    warn_of_skipped(report.skipped)
    if as_json:
        say(json.dumps(asdict(report), default=str))
        return
    if report.run:
        say("Run: {description}, step {step:,}".format(**report.run))
    say(f"Characters: {report.characters:,}, at {report.size} pixels")
    if report.inception:
        say(f"FID weights: {report.inception}")
    say(" " * 9 + "".join(f"{heading:>9}" for heading in COLUMNS))
    for name, scores in report.scores.items():
        figures = zip(asdict(scores).values(), COLUMNS.values(), strict=True)
        cells = ("-" if value is None else format(value, form) for value, form in figures)
        say(f"{name:9}" + "".join(f"{cell:>9}" for cell in cells))
    say(f"Sheet: {report.sheet}")
