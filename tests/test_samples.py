import io
import struct
import zlib
from pathlib import PurePath
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
from PIL import Image, ImageOps
from support import cropped, folder_of, overlap, picture_ink, written

from hanmo import HanmoError
from hanmo.ink.separate import pen_width
from hanmo.samples.names import label
from hanmo.samples.read import read_samples

CLEAN = written("永", 0.05)
GREY = np.asarray(CLEAN)


def png(image=CLEAN):
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def size_of(sample):
    return max(sample.ink.shape) / sample.px_per_em


def transparent(colour):
    image = Image.new("RGBA", CLEAN.size, colour)
    image.putalpha(ImageOps.invert(CLEAN))
    return image


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return CLEAN.rotate(90), {"exif": exif}


def shaded():
    grain = np.random.default_rng(0).normal(0, 3, GREY.shape)
    light = np.linspace(0.6, 0.95, GREY.shape[1])
    return Image.fromarray(np.uint8(((60 + GREY * 0.75) * light + grain).clip(0, 255)))


def vignetted():
    page = np.pad(GREY, 300, constant_values=255) / 255
    y, x = np.mgrid[-1:1:800j, -1:1:800j]
    return Image.fromarray(np.uint8((80 + 150 * page) * (1 - 0.22 * (x * x + y * y) + 0.1 * x)))


def dusty():
    image = CLEAN.copy()
    image.paste(0, (3, 190, 6, 193))
    return image


