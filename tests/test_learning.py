"""Slow: each method must learn, with no pairs, to turn a thin pen into a thick one."""

import json

import pytest
from support import METHODS, TINY, folder_of

import hanmo
from hanmo.script.charsets import gb2312
from hanmo.script.standard import standard

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def task(tmp_path_factory):
    folder = tmp_path_factory.mktemp("task")
    simple = [c for c in gb2312()[:3755] if len(standard(c).types) <= 5][:200]
    return [folder_of(folder / str(pen), simple, pen=pen, side=96) for pen in (0.05, 0.14)]


@pytest.mark.parametrize("method", METHODS)
def test_it_learns(task, tmp_path, method):
    options = {"size": 32, "width": 8, "blocks": 2, "rate": 1e-3, "steps": 500}
    if method == "funit":  # all of a character must pass through its 4×4 content code
        options |= {"width": 16, "blocks": 1, "rate": 4e-4, "steps": 800}
    path = hanmo.train(task, tmp_path / "run", method=method, preset="fast", **options).path
    scores = hanmo.evaluate(path, fid=False, sheet=tmp_path / "sheet.png").scores
    print(method, scores["generated"].mse, scores["source"].mse, scores["generated"].variety)
    assert scores["generated"].mse < 0.6 * scores["source"].mse
    assert scores["generated"].variety > 0.7


def test_compiling_keeps_the_losses(task, tmp_path):
    logs = []
    for name, compile in (("plain", False), ("compiled", True)):
        path = hanmo.train(task, tmp_path / name, steps=2, compile=compile, **TINY).path
        logs.append(json.loads((path / "log.jsonl").read_text().splitlines()[-1])["losses"])
    assert logs[1] == pytest.approx(logs[0], rel=0.01)
