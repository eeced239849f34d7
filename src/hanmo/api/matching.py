"""Write in a font's own glyphs, or new ones that match them."""

from collections.abc import Collection, Sequence
from itertools import islice
from pathlib import Path

from hanmo.api.authors import Author, Wishes
from hanmo.api.hands import gather
from hanmo.core.errors import HanmoError
from hanmo.core.progress import Progress
from hanmo.hand.borrowed import Borrowed
from hanmo.hand.hand import learn_hand
from hanmo.hand.manner import Manner
from hanmo.hand.matching import Matched
from hanmo.hand.repertoire import Repertoire
from hanmo.ink.raster import PX_PER_EM
from hanmo.ink.squares import evenly
from hanmo.ink.trace import bounds, contours
from hanmo.samples.font_file import FontFile
from hanmo.samples.font_outlines import Outlines
from hanmo.script.charsets import commonest
from hanmo.script.compose import can_compose
from hanmo.script.standard import has_standard

FOR_A_FONT, FOR_A_PAGE = 400, 40  # how many of a font's characters are learned from
MEASURED = 100


def borrower(face: FontFile, wanted: set[str], wishes: Wishes, progress: Progress) -> Author:
    """The font is learned only if it lacks something, or more variants are asked for."""
    own, manner = Outlines(face), Manner().changed(**wishes.manner)
    lacking = {character for character in wanted if not can_compose(character, own.can_write)}
    varied = (wishes.variants or 1) > 1
    repertoire = wishes.repertoire(wanted if varied else lacking, progress)
    gains = any(can_compose(c, lambda p: own.can_write(p) or repertoire.has(p)) for c in lacking)
    if not ((gains or varied) and any(map(has_standard, face.characters))):
        return Author(
            Borrowed(own, None, manner), "", neatness=manner.neatness, ready=manner.weight == 1
        )
    return matcher(face, [], FOR_A_PAGE, repertoire, wanted, wishes, progress)


def matcher(
    face: FontFile,
    others: list[Path],
    most: int,
    repertoire: Repertoire,
    wanted: Collection[str],
    wishes: Wishes,
    progress: Progress,
) -> Author:
    """The font's glyphs, and behind them what is learned from so many of them and other samples."""
    hand = learn_hand(face.samples(_teachers(face, most), progress), progress)
    if not hand.examples:
        raise HanmoError(f"{face.path} has no Chinese character to learn from; draw a few first.")
    draw = face.pen(PX_PER_EM)
    boxes = {c: bounds(contours(draw(c))) for c in evenly(sorted(hand.written), MEASURED)}
    skipped = tuple(hand.misfits)
    if others:
        more, left_out = gather(others, wishes.text, progress)
        hand, skipped = hand + more, skipped + left_out
    writer = wishes.writer(hand, repertoire, progress)
    engine = Borrowed(Outlines(face), Matched(writer, boxes), writer.manner)
    return Author(engine, wishes.credit(repertoire, wanted), {}, skipped, writer.manner.neatness)


def _teachers(face: FontFile, most: int) -> Sequence[str]:
    """Common characters before rare ones, and never a blank placeholder."""
    inked = Outlines(face).can_write
    common = [character for character in commonest() if character in face.characters]
    ordered = dict.fromkeys([*evenly(common, most), *common, *sorted(face.characters)])
    return list(islice(filter(inked, filter(has_standard, ordered)), most))
