"""From a master's samples to their form of each character that a learner wrote."""

from collections.abc import Collection
from itertools import count
from pathlib import Path

from hanmo.api.hands import collect, no_samples
from hanmo.core.data import Glyph, Skipped
from hanmo.core.progress import Progress, one_step
from hanmo.core.workers import one_thread
from hanmo.hand.hand import learn_hand
from hanmo.hand.writer import Writer
from hanmo.ink.squares import evenly
from hanmo.samples.read import is_font
from hanmo.script.charsets import commonest
from hanmo.script.standard import has_standard, standard

STUDIED = 64  # other samples that are learned, to imitate a character that the master did not write


def master_glyphs(
    paths: list[Path], characters: Collection[str], progress: Progress
) -> tuple[dict[str, Glyph], list[Skipped]]:
    """Each has standard strokes. Only as much of a large hand or a font is learned as is needed."""
    hand, samples, unread = collect([p for p in paths if not is_font(p)], None, progress)
    for path in filter(is_font, paths):
        from hanmo.samples.faces import open_face  # it loads fontTools

        samples += open_face(path).samples({*characters, *commonest()[:STUDIED]}, progress)
    hand += learn_hand([s for s in samples if s.character in characters], progress)
    if set(characters) - {sample.character for sample, _ in hand.examples}:
        others = [s for s in samples if s.character not in characters and has_standard(s.character)]
        hand += learn_hand(evenly(others, STUDIED), progress)
    skipped = [*hand.misfits, *unread]
    if not hand.examples:
        raise no_samples(paths, skipped)
    with one_step("Studying the master", progress), one_thread():
        writer = Writer(hand)
        return {character: _with_strokes(writer, character) for character in characters}, skipped


def _with_strokes(writer: Writer, character: str) -> Glyph:
    """The first form whose strokes are known: a pick, a sample, or else an imitation."""
    shape = standard(character).strokes.shape
    glyphs = (writer.write(character, variant) for variant in count())
    return next(g for g in glyphs if g.strokes is not None and g.strokes.shape == shape)
