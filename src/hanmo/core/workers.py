"""Use every core, with results that do not depend on how many there are."""

import gc
import math
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from functools import cache
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from hanmo.core.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

START_SECONDS = 1.0  # to start a worker
BATCH_SECONDS = 0.15

_work: Callable[[Any], Any]


@cache
def cores() -> int:
    """How many this process may use: a worker has one."""
    import loky  # slow to load, and short work needs no workers

    return 1 if multiprocessing.parent_process() else int(loky.cpu_count())


def one_thread() -> AbstractContextManager[object]:
    """From now until it is left. The last digits of a sum depend on how it is shared out."""
    import scipy.linalg  # noqa: F401 (it has a BLAS of its own, which must be loaded to be limited)

    return threadpool_limits(1)


def spread(
    work: Callable[[Item], Result],
    items: Sequence[Item],
    stage: str,
    progress: Progress,
    seconds_each: float,
) -> list[Result]:
    """Map `work` over `items`, in order. A guess at `seconds_each` decides if workers would pay.

    `work` is sent to each worker once, so it may carry a large object.
    """
    workers = min(len(items), int(len(items) * seconds_each / START_SECONDS))
    results: list[Result] = []
    progress(stage, 0, len(items))
    with ExitStack() as stack:
        stack.enter_context(one_thread())
        finished: Iterable[Result] = map(work, items)
        if workers > 1 and cores() > 1:
            import loky

            workers = min(workers, cores())
            # loky starts fresh interpreters, as `spawn` does, but never reruns the caller's script.
            pool = loky.ProcessPoolExecutor(workers, initializer=_start, initargs=(work,))
            stack.callback(pool.shutdown, kill_workers=True)
            # `pool.map` would cancel its futures on an error, which loky's shutdown trips over.
            size = math.ceil(BATCH_SECONDS / seconds_each)
            batches = [pool.submit(_run, items[i : i + size]) for i in range(0, len(items), size)]
            finished = (result for batch in batches for result in batch.result())
        for result in finished:
            results.append(result)
            progress(stage, len(results), len(items))
    return results


def threaded(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Map short work over items in threads. It pays only if a library releases the GIL."""
    pool = ThreadPoolExecutor(cores())
    try:
        return list(pool.map(work, items))
    finally:
        pool.shutdown(cancel_futures=True)


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    one_thread()
    gc.freeze()  # what is loaded by now stays, so the collector need not go through it
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C and ends us
    threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _run(items: Sequence[Any]) -> list[Any]:
    return [_work(item) for item in items]
