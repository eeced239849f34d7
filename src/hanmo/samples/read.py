"""Read samples from any kind of source."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from hanmo.core.data import Sample, Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.progress import Progress, silent
from hanmo.samples import font_file, images, pictures
from hanmo.samples.cutout import Cutout
from hanmo.samples.scale import to_one_scale


def read_samples(
    paths: Sequence[Path], progress: Progress = silent
) -> tuple[list[Sample], list[Skipped]]:
    """Each folder, zip and font is scaled by itself; pictures named one by one go together."""
    samples: list[Sample] = []
    skipped: list[Skipped] = []
    for found in _sources(paths, progress):
        samples += to_one_scale([item for item in found if isinstance(item, Cutout)])
        skipped += [item for item in found if isinstance(item, Skipped)]
    return samples, skipped


def _sources(paths: Sequence[Path], progress: Progress) -> Iterator[list[Cutout | Skipped]]:
    loose = []
    for path in paths:
        suffix = path.suffix.lower()
        if path.is_dir():
            yield pictures.read_folder(path, progress)
        elif suffix == ".zip":
            yield pictures.read_zip(path, progress)
        elif suffix in font_file.SUFFIXES:
            yield font_file.read_font(path, progress)
        elif suffix in images.SUFFIXES:
            loose.append(path)
        else:
            raise HanmoError(
                f"{path} is not a kind of file that holds samples; "
                "give a folder or zip of pictures, a font or a .hanmo file."
            )
    if loose:
        yield pictures.read_files(loose, progress)
