"""Runs: what they hold, how they resume, and what they refuse."""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
import torch
from PIL import Image
from safetensors.torch import load_file
from support import EXAMPLE, TINY, TWENTY, folder_of, run

import hanmo
from hanmo.gan.run import open_run

FLAGS = [f"--{name}={value}" for name, value in TINY.items()]
RELEASED = Path(__file__).parent / "data/run-format-1.zip"


def weights(path):
    return load_file(path / "checkpoint.safetensors")


def log(path):
    return [json.loads(line) for line in (path / "log.jsonl").read_text().splitlines()]


def contents(path):
    return {file: file.read_bytes() for file in path.rglob("[!.]*") if file.is_file()}


def stopping_at(step):
    def progress(stage, done, total):
        if (stage, done) == ("Training", step):
            raise KeyboardInterrupt

    return progress


@pytest.fixture(scope="module")
def finished(pens, tmp_path_factory):
    return hanmo.train(pens, tmp_path_factory.mktemp("runs") / "run", steps=2, **TINY).path


def test_a_killed_command_resumes_to_the_same_weights(pens, tmp_path):
    arguments = ["train", *pens, *FLAGS, "--steps=80", "-o"]
    process = subprocess.Popen([sys.executable, "-m", "hanmo", *arguments, tmp_path / "killed"])
    while not (tmp_path / "killed/history/0000040.safetensors").exists():
        assert process.poll() is None
        time.sleep(0.01)
    process.kill()
    assert process.wait() and open_run(tmp_path / "killed").done()[0] < 80

    result = run(*arguments, "killed", cwd=tmp_path)
    assert result.stdout.splitlines()[0] == "Run: killed (sgce, fast preset, unpaired)"
    assert "80/80" in result.stderr
    whole = hanmo.train(pens, tmp_path / "whole", steps=80, **TINY)
    torch.testing.assert_close(weights(tmp_path / "killed"), weights(whole.path), rtol=0, atol=0)
    assert [line["step"] for line in log(tmp_path / "killed")] == list(range(1, 81))
    assert not list(tmp_path.rglob(".hanmo-*"))
    for picture in (whole.sheet, whole.curves):
        assert Image.open(picture).convert("L").getextrema()[0] < 100


@pytest.mark.parametrize(
    "options",
    [
        {"method": "ugatit"},
        {"method": "funit", "preset": "paper"},
        {"method": "sqgan", "width": 16},
        {"paired": True},
        {"follow": "text", "preset": "paper"},
    ],
    ids=str,
)
def test_every_kind_of_state_resumes(pens, tmp_path, monkeypatch, options):
    monkeypatch.setattr("hanmo.gan.loop.FEWEST_STEPS_APART", 3)
    options = TINY | options | {"steps": 6}
    with pytest.raises(KeyboardInterrupt):
        hanmo.train(pens, tmp_path / "stopped", progress=stopping_at(4), **options)
    stopped, whole = (hanmo.train(pens, tmp_path / n, **options).path for n in ("stopped", "whole"))
    torch.testing.assert_close(weights(stopped), weights(whole), rtol=0, atol=0)
    assert [line["losses"] for line in log(stopped)] == [line["losses"] for line in log(whole)]


@pytest.mark.slow
def test_two_processes_learn_as_one_with_both_their_batches(pens, tmp_path):
    launch = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--standalone"]
    command = [
        *launch,
        "--local-addr=127.0.0.1",
        "-m",
        "hanmo",
        "train",
        *pens,
        *FLAGS,
        "-o",
        "two",
    ]
    for steps in (2, 4):  # the second time, both resume
        result = subprocess.run([*command, f"--steps={steps}"], cwd=tmp_path, capture_output=True)
        assert result.stdout.count(b"Run: two") == 1, result.stderr.decode()
        one = hanmo.train(pens, tmp_path / "one", steps=steps, **TINY | {"batch": 4}).path
    for ours, alone in zip(log(tmp_path / "two"), log(one), strict=True):
        assert ours["losses"] == pytest.approx(alone["losses"], rel=5e-3)
    name = "optimiser.critics.0.exp_avg"  # the first layer's gradients, averaged
    torch.testing.assert_close(
        weights(tmp_path / "two")[name], weights(one)[name], atol=2e-3, rtol=0.05
    )
    assert len(weights(tmp_path / "two")["pools"].unique(dim=0)) == 2


def test_more_steps_lengthen_a_run(finished, pens, tmp_path):
    path = shutil.copytree(finished, tmp_path / "moved")
    assert hanmo.train(pens, path, steps=5, **TINY).steps == 5
    assert log(path)[:2] == log(finished) and len(log(path)) == 5
    before = contents(path)
    assert hanmo.train(pens, path, **TINY).steps == 5 and contents(path) == before


