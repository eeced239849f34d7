"""Draw docs/gallery.png: `python tools/make_gallery.py PEN BRUSH`, with two hands."""

import sys
import tempfile
from pathlib import Path

from PIL import Image

import hanmo

ROOT = Path(__file__).parent.parent
HEIGHT, GAP, WIDTH = 620, 20, 1700
POEM = "朝辞白帝彩云间，千里江陵一日还。两岸猿声啼不住，轻舟已过万重山。"
LETTER = """亲爱的妈妈：
　　来到杭州已经三个星期了，一切都好。昨天读完了马克·吐温的《汤姆·索亚历险记》，老师说：“读书要慢慢来——急不得。”
　　每天早上7:30，我和室友Anna一起练字。谢谢你寄来的毛笔。
　　祝你身体健康，天天开心！"""


def drawn(hand, text, **options):
    with tempfile.TemporaryDirectory() as folder:
        image = Image.open(hanmo.write(hand, text, Path(folder, "a.png"), **options).path)
        return image.resize(
            (image.width * HEIGHT // image.height, HEIGHT), Image.Resampling.LANCZOS
        )


if __name__ == "__main__":
    pen, brush, example = *sys.argv[1:], ROOT / "examples/brush"
    signed = {"page": "a5", "signature": "小明 1月5日"}
    rows = [
        [
            drawn(example, POEM, signature="李白诗 小明书", seal="翰墨"),
            drawn(
                brush,
                "空山新雨后天气晚来秋明月松间照清泉石上流",
                preset="scroll",
                signature="丁未年春 小明书",
                seal="翰墨之印",
            ),
            drawn(brush, "天增岁月人增寿 春满乾坤福满门 万象更新", preset="couplet"),
        ],
        [
            drawn(pen, LETTER, preset="letter", ink="#1b2a5c", **signed),
            drawn(pen, LETTER, preset="ruled", vertical=True, size=7.5, seal="小明", **signed),
            drawn(pen, LETTER, preset="squared", size=7.5, **signed),
            drawn(
                example,
                "永和九年岁在癸丑暮春之初会于会稽山阴之兰亭修禊事也群贤毕至少长咸",
                preset="copybook",
                page="a5",
                size=12,
            ),
        ],
    ]
    strips = []
    for row in rows:
        strip, left = (
            Image.new("RGB", (sum(i.width + GAP for i in row) + GAP, HEIGHT + GAP), "#d9d2c3"),
            GAP,
        )
        for image in row:
            strip.paste(image, (left, GAP))
            left += image.width + GAP
        strips.append(
            strip.resize((WIDTH, strip.height * WIDTH // strip.width), Image.Resampling.LANCZOS)
        )
    gallery = Image.new("RGB", (WIDTH, sum(strip.height for strip in strips) + GAP), "#d9d2c3")
    gallery.paste(strips[0])
    gallery.paste(strips[1], (0, strips[0].height))
    gallery.quantize(128, Image.Quantize.FASTOCTREE).save(ROOT / "docs/gallery.png", optimize=True)
