"""From a hand to a font."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from hanmo.api.hands import PathName, Sources, as_paths, gather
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
    """Where a font and its specimen were saved, and what became of each character and sample."""

    path: Path
    specimen: Path
    written: str
    generated: str
    missing: str
    skipped: tuple[Skipped, ...]


def font(
    samples: Sources,
    output: PathName,
    *,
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
    if path.exists() and any(map(path.samefile, sources)):
        raise HanmoError(f"{path} is one of the samples and would be lost; choose another name.")
    picture = path.with_name(f"{path.stem}-specimen.png")
    require_writable(picture)
    family = " ".join((path.stem[:LONGEST_FAMILY] if name is None else name).split())
    run = open_run(sources[0]) if len(sources) == 1 and is_run(sources[0]) else None
    credit = f"Drawn by {run.settings.description}." if run else CREDIT
    naming = Naming(family, f"Made with hanmo. {credit}", copyright, licence)
    with reading():
        wanted = character_set("gb2312" if chars is None else chars)

    writer: Engine
    skipped: tuple[Skipped, ...]
    if run:
        if (engine, variants) != ("default", 1):
            raise HanmoError(f"{run.path} draws one way only; leave out --engine and --variants.")
        wanted = trained_characters(run) if chars is None else wanted
        writer, written, skipped = traced(run, wanted, target, device, progress), {}, ()
        cause = f"The source of {run.path} has none of the characters; check --chars."
    else:
        if target or device:
            raise HanmoError("--target and --device are for a training run; leave them out.")
        hand, skipped = gather(sources, progress)
        with one_step("Studying", progress):
            writer = Writer(hand, engine)
        written = writer.written
        wanted |= written.keys() if chars is None else set()
        cause = f"hanmo knows the strokes of no character in {chars}; add samples of them."
    possible = sorted(filter(writer.can_write, wanted))
    if not possible:
        raise HanmoError(cause)
    if len(possible) * variants > MOST_GLYPHS:
        raise HanmoError(
            f"A font holds at most {MOST_GLYPHS:,} glyphs; ask for fewer characters or variants."
        )

    jobs = [(character, variant) for character in possible for variant in range(variants)]
    glyphs = spread(partial(_write, writer, seed), jobs, "Writing", progress, seconds_each=0.008)
    glyphs = [glyph for glyph in glyphs if glyph.outline]  # a generator may draw a blank
    possible = sorted({glyph.character for glyph in glyphs})
    if not possible:
        raise HanmoError(f"{sources[0]} draws only blanks; train it for more --steps.")
    spaces = [Glyph(space, 0, ()) for space in SPACES if space in wanted]
    with replacing(picture) as draft:
        specimen(glyphs, written).save(draft)
        save_font(Typeface(glyphs + spaces, naming), path, progress)
    return FontReport(
        path,
        picture,
        written="".join(c for c in possible if c in written),
        generated="".join(c for c in possible if c not in written),
        missing="".join(sorted(wanted.difference(possible, SPACES))),
        skipped=skipped,
    )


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