def test_a_loss_that_is_not_finite_keeps_the_last_good_checkpoint(
    finished, pens, tmp_path, monkeypatch
):
    path = shutil.copytree(finished, tmp_path / "run")
    monkeypatch.setattr("hanmo.gan.loop.rate_at", lambda *_: float("inf"))
    for steps, what in ((50, r"The \w+ loss"), (3, "(A weight|The critic loss)")):
        with pytest.raises(hanmo.HanmoError, match=f"{what} stopped being finite.*from step 2"):
            hanmo.train(pens, path, steps=steps, **TINY)
        torch.testing.assert_close(weights(path), weights(finished), rtol=0, atol=0)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"method": "cyclegan"}, "started with --method sgce, not cyclegan"),
        ({"paired": True}, "started with --paired False"),
        ({"batch": 3}, "started with --batch 2, not 3"),
        ({"batch": None}, "started with --batch 2, not 4"),
        ({"chars": "gb2312"}, "started with other --chars"),
        ({"steps": 1}, "has done 2 steps"),
        ({"steps": 0}, "--steps cannot be 0"),
        ({"size": 40}, "multiple of 16"),
        ({"rate": float("nan")}, "--rate cannot be nan"),
        ({"method": "pix2pix"}, "--method cannot be pix2pix"),
        ({"cycle_weight": 0}, "needs its cycle"),
        ({"device": "cuda:99"}, "There is no device cuda:99"),
        ({"device": "tpu"}, "There is no device tpu"),
    ],
    ids=str,
)
def test_a_mistake_never_touches_a_run(finished, pens, change, said):
    before = contents(finished)
    with pytest.raises(hanmo.HanmoError, match=said):
        hanmo.train(pens, finished, **TINY | {"steps": 9} | change)
    assert contents(finished) == before


def test_a_skipped_picture_is_still_reported_after_a_stop(pens, tmp_path):
    fonts = [pens[0], shutil.copytree(pens[1], tmp_path / "target")]
    Image.new("L", (96, 96), 255).save(tmp_path / "target/永.png")
    with pytest.raises(KeyboardInterrupt):
        hanmo.train(fonts, tmp_path / "run", steps=1, progress=stopping_at(0), **TINY)
    (skipped,) = hanmo.train(fonts, tmp_path / "run", **TINY).skipped
    assert str(skipped).endswith("永.png shows no ink")


def test_other_pictures_do_not_resume_a_run(finished, pens):
    with pytest.raises(hanmo.HanmoError, match="other fonts or pictures"):
        hanmo.train(pens[::-1], finished, **TINY)


def test_a_run_is_trained_by_one_command_at_a_time(pens, tmp_path):
    def second_command(stage, done, total):
        if stage == "Training":
            hanmo.train(pens, tmp_path / "run", **TINY)

    with pytest.raises(hanmo.HanmoError, match="is being trained already"):
        hanmo.train(pens, tmp_path / "run", progress=second_command, **TINY)


def test_a_run_does_not_replace_a_folder_or_join_its_own_pictures(pens, tmp_path):
    (tmp_path / "notes.txt").touch()
    for path, said in ((tmp_path, "would be lost"), (pens[0] / "run", "among the pictures")):
        with pytest.raises(hanmo.HanmoError, match=said):
            hanmo.train(pens, path, **TINY)


@pytest.mark.parametrize(
    ("target", "options", "said"),
    [
        (TWENTY[:3], {}, "target leaves . pictures to train on"),
        ("永和九年岁在", {"paired": True}, "no named character in both"),
    ],
)
def test_too_little_to_learn_from_starts_no_run(pens, tmp_path, target, options, said):
    with pytest.raises(hanmo.HanmoError, match=said):
        hanmo.train([pens[0], folder_of(tmp_path / "target", target)], tmp_path / "run", **options)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    "name", ["run.json", "split.json", "images.safetensors", "checkpoint.safetensors"]
)
def test_a_damaged_file_is_named(finished, pens, tmp_path, name):
    path = shutil.copytree(finished, tmp_path / "run")
    (path / name).write_bytes((finished / name).read_bytes()[:-2])
    with pytest.raises(hanmo.HanmoError, match=f"{name} is (damaged|not a split)"):
        hanmo.train(pens, path, steps=3, **TINY)


def test_a_run_of_format_1_draws_and_resumes_under_a_changed_preset(tmp_path, monkeypatch):
    shutil.unpack_archive(RELEASED, tmp_path / "run")
    hanmo.evaluate(tmp_path / "run", fid=False, sheet=tmp_path / "a.png", export=tmp_path / "now")
    then = sorted((tmp_path / "run/expected").iterdir())
    now = [np.asarray(Image.open(tmp_path / "now/generated" / path.name), int) for path in then]
    assert np.abs(np.array(now) - [np.asarray(Image.open(path)) for path in then]).mean() < 1
    monkeypatch.setattr("hanmo.gan.settings._FAST", {})
    assert hanmo.train([EXAMPLE, EXAMPLE], tmp_path / "run", steps=3, **TINY).steps == 3


def test_a_newer_run_asks_for_an_upgrade(tmp_path):
    (tmp_path / "run.json").write_text('{"format": 2}')
    with pytest.raises(hanmo.HanmoError, match="newer hanmo"):
        hanmo.evaluate(tmp_path)


@pytest.mark.parametrize(
    ("command", "absent"), [("train", "torch"), ("evaluate", "timm"), ("evaluate", "torch")]
)
def test_a_missing_extra_is_named(pens, tmp_path, command, absent):
    (tmp_path / f"{absent}.py").write_text(f"raise ModuleNotFoundError('No module named {absent}')")
    result = run(command, *pens, *["-o", "run"] * (command == "train"), cwd=tmp_path)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1 and f'pip install ".[{command}]"' in line
