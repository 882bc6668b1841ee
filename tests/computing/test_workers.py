import os
import subprocess
import sys
import time
import warnings

import loky
import pytest

from commtrust.computing import workers
from commtrust.parameters import Parameters


def processes(seconds=0, chunks=4, **parameters):
    job = lambda _: os.getpid()  # noqa: E731 (sent by value, as workers cannot import this file)
    return set(workers.map_chunks(job, range(chunks), Parameters.of(**parameters), "Testing", seconds))


@pytest.mark.parametrize("count", [1, 2])
def test_results_keep_the_order_of_the_chunks(count):
    chunks = [range(size) for size in (1_000_000, 3, 100_000, 0, 5)]
    assert workers.map_chunks(sum, chunks, Parameters.of(workers=count), "Adding") == list(map(sum, chunks))


def test_no_chunks():
    assert workers.map_chunks(sum, [], Parameters.of(workers=2), "Adding") == []


def test_processes_start_only_when_they_repay_it(monkeypatch):
    monkeypatch.setattr("loky.cpu_count", lambda **_: 2)
    here = {os.getpid()}
    assert processes(seconds=1) == processes(seconds=100, workers=1) == processes(seconds=100, chunks=1) == here
    assert processes(seconds=100).isdisjoint(here)


def test_steps_share_their_processes():
    assert len(processes(workers=2) | processes(workers=2) | processes(workers=2)) <= 2


@pytest.mark.slow
def test_a_worker_that_loads_a_model_after_its_first_job_is_kept():
    def load(_):
        sys.model = b"x" * 350_000_000
        time.sleep(1.1)  # loky looks for leaks once a second

    processes(workers=2, chunks=20)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        workers.map_chunks(load, range(2), Parameters.of(workers=2), "Loading")
        workers.map_chunks(time.sleep, [0.3, 0.3], Parameters.of(workers=2), "Waiting")
    loky.get_reusable_executor().shutdown()
    assert not caught


def test_only_parsing_goes_to_the_cluster():
    assert processes(scheduler="not an address") == {os.getpid()}


@pytest.mark.slow
def test_an_error_in_a_worker_reaches_the_caller():
    with pytest.raises(ValueError, match="'two'"):
        workers.map_chunks(int, ["1", "two", "3"], Parameters.of(workers=2), "Reading")


@pytest.mark.slow
def test_a_script_needs_no_main_guard_and_draws_no_bar_in_a_pipe(tmp_path):
    script = tmp_path / "my script.py"
    script.write_text(
        "from time import sleep\n"
        "from commtrust import parameters\n"
        "from commtrust.computing import workers\n"
        "print(workers.map_chunks(sleep, [0.6, 0], parameters.Parameters.of(workers=2), 'Sleeping'))\n",
        encoding="utf-8",
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert done.stdout == "[None, None]\n"
    assert "Sleeping" not in done.stderr


@pytest.mark.slow
def test_workers_end_when_their_parent_is_killed():
    program = """
import os, time
from commtrust import parameters
from commtrust.computing import workers
def work(_):
    os.write(1, b"%d\\n" % os.getpid())
    time.sleep(60)
workers.map_chunks(work, [0, 1], parameters.Parameters.of(workers=2), "")
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        busy = [int(parent.stdout.readline()) for _ in range(2)]
        parent.kill()
        began = time.monotonic()
        parent.stdout.read()  # ends when the last process that shares it has
    assert len(set(busy)) == 2 and time.monotonic() - began < 20
