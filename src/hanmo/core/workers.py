"""Use every core, with results that do not depend on how many there are."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

import loky
from threadpoolctl import threadpool_limits

from hanmo.core.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

_work: Callable[[Any], Any]


def spread(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    total: int,
    stage: str,
    progress: Progress,
    alone: int,
) -> list[Result]:
    """Map `work` over `total` items in order, drawing them only as they are needed.

    `work` is sent to each worker once, so it may carry a large object. Starting a worker takes
    about a second, and `alone` is how many items this process would do in that time.
    """
    stream, batch = iter(items), max(1, min(alone // 4, 16))
    batches = iter(lambda: list(islice(stream, batch)), [])
    workers = min(loky.cpu_count(), total // alone)
    results: list[Result] = []
    progress(stage, 0, total)
    with threadpool_limits(1):
        if workers > 1:
            finished = _in_workers(work, batches, workers)
        else:
            finished = ([work(item) for item in part] for part in batches)
        for part in finished:
            results += part
            progress(stage, len(results), total)
    return results


def _in_workers(
    work: Callable[[Item], Result], batches: Iterator[list[Item]], workers: int
) -> Iterator[list[Result]]:
    # loky starts fresh interpreters, as `spawn` does, but does not rerun the caller's script.
    pool = loky.ProcessPoolExecutor(workers, initializer=_start, initargs=(work,))
    try:
        waiting = deque(pool.submit(_run, part) for part in islice(batches, 3 * workers))
        while waiting:
            result = waiting.popleft().result()
            waiting.extend(pool.submit(_run, part) for part in islice(batches, 1))
            yield result
    finally:
        pool.shutdown(kill_workers=True)


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    threadpool_limits(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C and ends us
    threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _run(items: list[Any]) -> list[Any]:
    return [_work(item) for item in items]
