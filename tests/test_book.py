"""The book builds without warnings or a network, and the API page's examples run."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[1]


def test_the_book_builds_without_warnings_and_loads_nothing_from_the_network(tmp_path):
    book = tmp_path / "book"
    command = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning", "--conf-dir", "docs", ".", book]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stderr
    for page in book.rglob("*.html"):
        remote = re.findall(
            r"""<(?:script|link|img)[^>]*(?:src|href)=["'](?:https?:)?//[^>]*>""", page.read_text("utf-8")
        )
        assert not remote, page
    chapter = book / "papermill_runs" / "example" / "04_trust.html"
    mathjax = re.search(r'src="([^"?]*mathjax[^"?]*)', chapter.read_text("utf-8"))[1]
    assert (chapter.parent / mathjax).exists() and (chapter.parent / "report.html").exists()
    assert re.search(r"<h1>4\. ", chapter.read_text("utf-8"))
    index = json.loads((book / "searchindex.js").read_text("utf-8").partition("(")[2][:-1])
    found = {index["docnames"][page] for places in index["alltitles"].values() for page, _ in places}
    assert "papermill_runs/example/04_trust" in found and "papermill_runs/example_paper/04_trust" not in found


def test_the_api_pages_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    assert len(names["ranking"]) == 10
    for table in ("ranking", "profiles", "expressions", "comments"):
        listed = re.search(rf"^\| `{table}` \|[^|]*\|(.*)\|$", page, re.MULTILINE)[1]
        assert set(re.findall(r"`(\w+)`", listed)) == set(getattr(names["result"], table).columns)
