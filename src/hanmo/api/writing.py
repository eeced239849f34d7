"""From a hand and a text to pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hanmo.api.authors import (
    MOST_VARIANTS,
    Author,
    Wishes,
    generator,
    imitator,
    write_all,
)
from hanmo.api.hands import PathName, Sources, as_paths, require_apart
from hanmo.api.open_hand import OpenHand
from hanmo.core.data import Glyph, Skipped
from hanmo.core.progress import Progress, silent
from hanmo.core.ufo import is_ufo
from hanmo.core.workers import spread
from hanmo.pages.formats import Output
from hanmo.pages.setting import Manuscript
from hanmo.pages.signs import Casting, Form
from hanmo.pages.style import style_of
from hanmo.samples.read import is_font
from hanmo.script.compose import Composer
from hanmo.script.variants import converted


@dataclass(frozen=True, slots=True)
class PageReport:
    """The files that were saved, and how many pages they hold.

    `missing` lists what could not be written, and `faulty` is as in `FontReport`.
    """

    paths: tuple[Path, ...]
    pages: int
    missing: tuple[str, ...]
    skipped: tuple[Skipped, ...]
    faulty: dict[str, str]

    @property
    def path(self) -> Path:
        return self.paths[0]


def write(
    hand: Sources | OpenHand,
    text: str,
    output: PathName,
    *,
    preset: str = "card",
    vertical: bool = False,
    page: str | None = None,
    size: float | None = None,
    ink: str | None = None,
    paper: str | None = None,
    signature: str = "",
    seal: str = "",
    convert: str | None = None,
    punctuation: str | None = None,
    dpi: float | None = None,
    plotter: bool = False,
    animate: bool = False,
    seed: int = 0,
    variants: int | None = None,
    weight: float | None = None,
    slant: float | None = None,
    neatness: float | None = None,
    engine: str = "default",
    reference: PathName | None = None,
    wording: str | None = None,
    target: str | None = None,
    device: str | None = None,
    progress: Progress = silent,
) -> PageReport:
    """Write a text in a hand, as `.png`, `.svg` or `.pdf`.

    The arguments are those of `hanmo write`, whose `--text` is `wording` here. A mistake in them,
    or in a file, raises `HanmoError`.
    """
    sources = [] if isinstance(hand, OpenHand) else as_paths(hand)
    saving = Output(Path(output), dpi, plotter, animate)
    require_apart(saving.path, sources)
    manner = {"weight": weight, "slant": slant, "neatness": neatness}
    wishes = Wishes(wording, engine, seed, variants, reference, punctuation, manner, target, device)
    style = style_of(preset, vertical, page, size, ink, paper)
    text, signature, seal = (converted(part, convert) for part in (text, signature, seal))
    manuscript = Manuscript(text, style, signature, seal)
    shown = manuscript.shown

    borrowed = len(sources) == 1 and (is_font(sources[0]) or is_ufo(sources[0]))
    if isinstance(hand, OpenHand):
        author = hand.author(wishes)
    else:
        author = _author(sources, borrowed, shown, wishes, progress)
    composer = Composer(author.engine, wishes.centred(() if borrowed else shown))
    single = borrowed or bool(wishes.run_among(sources))
    casting = Casting(composer.can_write, variants or (1 if single else MOST_VARIANTS))
    faulty: dict[str, str] = {}

    def draw(forms: Sequence[Form]) -> list[Glyph]:
        if author.ready:
            glyphs = [composer.write(*form) for form in forms]
        else:
            glyphs = write_all(composer, forms, seed, progress)
        faulty.update((glyph.character, glyph.faults[0]) for glyph in glyphs if glyph.faults)
        return _with_strokes(glyphs, progress) if plotter or animate else glyphs

    book = manuscript.set(casting, draw, seed, author.neatness)
    paths = saving.paths(book)
    for path in paths[1:]:
        require_apart(path, sources)
    saving.save(book, progress)
    return PageReport(tuple(paths), book.count, tuple(casting.missing), author.skipped, faulty)


def _author(
    sources: list[Path], borrowed: bool, shown: set[str], wishes: Wishes, progress: Progress
) -> Author:
    wanted = {character for cluster in shown for character in cluster}
    if run := wishes.run_among(sources):
        return generator(run, wanted, wishes, progress)
    if not borrowed:
        return imitator(sources, lambda _: wanted, wishes, progress)[0]
    from hanmo.api.matching import borrower  # a saved hand needs no fontTools
    from hanmo.samples.faces import open_face

    return borrower(open_face(sources[0]), wanted, wishes, progress)


def _with_strokes(glyphs: list[Glyph], progress: Progress) -> list[Glyph]:
    from hanmo.recognise.pen_paths import with_strokes

    lacking = [glyph for glyph in glyphs if glyph.strokes is None]
    found = dict(
        zip(lacking, spread(with_strokes, lacking, "Tracing", progress, 0.08), strict=True)
    )
    return [found.get(glyph, glyph) for glyph in glyphs]
