import hashlib
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
from fontTools.ttLib import TTFont
from PIL import Image, ImageOps
from support import TINY, TWENTY, folder_of, font_ink, overlap, run, squares_of, written
from torch_fidelity import FeatureExtractorInceptionV3

import hanmo
from hanmo.gan.run import open_run
from hanmo.judge.fid import frechet
from hanmo.judge.scores import pixel_scores, variety


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def source(saved, tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    (folder / "chars.txt").write_text(TWENTY + "永和", "utf-8")
    return hanmo.font(saved, folder / "source.ttf", chars=folder / "chars.txt").path


@pytest.fixture(scope="module")
def trained(source, tmp_path_factory):
    """A run that has learned to copy its source, from twenty of its 22 characters."""
    folder = tmp_path_factory.mktemp("trained")
    (folder / "chars.txt").write_text(TWENTY, "utf-8")
    fonts = [shutil.copy(source, folder / name) for name in ("a.ttf", "b.ttf")]
    options = TINY | {"size": 48, "width": 8, "rate": 5e-3, "chars": folder / "chars.txt"}
    report = hanmo.train(fonts, folder / "run", paired=True, steps=120, **options)
    for font in fonts:
        font.unlink()
    return report.path


def test_pixel_scores_by_hand():
    truth = np.full((2, 16, 16), 255, np.uint8)
    made = np.stack([truth[0] - 51, truth[0] - 102])  # 0.8 and 0.6
    similarity = [(2 * grey + 1e-4) / (1 + grey**2 + 1e-4) for grey in (0.8, 0.6)]
    decibels = -10 * np.log10([0.04, 0.16])
    assert pixel_scores(made, truth) == pytest.approx((0.1, decibels.mean(), np.mean(similarity)))
    assert pixel_scores(truth, truth) == (0, 100, 1)


def test_the_frechet_distance_by_hand():
    first = {"mu": np.zeros(2), "sigma": np.diag([1.0, 4.0])}
    second = {"mu": np.array([3.0, 4.0]), "sigma": np.diag([9.0, 4.0])}
    assert frechet(first, second) == pytest.approx(25 + (3 - 1) ** 2)


def test_variety_falls_when_characters_collapse_into_a_few():
    truth = squares_of(TWENTY, 64).pixels
    noise = np.random.default_rng(0).integers(0, 8, truth.shape)
    collapsed = (truth[np.arange(20) % 4].astype(int) - noise).clip(0).astype(np.uint8)
    assert variety(truth[::-1], truth) == pytest.approx(1)
    assert variety(collapsed, truth) < 0.05


def test_a_run_is_scored_on_held_out_characters_which_can_be_exported(trained, tmp_path):
    result = run("evaluate", trained, "--json", "--export", "out", cwd=tmp_path)
    report = json.loads(result.stdout)
    assert (report["characters"], report["size"]) == (4, 48)
    assert report["run"].items() >= {"preset": "fast", "supervision": "paired", "step": 120}.items()
    assert report["inception"] == "timm/inception_v3.tv_in1k"
    source, generated = report["scores"]["source"], report["scores"]["generated"]
    assert source["fid"] < 0.1 < generated["fid"] and source["mse"] == 0
    assert Image.open(report["sheet"]).getextrema() == (0, 255)

    held_out = sorted(open_run(trained).split().test)
    made, truth = (
        np.array([Image.open(tmp_path / f"out/{name}/{c}.png") for c in held_out]) / 255
        for name in ("generated", "truth")
    )
    assert generated["mse"] == pytest.approx(np.square(made - truth).mean())
    with pytest.raises(hanmo.HanmoError, match="out exists already"):
        hanmo.evaluate(trained, export="out")


def test_an_earlier_generator_and_another_truth(trained, source, pens):
    def error(truth, **options):
        return hanmo.evaluate(truth, trained, fid=False, **options).scores["generated"].mse

    assert error(source) == error(trained) < error(pens[1])
    assert error(source, step=20) > 2 * error(source)
    with pytest.raises(hanmo.HanmoError, match="no generator at step 13; choose one of 20, 40"):
        error(source, step=13)


def test_a_run_makes_a_font_with_characters_that_it_never_saw(trained, source, tmp_path):
    report = hanmo.font(trained, "a.ttf")
    assert set(report.generated) == set(TWENTY + "永和") and "我" in report.missing
    assert (font_ink("a.ttf", "永") & font_ink(source, "永")).sum() > 0.7 * font_ink(
        source, "永"
    ).sum()
    assert overlap(font_ink("a.ttf", "永"), font_ink(source, "永")) > 0.65
    (tmp_path / "chars.txt").write_text("永", "utf-8")
    hanmo.font(trained, "b.ttf", chars="chars.txt")
    assert (
        TTFont("a.ttf")["glyf"]["uni6C38"].coordinates
        == TTFont("b.ttf")["glyf"]["uni6C38"].coordinates
    )
    with pytest.raises(hanmo.HanmoError, match="is a training run, not samples"):
        hanmo.font([trained, source], "c.ttf")


def test_funit_draws_the_target_that_is_asked_for(pens, tmp_path):
    slanted = folder_of(tmp_path / "slanted", TWENTY, slant=0.4)
    path = hanmo.train([*pens, slanted], "run", method="funit", steps=1, **TINY).path
    with pytest.raises(hanmo.HanmoError, match="learned thick, slanted; choose one with --target"):
        hanmo.font(path, "a.ttf")
    hanmo.evaluate(path, target="thick", fid=False, export="thick")
    hanmo.evaluate(slanted, path, fid=False, export="other")
    first, second = (sorted(tmp_path.glob(f"{name}/generated/*")) for name in ("thick", "other"))
    assert first[0].read_bytes() != second[0].read_bytes()


def test_the_table_counts_what_ocr_reads(pens, tmp_path):
    shutil.copytree(pens[0], "made")
    for character in TWENTY[:10]:
        written("永", side=96).save(f"made/{character}.png")
    lines = run("evaluate", pens[0], "made", "--no-fid", cwd=tmp_path).stdout.splitlines()
    assert lines[1].split() == ["FID", "MSE", "PSNR", "SSIM", "Legible", "Variety"]
    generated, truth = (float(line.split()[5].rstrip("%")) for line in lines[2:4])
    assert truth >= 90 and 40 <= generated <= 50


def test_a_font_and_pictures_are_brought_to_one_frame(source, tmp_path):
    (tmp_path / "crops").mkdir()
    for number, character in enumerate(TWENTY):
        ink = np.pad(font_ink(source, character), ((0, 9 * number), (200, 0)))
        Image.fromarray(~ink).save(f"crops/{character}.png")
    written("我").save("crops/我.png")
    report = hanmo.evaluate("crops", source, fid=False)
    assert report.characters == 20 and report.scores["generated"].ssim > 0.9
    assert [skipped.source for skipped in report.skipped] == ["1 of the true characters"]


def test_light_on_dark_pictures_score_as_dark_on_light(pens, tmp_path):
    (tmp_path / "inverted").mkdir()
    for path in pens[0].iterdir():
        ImageOps.invert(Image.open(path)).save(f"inverted/{path.name}")
    assert hanmo.evaluate(pens[0], "inverted", fid=False).scores["generated"].mse < 1e-5


def test_mistakes_are_named(pens, trained):
    for arguments, options, said in (
        ([pens[0]], {}, "is not a training run"),
        ([trained, pens[0]], {}, "the truth first"),
        (pens, {"sheet": pens[0] / "天.png"}, "among the pictures"),
    ):
        with pytest.raises(hanmo.HanmoError, match=said):
            hanmo.evaluate(*arguments, **options)


def test_targets_with_one_name_go_by_their_paths(pens, tmp_path):
    shutil.copytree(pens[1], "other/thick")
    path = hanmo.train([*pens, "other/thick"], "run", method="funit", steps=1, **TINY).path
    assert hanmo.evaluate(path, target=str(Path("other/thick")), fid=False).characters == 4


def test_a_cyclegan_run_is_scored_and_exported_by_file_name(tmp_path):
    for folder in ("trainA", "trainB", "testA", "testB"):
        (tmp_path / "data" / folder).mkdir(parents=True)
        for number, character in enumerate(TWENTY[:4] if "train" in folder else "永和"):
            written(character, 0.1 if "B" in folder else 0.04).save(f"data/{folder}/a&{number}.png")
    path = hanmo.train("data", "run", steps=1, **TINY).path
    own = hanmo.evaluate(path, fid=False, export="out").scores
    assert sorted(file.name for file in tmp_path.glob("out/truth/*")) == ["a&0.png", "a&1.png"]
    for truth in ("data", "data/testB"):
        assert hanmo.evaluate(truth, path, fid=False).scores == own
    with pytest.raises(hanmo.HanmoError, match="names no characters"):
        hanmo.font(path, "a.ttf")


def test_no_shared_characters(pens, tmp_path):
    with pytest.raises(hanmo.HanmoError, match="There are 0 characters in both"):
        hanmo.evaluate(pens[0], folder_of(tmp_path / "other", "永和"))


def test_only_the_published_fid_weights_are_opened(pens, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:  # random weights of the right shapes
        patch.setattr(torch, "load", lambda *_, **__: None)
        patch.setattr(FeatureExtractorInceptionV3, "load_state_dict", lambda *_: None)
        state = FeatureExtractorInceptionV3("random", ["2048"], "unread").state_dict()
    torch.save({k: 2.4 * v if "conv.w" in k else v for k, v in state.items()}, "weights.pth")
    (tmp_path / "chars.txt").write_text(TWENTY[:3], "utf-8")
    with pytest.raises(hanmo.HanmoError, match="is not the standard FID weights"):
        hanmo.evaluate(*pens, inception="weights.pth")

    checksum = hashlib.sha256((tmp_path / "weights.pth").read_bytes()).hexdigest()
    monkeypatch.setattr("hanmo.judge.fid.STANDARD_SHA256", checksum)
    report = hanmo.evaluate(*pens, inception="weights.pth", chars="chars.txt")
    assert (report.inception, report.characters) == ("standard", 3)
    assert report.scores["generated"].fid > 0
