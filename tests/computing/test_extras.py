import json
import sys

import pandas as pd
import pytest

from commtrust import parsing, paths
from commtrust.computing import extras
from commtrust.errors import InputError
from commtrust.parameters import Parameters


@pytest.mark.parametrize("parameters", [{"parser": "stanford"}, {"parser": "stanford", "device": "cuda"}])
def test_without_stanza_the_command_is_named(parameters, empty_cache, monkeypatch):
    for module in ("stanza", "torch"):
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(InputError) as raised:
        parsing.parse(pd.DataFrame({"words": ["good"]}), Parameters.of(**parameters))
    assert str(raised.value).endswith(f'not installed: pip install -e "{paths.PACKAGE.parent}[stanza]"')


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        ({"url": "file:///wheels/commtrust.whl", "archive_info": {}}, "file:///wheels/commtrust.whl"),
        ({"url": "https://example.org/c.git", "vcs_info": {"commit_id": "ab12"}}, "git+https://example.org/c.git@ab12"),
    ],
)
def test_an_installed_package_names_where_it_came_from(origin, source, tmp_path, monkeypatch):
    (record := tmp_path / "commtrust-1.dist-info").mkdir()
    (record / "direct_url.json").write_text(json.dumps(origin), encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(extras, "PACKAGE", tmp_path / "commtrust")
    assert extras.install_command("dask") == f'pip install "commtrust[dask] @ {source}"'
