"""The figures in the README and the docs are those that the reference runs stored."""

import pytest

from tools.docs import figures


@pytest.mark.parametrize("page", figures.PAGES, ids=lambda page: page.name)
def test_a_pages_tables_are_the_reference_runs(page):
    text = page.read_text(encoding="utf-8")
    assert figures.MARKED.search(text), "No table is marked."
    assert text == figures.filled(text), "Run python tools/docs/figures.py, and check the prose against the new tables."