SAVED_AS = {
    "jpeg": (".JPG", CLEAN.convert("RGB"), {"quality": 40}),
    "cmyk": (".jpeg", CLEAN.convert("CMYK"), {}),
    "webp": (".webp", CLEAN, {}),
    "fax": (".tif", CLEAN.convert("1", dither=Image.Dither.NONE), {"compression": "group4"}),
    "16-bit png": (".png", Image.fromarray(GREY.astype(np.uint16) * 200 + 9000), {}),
    "16-bit tiff": (".tiff", Image.fromarray((GREY.astype(np.uint16) * 257).astype(">u2")), {}),
    "float tiff": (".tiff", Image.fromarray(GREY / np.float32(255)), {}),
    "exif jpeg": (".jpg", *turned()),
    "exif tiff": (".tiff", *turned()),
    "light on dark": (".png", ImageOps.invert(CLEAN), {}),
    "yellow on white": (".png", ImageOps.colorize(CLEAN, "yellow", "white"), {}),
    "gold on red": (".png", ImageOps.colorize(CLEAN, "gold", "firebrick"), {}),
    "red on equal green": (".png", ImageOps.colorize(CLEAN, (200, 0, 0), (0, 102, 0)), {}),
    "pencil": (".png", ImageOps.colorize(CLEAN, "#c8c8c8", "#eeeeee"), {}),
    "black on nothing": (".png", transparent("black"), {}),
    "white on nothing": (".webp", transparent("white"), {"lossless": True}),
    "palette on nothing": (".png", transparent("blue").quantize(), {}),
    "paper on nothing": (".png", ImageOps.expand(CLEAN.convert("RGBA"), 60, (0, 0, 0, 0)), {}),
    "shaded": (".png", shaded(), {}),
    "vignetted": (".jpg", vignetted(), {}),
    "dusty": (".png", dusty(), {}),
    "tight": (".png", Image.fromarray(GREY).crop(ImageOps.invert(CLEAN).getbbox()), {}),
    "large": (".png", CLEAN.resize((3300, 3300), Image.Resampling.BICUBIC), {}),
    "wrong suffix": (".png", CLEAN, {"format": "JPEG"}),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_every_way_of_saving_gives_the_same_ink(tmp_path, how):
    suffix, image, options = SAVED_AS[how]
    image.save(tmp_path / f"永{suffix}", **options)
    (sample,), skipped = read_samples([tmp_path])
    assert (sample.character, skipped) == ("永", [])
    assert overlap(sample.ink > 127, picture_ink(CLEAN)) > 0.87


@pytest.mark.parametrize("character", "一口国十")
@pytest.mark.parametrize("inverted", [False, True])
def test_a_tight_bold_crop_keeps_its_polarity(tmp_path, character, inverted):
    ink = cropped(picture_ink(written(character, 0.08)))
    Image.fromarray(ink == inverted).save(tmp_path / f"{character}.png")
    (sample,), _ = read_samples([tmp_path])
    assert overlap(sample.ink > 127, ink) > 0.85


@pytest.mark.parametrize(
    "name",
    [
        *(
            "永.png",
            "永-2.png",
            "永_03.png",
            "永2.png",
            "永 (2).png",
            "永（2）.png",
            "永 - 副本.png",
        ),
        *(
            "永 copy 2.png",
            "永的副本.png",
            "U+6C38.png",
            "u+6c38-2.png",
            "uni6C38.png",
            "永.png.png",
        ),
        *("永/001.png", "永/a.png", "U+6C38/scan.png", " 永 .png"),
    ],
)
def test_names_for_a_character(name):
    assert label(PurePath("samples", name)) == "永"


@pytest.mark.parametrize(
    "name", ["IMG_1.png", "永和.png", "a.png", "U+D800.png", "1.png", "，.png"]
)
def test_names_for_no_character(name):
    assert label(PurePath("samples", name)) is None


def test_litter_is_passed_over_and_other_strays_are_reported(tmp_path):
    folder_of(tmp_path, "永和")
    for name in (
        "._永.png",
        ".DS_Store",
        "Thumbs.db",
        "desktop.ini",
        "__MACOSX/永.png",
        "report/九.png",
    ):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(b"\0\5\26\7")
    (tmp_path / "九.svg").write_bytes(b"")
    CLEAN.save(tmp_path / "scan.png")
    Image.new("L", (50, 50), 255).save(tmp_path / "年.png")
    samples, skipped = read_samples([tmp_path])
    assert {sample.character for sample in samples} == set("永和")
    assert {PurePath(s.source).name for s in skipped} == {"九.svg", "scan.png", "年.png"}


def test_linked_folders_are_read_once(tmp_path):
    folder = folder_of(tmp_path / "in", "永")
    (folder / "more").symlink_to(folder_of(tmp_path / "elsewhere", "和"))
    (folder / "loop").symlink_to(folder)
    assert sorted(sample.character for sample in read_samples([folder])[0]) == ["和", "永"]


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_zips_with_unmarked_names(tmp_path, encoding):
    name = "字/永.png".encode(encoding)
    stand_in = b"x" * len(name)
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr(stand_in.decode(), png())
        archive.writestr("__MACOSX/._x.png", b"litter")
    (tmp_path / "a.zip").write_bytes(file.getvalue().replace(stand_in, name))
    samples, skipped = read_samples([tmp_path / "a.zip"])
    assert ([sample.character for sample in samples], skipped) == (["永"], [])


@pytest.mark.parametrize("kind", ["cells", "crops", "resolutions"])
def test_relative_size_and_weight_survive(tmp_path, kind):
    sizes = {"永": 0.8, "和": 0.8, "林": 0.8, "春": 0.56}
    for (character, size), side in zip(sizes.items(), (200, 500, 150, 320), strict=True):
        image = written(character, 0.032 / size, side if kind == "resolutions" else 200, size)
        if kind == "crops":
            image = ImageOps.expand(image.crop(ImageOps.invert(image).getbbox()), 4, 255)
        image.save(tmp_path / f"{character}.png")
    samples = {sample.character: sample for sample in read_samples([tmp_path])[0]}
    truth = [
        max(cropped(picture_ink(written(c, 0.032 / sizes[c], size=sizes[c]))).shape) for c in "春永"
    ]
    assert size_of(samples["春"]) / size_of(samples["永"]) == pytest.approx(
        truth[0] / truth[1], 0.04
    )
    pens = [pen_width(s.ink / 255) / s.px_per_em for s in samples.values()]
    assert max(pens) / min(pens) < 1.25


def test_a_huge_image_is_refused_by_its_header(tmp_path):
    data = bytearray(png())
    data[16:24] = struct.pack(">II", 9000, 9000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    (tmp_path / "永.png").write_bytes(data)
    with pytest.raises(HanmoError, match=r"永\.png is over the limit of 80 megapixels"):
        read_samples([tmp_path])


@pytest.mark.parametrize("data", [b"", b"not a picture", png()[:400]], ids=["empty", "text", "cut"])
def test_a_corrupt_image_is_named(tmp_path, data):
    (folder_of(tmp_path, "和") / "永.png").write_bytes(data)
    with pytest.raises(HanmoError, match=r"永\.png is damaged"):
        read_samples([tmp_path])


def test_a_zip_bomb_is_refused(tmp_path):
    with ZipFile(tmp_path / "a.zip", "w", ZIP_DEFLATED) as archive:
        archive.writestr("永.png", bytes(300 * 2**20))
    with pytest.raises(HanmoError, match="zip bomb"):
        read_samples([tmp_path / "a.zip"])


def test_a_zip_of_uncompressed_mostly_blank_pictures_is_no_bomb(tmp_path):
    file = io.BytesIO()
    ImageOps.expand(CLEAN, 1000, 255).convert("RGB").save(file, "TIFF")
    with ZipFile(tmp_path / "a.zip", "w", ZIP_DEFLATED) as archive:
        archive.writestr("永.tif", file.getvalue())
    assert len(read_samples([tmp_path / "a.zip"])[0]) == 1
