from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numba
import pandas as pd
import pytest

from commtrust.computing import cache


def table(*keys):
    return pd.DataFrame({"key": keys, "value": [key.upper() for key in keys]})


def values(folder, *keys):
    return sorted(value for found in cache.find(folder, pd.Index(keys)) for value in found["value"])


def test_the_environment_chooses_the_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("COMMTRUST_CACHE", str(tmp_path))
    assert cache.folder() == tmp_path
    monkeypatch.delenv("COMMTRUST_CACHE")
    assert "commtrust" in cache.folder().parts


def test_finds_the_wanted_rows_across_files(tmp_path):
    assert values(tmp_path / "folder", "a") == []
    cache.store(tmp_path / "folder", table("a", "b"))
    cache.store(tmp_path / "folder", table("nan", "d"))
    assert values(tmp_path / "folder", "b", "nan", "z") == ["B", "NAN"]


def test_a_file_known_to_hold_none_of_the_keys_is_not_read_again(tmp_path, monkeypatch):
    cache.store(tmp_path, table("a"))
    cache.store(tmp_path, table("b"))
    assert values(tmp_path, "a") == ["A"]
    read, read_bytes = [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read.append(path) or read_bytes(path))
    assert values(tmp_path, "b", "z") == ["B"]
    assert len(read) == 1


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-20], lambda b: b[:40] + bytes([b[40] ^ 1]) + b[41:]])
def test_a_damaged_file_is_removed_and_the_others_kept(tmp_path, damage):
    cache.store(tmp_path, table("a"))
    (path,) = tmp_path.iterdir()
    cache.store(tmp_path, table("b"))
    path.write_bytes(damage(path.read_bytes()))
    assert values(tmp_path, "a", "b") == ["B"]
    assert not path.exists()


def test_a_full_disk_leaves_nothing_behind(tmp_path, monkeypatch):
    def fill(path, content):
        path.write_text("half", encoding="utf-8")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    with pytest.warns(UserWarning, match="No space.*set COMMTRUST_CACHE"):
        cache.store(tmp_path, table("a"))
    assert list(tmp_path.iterdir()) == []


def test_a_table_of_the_users_in_the_cache_is_left_alone(tmp_path):
    table("a").to_parquet(tmp_path / "mine.parquet")
    assert values(tmp_path, "a") == []
    assert (tmp_path / "mine.parquet").exists()


def test_numba_compiles_into_our_cache_or_not_at_all_when_the_install_is_read_only(tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setattr(cache, "PACKAGE", tmp_path / "a file")
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.setenv("COMMTRUST_CACHE", str(tmp_path / "a file"))
    assert not cache.for_numba()
    monkeypatch.setenv("COMMTRUST_CACHE", str(tmp_path))
    assert cache.for_numba()
    assert Path(numba.config.CACHE_DIR) == tmp_path / "numba"


def test_readers_and_writers_can_overlap(tmp_path):
    def store_and_find(key):
        cache.store(tmp_path, table(key))
        return values(tmp_path, key)

    keys = [f"key {number}" for number in range(24)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(store_and_find, keys)) == [[key.upper()] for key in keys]
