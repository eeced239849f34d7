"""Read pages so that a person can check them on the photo."""

from dataclasses import dataclass
from pathlib import Path

from hanmo.api.hands import PathName, Sources, as_paths, collect, no_samples
from hanmo.api.open_hand import OpenHand
from hanmo.core.data import Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.files import read_text, reading
from hanmo.core.progress import Progress, silent
from hanmo.hand.hand import learn_hand
from hanmo.samples.folder import is_stamped
from hanmo.samples.listing import list_files
from hanmo.samples.names import label
from hanmo.samples.pages import reader_of
from hanmo.samples.read import is_loose
from hanmo.samples.review import PageReview, review_page
from hanmo.samples.wording import wording

MOST_PAGES = 50


@dataclass(frozen=True, slots=True)
class Review:
    """The `hand` of all that was taken, each page, what was left out, and refused files."""

    hand: OpenHand
    pages: tuple[PageReview, ...]
    skipped: tuple[Skipped, ...]
    errors: tuple[str, ...]


def review(
    samples: Sources,
    folder: PathName,
    *,
    text: str = "",
    index: int | None = None,
    progress: Progress = silent,
) -> Review:
    """Learn from any samples, and put pictures of each page and its characters in an empty folder.

    `text` is the pages' wording, and never a file's name. `index` asks for one page of a PDF.
    A bad file does not stop the others.
    """
    paths, pages, errors = as_paths(samples), list[PageReview](), []
    texts = {path.stem: path for path in paths if path.suffix.lower() == ".txt"}
    photos = [path for path in paths if _is_page(path, bool(text.strip()) or path.stem in texts)]
    for path in photos:
        try:
            with reading():
                words = text or (read_text(texts[path.stem]) if path.stem in texts else "")
                (file,), data = list_files([path]).files, path.read_bytes()
            count = reader_of(file).count_pages(data, file.source)
            if index is None and len(pages) + count > MOST_PAGES:
                raise HanmoError(
                    f"{path} brings the pages over {MOST_PAGES}; give fewer at a time."
                )
            for nth in range(count) if index is None else [index]:
                place = Path(folder, str(len(list(Path(folder).iterdir()))))
                pages.append(
                    review_page(file, data, nth, wording(words, "The wording"), place, progress)
                )
        except HanmoError as error:
            errors.append(str(error))

    kept = [box.sample for page in pages for box in page.boxes if not box.fault]
    hand, skipped = learn_hand(kept, progress), list[Skipped]()
    used = {*photos, *(texts[path.stem] for path in photos if path.stem in texts)}
    others = [path for path in paths if path not in used]
    groups = [[*filter(is_loose, others)], *([path] for path in others if not is_loose(path))]
    for group in filter(None, groups):
        try:
            saved, found, unread = collect(group, None, progress)
            more = saved + learn_hand(found, progress)
            if not more.entries:
                raise no_samples(group, unread)
            hand, skipped = hand + more, [*skipped, *more.misfits, *unread]
        except HanmoError as error:
            errors.append(str(error))
    return Review(OpenHand(hand), tuple(pages), tuple(skipped), tuple(errors))


def _is_page(path: Path, worded: bool) -> bool:
    """A picture named for a character is that character, unless it has a wording."""
    if not is_loose(path):
        return False
    named = label(Path(path.name)) and path.suffix.lower() != ".pdf"
    with reading(), path.open("rb") as file:
        return not is_stamped(file.read(4096)) and (worded or not named)
