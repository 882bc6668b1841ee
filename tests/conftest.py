"""Every test gets a cache of the session's own, and none sees the user's copy of the public data."""

import pandas as pd
import pytest

import commtrust
from commtrust.paths import example


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COMMTRUST_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("MPLBACKEND", "agg")
        patch.delenv("COMMTRUST_DATA", raising=False)
        yield


@pytest.fixture
def empty_cache(tmp_path_factory, monkeypatch):
    """A cold cache, for a test that counts or damages its entries."""
    folder = tmp_path_factory.mktemp("empty cache")
    monkeypatch.setenv("COMMTRUST_CACHE", str(folder))
    return folder


@pytest.fixture(scope="session")
def example_result(isolated_environment):
    """The default method on the example, computed once. Do not modify it."""
    return commtrust.analyze(example())


@pytest.fixture(scope="session")
def paper_result(isolated_environment):
    """The published method on the example, computed once. Do not modify it."""
    return commtrust.analyze(example(), method="paper")


@pytest.fixture(scope="session")
def awkward_file(tmp_path_factory):
    """A small file whose sellers and comments look like markup, formulas, templates, paths, numbers and gaps."""
    sellers = ["<script>alert(1)</script>", "=1+1", "$x^$", "{{ x }}", "../x", "00123", "NA"]
    texts = ["Fast shipping, great item.", "=2+2 slow delivery", "<script>alert(2)</script> rude seller", "Good price"]
    rows = [(seller, texts[n % 4], f"Secret Buyer {i}{n}") for i, seller in enumerate(sellers) for n in range(i + 3)]
    path = tmp_path_factory.mktemp("input") / "my {comments}.csv"
    pd.DataFrame(rows, columns=["seller", "comment", "buyer"]).to_csv(path, index=False)
    return path
