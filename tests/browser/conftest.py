"""Real Chromium on a real JupyterLab. A file's tests share one page and one kernel."""

import pytest
from hosts import jupyter
from playwright.sync_api import expect
from table_page import TablePage

expect.set_options(timeout=30_000)
IMPORTS = "from plopp_widget import *"


@pytest.fixture(scope="session")
def open_notebook(tmp_path_factory):
    with jupyter(tmp_path_factory.mktemp("jupyter")) as opener:
        yield opener


@pytest.fixture(scope="module")
def new_page(browser):
    """Any uncaught error from our front end fails the file."""
    contexts, errors = [], []

    def make(**options):
        options = {"viewport": {"width": 1366, "height": 768}} | options
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on(
            "pageerror", lambda error: errors.extend([error] * ("blob:" in (error.stack or "")))
        )
        return page

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture(scope="module")
def notebook(new_page, open_notebook):
    opened = open_notebook(new_page(permissions=["clipboard-read"]), "", "", "")
    opened.run(IMPORTS)
    yield opened
    opened.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")


@pytest.fixture
def show(notebook):
    """Run `table = <source>` in the first cell, and return the table on the page."""

    def run(source):
        notebook.command("notebook:clear-all-cell-outputs")
        notebook.run_cell(0, f"table = {source}; table")
        return TablePage(notebook.page)

    return run
