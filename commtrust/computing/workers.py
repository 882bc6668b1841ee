"""Run a function over chunks of work: in this process, in local processes, or on a Dask cluster."""

import gc
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import ExitStack, suppress
from functools import partial
from typing import TypeVar

from tqdm import tqdm

from commtrust.computing import extras
from commtrust.errors import InputError
from commtrust.parameters import Parameters

Chunk = TypeVar("Chunk")
Done = TypeVar("Done")

SECONDS_PER_PROCESS = 2.0  # about what a new process spends on imports, so less work does not repay one
IDLE_SECONDS = 60  # processes outlive one step, to serve the next
CONNECT_SECONDS = 10
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
ROOM_TO_GROW = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e10"}  # or loky takes the loading of a parser for a leak, and restarts


def map_chunks(
    function: Callable[[Chunk], Done], chunks: Sequence[Chunk], p: Parameters, description: str, seconds: float = 0
) -> list[Done]:
    """`function` of each chunk, in order. `seconds` estimates the whole job on one core."""
    results = dict(as_finished(function, chunks, p, description, seconds))
    return [results[number] for number in range(len(chunks))]


def as_finished(
    function: Callable[[Chunk], Done],
    chunks: Sequence[Chunk],
    p: Parameters,
    description: str,
    seconds: float = 0,
    scheduler: str | None = None,
) -> Iterator[tuple[int, Done]]:
    """Each chunk's number and result, as soon as it is ready. Only work given a `scheduler` leaves this machine."""
    if not chunks:
        return
    function = partial(_uncollected, function)
    with ExitStack() as stack:
        executor = _cluster(scheduler, stack) if scheduler else _processes(p.workers, len(chunks), seconds)
        if executor is None:
            finished: Iterator[tuple[int, Done]] = enumerate(map(function, chunks))
        else:
            numbers = {executor.submit(function, chunk): number for number, chunk in enumerate(chunks)}
            stack.callback(lambda: [future.cancel() for future in numbers])  # after an error or Ctrl-C
            finished = ((numbers.pop(future), future.result()) for future in as_completed(numbers))
        # The bar goes to the terminal, if there is one, and never into a saved notebook.
        yield from tqdm(finished, description, len(chunks), leave=False, file=sys.__stderr__, disable=None, delay=0.5)


def _uncollected(function: Callable[[Chunk], Done], chunk: Chunk) -> Done:
    """A chunk's many small objects form no cycles, and the collector's searches would take a tenth of the time."""
    if not gc.isenabled():
        return function(chunk)
    gc.disable()
    try:
        return function(chunk)
    finally:
        gc.enable()


def _processes(workers: int | None, chunks: int, seconds: float) -> Executor | None:
    """loky's processes neither fork nor import the caller's script, which so needs no `__main__` guard.

    joblib wraps the same processes, but restarts any that grows by 300 MB, as one that loads a model does.
    """
    import loky

    workers = workers or min(loky.cpu_count(only_physical_cores=True), int(seconds / SECONDS_PER_PROCESS))
    if min(workers, chunks) <= 1:
        return None
    return loky.get_reusable_executor(
        min(workers, chunks),
        timeout=IDLE_SECONDS,
        env=ONE_THREAD | ROOM_TO_GROW,
        initializer=_end_with,
        initargs=(os.getpid(),),
    )


def _end_with(parent: int) -> None:
    """A parent that is killed cannot stop its workers, so each watches for that."""
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _cluster(scheduler: str, stack: ExitStack) -> Executor:
    distributed = extras.require("distributed", "dask", "The parameter scheduler")
    try:
        client = stack.enter_context(distributed.Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False))
    except (OSError, ValueError):
        raise InputError(f"Bad parameter scheduler={scheduler!r}: no Dask scheduler answers there.") from None
    return client.get_executor(pure=False)
