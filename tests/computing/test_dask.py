"""Parsing and rating through a real `dask scheduler` and two `dask worker` processes, all on loopback."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pandas as pd
import pytest

from commtrust import parsing
from commtrust.computing import cache, workers
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.ratings import model

pytestmark = pytest.mark.slow
distributed = pytest.importorskip("distributed")

SENTENCES = pd.DataFrame({"words": [f"my {number} parcels came late but the box was fine" for number in range(3000)]})


@pytest.fixture
def cluster(tmp_path, empty_cache, monkeypatch):
    """The scheduler's address and the workers' processes, which have a cache of their own, as on another machine."""
    monkeypatch.setitem(parsing.CHUNK_WORDS, True, 1000)
    environment = os.environ | {"COMMTRUST_CACHE": str(tmp_path / "remote"), "DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    card = tmp_path / "scheduler.json"
    with ExitStack() as stack:

        def dask(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *loopback, "--scheduler-file", card]
            process = stack.enter_context(subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        scheduler = dask("scheduler", "--port", "0")
        while not (card.exists() and card.read_text(encoding="utf-8").endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.1)
        address = json.loads(card.read_text(encoding="utf-8"))["address"]
        processes = [dask("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes


def test_the_tables_equal_the_local_ones_even_if_a_worker_is_killed_halfway(cluster, tmp_path, monkeypatch):
    address, processes = cluster
    stored, store = [], cache.store

    def store_and_kill(folder, table):
        store(folder, table)
        stored.append(len(table))
        if len(stored) == 12:
            processes[0].kill()

    with monkeypatch.context() as patch:
        patch.setattr(cache, "store", store_and_kill)
        loads = parsing.models.load.cache_info()
        remote = parsing.parse(SENTENCES, Parameters.of(scheduler=address))
    assert parsing.models.load.cache_info() == loads, "nothing was parsed in this process"
    assert processes[0].wait(10) != 0
    assert len(stored) > 24 and sum(stored) == len(SENTENCES)

    monkeypatch.setenv("COMMTRUST_CACHE", str(tmp_path / "local"))
    pd.testing.assert_frame_equal(remote, parsing.parse(SENTENCES, Parameters.of(workers=1)))


def test_the_rating_model_reads_alike_on_the_cluster_in_workers_and_here(cluster, tmp_path, monkeypatch):
    def read(place, **parameters):
        monkeypatch.setenv("COMMTRUST_CACHE", str(tmp_path / place))
        return model.read(SENTENCES["words"].head(30), Parameters.of(**parameters))

    whole = read("here", workers=1)
    monkeypatch.setattr(model, "CHUNK_WORDS", 70)
    monkeypatch.setattr(model, "networks", None)  # so that this process can read nothing
    pd.testing.assert_frame_equal(read("cluster", scheduler=cluster[0]), whole)
    pd.testing.assert_frame_equal(read("workers", workers=2), whole)


def test_a_worker_with_a_different_model_is_refused(cluster, tmp_path, empty_cache):
    for home, weights in (empty_cache, b"ours"), (tmp_path / "remote", b"theirs"):
        folder = home / "stanford" / "en"
        (folder / "en" / "pos").mkdir(parents=True)
        (folder / "en" / "pos" / "model.pt").write_bytes(weights)
        (folder / "resources.json").write_text("{}", encoding="utf-8")
    with pytest.raises(InputError, match="different model"):
        parsing.parse(SENTENCES, Parameters.of(scheduler=cluster[0], parser="stanford"))
    assert not (empty_cache / "parses").exists()


def test_an_address_with_no_scheduler_is_named(empty_cache, monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.5)
    with socket.socket() as deaf:  # ours, and not listening
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="scheduler='tcp://127.0.0.1"):
            parsing.parse(SENTENCES, Parameters.of(scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}"))


def test_without_dask_the_extra_is_named(empty_cache, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"pip install .*\[dask\]"):
        parsing.parse(SENTENCES, Parameters.of(scheduler="unused"))
