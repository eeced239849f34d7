"""A run's folder. `docs/training.md` describes each file."""

import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from hanmo.core.data import Squares
from hanmo.core.errors import HanmoError
from hanmo.core.files import read_text, replacing
from hanmo.gan.settings import Settings, checked
from hanmo.gan.split import Split, load_split

FORMAT = 1
MARK, SPLIT, IMAGES, SOURCE_FONT = "run.json", "split.json", "images.safetensors", "source.font"
CHECKPOINT, LOG, CURVES, SHEET = "checkpoint.safetensors", "log.jsonl", "losses.png", "sample.png"
HISTORY = "history"  # the generator and its sheet, at each tenth of the run


@dataclass(frozen=True, slots=True)
class Inputs:
    """Checksums of what a run was given, the settings that it did not take from its preset,
    whether its pictures came framed, and the source and reason of each that was left out."""

    sources: list[str]
    chars: str | None
    chosen: list[str]
    framed: bool = False
    skipped: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True, slots=True)
class Run:
    path: Path
    settings: Settings
    steps: int
    inputs: Inputs

    def create(self, fonts: Sequence[Squares], split: Split, source_font: Path | None) -> None:
        with replacing(self.path) as draft:
            draft.mkdir()
            self._describe(draft / MARK)
            split.save(draft / SPLIT)
            labels = json.dumps([{"name": font.name, "keys": font.keys} for font in fonts])
            pixels = {str(number): font.pixels for number, font in enumerate(fonts)}
            with saving():
                save_file(pixels, draft / IMAGES, {"fonts": labels})
            if source_font:
                shutil.copyfile(source_font, draft / SOURCE_FONT)

    def save_steps(self, steps: int) -> None:
        with replacing(self.path / MARK) as draft:
            replace(self, steps=steps)._describe(draft)

    def fonts(self) -> list[Squares]:
        """The source and then the targets, held-out pictures included."""
        with opening(self.path / IMAGES), safe_open(self.path / IMAGES, "numpy") as file:
            fonts = [
                Squares(font["name"], tuple(font["keys"]), file.get_tensor(str(number)))
                for number, font in enumerate(json.loads(file.metadata()["fonts"]))
            ]
            side = self.settings.size
            if not fonts[1:] or any(f.pixels.shape != (len(f.keys), side, side) for f in fonts):
                raise ValueError
        return fonts

    def split(self) -> Split:
        with opening(self.path / SPLIT):
            return load_split(self.path / SPLIT)

    def done(self) -> tuple[int, float]:
        """The steps that the checkpoint holds, and the seconds that they took."""
        path = self.path / CHECKPOINT
        if not path.exists():
            return 0, 0.0
        with opening(path), safe_open(path, "numpy") as file:
            return int(file.metadata()["step"]), float(file.metadata()["seconds"])

    def history(self) -> dict[int, Path]:
        kept = sorted((self.path / HISTORY).glob("*.safetensors"))
        return {int(path.stem): path for path in kept if path.stem.isdecimal()}

    def _describe(self, path: Path) -> None:
        stored = {"format": FORMAT, **asdict(self)}
        del stored["path"]
        path.write_text(json.dumps(stored, indent=1) + "\n", "utf-8")


def is_run(path: Path) -> bool:
    return (path / MARK).is_file()


def open_run(path: Path) -> Run:
    with opening(path / MARK):
        stored: dict[str, Any] = json.loads(read_text(path / MARK))
        if stored["format"] > FORMAT:
            raise HanmoError(f"{path} was saved by a newer hanmo; upgrade to open it.")
        settings = checked(Settings(**stored["settings"]))
        return Run(path, settings, int(stored["steps"]), Inputs(**stored["inputs"]))


@contextmanager
def opening(path: Path) -> Iterator[None]:
    try:
        yield
    except (LookupError, OSError, RuntimeError, SafetensorError, TypeError, ValueError) as error:
        raise HanmoError(f"{path} is damaged or missing; copy the run again.") from error


@contextmanager
def saving() -> Iterator[None]:
    """safetensors reports a full disk as an error of its own."""
    try:
        yield
    except SafetensorError as error:
        raise OSError(None, str(error)) from error
