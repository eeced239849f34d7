"""Characters from photos, scans and PDFs of whole pages."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from hanmo.core.data import UNNAMED, Sample, Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.files import as_text
from hanmo.core.progress import Progress, silent
from hanmo.core.workers import spread, threaded
from hanmo.samples import images, pdf
from hanmo.samples.cutout import Cutout, from_ink
from hanmo.samples.folder import save_samples
from hanmo.samples.listing import File, Listing
from hanmo.samples.names import file_stem
from hanmo.samples.page.errors import PageError
from hanmo.samples.page.findings import Finding
from hanmo.samples.page.read import read_photo
from hanmo.samples.page.report import report
from hanmo.samples.scale import to_one_scale
from hanmo.samples.wording import wording

MOST_PAGES = 1000
USUAL_COUNT = 100  # of characters on a page, for sharing out memory
MOST_LISTED = 40  # of the characters that were not found


@dataclass(frozen=True, slots=True)
class Page:
    """One of a file's pages. `stem` names its report."""

    fetch: Callable[[Any], bytes]
    file: File
    index: int
    source: str
    stem: str
    wording: str


def read_pages(
    files: Sequence[tuple[File, Listing]],
    text: str | None,
    reports: Path | None,
    progress: Progress,
) -> tuple[list[Sample], list[Skipped]]:
    """Each page gets its own scale. With `reports`, a picture of each goes in that folder."""
    pages = list(_pages(files, text))
    work = partial(_read, len(pages), reports, progress if len(pages) == 1 else silent)
    results = spread(work, pages, "Reading pages", progress, seconds_each=2)
    skipped = [item for _, left_out, _ in results for item in left_out]

    unseen: dict[str, tuple[str, set[int]]] = {}  # pages that share a wording show it between them
    for page, (samples, _, places) in zip(pages, results, strict=True):
        if samples:
            whole = page.file.source, set(range(len(page.wording)))
            unseen.setdefault(page.wording, whole)[1].difference_update(places)
    for words, (source, places) in unseen.items():
        if listed := "".join(words[place] for place in sorted(places)):
            more = f" and {len(listed) - MOST_LISTED:,} more" * (len(listed) > MOST_LISTED)
            skipped.append(
                Skipped(
                    f"{listed[:MOST_LISTED]}{more} of the wording",
                    f"could not be found on {source}",
                )
            )
    return [sample for samples, _, _ in results for sample in samples], skipped


def _pages(files: Sequence[tuple[File, Listing]], text: str | None) -> Iterator[Page]:
    stems: set[str] = set()
    for file, listing in files:
        words = text or ""
        if text is None and (beside := listing.text_beside(file)):
            words = wording(as_text(listing.fetch(beside.location), beside.source), beside.source)
        count = reader_of(file).count_pages(listing.fetch(file.location), file.source)
        if len(stems) + count > MOST_PAGES:
            raise HanmoError(f"{file.source} brings the pages over {MOST_PAGES:,}; give fewer.")
        for index in range(count):
            source = f"page {index + 1} of {file.source}" if count > 1 else file.source
            stem = file_stem(UNNAMED + file.name.stem[:50]) + f"-{index + 1}" * (count > 1)
            stem += f"-{len(stems) + 1}" * (stem.casefold() in stems)
            stems.add(stem.casefold())
            yield Page(listing.fetch, file, index, source, stem, words)


def reader_of(file: File) -> Any:
    return pdf if file.name.suffix.lower() == ".pdf" else images


def _read(
    pages: int, reports: Path | None, progress: Progress, page: Page
) -> tuple[list[Sample], list[Skipped], set[int]]:
    photo = reader_of(page.file).decode_page(
        page.fetch(page.file.location), page.source, page.index
    )
    try:
        reading = read_photo(photo, page.wording, progress)
    except PageError as error:
        return [], [Skipped(page.source, str(error))], set()
    kept = [finding for finding in reading.findings if not finding.fault]
    rejected = [finding for finding in reading.findings if finding.rejected]
    among = pages * max(len(kept), USUAL_COUNT)
    cut_out = partial(cutout_of, source=page.source, among=among)
    cutouts = threaded(cut_out, kept)
    if reports:
        report(reading).save(reports / f"{page.stem}.png", compress_level=1)
        others = [cut_out(finding) for finding in rejected if finding.character]
        save_samples(
            to_one_scale(cutouts + others, one_page=True)[len(kept) :],
            reports / f"{page.stem}-rejected",
        )
    skipped = [
        Skipped(f"{finding.character or 'a character'} on {page.source}", finding.fault)
        for finding in rejected
    ]
    return to_one_scale(cutouts, one_page=True), skipped, reading.places


def cutout_of(finding: Finding, source: str, among: int) -> Cutout:
    """The page has checked its label."""
    cutout = from_ink(finding.character, finding.lifted.ink, source, among)
    canvas = cutout.file_px * finding.lifted.px_per_em
    return replace(cutout, canvas=canvas, confirmed=True, drop=finding.drop)
