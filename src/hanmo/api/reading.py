"""From pages, or any other samples, to a folder that a person can look through and mend."""

from dataclasses import dataclass
from pathlib import Path

from hanmo.api.hands import PathName, Sources, as_paths, collect, no_samples
from hanmo.core.data import Skipped
from hanmo.core.files import replacing, require_new_folder
from hanmo.core.progress import Progress, one_step, silent
from hanmo.samples.folder import save_samples
from hanmo.samples.names import REPORTS


@dataclass(frozen=True, slots=True)
class ReadReport:
    """The folder, each picture's character, each page's report, and what was left out."""

    path: Path
    written: str
    reports: tuple[Path, ...]
    skipped: tuple[Skipped, ...]


def read(
    samples: Sources, output: PathName, *, text: str | None = None, progress: Progress = silent
) -> ReadReport:
    """Save each character in the samples as a picture in a new folder, which is itself samples."""
    path, sources = Path(output), as_paths(samples)
    require_new_folder(path)
    with replacing(path) as draft:
        (draft / REPORTS).mkdir(parents=True)
        saved, found, skipped = collect(sources, text, progress, draft / REPORTS)
        found = [sample for sample, _ in saved.entries] + found
        if not found:
            raise no_samples(sources, skipped)
        with one_step("Saving", progress):
            save_samples(found, draft)
        reports = [path / REPORTS / file.name for file in sorted((draft / REPORTS).glob("*.png"))]
    return ReadReport(path, "".join(s.character for s in found), tuple(reports), tuple(skipped))
