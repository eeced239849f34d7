"""A picture of how many judges got each score."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from hanmo.fonts.specimen import CAPTION, INK, PAPER

WIDTH, HEIGHT = 1200, 680
LEFT, RIGHT, TOP, FOOT = 100, 1130, 190, 570
SOFT, RULE, BAND = "#6b6259", "#ddd3c2", "#f0dcd3"


def histogram(counts: Sequence[int], accuracy: float, interval: tuple[float, float]) -> Image.Image:
    """`counts[k]` judges got k answers right."""
    page = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
    draw, step = ImageDraw.Draw(page), (RIGHT - LEFT) / len(counts)

    def across(share: float) -> float:
        return LEFT + step / 2 + share * (RIGHT - LEFT - step)

    def up(count: int) -> float:
        return FOOT - count / max(counts) * (FOOT - TOP)

    low, high = interval
    draw.text((LEFT, 44), f"{accuracy:.1%} of answers were right", INK, font_size=36)
    detail = f"Judges: {sum(counts):,}. Shaded: the 95% interval, {low:.1%} to {high:.1%}."
    draw.text((LEFT, 96), detail, SOFT, font_size=22)
    draw.rectangle((across(low), TOP - 16, across(high), FOOT), BAND)
    for count in range(0, max(counts) + 1, -(-max(counts) // 5)):
        draw.line((LEFT, up(count), RIGHT, up(count)), RULE)
        draw.text((LEFT - 14, up(count)), str(count), SOFT, anchor="rm", font_size=20)
    for score, count in enumerate(counts):
        if count:
            left = LEFT + score * step
            draw.rectangle((left + 0.12 * step, up(count), left + 0.88 * step, FOOT), INK)
    draw.line((across(0.5), TOP - 16, across(0.5), FOOT), CAPTION, 2)
    draw.text((across(0.5), TOP - 24), "Guessing", CAPTION, anchor="ms", font_size=20)
    for tenth in range(11):
        draw.text(
            (across(tenth / 10), FOOT + 32), f"{tenth / 10:.0%}", SOFT, anchor="ms", font_size=20
        )
    caption = "Judges, by their share of right answers"
    draw.text((across(0.5), FOOT + 76), caption, SOFT, anchor="ms", font_size=22)
    return page
