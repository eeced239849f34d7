"""From a hand to a font."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from hanmo.api.hands import PathName, Sources, as_paths, gather, require_apart
from hanmo.api.runs import traced, trained_characters
from hanmo.core.data import Engine, Glyph, Skipped
from hanmo.core.errors import HanmoError
from hanmo.core.files import reading, replacing, require_writable
from hanmo.core.progress import Progress, one_step, silent
from hanmo.core.workers import spread
from hanmo.fonts.formats import require_font_output, save_font
from hanmo.fonts.naming import LONGEST_FAMILY, Naming
from hanmo.fonts.specimen import specimen
from hanmo.fonts.typeface import MOST_GLYPHS, Typeface
from hanmo.gan.run import is_run, open_run
from hanmo.hand.writer import METHODS, Writer
from hanmo.script.charsets import SPACES, character_set
from hanmo.script.standard import CREDIT

MOST_VARIANTS = 8


@dataclass(frozen=True, slots=True)
class FontReport:
    """Where a font and its specimen were saved, and what became of each character and sample.

    Of the `generated` characters, the `retreated` were drawn nearer to the standard form to get
    their strokes right. `faulty` says what the check of strokes still finds wrong with any.
    """

    path: Path
    specimen: Path
    written: str
    generated: str
    missing: str
    skipped: tuple[Skipped, ...]
    retreated: str
    faulty: dict[str, str]


@dataclass(frozen=True, slots=True)
class _Author:
    """What writes a font, the characters to ask of it, and what became of its samples."""

    engine: Engine
    wanted: set[str]
    written: frozenset[str] = frozenset()
    skipped: tuple[Skipped, ...] = ()


def font(
    samples: Sources,
    output: PathName,
    *,
    text: str | None = None,
    chars: PathName | None = None,
    name: str | None = None,
    engine: str = "default",
    seed: int = 0,
    variants: int = 1,
    copyright: str = "",
    licence: str = "",
    target: str | None = None,
    device: str | None = None,
    progress: Progress = silent,
) -> FontReport:
    """Make a `.ttf`, `.otf`, `.woff2` or `.ufo` font, and a specimen picture beside it.

    The arguments are those of `hanmo font`. A mistake in them, or in a file, raises `HanmoError`.
    """
    path, sources = Path(output), as_paths(samples)
    _check_settings(engine, seed, variants)
    require_font_output(path)
    require_apart(path, sources)
    picture = path.with_name(f"{path.stem}-specimen.png")
    require_writable(picture)
    family = " ".join((path.stem[:LONGEST_FAMILY] if name is None else name).split())
    run = open_run(sources[0]) if len(sources) == 1 and is_run(sources[0]) else None
    credit = f"Drawn by {run.settings.description}." if run else CREDIT
    naming = Naming(family, f"Made with hanmo. {credit}", copyright, licence)
    with reading():
        wanted = None if chars is None else character_set(chars)

    if run and (engine, variants, text) != ("default", 1, None):
        raise HanmoError(
            f"{run.path} draws one way only; leave out --engine, --variants and --text."
        )
    if not run and (target or device):
        raise HanmoError("--target and --device are for a training run; leave them out.")
    if run:
        wanted = wanted or trained_characters(run)
        author = _Author(traced(run, wanted, target, device, progress), wanted)
    else:
        author = _imitator(sources, text, wanted, engine, progress)
    possible = sorted(filter(author.engine.can_write, author.wanted))
    if not possible:
        raise HanmoError(
            f"The source of {run.path} has no character in {chars}; ask for others."
            if run
            else f"hanmo knows the strokes of no character in {chars}; add samples of them."
        )
    if len(possible) * variants > MOST_GLYPHS:
        raise HanmoError(
            f"A font holds at most {MOST_GLYPHS:,} glyphs; ask for fewer characters or variants."
        )

    jobs = [(character, variant) for character in possible for variant in range(variants)]
    glyphs = spread(
        partial(_write, author.engine, seed), jobs, "Writing", progress, seconds_each=0.015
    )
    glyphs = [glyph for glyph in glyphs if glyph.outline]  # a generator may draw a blank
    possible = sorted({glyph.character for glyph in glyphs})
    if not possible:
        raise HanmoError(f"{sources[0]} draws only blanks; train it for more --steps.")
    spaces = [Glyph(space, 0, ()) for space in SPACES if space in author.wanted]
    with replacing(picture) as draft:
        specimen(glyphs, author.written).save(draft)
        save_font(Typeface(glyphs + spaces, naming), path, progress)
    return FontReport(
        path,
        picture,
        written="".join(c for c in possible if c in author.written),
        generated="".join(c for c in possible if c not in author.written),
        missing="".join(sorted(author.wanted.difference(possible, SPACES))),
        skipped=author.skipped,
        retreated="".join(sorted({glyph.character for glyph in glyphs if glyph.retreated})),
        faulty={glyph.character: glyph.faults[0] for glyph in glyphs if glyph.faults},
    )


def _imitator(
    sources: list[Path], text: str | None, wanted: set[str] | None, engine: str, progress: Progress
) -> _Author:
    hand, skipped = gather(sources, text, progress)
    with one_step("Studying", progress):
        writer = Writer(hand, engine)
    written = frozenset(writer.written)
    return _Author(writer, wanted or character_set("gb2312") | written, written, skipped)


def _check_settings(engine: str, seed: int, variants: int) -> None:
    if engine not in METHODS:
        raise HanmoError(f"There is no engine called {engine}; choose {' or '.join(METHODS)}.")
    if seed < 0:
        raise HanmoError(f"The seed cannot be {seed}; choose a whole number from 0 up.")
    if not 1 <= variants <= MOST_VARIANTS:
        raise HanmoError(
            f"A character cannot have {variants} variants; choose 1 to {MOST_VARIANTS}."
        )


def _write(engine: Engine, seed: int, job: tuple[str, int]) -> Glyph:
    return engine.write(*job, seed)
