"""Headless Chromium, in which the pages are opened from file:// addresses."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from commtrust import pages

expect.set_options(timeout=20_000)  # For a busy machine.


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not found:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture
def visit(browser, tmp_path):
    """Write a page and open it on a phone. It may raise no error, open no dialog and load nothing else."""
    context, faults = browser.new_context(viewport={"width": 360, "height": 720}, offline=True), []

    def open_page(write, result):
        path = tmp_path / f"page {len(context.pages)}.html"
        write(result, path)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "dialog", lambda dialog: dialog.accept() if dialog.type == "confirm" else faults.append(dialog.dismiss())
        )
        page.on("request", lambda r: r.url == path.as_uri() or r.url.startswith(("data:", "blob:")) or faults.append(r))
        if write is pages.write_survey:
            page.clock.install()
        page.goto(path.as_uri())
        return page

    yield open_page
    assert all(page.evaluate("document.documentElement.scrollWidth <= innerWidth") for page in context.pages)
    context.close()
    assert not faults
