"""Time a `hanmo` command, with the peak memory of it and its workers together."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

EXAMPLE = Path(__file__).parent.parent / "examples/brush"


def measure(*arguments: object) -> dict[str, float]:
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "hanmo", *map(str, arguments)]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return {"seconds": round(time.perf_counter() - start, 1), "peak_mb": peak // 10**6}
