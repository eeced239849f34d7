"""Read samples from any kind of source."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from hanmo.core.data import Sample, Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.progress import Progress, silent
from hanmo.core.ufo import is_ufo
from hanmo.samples import casia, images, pad
from hanmo.samples.folder import is_stamped
from hanmo.samples.listing import File, Listing, list_files, listed, with_texts
from hanmo.samples.names import label
from hanmo.samples.pictures import read_pictures
from hanmo.samples.wording import given_wording
from hanmo.script.charsets import is_chinese

PAGE_SUFFIXES = {*images.SUFFIXES, ".pdf"}
LABELLED_SUFFIXES = {*casia.READERS, pad.SUFFIX}  # these say what they hold
FONT_SUFFIXES = {".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"}
LABEL_BYTES = 9  # one character, with a BOM and a line end, is no wording
OWN_PICTURES = ("-specimen.png", "-comparison.png", "-candidates.png", "-beautified.png")


def read_samples(
    paths: Sequence[Path],
    progress: Progress = silent,
    text: str | None = None,
    reports: Path | None = None,
) -> tuple[list[Sample], list[Skipped]]:
    """Each folder, zip, font and page is scaled by itself; pictures named one by one go together.

    `text` is the wording of every page, and `reports` a folder for a picture of each.
    """
    samples: list[Sample] = []
    skipped: list[Skipped] = []
    pages: list[tuple[File, Listing]] = []
    words, loose = given_wording(text), list(filter(is_loose, paths))

    def take(listing: Listing, by_name: bool) -> None:
        whole = _pages_among(listing, by_name, words is not None)
        pages.extend((file, listing) for file in whole)
        rest = replace(listing, files=[file for file in listing.files if file not in whole])
        found, left_out = read_pictures(rest, progress)
        samples.extend(found)
        skipped.extend(left_out)

    with ExitStack() as stack:
        for path in paths:
            if is_font(path) or is_ufo(path):
                from hanmo.samples.faces import open_face  # it loads fontTools

                font = open_face(path)
                samples += font.samples(filter(is_chinese, font.characters), progress)
            elif not is_loose(path):
                require_pictures(path)
                take(stack.enter_context(listed(path)), by_name=False)
        if loose:
            take(list_files(with_texts(loose)), by_name=True)
        if pages:
            from hanmo.samples.pages import read_pages  # it loads OpenCV and the networks

            found, left_out = read_pages(pages, words, reports, progress)
            samples, skipped = samples + found, left_out + skipped
        elif words is not None:
            raise HanmoError(
                "--text is the wording of a page, and no page was given; leave it out."
            )
    return samples, skipped


def is_font(path: Path) -> bool:
    return path.suffix.lower() in FONT_SUFFIXES and not path.is_dir()


def is_loose(path: Path) -> bool:
    """Whether this is one picture or PDF."""
    return path.suffix.lower() in PAGE_SUFFIXES and not path.is_dir()


def require_pictures(path: Path) -> None:
    if not (path.is_dir() or path.suffix.lower() in {".zip", *LABELLED_SUFFIXES, *PAGE_SUFFIXES}):
        raise HanmoError(
            f"{path} is not a kind of file that holds samples; give a photo or PDF of a page, "
            "a folder or zip of pictures, a font, or a .pad, .gnt, .pot or .hanmo file."
        )


def _pages_among(listing: Listing, by_name: bool, worded: bool) -> dict[File, None]:
    """A picture is a page if it has wording, or if it is not named for a character.

    But in a folder of single characters, one with some other name is likelier to be a stray.
    """
    shown = [file for file in listing.files if file.name.suffix.lower() in PAGE_SUFFIXES]
    named = {file for file in shown if label(file.name) and file.name.suffix.lower() != ".pdf"}
    singles = bool(named) or any(f.name.suffix.lower() in LABELLED_SUFFIXES for f in listing.files)

    def is_page(file: File) -> bool:
        if beside := listing.text_beside(file):
            return file not in named or beside.size > LABEL_BYTES
        if file in named:
            return worded and by_name and len(named) == len(shown)  # the wording must be theirs
        if not by_name and (file.name.name.endswith(OWN_PICTURES) or (singles and not worded)):
            return False
        return not is_stamped(listing.fetch(file.location))

    return dict.fromkeys(filter(is_page, shown))
