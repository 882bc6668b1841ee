"""The notebooks in a real JupyterLab: their links open, and their controls work after the browser reloads."""

import os
import secrets
import shutil
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

from commtrust import study
from commtrust.paths import read_json, shipped
from commtrust.runs import Run, steps
from commtrust.runs.engine import execute
from commtrust.runs.kernel import shared_kernel

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium on the PATH")]

PATIENCE = 150_000  # milliseconds, for a busy machine
SHOWN = ".jp-NotebookPanel:not(.lm-mod-hidden)"


@pytest.fixture(scope="module")
def root(tmp_path_factory, awkward_file):
    """A clone's layout, in which notebooks 01 to 03 have run on a small file."""
    root = tmp_path_factory.mktemp("clone")
    folder = shutil.copytree(shipped("notebooks"), root / "notebooks", ignore=shutil.ignore_patterns("my_run"))
    with shared_kernel() as kernel:
        for step in list(steps.PIPELINE)[:3]:
            given = {"file": str(awkward_file)} if step == steps.FIRST else {}
            execute(kernel, shipped("notebooks") / f"{step}.ipynb", folder, given)
    shutil.copy(shipped("notebooks") / "02_extraction.ipynb", folder)  # as a student finds it
    return root


@pytest.fixture(scope="module")
def lab(root, tmp_path_factory):
    """Gives the address of a notebook, on a server of this test's own."""
    home, token = tmp_path_factory.mktemp("jupyter"), secrets.token_hex()
    folders = ["IPYTHONDIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
    env = os.environ | {name: str(home / name) for name in folders} | {"MPLBACKEND": "inline"}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        f"--IdentityProvider.token={token}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",  # these three would each use the network
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    with (
        (home / "log").open("wb") as log,
        subprocess.Popen([sys.executable, "-m", "jupyterlab", *options], cwd=root, env=env, stderr=log) as server,
    ):
        try:
            info = home / "JUPYTER_RUNTIME_DIR" / f"jpserver-{server.pid}.json"
            deadline = time.monotonic() + PATIENCE / 1000
            while not read_json(info).get("port"):
                assert server.poll() is None and time.monotonic() < deadline, (home / "log").read_text(encoding="utf-8")
                time.sleep(0.2)
            site = f"http://127.0.0.1:{read_json(info)['port']}/lab/workspaces"
            yield lambda step: f"{site}/{step}/tree/notebooks/{step}.ipynb?token={token}"
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def browser(lab):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1200, "height": 900})
    page.set_default_timeout(PATIENCE)
    yield page
    page.close()


def wait_for_kernel(page):
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.status === 'idle'", polling=500)


def run_all(page, address):
    """Open a notebook, execute it and save it, as its menus do."""
    page.goto(address)
    wait_for_kernel(page)
    assert page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')") is not False, "a cell failed"
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")


def scroll_to(page, code):
    """JupyterLab draws only the cells in view."""
    page.evaluate(
        """code => {
            const notebook = jupyterapp.shell.currentWidget.content
            const at = notebook.widgets.findIndex(
                cell => cell.model.type === 'code' && cell.model.sharedModel.getSource().includes(code))
            if (at < 0) throw Error(`no cell holds ${code}`)
            notebook.activeCellIndex = at
            notebook.scrollToItem(at, 'center')
        }""",
        code,
    )


def reload(page):
    page.reload()
    wait_for_kernel(page)


def follow(page, name):
    """Click the link to a page, and trust the page, as the notebook says to."""
    scroll_to(page, f'link(run, "{name}"')
    page.locator(f"{SHOWN} .jp-OutputArea a[href*='{name}']").click()
    page.get_by_text("Trust HTML", exact=True).click()
    return page.frame_locator(".jp-HTMLViewer iframe")


@pytest.mark.parametrize("source", sorted(shipped("notebooks").glob("*.ipynb")), ids=lambda path: path.stem)
def test_no_prose_links_to_a_page_whose_place_depends_on_out(source):
    prose = "".join(cell.source for cell in nbformat.read(source, 4).cells if cell.cell_type == "markdown")
    assert "report.html)" not in prose and "survey.html)" not in prose


def test_a_typed_comment_is_read_after_a_reload(page, lab):
    run_all(page, lab("02_extraction"))
    reload(page)
    scroll_to(page, "explore_comment(")
    box = page.locator(f"{SHOWN} .widget-text input")
    box.fill("The teapot was lovely")
    box.press("Enter")
    expect(page.locator(f"{SHOWN} .widget-output")).to_contain_text("teapot", timeout=PATIENCE)


def test_the_sliders_work_after_a_reload_and_both_pages_open(page, lab, root):
    run_all(page, lab("04_trust"))
    figures = sorted(root.glob("notebooks/my_run/figures/04-*.pdf"))
    reload(page)
    scroll_to(page, "explore_ranking(")
    readout = page.locator(f"{SHOWN} .widget-readout").first
    readout.fill("37")
    readout.press("Enter")
    expect(page.locator(f"{SHOWN} .widget-output img[alt*='m = 37']")).to_be_visible(timeout=PATIENCE)
    assert figures and sorted(root.glob("notebooks/my_run/figures/04-*.pdf")) == figures
    expect(follow(page, "report.html").get_by_text("00123").first).to_be_visible(timeout=PATIENCE)

    run_all(page, lab("05_user_study"))
    survey = follow(page, "survey.html")
    survey.locator("#judge").fill("A judge")
    survey.get_by_role("button", name="Start", exact=True).click()
    survey.locator("#left").click(timeout=30_000)
    survey.locator("#stop").click()
    # JupyterLab's frame allows no download, so the judge is told to copy the answers into a file.
    expect(survey.get_by_text("JupyterLab and some previews cannot save")).to_be_visible()
    survey.get_by_role("button", name="Copy my answers").click()
    page.context.grant_permissions(["clipboard-read"])
    saved = root / survey.locator("#file").inner_text()
    saved.write_text(page.evaluate("navigator.clipboard.readText()"), encoding="utf-8")
    result = Run("05_user_study", {"out": root / "notebooks" / "my_run"}).result()
    assert study.read_judgements(saved, result.comments, result.parameters)["judge"].tolist() == ["A judge"]
