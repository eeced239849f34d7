import os

import pytest
from hypothesis import settings
from support import EXAMPLE, HARD, TWENTY, folder_of

import hanmo
from hanmo.hand.store import load_hand

os.environ["ONEDNN_MAX_CPU_ISA"] = "AVX2"  # train in fp32, whatever the CPU has
os.environ["OMP_WAIT_POLICY"] = "PASSIVE"  # tests run two at a time, and must not spin
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the commands that they start
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    """The example, learned once."""
    return hanmo.learn(EXAMPLE, tmp_path_factory.mktemp("hand") / "brush.hanmo").path


@pytest.fixture(scope="session")
def hand(saved):
    return load_hand(saved)


@pytest.fixture(scope="session")
def chars(tmp_path_factory):
    path = tmp_path_factory.mktemp("chars") / "chars.txt"
    path.write_text(f"永和一谢 {HARD}\n", "utf-8")
    return path


@pytest.fixture(scope="session")
def pens(tmp_path_factory):
    """Twenty characters in a thin pen and in a thick one: a source and a target."""
    folder = tmp_path_factory.mktemp("pens")
    return [
        folder_of(folder / n, TWENTY, pen=p, side=96) for n, p in (("thin", 0.04), ("thick", 0.1))
    ]
